"""The Edit menu."""

from PySide6.QtGui import QKeySequence

from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, MenuItems
from rhun_ui.app.status import ALLOW_KEYS
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_text import Writing
from rhun_ui.widgets.text_box import TextBox

StandardKey = QKeySequence.StandardKey


class EditCommands(MenuCommands):
    def items(self) -> MenuItems:
        return [
            self._in_play("&Undo", lambda: self._undone.undo(), StandardKey.Undo),
            Command(
                "&Redo",
                lambda: self._undone.redo(),
                (StandardKey.Redo, "Ctrl+Shift+Z"),
                lambda: (
                    self._playing()
                    and (self._controller.document.steps.redo or self._undone is not self._controller)
                ),
            ),
            LINE,
            Command("&Paste from a PDF", self._paste_from_pdf, ("Ctrl+Shift+V",), self._playing),
            Command(
                "&Search or type a move…", self.search, (StandardKey.Find,), self._playing, anywhere=True
            ),
            LINE,
            Command(
                "&Allow anyway",
                lambda: self._controller.allow_anyway(),
                (ALLOW_KEYS,),
                lambda: self._playing() and self._controller.can_allow,
            ),
        ]

    @property
    def _undone(self) -> Writing | Controller:
        """The text that is being written has an Undo of its own."""
        field = self._window.focusWidget()
        return field if isinstance(field, Writing) else self._controller

    def _paste_from_pdf(self) -> None:
        if isinstance(field := self._window.focusWidget(), TextBox):
            field.paste_from_pdf()
        else:
            self._controller.refused.emit(
                "Click in a text first. The lines of each paragraph are then joined."
            )

    def search(self) -> None:
        from rhun_ui.app.move_box import MoveBox

        MoveBox(self._window, self._screen, self._bar).open()

    def collect_typing(self) -> None:
        if self._playing():
            self._controller.typing.collect()
