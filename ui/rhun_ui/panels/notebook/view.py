"""The notebook, with the whole window: its contents beside one page or one prepared Moment."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.ids import find_entry, new_id
from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.notebook import jotting_page
from rhun_desktop.text.search import Place
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.contents import Contents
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
        self._place = Place("page", "")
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

    @property
    def _shown(self) -> PageView | PreparedView:
        return self._prepared if self._place.book == "prepared" else self.page

    def panels(self) -> list[QWidget]:
        return [self._side, self._shown]

    def go_to(self, place: Place | None, words: str = "") -> None:
        """None stays where it was left."""
        self._controller.typing.collect()  # the focus may stay in the editor, which will show another page
        self._turn_to(place or self._place)
        self._shown.take_focus(words)

    def add_page(self) -> None:
        title = unused_name("New page", (each.title for each in self._controller.table.pages), limits.NAME)
        page = Page(id=new_id(), title=title)
        self._add(a.AddPage(page=page), Place("page", page.id))

    def prepare_moment(self) -> None:
        name = unused_name("New Moment", (each.name for each in self._controller.table.prepared), limits.NAME)
        moment = PreparedMoment(id=new_id(), name=name)
        self._add(a.AddPrepared(moment=moment), Place("prepared", moment.id))

    def take_picture(self, picture: Callable[[], str]) -> None:
        if self._shown is self.page:
            self.page.take_picture(picture)
        else:
            self._controller.refused.emit("Only a page has a picture.")

    def refresh(self, turned: bool = False) -> None:
        table = self._controller.table
        book, key = self._place[:2]
        if book == "prepared" and (moment := find_entry(table.prepared, key)):
            self._prepared.show_moment(moment)
        else:
            # In place of one that is gone comes the first page, or else a blank one to write on.
            page = find_entry(table.pages, key) or next(iter(table.pages), jotting_page(table))
            self._place = Place("page", page.id)
            (self.page.open if turned or page.id != key else self.page.show_page)(page)
        self._contents.show_table(table, self._place)
        show_only({part: part is self._shown for part in (self.page, self._prepared)})

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(max(px(212), min(px(300), self.width() // 5)))
        self.page.fit(self.width() - self._side.maximumWidth())

    def _turn_to(self, place: Place) -> None:
        self._place = place
        self.refresh(turned=True)

    def _add(self, action: a.Action, place: Place) -> None:
        if self._controller.dispatch(action):
            self._turn_to(place)
            self._shown.title.selectAll()
            self._shown.title.setFocus()
