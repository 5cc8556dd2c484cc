"""What is printed around the pieces: crop marks, the fold line, a note and the ruler."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from rhun_ui.printing.page.ink import INK, MUTED, WHITE, line, pen
from rhun_ui.printing.page.paper import Paper
from rhun_ui.printing.page.text import CENTRE, RIGHT, SMALLEST, Style, measure, write

RULER = 50
FOOTER = 4.2
_MARK_FROM, _MARK_TO = 2.0, 5.0  # from the edge of the pieces


def free_room(paper: Paper, has_header: bool) -> QRectF:
    return paper.inside().adjusted(0, FOOTER if has_header else 0, 0, -FOOTER)


def crop_marks(
    painter: QPainter, edges: Iterable[QLineF], block: QRectF, room: QRectF, fold: float | None
) -> None:
    """Mark both ends of every cut through `block`. In a narrow margin, a mark begins on the pieces."""
    reach = block.adjusted(-_MARK_TO, -_MARK_TO, _MARK_TO, _MARK_TO).intersected(room)
    marked: dict[tuple[float, float], QLineF] = {}  # by its middle, since many edges lie along one cut
    for edge in edges:
        for outward in (edge, QLineF(edge.p2(), edge.p1())):
            mark = _end_of_cut(outward, reach)
            if fold is None or abs(mark.y1() - fold) > 0.05:
                marked[round(mark.center().x(), 2), round(mark.center().y(), 2)] = mark
    for colour, width in ((WHITE, 0.35), (INK, 0.15)):  # the white, so that it shows on the bleed too
        painter.setPen(pen(colour, width))
        for mark in marked.values():
            painter.drawLine(mark)


def _end_of_cut(edge: QLineF, reach: QRectF) -> QLineF:
    """A mark that runs inward from where a cut along `edge` leaves `reach`."""
    axes = (
        (edge.x1(), edge.dx(), reach.left(), reach.right()),
        (edge.y1(), edge.dy(), reach.top(), reach.bottom()),
    )
    end = min(
        ((high if step > 0 else low) - start) / step for start, step, low, high in axes if abs(step) > 0.01
    )
    return QLineF(edge.pointAt(end), edge.pointAt(end - (_MARK_TO - _MARK_FROM) / edge.length()))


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


def header(painter: QPainter, paper: Paper, note: str) -> None:
    room = paper.inside()
    write(
        painter, QRectF(room.left(), room.top(), room.width(), 3), note, Style(SMALLEST, MUTED, align=CENTRE)
    )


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
