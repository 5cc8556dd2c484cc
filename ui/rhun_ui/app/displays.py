"""Keeps the player screen on the other display, and that display awake."""

import threading
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from rhun_ui.control.settings import Settings
from rhun_ui.widgets.controls import Menu


class Displays(QObject):
    """It lives as long as the player screen."""

    def __init__(self, screen: QWidget, window: QWidget, settings: Settings) -> None:
        super().__init__(screen)
        self._screen, self._window, self._settings = screen, window, settings
        app = cast(QGuiApplication, QGuiApplication.instance())
        # Later, since the system first moves the windows about by itself.
        self._replugged = QTimer(self, singleShot=True, interval=300)
        self._replugged.timeout.connect(self._place_again)
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._replug)
        self._closed = threading.Event()
        threading.Thread(target=_keep_awake, args=(self._closed,), daemon=True).start()

    def let_sleep(self) -> None:
        self._closed.set()

    def place(self) -> None:
        """It fills another display. With only one, it is a window that leaves the WorldKeeper's in sight."""
        own, displays = self._window.screen(), QGuiApplication.screens()
        others = [each for each in displays if each is not own]
        chosen = next((each for each in others if each.name() == self._settings.player_display), None)
        self._put_on(chosen or next(iter(others), own))

    def fill_menu(self, menu: Menu) -> None:
        for display in QGuiApplication.screens():
            whose = ", with this window" if display is self._window.screen() else ""
            title = (
                f"{display.model() or display.name()} · {display.size().width()}×{display.size().height()}"
            )
            item = menu.item(title + whose, partial(self._choose, display.name()))
            item.setCheckable(True)
            item.setChecked(display is self._screen.screen())

    def _place_again(self) -> None:
        self.place()
        self._window.activateWindow()

    def _replug(self) -> None:
        self._replugged.start()

    def _choose(self, name: str) -> None:
        for display in (each for each in QGuiApplication.screens() if each.name() == name):
            self._settings.player_display = name
            self._put_on(display)

    def _put_on(self, display: QScreen) -> None:
        screen, room = self._screen, display.availableGeometry()
        is_own = display is self._window.screen()
        screen.setWindowState(Qt.WindowState.WindowNoState)
        screen.setScreen(display)
        if not room.contains(screen.geometry()) or screen.size() == display.size():
            screen.resize(room.size() * 0.6)
            screen.move(room.center() - screen.rect().center())
        if not is_own:
            screen.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would take the keyboard
        screen.show()


def _keep_awake(until: threading.Event) -> None:
    """On a thread of its own, since the desktop may be slow to answer."""
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        until.wait()
