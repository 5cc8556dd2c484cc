"""Copying abilities from the other heroes at the table, or from a file."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.differences import ability_terms
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.importing import copying
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read
from rhun_ui.art.theme import font
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.dialog import RHUN_FILES, choose_to_open
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import hint, tip


def _as_copied(ability: Ability) -> Ability:
    return ability.renewed().but(id="")


class CopyAbilitiesDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"Copy abilities to {hero.name}", 560, 480)
        self._hero = hero
        self._about = hint()
        self._filter = Filter("Filter the abilities")
        self._filter.textChanged.connect(self._narrow)
        self._list = QListWidget()
        self._list.setAccessibleName("Abilities to copy")
        self._list.setFont(font())
        self._list.setWordWrap(True)
        self.add_aside("From a file…", self._choose_file)
        self.finish(column(self._about, self._filter, self._list), "Copy", self._actions, scrolls=False)
        self._offer(controller.table, "at this table")

    def _offer(self, source: Table, where: str) -> None:
        """Each ability once, however many heroes have it, and none that this hero has already."""
        own = [_as_copied(each) for each in self._hero.abilities]
        self._source = source
        self._rows: list[tuple[Ability, QListWidgetItem]] = []
        self._list.clear()
        for hero in source.heroes:
            for ability in (_as_copied(each) for each in hero.abilities):
                if ability not in own:
                    own.append(ability)
                    terms = " · ".join([ability.name, *ability_terms(source.ruleset, ability)])
                    item = QListWidgetItem(f"{terms} ({hero.name})", self._list)
                    item.setCheckState(Qt.CheckState.Unchecked)
                    item.setToolTip(tip(ability.text))
                    self._rows.append((ability, item))
        nothing = f"There are no other abilities {where}. Any Rhun file with a hero in it can give some."
        self._about.setText(f"Tick those to copy, of the abilities {where}." if self._rows else nothing)
        self._filter.clear()
        self._filter.offer_for(len(self._rows))

    def _narrow(self) -> None:
        for ability, item in self._rows:
            item.setHidden(not self._filter.passes(item.text(), ability.kind, ability.text))

    def _choose_file(self) -> None:
        folder = self.controller.file.path.parent
        choose_to_open(self, "Copy abilities from a file", folder, RHUN_FILES, self._read)

    def _read(self, path: Path) -> None:
        try:
            self._offer(read(path).table, f"in {path.name}")
            self.complain("")
        except FileError as error:
            self.complain(str(error))

    def _actions(self) -> list[Action]:
        ticked = [ability for ability, item in self._rows if item.checkState() == Qt.CheckState.Checked]
        if not ticked:
            raise Refusal("Tick at least one ability.")
        table = self.controller.table
        return copying(table, hero_at(table, self._hero.id), self._source, ticked)
