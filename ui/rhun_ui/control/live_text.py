"""Text that is edited in place. A pause in typing hands it to the table."""

import math
import time
from collections.abc import Callable
from itertools import takewhile

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QGuiApplication, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from rhun_desktop.rules.actions import Action
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import PassUndo
from rhun_ui.widgets.text_box import TextBox, fit_before_cursor, qt_length

HAND_IN_AFTER = 400
_REMEMBERED = 50  # texts whose Undo is kept
PAUSE = 1.2  # seconds without a key, after which typing is a new step to undo


class LiveText(TextBox):
    """A short text, such as a Motivation. Typing it is a step of the table's Undo."""

    is_step = True

    def __init__(self, controller: Controller, name: str, most: int, edit: Callable[[str], Action]) -> None:
        """`edit` makes the action from the text."""
        super().__init__(name)
        self._controller, self._most, self._edit = controller, most, edit
        self._owner = ""
        self._in_table = ""
        self._handing_in = False
        self._last_key = 0.0
        self._paused = False
        self._after_pause = False
        self._typed_text = ""
        self._lines: tuple[int, int] | None = None
        self._timer = QTimer(self, singleShot=True, interval=HAND_IN_AFTER)
        self._timer.timeout.connect(self._hand_in)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if self.is_step:
            self.setUndoRedoEnabled(False)
            PassUndo(self)
        self.textChanged.connect(self._typed)
        self.sent.connect(self._collect)
        controller.typing.wanted.connect(self._collect)

    def show_text(self, owner: str, text: str) -> None:
        """`owner` tells one hero's, or one ability's, text from another's."""
        if (owner, text) == (self._owner, self._in_table):
            return
        self._owner = owner
        self._in_table = text
        # The table may have trimmed what we gave it; showing that would move the cursor.
        if not self._handing_in:
            self._timer.stop()
            before = self.text()
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._typed_text = self.text()
            if self.hasFocus():  # after an undo, go on typing where the text changed
                cursor = self.textCursor()
                cursor.setPosition(self.document().characterCount() - 1 - qt_length(_same_end(before, text)))
                self.setTextCursor(cursor)

    def grow_with_text(self, least: int, most: int) -> None:
        """Be as tall as the text, between these numbers of lines."""
        self._lines = least, most
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if not self._lines:
            return
        (least, most) = self._lines
        block = self.document().firstBlock()
        lines = 0
        while block.isValid() and lines < most:
            self.blockBoundingRect(block)  # Qt wraps a paragraph only when it is asked about
            lines = lines + block.lineCount()
            block = block.next()
        line = math.ceil(QFontMetricsF(self.font()).height()) + 1
        self.ensurePolished()
        frame = self.contentsMargins()
        around = frame.top() + frame.bottom() + 2 * math.ceil(self.document().documentMargin()) + 2
        self.setFixedHeight(min(most, max(least, lines)) * line + around)

    def text(self) -> str:
        """Unlike toPlainText, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _typed(self) -> None:
        if len(self.text()) > self._most:
            self._drop_before_cursor()
        now = time.monotonic()
        before = self._typed_text
        text = self.text()
        if text == before:  # an input method is composing, which counts as typing but is no text yet
            self._paused |= now - self._last_key > PAUSE
            self._last_key = now
            return
        start = len(_same_start(before, text))
        wiped = len(before) - start - len(_same_end(before[start:], text[start:])) > 1
        if wiped:  # so that Undo brings back exactly what was replaced
            self._flush()
        if not self._timer.isActive():
            self._after_pause = wiped or self._paused or now - self._last_key > PAUSE
            self._timer.start()
        self._last_key = now
        self._typed_text = text
        self._paused = False

    def _drop_before_cursor(self) -> None:
        cursor = self.textCursor()
        fitted = fit_before_cursor(self, self.text(), cursor.position(), self._most)
        cursor.setPosition(fitted.cursor, cursor.MoveMode.KeepAnchor)
        with QSignalBlocker(self):
            cursor.removeSelectedText()

    def _collect(self) -> None:
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        self._flush()

    def _flush(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._hand_in()

    def _hand_in(self) -> None:
        self._handing_in = True
        try:
            action = self._edit(self._typed_text[: self._most])
            field = f"{self._owner} {self.accessibleName()}"
            self._controller.dispatch(
                action, typing=field, after_pause=self._after_pause, is_step=self.is_step
            )
        finally:
            self._handing_in = False


class Writing(LiveText):
    """A page, or a hero's notes. Writing is no step of play: each text has an Undo of its own."""

    is_step = False

    def __init__(self, controller: Controller, name: str, most: int, edit: Callable[[str], Action]) -> None:
        super().__init__(controller, name, most, edit)
        self._documents: dict[str, QTextDocument] = {}  # by owner, the last one shown last

    def show_text(self, owner: str, text: str) -> None:
        if owner != self._owner:
            self._timer.stop()
            self._documents[owner] = (
                self._documents.pop(owner) if owner in self._documents else self.new_document()
            )
            with QSignalBlocker(self):
                self.setDocument(self._documents[owner])
            self.document().setDefaultFont(self.font())
            self._owner = owner
            self._in_table = self._typed_text = self.text()
            if len(self._documents) > _REMEMBERED:
                self._documents.pop(next(iter(self._documents))).deleteLater()
        super().show_text(owner, text)

    def new_document(self) -> QTextDocument:
        document = QTextDocument(self)
        document.setDocumentLayout(QPlainTextDocumentLayout(document))
        return document


def _same_start(first: str, second: str) -> str:
    return "".join(
        one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    )


def _same_end(first: str, second: str) -> str:
    return _same_start(first[::-1], second[::-1])[::-1]
