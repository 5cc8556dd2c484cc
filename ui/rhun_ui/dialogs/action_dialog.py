"""A dialog whose main button plays an action."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop.model.faults import explain
from rhun_desktop.rules.actions import Action
from rhun_ui.controller import Controller
from rhun_ui.widgets.dialog import Dialog


class ActionDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, controller: Controller, title: str, width: int = 440, height: int = 0
    ) -> None:
        # The window owns it, because the widget that opened it may be rebuilt meanwhile.
        super().__init__(parent.window() if parent else None, title, width, height)
        self.controller, self._reloads = controller, controller.reloads

    def finish(
        self, body: QLayout, button: str, action: Callable[[], Action | str], scrolls: bool = True
    ) -> None:
        """`action` gives what to play, or says what is still missing. A refusal keeps the dialog open."""
        self.set_body(body, scrolls)
        self.add_cancel()
        self.add_button(button, lambda: self._play(action), primary=True)

    def _play(self, action: Callable[[], Action | str]) -> str | None:
        if self._reloads != self.controller.reloads:
            self._reloads = self.controller.reloads
            return (
                "The file was changed from outside while this was open. Press again to put this in its place."
            )
        try:
            made = action()
        except ValidationError as error:
            return explain(error, None)
        return made if isinstance(made, str) else self.controller.dispatch(made)
