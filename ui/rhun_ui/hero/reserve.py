"""The Reserve panel: every Reserve token by family, with Gain and Spend."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import COUNTERS
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.foresight import Price
from rhun_desktop.rules.reserve import best_capability, cost_basis, fatigue_cost
from rhun_desktop.text.glossary import meaning
from rhun_desktop.text.tokens import expiry_text, gain_text, token_facts
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.menus import LINK_RULE, fill_link, fill_token
from rhun_ui.present.choices import gain_worths
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.offer import Offer, offer
from rhun_ui.widgets.controls import Button, Menu, pop_up
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.layout import STRETCH, Panel, clear, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, RIGHT, Elided, Label, heading, hint, set_tip, width_of, write
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_FAMILIES = {"aspect": "Aspects", "sanction": "Sanctions", "thread": "Threads", "custom": "This table’s own"}


class _Held(NamedTuple):
    copies: int
    source: str
    worth: str = ""  # of one more
    is_best: bool = False


class _Holding(QAbstractButton):
    """A token's picture, name and count. It opens what the token is for, and all that can be done with it."""

    def __init__(self, ruleset: Ruleset, token: Token) -> None:
        super().__init__()
        self._token = token
        self._basis = ", ".join(map(ruleset.name_of, token.capabilities)) or "No Pathway"
        self._facts = token_facts(ruleset, token)
        self._held = _Held(0, "")
        self._at_stake = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(120), px(27))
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

    @skip_if_same
    def show_at_stake(self, copies: int) -> None:
        self._at_stake = copies
        self.update()

    def remarks(self) -> list[tuple[str, str]]:
        """The line under the name, as texts with their colours. The second needs room to appear."""
        c, held = colours(), self._held
        if self._at_stake:
            return [(f"{self._at_stake} in question", c.alert)]
        remarks = [(held.worth, c.good if held.is_best else c.text)] if held.worth else []
        remarks.append((held.source, c.gold) if held.source else (self._basis, c.muted))
        return remarks

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        copies = self._held.copies
        size = min(px(42), self.height() - px(3), px(30) + self.height() // 8)
        picture = token_pixmap(self._token, "front", size, self.devicePixelRatioF())
        middle = self.height() // 2
        left = size + px(7)
        count = px(10 * len(str(copies)) + 5) if copies else 0
        expiry = self._token.expiry if self.height() >= px(50) else None
        name = QRect(left, middle - px(23 if expiry else 15), self.width() - left - count, px(18))
        with QPainter(self) as painter:
            if self._at_stake:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(c.alert_ground))
                painter.drawRoundedRect(self.rect().adjusted(0, 0, 0, -1), px(6), px(6))
            painter.setOpacity(1 if copies else 0.5)
            painter.drawPixmap(px(2), middle - size // 2, picture)
            painter.setOpacity(1)
            write(painter, name, self._token.name, font(), c.text if copies else c.muted, LEFT)
            self._paint_remarks(painter, name.translated(0, px(13 if self.height() < px(32) else 14)))
            if expiry:
                write(painter, name.translated(0, px(28)), expiry_text(expiry), font(11), c.muted, LEFT)
            if copies:
                write(
                    painter, self.rect().adjusted(0, 0, -px(3), 0), str(copies), font(17, True), c.text, RIGHT
                )
            paint_focus(painter, self)

    def _paint_remarks(self, painter: QPainter, line: QRect) -> None:
        for place, (text, colour) in enumerate(self.remarks()):
            face = font(11, bold=self._held.is_best and not place)
            width = width_of(text, face)
            if place and width > line.width() and line.width() < px(50):
                return
            write(painter, line, text, face, colour, LEFT)
            line.setLeft(line.left() + width + px(8))


class ReservePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Reserve")
        self._controller = controller
        self._hero: Hero | None = None
        self._rows: list[tuple[Token, _Holding, ActionButton, ActionButton]] = []
        self._potential = Elided("", SMALL, colours().muted)
        self._potential.setAlignment(RIGHT)
        self._potential.about = meaning("Potential")
        self._list = column(gap=0)
        self._legend = Elided()
        self._list.setContentsMargins(0, 0, px(4), 0)
        area = scrolled(self._list)
        layout = column(
            row(2, explained(heading("Reserve")), self._potential, 4, grow=self._potential), area, gap=0
        )
        layout.setContentsMargins(px(8), px(8), px(4), px(4))
        self.setLayout(layout)
        controller.foreseen.connect(self._mark)

    def show_state(self, state: HeroState) -> None:
        self._hero = state.hero
        # Trying every Gain takes a while, and these make no difference to any.
        hero = state.hero.but(counters=dict.fromkeys(COUNTERS, 0), redraws=0, last_result=None)
        self._show(replace(state, table=table_for(state.table.but(moment=None), hero), picked=None))

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        table, ruleset, hero = state.table, state.ruleset, state.hero
        self._build(ruleset)
        potential = table.potential(hero)
        all_drawn = potential and not hero.undrawn().keys() & ruleset.potential_kinds
        self._potential.setText(
            f"{potential} Potential, all drawn" if all_drawn else f"{potential} Potential left"
        )
        worths = gain_worths(state)
        self._legend.setText(next((worth.legend for worth in worths.values()), ""))
        gains = {each.id: offer(table, a.Gain(hero=hero.id, token=each.id)) for each in ruleset.reserve}
        best = max((worth.after for key, worth in worths.items() if not gains[key].why_not), default=None)
        for token, holding, gain, spend in self._rows:
            worth = worths.get(token.id)
            is_best = bool(worth and best == worth.after > worth.before and not gains[token.id].why_not)
            source = hero.reserve_notes.get(token.id, "")
            holding.show_held(_Held(hero.holds(token.id), source, worth.text if worth else "", is_best))
            capability = best_capability(hero, token)
            cost = fatigue_cost(ruleset, hero, capability)
            about = f"{gain_text(ruleset, token)} {cost_basis(ruleset, hero, capability)}."
            gain.set_text(f"Gain · {cost} Fatigue", f"Gain {token.name} for {cost} Fatigue")
            gain.show_offer(gains[token.id]._replace(about=f"{worth.sentence} {about}" if worth else about))
            spend.show_offer(Offer((a.Spend(hero=hero.id, token=token.id),)))
            show_if(spend, hero.holds(token.id))
        self._link.set_text(f"Link · {fatigue_cost(ruleset, hero, 'threads')} Fatigue")
        show_only({self._link: not hero.link, self._linked: hero.link})
        self._link.show_offer(offer(table, a.EstablishLink(hero=hero.id), about=LINK_RULE))

    def _mark(self, price: Price | None) -> None:
        at_stake = price.of(self._hero.id) if price and self._hero else {}
        for token, holding, _, _ in self._rows:
            holding.show_at_stake(at_stake.get(token.id, 0))

    @skip_if_same
    def _build(self, ruleset: Ruleset) -> None:
        clear(self._list)
        self._rows = []
        for family, members in groupby(ruleset.reserve, lambda t: t.family):
            title = row(2, Label(_FAMILIES[family], 15, bold=True, display=True), STRETCH)
            if not self._rows:
                self._legend = Elided("", 11, colours().muted)
                self._legend.setAlignment(RIGHT)
                title.addWidget(self._legend, 1000)
            if family == "thread":
                self._link = ActionButton(self._controller, small=True)
                self._linked = Button(
                    "Linked until the Major Time’s draw", self._open_link, "good", LINK_RULE, small=True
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
        self._list.addLayout(row(holding, spend, gain, gap=4), 1)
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
