"""Markdown styled in place while it is written. Its marks stay, but step back."""

import re
from collections.abc import Callable

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from rhun_desktop.model.links import LINK_OR_CODE, Directory, Named, written_links
from rhun_desktop.model.mentions import mentions_in
from rhun_desktop.text.parsing import TIMES
from rhun_ui.art.fonts import fixed_family
from rhun_ui.art.theme import colours, font
from rhun_ui.panels.notebook.typeset import HEADINGS, TEXT_SIZE
from rhun_ui.widgets.text_box import qt_length

MARKER = re.compile(
    r"(?P<quote>(?: {0,3}> ?)*)(?:(?P<indent>[ \t]*)(?P<bullet>[-*+]|\d{1,9}[.)])[ \t]+(?P<box>\[[ xX]\] )?)?"
)
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]")
_FENCE = re.compile(r"[ >]*(```[^`]*$|~~~)")
_STRESS = re.compile(r"(?P<mark>\*{1,3}|(?<!\w)_{1,3}|~~)(?![\s*_])(?P<words>.{1,500}?)(?<![\s\\])(?P=mark)")
_RULE = re.compile(r"[ >]*[-|:*_ ]{3,}$")
_WORDS = ("words", "target", "label")  # of a link, the first that it has. A picture's words are its size
_IN_CODE = 1


def _look(colour: str = "", underline: bool = False) -> QTextCharFormat:
    look = QTextCharFormat()
    if colour:
        look.setForeground(QColor(colour))
    if underline:
        look.setFontUnderline(True)
    return look


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, names: Callable[[], tuple[Directory, Named]]) -> None:
        """`names` gives the notebook's directory, and the page that is being written."""
        super().__init__(document)
        self._names = names
        self._styled_by = names()[0]
        self._text = ""
        self._is_plain = True  # without an emoji, so that Qt counts as Python does
        c = colours()
        self._mark, self._bullet = _look(c.faint), _look(c.gold)
        self._link, self._missing = _look(c.gold, underline=True), _look(c.muted, underline=True)
        self._code = _look(c.muted)
        self._code.setFontFamilies([fixed_family()])

    def follow_names(self) -> None:
        """A page may have been added or renamed, which makes or breaks links."""
        if self._names()[0] is not self._styled_by:
            self._styled_by = self._names()[0]
            self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        self._text, self._is_plain = text, qt_length(text) == len(text)
        is_fence, was_in_code = bool(_FENCE.match(text)), self.previousBlockState() == _IN_CODE
        self.setCurrentBlockState(_IN_CODE if is_fence != was_in_code else 0)
        if is_fence or was_in_code or _RULE.match(text):
            self._style(0, len(text), self._code if was_in_code or is_fence else self._mark)
            return
        if heading := _HEADING.match(text):
            level = len(heading[1])
            look = _look(colours().gold if level > 1 else "")
            look.setFont(font(TEXT_SIZE * HEADINGS[level - 1], bold=True, display=True))
            self._style(0, len(text), look)
            self._style(*heading.span(), self._mark)
        elif marker := MARKER.match(text):
            self._style(*marker.span(), self._bullet)
        prose = LINK_OR_CODE.sub(lambda found: "\0" * len(found[0]), text)
        self._style_stress(TIMES.sub(" ", prose), 0)
        self._style_links(text, prose)

    def _style_stress(self, prose: str, start: int) -> None:
        for found in _STRESS.finditer(prose, start):
            mark, look = found["mark"], QTextCharFormat()
            if mark == "~~":
                look.setFontStrikeOut(True)
            if mark != "~~" and len(mark) > 1:
                look.setFontWeight(QFont.Weight.Bold)
            if len(mark) % 2:
                look.setFontItalic(True)
            self._style(*found.span("words"), look)
            self._style(*found.span("mark"), self._mark)
            self._style(found.end("words"), found.end(), self._mark)
            self._style_stress(prose[: found.end("words")], found.start("words"))

    def _style_links(self, text: str, prose: str) -> None:
        directory, own = self._names()
        for start, end, page in mentions_in(prose, directory, own.folder):
            if page.id != own.id:
                self._style(start, end, self._link)
        if prose == text:
            return
        lead_nowhere = {
            found.start()
            for found, link in written_links(text)
            if link.target[:1] != "#" and not directory.follow(link, own.folder)
        }
        for found in LINK_OR_CODE.finditer(text):
            if found["ticks"]:
                self._style(*found.span(), self._code)
            elif words := next((each for each in _WORDS[bool(found["shown"]) :] if found[each]), None):
                self._style(*found.span(), self._mark)
                self._style(
                    *found.span(words), self._missing if found.start() in lead_nowhere else self._link
                )

    def _style(self, start: int, end: int, look: QTextCharFormat) -> None:
        """On top of the look that it has at its start."""
        if not self._is_plain:
            start, end = qt_length(self._text[:start]), qt_length(self._text[:end])
        if end > start:
            both = self.format(start)
            both.merge(look)
            self.setFormat(start, end - start, both)
