"""One hero's view: their name, and three pages."""

from typing import get_args

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import HeroPage, Settings
from rhun_ui.hero.page import Page, first_column
from rhun_ui.hero.play import Play
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.layout import Panel, column, row, show_if
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import Elided, set_tip

PAGES: tuple[HeroPage, ...] = get_args(HeroPage)


class HeroView(QWidget):
    def __init__(self, controller: Controller, settings: Settings) -> None:
        super().__init__()
        self._controller, self._settings = controller, settings
        self._hero: Hero | None = None
        self.play = Play(controller, settings.show_odds, self._add_ability, lambda: self.turn_to("Sheet"))
        self.play.setParent(self)
        self._pages: dict[HeroPage, Page] = {"Play": self.play}
        self._portrait = Portrait(54)
        self._name = Elided("", 19, bold=True, display=True)
        set_tip(self._portrait, "Open the sheet.")
        self._portrait.clicked.connect(lambda: self.turn_to("Sheet"))
        self._tabs = Tabs("Page", PAGES, pills=True)
        self._tabs.setCurrentIndex(PAGES.index(settings.hero_page))
        self._tabs.currentChanged.connect(self._turned)
        words = column(self._name, self._tabs, gap=3)
        self._header = Panel(row(self._portrait, words, gap=8, margin=8, grow=words))
        self._header.setParent(self)
        self._header.setAccessibleName("Hero")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(380), px(400))

    @property
    def page(self) -> Page:
        """Each is built when it is first turned to."""
        if (name := self._settings.hero_page) not in self._pages:
            from rhun_ui.hero.journal import JournalPage
            from rhun_ui.hero.sheet import Sheet

            self._pages[name] = (Sheet if name == "Sheet" else JournalPage)(self._controller)
            self._pages[name].setParent(self)
        return self._pages[name]

    def panels(self) -> list[QWidget]:
        return [self._header, *self.page.panels()]

    def turn_to(self, page: HeroPage) -> None:
        self._tabs.setCurrentIndex(PAGES.index(page))

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        self._portrait.show_hero(self._controller.table, hero)
        self._portrait.setAccessibleName(f"Portrait of {hero.name}")
        self._name.setText(hero.name + " (away)" * hero.away)
        page = self.page
        if page.isHidden() or self.property("reading_order") is None:
            self._place(page)
        page.show_hero(hero)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place(self.page)

    def _place(self, page: Page) -> None:
        page.corner = QSize(first_column(self.width()), px(72))
        self._header.setGeometry(QRect(0, 0, page.corner.width(), page.corner.height()))
        page.setGeometry(self.rect())
        page.arrange()
        for each in self._pages.values():
            show_if(each, each is page)
        self._header.raise_()
        self.setProperty("reading_order", [self._header, page])

    def _turned(self, place: int) -> None:
        self._controller.collect_typing.emit()
        self._settings.hero_page = PAGES[place]
        if self._hero:
            self.show_hero(self._hero)

    def _add_ability(self) -> None:
        from rhun_ui.hero.sheet import Sheet

        self.turn_to("Sheet")
        if isinstance(sheet := self.page, Sheet):
            sheet.abilities.add()
