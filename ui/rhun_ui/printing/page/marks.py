"""What is printed around the pieces: crop marks, the fold line and the ruler."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from rhun_ui.printing.page.ink import INK, MUTED, WHITE, line, pen
from rhun_ui.printing.page.paper import Paper
from rhun_ui.printing.page.text import RIGHT, SMALLEST, Style, measure, write

RULER = 50
FOOTER = 4.2
_MARK_FROM, _MARK_TO = 2.0, 5.0  # from the edge of the pieces


def above_footer(paper: Paper) -> QRectF:
    return paper.inside().adjusted(0, 0, 0, -FOOTER)


def crop_marks(
    painter: QPainter, boxes: Sequence[QRectF], block: QRectF, room: QRectF, fold: float | None
) -> None:
    """Mark both ends of every cut through `block`. In a narrow margin, a mark begins on the pieces."""

    def mark(x1: float, y1: float, x2: float, y2: float) -> None:
        x1, y1 = max(x1, room.left()), max(y1, room.top())
        x2, y2 = min(x2, room.right()), min(y2, room.bottom())
        line(painter, x1, y1, x2, y2, WHITE, 0.35)  # so that it shows on the bleed too
        line(painter, x1, y1, x2, y2, INK, 0.15)

    def start(margin: float) -> float:
        return min(_MARK_FROM, margin - (_MARK_TO - _MARK_FROM))

    above, below = start(block.top() - room.top()), start(room.bottom() - block.bottom())
    left, right = start(block.left() - room.left()), start(room.right() - block.right())

    for x in sorted({round(edge, 3) for box in boxes for edge in (box.left(), box.right())}):
        mark(x, block.top() - _MARK_TO, x, block.top() - above)
        mark(x, block.bottom() + below, x, block.bottom() + _MARK_TO)
    for y in sorted({round(edge, 3) for box in boxes for edge in (box.top(), box.bottom())}):
        if fold is None or abs(y - fold) > 1:
            mark(block.left() - _MARK_TO, y, block.left() - left, y)
            mark(block.right() + right, y, block.right() + _MARK_TO, y)


def fold_line(painter: QPainter, paper: Paper, around: QRectF | None) -> None:
    room = paper.inside()
    y = room.center().y()
    spans = [(room.left(), room.right())]
    if around:
        spans = [(room.left(), around.left() - _MARK_FROM), (around.right() + _MARK_FROM, room.right())]
    dashed = pen(INK, 0.2)
    dashed.setDashPattern([7, 4])
    painter.setPen(dashed)
    for start, end in spans:
        painter.drawLine(QPointF(start, y), QPointF(end, y))


def footer(painter: QPainter, paper: Paper, label: str) -> None:
    """A ruler that shows whether the printer scaled the page, and which sheet this is."""
    room = paper.inside()
    left = room.left() + 5
    base = room.bottom() - 0.7
    line(painter, left, base, left + RULER, base, INK, 0.15)
    for mm in range(RULER + 1):
        tick = {0: 2.6, 5: 1.7}.get(mm % 10, 1.0)
        line(painter, left + mm, base, left + mm, base - tick, INK, 0.15)
    advice = f"{RULER} mm · Print at 100%"
    strong = Style(SMALLEST, INK, bold=True)
    box = QRectF(left + RULER + 2, base - 2.8, measure(advice, strong) + 2, 3)
    write(painter, box, advice, strong)
    rest = QRectF(box.topRight(), QPointF(room.right() - 5, box.bottom()))
    write(painter, rest, label, Style(SMALLEST, MUTED, align=RIGHT))
