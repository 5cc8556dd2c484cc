"""The Hero Bag: a leather pouch, tied at the neck, with a window through which its tokens show."""

import math

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)

from rhun_ui.art.canvas import blank
from rhun_ui.art.theme import look_cache, px

_CORD, _CORD_SHADE, _SEAM, _EDGE = "#e3bf62", "#8a6420", "#e6c58a", "#2e190a"
_LEATHER = (
    (0, "#4a2810"),
    (0.12, "#7d4920"),
    (0.36, "#a86c36"),
    (0.62, "#8d5526"),
    (0.88, "#623615"),
    (1, "#3f210d"),
)
_TOP_SQUARENESS, _FOOT_SQUARENESS = 2.45, 3.3


class Outline:
    """Where the parts of a pouch lie within an area."""

    def __init__(self, size: QSize) -> None:
        height = min(size.height() - px(6), size.width() * 1.75)
        self.width = min(size.width() - px(8), max(height * 0.98, min(px(330), height * 1.3)))
        self.middle = size.width() / 2
        self.top = (size.height() - height) / 2
        self.bottom = self.top + height - px(6)
        # A squat bag gives up most of its neck, since the tokens need the room.
        tall = min(1.0, max(0.0, (height / self.width - 0.75) / 0.75))
        self.neck = self.top + height * (0.15 + 0.015 * tall)
        self.throat = min(self.width * 0.135, height * 0.125)  # half of the neck's width
        rim = max(px(13), self.width * 0.055)
        self.window = QRectF(self.middle - self.width / 2 + rim, 0, self.width - 2 * rim, 0)
        self.window.setTop(self.neck + height * (0.08 + 0.035 * tall))
        self.window.setBottom(self.bottom - rim)
        self.rim = rim

    def half_width(self, y: float) -> float:
        """How far the window reaches to each side at this height."""
        along = (y - self.window.center().y()) / (self.window.height() / 2)
        power = _TOP_SQUARENESS if along < 0 else _FOOT_SQUARENESS
        return self.window.width() / 2 * math.pow(1 - min(1.0, abs(along)) ** power, 1 / power)

    @property
    def drawstring(self) -> QRect:
        """The tie and its ends, with room to aim at."""
        unit = self.throat
        return QRectF(self.middle - unit * 1.5, self.neck - unit * 0.6, unit * 4.5, unit * 1.75).toRect()

    def outline(self, grown: float = 0) -> QPolygonF:
        """Of the window."""
        points = []
        box = self.window.adjusted(-grown, -grown, grown, grown)
        for step in range(120):
            cos, sin = math.cos(step / 120 * math.tau), math.sin(step / 120 * math.tau)
            power = _TOP_SQUARENESS if sin < 0 else _FOOT_SQUARENESS
            reach = (abs(cos) ** power + abs(sin) ** power) ** (-1 / power)
            points.append(box.center() + QPointF(cos * reach * box.width(), sin * reach * box.height()) / 2)
        return QPolygonF(points)


@look_cache(8)
def pouch(size: QSize, ratio: float) -> QPixmap:
    shape = Outline(size)
    pixmap = blank(size, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(shape.middle, 0)
        _paint_shadow(painter, shape)
        _paint_frill(painter, shape)
        _paint_body(painter, shape)
        painter.resetTransform()
        _paint_window(painter, shape)
        paint_drawstring(painter, shape)
    return pixmap


def paint_drawstring(painter: QPainter, shape: Outline, lit: bool = False) -> None:
    unit = shape.throat
    cord = "#fff0b0" if lit else _CORD
    painter.save()
    painter.translate(shape.middle, shape.neck)
    painter.scale(unit, unit)
    knot = QPointF(0.62, 0.06)
    turns = [_curve((-1.06, y), (-0.4, y + 0.17), (0.4, y + 0.17), (1.06, y)) for y in (-0.17, 0.04)]
    ends = [
        _curve((0.62, 0.06), (1.5, -0.25), (2.3, 0.0), (2.62, 0.5)),
        _curve((0.62, 0.06), (1.2, 0.1), (1.6, 0.4), (1.75, 0.85)),
    ]
    for path, width in (*((each, 0.2) for each in turns), *((each, 0.12) for each in ends)):
        painter.strokePath(path, _pen(_CORD_SHADE, width + 0.05))
        painter.strokePath(path, _pen(cord, width))
        twist = QPen(QColor(_CORD_SHADE), width * 0.8, c=Qt.PenCapStyle.FlatCap)
        twist.setDashPattern([0.25, 0.9])
        painter.strokePath(path, twist)
    painter.setPen(_pen("#5c3d10", 0.04))
    for centre, colour in (
        (knot, cord),
        *((each.currentPosition(), "#ffd777" if lit else "#cf952f") for each in ends),
    ):
        painter.setBrush(QColor(colour))
        painter.drawEllipse(centre, 0.2, 0.2)
    painter.restore()


def _pen(colour: str | QColor, width: float) -> QPen:
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def _curve(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for at in range(1, len(points), 3):
        path.cubicTo(QPointF(*points[at]), QPointF(*points[at + 1]), QPointF(*points[at + 2]))
    return path


def _leather(half: float) -> QLinearGradient:
    gradient = QLinearGradient(-half, 0, half, 0)
    for at, colour in _LEATHER:
        gradient.setColorAt(at, QColor(colour))
    return gradient


def _paint_shadow(painter: QPainter, shape: Outline) -> None:
    shade = QRadialGradient(QPointF(0.5, 0.5), 0.5)
    shade.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    shade.setColorAt(0.4, QColor(0, 0, 0, 110))
    shade.setColorAt(1, QColor(0, 0, 0, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawEllipse(QPointF(0, shape.bottom - px(7)), shape.width / 2, px(15))


def _paint_frill(painter: QPainter, shape: Outline) -> None:
    """The gathered mouth above the tie."""
    unit = shape.throat
    neck = shape.neck
    rise = shape.neck - shape.top
    half = unit * 1.95
    lip = shape.top + rise * 0.24
    painter.setPen(_pen(_EDGE, 1.2))
    painter.setBrush(QColor("#231208"))
    painter.drawPath(
        _curve(
            (-half, lip),
            (-half * 0.6, lip - rise * 0.28),
            (half * 0.6, lip - rise * 0.28),
            (half, lip),
            (half * 0.5, neck - rise * 0.2),
            (-half * 0.5, neck - rise * 0.2),
            (-half, lip),
        )
    )
    front = _curve(
        (-unit * 0.92, neck), (-unit * 1.1, neck - rise * 0.3), (-half * 0.92, lip + rise * 0.3), (-half, lip)
    )
    crests = [
        (half * share, lip + rise * sag) for share, sag in ((-0.55, 0.07), (-0.05, 0.12), (0.5, 0.08), (1, 0))
    ]
    for x, y in crests:
        start = front.currentPosition()
        step = (x - start.x()) / 3
        front.cubicTo(
            start + QPointF(step, -rise * 0.03), QPointF(x - step * 1.3, y + rise * 0.26), QPointF(x, y)
        )
    front.cubicTo(
        QPointF(half * 0.92, lip + rise * 0.3),
        QPointF(unit * 1.1, neck - rise * 0.3),
        QPointF(unit * 0.92, neck),
    )
    painter.setBrush(_leather(half))
    painter.drawPath(front)
    for x, y in crests[:-1]:
        fold = _curve(
            (x, y + rise * 0.1), (x * 0.9, y + rise * 0.3), (x * 0.55, neck - rise * 0.25), (x * 0.5, neck)
        )
        painter.strokePath(fold, _pen(QColor(46, 25, 10, 150), unit * 0.06))


def _paint_body(painter: QPainter, shape: Outline) -> None:
    unit = shape.throat
    neck = shape.neck
    half = shape.width / 2
    belly = shape.outline(shape.rim).translated(-shape.middle, 0)
    # From the neck, the shoulders sweep out to meet the belly a little above its widest.
    right = [belly.at(step % 120) for step in range(-9, 31)]
    meet = right[0]
    drop = right[0].y() - neck
    side = _curve(
        (unit * 0.92, neck),
        (unit * 1.15, neck + drop * 0.2),
        (meet.x() * 0.9, neck + drop * 0.26),
        (meet.x(), meet.y()),
    )
    for point in right[1:]:
        side.lineTo(point)
    points = side.toSubpathPolygons()[0].toList()
    painter.setPen(_pen(_EDGE, 1.4))
    painter.setBrush(_leather(half))
    painter.drawPolygon(QPolygonF([*points, *(QPointF(-each.x(), each.y()) for each in reversed(points))]))
    fall = shape.window.top() - neck
    for share in (-1, -0.55, -0.15, 0.25, 0.62, 1):
        x = share * unit * 0.7
        length = fall * (0.7 + 0.75 * share**2)
        fold = _curve(
            (x, neck), (x * 1.25, neck + length * 0.4), (x * 2.1, neck + length * 0.7), (x * 3, neck + length)
        )
        painter.strokePath(fold.translated(unit * 0.06, 0), _pen(QColor(255, 214, 160, 45), unit * 0.06))
        painter.strokePath(fold, _pen(QColor(46, 25, 10, 150), unit * 0.06))


def _paint_window(painter: QPainter, shape: Outline) -> None:
    seam = QPen(QColor(_SEAM), max(1.2, shape.rim * 0.08))
    seam.setDashPattern([4, 3.5])
    painter.setPen(seam)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(shape.outline(shape.rim * 0.5))
    glow = QRadialGradient(QPointF(0.5, 0.55), 0.6)
    glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    glow.setColorAt(0, QColor("#33261a"))
    glow.setColorAt(1, QColor("#130c07"))
    painter.setPen(_pen("#3a1f0b", px(3)))
    painter.setBrush(glow)
    painter.drawPolygon(shape.outline())
