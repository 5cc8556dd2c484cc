"""The picture of how to turn a printed stack by hand, for the window and for the page between the sides."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, MUTED, PARCHMENT, WHITE, disc, panel, pen
from rhun_ui.printing.page.paper import Paper
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, Text, write

SIZE = QSizeF(168, 62)
STEPS = (
    "Take the fronts out, and note which short edge came out first.",
    "Turn the stack over sideways, like the page of a book. That edge goes in first again.",
    "Load it with the sheet that came out first on top, ready to be printed on its blank side.",
)
WHICH_WAY_UP = (
    "Most trays print on the side that lies face down, and most rear slots on the side that faces you. "
    "If in doubt, try the calibration page first: it is one sheet."
)

_STEP = SIZE.width() / len(STEPS)
_SHEET = QRectF(-11, 12, 22, 30)


def paint_steps(painter: QPainter) -> None:
    for number, (paint, words) in enumerate(zip((_fronts, _turned, _loaded), STEPS, strict=True)):
        painter.save()
        painter.translate((number + 0.5) * _STEP, 0)
        paint(painter)
        painter.restore()
        caption = Text(words, Style(9.5, INK, align=CENTRE), _STEP - 5, f"{number + 1}.", BRONZE)
        caption.paint(painter, number * _STEP + 2.5, 47)


def paint_page(paper: Paper, sheets: int, painter: QPainter) -> None:
    """The page between the fronts and the backs."""

    def pages(first: int) -> str:
        return f"page {first}" if sheets == 1 else f"pages {first} to {first + sheets - 1}"

    width = SIZE.width()
    painter.translate((paper.size.width() - width) / 2, paper.size.height() / 2 - 62)
    title = Style(24, INK, bold=True, display=True, align=CENTRE)
    write(painter, QRectF(0, 0, width, 12), "Turn the stack", title)
    order = (
        f"Print {pages(1)} first, on one side. Turn the stack as shown, then print {pages(sheets + 2)}. "
        "This page needs no printing."
    )
    Text(order, Style(11, INK, align=CENTRE), width).paint(painter, 0, 15)
    Text(WHICH_WAY_UP, Style(9.5, MUTED, align=CENTRE), width).paint(painter, 0, 36 + SIZE.height())
    painter.translate(0, 30)
    paint_steps(painter)


def _stack(painter: QPainter, printed: bool, left: float = 0, top: float = 0) -> None:
    """A stack of sheets. A coloured band marks the edge that came out first."""
    sheet = _SHEET.translated(left, top)
    for depth in (1.4, 0.7, 0):
        panel(painter, sheet.translated(depth, depth), WHITE, MUTED, 0.4, 0.25)
    panel(painter, QRectF(sheet.left(), sheet.top(), sheet.width(), 1.6), BRONZE)
    for place in range(9 if printed else 0):
        card = QRectF(sheet.left() + 2 + place % 3 * 6.2, sheet.top() + 3.6 + place // 3 * 8.4, 5.6, 7.8)
        panel(painter, card, PARCHMENT, MUTED, 0.5)
        disc(painter, card.center(), 1.4, HAIRLINE)


def _label(painter: QPainter, words: str, top: float) -> None:
    write(painter, QRectF(-24, top, 48, 4), words, Style(SMALLEST + 1, BRONZE, bold=True, align=CENTRE))


def _arrow(painter: QPainter, path: QPainterPath) -> None:
    painter.strokePath(path, pen(INK, 0.7))
    painter.save()
    painter.translate(path.currentPosition())
    painter.rotate(-path.angleAtPercent(1))
    painter.setPen(pen(""))
    painter.setBrush(QColor(INK))
    painter.drawPolygon(QPolygonF([QPointF(2.4, 0), QPointF(-0.8, 1.8), QPointF(-0.8, -1.8)]))
    painter.restore()


def _fronts(painter: QPainter) -> None:
    _stack(painter, printed=True)
    _label(painter, "First edge", 7)


def _turned(painter: QPainter) -> None:
    _stack(painter, printed=True, left=13)
    _stack(painter, printed=False, left=-13)
    over = QPainterPath(QPointF(13, 10))
    over.cubicTo(QPointF(8, 1), QPointF(-6, 1), QPointF(-11, 8))
    _arrow(painter, over)


def _loaded(painter: QPainter) -> None:
    panel(painter, QRectF(-18, 1, 36, 11), PARCHMENT, MUTED, 1.6, 0.3)
    _label(painter, "Printer", 3.6)
    panel(painter, QRectF(-13, 9.6, 26, 1.2), INK, radius=0.6)
    _stack(painter, printed=False, top=1.6)
    inward = QPainterPath(QPointF(0, 36))
    inward.lineTo(0, 21)
    _arrow(painter, inward)
