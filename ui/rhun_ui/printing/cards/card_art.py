"""How a card is drawn, each side from (0, 0). Text is fitted by measuring it, since fonts differ."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from rhun_desktop.model.tokens import Family
from rhun_ui.art.tokens import CORRUPTION_INK, paint_glyph, paint_token
from rhun_ui.printing.cards.card import GAME, Card, Side
from rhun_ui.printing.cards.card_body import body
from rhun_ui.printing.cards.ornament import paint_backdrop, paint_lozenge
from rhun_ui.printing.page import ink
from rhun_ui.printing.page.blocks import Block, stacked
from rhun_ui.printing.page.ink import GOLD, INK, MUTED, NIGHT, PARCHMENT, WHITE
from rhun_ui.printing.page.pieces import CARD, Cut, Piece, Pieces
from rhun_ui.printing.page.text import CENTRE, LEFT, RIGHT, SMALLEST, Style, fitted, sizes, write

_FRAME = QRectF(QPointF(), CARD).adjusted(3.2, 3.2, -3.2, -3.2)  # a cut may slip by 3 mm
_COLUMN = _FRAME.adjusted(2.3, 0, -2.3, -1.2)
_CORNER = 2.4
_TALL, _SHORT = 42.0, 16.0  # the two heights of the art above the text
_PADDING = 1.8
_FOOTNOTE = 3.5
_EASY = 8.0  # points: smaller type is for a table's own long texts
_LEAST_CAPTION, _MOST_CAPTION = 17.0, 20.0  # under a poster
_SHORT_TITLE = 16  # letters: a longer one may need a second line
_LARGEST_TOKEN = 40.0
_CORRUPTED = "#46265a"


def card_pieces(title: str, cards: Iterable[tuple[str, Card, int]], ink_saving: bool) -> Pieces:
    """Each card comes with a name for its pictures, and with how many are wanted."""
    paint = partial(_paint, ink_saving=ink_saving)
    bleed = "" if ink_saving else NIGHT
    pieces = []
    for name, card, count in cards:
        pieces += [Piece(name, partial(paint, card.front), partial(paint, card.back), bleed)] * count
    return Pieces(title, pieces, Cut(CARD))


def has_room(side: Side) -> bool:
    """Whether a side that is mostly text holds all of it, in type that is easy to read."""
    blocks = body(side.parts, Style(_EASY, INK), _COLUMN.width(), INK, ink_saving=True)
    return stacked(blocks, 1).height + 1 <= _text_bottom(side) - _FRAME.top() - _SHORT - _PADDING


def _text_bottom(side: Side) -> float:
    return _COLUMN.bottom() - (_FOOTNOTE if side.footnote else 0)


def _paint(side: Side, painter: QPainter, ink_saving: bool) -> None:
    ink.panel(painter, QRectF(QPointF(), CARD), WHITE if ink_saving else NIGHT)
    painter.save()
    window = QPainterPath()
    window.addRoundedRect(_FRAME, _CORNER, _CORNER)
    painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
    art = _SideArt(painter, side, ink_saving)
    art.paint()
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

    def paint(self) -> None:
        art, text = self._fit_poster() if self.side.form == "poster" else self._fit()
        box = QRectF(_FRAME.left(), _FRAME.top(), _FRAME.width(), art)
        if not self.ink_saving:
            ink.panel(self.painter, _FRAME, PARCHMENT)
        if art == _SHORT:
            self._short_heading(box)
        else:
            self._tall_heading(box)
        ink.line(self.painter, box.left(), box.bottom(), box.right(), box.bottom(), self.trim, 0.35)
        text.paint_at(self.painter, _COLUMN.left(), box.bottom() + _PADDING)
        if self.side.parts:
            self._footnote()

    def _fit_poster(self) -> tuple[float, Block]:
        """The art takes all that the words leave, which lie halfway down the rest."""
        for points in sizes(9):
            style = Style(points, INK, align=CENTRE)
            text = stacked(body(self.side.parts, style, _COLUMN.width(), self.accent, self.ink_saving), 1.8)
            if text.height <= _MOST_CAPTION:
                break
        if not self.side.parts:
            return _FRAME.height(), text
        footnote = _COLUMN.bottom() - _text_bottom(self.side)
        room = max(_LEAST_CAPTION, text.height + footnote + 5)
        lowered = Block(
            text.height, partial(text.paint_at, x=0, y=(room - footnote - text.height) / 2 - _PADDING)
        )
        return _FRAME.height() - room, lowered

    def _fit(self) -> tuple[float, Block]:
        """The height of the art, and the text. The art shrinks, then the type; cutting comes last."""
        shrinking = (_TALL, _TALL - 4, _TALL - 8, _TALL - 12, _SHORT)
        heights = shrinking if self.side.form == "token" else (_SHORT,)
        tight = Style(SMALLEST, INK, leading=1.08)
        tries: list[tuple[float, Style, int | None]] = [
            (art, Style(points, INK), None)
            for art in heights
            for points in sizes(9 if art == _SHORT else _EASY, _EASY)
        ]
        tries += [(_SHORT, Style(points, INK), None) for points in sizes(_EASY)[1:]]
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
        diameter = min(_LARGEST_TOKEN, box.height() - 16.4)
        centre = QPointF(box.center().x(), (box.top() + names.top()) / 2)
        self._art(box, centre, diameter, self.side.token.family)
        self._plaque(QRectF(box.left(), names.top(), box.width(), box.bottom() - names.top()))
        self._names(names, 16, CENTRE)
        self._game(QRectF(box.left() + 2, names.top() - 4.2, 14, 3.6))
        if self.side.stamp:
            self._stamp(centre)
        if self.side.form == "poster":
            return
        # An index in the corner, to find a card in a fanned hand.
        corner = QRectF(box.left() + 2, box.top() + 2, 5, 5)
        paint_glyph(self.painter, corner, self.side.index or self.side.token.glyph, self.soft)
        if sense := self.side.token.sense:
            corner = QRectF(box.right() - 14, box.top() + 1.4, 12, 3)
            write(self.painter, corner, "Sense", Style(_EASY, self.soft, align=RIGHT))
            strong = Style(_EASY, self.strong, bold=True, align=RIGHT)
            write(self.painter, corner.translated(0, 3.2), sense.title(), strong)

    def _short_heading(self, box: QRectF) -> None:
        self._art(box, QPointF(box.left() + 8, box.center().y()), 11.6, pattern=None)
        left = box.left() + 15.6
        names = QRectF(left, box.top() + 1.6, _COLUMN.right() + 1 - left, 12.6)
        has_room_for_game = len(self.side.title) <= _SHORT_TITLE
        self._names(names.adjusted(0, 2.8 if has_room_for_game else 0, 0, 0), 16, LEFT)
        if has_room_for_game:
            self._game(QRectF(left, box.top() + 1.2, 14, 3.6))

    def _game(self, box: QRectF) -> None:
        write(self.painter, box, GAME, Style(_EASY, self.soft, display=True, spaced=True))

    def _art(self, box: QRectF, centre: QPointF, diameter: float, pattern: Family | None) -> None:
        side = self.side
        if not self.ink_saving:
            paint_backdrop(self.painter, box, centre, self.colour, None if side.is_ability else pattern)
        if side.is_ability:
            self.painter.save()
            self.painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            paint_lozenge(self.painter, centre, diameter, side.token, self.ink_saving)
            self.painter.restore()
            return
        if not self.ink_saving:
            ink.disc(self.painter, centre, diameter * 0.525, NIGHT, GOLD, 0.3)
        paint_token(self.painter, ink.square(centre, diameter), side.token, side.face, self.ink_saving)

    def _stamp(self, centre: QPointF) -> None:
        band = QRectF(-40, -7.5, 80, 15)
        self.painter.save()
        self.painter.translate(centre)
        self.painter.rotate(-14)
        ink.panel(self.painter, band, WHITE if self.ink_saving else PARCHMENT, INK, width=0.8)
        write(
            self.painter,
            band,
            self.side.stamp,
            Style(34, INK, bold=True, spaced=True, align=CENTRE, leading=1),
        )
        self.painter.restore()

    def _plaque(self, box: QRectF) -> None:
        if not self.ink_saving:
            ink.panel(self.painter, box, ink.blend(self.accent, NIGHT, 0.72))

    def _names(self, box: QRectF, points: float, align: float) -> None:
        style = Style(points, self.strong, bold=True, display=True, align=align, leading=1.1)
        subtitle = fitted(self.side.subtitle, Style(_EASY, self.soft, align=align), box.width())
        title = fitted(self.side.title, style, box.width(), box.height() - subtitle.height)
        top = box.center().y() - (title.height + subtitle.height) / 2
        title.paint(self.painter, box.left(), top)
        subtitle.paint(self.painter, box.left(), top + title.height)

    def _footnote(self) -> None:
        box = QRectF(_COLUMN.left(), _text_bottom(self.side), _COLUMN.width(), _FOOTNOTE)
        if self.side.footnote:
            write(self.painter, box, self.side.footnote, Style(_EASY, MUTED, italic=True, align=CENTRE))
