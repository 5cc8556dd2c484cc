"""What the hero has become: their Training, their bag, and how they got there."""

import math
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.model.words import SENSES, TRAININGS, Pathway, Sense, Training
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.growth import milestone_text
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.hero.sheet_lists import Section
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.panels.sheet.menus import fill_token
from rhun_ui.panels.sheet.training import TrainingRow
from rhun_ui.widgets.controls import Button, Menu, MenuButton, pop_up
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import (
    STRETCH,
    boxed,
    column,
    row,
    show_if,
    show_only,
)
from rhun_ui.widgets.text import Label, heading, hint
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList

_LATEST = 8  # milestones


class TrainingList(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        pathways = column(gap=1)
        self._rows = WidgetList(self._new_row, pathways)
        self._senses = MenuButton("Senses", self._fill_senses, told(say.THREAD_TRAINING), arrow=False)
        self._senses.set_kind("line")
        self._senses.setFont(font(SMALL))
        self._senses.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._trained = hint()
        self.setLayout(column(explained(heading("Training")), pathways, self._senses, self._trained, gap=3))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        ruleset = self.controller.table.ruleset
        lines = self._rows.match((ruleset, pathway) for pathway in ruleset.pathways)
        for line, pathway in zip(lines, ruleset.pathways, strict=True):
            line.show_training(hero.trained(pathway))
        senses = "all five" if hero.senses == SENSES else ", ".join(map(str.title, hero.senses)) or "none"
        self._senses.set_text(f"Senses: {senses}")
        own = (f"{hero.training[each].title()} in {each.title()}" for each in SENSES if each in hero.training)
        self._trained.setText(", ".join(own))
        show_if(self._trained, self._trained.text())

    def _new_row(self, key: tuple[Ruleset, Pathway]) -> TrainingRow:
        line = TrainingRow(*key)
        line.chosen.connect(lambda training: self.controller.dispatch(self._training(key[1], training)))
        return line

    def _training(self, capability: str, training: Training | None) -> a.Action:
        if training:
            return a.Train(hero=self.hero.id, capability=capability, training=training)
        return self.edit(training={capability: None})

    def _fill_senses(self, menu: Menu) -> None:
        hero = self.hero
        threads = {token.sense: token.name for token in RESERVE}
        menu.section("Has access to")
        for sense in SENSES:
            toggled = tuple(each for each in SENSES if (each in hero.senses) != (each == sense))
            self._offer(
                menu, f"{sense.title()} · {threads[sense]}", self.edit(senses=toggled), sense in hero.senses
            )
        menu.addSeparator()
        for sense in SENSES:
            levels = Menu(menu, partial(self._fill_levels, sense))
            levels.setTitle(f"Training in {sense.title()}")
            menu.addMenu(levels)

    def _fill_levels(self, sense: Sense, menu: Menu) -> None:
        for level in (None, *TRAININGS):
            title = level.title() if level else "As Threads"
            self._offer(menu, title, self._training(sense, level), self.hero.training.get(sense) == level)

    def _offer(self, menu: Menu, title: str, action: a.Action, is_so: bool) -> None:
        item = offer_item(menu, self.controller, title, action)
        item.setCheckable(True)
        item.setChecked(is_so)


class BagContents(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._size = Label("", SMALL, colours().muted)
        self._tokens = BagSummary()
        self._tokens.chosen.connect(self._offer_token)
        recount = Button("Recount", self._recount, "link", "Set the bag’s contents by hand.", small=True)
        self._real_bag = Check("Draws from a real bag", about="The app records draws instead of making them.")
        self._real_bag.setFont(font(SMALL))
        self._real_bag.clicked.connect(lambda on: controller.dispatch(self.edit(real_bag=on)))
        top = row(explained(heading("Bag"), "Hero Bag"), self._size, STRETCH, recount)
        self.setLayout(column(top, self._tokens, self._real_bag, gap=3))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._size.setText(counted(sum(hero.bag.values()), "token"))
        self._tokens.setFixedHeight(px(8 + 52 * min(5, max(1, math.ceil(len(hero.bag) / 4)))))
        self._tokens.show_bag(self.controller.table.ruleset, hero.bag)
        self._real_bag.setChecked(hero.real_bag)

    def _offer_token(self, button: TokenButton) -> None:
        pop_up(button, lambda menu: fill_token(menu, self.controller, self.hero, button.shown.token))

    def _recount(self) -> None:
        from rhun_ui.panels.sheet.dialogs import BagDialog

        BagDialog(self, self.controller, self.hero).open()


class SoFar(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._most = _LATEST
        lines = column(gap=2)
        self._lines = WidgetList(_milestone_line, lines)
        self._empty = hint("New Training, abilities and fulfilled Motivations will be told here.")
        self._all = Button("Show all", self._show_all, "link", small=True)
        self._all.setAccessibleName("Show all milestones")
        self.setLayout(column(row(heading("So far"), STRETCH, self._all), lines, self._empty, gap=3))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        ruleset = self.controller.table.ruleset
        latest = sorted(hero.milestones, key=lambda each: each.day)[::-1][: self._most]
        self._lines.match((each.id, each.day, milestone_text(ruleset, each)) for each in latest)
        show_only({self._empty: not latest, self._all: len(hero.milestones) > self._most})

    def _show_all(self) -> None:
        self._most = limits.MILESTONES
        self.show_hero(self.hero)


def _milestone_line(told_as: tuple[str, int, str]) -> QWidget:
    _, day, text = told_as
    when, what = Label(f"Day {day}", SMALL, colours().muted), Label(text, 14, display=True, wrap=True)
    when.setMinimumWidth(px(40))
    return boxed(row(column(2, when, STRETCH, gap=0), what, grow=what))
