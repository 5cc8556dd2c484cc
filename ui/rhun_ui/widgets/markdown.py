"""Markdown as a document to read. It takes no HTML, and fetches nothing."""

import re
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser

from rhun_ui.art.fonts import typeface
from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.text_box import qt_length

LinkFinder = Callable[[str], Iterable[tuple[int, int, str]]]  # each link's start, end and page in a text

_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_HEADINGS = (1.8, 1.45, 1.22, 1.08, 1, 1)  # times the text's size
_WIDEST = 780
_KEEP = QTextCursor.MoveMode.KeepAnchor


def markdown_document(text: str, size: int, heading_colour: str = "") -> QTextDocument:
    """A line break stays one, as it does everywhere else in the app."""
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(_plain_letters(typeface(size)))
    document.setIndentWidth(1.6 * size)
    document.setMarkdown(re.sub(r"(?<=\S) ?\n", "  \n", text), _FEATURES)
    for block in list(_blocks(document)):
        _make_inert(block)
        _set_type(block, size, heading_colour)
    return document


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _plain_letters(face: QFont) -> QFont:
    face.setFeature(QFont.Tag("liga"), 0)  # or a search in a PDF would miss "fire"
    return face


def _selecting(block: QTextBlock, start: int, length: int) -> QTextCursor:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + start + length, _KEEP)
    return cursor


def _make_inert(block: QTextBlock) -> None:
    """A picture becomes its description, and a web address is only text."""
    for part in reversed(block.textFormats()):
        look = part.format
        cursor = _selecting(block, part.start, part.length)
        if look.isImageFormat():
            cursor.insertText(
                f"[{look.stringProperty(QTextFormat.Property.ImageAltText)}]", QTextCharFormat()
            )
        elif look.isAnchor():
            plain = QTextCharFormat()
            plain.setFontItalic(look.fontItalic())
            plain.setFontWeight(look.fontWeight())
            cursor.setCharFormat(plain)


def _set_type(block: QTextBlock, size: int, heading_colour: str) -> None:
    shape = block.blockFormat()
    cursor = _selecting(block, 0, block.length() - 1)
    if level := shape.headingLevel():
        look = QTextCharFormat()
        look.setFont(_plain_letters(typeface(round(size * _HEADINGS[level - 1]), bold=True, display=True)))
        if heading_colour and level > 1:
            look.setForeground(QColor(heading_colour))
        cursor.setCharFormat(look)
        shape.setTopMargin(size if block.position() else 0)
        shape.setBottomMargin(0.2 * size)
    else:
        shape.setLineHeight(118, shape.LineHeightTypes.ProportionalHeight.value)
        shape.setTopMargin(0)
        shape.setBottomMargin((0.2 if block.textList() else 0.6) * size)
    cursor.setBlockFormat(shape)


class Reader(QTextBrowser):
    """With a caret for screen readers. Tab goes from link to link, and Enter follows one."""

    followed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setProperty("paper", True)
        self._pages: list[str] = []  # a link's address is its place here
        self._document: QTextDocument | None = None
        self.anchorClicked.connect(self._follow)

    def show_markdown(self, text: str, links_in: LinkFinder = lambda _: ()) -> None:
        document = markdown_document(text, px(15), colours().gold)
        self._pages = []
        for block in _blocks(document):
            words = block.text()
            for start, end, page in links_in(words):
                look = QTextCharFormat()
                look.setAnchor(True)
                look.setAnchorHref(str(len(self._pages)))
                look.setForeground(QColor(colours().gold))
                look.setFontUnderline(True)
                _selecting(block, qt_length(words[:start]), qt_length(words[start:end])).mergeCharFormat(look)
                self._pages.append(page)
        self.setDocument(document)
        self._document = document  # Qt does not own it

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Long lines are hard to read."""
        self.setViewportMargins(0, 0, max(0, self.width() - px(_WIDEST)), 0)
        super().resizeEvent(event)

    def _follow(self, address: QUrl) -> None:
        self.followed.emit(self._pages[int(address.toString())])
