"""The ring of words on a token 25 mm across, around (0, 0)."""

import math
import re

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from rhun_desktop.model.grammar import clipped
from rhun_ui.printing.page.ink import INK, PARCHMENT, WHITE, deep, disc, panel
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, Text, fitted, measure

WORDS = Style(SMALLEST, INK, align=CENTRE)

_RADIUS, _WIDTH = 8.75, 2.8  # by its middle
_LONGEST = 21.5  # of the words along one half of it
# Marks, and scripts whose letters join.
_NOT_ONE_BY_ONE = re.compile("[\u0300-\u036f\u0590-\u1dff\u200c\u200d\ufb1d-\ufeff]")


def paint_ring(painter: QPainter, colour: str, ink_saving: bool) -> None:
    disc(painter, QPointF(), _RADIUS, edge=deep(colour), width=_WIDTH + 0.3)
    disc(painter, QPointF(), _RADIUS, edge=WHITE if ink_saving else PARCHMENT, width=_WIDTH)


def inscribe(painter: QPainter, wordings: list[str], style: Style, above: bool) -> None:
    """The first wording that fits, letter by letter along the ring."""
    shortened = (clipped(wordings[-1], most) for most in range(len(wordings[-1]), 0, -1))
    words = next(each for each in (*wordings, *shortened) if measure(each, style) <= _LONGEST)
    if _NOT_ONE_BY_ONE.search(words):
        _write_straight(painter, words, style, above)
        return
    way = 1 if above else -1
    along = -measure(words, style) / 2
    for letter in words:
        width = measure(letter, style)
        painter.save()
        painter.rotate(way * math.degrees((along + width / 2) / _RADIUS))
        Text(letter, style, 10).paint_in(painter, QRectF(-5, -way * _RADIUS - 5 - 0.1, 10, 10))
        painter.restore()
        along += width


def _write_straight(painter: QPainter, words: str, style: Style, above: bool) -> None:
    """For a script whose letters join, or run from right to left."""
    text = fitted(words, style, 12)
    plate = QRectF(-6.5, (-7.6 if above else 7.6) - text.height / 2, 13, text.height)
    panel(painter, plate, WHITE, INK, text.height / 2)
    text.paint_in(painter, plate.adjusted(0.5, 0, -0.5, 0))
