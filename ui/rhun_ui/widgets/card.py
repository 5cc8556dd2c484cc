"""A surface that is one large button: a click, Enter or Space chooses it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.layout import Panel


class Card(Panel):
    """Unlike a button, it grows with words that wrap."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(surface="card")
        keyboard_focus_only(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has chosen it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.clicked.emit()
        else:
            super().keyPressEvent(event)
