"""Going back to a backup."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from rhun_desktop.model.grammar import listed
from rhun_desktop.storage.backups import ROUTINE
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.folder import show_folder
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import hint, tip


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Restore a backup", 920, 460)
        self._controller, backups = controller, controller.document.file.backups
        self._tables = [(backup, contents.table) for backup, contents in backups.good()]
        self._list = QTreeWidget()
        self._list.setAccessibleName("Backups")
        self._list.setFont(font())
        self._list.setRootIsDecorated(False)
        self._list.setHeaderLabels(["Date", "Day", "Heroes", "Backup"])
        for backup, table in self._tables:
            made = "during play" if backup.reason == ROUTINE else backup.reason
            cells = [
                backup.when,
                f"Day {table.clock.day}, {table.clock.scene.title()} Scene",
                listed(hero.name for hero in table.heroes) or "Nobody",
                made,
            ]
            item = QTreeWidgetItem(self._list, cells)
            for place in (2, 3):
                item.setToolTip(place, tip(cells[place]))
        for place, width in enumerate((130, 160, 350)):
            self._list.setColumnWidth(place, px(width))
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)
        about = hint("Undo reverses a restore. The backup and the journal stay as they are.")
        if not self._tables:
            about.setText("There is no backup of this file yet. One is made as you play.")
        self.set_body(column(about, self._list), scrolls=False)
        folder = self.add_aside("Show the folder", lambda: about.setText(show_folder(backups.folder)))
        self.add_cancel()
        for button in (folder, self.add_button("Restore", self._restore, primary=True)):
            button.setEnabled(bool(self._tables))

    def _restore(self) -> None:
        backup, table = self._tables[self._list.currentIndex().row()]
        self._controller.restore(table, backup.when)
