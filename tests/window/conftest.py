import random

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from rhun_ui.app.window import Window
from rhun_ui.art import theme
from rhun_ui.control.settings import Settings
from tests.support import file_text
from tests.window.driver import Driver, menu_of


@pytest.fixture
def start(qtbot):
    """Launch the app, with the settings that the last launch left and any that are given."""
    windows = []

    def launch(file=None, sample=False, size=(1280, 680), **look):
        window = Window(Settings.load().model_copy(update={"reduced_motion": True, **look}))
        windows.append(window)
        if size:
            window.resize(*size)
        window.start(file, sample)
        qtbot.waitUntil(lambda: bool(menu_of(window, window.menuBar().actions()[0]).actions()))
        if window.current.controller:
            window.current.saver.catch_up()  # as it has by the time that a person can press a key
            window.current.controller.document.dice = random.Random(1)
        return Driver(qtbot, window)

    yield launch
    while popup := QApplication.activePopupWidget():
        popup.close()
    for window in windows:
        window.current.switch_to(None)
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme.apply()


@pytest.fixture
def play(start, tmp_path):
    """Launch on a new file. Ana sits first, with the sheet given by keyword."""

    def launch(*others, table=None, look=None, **ana):
        path = tmp_path / "game.rhun.json"
        path.write_text(file_text({"name": "Ana", **ana}, *others, **(table or {})), encoding="utf-8")
        return start(path, **(look or {}))

    return launch
