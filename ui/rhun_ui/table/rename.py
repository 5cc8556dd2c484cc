from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.rules.actions import RenameTable
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import column


class RenameDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "Rename the table", 380)
        name = Field("Table name", controller.table.name, limits.NAME, controller.table.title)
        self.finish(column(name), "Rename", lambda: RenameTable(name=name.text()))
        name.setFocus()
