"""How a card is drawn, each side from (0, 0). Text is fitted by measuring it, since fonts differ."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from rhun_desktop.model.tokens import Family
from rhun_ui.art.tokens import CORRUPTION_INK, paint_glyph, paint_token
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.card import Card, Side
from rhun_ui.printing.cards.card_body import body
from rhun_ui.printing.cards.ornament import paint_backdrop
from rhun_ui.printing.page import ink
from rhun_ui.printing.page.blocks import Block, stacked
from rhun_ui.printing.page.imposition import Cut, Piece, place_on_sheets
from rhun_ui.printing.page.ink import GOLD, HAIRLINE, INK, MUTED, NIGHT, PARCHMENT, WHITE
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.page.text import CENTRE, LEFT, RIGHT, SMALLEST, Style, fitted, sizes, write

SIZE = QSizeF(63, 88)

_FRAME = QRectF(QPointF(), SIZE).adjusted(3.2, 3.2, -3.2, -3.2)  # a cut may slip by 3 mm
_COLUMN = _FRAME.adjusted(2.3, 0, -2.3, -1.2)
_CORNER = 2.4
_TALL, _SHORT = 42.0, 16.0  # the two heights of the art above the text
_PADDING = 1.8
_FOOTNOTE = 3.2
_CORRUPTED = "#46265a"


def sheets(title: str, cards: Iterable[Card], setup: PrintSetup) -> Printout:
    paint = partial(_paint, ink_saving=setup.ink_saving)
    # Only fronts get a line to cut along: on a back it would show the printer's smallest slip.
    cut_line = HAIRLINE if setup.ink_saving else "#6a6672"
    pieces = [Piece(partial(paint, front, cut_line), partial(paint, back, "")) for front, back in cards]
    return place_on_sheets(title, pieces, Cut(SIZE, bleed="" if setup.ink_saving else NIGHT), setup)


def has_room(side: Side) -> bool:
    """Whether a side that is mostly text holds all of it, in type that is easy to read."""
    blocks = body(side.parts, Style(8, INK), _COLUMN.width(), INK, ink_saving=True)
    return stacked(blocks, 1).height + 1 <= _text_bottom(side) - _FRAME.top() - _SHORT - _PADDING


def _text_bottom(side: Side) -> float:
    return _COLUMN.bottom() - (_FOOTNOTE if side.footnote else 0)


def _paint(side: Side, cut_line: str, painter: QPainter, ink_saving: bool) -> None:
    ink.panel(painter, QRectF(QPointF(), SIZE), WHITE if ink_saving else NIGHT, cut_line, width=0.1)
    painter.save()
    window = QPainterPath()
    window.addRoundedRect(_FRAME, _CORNER, _CORNER)
    painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
    art = _SideArt(painter, side, ink_saving)
    if side.form == "poster":
        art.poster()
    else:
        art.text_under_art()
    painter.restore()
    ink.panel(painter, _FRAME, edge=art.trim, radius=_CORNER, width=0.35)


class _SideArt:
    def __init__(self, painter: QPainter, side: Side, ink_saving: bool) -> None:
        self.painter = painter
        self.side = side
        self.ink_saving = ink_saving
        corrupt = side.face == "back" and side.token.corrupts
        self.colour = _CORRUPTED if corrupt else side.token.colour
        self.accent = ink.deep(self.colour)
        self.trim = self.accent if ink_saving else GOLD
        self.strong = INK if ink_saving else PARCHMENT  # of the type on the art, like `soft`
        soft_on_dark = CORRUPTION_INK if corrupt else ink.blend(GOLD, WHITE, 0.45)
        self.soft = self.accent if ink_saving else soft_on_dark

    def text_under_art(self) -> None:
        art, text = self._fit()
        box = QRectF(_FRAME.left(), _FRAME.top(), _FRAME.width(), art)
        if not self.ink_saving:
            ink.panel(self.painter, _FRAME, PARCHMENT)
        if art == _SHORT:
            self._short_heading(box)
        else:
            self._tall_heading(box)
        ink.line(self.painter, box.left(), box.bottom(), box.right(), box.bottom(), self.trim, 0.35)
        text.paint_at(self.painter, _COLUMN.left(), box.bottom() + _PADDING)
        self._footnote(MUTED)

    def poster(self) -> None:
        centre = QPointF(_FRAME.center().x(), _FRAME.top() + 25.5)
        self._art(_FRAME, centre, 39, self.side.token.family)
        plaque = QRectF(_FRAME.left(), _FRAME.top() + 51, _FRAME.width(), _FRAME.height() - 51)
        self._plaque(plaque)
        ink.line(self.painter, plaque.left(), plaque.top(), plaque.right(), plaque.top(), self.trim, 0.35)
        self._names(QRectF(_COLUMN.left(), plaque.top() + 1.2, _COLUMN.width(), 12), 18, CENTRE)
        top = plaque.top() + 14.4
        for points in sizes(8):
            style = Style(points, self.strong, align=CENTRE)
            text = stacked(body(self.side.parts, style, _COLUMN.width(), self.strong, self.ink_saving), 0.3)
            if text.height <= _text_bottom(self.side) - top:
                break
        text.paint_at(self.painter, _COLUMN.left(), top + (_text_bottom(self.side) - top - text.height) / 3)
        self._footnote(self.soft)

    def _fit(self) -> tuple[float, Block]:
        """The height of the art, and the text. Type shrinks first, then the art; cutting comes last."""
        shrinking = (_TALL, _TALL - 4, _TALL - 8, _TALL - 12, _SHORT)
        heights = shrinking if self.side.form == "token" else (_SHORT,)
        tight = Style(SMALLEST, INK, leading=1.08)
        tries: list[tuple[float, Style, int | None]] = [
            (art, Style(points, INK), None) for art in heights for points in sizes(9 if art == _SHORT else 8)
        ]
        tries += [(_SHORT, tight, most) for most in (None, *range(14, 0, -1))]
        for art, style, most in tries:
            room = _text_bottom(self.side) - _FRAME.top() - art - _PADDING
            blocks = body(self.side.parts, style, _COLUMN.width(), self.accent, self.ink_saving, most)
            gap = (room - sum(block.height for block in blocks)) / len(blocks)
            if gap >= (0.3 if style is tight else 1):
                break
        return art, stacked(blocks, min(gap, 2.8 if art == _SHORT else 1.6))

    def _tall_heading(self, box: QRectF) -> None:
        names = QRectF(_COLUMN.left(), box.bottom() - 11.6, _COLUMN.width(), 10.6)
        diameter = box.height() - 16.4
        centre = QPointF(box.center().x(), box.top() + 2.4 + diameter / 2)
        self._art(box, centre, diameter, self.side.token.family)
        self._plaque(QRectF(box.left(), names.top(), box.width(), box.bottom() - names.top()))
        self._names(names, 16, CENTRE)
        # An index in the corner, to find a card in a fanned hand.
        corner = QRectF(box.left() + 2, box.top() + 2, 5, 5)
        paint_glyph(self.painter, corner, self.side.token.glyph, self.soft)
        if sense := self.side.token.sense:
            corner = QRectF(box.right() - 14, box.top() + 1.4, 12, 3)
            write(self.painter, corner, "Sense", Style(SMALLEST, self.soft, align=RIGHT))
            strong = Style(8, self.strong, bold=True, align=RIGHT)
            write(self.painter, corner.translated(0, 3), sense.title(), strong)

    def _short_heading(self, box: QRectF) -> None:
        self._art(box, QPointF(box.left() + 8, box.center().y()), 11.6, pattern=None)
        left = box.left() + 15.6
        self._names(QRectF(left, box.top() + 1.6, _COLUMN.right() + 1 - left, 12.6), 16, LEFT)

    def _art(self, box: QRectF, centre: QPointF, diameter: float, pattern: Family | None) -> None:
        if not self.ink_saving:
            paint_backdrop(self.painter, box, centre, self.colour, pattern)
            ink.disc(self.painter, centre, diameter * 0.525, NIGHT, GOLD, 0.3)
        side = self.side
        paint_token(self.painter, ink.square(centre, diameter), side.token, side.face, self.ink_saving)

    def _plaque(self, box: QRectF) -> None:
        if not self.ink_saving:
            ink.panel(self.painter, box, ink.blend(self.accent, NIGHT, 0.72))

    def _names(self, box: QRectF, points: float, align: float) -> None:
        style = Style(points, self.strong, bold=True, display=True, align=align, leading=1.1)
        subtitle = fitted(self.side.subtitle, Style(7.5, self.soft, align=align), box.width())
        title = fitted(self.side.title, style, box.width(), box.height() - subtitle.height)
        top = box.center().y() - (title.height + subtitle.height) / 2
        title.paint(self.painter, box.left(), top)
        subtitle.paint(self.painter, box.left(), top + title.height)

    def _footnote(self, colour: str) -> None:
        box = QRectF(_COLUMN.left(), _text_bottom(self.side), _COLUMN.width(), _FOOTNOTE)
        if self.side.footnote:
            write(self.painter, box, self.side.footnote, Style(SMALLEST, colour, italic=True, align=CENTRE))
