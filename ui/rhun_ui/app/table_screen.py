"""An open table on screen: the clock above either the party or one hero, or else the notebook."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal, SignalInstance
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.actions import EditHero
from rhun_desktop.storage.errors import FileError
from rhun_desktop.text.place import Place
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.control.settings import Settings, TabName
from rhun_ui.panels.beside.panel import BesideTab
from rhun_ui.panels.clock.bar import ClockBar
from rhun_ui.panels.clock.moment_strip import MomentStrip
from rhun_ui.table.party import OwnFile, Party
from rhun_ui.table.view import TableView
from rhun_ui.widgets.focus import bring_focus, tab_stops
from rhun_ui.widgets.layout import column, settle_layouts, show_only
from rhun_ui.widgets.pictures import Given, NoPicture, as_portrait
from rhun_ui.widgets.speech import announce

if TYPE_CHECKING:
    from rhun_ui.hero.play import Play
    from rhun_ui.hero.view import HeroView
    from rhun_ui.panels.notebook.view import NotebookView


class TableScreen(QWidget):
    turned = Signal()  # to another hero, or to the table

    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        settings: Settings,
        hero_id: str | None,
        own_file: OwnFile,
        print_pages: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.controller = controller
        self.party = Party(window, controller, self._open_sheet, own_file)
        self.major_time = MajorTimeNote(controller, self)
        self._settings, self._print_pages = settings, print_pages
        self.hero_id = hero_id
        # Each view is built when it is first needed, which keeps the start quick.
        self.hero_view: HeroView | None = None
        self.table_view: TableView | None = None
        self.notebook: NotebookView | None = None
        self.in_notebook = False
        self._strip = MomentStrip(controller)
        self._clock = ClockBar(controller, self.show_hero, lambda: self.show_beside("Waiting"))
        self._layout = column(self._clock, self._strip, gap=8)
        self.setLayout(self._layout)
        for signal, slot in self._causes():
            signal.connect(slot)
        self.refresh()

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
        hero = self.controller.table.find(self.hero_id)
        if hero and self._play:
            self._play.show_draw(self.controller.state_of(hero))
        elif self.table_view:
            self.table_view.show_heroes()
        settle_layouts()

    @property
    def _play(self) -> "Play | None":
        return self.hero_view.play if self.hero_id and self.hero_view and not self.in_notebook else None

    @property
    def last_hero(self) -> Hero | None:
        """The hero in view or behind the notebook, or else the one who is chosen at the table."""
        return self.controller.table.find(
            self.hero_id or (self.table_view.chosen if self.table_view else None)
        )

    def current_hero(self) -> Hero | None:
        """The one that a key plays for. In the notebook none does, since the result would not be seen."""
        return None if self.in_notebook else self.last_hero

    def show_hero(self, hero_id: str | None, page: TabName | None = None) -> None:
        """None shows the whole table."""
        left = self.hero_id
        self.hero_id = hero_id
        self.in_notebook = False
        self._settings.hero_page = page or self._settings.hero_page
        self.refresh()
        self.turned.emit()
        if self.hero_id and self.hero_view:
            self.hero_view.page.take_focus()
        elif self.table_view and left and left in self.table_view.rows:
            self.table_view.choose(left)
            self.table_view.tools.focus_open()

    def _open_play(self, hero_id: str) -> None:
        self.show_hero(hero_id, "Play")

    def _open_sheet(self, hero_id: str) -> None:
        self.show_hero(hero_id, "Sheet")

    def back_to_play(self) -> None:
        self.show_hero(self.hero_id)

    def show_notebook(self, place: Place | None = None, words: str = "") -> "NotebookView":
        from rhun_ui.panels.notebook.view import NotebookView

        if not self.notebook:
            self.notebook = NotebookView(self.controller, self.back_to_play, self._print_pages)
            self._layout.addWidget(self.notebook, 1)
        if not self.in_notebook:
            self.in_notebook = True
            self.refresh()
            announce(self, "The notebook is open.")
        self.notebook.go_to(place, words)
        return self.notebook

    def show_on_sheet(self, place: Place, words: str) -> None:
        self.show_hero(place.key, "Play" if place.field == "reserve_notes" else "Sheet")
        if self.hero_view:
            self.hero_view.page.go_to(place, words)

    def refresh(self) -> None:
        table = self.controller.table
        hero = table.find(self.hero_id)
        self.hero_id = hero.id if hero else None
        self._settings.open_hero = self.hero_id
        view = self._view(hero)
        if not self.in_notebook:
            self._clock.refresh(self.hero_id)
        if table.moment:
            self._strip.show_moment(table.moment)
        views = (self.hero_view, self.table_view, self.notebook)
        shown: dict[QWidget, object] = {each: each is view for each in views if each}
        show_only(
            {**shown, self._clock: not self.in_notebook, self._strip: table.moment and not self.in_notebook}
        )
        if self.isVisible():
            settle_layouts()

    def _view(self, hero: Hero | None) -> QWidget:
        """The one to show, brought up to date."""
        if self.in_notebook and self.notebook:
            self.notebook.refresh()
            return self.notebook
        if hero:
            if not self.hero_view:
                from rhun_ui.hero.view import HeroView

                self.hero_view = HeroView(self.controller, self._settings, self.major_time)
                self._layout.addWidget(self.hero_view, 1)
            self.hero_view.show_hero(hero)
            return self.hero_view
        if not self.table_view:
            self.table_view = TableView(self.controller, self.party, self.major_time)
            self.table_view.opened.connect(self._open_play)
            self._layout.addWidget(self.table_view, 1)
        self.table_view.refresh()
        return self.table_view

    def show_beside(self, tab: BesideTab) -> None:
        if self.in_notebook:
            self.back_to_play()
        if tab == "Foes":
            self.controller.note_use("Bags")
        if self.hero_id and self.hero_view:
            self.hero_view.turn_to("Play")
        if self._play:
            self._play.open_beside(tab)
        elif self.table_view:
            self.table_view.open_beside(tab)

    def read_beside(self, page_id: str) -> None:
        if self.table_view and not self.hero_id:
            self.table_view.beside.open_page(page_id)

    def bring_forward(self, control: QWidget) -> None:
        """In a narrow window it may lie in a tab of the Play page."""
        if self._play:
            self._play.bring_forward(control)

    def open_recorder(self, hero_id: str) -> None:
        self.show_hero(hero_id, "Play")
        if self._play:
            self._play.open_recorder()

    def hero_at(self, place: QPoint) -> Hero | None:
        """The hero in view, or the one whose row is at this place on the screen."""
        rows = self.table_view.rows if self.table_view and not self.hero_id else {}
        under = (hero for hero, row in rows.items() if row.rect().contains(row.mapFromGlobal(place)))
        return self.controller.table.find(self.hero_id or next(under, None))

    def give_portrait(self, hero: Hero | None, picture: Callable[[], Given]) -> None:
        if self.in_notebook and self.notebook:
            self.notebook.take_picture(picture)
            return
        try:
            if not hero:
                raise NoPicture(
                    "To make that picture a portrait, open a hero first, or drop it on their row."
                )
            self.controller.dispatch(EditHero(hero=hero.id, portrait=as_portrait(picture())))
        except (FileError, NoPicture) as error:
            self.controller.refused.emit(str(error))

    def focus_next_panel(self, step: int) -> None:
        in_play = self.hero_view if self.hero_id else self.table_view
        view = self.notebook if self.in_notebook else in_play
        focused = QApplication.focusWidget()
        panels = [
            each
            for each in (self._clock, self._strip, *(view.panels() if view else ()))
            if each.isVisible() and any(tab_stops(each))
        ]
        # The last, since the bag lies within the felt.
        now = max(
            (n for n, panel in enumerate(panels) if focused and panel.isAncestorOf(focused)), default=-1
        )
        panel = panels[(now + step) % len(panels)]
        first = next(tab_stops(panel))
        bring_focus(first)
        if isinstance(first, QTabBar):  # Orca names the panel around any other control
            announce(self, f"{panel.accessibleName()} panel.")
