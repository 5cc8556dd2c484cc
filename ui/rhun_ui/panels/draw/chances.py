"""How hard a target is: each hero's best Pathway, and their chance with it."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.odds import best_pathway
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.present.hero_state import table_for
from rhun_ui.present.outlook import percent
from rhun_ui.widgets.layout import column, row, show_if
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import RIGHT, Elided, Label
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class _Attempt(NamedTuple):
    table: Table  # with the one hero
    draws: int
    target: int


class _Line(QWidget):
    def __init__(self, _: str) -> None:
        super().__init__()
        self._name = Elided("", SMALL)
        self._pathway = Label("", SMALL, colours().muted)
        self._chance = Label("", SMALL, bold=True)
        self._chance.setAlignment(RIGHT)
        self._chance.setFixedWidth(px(36))
        self.spoken = ""
        self.setLayout(row(self._name, self._pathway, self._chance, gap=4, grow=self._name))

    @skip_if_same
    def show_attempt(self, attempt: _Attempt) -> None:
        table, draws, target = attempt
        pathway, chance = best_pathway(table, table.heroes[0], draws, target)
        self._name.setText(table.heroes[0].name)
        self._pathway.setText(table.ruleset.name_of(pathway) if chance else "")
        self._chance.setText(percent(chance))
        self._chance.set_colour(colours().text if chance else colours().alert)
        self.spoken = " ".join(
            filter(None, (each.text() for each in (self._name, self._pathway, self._chance)))
        )


class Chances(QWidget):
    def __init__(self, controller: Controller, is_running: bool = False) -> None:
        super().__init__()
        self._is_running = is_running
        self._controller = controller
        lines = column(gap=0, margin=3)
        self._lines = WidgetList(_Line, lines)
        self.setLayout(lines)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_terms(self, target: int | None, draws: int) -> None:
        """Where `draws` is 0, each hero draws as many as they usually do."""
        table = self._controller.table.but(moment=None)
        heroes = table.present if target and self._controller.shows_odds else []
        lines = self._lines.match(hero.id for hero in heroes)
        for line, hero in zip(lines, heroes, strict=True):
            # Only what the odds depend on, so that a draw or a counter does not have them worked out again.
            alone = Hero.model_construct(
                name=hero.name, bag=hero.bag, training=hero.training, abilities=hero.abilities
            )
            plans = self._controller.plans
            tokens = draws or (plans.of(hero).draws if self._is_running else plans.usual_draws(hero))
            line.show_attempt(_Attempt(table_for(table, alone), tokens, target or 0))
        self.setAccessibleName(f"Best chances to reach {target}: {', '.join(line.spoken for line in lines)}")
        show_if(self, lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_focus(painter, self)
