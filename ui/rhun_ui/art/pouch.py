"""The open drawstring bag, seen from above."""

import math
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from rhun_ui.art.theme import colours, look_cache, px
from rhun_ui.art.tokens import mix

_SQUARENESS = 3.6
_CORD = "#dcb877"


def rim(size: QSize) -> float:
    return min(px(34), max(px(19), min(size.width(), size.height()) * 0.068))


def half_width(size: QSize, from_middle: float) -> float:
    """How far the lining reaches to each side, this far above or below its middle."""
    across, down = size.width() / 2 - rim(size) - px(3), size.height() / 2 - rim(size) - px(3)
    return across * math.pow(1 - min(1.0, abs(from_middle) / max(1.0, down)) ** _SQUARENESS, 1 / _SQUARENESS)


@look_cache(3)
def pouch(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    depth = rim(size)
    mouth = QRectF(0, 0, size.width(), size.height()).adjusted(*[depth + px(3)] * 2, *[-depth - px(3)] * 2)
    pleats = max(8, round((mouth.width() + mouth.height()) / (depth * 3.1)) * 2)
    spokes = _spokes(mouth, pleats * 12)

    def ring(start: int, stop: int, out: float, ripple: float) -> list[QPointF]:
        points = []
        for step in range(start, stop + 1):
            point, normal = spokes[step % len(spokes)]
            swell = abs(math.sin(step / 12 * math.pi)) ** 0.8 * (1 + 0.25 * math.sin(step // 12 * 2.4))
            points.append(point + normal * depth * (out + ripple * swell))
        return points

    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for pleat in range(pleats):
            start, stop = pleat * 12, pleat * 12 + 12
            fold = QLinearGradient(spokes[start][0], spokes[stop % len(spokes)][0])
            leather = mix("#996438", "#65401f", spokes[start][0].y() / size.height())
            for at, shade in ((0, 0.42), (0.16, 0.1), (0.5, 0.0), (0.84, 0.14), (1, 0.42)):
                fold.setColorAt(at, mix(leather, "#1c0f05", shade))
            painter.setBrush(fold)
            painter.drawPolygon(QPolygonF(ring(start, stop, 0.76, 0.25) + ring(start, stop, -0.1, 0)[::-1]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor("#38210e"), 1.5))
        painter.drawPolygon(QPolygonF(ring(0, len(spokes), 0.76, 0.25)))
        _paint_lining(painter, QPolygonF(ring(0, len(spokes), 0, 0)))
        for pleat in range(pleats):
            _paint_cord(painter, ring(pleat * 12 + 2, pleat * 12 + 10, 0.42, 0.03), depth)
        _paint_knot(painter, ring(len(spokes) // 8, len(spokes) // 8, 0.45, 0)[0], size, depth)
    return pixmap


def _spokes(mouth: QRectF, count: int) -> list[tuple[QPointF, QPointF]]:
    """Evenly spaced points around the mouth, each with the direction that leads outward."""
    outline = []
    for step in range(241):
        cos, sin = math.cos(step / 240 * math.tau), math.sin(step / 240 * math.tau)
        reach = (abs(cos) ** _SQUARENESS + abs(sin) ** _SQUARENESS) ** (-1 / _SQUARENESS)
        outline.append(
            mouth.center() + QPointF(cos * reach * mouth.width(), sin * reach * mouth.height()) / 2
        )
    lengths = [math.dist((p.x(), p.y()), (q.x(), q.y())) or 1e-6 for p, q in pairwise(outline)]
    points, side, along, stride = [], 0, 0.0, sum(lengths) / count
    for _ in range(count):
        while along > lengths[side]:
            along, side = along - lengths[side], side + 1
        points.append(outline[side] + (outline[side + 1] - outline[side]) * (along / lengths[side]))
        along += stride
    spokes = []
    for step, point in enumerate(points):
        way = points[(step + 1) % count] - points[step - 1]
        spokes.append((point, QPointF(way.y(), -way.x()) / (math.hypot(way.x(), way.y()) or 1)))
    return spokes


def _paint_lining(painter: QPainter, outline: QPolygonF) -> None:
    lining = colours().lining
    glow = QRadialGradient(QPointF(0.5, 0.5), 0.62)
    glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    glow.setColorAt(0, mix(lining, "#f0c890", 0.12))
    glow.setColorAt(0.7, QColor(lining))
    glow.setColorAt(1, mix(lining, "#140a02", 0.25))
    painter.setBrush(glow)
    painter.setPen(QPen(QColor("#2b1809"), px(3)))
    painter.drawPolygon(outline)


def _paint_cord(painter: QPainter, points: list[QPointF], depth: float) -> None:
    """One stitch of the drawstring, from eyelet to eyelet."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#24140a"))
    for end in (points[0], points[-1]):
        painter.drawEllipse(end, depth * 0.14, depth * 0.14)
    painter.setPen(QPen(QColor(_CORD), depth * 0.13, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawPolyline(QPolygonF(points))


def _paint_knot(painter: QPainter, knot: QPointF, size: QSize, depth: float) -> None:
    """The cord's two ends, each with a bead, trailing into the corner."""
    painter.setTransform(QTransform.fromTranslate(knot.x(), knot.y()), True)
    right, down = size.width() - knot.x() - depth * 0.4, size.height() - knot.y() - depth * 0.4
    for end in (QPointF(right * 0.85, down * 0.55), QPointF(right * 0.45, down)):
        cord = QPainterPath()
        cord.cubicTo(QPointF(end.x() * 0.2, end.y() * 1.1), QPointF(end.x() * 0.7, end.y() * 0.4), end)
        for colour, width in (("#6b4a1e", 0.19), (_CORD, 0.12)):
            painter.strokePath(
                cord, QPen(QColor(colour), depth * width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
            )
        painter.setPen(QPen(QColor("#38210e"), 1))
        painter.setBrush(QColor("#c9923c"))
        painter.drawEllipse(end, depth * 0.24, depth * 0.24)
    painter.setBrush(QColor(_CORD))
    painter.drawEllipse(QPointF(0, 0), depth * 0.2, depth * 0.2)
