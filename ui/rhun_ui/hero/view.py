"""One hero's view: sheet, bag, Performance and Reserve, arranged for the room that there is."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import duration, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import Settings
from rhun_ui.hero.bag import BagPanel
from rhun_ui.hero.flight import Flight
from rhun_ui.hero.performance import PerformancePanel
from rhun_ui.hero.reserve import ReservePanel
from rhun_ui.hero.sheet import SheetPanel
from rhun_ui.panels.tray import Tray
from rhun_ui.widgets.fields import ignore_wheel
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import show_if
from rhun_ui.widgets.text import Elided

_THREE_COLUMNS, _TWO_COLUMNS, _ROOMY = 1190, 860, 1640
_LEAST_BAG = 206


class HeroView(QWidget):
    def __init__(self, controller: Controller, settings: Settings) -> None:
        super().__init__()
        self._controller, self._settings = controller, settings
        self._hero: Hero | None = None
        self._who = Elided("", 15, bold=True, display=True)  # for when the sheet is behind a tab
        self._who.setParent(self)
        self._tabs = QTabBar(self)
        self._tabs.setAccessibleName("Panel")
        ignore_wheel(self._tabs)
        self._tabs.setFont(font())
        self._tabs.currentChanged.connect(self._arrange)
        self._tabbed: list[QWidget] = []
        self._least_height = px(420)
        self.sheet, self.bag, self.tray = SheetPanel(controller), BagPanel(controller), Tray(controller)
        self.performance, self.reserve = (
            PerformancePanel(controller, settings.show_odds),
            ReservePanel(controller),
        )
        for panel in self.panels():
            panel.setParent(self)
        self.setProperty("reading_order", [self._tabs, *self.panels()])
        self.performance.plan_changed.connect(self._refresh)
        self.sheet.tabs.setCurrentIndex(settings.sheet_tab)
        self.sheet.tabs.currentChanged.connect(self._remember_tab)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(px(400), self._least_height)

    def panels(self) -> list[QWidget]:
        return [self.sheet, self.bag, self.tray, self.performance, self.reserve]

    def show_hero(self, hero: Hero) -> None:
        before, self._hero = self._hero, hero
        leaving = self._leaving(before, hero) if before and before.id == hero.id else {}
        self._who.setText(
            f" {clipped(hero.name, 30)} · Fatigue {hero.counters['fatigue']} · Redraws {hero.redraws}"
        )
        self.tray.refresh(hero.id)
        self.sheet.show_hero(hero)
        self.reserve.show_hero(hero)
        self.performance.show_hero(hero)
        self.bag.show_hero(hero, self._controller.plans.of(hero).pathway)
        self._arrange()
        for place, (slot, start) in enumerate(leaving.items()):
            Flight(self, start, self.performance.drawn.buttons[slot], place)

    def reveal_performance(self) -> None:
        if self.bag in self._tabbed:
            self._tabs.setCurrentIndex(self._tabbed.index(self.bag))
        scroll_to(self.performance.drawn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _refresh(self) -> None:
        if self._hero:
            self.show_hero(self._hero)

    def _remember_tab(self, index: int) -> None:
        self._settings.sheet_tab = index

    def _leaving(self, before: Hero, hero: Hero) -> dict[int, QRect]:
        """By slot, where in the bag each newly drawn token still lies."""
        if not hero.performance or not duration(1) or not self.bag.isVisible():
            return {}
        earlier, starts = before.performance.drawn if before.performance else (), {}
        for slot, drawn in enumerate(hero.performance.drawn):
            if slot >= len(earlier) or drawn.replacement > earlier[slot].replacement:
                disc = self.bag.bag.disc_of(drawn.token)
                starts[slot] = QRect(self.bag.bag.mapTo(self, disc.topLeft()), disc.size())
        return starts

    def _arrange(self) -> None:
        width, height, gap = self.width(), self.height(), px(8)
        spare = max(0, width - px(1280))
        sheet, reserve = px(252) + min(px(70), spare // 9), px(340) + min(px(70), spare // 9)
        spots: dict[QWidget, QRect] = {}
        if width >= px(_THREE_COLUMNS):
            self._set_tabs({})
            spots[self.sheet], spots[self.reserve] = (
                QRect(0, 0, sheet, height),
                QRect(width - reserve, 0, reserve, height),
            )
            spots |= self._centre(QRect(sheet + gap, 0, width - sheet - reserve - 2 * gap, height))
        else:
            wide = width >= px(_TWO_COLUMNS)
            self._set_tabs(
                ({} if wide else {self.bag: "Hero Bag"}) | {self.reserve: "Reserve", self.sheet: "Sheet"}
            )
            centre = QRect(0, 0, width - reserve - gap if wide else width, height)
            spots[self._who] = QRect(0, 0, centre.width(), self._who.height())
            centre.setTop(self._who.height() + px(4))
            side = QRect(width - reserve, 0, reserve, height) if wide else QRect(centre)
            spots[self._tabs] = QRect(side.topLeft(), QSize(side.width(), self._tabs.sizeHint().height()))
            side.setTop(spots[self._tabs].bottom() + px(4))
            if (chosen := self._tabbed[self._tabs.currentIndex()]) is not self.bag:
                spots[chosen] = side
            if wide or chosen is self.bag:
                spots |= self._centre(centre if wide else side)
        if self._least_height != self.minimumHeight():
            self.setMinimumHeight(self._least_height)
            if self.height() != height:
                return  # that resized us, and we were arranged anew
        for widget in (self._who, self._tabs, *self.panels()):
            if widget in spots:
                widget.setGeometry(spots[widget])
            show_if(widget, widget in spots)

    def _centre(self, area: QRect) -> dict[QWidget, QRect]:
        """The bag over the Performance, with the tray beside the bag or, without room for that, above it."""
        gap = px(8)
        stacked = self.tray.waiting and area.width() < px(520)
        least = self.performance.heightForWidth(area.width())
        needed = area.top() + px(_LEAST_BAG) * (2 if stacked else 1) + gap + least
        self._least_height = max(px(420), needed)
        lower = max(least, min(px(300), round(area.height() * 0.33)))
        spots: dict[QWidget, QRect] = {self.performance: area.adjusted(0, area.height() - lower, 0, 0)}
        top = area.adjusted(0, 0, 0, -lower - gap)
        if stacked:
            tray = QRect(top.topLeft(), QSize(top.width(), top.height() // 2))
            return {**spots, self.tray: tray, self.bag: top.adjusted(0, tray.height() + gap, 0, 0)}
        if self.tray.waiting:
            tray = top.adjusted(top.width() - px(300 if self.width() > px(_ROOMY) else 268), 0, 0, 0)
            return {**spots, self.tray: tray, self.bag: top.adjusted(0, 0, -tray.width() - gap, 0)}
        return {**spots, self.bag: top}

    def _set_tabs(self, titles: dict[QWidget, str]) -> None:
        if list(titles) != self._tabbed:
            self._tabbed = list(titles)
            self._tabs.blockSignals(True)
            while self._tabs.count():
                self._tabs.removeTab(0)
            for title in titles.values():
                self._tabs.addTab(title)
            self._tabs.blockSignals(False)
