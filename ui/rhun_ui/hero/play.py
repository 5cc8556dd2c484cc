"""The Play page: what is at hand, the felt above the Reserve, and the story."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.hero.at_hand import AtHandPanel
from rhun_ui.hero.flight import Flight
from rhun_ui.hero.performance import PerformancePanel
from rhun_ui.hero.reserve import ReservePanel
from rhun_ui.hero.tab import GAP, THREE_COLUMNS, TWO_COLUMNS, HeroTab, take_given_size
from rhun_ui.panels.beside.panel import BesidePanel, BesideTab
from rhun_ui.present import moves
from rhun_ui.present.hero_state import HeroState
from rhun_ui.widgets.controls import Run, Tabs
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import column, scrolled, show_if, show_only
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_STORY = 290


class Play(HeroTab):
    def __init__(
        self, controller: Controller, note: MajorTimeNote, add_ability: Run, open_sheet: Run
    ) -> None:
        super().__init__("Play page")
        self._controller = controller
        self._hero: Hero | None = None
        self.at_hand = AtHandPanel(controller, add_ability, open_sheet)
        self.performance = PerformancePanel(controller)
        self.bag = self.performance.bag
        self.reserve = ReservePanel(controller)
        self.story = BesidePanel(controller, note)
        self._game = scrolled(column(self.performance, self.reserve, gap=GAP, grow=self.performance))
        # Whichever of these gets no column of its own is a tab of the first column.
        self._titles: dict[QWidget, str] = {self._game: "Draw", self.at_hand: "At hand", self.story: "Story"}
        self._tabbed: list[QWidget] = []
        self._tabs = Tabs("Panel")
        self._tabs.currentChanged.connect(self.fit)
        self._tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.first_column.addWidget(self._tabs)
        self._place({self._game: 0, self.story: px(_STORY)})
        self.bag.bag.drawstring.clicked.connect(self._pull_drawstring)
        self.story.wanted.connect(lambda: self._bring_forward(self.story))
        controller.reveal.began.connect(self._shake)
        controller.reveal.token_leaves.connect(self._fly)

    def panels(self) -> list[QWidget]:
        return [self.at_hand, self.performance, self.bag, self.reserve, self.story]

    def show_hero(self, hero: Hero) -> None:
        before, self._hero = self._hero, hero
        state = self._controller.state_of(hero)
        self.story.refresh(hero.id)
        self.at_hand.show_state(state)
        self.show_draw(state)
        if before and before.id == hero.id and _drawn(hero) > _drawn(before):
            self._bring_forward(self._game)
            scroll_to(self.performance.drawn)

    def show_draw(self, state: HeroState) -> None:
        """The parts that change as tokens land."""
        self.at_hand.counters.show_state(state)
        self.performance.show_state(state)
        self.reserve.show_state(state)

    def take_focus(self) -> None:
        (self.performance if self.performance.isVisible() else self).setFocus()

    def open_beside(self, tab: BesideTab) -> None:
        self.story.open(tab)
        self._bring_forward(self.story)
        self.story.take_focus()

    def bring_forward(self, control: QWidget) -> None:
        for part in (each for each in self._titles if each.isAncestorOf(control)):
            self._bring_forward(part)

    def open_recorder(self) -> None:
        """Put the cursor where a draw from a real bag is typed."""
        self._bring_forward(self._game)
        self.performance.recorder.field.setFocus()

    def fit(self) -> None:
        width = self.width()
        columns: dict[QWidget, int] = {self._game: 0} if width >= px(TWO_COLUMNS) else {}
        if width >= px(THREE_COLUMNS):
            columns[self.story] = px(_STORY) + min(px(330), max(0, width - px(1264)) // 3)
        self._place(columns)
        chosen = self._tabbed[self._tabs.currentIndex()]
        show_only({part: part is chosen or part not in self._tabbed for part in self._titles})
        show_if(self._tabs, len(self._tabbed) > 1)
        self.reserve.most_height = max(px(170), self.height() * 4 // 10) if width >= px(1000) else px(2000)
        self.reserve.fit()

    @skip_if_same
    def _place(self, columns: dict[QWidget, int]) -> None:
        """Each with its width, or 0 to take what is left."""
        tabbed = [part for part in self._titles if part not in columns]
        for part in self._titles:
            self.first_column.removeWidget(part)
            self.columns.removeWidget(part)
            take_given_size(part)
            part.setMinimumWidth(columns.get(part, 0))
            part.setMaximumWidth(columns.get(part) or self.maximumWidth())
            (self.first_column if part in tabbed else self.columns).addWidget(part, 1)
        if tabbed != self._tabbed:
            self._tabbed = tabbed
            with QSignalBlocker(self._tabs):
                self._tabs.set_titles([self._titles[part] for part in tabbed])

    def _bring_forward(self, part: QWidget) -> None:
        if part in self._tabbed:
            self._tabs.setCurrentIndex(self._tabbed.index(part))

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
