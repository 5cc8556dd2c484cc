"""The tray: whatever waits for a decision. It blocks nothing."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.table import Suggestion
from rhun_desktop.model.terms import Choice
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL
from rhun_desktop.rules.actions import Settle
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.tray_cards import MajorTimeCard, RestCard, SuggestionCard, SwapCard, choices, title
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import (
    STRETCH,
    Panel,
    boxed,
    column,
    discard,
    row,
    scrolled,
    settle_layouts,
    show_if,
)
from rhun_ui.widgets.text import CENTRE, explain, hint
from rhun_ui.widgets.token_button import token_picture

Card = TypeVar("Card", bound=QWidget)

_NEW_AT_ONCE = 3  # cards take 3 ms each to build, so the others follow after the window has answered


class Tray(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._cards: dict[Hashable, QWidget] = {}
        self._suggestions: list[Suggestion] = []
        self._due = 0
        self._only: str | None = None
        self._rest_soon = QTimer(self, singleShot=True, interval=0)
        self._rest_soon.timeout.connect(self._build_rest)
        self._list = column(STRETCH, gap=5)
        self._list.setContentsMargins(0, 0, px(2), 0)
        words = hint(
            "Nothing is waiting.\nMajor Times and Reserve that may expire appear here as time passes."
        )
        words.setAlignment(CENTRE)
        picture = row(STRETCH, token_picture(BUILT_IN[POTENTIAL], 48), STRETCH)
        self._empty = boxed(column(24, picture, words, margin=16, gap=10))
        self._for_all = {
            choice: Button(f"{choice.title()} all", partial(self._settle_all, choice), small=True)
            for choice in choices(controller.table.ruleset)
        }
        self._all, self._area = boxed(row(*self._for_all.values(), gap=4)), scrolled(self._list)
        self.setLayout(column(self._empty, self._area, self._all, grow=self._area))

    @property
    def waiting(self) -> bool:
        """More than a Major Time, which the clock shows too: the bag need not make way for that alone."""
        has_draw = "major" in self._cards and any(bag.major_time for bag in self._controller.table.bags)
        return has_draw or bool(self._cards.keys() - {"major"})

    @property
    def count(self) -> int:
        others = (card for card in self._cards.values() if not isinstance(card, SuggestionCard))
        return len(self._suggestions) + sum(isinstance(card, Panel) for card in others)

    @property
    def wanted_height(self) -> int:
        """Enough to show every card."""
        if self._rest_soon.isActive():
            return self.maximumHeight()
        return (
            self._list.totalHeightForWidth((self.parentWidget() or self).width() - px(14) - px(18))
            + px(54)
            + px(30) * (len(self._suggestions) > 1)
        )

    def refresh(self, only: str | None = None) -> bool:
        """With `only`, the other heroes' own matters are left out. True if something has arrived."""
        controller, table, old = self._controller, self._controller.table, self._cards
        known, due, self._due = set(old), self._due, table.clock.major_due
        awaited = {(each.hero, each.token) for each in self._suggestions}
        self._cards, self._suggestions, self._only, budget = {}, [], only, _NEW_AT_ONCE

        def card(key: Hashable, build: Callable[[], Card]) -> Card:
            if key not in old:
                self._list.insertWidget(0, new := build())
                old[key] = new
            self._cards[key] = old.pop(key)
            return cast(Card, self._cards[key])

        heroes = [hero for hero in table.heroes if only in (None, hero.id)]
        if table.clock.major_due:
            card("major", partial(MajorTimeCard, controller)).refresh()
        if table.rest and (table.rest.joinable or any(hero.id in table.rest.tired for hero in heroes)):
            card("rest", partial(RestCard, controller)).show_heroes(heroes)
        for hero in heroes:
            own = [each for each in table.suggestions if each.hero == hero.id]
            if (own or hero.swaps) and len(heroes) > 1:
                card(("name", hero.id), title).setText(f" {hero.name}")
            if hero.swaps:
                card(("swap", hero.id), partial(SwapCard, controller, hero)).show_hero(hero)
            for each in own:
                key = (hero.id, hero.name, each.token, table.ruleset)
                if key not in old and (budget := budget - 1) < 0:
                    self._rest_soon.start()
                    continue
                card(key, partial(SuggestionCard, controller, hero, each)).show_suggestion(
                    each, hero.reserve_notes.get(each.token, "")
                )
            self._suggestions += own
        for gone in old.values():
            discard(gone)
        for place, kept in enumerate(self._cards.values()):
            if self._list.indexOf(kept) != place:
                self._list.removeWidget(kept)
                self._list.insertWidget(place, kept)
            show_if(kept, True)  # Qt would show it later, and paint twice
        show_if(self._empty, not self._cards)
        tokens = (table.tokens[each.token] for each in self._suggestions)
        for choice, about in choices(table.ruleset, *tokens).items():
            explain(self._for_all[choice], about)
        show_if(self._all, len(self._suggestions) > 1)
        others = {key for key, each in self._cards.items() if not isinstance(each, SuggestionCard)}
        return (
            self._due > due
            or not others <= known
            or any((each.hero, each.token) not in awaited for each in self._suggestions)
        )

    def _build_rest(self) -> None:
        self.refresh(self._only)
        settle_layouts()

    def _settle_all(self, choice: Choice) -> None:
        cards = (card for card in self._cards.values() if isinstance(card, SuggestionCard))
        shown = {(each.hero, each.token): each for each in (card.settling(choice) for card in cards)}
        whole = (Settle(hero=each.hero, token=each.token, choice=choice) for each in self._suggestions)
        self._controller.dispatch(*(shown.get((each.hero, each.token), each) for each in whole))
