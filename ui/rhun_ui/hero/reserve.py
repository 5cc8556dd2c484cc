"""The Reserve as a rack of the tokens themselves, each with its count and its Gain's cost."""

from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Signal
from PySide6.QtGui import QIcon, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import COUNTERS
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.foresight import Price
from rhun_desktop.rules.reserve import fatigue_cost
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.canvas import blank
from rhun_ui.art.theme import SMALL, colours, look_cache, px
from rhun_ui.art.tokens import paint_glyph
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.menus import LINK_RULE, PLANNING, fill_link, fill_token, open_plan
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.offer import Offer, offer
from rhun_ui.present.rack import Rack, Slot, rack
from rhun_ui.widgets.controls import Button, Menu, pop_up
from rhun_ui.widgets.layout import Flow, Panel, boxed, clear, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.text import RIGHT, Elided, Label, heading, hint
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import skip_if_same

_FAMILIES = {"aspect": "Aspects", "sanction": "Sanctions", "thread": "Threads", "custom": "This table’s own"}
_NARROWEST, _WIDEST = 54, 104  # of a token's place
_IN_A_GROUP, _BETWEEN, _MARGIN = 5, 8, 8
_POINTING = {
    QEvent.Type.Enter: True,
    QEvent.Type.FocusIn: True,
    QEvent.Type.Leave: False,
    QEvent.Type.FocusOut: False,
}


@look_cache(1)
def _fatigue_icon() -> QIcon:
    pixmap = blank(QSize(px(13), px(13)), 2)
    with QPainter(pixmap) as painter:
        paint_glyph(painter, QRectF(0, 0, px(13), px(13)), "fatigue", colours().gold)
    return QIcon(pixmap)


class _Place(QWidget):
    """One token. Spend appears while it is pointed at, and a click on it opens all the rest."""

    pointed = Signal(bool)

    def __init__(self, controller: Controller, slot: Slot) -> None:
        super().__init__()
        self._slot, self.at_stake = slot, 0
        self.token = TokenButton(self, slot.shown, px(44), advice="Click to spend it, or for more.")
        self._gain = ActionButton(controller, small=True)
        self._gain.setObjectName(f"gain {slot.shown.token.id}")
        self._gain.setIcon(_fatigue_icon())
        self._gain.setIconSize(QSize(px(13), px(13)))
        self._spend = ActionButton(controller, "Spend", "primary", small=True)
        self._spend.setParent(self)
        self._spend.setAccessibleName(f"Spend {slot.shown.token.name}")
        self._spend.hide()
        for button in (self._gain, self._spend):
            button.setProperty("pill", True)
        self._gain.installEventFilter(self)
        self.setLayout(column(self.token, row(2, self._gain, 2, gap=0), gap=0))

    def fit(self, width: int) -> None:
        size = min(px(80), width - px(12))
        self.setFixedWidth(width)
        self.token.setFixedHeight(size + max(px(23), size * 36 // 100))
        self.token.show_token(self.token.shown, size)
        self._spend.setGeometry(px(2), self.token.height() - px(20), width - px(4), px(20))

    @skip_if_same
    def show_slot(self, slot: Slot) -> None:
        self._slot = slot
        self._gain.set_text(f"+{slot.cost}", f"Gain {slot.shown.token.name} for {slot.cost} Fatigue")
        self._gain.show_offer(slot.gain)
        self._spend.show_offer(Offer((slot.spend,)))
        show_if(self._spend, self._spend.isVisible() and slot.shown.copies)
        self.show_at_stake(self.at_stake)

    def show_at_stake(self, copies: int) -> None:
        self.at_stake = copies
        marked = self._slot.shown._replace(
            copies=None, tag=f"−{copies}?", tag_stressed=True, state=f"{copies} in question"
        )
        self.token.show_token(marked if copies else self._slot.shown)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            show_if(self._spend, _POINTING[event.type()] and self._slot.shown.copies)
            self._spend.raise_()
            self.pointed.emit(_POINTING[event.type()])
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.pointed.emit(_POINTING[event.type()])
        return False


class ReservePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Reserve")
        self.setObjectName("reserve")
        self._controller = controller
        self._hero: Hero | None = None
        self._rack = Rack((), "", "")
        self._pointed_at: str | None = None
        self._places: dict[str, _Place] = {}
        self.most_height, self._width = px(300), 0
        self._advice = Elided("", SMALL + 0.5, colours().muted)
        self._potential = Label("", SMALL, colours().muted)
        self._potential.setAlignment(RIGHT)
        explained(self._potential, "Potential")
        self._groups = Flow(gap=_BETWEEN, spread=True)
        self._plan = Button("Plan…", self._open_plan, "link", PLANNING, small=True)
        self._plan.setProperty("tiny", True)
        title = explained(heading("Reserve"))
        top = row(2, title, 4, self._advice, self._potential, self._plan, grow=self._advice)
        self._area = scrolled(self._groups)
        layout = column(top, self._area, gap=0)
        layout.setContentsMargins(px(_MARGIN), px(6), px(_MARGIN), px(5))
        self.setLayout(layout)
        controller.foreseen.connect(self._mark)

    def show_state(self, state: HeroState) -> None:
        self._hero = state.hero
        # Trying every Gain takes a while, and these make no difference to any.
        hero = state.hero.but(counters=dict.fromkeys(COUNTERS, 0), redraws=0, last_result=None)
        self._show(replace(state, table=table_for(state.table.but(moment=None), hero), picked=None))

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero = state.hero
        self._rack = rack(state)
        self._build(state.ruleset)
        for slot in self._rack.slots:
            self._places[slot.shown.token.id].show_slot(slot)
        self._potential.setText(self._rack.potential)
        show_if(self._plan, state.show_odds)
        self._point_at(self._pointed_at)
        self._link.set_text(f"Link · {fatigue_cost(state.ruleset, hero, 'threads')} Fatigue")
        show_only({self._link: not hero.link, self._linked: hero.link})
        self._link.show_offer(offer(state.table, a.EstablishLink(hero=hero.id), about=LINK_RULE))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """The book's twelve lie in one row where they can."""
        room = self.width() - px(2 * _MARGIN + 2)
        self._size_places(max(px(_NARROWEST), min(px(_WIDEST), (room - px(2 * _BETWEEN + 12)) // 12)))
        self.setFixedHeight(min(self.most_height, self._groups.heightForWidth(room - px(10)) + px(34)))

    def _size_places(self, width: int) -> None:
        if width == self._width:
            return
        self._width = width
        for place in self._places.values():
            place.fit(width)
        for group in self.findChildren(QWidget, "group"):
            if layout := group.layout():
                layout.activate()
        self._groups.invalidate()

    def _point_at(self, token: str | None) -> None:
        self._pointed_at = token
        pointed = (each.advice for each in self._rack.slots if each.shown.token.id == token)
        self._advice.setText(next(pointed, self._rack.advice))
        self._advice.set_colour(colours().text if token else colours().muted)

    def _mark(self, price: Price | None) -> None:
        at_stake = price.of(self._hero.id) if price and self._hero else {}
        for token, place in self._places.items():
            if place.at_stake != at_stake.get(token, 0):
                place.show_at_stake(at_stake.get(token, 0))

    @skip_if_same
    def _build(self, _: Ruleset) -> None:
        clear(self._groups)
        self._places = {}
        for family, members in groupby(self._rack.slots, lambda slot: slot.shown.token.family):
            places = list(map(self._new_place, members))
            for start in range(0, len(places), _IN_A_GROUP):
                group = boxed(
                    column(
                        self._title(family, start), row(*places[start : start + _IN_A_GROUP], gap=0), gap=0
                    )
                )
                group.setObjectName("group")
                self._groups.addWidget(group)
                group.show()
        self._width = 0
        self.fit()

    def _title(self, family: str, start: int) -> QWidget:
        name = Elided("" if start else _FAMILIES[family], SMALL, colours().muted, bold=True)
        title = row(3, name, gap=2, grow=name)
        if family == "thread":
            self._link = ActionButton(self._controller, small=True)
            self._link.setObjectName("link")
            self._linked = Button("Linked", self._open_link, "good", LINK_RULE, small=True)
            self._linked.setAccessibleName("Linked until the Major Time’s draw")
            for button in (self._link, self._linked):
                button.setProperty("tiny", True)
                title.addWidget(button)
        box = boxed(title)
        box.setFixedHeight(px(20))
        return box

    def _new_place(self, slot: Slot) -> _Place:
        token = slot.shown.token
        place = self._places[token.id] = _Place(self._controller, slot)
        place.pointed.connect(lambda is_pointed: self._point_at(token.id if is_pointed else None))
        place.token.clicked.connect(lambda: pop_up(place.token, lambda menu: self._fill_token(menu, token)))
        return place

    def _fill_token(self, menu: Menu, token: Token) -> None:
        if self._hero:
            fill_token(menu, self._controller, self._hero, token)
            facts = hint("\n".join(token_facts(self._controller.table.ruleset, token)))
            facts.setFixedWidth(px(290))
            facts.setContentsMargins(px(10), px(2), px(10), px(6))
            facts.setFixedHeight(facts.heightForWidth(px(290)))
            menu.addSeparator()
            menu.show_text(facts)

    def _open_plan(self) -> None:
        if self._hero:
            open_plan(self, self._controller, self._hero)

    def _open_link(self) -> None:
        if hero := self._hero:
            pop_up(self._linked, lambda menu: fill_link(menu, self._controller, hero))
