"""What the commands of every menu have at hand."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence

from rhun_desktop.model.hero import Hero
from rhun_ui.app.files import Files
from rhun_ui.app.look import Look
from rhun_ui.app.menu_bar import Command, MenuBar
from rhun_ui.app.screens import Screens
from rhun_ui.app.side_windows import SideWindows
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Run

StandardKey = QKeySequence.StandardKey
NO_HERO = "Open a hero first."


class MenuCommands:
    def __init__(self, bar: MenuBar, screens: Screens, files: Files, side: SideWindows, look: Look) -> None:
        self._bar, self._screens, self._files, self._side, self._look = bar, screens, files, side, look
        self._window = screens.window()
        self._settings = look.settings

    @property
    def _screen(self) -> TableScreen:
        assert self._screens.play
        return self._screens.play

    @property
    def _controller(self) -> Controller:
        return self._screen.controller

    def _playing(self) -> bool:
        return self._screens.play is not None

    def _is_guest(self) -> bool:
        return self._playing() and self._controller.table.role == "guest"

    def _is_keeper(self) -> bool:
        return self._playing() and self._controller.table.role == "keeper"

    def _running(self) -> bool:
        """A guest runs nothing."""
        return self._playing() and not self._is_guest()

    def _for_who_runs(self, title: str, run: Run, *keys: StandardKey | str) -> Command:
        return Command(title, run, keys, self._running, listed=lambda: not self._is_guest())

    def _for_guest(self, title: str, run: Run) -> Command:
        return Command(title, run, applies=self._is_guest, listed=self._is_guest)

    def _in_play(self, title: str, run: Run, *keys: StandardKey | str) -> Command:
        return Command(title, run, keys, self._playing)

    def _for_hero(self, title: str, run: Callable[[Hero], object], *keys: str) -> Command:
        def run_for_hero() -> None:
            if hero := self._screen.current_hero():
                run(hero)
            else:
                self._controller.refused.emit(NO_HERO)

        return self._in_play(title, run_for_hero, *keys)
