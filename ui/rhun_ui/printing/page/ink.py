"""The colours of print, which never follow the window's theme, and a few plain shapes. "" is no colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPen

from rhun_ui.art.tokens import is_light, mix

WHITE = "#ffffff"
INK = "#221d1a"
MUTED = "#5e554c"
HAIRLINE = "#b5ab9c"
PARCHMENT = "#faf4e6"
NIGHT = "#1c1a20"
GOLD = "#d9b25f"
BRONZE = "#7d5514"


def blend(first: str, second: str, share: float) -> str:
    return mix(first, second, share).name()


def deep(colour: str) -> str:
    """The colour, dark enough to be read on paper or to carry white type."""
    return blend(colour, "#000000", 0.58 if is_light(colour) else 0.3)


def pen(colour: str, width: float = 0.2) -> QPen:
    if not colour:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


def _set_colours(painter: QPainter, fill: str | QGradient, edge: str, width: float) -> None:
    painter.setPen(pen(edge, width))
    if isinstance(fill, QGradient):
        painter.setBrush(fill)
    else:
        painter.setBrush(QColor(fill) if fill else QBrush())


def panel(
    painter: QPainter,
    box: QRectF,
    fill: str | QGradient = "",
    edge: str = "",
    radius: float = 0,
    width: float = 0.2,
) -> None:
    _set_colours(painter, fill, edge, width)
    painter.drawRoundedRect(box, radius, radius)


def disc(
    painter: QPainter, centre: QPointF, radius: float, fill: str = "", edge: str = "", width: float = 0.2
) -> None:
    _set_colours(painter, fill, edge, width)
    painter.drawEllipse(centre, radius, radius)


def line(painter: QPainter, x1: float, y1: float, x2: float, y2: float, colour: str, width: float) -> None:
    painter.setPen(pen(colour, width))
    painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))


def hairline(painter: QPainter, y: float, width: float) -> None:
    line(painter, 0, y, width, y, HAIRLINE, 0.15)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def pips(painter: QPainter, x: float, y: float, filled: int, total: int, pitch: float) -> None:
    """A row of circles from `x`, centred on `y`. The empty ones are for a pencil."""
    for number in range(total):
        fill, edge = (INK, INK) if number < filled else (WHITE, MUTED)
        disc(painter, QPointF(x + (number + 0.5) * pitch, y), pitch * 0.35, fill, edge)


def tick_box(painter: QPainter, x: float, y: float, ticked: bool, side: float = 3.2) -> None:
    panel(painter, QRectF(x, y - side / 2, side, side), WHITE, MUTED, 0.5)
    if ticked:
        painter.setPen(pen(INK, side / 7))
        corners = ((0.2, 0.02), (0.42, 0.24), (0.82, -0.26))
        painter.drawPolyline([QPointF(x + across * side, y + down * side) for across, down in corners])
