"""The Journal page: the diary, about this hero."""

from PySide6.QtWidgets import QBoxLayout

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.hero.tab import TWO_COLUMNS, HeroTab, take_given_size
from rhun_ui.panels.diary.pages import JournalParts
from rhun_ui.widgets.layout import STRETCH, Panel, column, scrolled
from rhun_ui.widgets.text import heading


class JournalTab(HeroTab):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Journal page")
        self._controller = controller
        self._hero_id = ""
        self.parts = JournalParts(controller)
        for control in self.parts.filters:
            control.setMinimumWidth(px(100))
        filters = column(heading("Show"), *self.parts.filters, STRETCH, self.parts.recap, margin=10)
        self._filters = Panel(column(scrolled(filters)))
        self._pages = Panel(column(self.parts, margin=10))
        for panel, name in ((self._filters, "Filters"), (self._pages, "Diary")):
            panel.setAccessibleName(name)
            take_given_size(panel)
        self._filters.setMinimumHeight(px(76))
        self.first_column.addWidget(self._filters, 1)
        self.columns.addWidget(self._pages, 1)

    def show_hero(self, hero: Hero) -> None:
        if hero.id != self._hero_id:
            self._hero_id = hero.id
            self.parts.show_hero(None if self._controller.table.own_hero else hero.id)

    def take_focus(self) -> None:
        self.parts.note.setFocus()

    def fit(self) -> None:
        narrow = self.width() < px(TWO_COLUMNS)
        direction = QBoxLayout.Direction
        self.columns.setDirection(direction.TopToBottom if narrow else direction.LeftToRight)
