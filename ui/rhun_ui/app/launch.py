"""Starting Qt and the window, and saying what to do where that fails."""

import os
import sys
from collections.abc import MutableMapping
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from rhun_desktop import __version__
from rhun_desktop.storage import places
from rhun_ui.app.fatal import report_fatal
from rhun_ui.app.shutdown import save_when_ended
from rhun_ui.app.window import Window
from rhun_ui.control.settings import Settings
from rhun_ui.control.trouble import StartError

_NO_DISPLAY = (
    "Rhun Desktop found no display for its window. Start it from a desktop, or over ssh with -X. "
    "The commands that rhun --help lists work without one."
)


class Application(QApplication):
    file_sent = Signal(Path)

    def __init__(self) -> None:
        self._arguments = {places.real(Path(each)) for each in sys.orig_argv[1:]}
        super().__init__(["rhun-desktop", "-style", "fusion"])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():  # how macOS sends a file
            # It also sends each argument so, even the script that Python was started with.
            if (file := places.real(Path(event.file()))) in self._arguments:
                self._arguments.remove(file)
            else:
                self.file_sent.emit(file)
            return True
        return super().event(event)


def open_window(settings: Settings, file: Path | None, sample: bool) -> tuple[QApplication, Window]:
    app = start_qt()
    window = Window(settings)
    sys.excepthook = lambda _, error, __: window.screens.report_bug(error)
    window.start(file, sample)
    app.file_sent.connect(window.files.open_when_free)
    save_when_ended(app, window)
    return app, window


def reach_fcitx(environment: MutableMapping[str, str]) -> None:
    """PySide ships no plugin for Fcitx, but Fcitx 5 also answers as IBus, through its portal."""
    wanted = environment.get("QT_IM_MODULES") or environment.get("QT_IM_MODULE", "")
    if "fcitx" in (wanted or environment.get("XMODIFIERS", "")):
        first = wanted or ("wayland" if "WAYLAND_DISPLAY" in environment else "fcitx")
        environment["QT_IM_MODULES"] = f"{first};ibus"
        environment.setdefault("IBUS_USE_PORTAL", "1")


def start_qt() -> Application:
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise StartError(_NO_DISPLAY)
    reach_fcitx(os.environ)
    sys.setswitchinterval(0.0005)  # or a click waits 5 ms at a time for the thread that saves
    warnings: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
        warnings.append(text)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns, past any `except`
            no_display = any(
                "could not connect to display" in line or "wl_display" in line for line in warnings
            )
            library = StartError.missing_library("Qt’s plugin for this desktop did not load", of_system=True)
            error = StartError(_NO_DISPLAY) if no_display else library
            error.add_note("\n".join(warnings))  # for the log
            report_fatal(error)
            os._exit(1)

    qInstallMessageHandler(listen)
    app = Application()
    qInstallMessageHandler(None)
    app.setApplicationName("Rhun Desktop")
    app.setDesktopFileName("rhun-desktop")  # by which a Wayland desktop finds its name and icon
    app.setApplicationVersion(__version__)
    return app
