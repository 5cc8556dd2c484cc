"""Plain text, measured and set line by line. Nothing here reads markup."""

import math
from bisect import bisect
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self
from unicodedata import bidirectional

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from rhun_ui.art.fonts import typeface
from rhun_ui.printing.page.paper import MM_PER_POINT

SMALLEST = 7.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

# Fonts come in whole pixels, so type is set large and scaled down.
_FINE = 40
# The baseline lies this many ems below the middle of a line, whatever the font's own metrics.
_BASELINE = 0.34
_BETWEEN = " · "  # the items of a list


@dataclass(frozen=True)
class Style:
    points: float
    colour: str
    bold: bool = False
    display: bool = False  # the typeface of titles
    italic: bool = False
    spaced: bool = False  # a little room between the letters
    align: float = LEFT
    leading: float = 1.22  # a line's height, in type sizes

    @property
    def line(self) -> float:
        return self.points * MM_PER_POINT * self.leading

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@lru_cache(maxsize=256)
def _font(style: Style) -> QFont:
    font = typeface(math.ceil(style.points * MM_PER_POINT * _FINE), style.bold, style.display)
    font.setItalic(style.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 108 if style.spaced else 100)
    # A substituted glyph has no character in the PDF, so it could not be searched for or copied.
    font.clearFeatures()
    for feature in ("liga", "clig", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _reads_right_to_left(words: str) -> bool:
    strong = (kind for kind in map(bidirectional, words) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


class Text:
    """One paragraph, wrapped to `width`. `lead` opens it in bold; past `most` lines it ends in "…"."""

    def __init__(
        self,
        words: str,
        style: Style,
        width: float,
        lead: str = "",
        lead_colour: str = "",
        most: int | None = None,
    ) -> None:
        self.style = style
        self.width = width
        self._lead = lead
        self._lead_colour = lead_colour or style.colour
        bare_list = not lead and _BETWEEN in words
        self._right_to_left = _reads_right_to_left(f"{lead} {words}") and not bare_list
        if lead or _BETWEEN in words:
            words = _BETWEEN.join(self._in_its_own_direction(part) for part in words.split(_BETWEEN))
        words = f"{lead} {words}" if lead else words
        self._lay_out(words)
        self.whole = most is None or self.lines <= most
        if most is not None and not self.whole:
            self._cut(words, most)

    @property
    def lines(self) -> int:
        return self._layout.lineCount()

    @property
    def height(self) -> float:
        return self.lines * self.style.line

    @property
    def longest_line(self) -> float:
        return max(self._layout.lineAt(n).naturalTextWidth() for n in range(self.lines)) / _FINE

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        for number in range(self.lines):
            self.paint_line(number, painter, x, y + number * self.style.line)

    def paint_in(self, painter: QPainter, box: QRectF) -> None:
        """Paints it halfway down the box."""
        self.paint(painter, box.left(), box.center().y() - self.height / 2)

    def paint_line(self, number: int, painter: QPainter, x: float, y: float) -> None:
        line = self._layout.lineAt(number)
        style = self.style
        spare = self.width - line.naturalTextWidth() / _FINE
        hangs_right = self._right_to_left and self.lines > 1 and style.align == LEFT
        left = x + spare * (RIGHT if hangs_right else style.align)
        painter.save()
        painter.translate(left, y + style.line / 2 + _BASELINE * style.points * MM_PER_POINT)
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(QColor(style.colour))
        line.draw(painter, QPointF(0, -line.ascent()))
        painter.restore()

    def _in_its_own_direction(self, part: str) -> str:
        """Isolates an item of a list, or in right-to-left text its count would drift to the next item."""
        if self._right_to_left or _reads_right_to_left(part):
            return f"\N{FIRST STRONG ISOLATE}{part}\N{POP DIRECTIONAL ISOLATE}"
        return part

    def _lay_out(self, words: str) -> None:
        self._layout = layout = QTextLayout(words, _font(self.style))
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        direction = Qt.LayoutDirection
        option.setTextDirection(direction.RightToLeft if self._right_to_left else direction.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setTabStopDistance(8 * _FINE)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        if self._lead:
            look = QTextCharFormat()
            look.setFontWeight(QFont.Weight.Bold)
            look.setForeground(QColor(self._lead_colour))
            span = QTextLayout.FormatRange()
            span.start = 0
            span.length = len(self._lead.encode("utf-16-le")) // 2
            span.format = look
            layout.setFormats([span])
        layout.beginLayout()
        line = layout.createLine()
        while line.isValid():
            line.setLineWidth(self.width * _FINE)
            line = layout.createLine()
        layout.endLayout()

    def _cut(self, words: str, most: int) -> None:
        """Keeps the longest beginning that fits in `most` lines."""

        def lines_up_to(end: int) -> int:
            self._lay_out(words[:end].rstrip() + "…")
            return self.lines

        end = bisect(range(1, len(words)), most, key=lines_up_to)
        self._lay_out(words[:end].rstrip() + "…")


def dotted(*parts: str) -> str:
    return _BETWEEN.join(part for part in parts if part)


def measure(words: str, style: Style) -> float:
    return QFontMetricsF(_font(style)).horizontalAdvance(words) / _FINE


def sizes(largest: float, smallest: float = SMALLEST) -> list[float]:
    """Type sizes to try, half a point apart."""
    return [largest - step / 2 for step in range(math.ceil((largest - smallest) * 2))] + [smallest]


def fitted(words: str, style: Style, width: float, height: float = 0) -> Text:
    """The largest type, up to the style's, that fits the box, or one line if it has no height."""
    for points in sizes(style.points):
        smaller = style.but(points=points)
        most = max(1, int(height / smaller.line))
        text = Text(words, smaller, width)
        longest = max((measure(word, smaller) for word in words.split()), default=0)
        # Shrink rather than break a word, unless that would make it tiny.
        if text.lines <= most and (longest <= width or points <= max(SMALLEST, style.points * 0.6)):
            return text
    return Text(words, smaller, width, most=most)


def write(painter: QPainter, box: QRectF, words: str, style: Style) -> None:
    fitted(words, style, box.width(), box.height()).paint_in(painter, box)
