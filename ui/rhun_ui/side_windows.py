"""The windows and dialogs beside the main one."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.table import Table
from rhun_ui import dialogs

if TYPE_CHECKING:
    from rhun_ui.window import Window


class SideWindows:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.journal: dialogs.JournalWindow | None = None
        self.player_screen: QWidget | None = None

    def toggle_journal(self) -> None:

        if self.journal:
            self.journal.close()
        elif controller := self._window.controller:
            self.journal = journal = dialogs.JournalWindow(self._window, controller)
            journal.finished.connect(self._journal_closed)
            self.put_back("journal", journal)
            journal.show()

    def toggle_player_screen(self) -> None:

        if self.player_screen:
            self.player_screen.close()
        elif controller := self._window.controller:
            self.player_screen = screen = dialogs.PlayerScreen(controller)
            screen.closed.connect(self._player_screen_closed)
            others = [each for each in screen.screen().virtualSiblings() if each != self._window.screen()]
            if not self.put_back("player screen", screen) and others:
                screen.move(others[0].availableGeometry().topLeft())
            screen.show()

    def hand_in_note(self) -> None:
        if self.journal:
            self.journal.add_note()

    def close(self) -> None:
        for window in (self.journal, self.player_screen):
            if window:
                window.close()

    def remember(self, name: str, window: QWidget) -> None:
        self._window.settings.geometry[name] = bytes(window.saveGeometry().toBase64().data()).decode()

    def put_back(self, name: str, window: QWidget) -> bool:
        saved = self._window.settings.geometry.get(name, "")
        return bool(saved) and window.restoreGeometry(QByteArray.fromBase64(saved.encode()))

    def print(self) -> None:

        if page := self._window.page:
            page.controller.collect_typing.emit()
        dialogs.PrintDialog(
            self._window, page.controller.table if page else None, page.hero_id if page else None
        ).open()

    def house_rules(self) -> None:

        if controller := self._window.controller:
            dialogs.HouseRulesDialog(self._window, controller).open()

    def restore(self) -> None:
        if controller := self._window.controller:
            dialogs.RestoreDialog(self._window, controller).open()

    def rename(self) -> None:
        if controller := self._window.controller:
            dialogs.RenameDialog(self._window, controller).open()

    def rules(self) -> None:

        controller = self._window.controller
        dialogs.RulesReference(self._window, controller.table if controller else Table(heroes=())).show()

    def shortcuts(self, shortcuts: Iterable[tuple[str, str, str]]) -> None:

        dialogs.ShortcutSheet(self._window, shortcuts).show()

    def _journal_closed(self) -> None:
        if self.journal:
            self.remember("journal", self.journal)
        self.journal = None

    def _player_screen_closed(self) -> None:
        if self.player_screen:
            self.remember("player screen", self.player_screen)
            self.player_screen.deleteLater()
        self.player_screen = None
