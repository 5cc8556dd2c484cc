"""The Reserve panel: every Reserve token by family, with Gain and Spend."""

from itertools import groupby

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
from rhun_ui.widgets.controls import Button, Menu, pop_up
from rhun_ui.widgets.layout import STRETCH, Panel, clear, column, row, scrolled, show_only
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, RIGHT, Elided, Label, heading, hint, set_tip, write
from rhun_ui.widgets.token_button import token_pixmap

_FAMILIES = {"aspect": "Aspects", "sanction": "Sanctions", "thread": "Threads", "custom": "This table’s own"}


class _Holding(QAbstractButton):
    """A token's picture, name and count. It opens what the token is for, and all that can be done with it."""

    def __init__(self, ruleset: Ruleset, token: Token) -> None:
        super().__init__()
        self._token = token
        self._count = -1
        self._basis = ", ".join(map(ruleset.name_of, token.capabilities)) or "No Pathway"
        self._facts = token_facts(ruleset, token)
        self._source = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(120), px(32))
        self.setMaximumHeight(px(64))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def show_count(self, count: int, source: str) -> None:
        if (count, source) != (self._count, self._source):
            self._count, self._source = count, source
            facts = (*self._facts, *[f"From: {source}"] * bool(source))
            self.setAccessibleName(f"{self._token.name}, {count} held")
            set_tip(self, *facts, title=self._token.name)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        token = self._token
        held = self._count > 0
        size = min(px(42), self.height() - px(4), self.width() // 5)
        middle = self.height() // 2
        left = size + px(7)
        number = px(10 * len(str(self._count)) + 5)
        with QPainter(self) as painter:
            painter.setOpacity(1 if held else 0.5)
            painter.drawPixmap(
                px(2), middle - size // 2, token_pixmap(token, "front", size, self.devicePixelRatioF())
            )
            painter.setOpacity(1)
            name = QRect(left, middle - px(16), self.width() - left - number, px(18))
            write(painter, name, token.name, font(), c.text if held else c.muted, LEFT)
            write(
                painter,
                name.translated(0, px(15)),
                self._source or self._basis,
                font(11),
                c.gold if self._source else c.muted,
                LEFT,
            )
            count = self.rect().adjusted(0, 0, -px(3), 0)
            write(painter, count, str(self._count), font(17, held), c.text if held else c.muted, RIGHT)
            paint_focus(painter, self)


class ReservePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Reserve")
        self._controller = controller
        self._hero: Hero | None = None
        self._ruleset: Ruleset | None = None
        self._shown: dict[str, object] = {}  # by token, and "" for the Link
        self._rows: list[tuple[Token, _Holding, ActionButton, ActionButton]] = []
        self._potential = Elided("", SMALL, colours().muted)
        self._potential.setAlignment(RIGHT)
        self._list = column(gap=0)
        self._list.setContentsMargins(0, 0, px(4), 0)
        area = scrolled(self._list)
        layout = column(row(2, heading("Reserve"), self._potential, 4, grow=self._potential), area, gap=0)
        layout.setContentsMargins(px(8), px(10), px(4), px(6))
        self.setLayout(layout)

    def show_hero(self, hero: Hero) -> None:
        table = self._controller.table
        ruleset = self._controller.table.ruleset
        self._hero = hero
        if ruleset is not self._ruleset:
            self._build(ruleset)
        kinds = hero.bag.keys() & ruleset.potential_kinds, hero.undrawn().keys() & ruleset.potential_kinds
        for_all = (hero.id, hero.name, kinds, hero.training)
        at_hand = not kinds[0] or kinds[1]
        self._potential.setText(f"{table.potential(hero)} Potential{' left' if at_hand else ', all drawn'}")
        for token, holding, gain, spend in self._rows:
            shown = (
                for_all,
                token.sense and (hero.link, hero.senses),
                hero.holds(token.id),
                hero.reserve_notes.get(token.id),
            )
            if self._shown.get(token.id) == shown:
                continue
            self._shown[token.id] = shown
            capability = best_capability(hero, token)
            cost = fatigue_cost(ruleset, hero, capability)
            holding.show_count(hero.holds(token.id), hero.reserve_notes.get(token.id, ""))
            gain.set_text(f"Gain · {cost} Fatigue", f"Gain {token.name} for {cost} Fatigue")
            gain.offer(
                a.Gain(hero=hero.id, token=token.id),
                about=f"{gain_text(ruleset, token)} {cost_basis(ruleset, hero, capability)}.",
            )
            spend.offer(a.Spend(hero=hero.id, token=token.id))
        if self._shown.get("") == (for_all, hero.link):
            return
        self._shown[""] = (for_all, hero.link)
        self._link.set_text(f"Link · {fatigue_cost(ruleset, hero, 'threads')} Fatigue")
        show_only({self._link: not hero.link, self._linked: hero.link})
        self._link.offer(a.EstablishLink(hero=hero.id), about=LINK_RULE)

    def _build(self, ruleset: Ruleset) -> None:
        clear(self._list)
        self._ruleset = ruleset
        self._rows = []
        self._shown = {}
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
