"""Seating a party: a line for each hero, and the table's name above."""

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import TRAININGS
from rhun_desktop.rules import actions as a
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import Check, Field, Spin
from rhun_ui.widgets.layout import STRETCH, column, grid
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import Label, hint

_AT_FIRST = 5  # lines
_HOW = (
    "Click a Training’s pips, or type {}. Every bag starts as Potential, and you can change all of it later."
)


class _Line:
    def __init__(self, table: Table, number: int) -> None:
        self.name = Field(f"Hero {number}", "", limits.NAME)
        self.player = Field(f"Player of hero {number}", "", limits.NAME)
        self.name.setMinimumWidth(px(130))
        self.player.setMinimumWidth(px(90))
        start = table.house_rules.starting_conviction
        self.conviction = Spin(f"Conviction of hero {number}", start, limits.CONVICTION)
        self.training = {
            pathway: Pips(f"{name} Training of hero {number}", 11)
            for pathway, name in table.ruleset.pathways.items()
        }
        for pips in self.training.values():
            pips.show_value(0, len(TRAININGS) - 1)
        self.real_bag = Check("", name=f"Hero {number} draws from a real bag")
        self.cells = (self.name, self.player, self.conviction, *self.training.values(), self.real_bag)

    def sheet(self) -> Hero | None:
        if not self.name.text().strip():
            if self.player.text().strip() or any(pips.value() for pips in self.training.values()):
                self.name.setFocus()
                raise Refusal(f"{self.name.accessibleName()} needs a name.")
            return None
        return Hero(
            name=self.name.text(),
            player=self.player.text(),
            conviction=self.conviction.value(),
            training={pathway: TRAININGS[pips.value()] for pathway, pips in self.training.items()},
            real_bag=self.real_bag.isChecked(),
        )


class NewPartyDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "Seat the party", 1060, 440)
        self._table = table = controller.table
        self._name = Field("Name of the table", table.name, limits.NAME, "The table’s name")
        self._name.setFont(font(18, True, True))
        self._lines: list[_Line] = []
        self._grid = grid(gap=5)
        titles = ("Hero", "Player", "Conviction", *table.ruleset.pathways.values(), "Real bag")
        for place, title in enumerate(titles):
            self._grid.addWidget(Label(title, SMALL, colours().muted, bold=True), 0, place)
        self._grid.setColumnStretch(0, 3)
        self._grid.setColumnStretch(1, 2)
        for _ in range(_AT_FIRST):
            self._add_line()
        ranks = ", ".join(f"{number} for {each.title()}" for number, each in enumerate(TRAININGS) if number)
        body = column(self._name, 4, self._grid, hint(_HOW.format(ranks)), STRETCH)
        self.finish(body, "Seat them", self._actions)
        self._name.setFocus()

    def _add_line(self) -> None:
        number = len(self._lines) + 1
        if number + len(self._table.heroes) > limits.HEROES:
            return
        self._lines.append(line := _Line(self._table, number))
        for place, cell in enumerate(line.cells):
            self._grid.addWidget(cell, number, place)
        line.name.textEdited.connect(lambda: self._add_line() if line is self._lines[-1] else None)

    def _actions(self) -> list[a.Action]:
        sheets = list(filter(None, (line.sheet() for line in self._lines)))
        if not sheets:
            raise Refusal("Give at least one hero a name.")
        return [a.RenameTable(name=self._name.text()), *(a.AddHero(sheet=sheet) for sheet in sheets)]
