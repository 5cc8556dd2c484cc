"""The Play page: what is at hand, the bag, the Performance and the Reserve, arranged to fit."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.hero.at_hand import AtHandPanel
from rhun_ui.hero.bag import BagPanel
from rhun_ui.hero.flight import Flight
from rhun_ui.hero.page import FOUR_COLUMNS, GAP, RESERVE, TWO_COLUMNS, Page
from rhun_ui.hero.performance import PerformancePanel
from rhun_ui.hero.reserve import ReservePanel
from rhun_ui.panels.keeper.panel import KeeperPanel, KeeperTab
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import show_if
from rhun_ui.widgets.token_button import token_pixmap

_PERFORMANCE, _THREE_COLUMNS = 356, 960


class Play(Page):
    def __init__(
        self,
        controller: Controller,
        show_odds: bool,
        add_ability: Callable[[], object],
        open_sheet: Callable[[], object],
    ) -> None:
        super().__init__()
        self.setAccessibleName("Play page")
        self._controller = controller
        self._hero: Hero | None = None
        self._tabs = Tabs("Panel")
        self._tabs.currentChanged.connect(self.arrange)
        self._tabbed: list[QWidget] = []
        self.at_hand = AtHandPanel(controller, add_ability, open_sheet)
        self.bag = BagPanel(controller)
        self.tray = KeeperPanel(controller)
        self.performance = PerformancePanel(controller, show_odds)
        self.reserve = ReservePanel(controller)
        for part in (self._tabs, *self.panels()):
            part.setParent(self)
        self.setProperty("reading_order", [self._tabs, *self.panels()])
        self.bag.bag.drawstring.clicked.connect(self._pull_drawstring)
        self.tray.closed.connect(self.arrange)
        controller.reveal.began.connect(self._shake)
        controller.reveal.token_leaves.connect(self._fly)

    def panels(self) -> list[QWidget]:
        return [self.at_hand, self.bag, self.tray, self.performance, self.reserve]

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        self.tray.refresh(hero.id, self.height() // 2)
        self.reserve.show_hero(hero)
        self.show_draw(hero)
        self.arrange()

    def show_draw(self, hero: Hero) -> None:
        self.at_hand.show_hero(hero)
        self.performance.show_hero(hero)
        self.bag.show_hero(hero, self._controller.plans.of(hero).pathway)

    def open_keeper(self, tab: KeeperTab) -> None:
        self.tray.open(tab, closable=True)
        if self.bag in self._tabbed:
            self._tabs.setCurrentIndex(self._tabbed.index(self.bag))
        self.arrange()

    def reveal_performance(self) -> None:
        if self.performance in self._tabbed:
            self._tabs.setCurrentIndex(self._tabbed.index(self.performance))
        scroll_to(self.performance.drawn)

    def arrange(self) -> None:
        width = self.width()
        height = self.height()
        gap = px(GAP)
        spare = max(0, width - px(1264))
        side = QRect(0, self.corner.height() + gap, self.corner.width(), height - self.corner.height() - gap)
        rest = QRect(side.right() + 1 + gap, 0, width - side.width() - gap, height)
        spots: dict[QWidget, QRect] = {}
        tabbed: dict[QWidget, str] = {self.reserve: "Reserve", self.at_hand: "At hand"}

        def take_right(wanted: int) -> QRect:
            rest.setWidth(rest.width() - wanted - gap)
            return QRect(rest.right() + 1 + gap, 0, wanted, height)

        if width >= px(FOUR_COLUMNS):
            tabbed = {}
            spots = {self.at_hand: side, self.reserve: take_right(px(RESERVE) + min(px(110), spare // 6))}
        if width >= px(_THREE_COLUMNS):
            spots[self.performance] = take_right(px(_PERFORMANCE) + spare * 3 // 10)
            spots |= self._bag_and_tray(rest)
        elif width >= px(TWO_COLUMNS):
            spots[self.performance] = rest
            tabbed = {self.bag: "Bag", **tabbed}
        else:
            tabbed = {self.performance: "Draw", self.bag: "Bag", **tabbed}
        spots |= self._behind_tabs(tabbed, side)
        for widget in (self._tabs, *self.panels()):
            if widget in spots:
                widget.setGeometry(spots[widget])
            show_if(widget, widget in spots)

    def _bag_and_tray(self, area: QRect) -> dict[QWidget, QRect]:
        if not self.tray.wanted:
            return {self.bag: area}
        # One of two heights, so that the bag does not change with every card.
        lower = area.height() // (3 if self.tray.wanted_height(area.width()) <= area.height() // 3 else 2)
        return {
            self.bag: area.adjusted(0, 0, 0, -lower - px(GAP)),
            self.tray: area.adjusted(0, area.height() - lower, 0, 0),
        }

    def _behind_tabs(self, titles: dict[QWidget, str], area: QRect) -> dict[QWidget, QRect]:
        if list(titles) != self._tabbed:
            self._tabbed = list(titles)
            self._tabs.set_titles(list(titles.values()))
        if not titles:
            return {}
        if self._hero and len(titles) == 2:
            self._tabs.setTabText(1, f"At hand · Fatigue {self._hero.counters['fatigue']}")
        if self.bag in titles:
            self._tabs.setTabText(self._tabbed.index(self.bag), "Bag, tray" if self.tray.wanted else "Bag")
        tabs = QRect(area.x(), area.y() - px(4), area.width(), self._tabs.sizeHint().height())
        page = area.adjusted(0, tabs.height(), 0, 0)
        chosen = self._tabbed[self._tabs.currentIndex()]
        return {self._tabs: tabs, **(self._bag_and_tray(page) if chosen is self.bag else {chosen: page})}

    def _pull_drawstring(self) -> None:
        self.reveal_performance()
        self.performance.press(self.performance.draw)

    def _drawing(self) -> bool:
        return bool(self._hero and self._hero.id == self._controller.reveal.hero_id and self.bag.isVisible())

    def _shake(self) -> None:
        if self._drawing():
            self.bag.bag.shake()

    def _fly(self, slot: int) -> None:
        if self._drawing() and self._hero and self._hero.performance and self.performance.isVisible():
            drawn = self._hero.performance.drawn[slot]
            bag = self.bag.bag
            felt = self.performance.drawn
            start, end = bag.disc_of(drawn.token), felt.disc_at(slot)
            picture = token_pixmap(
                self._controller.table.tokens[drawn.token], drawn.face, end.width(), self.devicePixelRatioF()
            )
            start.moveTopLeft(bag.mapTo(self, start.topLeft()))
            end.moveTopLeft(felt.mapTo(self, end.topLeft()))
            self._controller.reveal.ended.connect(Flight(self, picture, start, end).land)
