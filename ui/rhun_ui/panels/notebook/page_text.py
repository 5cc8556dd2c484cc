"""A text of the notebook, read or written, and what a click in it does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ids import find_entry, new_id
from rhun_desktop.model.links import Destination, Directory, Named, directory_of, without_ending
from rhun_desktop.model.notebook import Page, Picture
from rhun_desktop.rules import actions as a
from rhun_desktop.sharing.handouts import Pointed
from rhun_desktop.storage.album import album_of
from rhun_desktop.text.picking import choices_at, pick
from rhun_desktop.text.place import Place
from rhun_desktop.text.rendering import NOWHERE, Box, Choices, NoPage, Target, heading_key, ticked
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.found_words import select_words
from rhun_ui.panels.notebook.editor import PageEditor
from rhun_ui.panels.notebook.handouts import show_to_players
from rhun_ui.panels.notebook.pointer import SHOW_PASSAGE, PassagePointer
from rhun_ui.panels.notebook.reader import Reader
from rhun_ui.panels.notebook.typeset import Typeset, on_screen
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.layout import Flow, Panel, clear, column, show_if, show_only
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.updating import skip_if_same

_HOW = (
    "# Heading     - List     - [ ] Task     **bold**     [[ a link     > Read aloud     > [!secret] Hidden"
)


class _Read(NamedTuple):
    text: str
    front_matter: str
    own: Named
    directory: Directory
    pictures: tuple[Picture, ...]
    room: QSize | None  # for its pictures, if it may have any


class PageText(QWidget):
    turned = Signal(object)  # to the Place that a link leads to

    def __init__(
        self, controller: Controller, most: int, edit: Callable[[str], a.Action], is_narrow: bool = False
    ) -> None:
        super().__init__()
        self._controller, self._edit = controller, edit
        self._own, self._text = NOWHERE, ""
        self.is_writing = False
        self._top_when_read = -1  # the reader's scroll as the editor was left
        self.reader = Reader("The page")
        self._pointer = PassagePointer(self.reader, self._show_passage)
        self.editor = PageEditor(controller, "Text of the page", most, edit)
        self.editor.setProperty("paper", True)
        self._how = hint("" if is_narrow else _HOW)
        self._said = Label(size=15, wrap=True)
        self._answers = Flow(gap=4)
        self._answer = Panel(column(self._said, self._answers, margin=8), "gold")
        self._answer.hide()
        self.setLayout(column(self.reader, self.editor, self._how, self._answer, gap=4))
        self._resized = QTimer(self, singleShot=True, interval=60)
        self._resized.timeout.connect(self._refresh)
        self.reader.resized.connect(lambda: self._resized.start() if "![" in self._text else None)
        self.reader.followed.connect(self._follow)
        self.reader.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.reader.customContextMenuRequested.connect(self._offer_menu)

    @property
    def field(self) -> Reader | PageEditor:
        return self.editor if self.is_writing else self.reader

    def open(self, own: Named, text: str, is_writing: bool) -> None:
        self.is_writing, self._top_when_read = is_writing, -1
        self.show_text(own, text)
        self.scroll_to(0)

    def show_text(self, own: Named, text: str) -> None:
        if is_another := own.id != self._own.id:
            show_if(self._answer, False)
        self._own, self._text = own, text
        self._refresh(keep_place=not is_another)

    def turn(self, to_writing: bool) -> None:
        """The same lines stay in view."""
        if to_writing == self.is_writing:
            return
        self._controller.typing.collect()
        has_moved = self.scrolled != self._top_when_read
        line = (
            self.reader.line_at(QPoint(0, px(6)))
            if to_writing
            else self.editor.firstVisibleBlock().blockNumber()
        )
        self.is_writing = to_writing
        self._refresh()
        if not to_writing:
            self.reader.show_line(line)
            self._top_when_read = self.scrolled
        elif has_moved:
            self.editor.show_line(line)

    @property
    def scrolled(self) -> int:
        return self.field.verticalScrollBar().value()

    def scroll_to(self, place: int) -> None:
        if self.is_writing:
            self.editor.verticalScrollBar().setValue(place)
        else:
            self.reader.scroll_to(place)

    def go_to(self, heading: str, words: str) -> None:
        self.field.setFocus()
        headings = (
            self.reader.typeset.rendered.headings if self.reader.typeset and not self.is_writing else {}
        )
        if heading and heading_key(heading) in headings:
            self.reader.show_line(headings[heading_key(heading)])
        select_words(self.field, words)

    def scroll_to_heading(self, first_word: str) -> None:
        """If one begins so. The keyboard stays where it is."""
        headings = (
            self.reader.typeset.rendered.headings if self.reader.typeset and not self.is_writing else {}
        )
        for line in [line for key, line in headings.items() if key.startswith(heading_key(first_word))][:1]:
            self.reader.show_line(line)

    def _refresh(self, keep_place: bool = True) -> None:
        table = self._controller.table
        writing = self.is_writing
        show_only({self.editor: writing, self._how: writing and self._how.text(), self.reader: not writing})
        if writing:
            show_if(self._answer, False)
            self.editor.show_page(self._own, self._text)
            return
        self._pointer.offer_in(self._text if self._controller.shows("Player screen") else "")
        if layout := self.layout():
            layout.activate()
        room = self.reader.viewport().size() - QSize(px(40), px(20)) if "![" in self._text else None
        place = self.scrolled if keep_place else 0
        front_matter = next((each.front_matter for each in table.pages if each.id == self._own.id), "")
        directory = directory_of(table.pages, table.pictures)
        self._read(_Read(self._text, front_matter, self._own, directory, table.pictures, room))
        if place != self.scrolled:
            self.reader.scroll_to(place)

    @skip_if_same
    def _read(self, read: _Read) -> None:
        room = (read.room or QSize()).expandedTo(QSize(px(120), px(120)))
        setting = on_screen()._replace(is_live=True, room=room, sharpness=self.devicePixelRatioF())
        typeset = Typeset(
            read.text, setting, read.directory, read.own, read.pictures, front_matter=read.front_matter
        )
        if self._controller.shows("Player screen"):
            margins = typeset.rootFrame().frameFormat()
            margins.setRightMargin(self._pointer.sizeHint().width() + px(4))
            typeset.rootFrame().setFrameFormat(margins)
        self.reader.show_document(typeset, album_of(self._controller.file.path))

    def _follow(self, target: Target) -> None:
        match target:
            case Destination(named, _) if named.is_picture:
                self._zoom(named)
            case Destination(named, heading):
                self.turned.emit(Place("page", named.id, heading))
            case NoPage(wanted):
                self._tell(
                    f"There is no page called “{wanted.partition('#')[0]}” yet.",
                    ("Make it", partial(self._make, wanted)),
                )
            case Box(line):
                self._tick(line)
            case Choices(line):
                self._pick(line)

    def _zoom(self, named: Named) -> None:
        from rhun_ui.panels.notebook.zoom import ZoomDialog

        if picture := find_entry(self._controller.table.pictures, named.id):
            ZoomDialog(
                self.window(), self._controller, picture.name, picture.preview, picture.full_size
            ).open()

    def _show_passage(self, line: int) -> None:
        show_to_players(self._controller, Pointed(text=self._text, line=line, folder=self._own.folder))

    def _tick(self, line: int) -> None:
        """The keyboard stays on the box."""
        before = self.reader.textCursor()
        start, end = before.anchor(), before.position()
        self._controller.dispatch(
            self._edit(ticked(self._text, line)), typing=f"{self._own.id} boxes", after_pause=True
        )
        place, cursor = self.scrolled, self.reader.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, cursor.MoveMode.KeepAnchor)
        self.reader.setTextCursor(cursor)
        self.reader.scroll_to(place)

    def _make(self, wanted: str) -> None:
        folder, _, title = without_ending(wanted.partition("#")[0]).rpartition("/")
        title = title.strip()[: limits.NAME].strip() or "New page"
        page = Page(id=new_id(), title=title, folder=(folder or self._own.folder)[: limits.FOLDER])
        if self._controller.dispatch(a.AddPage(page=page)):
            self.turned.emit(Place("page", page.id))

    def _pick(self, line: int) -> None:
        if not (entry := pick(self._text, line, self._controller.document.dice)):
            self._tell("There is nothing there to pick from.")
            return
        note = a.AddNote(text=clipped(f"{self._own.title}: {entry}", limits.JOURNAL_TEXT))
        writing = partial(self._controller.dispatch, note)
        self._tell(
            clipped(entry, 400),
            ("Pick again", partial(self._pick, line)),
            ("Put it in the journal", partial(self._end, writing)),
        )

    def _tell(self, text: str, *answers: tuple[str, Run]) -> None:
        had_focus = self._answer.isAncestorOf(self.window().focusWidget())
        clear(self._answers)
        buttons = [Button(*answer, small=True) for answer in answers]
        for button in (*buttons, Button("Close", partial(self._end, lambda: None), "quiet", small=True)):
            self._answers.addWidget(button)
            button.show()
        self._said.setText(text)
        self._answer.show()
        if had_focus and buttons:
            buttons[0].setFocus()
        announce(self, text)

    def _end(self, then: Run) -> None:
        self._answer.hide()
        self.reader.setFocus()
        then()

    def _offer_menu(self, point: QPoint) -> None:
        """It also reaches a list within a list."""
        menu = self.reader.createStandardContextMenu()
        for action in menu.actions():
            action.setVisible(action.isEnabled())
        if (line := choices_at(self._text, self.reader.line_at(point))) is not None:
            menu.addAction("Pick one", partial(self._pick, line))
        if lines := self._pointer.passage_at(self.reader.cursorForPosition(point), self._text):
            menu.addAction(SHOW_PASSAGE, partial(self._show_passage, lines[0]))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.reader.viewport().mapToGlobal(point))
