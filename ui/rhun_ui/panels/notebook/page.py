"""One page of the notebook, to read or to write."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model import limits
from rhun_desktop.model.notebook import Page
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.notebook import jotting_page, writing_on
from rhun_desktop.storage.errors import FileError
from rhun_desktop.text.links import links_in
from rhun_desktop.text.search import mentioned_in
from rhun_ui.art.portraits import decoded
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine
from rhun_ui.control.live_text import Writing
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.notebook.found import FoundList
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Tabs
from rhun_ui.widgets.dialog import choose_to_open
from rhun_ui.widgets.layout import STRETCH, Panel, boxed, column, row, show_only
from rhun_ui.widgets.markdown import Reader
from rhun_ui.widgets.picture_frame import PictureFrame
from rhun_ui.widgets.pictures import NoPicture, pasted_portrait, picture_files, portrait_from
from rhun_ui.widgets.text import heading, hint
from rhun_ui.widgets.text_box import select_words
from rhun_ui.widgets.updating import skip_if_same

_KINDS = ("Person", "Place", "Plot thread", "Faction", "Thing")
_SIDE = 250
_HOW = "# Heading     - List     *emphasis*     **bold**     Another page’s title becomes a link."


class PageView(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self._controller = controller
        self._page = jotting_page(controller.table)
        self._build_top()
        self._build_side()
        self._reader = Reader("The page")
        self._reader.followed.connect(controller.open_page)
        self._text = Writing(
            controller, "Text of the page", limits.NOTES, lambda text: self._editing(text=text)
        )
        self._text.setFont(font(15))
        self._text.setPlaceholderText(f"Write here. It is private. {PRIVATE}")
        self._how = hint(_HOW)
        text = column(self._reader, self._text, self._how, gap=4)
        self.setLayout(column(self._top, row(text, self._side, gap=14, grow=text), gap=8, margin=12))

    def _build_top(self) -> None:
        controller = self._controller
        self.title = LiveLine(controller, "Title", limits.NAME, lambda title: self._editing(title=title))
        self.title.setProperty("bare", True)
        self.title.setFont(font(24, True, True))
        self.title.setFixedHeight(px(38))
        self.title.returnPressed.connect(self.take_focus)
        self._kind = LiveLine(
            controller, "Kind", limits.NAME, lambda kind: self._editing(page_kind=kind), "Kind"
        )
        self._kind.setFixedWidth(px(116))
        kinds = MenuButton("", self._fill_kinds, "Pages are listed by kind.")
        kinds.setAccessibleName("Kinds of page")
        self._mode = Tabs("Read or write", ("Read", "Write"), pills=True)
        self._mode.currentChanged.connect(self._turn)
        self._mode.opened.connect(self.take_focus)
        self._more = MenuButton("", self._fill_more, "The picture, and deleting the page.", arrow=False)
        self._more.setAccessibleName("More for this page")
        self._top = row(
            self.title, row(self._kind, kinds, gap=1), self._mode, self._more, gap=8, grow=self.title
        )

    def _build_side(self) -> None:
        self._picture = PictureFrame()
        self._picture.setAccessibleName("The page’s picture")
        self._picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._add_picture = Button("Add a picture…", self._choose_picture, about="Or drop one on the page.")
        about = "Puts the title and the picture on the player screen. The text never goes there."
        self._show = Button("Show to the players", self._show_to_players, about=about)
        self._mentions = FoundList("Mentioned in")
        self._mentions_of = ""
        self._mentions.chosen.connect(lambda place: self._controller.sought.emit(place, self.title.text()))
        self._nowhere = hint("Nowhere yet. Write its title in a note or on another page.")
        parts = (self._picture, self._add_picture, self._show, 8, heading("Mentioned in"), self._nowhere)
        layout = column(*parts, self._mentions, STRETCH)
        layout.setStretchFactor(self._mentions, 1000)
        self._side = boxed(layout)

    @property
    def _is_writing(self) -> bool:
        return self._mode.currentIndex() == 1

    def open(self, page: Page) -> None:
        """A page that has no text yet opens to be written."""
        with QSignalBlocker(self._mode):
            self._mode.setCurrentIndex(0 if page.text.strip() else 1)
        self._mentions_of = ""
        self.show_page(page)

    def show_page(self, page: Page) -> None:
        self._page = page
        self.title.show_text(page.id, page.title)
        self._kind.show_text(page.id, page.kind)
        self._show_picture(page.portrait)
        self._text.show_text(page.id, page.text)
        if not self._is_writing:
            others = tuple(each.title for each in self._controller.table.pages if each is not page)
            self._read((page.text, others))
        # They are not looked for again at every key of the text.
        if not self._is_writing or page.title != self._mentions_of:
            self._list_mentions(page)
        show_only(
            {
                **dict.fromkeys((self._text, self._how), self._is_writing),
                self._reader: not self._is_writing,
                self._show: self._controller.shows("Player screen"),
            }
        )

    def take_focus(self, words: str = "") -> None:
        text = self._text if self._is_writing else self._reader
        text.setFocus()
        select_words(text, words)

    def take_picture(self, picture: Callable[[], str]) -> None:
        try:
            self._controller.dispatch(self._editing(portrait=picture()))
        except (FileError, NoPicture) as error:
            self._controller.refused.emit(str(error))

    def fit(self, width: int) -> None:
        self._side.setFixedWidth(max(px(150), min(px(_SIDE) + (width - px(1100)) // 6, width // 3)))
        self._fit_picture()

    @skip_if_same
    def _read(self, text_and_titles: tuple[str, tuple[str, ...]]) -> None:
        text, titles = text_and_titles
        self._reader.show_markdown(text, partial(links_in, titles=titles))

    @skip_if_same
    def _show_picture(self, portrait: str) -> None:
        self._picture.show_picture(decoded(portrait))
        self._fit_picture()
        show_only({self._picture: portrait, self._add_picture: not portrait})

    def _fit_picture(self) -> None:
        size, width = self._picture.image.size(), self._side.maximumWidth()
        self._picture.setFixedHeight(min(px(280), width * size.height() // max(1, size.width())))

    def _list_mentions(self, page: Page) -> None:
        self._mentions_of = page.title
        found = mentioned_in(self._controller.table, self._controller.document.journal, page)
        self._mentions.show_found(found)
        show_only({self._mentions: found, self._nowhere: not found})

    def _turn(self) -> None:
        self.show_page(self._page)

    def _editing(self, **changes: Any) -> a.Action:
        return writing_on(self._controller.table, self._page, **changes)

    def _fill_kinds(self, menu: Menu) -> None:
        used = (page.kind for page in self._controller.table.pages if page.kind)
        for kind in dict.fromkeys((*_KINDS, *used)):
            menu.item(kind, partial(self._controller.dispatch, self._editing(page_kind=kind)))

    def _fill_more(self, menu: Menu) -> None:
        menu.item("Choose a picture…", self._choose_picture)
        menu.item("Paste a picture", lambda: self.take_picture(pasted_portrait))
        if self._page.portrait:
            offer_item(menu, self._controller, "Remove the picture", self._editing(portrait=""))
        menu.item("Show to the players", self._show_to_players)
        menu.addSeparator()
        deleting = a.DeletePage(page=self._page.id)
        offer_item(
            menu,
            self._controller,
            "Delete the page",
            deleting,
            about="Undo brings it back, and so does Earlier versions.",
        )

    def _choose_picture(self) -> None:
        def take(path: Path) -> None:
            self.take_picture(lambda: portrait_from(path))

        choose_to_open(self, "Choose a picture", Path.home(), picture_files(), take)

    def _show_to_players(self) -> None:
        self._controller.showing.show(self._page.title, decoded(self._page.portrait))
