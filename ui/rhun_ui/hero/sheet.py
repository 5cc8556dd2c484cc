"""The sheet: who the hero is, their Redraws and counters, and the tabs."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.actions import EditHero
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.hero.sheet_tabs import SensesTab, StoryTab, TrainingTab
from rhun_ui.panels.counters import Counters
from rhun_ui.panels.menus import REDRAW_RULE, fill_awards
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import ignore_wheel
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, scrolled
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import Elided, Label, heading, tip


class SheetPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._hero: Hero | None = None
        self._portrait = Portrait(56)
        self._portrait.setToolTip(tip("Change the name, portrait, Conviction or Composure."))
        self._portrait.clicked.connect(self._edit)
        self._name, self._totals = Elided("", 19, bold=True, display=True), Elided("", SMALL, colours().muted)
        self._tags = Elided("", SMALL, colours().muted)
        edit = Button("Edit", self._edit, "link", small=True)
        edit.setAccessibleName("Edit hero")
        self._redraws, self._held = Pips("Redraws", 17), Label("", SMALL, colours().muted)
        self._redraws.setToolTip(tip(REDRAW_RULE))
        self._redraws.valueChanged.connect(self._set_redraws)
        award = MenuButton(
            "Award", self._fill_awards, "What the WorldKeeper can award: a Redraw, a Link or Reserve.", True
        )
        self._counters = Counters(controller, 3)
        self._pages = (TrainingTab(controller), SensesTab(controller), StoryTab(controller))
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Sheet")
        self.tabs.tabBar().setAccessibleName("Part of the sheet")
        self.tabs.tabBar().setFont(font())
        ignore_wheel(self.tabs)
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setExpanding(True)
        self.tabs.setMinimumHeight(px(200))
        areas = [scrolled(page) for page in self._pages]
        self._story = areas[-1]
        for title, area in zip(("Training", "Senses", "Story"), areas, strict=True):
            self.tabs.addTab(area, title)
        names = column(self._name, self._totals, row(self._tags, edit, grow=self._tags), gap=0)
        redraws = column(heading("Redraws"), row(self._redraws, self._held, STRETCH), gap=2)
        self._body = body = column(
            row(self._portrait, names, gap=10),
            row(redraws, award, grow=redraws),
            self._counters,
            self.tabs,
            gap=8,
            margin=10,
            grow=self.tabs,
        )
        self.tabs.setSizePolicy(self.tabs.sizePolicy().Policy.Ignored, self.tabs.sizePolicy().Policy.Ignored)
        self.setLayout(column(scrolled(body), margin=2))

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        self._portrait.show_hero(hero.name, hero.portrait)
        self._name.setText(hero.name)
        self._totals.setText(f"Conviction {hero.conviction} · Composure {hero.composure}")
        self._tags.setText(" · ".join(["Real bag"] * hero.real_bag + ["Example"] * hero.example))
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._held.setText(f"{hero.redraws} of {hero.conviction}")
        self._counters.show_hero(hero)
        for page in self._pages:
            page.show_hero(hero)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A tall window has room for the story under the tabs."""
        tall, tab = self.height() >= px(830), self.tabs.indexOf(self._story)
        if tall and tab >= 0:
            self.tabs.removeTab(tab)
            self._body.addWidget(self._story, 1)
            self._story.show()
        elif not tall and tab < 0:
            self.tabs.addTab(self._story, "Story")
        self.tabs.setMinimumHeight(px(300 if tall else 200))
        self.tabs.setMaximumHeight(max(px(300), 0 if tall else self.height()))

    def _fill_awards(self, menu: Menu) -> None:
        if self._hero:
            fill_awards(menu, self._controller, self._hero)

    def _set_redraws(self, redraws: int) -> None:
        if self._hero:
            self._controller.dispatch(EditHero(hero=self._hero.id, redraws=redraws))

    def _edit(self) -> None:
        from rhun_ui.panels.editors import HeroDialog

        if self._hero:
            HeroDialog(self, self._controller, self._hero).open()
