"""What the player screen has on show in place of the table. None of it is saved."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

SHOWN_SIDE = 4096  # pixels, which is as many as a TV has


class Showing(QObject):
    changed = Signal()
    wanted = Signal()  # the player screen must be open for this

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""
        self.picture = QImage()
        self.is_blank = False
        self.is_open = False

    @property
    def is_table(self) -> bool:
        return not self.is_blank and not self.title and self.picture.isNull()

    @property
    def words(self) -> str:
        if self.is_blank:
            return "nothing"
        return "the table" if self.is_table else self.title or "a picture"

    def show(self, title: str, picture: QImage) -> None:
        self.title = title
        self.picture = picture
        self.is_blank = False
        self.wanted.emit()
        self.changed.emit()

    def show_table(self) -> None:
        self.show("", QImage())

    def toggle_blank(self) -> None:
        self.is_blank = not self.is_blank
        self.changed.emit()

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.changed.emit()
