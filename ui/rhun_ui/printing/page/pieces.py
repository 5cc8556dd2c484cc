"""Two-sided things to cut out, apart from where they will lie: on sheets, one a page, or in pictures."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QPolygonF

from rhun_ui.printing.page.paper import PrintedSide

Shape = Literal["round", "square", "hex"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
CARD = QSizeF(63, 88)

_CORNERS: dict[Shape, tuple[tuple[float, float], ...]] = {
    "round": (),
    "square": ((0, 0), (1, 0), (1, 1), (0, 1)),
    "hex": ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)),
}


class Piece(NamedTuple):
    """Each side paints itself upright, from (0, 0)."""

    name: str  # for its pictures
    front: PrintedSide
    back: PrintedSide
    bleed: str  # the colour that runs on past the cut, if any


class Cut(NamedTuple):
    size: QSizeF
    shape: Shape = "square"

    @classmethod
    def across(cls, width: float, shape: Shape) -> "Cut":
        """A hexagon is measured from edge to edge, and lies on one of those."""
        return cls(QSizeF(width * 2 / math.sqrt(3) if shape == "hex" else width, width), shape)

    @property
    def corners(self) -> list[QPointF]:
        """In turn around it. A round piece has none."""
        return [QPointF(x * self.size.width(), y * self.size.height()) for x, y in _CORNERS[self.shape]]

    @property
    def outline(self) -> QPainterPath:
        path = QPainterPath()
        if self.shape == "round":
            path.addEllipse(QRectF(QPointF(), self.size))
        else:
            path.addPolygon(QPolygonF(self.corners))
            path.closeSubpath()
        return path


class Pieces(NamedTuple):
    title: str
    pieces: Sequence[Piece]
    cut: Cut
    note: str = ""  # for the head of each sheet: what the pieces have no room to explain
