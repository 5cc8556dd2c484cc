"""How hard a target is: each hero's best Pathway, and their chance with it."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.odds import best_pathway, forecast
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.present.hero_state import table_for
from rhun_ui.present.outlook import percent
from rhun_ui.widgets.layout import column, row, show_if
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import RIGHT, Elided, Label, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class _Attempt(NamedTuple):
    hero_id: str
    table: Table  # with the one hero
    draws: int


class _Line(QWidget):
    def __init__(self, _: str) -> None:
        super().__init__()
        self.name = Elided("", SMALL)
        self.pathway = Label("", SMALL, colours().muted)
        self.chance = Label("", SMALL, bold=True)
        self.chance.setAlignment(RIGHT)
        self.chance.setFixedWidth(px(36))
        self.setLayout(row(self.name, self.pathway, self.chance, gap=4, grow=self.name))

    @property
    def spoken(self) -> str:
        return " ".join(filter(None, (each.text() for each in (self.name, self.pathway, self.chance))))


class Chances(QWidget):
    """They are worked out a Pathway at a time, between the keys, so that typing never waits for them."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        lines = column(gap=0, margin=3)
        self._lines = WidgetList(_Line, lines)
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)
        self.setLayout(lines)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self, "Each hero’s best Pathway, and their chance with it.")

    def show_terms(self, target: int | None, draws: int) -> None:
        """Where `draws` is 0, each hero draws as many as they usually do."""
        table = self._controller.table.but(moment=None)
        attempts = []
        for hero in table.present if target and self._controller.shows_odds else []:
            # Only what the odds depend on, so that a draw or a counter does not have them worked out again.
            alone = Hero.model_construct(
                name=hero.name, bag=hero.bag, training=hero.training, abilities=hero.abilities
            )
            tokens = min(draws or self._controller.plans.usual_draws(hero), sum(hero.bag.values()))
            attempts.append(_Attempt(hero.id, table_for(table, alone), tokens))
        self._begin((attempts, target or 0))

    @skip_if_same
    def _begin(self, attempts_and_target: tuple[list[_Attempt], int]) -> None:
        attempts, target = attempts_and_target
        for line, attempt in zip(self._lines.match(each.hero_id for each in attempts), attempts, strict=True):
            line.name.setText(attempt.table.heroes[0].name)
            line.chance.setText("…")
        show_if(self, attempts)
        self._work = self._steps(attempts, target)
        self._timer.start()

    def _go_on(self) -> None:
        try:
            next(self._work)
        except StopIteration:
            self._timer.stop()

    def _steps(self, attempts: list[_Attempt], target: int) -> Iterator[None]:
        for line, (_, table, draws) in zip(self._lines, attempts, strict=True):
            for pathway in table.ruleset.pathways:
                forecast(table, table.heroes[0], pathway, draws)  # which is remembered
                yield
            pathway, chance = best_pathway(table, table.heroes[0], draws, target)
            has_gained = table.potential(table.heroes[0]) < sum(table.heroes[0].bag.values())
            no_chance = "" if has_gained else "before any Gain"
            line.pathway.setText(table.ruleset.name_of(pathway) if chance else no_chance)
            line.chance.setText(percent(chance))
            line.chance.set_colour(colours().text if chance else colours().alert)
        spoken = ", ".join(line.spoken for line in self._lines)
        self.setAccessibleName(f"Best chances to reach {target}: {spoken}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_focus(painter, self)
