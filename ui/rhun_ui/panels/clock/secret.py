"""The tick that keeps the table's targets from the players."""

from rhun_desktop.rules.actions import HideTarget
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import show_if

_ABOUT = "Keeps every target from the player screen and exports. One that was ever secret stays so."


class SecretCheck(Check):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Secret", name="Hide the target", about=_ABOUT)
        self._controller = controller
        self.clicked.connect(lambda hidden: controller.dispatch(HideTarget(hidden=hidden)))

    def refresh(self) -> None:
        hidden = self._controller.table.target_hidden
        self.setChecked(hidden)
        show_if(self, hidden or self._controller.shows("Secret"))
