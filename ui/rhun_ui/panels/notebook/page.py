"""One page of the notebook, to read or to write."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker

from rhun_desktop.model import limits
from rhun_desktop.model.links import named_page
from rhun_desktop.model.notebook import Page
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.notebook import jotting_page, writing_on
from rhun_desktop.text.front_matter import other_keys
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.notebook.handout_menu import fill_handouts
from rhun_ui.panels.notebook.mentions import Mentions
from rhun_ui.panels.notebook.own_picture import OwnPicture, choose_picture
from rhun_ui.panels.notebook.page_text import PageText
from rhun_ui.present.words import A_PRIVATE_PAGE
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Tabs
from rhun_ui.widgets.layout import Panel, boxed, column, row, show_if, show_only
from rhun_ui.widgets.pictures import Given
from rhun_ui.widgets.text import Label, hint, set_tip

_KINDS = ("Person", "Place", "Plot thread", "Faction", "Thing")
_SIDE = 250


class PageView(Panel):
    def __init__(self, controller: Controller, print_it: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self._controller, self._print = controller, print_it
        self._page = jotting_page(controller.table)
        self.text = PageText(controller, limits.NOTES, lambda text: self._editing(text=text))
        self.text.editor.setPlaceholderText(A_PRIVATE_PAGE)
        self.text.turned.connect(lambda place: controller.sought.emit(place, ""))
        self._build_top()
        self._build_details()
        self._build_side()
        body = row(self.text, self.side, gap=14, grow=self.text)
        self.setLayout(column(self._top, self._details, body, gap=4, margin=12, grow=body))

    def _build_top(self) -> None:
        self.title = LiveLine(
            self._controller, "Title", limits.NAME, lambda title: self._editing(title=title), at_the_end=True
        )
        self.title.setProperty("bare", True)
        self.title.setFont(font(26, True, True))
        self.title.setFixedHeight(px(40))
        self.title.returnPressed.connect(self.take_focus)
        self._mode = Tabs("Read or write", ("Read", "Write"), pills=True)
        self._mode.currentChanged.connect(self._turn)
        self._mode.opened.connect(self.take_focus)
        more = MenuButton("", self._fill_more, "Pictures, printing, and deleting the page.", arrow=False)
        more.setAccessibleName("More for this page")
        self._top = row(self.title, self._mode, more, gap=8, grow=self.title)

    def _build_details(self) -> None:
        """One quiet line to read, which is fields while the page is written."""
        line = partial(LiveLine, self._controller)
        self._kind = line("Kind", limits.NAME, lambda kind: self._editing(page_kind=kind), "Kind", True)
        self._folder = line(
            "Folder", limits.FOLDER, lambda folder: self._editing(folder=folder), "Folder", True
        )
        self._aliases = line(
            "Other names", limits.ALIASES * (limits.NAME + 2), self._aliased, "Other names, with commas", True
        )
        self._shown_as = line(
            "Title for the players",
            limits.NAME,
            lambda title: self._editing(shown_as=title),
            "Title for the players",
            True,
        )
        set_tip(self._shown_as, "The player screen has this in place of the title.")
        set_tip(self._aliases, "Each is a link to this page, as its title is.")
        for field in (self._kind, self._folder, self._aliases, self._shown_as):
            field.setFont(font(SMALL))
        for field in (self._kind, self._folder):
            field.setFixedWidth(px(130))
        self._aliases.setMaximumWidth(px(470))
        self._shown_as.setFixedWidth(px(150))
        kinds = MenuButton("", self._fill_kinds, "Pages are listed by kind.")
        kinds.setAccessibleName("Kinds of page")
        self._fields = boxed(
            row(
                4,
                row(self._kind, kinds, gap=1),
                self._folder,
                self._aliases,
                self._shown_as,
                None,
                grow=self._aliases,
            )
        )
        self._about: Label = hint()
        self._about.setContentsMargins(px(6), 0, 0, 0)
        self._details = column(self._about, self._fields)

    def _build_side(self) -> None:
        self.picture = OwnPicture(self._controller, self._editing)
        self._add_picture = Button("Add a picture…", self.picture.choose, about="Or drop one on the page.")
        self._show = MenuButton("Show to the players", self._fill_handouts, "A picture, or the title.")
        self._mentions = Mentions(self._controller)
        self._mentions_of: object = None
        parts = (self.picture, self._add_picture, self._show, 8, self._mentions)
        self.side = boxed(column(*parts, grow=self._mentions))

    def open(self, page: Page, is_writing: bool | None = None) -> None:
        """A page that has no text yet opens to be written."""
        is_writing = not (page.text.strip() or page.front_matter) if is_writing is None else is_writing
        with QSignalBlocker(self._mode):
            self._mode.setCurrentIndex(is_writing)
        self._mentions_of = None
        self._page = page
        self.text.open(named_page(page), page.text, is_writing)
        self.show_page(page)

    def show_page(self, page: Page) -> None:
        self._page = page
        is_writing = self.text.is_writing
        self.title.show_text(page.id, page.title)
        self._kind.show_text(page.id, page.kind)
        self._folder.show_text(page.id, page.folder)
        self._aliases.show_text(page.id, ", ".join(page.aliases))
        self._shown_as.show_text(page.id, page.shown_as)
        show_if(self._shown_as, page.shown_as or self._controller.shows("Player screen"))
        shown_as = f"to the players, {page.shown_as}" if page.shown_as else ""
        also = f"also {', '.join(page.aliases)}" if page.aliases else ""
        self._about.setText("  ·  ".join(filter(None, (page.kind, page.folder, also, shown_as))))
        self.picture.show_of(page)
        show_only({self._fields: is_writing, self._about: not is_writing and self._about.text()})
        show_if(self._add_picture, is_writing and not page.portrait)
        show_if(self._show, self._controller.shows("Player screen"))
        self.text.show_text(named_page(page), page.text)
        # They are not looked for again at every key of the text.
        if not is_writing or named_page(page) != self._mentions_of:
            self._mentions_of = named_page(page)
            self._mentions.look_for(page)

    def take_focus(self, words: str = "", heading: str = "") -> None:
        self.text.go_to(heading, words)

    def fit(self, width: int) -> None:
        self.side.setFixedWidth(max(px(150), min(px(_SIDE) + (width - px(1100)) // 6, width // 3)))
        self.picture.fit(self.side.maximumWidth())

    def _turn(self) -> None:
        self.text.turn(to_writing=self._mode.currentIndex() == 1)
        self.show_page(self._page)

    def _editing(self, **changes: Any) -> a.Action:
        return writing_on(self._controller.table, self._page, **changes)

    def _aliased(self, typed: str) -> a.Action:
        """A name that came with a comma in it stays whole."""
        whole = (re.escape(each) for each in self._page.aliases if "," in each)
        names = re.findall("|".join((*(rf"\s*{each}\s*(?=,|$)" for each in whole), "[^,]+")), typed)
        return self._editing(aliases=[each for each in names if each.strip()])

    def _fill_handouts(self, menu: Menu) -> None:
        fill_handouts(menu, self.window(), self._controller, self._page)

    def _fill_kinds(self, menu: Menu) -> None:
        used = (page.kind for page in self._controller.table.pages if page.kind)
        for kind in dict.fromkeys((*_KINDS, *used)):
            menu.item(kind, partial(self._controller.dispatch, self._editing(page_kind=kind)))

    def _fill_more(self, menu: Menu) -> None:
        menu.item(
            "Put a picture in the text…",
            partial(choose_picture, self, self._insert_picture),
            "Or paste or drop one there.",
        )
        self.picture.fill_menu(menu)
        lines = "".join(f"**{key}:** {value}\n" for key, value in other_keys(self._page.front_matter))
        if lines and len(text := f"{lines}\n{self._page.text}") <= limits.NOTES:
            moving = self._editing(text=text, front_matter="")
            about = "To edit what came as front matter. An export then has it as text."
            offer_item(menu, self._controller, "Move its properties into the text", moving, about=about)
        menu.addSeparator()
        handouts = Menu(menu, self._fill_handouts)
        handouts.setTitle("Show to the players")
        menu.addMenu(handouts)
        menu.item("Print…", partial(self._print, self._page.id))
        menu.addSeparator()
        about = "Undo brings it back, and so does Earlier versions."
        offer_item(menu, self._controller, "Delete the page", a.DeletePage(page=self._page.id), about=about)

    def _insert_picture(self, picture: Callable[[], Given]) -> None:
        self._mode.setCurrentIndex(1)
        self.text.editor.insert_picture(picture)
        self.take_focus()
