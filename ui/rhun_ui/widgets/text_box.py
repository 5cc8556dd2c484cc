"""Several lines of a user's text, and what becomes of text that does not fit a field."""

from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from rhun_desktop.model.fields import printable
from rhun_ui.art.theme import font
from rhun_ui.present.pasting import unwrapped


class Fitted(NamedTuple):
    """Places are as Qt counts them."""

    text: str
    cursor: int


@runtime_checkable
class _Complains(Protocol):
    def complain(self, fault: str) -> None: ...


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fit_before_cursor(field: QWidget, text: str, cursor: int, most: int) -> Fitted:
    """Cut the end of what was just typed or pasted, never what was there before, and say so."""
    before = text.encode("utf-16-le", "surrogatepass")[: 2 * cursor].decode("utf-16-le", "surrogatepass")
    kept = before[: max(0, len(before) - (len(text) - most))]
    left_out = printable(before[len(kept) :], 60)
    _complain(field, f"{field.accessibleName()} holds {most:,} characters. This did not fit: “{left_out}”")
    return Fitted(kept + text[len(before) :], qt_length(kept))


def _complain(field: QWidget, fault: str) -> None:
    """Through the dialog or the page that the field is in."""
    around: QWidget | None = field
    while around and not isinstance(around, _Complains):
        around = around.parentWidget()
    if isinstance(around, _Complains):
        around.complain(fault)


class TextBox(QPlainTextEdit):
    unwrapping = Signal()  # what was pasted is in, and its lines are about to be joined

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setTabChangesFocus(True)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """In two steps, so that Undo gives the text as it was pasted."""
        start = self.textCursor().selectionStart()
        super().insertFromMimeData(source)
        pasted = self.textCursor()
        pasted.setPosition(start, pasted.MoveMode.KeepAnchor)
        lines = pasted.selectedText().replace("\N{PARAGRAPH SEPARATOR}", "\n")
        if (joined := unwrapped(lines)) != lines:
            self.unwrapping.emit()
            pasted.insertText(joined)


def select_words(text: QPlainTextEdit | QTextEdit, words: str) -> None:
    """The first place that has them as typed, or else the first of them."""
    for wanted in (words.strip(), *words.split()[:1]):
        found = text.document().find(wanted)
        if not found.isNull():
            text.setTextCursor(found)
            return
