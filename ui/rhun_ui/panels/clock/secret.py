"""The tick that keeps the table's targets from the players."""

from rhun_desktop.rules.actions import EditPrepared, HideTarget
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import show_if

_ABOUT = "Keeps every target from the player screen and exports. One that was ever secret stays so."


class SecretCheck(Check):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Secret", name="Hide the target", about=_ABOUT)
        self._controller = controller
        self.clicked.connect(self._change)

    def _change(self, is_secret: bool) -> None:
        """Unticking also lifts the running Moment's own secret."""
        running = self._controller.table.running
        lifting = [EditPrepared(prepared=running.id, secret=False)] if running and not is_secret else []
        self._controller.dispatch(HideTarget(hidden=is_secret), *lifting)

    def refresh(self) -> None:
        table = self._controller.table
        hidden = table.target_hidden or bool(table.running and table.running.secret)
        self.setChecked(hidden)
        show_if(self, hidden or self._controller.shows("Secret"))
