"""How hard a stage is: targets to choose from, each hero's best chance, and what is likely to follow."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Stage
from rhun_desktop.rules.difficulty import DIFFICULTIES, redraws_taken, targets_for
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.odds import best_chances, best_pathway, forecast
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.present.hero_state import table_for
from rhun_ui.present.outlook import percent
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import column, row, show_if
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import RIGHT, Elided, Label, hint, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_OURS = "This is our aid, and no rule of the book."
_MEANINGS = listed(f"{name.lower()} {percent(chance)}" for name, chance in DIFFICULTIES.items())
_NO_TARGET = f"Our aids, not the book’s. The heroes’ chance is about: {_MEANINGS}."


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


class _Stage(NamedTuple):
    attempts: list[_Attempt]
    target: int | None
    purse: tuple[object, ...]  # all else that the Redraws of a failure depend on


class Chances(QWidget):
    """They are worked out a Pathway at a time, between the keys, so that typing never waits for them."""

    def __init__(self, controller: Controller, stage: Stage, set_target: Callable[[int], object]) -> None:
        super().__init__()
        self._controller, self._stage = controller, stage
        self._targets: dict[str, int] = {}
        self._buttons = {
            name: Button(name, partial(self._choose, name, set_target), small=True) for name in DIFFICULTIES
        }
        lines = column(gap=0, margin=3)
        self._lines = WidgetList(_Line, lines)
        self._heroes = _Heard(lines)
        self._likely = hint()
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)
        self.setLayout(column(row(*self._buttons.values(), gap=4), self._heroes, self._likely, gap=2))

    def show_terms(self, target: int | None, draws: int) -> None:
        """Where `draws` is 0, each hero draws as many as they usually do."""
        table = self._controller.table.but(moment=None)
        attempts = []
        for hero in table.present if self._controller.shows_odds else []:
            # Only what the odds depend on, so that a draw or a counter does not have them worked out again.
            alone = Hero.model_construct(
                name=hero.name, bag=hero.bag, training=hero.training, abilities=hero.abilities
            )
            tokens = min(draws or self._controller.plans.usual_draws(hero), sum(hero.bag.values()))
            attempts.append(_Attempt(hero.id, table_for(table, alone), tokens))
        self._begin(_Stage(attempts, target, (table.supply, *(hero.redraw_room for hero in table.present))))

    @skip_if_same
    def _begin(self, stage: _Stage) -> None:
        attempts = stage.attempts
        for line, attempt in zip(self._lines.match(each.hero_id for each in attempts), attempts, strict=True):
            line.name.setText(attempt.table.heroes[0].name)
            line.pathway.setText("")
            line.chance.setText("…" if stage.target else "")
        show_if(self, attempts)
        self._work = self._steps(stage, self._controller.table)
        self._timer.start()

    def _go_on(self) -> None:
        try:
            next(self._work)
        except StopIteration:
            self._timer.stop()

    def _steps(self, stage: _Stage, whole: Table) -> Iterator[None]:
        of_each_target, of_this = [], []
        for line, (hero_id, table, draws) in zip(self._lines, stage.attempts, strict=True):
            hero = table.heroes[0]
            for pathway in table.ruleset.pathways:
                forecast(table, hero, pathway, draws)  # which is remembered
                yield
            of_each_target.append(best_chances(table, hero, draws))
            yield
            line.pathway.setText("before any Gain" if table.potential(hero) == sum(hero.bag.values()) else "")
            if stage.target:
                pathway, chance = best_pathway(table, hero, draws, stage.target)
                of_this.append((hero_at(whole, hero_id), chance))
                line.pathway.setText(table.ruleset.name_of(pathway) if chance else line.pathway.text())
                line.chance.setText(percent(chance))
                line.chance.set_colour(colours().text if chance else colours().alert)
        self._offer_targets(targets_for(of_each_target), stage.target)
        self._likely.setText(_likely(whole, self._stage, of_this) if of_this else _NO_TARGET)
        spoken = ", ".join(line.spoken for line in self._lines)
        self._heroes.setAccessibleName(f"Best chances to reach {stage.target}: {spoken}")
        self._heroes.setFocusPolicy(Qt.FocusPolicy.TabFocus if of_this else Qt.FocusPolicy.NoFocus)

    def _offer_targets(self, targets: dict[str, tuple[int, Fraction]], now: int | None) -> None:
        self._targets = {name: target for name, (target, _) in targets.items()}
        for name, button in self._buttons.items():
            target, chance = targets.get(name, (0, Fraction(0)))
            button.set_text(f"{name} · {target or '–'}", f"{name} target in {self._stage.title()}")
            button.set_enabled(bool(target))
            button.set_kind("primary" if target == now else "")
            found = f"Target {target} gives the heroes {percent(chance)}, with their bags as they are."
            meaning = f"{name} is the nearest to {percent(DIFFICULTIES[name])}. {_OURS}"
            set_tip(button, found if target else "These bags allow no such target.", meaning)

    def _choose(self, name: str, set_target: Callable[[int], object]) -> None:
        if name in self._targets:
            set_target(self._targets[name])


class _Heard(QWidget):
    """Tab stops on it, so that it can be heard."""

    def __init__(self, lines: QLayout) -> None:
        super().__init__()
        self.setLayout(lines)
        set_tip(self, "Each hero’s best Pathway, and their chance with it.")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_focus(painter, self)


def _likely(table: Table, stage: Stage, chances: list[tuple[Hero, Fraction]]) -> str:
    succeed = sum(float(chance) for _, chance in chances)
    taken = float(redraws_taken(table, stage, chances))
    source = "" if table.supply is None else f" from the supply of {table.supply}"
    failures = f"the failures take {taken:.1f} Redraws{source}"
    return f"On average {succeed:.1f} of {len(chances)} succeed, and {failures}."
