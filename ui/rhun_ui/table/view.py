"""The WorldKeeper's table: a card for each hero, and the tray."""

import math

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from rhun_desktop.rules.draft import hero_at
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.keeper.panel import KeeperPanel, KeeperTab
from rhun_ui.table.card import HeroCard
from rhun_ui.table.party import Party
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import STRETCH, Panel, View, column, fill_grid, grid, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, Label, hint
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_CARD_WIDTH, _CARD_HEIGHT = 310, 240
_BESIDE = _CARD_WIDTH + 300  # from this width the tray has a place beside the cards


class _FreeSeat(Panel):
    def __init__(self, party: Party) -> None:
        self._invitation = Label("", 17, bold=True, display=True)
        advice = hint("Make a hero, or import a player’s file. You can also drop the file on this window.")
        for label in (self._invitation, advice):
            label.setAlignment(CENTRE)
        buttons = row(
            STRETCH, Button("Add a hero", party.add), Button("Import…", party.choose_import), STRETCH
        )
        self._rules = Button("Start with another table’s rules…", party.choose_rules, "link", small=True)
        rules = row(STRETCH, self._rules, STRETCH)
        super().__init__(
            column(STRETCH, self._invitation, advice, 4, buttons, rules, STRETCH, margin=24), "empty"
        )

    def show_party(self, anyone: bool) -> None:
        self._invitation.setText("A free seat" if anyone else "Nobody is at the table yet")
        show_if(self._rules, not anyone)


class TableView(View):
    opened = Signal(str)

    def __init__(self, controller: Controller, party: Party, note: MajorTimeNote) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self._controller = controller
        self._party = party
        self._cards = WidgetList(self._new_card)
        self._seat = _FreeSeat(party)
        self.last_hero: str | None = None
        app = QApplication.instance()
        if isinstance(app, QApplication):
            app.focusChanged.connect(self._follow_focus)
        self._grid = grid(gap=8)
        self._grid.addWidget(self._seat)
        self._area = scrolled(self._grid)
        self.tray = KeeperPanel(controller, note)
        self.tray.closed.connect(self._fit)
        self._layout = row(self.tray, self._area, gap=8, grow=self._area)
        self.setLayout(self._layout)

        self.setMinimumSize(px(_CARD_WIDTH), px(_CARD_HEIGHT))

    @property
    def cards(self) -> dict[str, HeroCard]:
        return self._cards.by_key

    def panels(self) -> list[QWidget]:
        return [*self._cards, self.tray]

    def open_keeper(self, tab: KeeperTab) -> None:
        self.tray.open(tab, closable=self.width() < px(_BESIDE))
        self._fit()
        self.tray.take_focus()

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        # Remembered, since opening a menu takes the focus away.
        for hero, card in self.cards.items():
            if focused and card.isAncestorOf(focused):
                self.last_hero = hero

    def refresh(self) -> None:
        self._cards.match(hero.id for hero in self._controller.table.heroes)
        self.show_cards()
        self.tray.refresh()
        self._fit()

    def show_cards(self) -> None:
        for hero in self._controller.table.heroes:
            self.cards[hero.id].show_hero(hero)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _new_card(self, hero_id: str) -> HeroCard:
        card = HeroCard(
            self._controller, hero_at(self._controller.table, hero_id), self._party.fill_hero_menu
        )
        card.opened.connect(self.opened)
        return card

    def _fit(self) -> None:
        """Beside the cards, the tray keeps its place even when empty, so that they never move."""
        width, height = self.width(), self.height()
        beside = width >= px(_BESIDE)
        if beside:
            self._layout.setDirection(QBoxLayout.Direction.RightToLeft)
            self.tray.setFixedSize(px(268) + min(px(80), max(0, width - px(1280)) // 8), height)
            width -= self.tray.width() + px(8)
        else:
            self._layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self.tray.setFixedSize(width, px(220))
        above = px(228) if self.tray.wanted and not beside else 0
        show_if(self.tray, beside or self.tray.wanted)
        self.setMinimumHeight(above + px(_CARD_HEIGHT))
        self._place((list(self._cards), _columns(len(self.cards), width, height - above)))

    @skip_if_same
    def _place(self, cards_and_columns: tuple[list[HeroCard], int]) -> None:
        cards, columns = cards_and_columns
        has_free_seat = len(cards) < 3 or len(cards) % columns > 0
        fill_grid(self._grid, [*cards, self._seat] if has_free_seat else cards, columns, has_free_seat)
        self._seat.show_party(bool(cards))
        show_if(self._seat, has_free_seat)


def _columns(cards: int, width: int, height: int) -> int:
    """Enough to have every card in view, if that many fit."""
    fitting = max(1, (width - px(4)) // px(_CARD_WIDTH + 8))
    rows_in_view = max(1, height // px(_CARD_HEIGHT + 8))
    seats = max(cards, 4) if cards > 1 else 1
    usual = 2 if seats < 5 else 3
    return min(fitting, seats, max(usual, math.ceil(seats / rows_in_view)))
