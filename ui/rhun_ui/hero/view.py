"""One hero's view: three pages."""

from typing import get_args

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.control.settings import Settings, TabName
from rhun_ui.hero.play import Play
from rhun_ui.hero.tab import HEADER, HeroTab, first_column_width
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.layout import Panel, View, grid, row, show_only

TABS: tuple[TabName, ...] = get_args(TabName)


class HeroView(View):
    def __init__(self, controller: Controller, settings: Settings, note: MajorTimeNote) -> None:
        super().__init__()
        self._note = note
        self._controller, self._settings = controller, settings
        self._hero: Hero | None = None
        self._pages: dict[TabName, HeroTab] = {}
        self._grid = grid(gap=0)  # the header and every page share its one cell
        self.setLayout(self._grid)
        self._tabs = Tabs("Page", TABS, pills=True)
        self._tabs.currentChanged.connect(self._turned)
        self._tabs.opened.connect(lambda: self.page.take_focus())
        self._tabs.setFont(font())
        self._header = Panel(row(self._tabs, margin=5))
        self._grid.addWidget(self._header, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self._header.setAccessibleName("Hero")

        self.setMinimumSize(px(380), px(400))

    @property
    def page(self) -> HeroTab:
        """Each is built when it is first turned to."""
        name = self._settings.hero_page
        if name not in self._pages:
            self._pages[name] = page = self._build(name)
            page.hide()
            self._grid.addWidget(page, 0, 0)
            self._header.raise_()
        return self._pages[name]

    def _build(self, name: TabName) -> HeroTab:
        if name == "Play":
            return Play(self._controller, self._note, self._add_ability, lambda: self.turn_to("Sheet"))
        from rhun_ui.hero.journal import JournalTab
        from rhun_ui.hero.sheet import Sheet

        return Sheet(self._controller) if name == "Sheet" else JournalTab(self._controller)

    @property
    def play(self) -> Play | None:
        """The Play page, if that is the one in view."""
        return self.page if isinstance(self.page, Play) else None

    def panels(self) -> list[QWidget]:
        return [self._header, *self.page.panels()]

    def turn_to(self, page: TabName) -> None:
        self._tabs.setCurrentIndex(TABS.index(page))

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        with QSignalBlocker(self._tabs):
            self.turn_to(self._settings.hero_page)
        page = self.page
        page.show_hero(hero)
        show_only({each: each is page for each in self._pages.values()})
        self.setProperty("reading_order", [self._header, page])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._header.setFixedSize(first_column_width(self.width()), px(HEADER))

    def _turned(self, place: int) -> None:
        self._settings.hero_page = TABS[place]
        if self._hero:
            self.show_hero(self._hero)

    def _add_ability(self) -> None:
        from rhun_ui.hero.sheet import Sheet

        self.turn_to("Sheet")
        if isinstance(self.page, Sheet):
            self.page.abilities.add()
