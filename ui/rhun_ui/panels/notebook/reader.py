"""A text to read, with a caret for screen readers. Tab goes from link to link, and Enter follows one."""

from bisect import bisect_right
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from rhun_desktop.text.rendering import Web
from rhun_ui.art.theme import px
from rhun_ui.control.background import Background
from rhun_ui.panels.notebook.typeset import Typeset

WIDEST = 780  # longer lines are hard to read


class Reader(QTextBrowser):
    followed = Signal(object)  # a Target
    resized = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setProperty("paper", True)
        # Always there, or a long text would be laid out once without it and again with it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.typeset: Typeset | None = None
        self._album = Path()
        self._loader = Background(self, self._loaded)
        self.anchorClicked.connect(self._follow)

    def show_document(self, typeset: Typeset, album: Path = Path()) -> None:
        self.setDocument(typeset)
        self.typeset, self._album = typeset, album  # Qt does not own it
        self._load_next()

    def scroll_to(self, height: int) -> None:
        if height:
            self.document().size()  # which lays out all of it
        self.verticalScrollBar().setValue(height)

    def line_at(self, point: QPoint) -> int:
        """Of the text as it was typed."""
        return self.line_of(self.cursorForPosition(point))

    def line_of(self, cursor: QTextCursor) -> int:
        block = cursor.block()
        while block.isValid():
            parts = (
                each for each in block.textFormats() if block.position() + each.start <= cursor.position()
            )
            if names := [name for each in parts for name in each.format.anchorNames()]:
                return int(names[-1].removeprefix("line"))
            block = block.previous()
        return -1  # as in the front matter

    def show_line(self, line: int) -> None:
        """At the top, as far as the text reaches."""
        lines = self.typeset.rendered.lines if self.typeset else []
        if above := bisect_right(lines, line) if line else 0:
            self.document().size()
            self.scrollToAnchor(f"line{lines[above - 1]}")
            self.setTextCursor(self.cursorForPosition(QPoint(0, px(6))))
        else:
            self.scroll_to(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setViewportMargins(0, 0, max(0, self.width() - px(WIDEST)), 0)
        super().resizeEvent(event)
        self.resized.emit()

    def _follow(self, address: QUrl) -> None:
        target = self.typeset.rendered.targets[int(address.toString())] if self.typeset else None
        if isinstance(target, Web):
            QDesktopServices.openUrl(QUrl(target.address))
        else:
            self.followed.emit(target)

    def _load_next(self) -> None:
        if self.typeset and self.typeset.blurred and not self._loader.is_busy:
            number, load = self.typeset.next_picture(self._album)
            self._loading = self.typeset, number
            self._loader.start(load)

    def _loaded(self, outcome: QImage | Exception) -> None:
        typeset, number = self._loading
        if isinstance(outcome, Exception):
            raise outcome
        typeset.sharpen(number, outcome)
        self.viewport().update()
        self._load_next()
