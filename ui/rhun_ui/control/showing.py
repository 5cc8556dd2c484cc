"""What the player screen has on show in front of the table. None of it is saved."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from rhun_desktop.sharing.handouts import Pointed

SHOWN_SIDE = 4096  # pixels, which is as many as a TV has


class Showing(QObject):
    changed = Signal()
    wanted = Signal()  # the player screen must be open for this

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.what: Pointed | QImage | None = None  # a picture that was dropped on it is no part of the table
        self._words = self._moment_id = ""
        self.is_blank = False
        self.is_open = False

    @property
    def is_table(self) -> bool:
        return not self.is_blank and self.what is None

    @property
    def words(self) -> str:
        if self.is_blank:
            return "nothing"
        return "the table" if self.is_table else self._words or "a picture"

    def show(self, what: Pointed | QImage | None, words: str = "") -> None:
        self.what, self._words, self.is_blank = what, words, False
        self.wanted.emit()
        self.changed.emit()

    def show_table(self) -> None:
        self.show(None)

    def follow_moment(self, moment_id: str) -> None:
        """A Moment begins on a clear stage, and its passages end with it. A map may serve longer."""
        is_passage = isinstance(self.what, Pointed) and self.what.text
        if moment_id != self._moment_id and self.what is not None and (moment_id or is_passage):
            self.what = None
            self.changed.emit()
        self._moment_id = moment_id

    def toggle_blank(self) -> None:
        self.is_blank = not self.is_blank
        self.changed.emit()

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.changed.emit()
