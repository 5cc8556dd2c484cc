"""How a token to cut out is drawn: like a coin, with its name above and its Pathway below."""

import math
import re
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.tokens import bonus_pathways
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.page.ink import INK, NIGHT, PARCHMENT, WHITE, blend, deep, disc, panel, square
from rhun_ui.printing.page.pieces import Cut
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, Text, fitted, measure, write

# It is drawn at this size and scaled up. A smaller one has no room for words.
_SIZE = 25.0
_BAND, _BAND_WIDTH = 8.75, 2.8  # the ring that carries the words, by its middle
_LONGEST = 21.5  # of the words along one half of it
_NUMBER = 2.05  # the radius of a worth's medallion
_SAFE = 2.0  # from a number to the cut
_WORDS = Style(SMALLEST, INK, align=CENTRE)
_NOT_ONE_BY_ONE = re.compile(
    "[\u0300-\u036f\u0590-\u1dff\u200c\u200d\ufb1d-\ufeff]"
)  # marks, and joining scripts


@dataclass(frozen=True)
class CutoutArt:
    ruleset: Ruleset
    token: Token
    cut: Cut
    ink_saving: bool
    has_worth: bool

    @property
    def bleed(self) -> str:
        """Pieces that share a cut have one colour along it."""
        if self.ink_saving:
            return ""
        return blend(self.token.colour, "#000000", 0.62) if self.cut.shape == "round" else NIGHT

    def paint(self, face: Face, painter: QPainter) -> None:
        size = self.cut.size
        painter.save()
        painter.fillPath(self.cut.outline, QColor(self.bleed or WHITE))
        painter.translate(size.width() / 2, size.height() / 2)
        if size.height() >= _SIZE:
            painter.scale(size.height() / _SIZE, size.height() / _SIZE)
            self._paint_coin(painter, face)
        else:
            self._paint_small(painter, face, size.height())
        painter.restore()

    def _worths(self, face: Face) -> list[int]:
        """The plain worth, and that with its own Pathway if it differs."""
        worths = (self.token.versatility(each, face) for each in (None, *self.token.pathways))
        return list(dict.fromkeys(worths)) if self.has_worth else []

    def _paint_coin(self, painter: QPainter, face: Face) -> None:
        token = self.token
        paint_token(painter, square(QPointF(), _SIZE), token, face, self.ink_saving, glyph_size=42)
        disc(painter, QPointF(), _BAND, edge=deep(token.colour), width=_BAND_WIDTH + 0.3)
        disc(painter, QPointF(), _BAND, edge=WHITE if self.ink_saving else PARCHMENT, width=_BAND_WIDTH)
        _inscribe(painter, [token.side_name(face)], _WORDS.but(bold=True), above=True)
        worths = self._worths(face)
        if len(worths) > 1:
            pathways = bonus_pathways(self.ruleset, token)
            wordings = [
                f"{worths[1]} with {pathways}".replace("-", "−"),
                pathways,
                pathways.replace(" or ", "/"),
            ]
            _inscribe(painter, wordings, _WORDS, above=False)
        elif face == "back" and token.corrupts:  # in grey, only this tells one Thread's back from another's
            _inscribe(painter, [token.name], _WORDS, above=False)
        self._paint_worths(painter, worths, _SIZE / 2 - _SAFE - _NUMBER, _NUMBER)

    def _paint_small(self, painter: QPainter, face: Face, size: float) -> None:
        worths = self._worths(face)
        radius = _NUMBER * 0.84
        paint_token(
            painter,
            square(QPointF(), size),
            self.token,
            face,
            self.ink_saving,
            glyph_size=44 if worths else 54,
        )
        if face == "back" and self.token.corrupts:
            name = fitted(self.token.name, _WORDS.but(leading=1.1), size / 2)
            plate = QRectF(-name.width / 2, -size * 0.22 - name.height, name.width, name.height)
            panel(painter, plate, WHITE, deep(self.token.colour), name.height / 2)
            name.paint_in(painter, plate)
        self._paint_worths(painter, worths, size / 2 - _SAFE * size / _SIZE - radius, radius)

    def _paint_worths(self, painter: QPainter, worths: list[int], distance: float, radius: float) -> None:
        """As on its card: the plain worth on white, and on the right that with its own Pathway."""
        accent = deep(self.token.colour)
        for side, worth in zip((-1, 1), worths, strict=False):
            centre = QPointF(side * distance, 0)
            solid = side > 0 and not self.ink_saving
            disc(painter, centre, radius - 0.12, accent if solid else WHITE, accent, 0.24)
            figure = Style(4.2 * radius, WHITE if solid else INK, bold=True, align=CENTRE)
            write(painter, square(centre, 2 * radius), str(worth).replace("-", "−"), figure)


def _inscribe(painter: QPainter, wordings: list[str], style: Style, above: bool) -> None:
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
        painter.rotate(way * math.degrees((along + width / 2) / _BAND))
        Text(letter, style, 10).paint_in(painter, QRectF(-5, -way * _BAND - 5 - 0.1, 10, 10))
        painter.restore()
        along += width


def _write_straight(painter: QPainter, words: str, style: Style, above: bool) -> None:
    """For a script whose letters join, or run from right to left."""
    text = fitted(words, style, 12)
    plate = QRectF(-6.5, (-7.6 if above else 7.6) - text.height / 2, 13, text.height)
    panel(painter, plate, WHITE, INK, text.height / 2)
    text.paint_in(painter, plate.adjusted(0.5, 0, -0.5, 0))
