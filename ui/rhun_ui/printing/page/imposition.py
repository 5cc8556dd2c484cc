"""Two-sided pieces on sheets, with every back behind its own front."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from rhun_desktop import Refusal
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page import marks
from rhun_ui.printing.page.ink import panel
from rhun_ui.printing.page.paper import EDGE, ONE_SIDED, Page, Printout, Stock
from rhun_ui.printing.page.turning import between_the_sides

BLEED = 1.5
_MOST_SHEETS = 200
_SIDE_MARGIN = 10.4
_END_MARGIN = 16.4  # room for crop marks and the ruler, also when the backs are shifted


@dataclass(frozen=True)
class Piece:
    """Each side paints itself upright, from (0, 0)."""

    front: Callable[[QPainter], None]
    back: Callable[[QPainter], None]


@dataclass(frozen=True)
class Die:
    """The shape that pieces are cut to. Those without a gap share their cuts and get crop marks."""

    size: QSizeF
    gap: float = 0
    bleed: str = ""  # the colour that runs on past the cut


def stock_for(setup: PrintSetup) -> Stock:
    """Letter lies on its side, where eight cards have wide margins; so does a folded sheet.

    Tokens and the calibration page lie the same way, so that one offset serves them all.
    """
    return Stock(setup.paper, sideways=setup.paper == "letter" or setup.layout == "fold")


def how_turned(setup: PrintSetup) -> str:
    """How a two-sided sheet gets to its back, in words."""
    if setup.layout == "by-hand":
        return "turn by hand"
    return "flip on the long edge" if setup.layout == "duplex-long" else "flip on the short edge"


def _back_offset(setup: PrintSetup) -> tuple[float, float]:
    return (0.0, 0.0) if setup.layout in ONE_SIDED else setup.offset


def turn_over(setup: PrintSetup) -> QTransform:
    """From a point on the front to the point behind it, on a printer that needs no offset."""
    stock = stock_for(setup)
    like_a_book = setup.layout != "fold" and (setup.layout != "duplex-short") != stock.sideways
    if like_a_book:
        return QTransform(-1, 0, 0, 1, stock.size.width(), 0)
    return QTransform(1, 0, 0, -1, 0, stock.size.height())


def two_sided(title: str, fronts: Sequence[Page], backs: Sequence[Page], setup: PrintSetup) -> Printout:
    stock = stock_for(setup)
    if setup.layout == "by-hand":
        pages = [*fronts, between_the_sides(stock, len(fronts)), *backs]
    else:
        pages = [page for sheet in zip(fronts, backs, strict=True) for page in sheet]
    return Printout(title, stock, pages, setup.layout)


def impose(title: str, pieces: Sequence[Piece], die: Die, setup: PrintSetup) -> Printout:
    if not pieces:
        raise Refusal(f"There are no {title.lower()} to print.")
    # Wide margins forgive a printer more, so they stay unless narrow ones save a sheet.
    places = min(_arrangements(die, setup), key=lambda each: math.ceil(len(pieces) / len(each)))
    count = math.ceil(len(pieces) / len(places))
    if count > _MOST_SHEETS:
        raise Refusal(
            f"That would take {count:,} sheets; the limit is {_MOST_SHEETS}. Print fewer at a time."
        )
    sheets = [
        _Sheet(
            f"{title} · sheet {number} of {count}", pieces[first : first + len(places)], places, die, setup
        )
        for number, first in enumerate(range(0, len(pieces), len(places)), 1)
    ]
    title = f"Rhun {title.lower()}"
    fronts = [sheet.paint_folded if setup.layout == "fold" else sheet.paint_side for sheet in sheets]
    if setup.layout in ONE_SIDED:
        return Printout(title, stock_for(setup), fronts, setup.layout)
    return two_sided(title, fronts, [partial(sheet.paint_side, back=True) for sheet in sheets], setup)


def _arrangements(die: Die, setup: PrintSetup) -> list[list[QTransform]]:
    """Margins for any offset; then just enough for this one, with the pieces upright or on their side."""
    right, down = map(abs, _back_offset(setup))
    narrow = (EDGE + right, EDGE + marks.FOOTER + down)
    ways = ((_SIDE_MARGIN, _END_MARGIN, False), (*narrow, False), (*narrow, True))
    return [places for way in ways if (places := _places(die, setup, *way))]


def _places(
    die: Die, setup: PrintSetup, side_margin: float, end_margin: float, turned: bool
) -> list[QTransform]:
    """From the top left corner of a piece to each front's place on a sheet."""
    paper = stock_for(setup).size
    size = die.size.transposed() if turned else die.size
    across, down = size.width() + die.gap, size.height() + die.gap
    columns = int((paper.width() - 2 * side_margin) / across)
    height = paper.height() - 2 * end_margin
    if setup.layout == "fold":
        rows = int(height / 2 / down)
        top = paper.height() / 2 - rows * down
    else:
        rows = int(height / down)
        top = (paper.height() - rows * down) / 2
    left, top = (paper.width() - columns * across + die.gap) / 2, top + die.gap / 2
    lie = QTransform(0, -1, 1, 0, 0, size.height()) if turned else QTransform()
    return [
        lie * QTransform.fromTranslate(left + column * across, top + row * down)
        for row in range(rows)
        for column in range(columns)
    ]


@dataclass(frozen=True)
class _Sheet:
    label: str
    pieces: Sequence[Piece]
    places: Sequence[QTransform]
    die: Die
    setup: PrintSetup

    def paint_side(self, painter: QPainter, back: bool = False) -> None:
        self._paint(painter, self._backs() if back else self._fronts())
        label = self.label
        if self.setup.layout != "fronts":
            label += f" · {'backs' if back else 'fronts'} · {how_turned(self.setup)}"
        marks.footer(painter, stock_for(self.setup), label)

    def paint_folded(self, painter: QPainter) -> None:
        stock = stock_for(self.setup)
        block = self._paint(painter, self._fronts() + self._backs(), fold=stock.size.height() / 2)
        marks.fold_line(painter, stock, None if self.die.gap else block)
        marks.footer(painter, stock, f"{self.label} · fold on the dashed line, glue, then cut")

    def _fronts(self) -> list[tuple[Page, QTransform]]:
        return [(piece.front, place) for piece, place in zip(self.pieces, self.places, strict=False)]

    def _backs(self) -> list[tuple[Page, QTransform]]:
        # A hand turns a card left to right. Two mirrorings leave the back readable and the right way up.
        in_hand = QTransform(-1, 0, 0, 1, self.die.size.width(), 0)
        behind = turn_over(self.setup) * QTransform.fromTranslate(*_back_offset(self.setup))
        placed = zip(self.pieces, self._fronts(), strict=True)
        return [(piece.back, in_hand * front * behind) for piece, (_, front) in placed]

    def _paint(
        self, painter: QPainter, sides: list[tuple[Page, QTransform]], fold: float | None = None
    ) -> QRectF:
        room = marks.above_footer(stock_for(self.setup))
        boxes = [place.mapRect(QRectF(QPointF(), self.die.size)) for _, place in sides]
        block = QRectF()
        for box in boxes:
            block = block.united(box)
            if self.die.bleed:
                panel(painter, box.adjusted(-BLEED, -BLEED, BLEED, BLEED).intersected(room), self.die.bleed)
        for paint, place in sides:
            painter.save()
            painter.setTransform(place, combine=True)
            paint(painter)
            painter.restore()
        if not self.die.gap:
            marks.crop_marks(painter, boxes, block, room, fold)
        return block
