"""The one search."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import counted
from rhun_desktop.text.search import MOST_LINES, MOST_PLACES, Found, search
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.found import FoundList
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import hint

_AFTER_TYPING = 150
_WHERE = "Looks through the notebook, the prepared Moments, every sheet and the diary."


class SearchDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Search", 720, 520)
        self._controller = controller
        self._words = Field("Search for", placeholder="A name, a place, any words")
        self._count = hint(_WHERE)
        self._list = FoundList("Found")
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_TYPING)
        self._timer.timeout.connect(self._search)
        self._words.textChanged.connect(lambda: self._timer.start())
        self._words.returnPressed.connect(self._go_to_first)
        self._list.chosen.connect(self._go_to)
        self.set_body(column(self._words, self._count, self._list), scrolls=False)
        self.add_cancel("Close")
        self._words.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._words.hasFocus():
            self._search()
            self._list.setFocus()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._timer.stop()
        words = self._words.text().strip()
        found = search(self._controller.table, self._controller.document.journal, words)
        self._list.show_found(found)
        self._list.setCurrentRow(0)
        said = f"Found in {counted(len(found), 'place')}." if found else "Not found. Try fewer words."
        if sum(each.place.book != "diary" for each in found) == MOST_PLACES:
            said += " There may be more: add a word."
        if sum(each.place.book == "diary" for each in found) == MOST_LINES:
            said += f" Of the diary, these are the latest {MOST_LINES}."
        self._count.setText(said if words else _WHERE)
        announce(self, self._count.text())

    def _go_to_first(self) -> None:
        self._search()
        self._list.choose()

    def _go_to(self, found: Found) -> None:
        self.accept()
        self._controller.sought.emit(found.place, self._words.text())
