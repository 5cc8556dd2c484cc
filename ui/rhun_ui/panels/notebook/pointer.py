"""A button that appears beside the passage under the pointer, to show it to the players."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QColor, QMouseEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextEdit

from rhun_desktop.text.passages import passages_in
from rhun_ui.art.theme import colours, px
from rhun_ui.panels.notebook.reader import Reader
from rhun_ui.widgets.controls import Button

SHOW_PASSAGE = "Show this passage"


class PassagePointer(Button):
    def __init__(self, reader: Reader, show: Callable[[int], object]) -> None:
        """`show` gets a line of the passage."""
        about = "Only its words go to the player screen: no link’s target, picture or callout."
        super().__init__("Show", lambda: show(self._lines[0]), "primary", about, small=True)
        self.setAccessibleName(SHOW_PASSAGE)
        self.setParent(reader.viewport())
        self._reader, self._text, self._lines = reader, "", range(0)
        reader.viewport().installEventFilter(self)
        reader.verticalScrollBar().valueChanged.connect(self._put_away)
        self.hide()

    def offer_in(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._put_away()

    def passage_at(self, cursor: QTextCursor, text: str) -> range:
        line = self._reader.line_of(cursor)
        return next((each for each in passages_in(text) if line in each), range(0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and isinstance(event, QMouseEvent) and self._text:
            self._point_at(event.position().toPoint())
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.Resize):
            self._put_away()
        return False

    def _point_at(self, point: QPoint) -> None:
        reader = self._reader
        cursor = reader.cursorForPosition(point)
        lines = self.passage_at(cursor, self._text)
        if not lines:
            self._put_away()
        elif lines != self._lines:
            self._lines = lines
            blocks = sorted(self._blocks(cursor.block()), key=QTextBlock.position)
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(blocks[0])
            mark.cursor.setPosition(
                blocks[-1].position() + blocks[-1].length() - 1, QTextCursor.MoveMode.KeepAnchor
            )
            mark.format.setBackground(QColor(colours().gold_ground))
            reader.setExtraSelections([mark])
            self.adjustSize()
            top = reader.cursorRect(QTextCursor(blocks[0])).top()
            self.move(reader.viewport().width() - self.width() - px(2), max(0, top - px(2)))
            self.show()

    def _blocks(self, start: QTextBlock) -> Iterator[QTextBlock]:
        yield start
        for step in (QTextBlock.previous, QTextBlock.next):
            block = step(start)
            while block.isValid() and self._reader.line_of(QTextCursor(block)) in self._lines:
                yield block
                block = step(block)

    def _put_away(self) -> None:
        if self._lines:
            self._lines = range(0)
            self._reader.setExtraSelections([])
            self.hide()
