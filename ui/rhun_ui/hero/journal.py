"""The Journal page: the diary, about this hero."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.hero.page import GAP, Page
from rhun_ui.panels.diary.pages import JournalParts
from rhun_ui.widgets.layout import STRETCH, Panel, column, scrolled
from rhun_ui.widgets.text import heading


class JournalPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Journal page")
        self._controller = controller
        self._hero_id = ""
        self.parts = JournalParts(controller)
        for control in self.parts.filters:
            control.setMinimumWidth(px(100))
        filters = column(heading("Show"), *self.parts.filters, STRETCH, self.parts.recap, margin=10)
        self._filters = Panel(column(scrolled(filters)))
        self._pages = Panel(column(self.parts, margin=10))
        for panel, name in zip(self.panels(), ("Filters", "Diary"), strict=True):
            panel.setAccessibleName(name)
            panel.setParent(self)

    def panels(self) -> list[QWidget]:
        return [self._filters, self._pages]

    def show_hero(self, hero: Hero) -> None:
        if hero.id != self._hero_id:
            self._hero_id = hero.id
            self.parts.show_hero(hero.id if len(self._controller.table.heroes) > 1 else None)

    def arrange(self) -> None:
        gap = px(GAP)
        left = self.corner.width()
        top = self.corner.height() + px(GAP)
        if left < self.width():
            self._filters.setGeometry(QRect(0, top, left, self.height() - top))
            self._pages.setGeometry(self.rect().adjusted(left + gap, 0, 0, 0))
        else:
            self._filters.setGeometry(QRect(0, top, left, px(76)))
            self._pages.setGeometry(self.rect().adjusted(0, top + px(76) + gap, 0, 0))
