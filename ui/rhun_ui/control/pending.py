"""Typing that has yet to reach the table."""

from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication


class PendingTyping(QObject):
    """A field hands in its text after a pause, or sooner when this asks.

    It asks whenever the focus moves, as it does at any click. So no widget has to: only what happens with the
    focus still in a field must call `collect`, and that is a gesture, a command or a save.
    """

    wanted = Signal()
    leaving = Signal()  # the screen is about to go, so even what waits for a button is wanted, such as a note

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self.collect)

    def collect(self) -> None:
        self.wanted.emit()

    def leave(self) -> None:
        self.collect()
        self.leaving.emit()
