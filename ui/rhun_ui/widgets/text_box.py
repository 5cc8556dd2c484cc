"""Several lines of a user's text, and what becomes of text that does not fit a field."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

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


def _is_control_enter(event: QKeyEvent) -> bool:
    is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    return is_enter and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


class KeepEnter(QObject):
    """While text is being written, Ctrl+Enter sends it, as in a chat, and is no command of the window."""

    def __init__(self, field: QWidget, is_being_written: Callable[[], bool]) -> None:
        super().__init__(field)
        self._is_being_written = is_being_written
        field.installEventFilter(self)

    @classmethod
    def join(cls, field: QWidget, is_being_written: Callable[[], bool] = lambda: True) -> None:
        """As the field takes the focus. Not before, since a filter slows every event."""
        if not field.findChild(cls):
            cls(field, is_being_written)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if keeps := _is_control_enter(event) and self._is_being_written():
            event.accept()
        return keeps


class TextBox(QPlainTextEdit):
    sent = Signal()  # by Ctrl+Enter

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setTabChangesFocus(True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        KeepEnter.join(self)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_control_enter(event):
            self.sent.emit()
        else:
            super().keyPressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own would turn each no-break space into a plain one."""
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace("\N{PARAGRAPH SEPARATOR}", "\n"))
        return data

    def paste_from_pdf(self) -> None:
        if not self.isReadOnly():
            self.insertPlainText(unwrapped(QGuiApplication.clipboard().text().replace("\r\n", "\n")))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        if self.canPaste():
            menu.addAction("Paste from a PDF", self.paste_from_pdf)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())
