"""The Help menu."""

import sys

from rhun_desktop import FileError
from rhun_ui.app import desktop_entry
from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import Command, MenuItems, Role
from rhun_ui.app.status import SHOW_ME_KEYS
from rhun_ui.widgets.dialog import message


class HelpCommands(MenuCommands):
    def items(self) -> MenuItems:
        side = self._side
        items: MenuItems = [
            Command("&Learn to play", self._files.open_lesson, listed=lambda: not self._is_learning()),
            Command(
                "&Show me the lesson’s control",
                self._show_me,
                (SHOW_ME_KEYS,),
                self._is_learning,
                listed=self._is_learning,
            ),
            Command("&Rules reference", side.rules, ("F1",)),
            Command("&Keyboard shortcuts", lambda: side.shortcuts(self._bar.shortcuts()), ("Ctrl+/",)),
        ]
        if sys.platform == "linux":
            items.append(Command("Add to the applications &menu", self._add_to_menu))
        return [*items, Command("&About Rhun Desktop", side.about, role=Role.AboutRole)]

    def _show_me(self) -> None:
        if self._screens.lesson:
            self._screens.lesson.show_me()

    def _is_learning(self) -> bool:
        return bool(self._screens.lesson) and not self._settings.is_lesson_over

    def _add_to_menu(self) -> None:
        try:
            desktop_entry.install()
            text = (
                "Rhun Desktop is in your applications menu, and opens heroes that you double-click. "
                "If you move its folder, do this again."
            )
        except FileError as error:
            text = str(error)
        message(self._window, "The applications menu", text).open()
