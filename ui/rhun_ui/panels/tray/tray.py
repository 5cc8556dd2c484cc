"""The tray: whatever waits for a decision. It blocks nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.table import Suggestion
from rhun_desktop.model.words import Choice
from rhun_desktop.rules.actions import Settle
from rhun_desktop.text.rows import ToldQuestion
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.tray.cards import HeroName, MajorTimeCard, SuggestionCard, SwapCard, choices
from rhun_ui.panels.tray.questions import AllQuestions, QuestionCard
from rhun_ui.panels.tray.rest import RestCard, WholeRestCard
from rhun_ui.present.tray import (
    MOST_SUGGESTIONS,
    CardKey,
    ShownTray,
    WaitingExpiry,
    WaitingMajorTime,
    WaitingQuestions,
    WaitingRest,
    WaitingSwap,
    WaitingWholeRest,
    settling_all,
)
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.focus import release_focus
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, column, scrolled, show_only
from rhun_ui.widgets.text import heading, hint, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same

GUTTER = 10  # kept for the scroll bar, or every card would wrap its lines anew as that comes and goes
_CARDS: dict[type, Callable[[Controller], Any]] = {
    WaitingRest: RestCard,
    WaitingWholeRest: WholeRestCard,
    WaitingSwap: SwapCard,
    WaitingExpiry: SuggestionCard,
    str: HeroName,
    WaitingQuestions: AllQuestions,
    ToldQuestion: QuestionCard,
}


class Tray(QWidget):
    arrived = Signal()
    grown = Signal()

    def __init__(self, controller: Controller, note: MajorTimeNote) -> None:
        super().__init__()
        self._note = note
        self._controller = controller
        self._tray = ShownTray((), (), None, controller.table.ruleset)
        self._given = self._tray
        self._is_one_by_one = False  # this Rest
        self._list = column(gap=5)
        self._cards: WidgetList[CardKey, Any] = WidgetList(self._new_card, self._list)
        area = scrolled(column(self._list, STRETCH, gap=0))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = area.verticalScrollBar()
        bar.setEnabled(False)  # the style sheet shows none that is disabled
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        bar.rangeChanged.connect(self.grown)
        self._for_all = {
            choice: Button(f"{choice.title()} all", partial(self._settle_all, choice), small=True)
            for choice in choices(controller.table.ruleset)
        }
        self._everyone = heading("For every hero")  # or the buttons seem to be for the last one in view
        self._all = boxed(column(self._everyone, Flow(*self._for_all.values(), gap=4), gap=2))
        self._more = hint()
        for part in (self._more, self._all):
            part.setContentsMargins(0, 0, px(GUTTER), 0)
        self.setLayout(column(area, self._more, self._all, grow=area))

    @property
    def waiting(self) -> bool:
        return bool(self._tray.cards)

    @property
    def count(self) -> int:
        return len(self._tray.matters)

    def wanted_height(self, width: int) -> int:
        """Enough to show every card."""
        cards = max(self._list.totalHeightForWidth(width - px(GUTTER)), self._list.minimumSize().height())
        return cards + px(66 if len(self._tray.suggestions) > 1 else 2)

    def show_tray(self, tray: ShownTray) -> None:
        self._given = tray
        self._is_one_by_one &= bool(tray.whole_rest)
        self._show(tray if self._is_one_by_one else tray.with_rest_as_one())

    def _take_apart(self) -> None:
        self._is_one_by_one = True
        self.show_tray(self._given)
        self.grown.emit()

    @skip_if_same
    def _show(self, tray: ShownTray) -> None:
        before, self._tray = self._tray, tray
        cards = dict(tray.cards)
        self._pass_focus_on(set(cards))
        for widget, card in zip(self._cards.match(cards), cards.values(), strict=True):
            widget.show_card(card)
        unseen = len(tray.suggestions[MOST_SUGGESTIONS:])
        self._more.setText(f"{unseen:,} more will follow these.")
        self._count_all()
        tokens = (tray.ruleset.tokens[each.token] for each in tray.suggestions)
        for choice, about in choices(tray.ruleset, *tokens).items():
            set_tip(self._for_all[choice], about)
        show_only(
            {
                self._everyone: tray.bag_size is None,
                self._more: unseen,
                self._all: len(tray.suggestions) > 1,
            }
        )
        if tray.matters - before.matters or _due(tray) > _due(before):
            self.arrived.emit()

    def _pass_focus_on(self, staying: set[CardKey]) -> None:
        """So that Tab goes on below the card that was settled."""
        below = None
        for key, card in reversed(self._cards.by_key.items()):
            if key not in staying:
                release_focus(card, near=below)
            elif not isinstance(card, HeroName):
                below = card

    def _new_card(self, key: CardKey) -> Any:
        if key[0] is WaitingMajorTime:
            return MajorTimeCard(self._controller, self._note)
        card = _CARDS[key[0]](self._controller)
        if isinstance(card, SuggestionCard):
            card.part.valueChanged.connect(self._count_all)
        if isinstance(card, WholeRestCard):
            card.one_by_one.connect(self._take_apart)
        return card

    def _count(self, suggestion: Suggestion) -> int:
        """A card may have been set to settle only a part."""
        card = self._cards.by_key.get((WaitingExpiry, suggestion.hero, suggestion.token))
        return int(card.part.value()) if card else suggestion.count

    def _count_all(self) -> None:
        count = sum(map(self._count, self._tray.suggestions))
        for choice, text in settling_all(self._tray, count).items():
            self._for_all[choice].set_text(text)

    def _settle_all(self, choice: Choice) -> None:
        self._controller.dispatch(
            *(
                Settle(hero=each.hero, token=each.token, choice=choice, count=self._count(each))
                for each in self._tray.suggestions
            )
        )


def _due(tray: ShownTray) -> int:
    return sum(card.due for _, card in tray.cards if isinstance(card, WaitingMajorTime))
