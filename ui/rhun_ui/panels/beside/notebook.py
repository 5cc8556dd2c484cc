"""One page of the notebook, narrow enough to keep open beside the game."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import in_reading_order
from rhun_desktop.model.links import Directory, directory_of, named_page
from rhun_desktop.model.notebook import Page
from rhun_desktop.rules.notebook import jotting_page, writing_on
from rhun_desktop.text.place import Place
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.handout_menu import fill_handouts
from rhun_ui.panels.notebook.own_picture import OwnPicture
from rhun_ui.panels.notebook.page_text import PageText
from rhun_ui.present.words import A_PRIVATE_PAGE
from rhun_ui.widgets.controls import Button, MenuButton, Tabs
from rhun_ui.widgets.fields import Combo
from rhun_ui.widgets.layout import STRETCH, column, row, show_if
from rhun_ui.widgets.updating import skip_if_same


class NotebookBeside(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._page = jotting_page(controller.table)
        self._titles = Combo("Page of the notebook", ())
        self._titles.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._visited: list[tuple[str, int]] = []  # pages, and how far down each was read
        self._back = Button("Back", self._go_back, "quiet", "To the page before.", small=True)
        self._mode = Tabs("Read or write", ("Read", "Write"), pills=True)
        self._text = PageText(
            controller,
            limits.NOTES,
            lambda text: writing_on(controller.table, self._page, text=text),
            is_narrow=True,
        )
        self._text.editor.setPlaceholderText(A_PRIVATE_PAGE)
        self._picture = OwnPicture(
            controller, lambda **changes: writing_on(controller.table, self._page, **changes), most_height=110
        )
        self._show = MenuButton(
            "Show", lambda menu: fill_handouts(menu, self.window(), controller, self._page), small=True
        )
        self._show.set_kind("quiet")
        self._show.setAccessibleName("Show to the players")
        whole = Button(
            "Open the notebook",
            lambda: controller.sought.emit(Place("page", self._page.id), ""),
            "link",
            small=True,
        )
        self.setLayout(
            column(
                row(self._back, self._titles, gap=3, grow=self._titles),
                row(self._mode, STRETCH, self._show, whole, gap=0),
                self._picture,
                self._text,
                gap=4,
                grow=self._text,
            )
        )
        self._titles.currentIndexChanged.connect(lambda: self.turn_to(self._titles.value()))
        self._mode.currentChanged.connect(self._turn)
        self._mode.opened.connect(self.setFocus)
        self._text.turned.connect(lambda place: self.turn_to(place.key, place.field))
        controller.changed.connect(self._refresh)
        self.turn_to(self._page.id)

    def turn_to(self, page_id: str, heading: str = "") -> None:
        self._controller.typing.collect()
        if self._page.id != page_id and self._page.text:
            self._visited.append((self._page.id, self._text.scrolled))
        self._open(page_id, heading)

    def _go_back(self) -> None:
        self._controller.typing.collect()
        page_id, scrolled = self._visited.pop()
        self._open(page_id)
        self._text.reader.scroll_to(scrolled)

    def _open(self, page_id: str, heading: str = "") -> None:
        show_if(self._back, self._visited)
        self._page = page = self._find(page_id)
        with QSignalBlocker(self._mode):
            self._mode.setCurrentIndex(not page.text.strip())
        self._text.open(named_page(page), page.text, is_writing=not page.text.strip())
        self.setFocusProxy(self._text.field)
        self._refresh()
        if heading:
            self._text.go_to(heading, "")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._picture.fit(min(px(200), self.width()))

    def _find(self, page_id: str) -> Page:
        table = self._controller.table
        return next((each for each in table.pages if each.id == page_id), None) or jotting_page(table)

    def _turn(self) -> None:
        self._text.turn(to_writing=self._mode.currentIndex() == 1)
        self.setFocusProxy(self._text.field)

    def _refresh(self) -> None:
        if self.isVisible():
            table = self._controller.table
            self._page = page = self._find(self._page.id)
            self._list(directory_of(table.pages, table.pictures))
            show_if(self._show, self._controller.shows("Player screen"))
            self._titles.show_value(page.id)
            self._picture.show_of(page)
            self._text.show_text(named_page(page), page.text)

    @skip_if_same
    def _list(self, directory: Directory) -> None:
        jottings = named_page(jotting_page(self._controller.table))
        pages = [each for each in directory.by_id.values() if not each.is_picture and each.id != jottings.id]
        pages.sort(key=lambda each: in_reading_order(each.path))
        self._titles.set_options((each.path, each.id) for each in (jottings, *pages))
