"""The WorldKeeper's table: a card for each hero, and the tray."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.keeper.panel import KeeperPanel, KeeperTab
from rhun_ui.table.card import HeroCard
from rhun_ui.table.party import Party
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import STRETCH, Panel, column, discard, row, scrolled, show_if
from rhun_ui.widgets.spares import when_idle
from rhun_ui.widgets.text import CENTRE, Label, hint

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


class TableView(QWidget):
    opened = Signal(str)

    def __init__(self, controller: Controller, party: Party) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self._controller = controller
        self.cards: dict[str, HeroCard] = {}
        self.last_hero: str | None = None
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)
        self._placed: tuple[object, ...] = ()
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(8))
        self._area = scrolled(self._grid)
        self.tray = KeeperPanel(controller)
        self.tray.closed.connect(self._arrange)
        self._party = party
        self._seat: _FreeSeat | None = None
        for panel in (self._area, self.tray):
            panel.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(_CARD_WIDTH), px(_CARD_HEIGHT))
        when_idle(self, self._get_ready())

    def _get_ready(self) -> Iterator[None]:
        for hero in list(self.cards):
            if card := self.cards.get(hero):
                card.get_ready()
                yield

    def panels(self) -> list[QWidget]:
        return [*self.cards.values(), self.tray]

    def open_keeper(self, tab: KeeperTab) -> None:
        self.tray.open(tab, closable=self.width() < px(_BESIDE))
        self._arrange()

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        # Remembered, since opening a menu takes the focus away.
        for hero, card in self.cards.items():
            if focused and card.isAncestorOf(focused):
                self.last_hero = hero

    def refresh(self) -> None:
        heroes = self._controller.table.heroes
        old = self.cards
        self.cards = {
            hero.id: old.pop(hero.id) if hero.id in old else self._new_card(hero) for hero in heroes
        }
        for card in old.values():
            discard(card)
        self.show_cards()
        self.tray.refresh()
        self._arrange()

    def show_cards(self) -> None:
        for hero in self._controller.table.heroes:
            self.cards[hero.id].show_hero(hero)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _new_card(self, hero: Hero) -> HeroCard:
        card = HeroCard(self._controller, hero, self._party.fill_hero_menu)
        card.opened.connect(self.opened)
        return card

    def _arrange(self) -> None:
        """The tray keeps its place even when empty, so that cards never move under the pointer."""
        gap = px(8)
        area = self.rect()
        if beside := self.width() >= px(_BESIDE):
            width = px(268) + min(px(80), max(0, self.width() - px(1280)) // 8)
            self.tray.setGeometry(area.adjusted(area.width() - width, 0, 0, 0))
            area.adjust(0, 0, -width - gap, 0)
        elif self.tray.wanted:
            self.tray.setGeometry(QRect(0, 0, area.width(), px(220)))
            area.setTop(px(220) + gap)
        show_if(self.tray, beside or self.tray.wanted)
        self._area.setGeometry(area)
        self._place_cards(area)
        self.setMinimumHeight(area.top() + px(_CARD_HEIGHT))

    def _place_cards(self, area: QRect) -> None:
        most = max(1, (area.width() - px(4)) // px(_CARD_WIDTH + 8))
        count = len(self.cards)
        seats = max(count, 4 if count > 1 else 1)
        rows_in_view = max(1, area.height() // px(_CARD_HEIGHT + 8))
        columns = min(most, seats, max(2 if seats < 5 else 3, -(-seats // rows_in_view)))
        if self._placed == (placed := (list(self.cards), columns)):
            return
        self._placed = placed
        while self._grid.takeAt(0):
            pass
        for place, card in enumerate(self.cards.values()):
            self._grid.addWidget(card, *divmod(place, columns))
        rows, taken = divmod(count, columns)
        if free_seat := count < 3 or taken > 0:
            self._seat = self._seat or _FreeSeat(self._party)
            self._seat.show_party(bool(self.cards))
            self._grid.addWidget(self._seat, rows, taken, 1, columns - taken)
        for line in range(self._grid.rowCount()):
            self._grid.setRowStretch(line, line < rows + free_seat)
        for line in range(self._grid.columnCount()):
            self._grid.setColumnStretch(line, line < columns)
        if self._seat:
            show_if(self._seat, free_seat)
