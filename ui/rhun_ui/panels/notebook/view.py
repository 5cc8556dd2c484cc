"""The notebook, with the whole window: its contents beside one page or one prepared Moment."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.ids import find_entry, new_id
from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.notebook import free_title, jotting_page
from rhun_desktop.text.place import Place
from rhun_resources import FOLDER
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.contents import Contents
from rhun_ui.panels.notebook.in_and_out import export_notes, fill_import
from rhun_ui.panels.notebook.page import PageView
from rhun_ui.panels.notebook.prepared import PreparedView
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import STRETCH, Panel, View, column, row, show_only
from rhun_ui.widgets.pictures import Given
from rhun_ui.widgets.text import Elided

_MOST_VISITS = 100


class _Visit(NamedTuple):
    place: Place
    is_writing: bool
    scrolled: int


class NotebookView(View):
    def __init__(
        self, controller: Controller, back_to_play: Run, print_pages: Callable[[str], object]
    ) -> None:
        """`print_pages` gets the id of a page or a prepared Moment, or nothing for all."""
        super().__init__()
        self.setAccessibleName("The notebook")
        self._controller, self._print = controller, print_pages
        self.place = Place("page", "")
        self._visits: dict[int, list[_Visit]] = {-1: [], 1: []}  # back and forward, the nearest last
        self._contents = Contents()
        self._contents.chosen.connect(self._turn_to)
        self.page = PageView(controller, print_pages)
        self._prepared = PreparedView(controller, back_to_play, print_pages)
        title = Elided("Notebook", 20, bold=True, display=True)
        back = Button("Back to play", back_to_play, about="Esc does the same.", small=True)
        self._arrows = {-1: self._arrow("Back", -1, "Alt+Left"), 1: self._arrow("Forward", 1, "Alt+Right")}
        more = MenuButton("Notes in and out", self._fill_more, small=True)
        more.set_kind("quiet")
        top = (row(4, title, back, grow=title), row(*self._arrows.values(), STRETCH, more, gap=0))
        adding = (Button("Add a page", self.add_page), Button("Prepare a Moment", self.prepare_moment))
        self._side = Panel(column(*top, self._contents, *adding, margin=10, grow=self._contents))
        self._side.setAccessibleName("Notebook")
        layout = row(self._side, gap=8)
        for part in (self.page, self._prepared):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.addWidget(part, 1)
        self.setLayout(layout)
        self.setMinimumSize(px(700), px(300))

    def _arrow(self, name: str, step: int, keys: str) -> Button:
        button = Button(
            "", partial(self.retrace, step), "quiet", f"{name}. {keys} does the same.", small=True
        )
        button.setAccessibleName(name)
        button.setIcon(QIcon(str(FOLDER / "icons" / f"{name.lower()}.svg")))
        return button

    @property
    def _shown(self) -> PageView | PreparedView:
        return self._prepared if self.place.book == "prepared" else self.page

    def panels(self) -> list[QWidget]:
        """Tab stays in the text, so what lies beyond it is a stop of its own."""
        return [self._side, self._shown, self._shown.side]

    def go_to(self, place: Place | None, words: str = "") -> None:
        """None stays where it was left."""
        if place:
            self._turn_to(place)
        self._shown.take_focus(words, place.field if place else "")

    def retrace(self, step: int) -> None:
        """Back is -1, and forward 1. What has been deleted since is passed over."""
        table, visits = self._controller.table, self._visits[step]
        here = {each.id for entries in (table.pages, table.prepared) for each in entries}
        while visits and visits[-1].place.key not in here:
            visits.pop()
        if visits:
            self._controller.typing.collect()
            self._visits[-step].append(self._visit())
            self.place, is_writing, scrolled = visits.pop()
            self.refresh(turned=True, is_writing=is_writing)
            self._shown.take_focus()
            self.page.text.scroll_to(scrolled)

    def add_page(self) -> None:
        """In the folder of the page that is open."""
        pages = self._controller.table.pages
        folder = next((each.folder for each in pages if each.id == self.place.key), "")
        page = Page(id=new_id(), title=free_title("New page", folder, pages), folder=folder)
        self._add(a.AddPage(page=page), Place("page", page.id))

    def prepare_moment(self) -> None:
        name = unused_name("New Moment", (each.name for each in self._controller.table.prepared), limits.NAME)
        moment = PreparedMoment(id=new_id(), name=name)
        self._add(a.AddPrepared(moment=moment), Place("prepared", moment.id))

    def take_picture(self, picture: Callable[[], Given]) -> None:
        self._shown.picture.take(picture)

    def refresh(self, turned: bool = False, is_writing: bool | None = None) -> None:
        table = self._controller.table
        book, key = self.place[:2]
        moment = find_entry(table.prepared, key) if book == "prepared" else None
        show_only({self._prepared: moment, self.page: not moment})
        if moment:
            self._prepared.show_moment(moment, turned)
        else:
            # In place of one that is gone comes the first page, or else a blank one to write on.
            pages = table.pages or (jotting_page(table),)
            page = next((each for each in pages if each.id == key), pages[0])
            self.place = Place("page", page.id)
            if turned or page.id != key:
                self.page.open(page, is_writing)
            else:
                self.page.show_page(page)
        self._contents.show_table(table, self.place)
        for step, arrow in self._arrows.items():
            arrow.set_enabled(bool(self._visits[step]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(max(px(212), min(px(300), self.width() // 5)))
        self.page.fit(self.width() - self._side.maximumWidth())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        steps = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
        if event.button() in steps:
            self.retrace(steps[event.button()])

    def _visit(self) -> _Visit:
        return _Visit(self.place, self.page.text.is_writing, self.page.text.scrolled)

    def _turn_to(self, place: Place) -> None:
        self._controller.typing.collect()  # the focus may stay in the editor, which will show another page
        if place != self.place:
            self._visits = {-1: [*self._visits[-1], self._visit()][-_MOST_VISITS:], 1: []}
        self.place = Place(*place[:2])
        self.refresh(turned=True)

    def _add(self, action: a.Action, place: Place) -> None:
        if self._controller.dispatch(action):
            self._turn_to(place)
            self._shown.title.selectAll()
            self._shown.title.setFocus()

    def _fill_more(self, menu: Menu) -> None:
        fill_import(menu, self.window(), self._controller)
        table = self._controller.table
        has_any = bool(table.pages or table.prepared)
        menu.item(
            "Export…",
            partial(export_notes, self.window(), self._controller),
            "As Markdown, which Obsidian opens and another table imports.",
            enabled=has_any,
        )
        menu.item("Print…", partial(self._print, ""), enabled=has_any)
