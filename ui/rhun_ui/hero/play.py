"""The Play page: what is at hand, the bag, the Performance and the Reserve, arranged to fit."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.hero.at_hand import AtHandPanel
from rhun_ui.hero.bag import BagPanel
from rhun_ui.hero.flight import Flight
from rhun_ui.hero.performance import PerformancePanel
from rhun_ui.hero.reserve import ReservePanel
from rhun_ui.hero.tab import FOUR_COLUMNS, GAP, RESERVE, TWO_COLUMNS, HeroTab, take_given_size
from rhun_ui.panels.keeper.panel import KeeperPanel, KeeperTab
from rhun_ui.present import moves
from rhun_ui.present.hero_state import HeroState
from rhun_ui.widgets.controls import Run, Tabs
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import boxed, column, show_if, show_only
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_PERFORMANCE, _THREE_COLUMNS = 356, 990


class Play(HeroTab):
    def __init__(
        self, controller: Controller, note: MajorTimeNote, add_ability: Run, open_sheet: Run
    ) -> None:
        super().__init__("Play page")
        self._controller = controller
        self._hero: Hero | None = None
        self.at_hand = AtHandPanel(controller, add_ability, open_sheet)
        self.bag = BagPanel(controller)
        self.tray = KeeperPanel(controller, note)
        self.performance = PerformancePanel(controller)
        self.reserve = ReservePanel(controller)
        self._under_bag = column(self.bag, self.tray, gap=GAP, grow=self.bag)
        self._bag_and_tray = boxed(self._under_bag)
        # Whichever of these gets no column of its own is a tab of the first column.
        self._titles: dict[QWidget, str] = {
            self.performance: "Draw",
            self._bag_and_tray: "Bag",
            self.reserve: "Reserve",
            self.at_hand: "At hand",
            self.tray: "Tray",
        }
        self._tabbed: list[QWidget] = []
        self._tabs = Tabs("Panel")
        self._tabs.currentChanged.connect(self.fit)
        self.first_column.addWidget(self._tabs)
        take_given_size(self.bag)
        self._tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._place([])
        self.bag.bag.drawstring.clicked.connect(self._pull_drawstring)
        self.tray.closed.connect(self.fit)
        self.tray.tray.arrived.connect(lambda: self._bring_forward(self.tray))
        controller.reveal.began.connect(self._shake)
        controller.reveal.token_leaves.connect(self._fly)

    def show_hero(self, hero: Hero) -> None:
        before, self._hero = self._hero, hero
        state = self._controller.state_of(hero)
        self.tray.refresh(hero.id)
        self.at_hand.show_state(state)
        self.show_draw(state)
        self.fit()
        if before and before.id == hero.id and _drawn(hero) > _drawn(before):
            self._bring_forward(self.performance)
            scroll_to(self.performance.drawn)

    def show_draw(self, state: HeroState) -> None:
        """The parts that change as tokens land."""
        self.at_hand.counters.show_state(state)
        self.performance.show_state(state)
        self.bag.show_state(state)
        self.reserve.show_state(state)

    def take_focus(self) -> None:
        (self.performance if self.performance.isVisible() else self).setFocus()

    def open_keeper(self, tab: KeeperTab) -> None:
        self.tray.open(tab, closable=tab != "Waiting")
        self._bring_forward(self.tray)
        self.tray.take_focus()

    def open_recorder(self) -> None:
        """Put the cursor where a draw from a real bag is typed."""
        self._bring_forward(self.performance)
        self.performance.recorder.field.setFocus()

    def fit(self) -> None:
        width = self.width()
        spare = max(0, width - px(1264))
        columns: list[tuple[QWidget, int | None]] = []  # with its width, or None to take what is left
        if width >= px(FOUR_COLUMNS):
            columns = [
                (self._bag_and_tray, None),
                (self.performance, px(_PERFORMANCE) + spare // 5),
                (self.reserve, px(RESERVE) + min(px(240), spare // 3)),
            ]
        elif width >= px(_THREE_COLUMNS):
            columns = [(self.performance, None), (self.reserve, px(RESERVE))]
        elif width >= px(TWO_COLUMNS):
            columns = [(self.performance, None)]
        self._place(columns)
        self._show_tabs()
        self._fit_tray()

    @skip_if_same
    def _place(self, columns: list[tuple[QWidget, int | None]]) -> None:
        for part in self._titles:
            self.first_column.removeWidget(part)
            self.columns.removeWidget(part)
            self._under_bag.removeWidget(part)
            take_given_size(part)
            part.setMinimumSize(0, 0)
            part.setMaximumSize(self.maximumSize())
        for part, width in columns:
            self.columns.addWidget(part, 0 if width else 1)
            if width:
                part.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
                part.setFixedWidth(width)
        tabbed = [part for part in self._titles if part not in dict(columns)]
        if self._bag_and_tray not in tabbed:
            tabbed.remove(self.tray)
            self.tray.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._under_bag.addWidget(self.tray)
        for part in tabbed:
            self.first_column.addWidget(part, 1)
        if tabbed != self._tabbed:
            self._tabbed = tabbed
            self._tabs.set_titles([self._titles[part] for part in tabbed])

    def _show_tabs(self) -> None:
        titles = dict(self._titles)
        if self._hero and self.reserve not in self._tabbed:
            titles[self.at_hand] += f" · Fatigue {self._hero.counters['fatigue']}"
        with QSignalBlocker(self._tabs):
            if self._tabbed[self._tabs.currentIndex()] is self.tray and not self.tray.wanted:
                self._tabs.setCurrentIndex(0)
            for place, part in enumerate(self._tabbed):
                self._tabs.setTabText(place, titles[part])
                if part is self.tray and self._tabs.isTabVisible(place) != self.tray.wanted:
                    self._tabs.setTabVisible(place, self.tray.wanted)
        chosen = self._tabbed[self._tabs.currentIndex()]
        shown: dict[QWidget, bool] = {
            part: part is chosen or part not in self._tabbed for part in self._titles
        }
        shown[self.tray] &= self.tray.wanted
        show_only(shown)
        show_if(self._tabs, len(self._tabbed) > 1)

    def _fit_tray(self) -> None:
        """It has one of two heights, so that the bag does not change with every card."""
        if self.tray.wanted and self.tray not in self._tabbed:
            self.columns.activate()
            room = self._bag_and_tray.size()
            third = room.height() // 3
            fits = self.tray.wanted_height(room.width()) <= third
            self.tray.setFixedHeight(third if fits else room.height() // 2)

    def _bring_forward(self, part: QWidget) -> None:
        if part in self._tabbed:
            self._tabs.setTabVisible(self._tabbed.index(part), True)
            self._tabs.setCurrentIndex(self._tabbed.index(part))
        self.fit()

    def _pull_drawstring(self) -> None:
        if self._hero and self._hero.real_bag:
            self.open_recorder()
        elif self._hero:
            self._controller.make_move(self._hero.id, moves.draw)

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


def _drawn(hero: Hero) -> int:
    return len(hero.performance.drawn) if hero.performance else 0
