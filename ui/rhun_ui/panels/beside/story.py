"""The latest of the story, and a box that is always ready to write in."""

from itertools import islice

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.text.diary import Diary, is_story
from rhun_desktop.text.place import Place
from rhun_ui.control.controller import Controller
from rhun_ui.panels.diary.book import Book
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.panels.tray.tray import GUTTER
from rhun_ui.present.story import rows_of
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import column, row, show_if

_LINES, _TOLD = 300, 16  # the latest. The Journal has the rest


class Story(QWidget):
    def __init__(self, controller: Controller, *above_the_box: QWidget) -> None:
        super().__init__()
        self._controller = controller
        self._told: object = None
        self.note = NoteBox(controller, is_slim=True)
        self.note.setObjectName("note")
        self.book = Book(controller, "The story", self.note)
        self.book.setMinimumHeight(1)  # in a low window it gives way to what is waiting
        self.book.unfolded.connect(self._tell)
        self._earlier = Button("Earlier, in the Journal", self._open_journal, "link", small=True)
        box = row(self.note, GUTTER, gap=0)
        self.setLayout(column(self._earlier, self.book, *above_the_box, box, gap=5, grow=self.book))
        self.setFocusProxy(self.note)

    def show_hero(self, hero_id: str | None) -> None:
        """None is everyone."""
        if hero_id != self.note.hero:
            self.note.hand_in()
            self.note.hero = hero_id
        if self._told != (hero_id, self._controller.document.revision):
            self._told = hero_id, self._controller.document.revision
            self._tell()

    def _tell(self) -> None:
        """The latest lines are enough to tell, since whatever undoes or corrects a line comes after it."""
        table, book = self._controller.table, self.book
        latest = self._controller.document.journal.lines[-_LINES:]
        told = (n for n in reversed(range(len(latest))) if is_story(latest[n]) and self._is_own(latest[n]))
        diary = Diary(Journal(latest[next(islice(told, _TOLD, None), -1) + 1 :]))
        lines = [each for each in enumerate(diary.journal) if self._is_own(each[1])]
        rows = rows_of(
            diary, lines, table, False, book.open_folds.__contains__, names_heroes=not self.note.hero
        )
        rows = [each for each in rows if each.style != "evening"]
        is_new = [each.line for each in rows[-1:]] != [each.line for each in book.list.rows[-1:]]
        show_if(self._earlier, len(diary.journal) < len(self._controller.document.journal))
        book.show_rows(diary, rows, is_new, "Your words and the results will be told here.")

    def _open_journal(self) -> None:
        first = next((row.line for row in self.book.list.rows if row.line), "")
        self._controller.sought.emit(Place("diary", first), "")

    def _is_own(self, line: Line) -> bool:
        return self.note.hero in (None, *line.heroes) or not line.heroes
