"""Going back to a backup, with the whole table or one hero."""

from functools import partial

from PySide6.QtWidgets import QLayout, QTreeWidget, QTreeWidgetItem, QWidget

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.differences import table_differences
from rhun_desktop.rules.importing import arrival, what_differs
from rhun_desktop.storage.backups import ROUTINE, Backup
from rhun_desktop.storage.reading import Loaded
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.comparison import comparison
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.folder import show_folder
from rhun_ui.widgets.layout import Panel, clear, column, row, scrolled
from rhun_ui.widgets.text import Elided, Label, hint, tip

_COLUMNS = ("", "Now", "In the backup")


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, chosen: Backup | None = None) -> None:
        super().__init__(parent, "Restore a backup", 1060, 580)
        self._controller = controller
        backups = controller.document.file.backups
        self._backups = list(backups.good())
        self._list = QTreeWidget()
        self._changes = column(gap=8)
        self._fill_list(chosen)
        about = hint("Undo reverses a restore. The backup stays as it is, and the journal loses nothing.")
        if not self._backups:
            about.setText("There is no backup of this file yet. One is made as you play.")
        sides = row(self._list, scrolled(self._changes), gap=10)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.set_body(column(about, sides, grow=sides), scrolls=False)
        folder = self.add_aside("Show the folder", lambda: about.setText(show_folder(backups.folder)))
        self.add_cancel()
        for button in (folder, self.add_button("Restore the whole table", self._restore, primary=True)):
            button.setEnabled(bool(self._backups))
        self._list.currentItemChanged.connect(self._compare)
        controller.changed.connect(self._compare)
        self._compare()

    def _fill_list(self, chosen: Backup | None) -> None:
        self._list.setAccessibleName("Backups")
        self._list.setFont(font())
        self._list.setRootIsDecorated(False)
        self._list.setHeaderLabels(["Date", "Day", "Backup"])
        for backup, (table, *_) in self._backups:
            made = "during play" if backup.reason == ROUTINE else backup.reason
            item = QTreeWidgetItem(
                self._list, [backup.when, f"Day {table.clock.day}, {table.clock.scene.title()}", made]
            )
            item.setToolTip(2, tip(made, listed(hero.name for hero in table.heroes)))
            if backup == chosen or not self._list.currentItem():
                self._list.setCurrentItem(item)
        for place, width in enumerate((128, 130)):
            self._list.setColumnWidth(place, px(width))

    def _chosen(self) -> tuple[Backup, Loaded]:
        return self._backups[self._list.currentIndex().row()]

    def _compare(self) -> None:
        clear(self._changes)
        if not self._backups:
            return
        now = self._controller.table
        (then, journal, *_) = self._chosen()[1]
        for hero in then.heroes:
            if not (present := now.find(hero.id)):
                self._add(hero.name, row(hint("Is in the backup, but no longer at the table.")), hero)
            elif found := what_differs(now, present, arrival(then, hero)):
                self._add(present.name, comparison(found, _COLUMNS), hero)
        for hero in now.heroes:
            if not then.find(hero.id):
                self._add(
                    hero.name, row(hint("Is not in the backup, and leaves if the whole table is restored."))
                )
        if found := table_differences(now, then):
            self._add("The table", comparison(found, _COLUMNS))
        if lost := journal.missing_from(self._controller.document.journal):
            self._add(
                "The journal", row(hint(f"Gets back {counted(len(lost), 'line')} that only the backup has."))
            )
        if not self._changes.count():
            self._changes.addWidget(Label("Nothing on the sheets differs from the table now.", wrap=True))
        self._changes.addStretch(1)

    def _add(self, title: str, body: QLayout, hero: Hero | None = None) -> None:
        name = Elided(title, 16, bold=True, display=True)
        top = row(name, grow=name)
        if hero:
            button = Button(
                "Restore only this hero", partial(self.submit, partial(self._restore, hero)), small=True
            )
            button.setAccessibleName(f"Restore only {title}")
            top.addWidget(button)
        self._changes.addWidget(Panel(column(top, body, gap=4, margin=9), "raised"))

    def _restore(self, hero: Hero | None = None) -> None:
        self._controller.restore(*self._chosen(), hero)
