"""One two-sided sheet that measures how far a printer shifts its backs."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import signed
from rhun_ui.control.settings import MOST_OFFSET, PrintSetup
from rhun_ui.printing.page import marks
from rhun_ui.printing.page.blocks import paragraph, stacked
from rhun_ui.printing.page.imposition import how_turned, paper_for, turn_over, two_sided
from rhun_ui.printing.page.ink import HAIRLINE, INK, MUTED, disc, line, pen
from rhun_ui.printing.page.paper import NO_OFFSET, Printout
from rhun_ui.printing.page.text import CENTRE, RIGHT, SMALLEST, Style, Text, write

_INSET = 30
_ARM = 11
_COLUMN = 118


def calibration_sheet(setup: PrintSetup) -> Printout:
    if setup.layout in NO_OFFSET:
        raise Refusal("What is printed on one side, or by a shop, needs no calibration.")
    front = partial(_paint_front, setup)
    return two_sided("Rhun calibration page", [front], [partial(_paint_back, setup)], setup)


def _targets(setup: PrintSetup) -> list[QPointF]:
    box = paper_for(setup).inside(_INSET)
    return [box.center(), box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()]


def _triangle(setup: PrintSetup, side: float) -> QPolygonF:
    """It lies off centre, so the front's and the back's meet only if the sheet flipped on the right edge."""
    at = _targets(setup)[1] + QPointF(0, 32)
    return QPolygonF([at + QPointF(x, y) * side for x, y in ((0, -1), (0.87, 0.5), (-0.87, 0.5))])


def _paint_front(setup: PrintSetup, painter: QPainter) -> None:
    for at in _targets(setup):
        line(painter, at.x() - _ARM, at.y(), at.x() + _ARM, at.y(), INK, 0.4)
        line(painter, at.x(), at.y() - _ARM, at.x(), at.y() + _ARM, INK, 0.4)
    painter.setBrush(QColor(INK))
    painter.drawPolygon(_triangle(setup, 4))
    steps = [
        ("1.", f"Print this sheet on both sides, at 100%: {how_turned(setup)}."),
        ("2.", f"Measure the ruler below. If it is not {marks.RULER} mm long, turn off “Fit to page”."),
        ("3.", "Turn the sheet over and hold it up to a light."),
    ]
    _paint_steps(painter, setup, "Line up the backs", steps)
    marks.footer(painter, paper_for(setup), f"Calibration · front · {how_turned(setup)}")


def _paint_back(setup: PrintSetup, painter: QPainter) -> None:
    behind = turn_over(setup)
    for at in _targets(setup):
        _paint_grid(painter, behind.map(at), setup)
    painter.setPen(pen(INK, 0.3))
    painter.drawPolygon(behind.map(_triangle(setup, 8)))
    right, down = setup.offset
    steps = [
        ("4.", "The black triangle should show inside the open one. If not, turn it on the other edge."),
        ("5.", "See where the cross shows through the middle grid. One square is 1 mm."),
        ("6.", "Enter its two readings as the back offset: right, then down. Left and up are minus."),
        ("7.", "Print again to check: the crosses should now run through the rings."),
        ("Offset on this sheet:", f"{right:g} mm right, {down:g} mm down."),
    ]
    _paint_steps(painter, setup, "Read the offset", steps)
    marks.footer(painter, paper_for(setup), "Calibration · back")


def _paint_grid(painter: QPainter, at: QPointF, setup: PrintSetup) -> None:
    """The grid stays put and only the ring moves, so a reading is the whole offset and not a correction."""
    x, y = at.x(), at.y()
    reach = int(MOST_OFFSET)
    for step in range(-reach, reach + 1):
        length, colour = (reach + 2, MUTED) if step % reach == 0 else (reach, HAIRLINE)
        line(painter, x + step, y - length, x + step, y + length, colour, 0.1)
        line(painter, x - length, y + step, x + length, y + step, colour, 0.1)
    small = Style(SMALLEST, INK, align=CENTRE)
    for step in (-reach, 0, reach):
        label = signed(step) if step else "0"
        write(painter, QRectF(x + step - 2.5, y - reach - 6, 5, 3), label, small)
        write(painter, QRectF(x - reach - 8, y + step - 1.5, 5, 3), label, small.but(align=RIGHT))
    write(painter, QRectF(x + reach + 2.5, y - 1.5, 8, 3), "right", small)
    write(painter, QRectF(x - 6, y + reach + 2.5, 12, 3), "down", small)
    disc(painter, at + QPointF(*setup.offset), 1.5, edge=INK, width=0.3)


def _paint_steps(painter: QPainter, setup: PrintSetup, title: str, steps: list[tuple[str, str]]) -> None:
    heading = Text(title, Style(20, INK, bold=True, display=True), _COLUMN)
    texts = [heading, *(Text(text, Style(10, INK), _COLUMN, lead) for lead, text in steps)]
    column = stacked(map(paragraph, texts), 2.2)
    middle = _targets(setup)[0]
    column.paint_at(painter, middle.x() - _COLUMN / 2, middle.y() - 20 - column.height)
