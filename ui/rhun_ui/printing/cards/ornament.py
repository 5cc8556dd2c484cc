"""The backdrop behind a card's token. Each family has its own, echoing the token's rim."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QRadialGradient

from rhun_desktop.model.tokens import Family, Token
from rhun_ui.art.tokens import is_light, paint_glyph
from rhun_ui.printing.page.ink import GOLD, NIGHT, PARCHMENT, WHITE, blend, deep, panel, pen, square

_REACH = 60
_STEPS = 252


def paint_backdrop(
    painter: QPainter, box: QRectF, centre: QPointF, colour: str, family: Family | None
) -> None:
    """A glow around `centre`, and over it the pattern of the `family`, if there is one."""
    base = deep(colour)
    panel(painter, box, _glow(centre, base, box))
    if not family:
        return
    around = box.translated(-centre)
    lines, shapes = _pattern(family, (around.x(), around.y(), around.width(), around.height()))
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.translate(centre)
    painter.fillPath(shapes, _glow(QPointF(), blend(base, colour, 0.55), box, lift=0.05))
    painter.strokePath(lines, pen(blend(blend(base, NIGHT, 0.35), WHITE, 0.13), 0.25))
    painter.restore()


def paint_lozenge(painter: QPainter, centre: QPointF, size: float, emblem: Token, ink_saving: bool) -> None:
    """An ability's emblem, within ever wider outlines of itself."""
    accent = deep(emblem.colour)
    painter.save()
    painter.translate(centre)
    painter.rotate(45)
    side = size * 0.74
    for ring in () if ink_saving or size < 15 else range(1, 7):
        panel(
            painter,
            square(QPointF(), side + ring * 7),
            edge=blend(blend(accent, NIGHT, 0.3), WHITE, 0.16),
            radius=2,
        )
    fill, edge = (WHITE, accent) if ink_saving else (emblem.colour, GOLD)
    panel(painter, square(QPointF(), side), fill, edge, side * 0.08, side * 0.035)
    panel(painter, square(QPointF(), side * 0.86), edge=edge, radius=side * 0.04)
    painter.restore()
    ink = accent if ink_saving or is_light(emblem.colour) else PARCHMENT
    paint_glyph(painter, square(centre, size * 0.46), emblem.glyph, ink)


def _glow(centre: QPointF, colour: str, box: QRectF, lift: float = 0) -> QRadialGradient:
    glow = QRadialGradient(centre, max(box.width(), box.height()) * 0.68)
    glow.setColorAt(0.2, QColor(blend(colour, WHITE, lift)))
    glow.setColorAt(1, QColor(blend(colour, NIGHT, 0.72)))
    return glow


def _polar(turns: float, radius: float) -> QPointF:
    return QPointF(radius * math.sin(turns * math.tau), -radius * math.cos(turns * math.tau))


@lru_cache(maxsize=32)
def _pattern(family: Family, bounds: tuple[float, float, float, float]) -> tuple[QPainterPath, QPainterPath]:
    """Lines and filled shapes around (0, 0): braids, rays, studs or rings, as far as the box shows them."""
    box = QRectF(*bounds)
    lines = QPainterPath()
    shapes = QPainterPath()
    if family == "sanction":
        for n in range(24):
            ray = QPolygonF([QPointF(), _polar((n - 0.2) / 24, _REACH), _polar((n + 0.2) / 24, _REACH)])
            shapes.addPolygon(ray.intersected(QPolygonF(box)))
    elif family == "aspect":
        for ring in range(7):
            for n in range(24):
                stud = square(_polar((n + ring % 2 / 2) / 24, 15.5 + ring**1.25 * 3.4), 1.2 + ring * 0.3)
                if stud.intersects(box):
                    shapes.addEllipse(stud)
    else:
        near = box.adjusted(-1.5, -1.5, 1.5, 1.5)
        for loop in _loops(braided=family == "thread"):
            for shown, run in groupby(loop, near.contains):
                if shown:
                    lines.addPolygon(QPolygonF(list(run)))
    return lines, shapes


def _loops(braided: bool) -> Iterator[list[QPointF]]:
    turns = [n / _STEPS for n in range(_STEPS + 1)]
    for ring in range(5):
        radius = 16.5 + ring * 7
        waves = 9 + ring * 3
        for sway in (1.9, -1.9) if braided else (0,):
            yield [_polar(turn, radius + sway * math.sin(turn * waves * math.tau)) for turn in turns]
