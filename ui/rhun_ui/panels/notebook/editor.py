"""Writing a page: lists that continue, titles that complete, and pictures that are pasted in."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from PySide6.QtCore import QMimeData, QSignalBlocker, QStringListModel, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QKeyEvent, QResizeEvent, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCompleter

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.links import Directory, Named, directory_of
from rhun_desktop.rules.actions import Action
from rhun_desktop.text.rendering import NOWHERE
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_text import Writing
from rhun_ui.panels.notebook.highlighter import MARKER, Highlighter
from rhun_ui.panels.notebook.pictures import added_to_text
from rhun_ui.panels.notebook.reader import WIDEST
from rhun_ui.panels.notebook.typeset import TEXT_SIZE
from rhun_ui.widgets.pictures import Given, has_picture, picture_in
from rhun_ui.widgets.text_box import qt_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|#]{0,80})$")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_OFFERED = 12
_KEEP = QTextCursor.MoveMode.KeepAnchor


class PageEditor(Writing):
    def __init__(self, controller: Controller, name: str, most: int, edit: Callable[[str], Action]) -> None:
        self._own = NOWHERE
        super().__init__(controller, name, most, edit)
        self.setFont(font(TEXT_SIZE))
        self._offers: dict[str, str] = {}  # what each line of the list puts between the brackets
        self._titles = QStringListModel(self)
        self._completer = QCompleter(self._titles, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)

    def show_page(self, own: Named, text: str) -> None:
        self._own = own
        self.show_text(own.id, text)
        if self.tabStopDistance() != px(2 * TEXT_SIZE):  # each text has its own
            self.setTabStopDistance(px(2 * TEXT_SIZE))
        if highlighter := self.document().findChild(Highlighter):
            with QSignalBlocker(self):
                highlighter.follow_names()

    def insert_picture(self, picture: Callable[[], Given]) -> None:
        if name := added_to_text(self._controller, picture):
            self.insertPlainText(f"![[{name}]]")

    def show_line(self, line: int) -> None:
        """At the top, as far as the text reaches."""
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setTextCursor(
            QTextCursor(self.document().findBlockByNumber(max(0, min(line, self.blockCount() - 1))))
        )
        QTimer.singleShot(0, self, self.ensureCursorVisible)  # a new text is laid out only then

    def new_document(self) -> QTextDocument:
        document = super().new_document()
        Highlighter(document, self._names)
        return document

    def _names(self) -> tuple[Directory, Named]:
        table = self._controller.table
        return directory_of(table.pages, table.pictures), self._own

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setViewportMargins(0, 0, max(0, self.width() - px(WIDEST)), 0)
        super().resizeEvent(event)

    # Pasting and dropping

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return has_picture(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        # A word processor also offers a picture of the text that was copied.
        if has_picture(source) and (source.hasUrls() or not source.text().strip()):
            self.insert_picture(lambda: picture_in(source))
        else:
            super().insertFromMimeData(source)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Any other file is for the window."""
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) and not has_picture(data):
            event.ignore()
        else:
            super().dragEnterEvent(event)

    # Keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_offering and event.key() in (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
            event.ignore()  # which leaves it to the list
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and self._marker()["bullet"]:
            self._nest(inwards=event.key() == Qt.Key.Key_Tab)
        elif event.key() in _ENTER and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._end_line()
        elif event.key() in _ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n" + " " * len(self._marker()[0]) if self._marker()["bullet"] else "\n")
        elif event.key() == Qt.Key.Key_Tab:
            self.insertPlainText("\t")
        else:
            super().keyPressEvent(event)
            self._offer_titles(is_typed=bool(event.text()))

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab never leaves the text, or the next words would press a button. Shift+Tab and F6 do."""
        marker = self._marker()
        if forward or (marker["bullet"] and marker["indent"]):
            return False
        return super().focusNextPrevChild(forward)

    def _nest(self, inwards: bool) -> None:
        """Under the item above, or out beside its parent, and numbered as it then must be."""
        marker, cursor = self._marker(), self.textCursor()
        depth, above = _depth(marker), list(_items_above(cursor.block()))
        beside = next((each for each in above if _depth(each) < depth + inwards), None)
        if inwards and (not beside or _depth(beside) < depth):
            return
        indent = beside["indent"] if beside else ""
        if inwards:
            within = list(takewhile(lambda each: each is not beside, above))
            indent = min(reversed(within), key=_depth)["indent"] if within else f"{indent}\t"
            beside = min(within, key=_depth, default=None)
        bullet = marker["bullet"]
        if bullet[0].isdigit():
            bullet = _following(beside["bullet"]) if beside else f"1{bullet[-1]}"
        start = cursor.block().position()
        cursor.setPosition(start + marker.start("indent"))
        cursor.setPosition(start + marker.end("bullet"), _KEEP)
        cursor.insertText(indent + bullet)

    def _marker(self) -> re.Match[str]:
        marker = MARKER.match(self.textCursor().block().text())
        assert marker  # it may be empty
        return marker

    def _end_line(self) -> None:
        """A list or a quote goes on, until its line is left empty."""
        marker, cursor = self._marker(), self.textCursor()
        if cursor.positionInBlock() < marker.end() or cursor.block().userState() > 0:
            cursor.insertText("\n")
        elif marker["bullet"] and marker["indent"] and marker[0] == cursor.block().text():
            self._nest(inwards=False)
            return
        elif marker[0] and marker[0] == cursor.block().text() and not cursor.hasSelection():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, _KEEP)
            cursor.insertText("\n")  # an empty line, or what follows would be part of the last item
        elif bullet := marker["bullet"]:
            cursor.insertText(
                f"\n{marker['quote']}{marker['indent']}{_following(bullet)} {'[ ] ' if marker['box'] else ''}"
            )
        else:
            cursor.insertText(f"\n{marker['quote']}")
        self.setTextCursor(cursor)

    # Titles after [[

    @property
    def _is_offering(self) -> bool:
        return bool(self._offers and (popup := self._completer.popup()) and popup.isVisible())

    def _begun(self) -> str | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, _KEEP)
        begun = _OPEN_LINK.search(cursor.selectedText()[-90:])
        return begun[1] if begun else None

    def _offer_titles(self, is_typed: bool) -> None:
        begun, popup = self._begun(), self._completer.popup()
        assert popup
        self._offers = self._fitting(begun) if begun is not None and (is_typed or popup.isVisible()) else {}
        if not self._offers:
            popup.hide()
            return
        self._titles.setStringList(list(self._offers))
        popup.setFont(font())
        popup.setAccessibleName("Pages to link to")
        place = self.cursorRect()
        place.setWidth(px(320))
        self._completer.complete(place)
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _fitting(self, begun: str) -> dict[str, str]:
        directory, own = self._names()
        typed = searchable(begun).strip()
        pages = (each for each in directory.by_id.values() if not each.is_picture and each.id != own.id)
        names = ((searchable(name), name, page) for page in pages for name in (page.title, *page.aliases))
        fitting = [each for each in names if typed in each[0]]
        fitting.sort(key=lambda each: (not each[0].startswith(typed), len(each[0]) if typed else 0, each[0]))
        offers = {}
        for _, name, page in fitting[:_OFFERED]:
            words = "" if name == page.title else re.sub(r"[\[\]|]", "", name)
            target = directory.spelling(page, own.folder, words)
            words = words or ("" if target == page.title else re.sub(r"[\[\]|]", "", page.title))
            shown = " · ".join(filter(None, (name, page.title if name != page.title else "", page.folder)))
            offers[shown] = f"{target}|{words}" if words else target
        return offers

    def _complete(self, line: str) -> None:
        cursor = self.textCursor()
        is_closed = all(self.document().characterAt(cursor.position() + step) == "]" for step in (0, 1))
        end = cursor.position() + (2 if is_closed else 0)
        cursor.setPosition(cursor.position() - qt_length(self._begun() or ""))
        cursor.setPosition(end, _KEEP)
        cursor.insertText(f"{self._offers[line]}]]")
        self.setTextCursor(cursor)


def _following(bullet: str) -> str:
    return f"{int(bullet[:-1]) + 1}{bullet[-1]}" if bullet[0].isdigit() else bullet


def _depth(marker: re.Match[str]) -> int:
    return len(marker["indent"].expandtabs(4))


def _items_above(block: QTextBlock) -> Iterator[re.Match[str]]:
    """Of the same list, the nearest first."""
    while (block := block.previous()).isValid() and block.text().strip():
        if (marker := MARKER.match(block.text())) and marker["bullet"]:
            yield marker
