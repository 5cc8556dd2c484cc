"""The one token painter. It uses only shapes and opaque gradients, so a PDF stays vector."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from rhun_desktop.model.tokens import Family, Token
from rhun_desktop.model.words import Face
from rhun_resources import FOLDER

CORRUPTION = "#2a1733"
CORRUPTION_INK = "#d9b8f0"
_CENTRE = QPointF(0, 0)


def mix(first: QColor | str, second: QColor | str, share: float) -> QColor:
    """`first`, moved `share` of the way to `second`."""
    a, b = QColor(first), QColor(second)
    pairs = ((a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF()))
    return QColor.fromRgbF(*(start + (end - start) * share for start, end in pairs))


def is_light(colour: QColor | str) -> bool:
    c = QColor(colour)
    return 0.299 * c.redF() + 0.587 * c.greenF() + 0.114 * c.blueF() > 0.6


def paint_glyph(painter: QPainter, rect: QRectF, name: str, colour: QColor | str) -> None:
    _renderer(name, QColor(colour).name()).render(painter, rect)


def paint_token(
    painter: QPainter,
    rect: QRectF,
    token: Token,
    face: Face = "front",
    outline: bool = False,
    glyph_rect: QRectF | None = None,
) -> None:
    """Fill the square `rect` with one face of a token. `outline` saves ink: line art on white.

    `glyph_rect` is where its picture goes, if not in the middle.
    """
    corrupt = face == "back" and token.corrupts
    glyph = token.glyph
    if face == "back" and token.back != "same":
        glyph = "corruption" if corrupt else ""
    tiny = painter.deviceTransform().mapRect(rect).width() < 56  # its glyph's shadow would be under a pixel
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.center())
    painter.scale(rect.width() / 100, rect.height() / 100)
    if outline:
        ink = trim = mix(token.colour, "#000000", 0.6 if is_light(token.colour) else 0.3)
        painter.setBrush(QColor("#ffffff"))
        painter.setPen(QPen(ink, 1.6))
        painter.drawEllipse(_CENTRE, 49, 49)
        painter.drawEllipse(_CENTRE, 37.5, 37.5)
    else:
        field = CORRUPTION if corrupt else token.colour
        _paint_body(painter, token.colour, field)
        ink = mix(field, "#000000", 0.8) if is_light(field) else mix(field, "#fffaf0", 0.93)
        trim = (
            mix(token.colour, "#000000", 0.68)
            if is_light(token.colour)
            else mix(token.colour, "#fff3d6", 0.6)
        )
        if corrupt:
            ink = QColor(CORRUPTION_INK)
        elif token.family == "potential":
            ink = trim = mix(field, "#fff3d6", 0.38)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(trim, 1.5, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    lines, studs = _rim(token.family)
    painter.drawPath(lines)
    painter.fillPath(studs, trim)
    if glyph:
        box = QRectF(-27, -27, 54, 54)
        if glyph_rect is not None:
            scale = 100 / rect.width()
            box = QRectF((glyph_rect.topLeft() - rect.center()) * scale, glyph_rect.size() * scale)
        if not outline and is_light(ink) and not tiny:
            paint_glyph(painter, box.translated(0, 1.4), glyph, mix(field, "#000000", 0.42))
        paint_glyph(painter, box, glyph, ink)
    painter.restore()


def _paint_body(painter: QPainter, colour: str, field: str) -> None:
    """A raised rim, lit from above, around a dished field."""
    rim = QLinearGradient(-25, -48, 25, 48)
    rim.setColorAt(0, mix(colour, "#ffffff", 0.08))
    rim.setColorAt(1, mix(colour, "#000000", 0.25 if is_light(colour) else 0.5))
    painter.setPen(QPen(mix(colour, "#000000", 0.62), 1.2))
    painter.setBrush(rim)
    painter.drawEllipse(_CENTRE, 49.4, 49.4)
    dish = QRadialGradient(QPointF(-8, -14), 58)
    dish.setColorAt(0, mix(field, "#ffffff", 0.17))
    dish.setColorAt(0.55, QColor(field))
    dish.setColorAt(1, mix(field, "#000000", 0.28))
    painter.setPen(QPen(mix(colour, "#000000", 0.5), 1.4))
    painter.setBrush(dish)
    painter.drawEllipse(_CENTRE, 37.5, 37.5)


def _at(turns: float, radius: float) -> QPointF:
    return QPointF(radius * math.sin(turns * math.tau), -radius * math.cos(turns * math.tau))


@cache
def _rim(family: Family) -> tuple[QPainterPath, QPainterPath]:
    """A family's pattern, as lines and as filled shapes: a braid, rays, studs, dashes or a ring."""
    lines = QPainterPath()
    studs = QPainterPath()
    if family == "thread":
        for side in (1, -1):
            waves = (_at(n / 180, 43.5 + side * 3 * math.sin(n / 180 * 9 * math.tau)) for n in range(181))
            lines.addPolygon(QPolygonF(list(waves)))
    elif family == "sanction":
        for n in range(16):
            studs.addPolygon(
                QPolygonF([_at((n - 0.3) / 16, 39.6), _at(n / 16, 47.6), _at((n + 0.3) / 16, 39.6)])
            )
    elif family == "aspect":
        for n in range(12):
            studs.addEllipse(_at(n / 12, 43.5), 2.4, 2.4)
    elif family == "potential":
        for n in range(24):
            lines.moveTo(_at(n / 24, 43.5))
            lines.lineTo(_at((n + 0.35) / 24, 43.5))
    else:
        lines.addEllipse(_CENTRE, 43.5, 43.5)
    return lines, studs


@lru_cache(maxsize=256)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(_art(name).replace(b'"#000"', f'"{colour}"'.encode())))


@cache
def _art(name: str) -> bytes:
    return (FOLDER / "glyphs" / f"{name}.svg").read_bytes()
