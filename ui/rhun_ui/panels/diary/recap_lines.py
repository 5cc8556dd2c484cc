"""Editing a recap: which lines go, and paragraphs to add. Each edit is a change to the journal."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.rules.actions import StrikeLine
from rhun_desktop.rules.notes import telling
from rhun_desktop.text.diary import is_story
from rhun_desktop.text.story import frames_a_moment
from rhun_ui.art.theme import colours, font
from rhun_ui.control.controller import Controller
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import hint

_MOST = 2_000  # lines


class RecapLines(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._lines: list[Line] = []
        self._list = QListWidget()
        self._list.setAccessibleName("Lines of the recap")
        self._list.setProperty("paper", True)
        self._list.setFont(font())
        self._list.setWordWrap(True)
        self._list.setSpacing(2)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.note = NoteBox(controller, is_for_recap=True)
        about = hint("The players get what is ticked. Choose a line to write a paragraph after it.")
        self.setLayout(column(about, self._list, self.note, grow=self._list))
        # Queued, since the list is filled anew as the journal changes.
        self._list.itemChanged.connect(self._tick, Qt.ConnectionType.QueuedConnection)
        self._list.currentRowChanged.connect(self._place_note)
        self.note.added.connect(self._go_on_after_it)

    def show_lines(self, journal: Journal, numbers: range, public: Journal) -> None:
        told = {line.id for line in public}
        lines = list(_to_choose_from(journal, numbers, told))[-_MOST:]
        corrected = journal.corrections()
        chosen = self._lines[self._list.currentRow()].id if self._list.currentRow() >= 0 else ""
        with QSignalBlocker(self._list):
            while self._list.count() > len(lines):
                self._list.takeItem(len(lines))
            for place, line in enumerate(lines):
                item = self._list.item(place) or QListWidgetItem(self._list)
                is_private = line.private and line.id not in told
                item.setText(
                    ("Private: " if is_private else "") + clipped(corrected.get(line.id, line).text, 400)
                )
                item.setCheckState(Qt.CheckState.Checked if line.id in told else Qt.CheckState.Unchecked)
                item.setForeground(QColor(colours().text if line.id in told else colours().muted))
            self._lines = lines
            self._list.setCurrentRow(next((n for n, line in enumerate(lines) if line.id == chosen), -1))
        self._place_note()

    def _place_note(self) -> None:
        if self._lines:
            self.note.place_after(self._lines[self._list.currentRow()])

    def _go_on_after_it(self) -> None:
        """So that paragraphs stand in the order in which they are written."""
        newest = self._controller.document.journal[-1].id
        self._list.setCurrentRow(next((n for n, line in enumerate(self._lines) if line.id == newest), -1))
        self._place_note()

    def _tick(self, item: QListWidgetItem) -> None:
        line, is_told = self._lines[self._list.row(item)], item.checkState() == Qt.CheckState.Checked
        self._controller.dispatch(*telling(self._controller.document.journal, line, is_told))


def _to_choose_from(journal: Journal, numbers: range, told: set[str]) -> Iterator[Line]:
    """What is told, the private notes, and what was left out by hand."""
    undone = journal.withdrawn().gestures
    by_hand = {struck for line in journal if line.kind == StrikeLine.kind for struck in line.strikes}
    for line in journal.lines[numbers.start : numbers.stop]:
        can_be_told = line.mark == "note" or (line.id in by_hand and not line.private)
        if is_story(line) and not frames_a_moment(line) and line.gesture not in undone:
            yield from [line] if line.id in told or can_be_told else []
