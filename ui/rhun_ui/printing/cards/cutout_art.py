"""How a token to cut out is drawn: like a coin, with its name above and its Pathway below."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.tokens import SHORT_CORRUPTION, bonus_pathways
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.cards.card import GAME
from rhun_ui.printing.cards.daggers import face_worths
from rhun_ui.printing.cards.ring import WORDS, inscribe, paint_ring
from rhun_ui.printing.page.ink import INK, NIGHT, WHITE, blend, deep, panel, square
from rhun_ui.printing.page.pieces import Cut
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, measure, write

# A token is drawn at the nearest of these sizes below its own, and scaled up. Only a coin has room for words.
_COIN, _SMALL = 25.0, 15.0
_SAFE = 2.0  # from a coin's numbers to the cut
_CLEAR = 0.3  # from a number to the picture
_MANY = "×5"  # on the back of a marker that counts


@dataclass(frozen=True)
class CutoutArt:
    ruleset: Ruleset
    token: Token
    cut: Cut
    ink_saving: bool
    has_worth: bool
    counts: bool = False  # it is a marker whose back stands for several

    @property
    def bleed(self) -> str:
        """Squares share their edges, so they all have one colour there."""
        if self.ink_saving:
            return ""
        return NIGHT if self.cut.shape == "square" else blend(self.token.colour, "#000000", 0.62)

    def numbers(self, face: Face) -> list[str]:
        """The plain worth, and that with its own Pathway if it differs, each with its dagger."""
        if not self.has_worth:
            return [_MANY] if self.counts and face == "back" else []
        worths = face_worths(self.ruleset, self.token, face)
        return [f"{worth}{dagger}".replace("-", "−") for worth, dagger in worths]

    def paint(self, face: Face, painter: QPainter) -> None:
        size = self.cut.size
        drawn, paint = (_COIN, self._paint_coin) if size.height() >= _COIN else (_SMALL, self._paint_small)
        painter.save()
        painter.fillPath(self.cut.outline, QColor(self.bleed or WHITE))
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(size.height() / drawn, size.height() / drawn)
        paint(painter, face)
        painter.restore()

    def _paint_coin(self, painter: QPainter, face: Face) -> None:
        """The numbers lie on the ring, left and right of the picture."""
        numbers = self.numbers(face)
        boxes = [_number_box(number, 3.86) for number in numbers]
        for side, box in zip((-1, 1), boxes, strict=False):
            box.moveCenter(QPointF(side * (_COIN / 2 - _SAFE - 0.12 - box.width() / 2), 0))
        between = (2 * (abs(box.center().x()) - box.width() / 2 - _CLEAR) for box in boxes)
        self._paint_token(painter, face, _COIN, square(QPointF(), min([10.5, *between])))
        paint_ring(painter, self.token.colour, self.ink_saving)
        inscribe(painter, self._above(face), WORDS.but(bold=True), above=True)
        inscribe(painter, self._below(face), WORDS, above=False)
        self._paint_numbers(painter, numbers, boxes)

    def _above(self, face: Face) -> list[str]:
        """Wordings, the best first."""
        name = self.token.name
        if face == "back" and self.token.corrupts:  # in grey, only the name tells one such back from another
            return [f"{self.token.side_name(face)} · {name}", f"{name} flipped"]
        return [f"{name} · {self.token.sense.title()}" if self.token.sense else name]

    def _below(self, face: Face) -> list[str]:
        numbers = self.numbers(face)
        if face == "back" and self.token.corrupts:
            return list(SHORT_CORRUPTION)
        if len(numbers) < 2:
            return [GAME]
        pathways = bonus_pathways(self.ruleset, self.token)
        return [f"{numbers[1]} with {pathways}", pathways, pathways.replace(" or ", "/")]

    def _paint_small(self, painter: QPainter, face: Face) -> None:
        """The numbers lie in a row under the picture, and a Thread's name above its Corruption."""
        numbers = self.numbers(face)
        boxes = [_number_box(number, 3.2) for number in numbers]
        left = -(sum(box.width() + 0.4 for box in boxes) - 0.4) / 2
        for box in boxes:
            box.moveTopLeft(QPointF(left, 1.9))
            left = box.right() + 0.4
        plate = QRectF(-3.5, -6, 7, 2.8) if face == "back" and self.token.corrupts else None
        picture = square(QPointF(), 8.1)
        if boxes:
            top, bottom = plate.bottom() + _CLEAR if plate else -4.7, boxes[0].top() - _CLEAR
            picture = square(QPointF(0, (top + bottom) / 2), bottom - top)
        self._paint_token(painter, face, _SMALL, picture)
        if plate:
            panel(painter, plate, WHITE, deep(self.token.colour), plate.height() / 2)
            write(painter, plate, self.token.name, WORDS)
        self._paint_numbers(painter, numbers, boxes)

    def _paint_token(self, painter: QPainter, face: Face, size: float, picture: QRectF) -> None:
        paint_token(painter, square(QPointF(), size), self.token, face, self.ink_saving, picture)

    def _paint_numbers(self, painter: QPainter, numbers: list[str], boxes: list[QRectF]) -> None:
        """As on its card: the plain worth on white, and on the right that with its own Pathway."""
        accent = deep(self.token.colour)
        for place, (number, box) in enumerate(zip(numbers, boxes, strict=True)):
            solid = place > 0 and not self.ink_saving
            fill, edge = (accent, WHITE) if solid else (WHITE, accent)
            panel(painter, box, fill, edge, box.height() / 2, 0.24)
            write(painter, box, number, _figure(box.height()).but(colour=WHITE if solid else INK))


def _figure(height: float) -> Style:
    return Style(max(SMALLEST, 2.23 * height), INK, bold=True, align=CENTRE)


def _number_box(number: str, height: float) -> QRectF:
    """A circle, or as much wider as a sign and a dagger need."""
    return QRectF(0, 0, max(height, measure(number, _figure(height)) + height / 3), height)
