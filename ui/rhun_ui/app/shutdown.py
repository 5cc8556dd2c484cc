"""Saving before the process is ended from outside: a closed terminal, Ctrl+C, a logout."""

import os
import signal
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from rhun_ui.app.window import Window


def save_when_ended(app: QApplication, window: Window) -> None:
    def before_logout(manager: QSessionManager) -> None:
        if not window.current.save_to_leave():
            manager.cancel()

    def end() -> None:
        window.close_without_asking()
        app.exit()

    app.commitDataRequest.connect(before_logout)
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window has its own Quit, which saves
        return
    # Python runs no handler while Qt waits, so the signal wakes Qt through a pipe instead.
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    notifier = QSocketNotifier(reading, QSocketNotifier.Type.Read, app)
    notifier.activated.connect(lambda: notifier.setEnabled(False))
    notifier.activated.connect(end)
