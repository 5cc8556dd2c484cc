"""The tray: whatever waits for a decision. It blocks nothing."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.terms import Choice
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL
from rhun_desktop.rules.actions import Settle
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.tray.cards import MajorTimeCard, RestCard, SuggestionCard, SwapCard, choices, title
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.focus import release_focus
from rhun_ui.widgets.layout import (
    STRETCH,
    boxed,
    column,
    holder,
    row,
    settle_layouts,
    show_only,
)
from rhun_ui.widgets.spares import Spares, warm_up, when_idle
from rhun_ui.widgets.stack import GUTTER, Card, Stack
from rhun_ui.widgets.text import CENTRE, Elided, heading, hint, set_tip
from rhun_ui.widgets.token_button import token_picture

Part = TypeVar("Part", bound=QWidget)

_NEW_AT_ONCE = 3  # suggestions: any others lie out of sight, and follow after the window has answered
_MOST_REHEARSED = 8  # heroes
_MOST_SHOWN = 60  # the next appear as these are settled


def _matters(table: Table, only: str | None) -> object:
    """All that the cards show."""
    heroes = [
        (
            hero.id,
            hero.name,
            hero.away,
            hero.link,
            hero.swaps,
            hero.reserve_notes,
            table.rest and hero.counters["fatigue"],
        )
        for hero in table.heroes
    ]
    return only, heroes, table.clock, table.rest, table.suggestions, table.bags, table.ruleset


def _pass_focus_on(cards: list[QWidget], leaving: set[QWidget]) -> None:
    """So that Tab goes on below the card that was settled."""
    below = None
    for card in reversed(cards):
        if card in leaving:
            release_focus(card, near=below)
        elif isinstance(card, Card):
            below = card


class Tray(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._cards: dict[Hashable, QWidget] = {}
        self._suggestions: list[Suggestion] = []
        self._due = 0
        self._shown: object = None
        self._only: str | None = None
        self._rest_soon = QTimer(self, singleShot=True, interval=0)
        self._rest_soon.timeout.connect(self._build_rest)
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
        self._everyone = heading("For every hero")  # or the buttons seem to be for the last one in view
        self._all = boxed(column(self._everyone, row(*self._for_all.values(), gap=4), gap=2))
        self._stack = Stack()
        self._more = hint()
        for part in (self._empty, self._more, self._all):
            part.setContentsMargins(0, 0, px(GUTTER), 0)
        self.setLayout(column(self._empty, self._stack, self._more, self._all, grow=self._stack))
        kinds = (MajorTimeCard, RestCard, SuggestionCard, SwapCard)
        shelf = self._stack.shelf
        self._spares: dict[type, Spares[Any]] = {
            kind: Spares(shelf, partial(kind, controller)) for kind in kinds
        }
        self._spares[Elided] = Spares(shelf, title)
        when_idle(self, self._stock())

    @property
    def waiting(self) -> bool:
        """More than a Major Time, which the clock shows too: the bag need not make way for that alone."""
        has_draw = "major" in self._cards and any(bag.major_time for bag in self._controller.table.bags)
        return has_draw or bool(self._suggestions or self._cards.keys() - {"major"})

    @property
    def count(self) -> int:
        others = (card for card in self._cards.values() if not isinstance(card, SuggestionCard))
        return len(self._suggestions) + sum(isinstance(card, Card) for card in others)

    def wanted_height(self, width: int) -> int:
        """Enough to show every card."""
        if self._rest_soon.isActive():
            return self.maximumHeight()
        return self._stack.height_at(width) + px(54) + px(30) * (len(self._suggestions) > 1)

    def refresh(self, only: str | None, height: int) -> bool:
        """With `only`, the other heroes' own matters are left out. True if something has arrived."""
        shown = _matters(self._controller.table, only), self._controller.major_time_note
        if shown == self._shown:
            return False
        self._shown, self._only = shown, only
        return self._lay(height if self.isVisible() else None)

    def _lay(self, height: int | None = None) -> bool:
        """New suggestions that would lie beyond that `height` wait for a later frame."""
        table = self._controller.table
        only = self._only
        old = self._cards
        earlier = list(old.values())
        known = set(old)
        due = self._due
        self._due = table.clock.major_due
        awaited = {(each.hero, each.token) for each in self._suggestions}
        self._cards = {}
        self._suggestions = []
        budget = _NEW_AT_ONCE

        def card(key: Hashable, kind: type[Part]) -> Part:
            self._cards[key] = old.pop(key) if key in old else self._spares[kind].take()
            return cast(Part, self._cards[key])

        heroes = self._heroes()
        if table.clock.major_due:
            card("major", MajorTimeCard).refresh()
        if table.rest and (table.rest.joinable or any(hero.id in table.rest.tired for hero in heroes)):
            card("rest", RestCard).show_heroes(heroes)

        if height and sum(only in (None, each.hero) for each in table.suggestions) > 1:
            height -= self._for_all["keep"].sizeHint().height()

        def may_build() -> bool:
            nonlocal budget
            if budget and height and self._stack.would_fill(self._cards.values(), height):
                budget = 0
            return budget > 0

        for hero in heroes:
            own = [each for each in table.suggestions if each.hero == hero.id]
            in_view = own[: max(0, _MOST_SHOWN - len(self._suggestions))]
            if len(heroes) > 1 and (hero.swaps or (in_view and (("name", hero.id) in old or may_build()))):
                card(("name", hero.id), Elided).setText(f" {hero.name}")
            if hero.swaps:
                card(("swap", hero.id), SwapCard).show_hero(hero)
            for each in in_view:
                key = ("suggestion", hero.id, each.token)
                if key not in old and not may_build():
                    self._rest_soon.start()
                    continue
                budget -= key not in old
                card(key, SuggestionCard).show_suggestion(hero, each)
            self._suggestions += own
        show_only(
            {
                self._empty: not self._cards,
                self._everyone: len(heroes) > 1,
                self._more: self._suggestions[_MOST_SHOWN:],
                self._all: self._suggestions[1:],
            }
        )
        _pass_focus_on(earlier, set(old.values()))
        for gone in old.values():
            self._spares[type(gone)].give_back(gone)
            if isinstance(gone, RestCard | SuggestionCard):
                gone.forget()
        self._stack.show_cards(self._cards.values())
        if len(self._suggestions) > 1:
            tokens = (
                table.tokens[token] for token in dict.fromkeys(each.token for each in self._suggestions)
            )
            for choice, about in choices(table.ruleset, *tokens).items():
                set_tip(self._for_all[choice], about)
        if unseen := len(self._suggestions[_MOST_SHOWN:]):
            self._more.setText(f"{unseen:,} more will follow these.")
        others = {key for key, each in self._cards.items() if not isinstance(each, SuggestionCard)}
        return (
            self._due > due
            or not others <= known
            or any((each.hero, each.token) not in awaited for each in self._suggestions)
        )

    def _stock(self) -> Iterator[object]:
        """What a Full Rest brings."""
        # Not at the start: at the first widget that Qt made itself, PySide builds 50 classes.
        yield holder(self._stack.viewport())
        if "major" not in self._cards:
            yield self._stack.rehearse(self._spares[MajorTimeCard].stock(MajorTimeCard.refresh))
        if "rest" not in self._cards:
            rest = self._spares[RestCard].stock()
            for hero in self._heroes()[:_MOST_REHEARSED]:
                if rest.isHidden():  # a Rest may have come between two steps
                    rest.line_of(hero).ensurePolished()
                    yield None
            if rest.isHidden():
                rest.rehearse(self._heroes()[:_MOST_REHEARSED])
                yield self._stack.rehearse(rest)
        for _ in range(_NEW_AT_ONCE):
            yield self._stack.rehearse(self._spares[Elided].stock())
            yield self._stack.rehearse(self._spares[SuggestionCard].stock(SuggestionCard.rehearse))
        if self._all.isHidden():
            self._all.resize(self.width(), self._all.sizeHint().height())
            warm_up(self._all)

    def _heroes(self) -> list[Hero]:
        return [hero for hero in self._controller.table.heroes if self._only in (None, hero.id)]

    def _build_rest(self) -> None:
        self._lay()
        settle_layouts()

    def _settle_all(self, choice: Choice) -> None:
        cards = (card for card in self._cards.values() if isinstance(card, SuggestionCard))
        shown = {(each.hero, each.token): each for each in (card.settling(choice) for card in cards)}
        whole = (Settle(hero=each.hero, token=each.token, choice=choice) for each in self._suggestions)
        self._controller.dispatch(*(shown.get((each.hero, each.token), each) for each in whole))
