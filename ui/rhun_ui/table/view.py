"""The WorldKeeper's table: a row for each hero, and beside them what is being read or waits."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from rhun_desktop.rules.draft import hero_at
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.beside.panel import BesidePanel, BesideTab
from rhun_ui.table.party import Party
from rhun_ui.table.row import ROW_HEIGHT, HeroRow
from rhun_ui.table.tools import HeroTools
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.layout import STRETCH, Panel, View, boxed, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.text import CENTRE, Label, hint
from rhun_ui.widgets.updating import WidgetList

_SIDE_BY_SIDE, _NARROWEST, _WIDEST, _GAP = 900, 480, 860, 4


def _nobody(party: Party) -> Panel:
    title = Label("Nobody is at the table yet", 19, bold=True, display=True)
    advice = hint("Write the whole party down at once, or drop a player’s file on this window.")
    for label in (title, advice):
        label.setAlignment(CENTRE)
    ways = Button("Seat the party…", party.seat_several, "primary"), Button("Import…", party.choose_import)
    rules = Button("Start with another table’s rules…", party.choose_rules, "link", small=True)
    lines = (row(STRETCH, *ways, STRETCH), row(STRETCH, rules, STRETCH))
    return Panel(column(STRETCH, title, advice, 4, *lines, STRETCH, margin=24), "empty")


class TableView(View):
    opened = Signal(str)

    def __init__(self, controller: Controller, party: Party, note: MajorTimeNote) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self._controller = controller
        self.chosen: str | None = None
        rows = column(gap=_GAP)
        self._rows = WidgetList(self._new_row, rows)
        self._area = scrolled(column(rows, STRETCH, gap=0))
        self.tools = HeroTools(controller, party.fill_hero_menu)
        self.tools.opened.connect(self.opened)
        self._empty = _nobody(party)
        heroes = column(self._area, self.tools, self._empty, STRETCH, gap=_GAP + 2)
        for part in (self._area, self._empty):
            heroes.setStretchFactor(part, 1000)
        self._heroes = boxed(heroes)
        self.beside = BesidePanel(controller, note, is_for_table=True)
        self.beside.widened.connect(self._fit)
        self._halves = Tabs("Half of the table", ("Heroes", "Story and notes"))
        self._halves.currentChanged.connect(self._fit)
        self.beside.wanted.connect(lambda: self._halves.setCurrentIndex(1))
        self._heroes.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.beside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        both = row(self._heroes, self.beside, gap=8)
        self.setLayout(column(self._halves, both, gap=4, grow=both))
        self.setMinimumSize(px(_NARROWEST), px(300))
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @property
    def rows(self) -> dict[str, HeroRow]:
        return self._rows.by_key

    def panels(self) -> list[QWidget]:
        """From the chosen hero's row, F6 leads to their tools."""
        own = [self.rows[self.chosen], self.tools] if self.chosen else [self._empty]
        return [*own, self.beside]

    def open_beside(self, tab: BesideTab) -> None:
        self._halves.setCurrentIndex(1)
        self.beside.open(tab)
        self.beside.take_focus()

    def choose(self, hero_id: str) -> None:
        self.chosen = hero_id
        self.show_heroes()

    def refresh(self) -> None:
        heroes = self._controller.table.heroes
        self._rows.match(hero.id for hero in heroes)
        self._area.setMaximumHeight(len(heroes) * (px(ROW_HEIGHT) + px(_GAP)))
        show_only({self._area: heroes, self.tools: heroes, self._empty: not heroes})
        self.show_heroes()
        self.beside.refresh()

    def show_heroes(self) -> None:
        table = self._controller.table
        chosen = table.find(self.chosen) or next(iter(table.heroes), None)
        self.chosen = chosen.id if chosen else None
        for hero in table.heroes:
            self.rows[hero.id].show_hero(hero)
            self.rows[hero.id].set_lit(hero is chosen)
        if chosen:
            self.tools.show_state(self._controller.state_of(chosen))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        for hero_id, each in self.rows.items():
            if focused and hero_id != self.chosen and each.isAncestorOf(focused):
                self.choose(hero_id)

    def _new_row(self, hero_id: str) -> HeroRow:
        new = HeroRow(self._controller, hero_at(self._controller.table, hero_id))
        new.chosen.connect(self.choose)
        new.opened.connect(self.opened)
        return new

    def _fit(self) -> None:
        has_both = self.width() >= px(_SIDE_BY_SIDE)
        in_front = (self._heroes, self.beside)[self._halves.currentIndex()]
        show_only({half: has_both or half is in_front for half in (self._heroes, self.beside)})
        show_if(self._halves, not has_both)
        self.beside.offer_widening(has_both)
        width = px(_NARROWEST) if self.beside.is_wide else min(px(_WIDEST), self.width() * 58 // 100)
        self._heroes.setFixedWidth(width if has_both else self.width())
