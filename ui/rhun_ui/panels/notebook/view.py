"""The notebook, with the whole window: its contents beside one page or one prepared Moment."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.rules import actions as a
from rhun_desktop.text.search import Place
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.contents import FIRST, Contents
from rhun_ui.panels.notebook.page import PageView
from rhun_ui.panels.notebook.prepared import PreparedView
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.layout import Panel, View, column, row, show_only
from rhun_ui.widgets.text import Elided


class NotebookView(View):
    def __init__(self, controller: Controller, back_to_play: Run) -> None:
        super().__init__()
        self.setAccessibleName("The notebook")
        self._controller = controller
        self._place = FIRST
        self._names: list[str] = []  # of all that are like the one in view, as last shown
        self._contents = Contents()
        self._contents.chosen.connect(self._turn_to)
        self.page = PageView(controller)
        self._prepared = PreparedView(controller, back_to_play)
        title = Elided("Notebook", 20, bold=True, display=True)
        back = Button("Back to play", back_to_play, about="Esc does the same.", small=True)
        adding = (Button("Add a page", self.add_page), Button("Prepare a Moment", self.prepare_moment))
        self._side = Panel(
            column(row(4, title, back, grow=title), self._contents, *adding, margin=10, grow=self._contents)
        )
        self._side.setAccessibleName("Notebook")
        layout = row(self._side, gap=8)
        for part in (self.page, self._prepared):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.addWidget(part, 1)
        self.setLayout(layout)
        self.setMinimumSize(px(700), px(300))
        self.page.open(None, "")

    @property
    def _shown(self) -> PageView | PreparedView:
        return self._prepared if self._place.book == "prepared" else self.page

    def panels(self) -> list[QWidget]:
        return [self._side, self._shown]

    def go_to(self, place: Place | None, words: str = "") -> None:
        """None stays where it was left."""
        self._turn_to(place or self._place)
        self._shown.take_focus(words)

    def add_page(self) -> None:
        title = unused_name("New page", (each.title for each in self._controller.table.pages), limits.NAME)
        self._add(a.AddPage(page=Page(title=title)), Place("page", title))

    def prepare_moment(self) -> None:
        name = unused_name("New Moment", (each.name for each in self._controller.table.prepared), limits.NAME)
        self._add(a.AddPrepared(moment=PreparedMoment(name=name)), Place("prepared", name))

    def take_picture(self, picture: Callable[[], str]) -> None:
        if self._shown is self.page:
            self.page.take_picture(picture)
        else:
            self._controller.refused.emit("Only a page has a picture.")

    def refresh(self, turned: bool = False) -> None:
        table = self._controller.table
        before = self._place
        self._follow_renaming()
        book, name = self._place[:2]
        number = self._names.index(name) if name else None
        owner = f"{book} {number}"
        if book == "prepared" and number is not None:
            self._prepared.show_moment(table.prepared[number], owner)
        else:
            page = None if number is None else table.pages[number]
            is_another = turned or (before != FIRST and self._place == FIRST)
            (self.page.open if is_another else self.page.show_page)(page, owner)
        self._contents.show_table(table, self._place)
        show_only({part: part is self._shown for part in (self.page, self._prepared)})

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(max(px(212), min(px(300), self.width() // 5)))
        self.page.fit(self.width() - self._side.maximumWidth())

    def _follow_renaming(self) -> None:
        """A name that is gone was changed, if as many are left. Otherwise the first page takes its place."""
        table = self._controller.table
        book, name = self._place[:2]
        names = [each.name for each in (table.prepared if book == "prepared" else table.pages)]
        if name and name not in names:
            was_renamed = name in self._names and len(names) == len(self._names)
            self._place = Place(book, names[self._names.index(name)]) if was_renamed else FIRST
        self._names = names

    def _turn_to(self, place: Place) -> None:
        self._controller.collect_typing.emit()
        self._place = place
        self.refresh(turned=True)

    def _add(self, action: a.Action, place: Place) -> None:
        if self._controller.dispatch(action):
            self._turn_to(place)
            self._shown.title.selectAll()
            self._shown.title.setFocus()
