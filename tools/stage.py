"""A real window on the sample table, for the benchmark and the screenshots."""

import random
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import DuplicateHero, EditHero
from rhun_desktop.rules.engine import play
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_seeds import SAMPLE
from rhun_ui.app.play_page import PlayPage
from rhun_ui.app.window import Window
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import Settings


def six_heroes() -> Table:
    table = read(SAMPLE).table
    for original, name in (("oduya", "Corvin"), ("ilse", "Yew")):
        table = play(table, DuplicateHero(hero=original), dice=random.Random(name)).table
        table = play(table, EditHero(hero=table.heroes[-1].id, name=name, link=False)).table
    return table


def saved(path: Path, table: Table, journal: Journal | None = None) -> Path:
    path.write_bytes(encode(table, journal.lines if journal else ()))
    return path


def open_on(file: Path, settings: Settings | None = None) -> tuple[Window, PlayPage, Controller]:
    window = Window(settings or Settings())
    window.resize(1280, 680)
    window.start(file)
    assert window.pages.play
    window.pages.play.controller.document.dice = random.Random(3)
    return window, window.pages.play, window.pages.play.controller


def wait(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the autosave thread run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
