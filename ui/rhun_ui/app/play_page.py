"""An open table on screen: the clock, above either the party or one hero."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import HeroPage, Settings
from rhun_ui.panels.clock.bar import ClockBar
from rhun_ui.panels.keeper.panel import KeeperTab
from rhun_ui.table.party import Party
from rhun_ui.table.view import TableView
from rhun_ui.widgets.focus import bring_focus, tab_stops
from rhun_ui.widgets.layout import column, settle_layouts, show_if
from rhun_ui.widgets.spares import warm_up, when_idle
from rhun_ui.widgets.speech import announce, announcer_of

if TYPE_CHECKING:
    from rhun_ui.hero.view import HeroView
    from rhun_ui.panels.clock.moment_strip import MomentStrip


class PlayPage(QWidget):
    def __init__(
        self, window: QWidget, controller: Controller, settings: Settings, hero_id: str | None
    ) -> None:
        super().__init__()
        self.controller = controller
        self.party = Party(window, controller, self._open_sheet)
        self._settings = settings
        self.hero_id = hero_id
        # Each view is built when it is first needed, which keeps the start quick.
        self.hero_view: HeroView | None = None
        self.table_view: TableView | None = None
        self._strip: MomentStrip | None = None
        self._clock = ClockBar(controller, self.show_hero)
        self._layout = column(self._clock, gap=8)
        self.setLayout(self._layout)
        for signal, slot in self._causes():
            signal.connect(slot)
        self.refresh()
        when_idle(self, self._get_ready())

    def stop(self) -> None:
        for signal, slot in self._causes():
            signal.disconnect(slot)

    def _causes(self) -> list[tuple[SignalInstance, Callable[[], None]]]:
        controller = self.controller
        return [
            (controller.changed, self.refresh),
            (controller.replanned, self.refresh),
            (controller.reveal.moved_on, self._show_draw),
        ]

    def _show_draw(self) -> None:
        """Only this changes as tokens land, and it has a frame to do so."""
        table = self.controller.table
        if self.hero_view and (hero := table.find(self.hero_id)):
            self.hero_view.play.show_draw(hero)
        elif self.table_view:
            self.table_view.show_cards()
        settle_layouts()

    def current_hero(self) -> Hero | None:
        """The hero in view, or the one whose card had the focus last."""
        focused = self.table_view.last_hero if self.table_view else None
        return self.controller.table.find(self.hero_id or focused)

    def show_hero(self, hero_id: str | None, page: HeroPage | None = None) -> None:
        """None shows the whole table."""
        self.controller.collect_typing.emit()
        left = self.hero_id
        self.hero_id = hero_id
        self.refresh()
        if self.hero_id and self.hero_view:
            if page:
                self.hero_view.turn_to(page)
            (
                self.hero_view.play.performance
                if self.hero_view.play.performance.isVisible()
                else self.hero_view.page
            ).setFocus()
        elif self.table_view and left in self.table_view.cards:
            self.table_view.cards[left].focus_open()

    def _open_play(self, hero_id: str) -> None:
        self.show_hero(hero_id, "Play")

    def _open_sheet(self, hero_id: str) -> None:
        self.show_hero(hero_id, "Sheet")

    def refresh(self) -> None:
        hero = self.controller.table.find(self.hero_id)
        self.hero_id = self._settings.open_hero = hero.id if hero else None
        self._clock.refresh(self.hero_id)
        if other := self.table_view if hero else self.hero_view:
            show_if(other, False)
        if hero:
            if not self.hero_view:
                from rhun_ui.hero.view import HeroView

                self.hero_view = HeroView(self.controller, self._settings)
                self._layout.addWidget(self.hero_view, 1)
            self.hero_view.show_hero(hero)
            self.hero_view.show()
        else:
            if not self.table_view:
                self.table_view = TableView(self.controller, self.party)
                self.table_view.opened.connect(self._open_play)
                self._layout.addWidget(self.table_view, 1)
            self.table_view.refresh()
            self.table_view.show()
        self._show_moment()  # last, so that the view below it is laid out once
        if self.isVisible():
            settle_layouts()

    def show_keeper(self, tab: KeeperTab) -> None:
        if self.hero_id and self.hero_view:
            self.hero_view.turn_to("Play")
            self.hero_view.play.open_keeper(tab)
        elif self.table_view:
            self.table_view.open_keeper(tab)

    def _show_moment(self) -> None:
        if moment := self.controller.table.moment:
            self._moment_strip().show_moment(moment)
        if self._strip:
            show_if(self._strip, moment)

    def _moment_strip(self) -> "MomentStrip":
        from rhun_ui.panels.clock.moment_strip import MomentStrip

        if not self._strip:
            self._strip = MomentStrip(self.controller)
            self._strip.setParent(self)
            self._strip.hide()
            warm_up(self._strip)
            self._layout.insertWidget(1, self._strip)
        return self._strip

    def _get_ready(self) -> Iterator[object]:
        yield announcer_of(self)
        yield self._moment_strip()
        self._clock.get_ready()

    def focus_next_panel(self, step: int) -> None:
        view = self.hero_view if self.hero_id else self.table_view
        focused = QApplication.focusWidget()
        panels = [
            each
            for each in (self._clock, self._strip, *(view.panels() if view else ()))
            if each and each.isVisible() and any(tab_stops(each))
        ]
        now = next((n for n, panel in enumerate(panels) if focused and panel.isAncestorOf(focused)), -1)
        panel = panels[(now + step) % len(panels)]
        bring_focus(first := next(tab_stops(panel)))
        if isinstance(first, QTabBar):  # Orca names the panel around any other control
            announce(self, f"{panel.accessibleName()} panel.")
