"""The Reserve panel: every Reserve token by family, with Gain and Spend."""

from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.reserve import best_capability, cost_basis, fatigue_cost
from rhun_desktop.text.tokens import gain_text, token_facts
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.sheet.menus import LINK_RULE, fill_link, fill_token
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import offer
from rhun_ui.widgets.controls import Button, Menu, pop_up
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.layout import STRETCH, Panel, clear, column, row, scrolled, show_only
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, RIGHT, Elided, Label, heading, hint, set_tip, write
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_FAMILIES = {"aspect": "Aspects", "sanction": "Sanctions", "thread": "Threads", "custom": "This table’s own"}


class _Held(NamedTuple):
    copies: int
    source: str


class _Holding(QAbstractButton):
    """A token's picture, name and count. It opens what the token is for, and all that can be done with it."""

    def __init__(self, ruleset: Ruleset, token: Token) -> None:
        super().__init__()
        self._token = token
        self._basis = ", ".join(map(ruleset.name_of, token.capabilities)) or "No Pathway"
        self._facts = token_facts(ruleset, token)
        self._held = _Held(0, "")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(120), px(32))
        self.setMaximumHeight(px(64))
        keyboard_focus_only(self)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    @skip_if_same
    def show_held(self, held: _Held) -> None:
        self._held = held
        self.setAccessibleName(f"{self._token.name}, {held.copies} held")
        set_tip(self, *self._facts, f"From: {held.source}" if held.source else "", title=self._token.name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        copies, source = self._held
        size = min(px(42), self.height() - px(4), self.width() // 5)
        picture = token_pixmap(self._token, "front", size, self.devicePixelRatioF())
        middle = self.height() // 2
        left = size + px(7)
        name = QRect(left, middle - px(16), self.width() - left - px(10 * len(str(copies)) + 5), px(18))
        ink = c.text if copies else c.muted
        with QPainter(self) as painter:
            painter.setOpacity(1 if copies else 0.5)
            painter.drawPixmap(px(2), middle - size // 2, picture)
            painter.setOpacity(1)
            write(painter, name, self._token.name, font(), ink, LEFT)
            below = name.translated(0, px(15))
            write(painter, below, source or self._basis, font(11), c.gold if source else c.muted, LEFT)
            write(
                painter, self.rect().adjusted(0, 0, -px(3), 0), str(copies), font(17, copies > 0), ink, RIGHT
            )
            paint_focus(painter, self)


class ReservePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Reserve")
        self._controller = controller
        self._hero: Hero | None = None
        self._rows: list[tuple[Token, _Holding, ActionButton, ActionButton]] = []
        self._potential = Elided("", SMALL, colours().muted)
        self._potential.setAlignment(RIGHT)
        self._list = column(gap=0)
        self._list.setContentsMargins(0, 0, px(4), 0)
        area = scrolled(self._list)
        layout = column(row(2, heading("Reserve"), self._potential, 4, grow=self._potential), area, gap=0)
        layout.setContentsMargins(px(8), px(10), px(4), px(6))
        self.setLayout(layout)

    @skip_if_same
    def show_state(self, state: HeroState) -> None:
        table, ruleset, hero = state.table, state.ruleset, state.hero
        self._hero = hero
        self._build(ruleset)
        potential = table.potential(hero)
        all_drawn = potential and not hero.undrawn().keys() & ruleset.potential_kinds
        self._potential.setText(
            f"{potential} Potential, all drawn" if all_drawn else f"{potential} Potential left"
        )
        for token, holding, gain, spend in self._rows:
            holding.show_held(_Held(hero.holds(token.id), hero.reserve_notes.get(token.id, "")))
            capability = best_capability(hero, token)
            cost = fatigue_cost(ruleset, hero, capability)
            about = f"{gain_text(ruleset, token)} {cost_basis(ruleset, hero, capability)}."
            gain.set_text(f"Gain · {cost} Fatigue", f"Gain {token.name} for {cost} Fatigue")
            gain.show_offer(offer(table, a.Gain(hero=hero.id, token=token.id), about=about))
            spend.show_offer(offer(table, a.Spend(hero=hero.id, token=token.id)))
        self._link.set_text(f"Link · {fatigue_cost(ruleset, hero, 'threads')} Fatigue")
        show_only({self._link: not hero.link, self._linked: hero.link})
        self._link.show_offer(offer(table, a.EstablishLink(hero=hero.id), about=LINK_RULE))

    @skip_if_same
    def _build(self, ruleset: Ruleset) -> None:
        clear(self._list)
        self._rows = []
        for family, members in groupby(ruleset.reserve, lambda t: t.family):
            title = row(2, Label(_FAMILIES[family], 15, bold=True, display=True), STRETCH)
            title.setContentsMargins(0, px(2), 0, 0)
            if family == "thread":
                self._link = ActionButton(self._controller, small=True)
                self._linked = Button(
                    "Linked until Major Time", self._open_link, "good", LINK_RULE, small=True
                )
                title.addWidget(self._link)
                title.addWidget(self._linked)
            self._list.addLayout(title)
            for token in members:
                self._add_row(token)
        self._list.addStretch(0)

    def _add_row(self, token: Token) -> None:
        holding = _Holding(self._controller.table.ruleset, token)
        holding.clicked.connect(lambda: pop_up(holding, lambda menu: self._fill_token(menu, token)))
        gain = ActionButton(self._controller, small=True)
        spend = ActionButton(self._controller, "Spend", small=True)
        spend.setAccessibleName(f"Spend {token.name}")
        self._list.addLayout(row(holding, gain, spend, gap=4), 1)
        self._rows.append((token, holding, gain, spend))

    def _fill_token(self, menu: Menu, token: Token) -> None:
        if self._hero:
            fill_token(menu, self._controller, self._hero, token)
            facts = hint("\n".join(token_facts(self._controller.table.ruleset, token)))
            facts.setFixedWidth(px(290))
            facts.setContentsMargins(px(10), px(2), px(10), px(6))
            facts.setFixedHeight(facts.heightForWidth(px(290)))
            menu.addSeparator()
            menu.show_text(facts)

    def _open_link(self) -> None:
        if hero := self._hero:
            pop_up(self._linked, lambda menu: fill_link(menu, self._controller, hero))
