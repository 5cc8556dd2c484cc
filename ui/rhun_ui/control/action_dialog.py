"""A dialog whose main button plays an action."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop import Refusal
from rhun_desktop.rules.actions import Action
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.dialog import Dialog


class ActionDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, controller: Controller, title: str, width: int = 440, height: int = 0
    ) -> None:
        # The window owns it, because the widget that opened it may be rebuilt meanwhile.
        super().__init__(parent.window() if parent else None, title, width, height)
        self.controller = controller
        self._merges = controller.merges

    def finish(
        self, body: QLayout, button: str, action: Callable[[], Action | list[Action]], scrolls: bool = True
    ) -> None:
        """`action` gives what to play. A Refusal, its own or the rules', keeps the dialog open."""
        self.set_body(body, scrolls)
        self.add_cancel()
        self.add_button(button, lambda: self.play(action()), primary=True)

    def play(self, action: Action | list[Action]) -> None:
        if self._merges != self.controller.merges:
            self._merges = self.controller.merges
            raise Refusal(
                "The file was changed from outside while this was open. Press again to put this in its place."
            )
        self.controller.play(*action if isinstance(action, list) else [action])
