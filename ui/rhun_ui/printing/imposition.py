"""Two-sided pieces on sheets, with every back behind its own front."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from rhun_desktop import Refusal
from rhun_ui.printing import marks
from rhun_ui.printing.ink import panel
from rhun_ui.printing.paper import Page, Printout, Setup, Stock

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


def stock_for(setup: Setup) -> Stock:
    """Letter has no room for nine cards and a ruler, but takes eight on its side; so does a folded sheet.

    Tokens and the calibration page lie the same way, so that one offset serves them all.
    """
    return Stock(setup.paper, sideways=setup.paper == "letter" or setup.layout == "fold")


def turn_over(setup: Setup) -> QTransform:
    """From a point on the front to the point behind it, on a printer that needs no offset."""
    stock = stock_for(setup)
    like_a_book = setup.layout != "fold" and (setup.layout == "duplex-long") != stock.sideways
    if like_a_book:
        return QTransform(-1, 0, 0, 1, stock.size.width(), 0)
    return QTransform(1, 0, 0, -1, 0, stock.size.height())


def impose(title: str, pieces: Sequence[Piece], die: Die, setup: Setup) -> Printout:
    if not pieces:
        raise Refusal(f"There are no {title.lower()} to print.")
    places = _places(die, setup)
    sheets = math.ceil(len(pieces) / len(places))
    if sheets > _MOST_SHEETS:
        raise Refusal(
            f"That would take {sheets:,} sheets; the limit is {_MOST_SHEETS}. Print fewer at a time."
        )
    pages: list[Page] = []
    for number in range(sheets):
        share = pieces[number * len(places) : (number + 1) * len(places)]
        sheet = _Sheet(f"{title} · sheet {number + 1} of {sheets}", share, places, die, setup)
        if setup.layout == "fold":
            pages.append(sheet.paint_folded)
        else:
            pages += [partial(sheet.paint_side, back=False), partial(sheet.paint_side, back=True)]
    folded = setup.layout == "fold"
    return Printout(
        f"Rhun {title.lower()}", stock_for(setup), pages, None if folded else setup.layout, folded
    )


def _places(die: Die, setup: Setup) -> list[QPointF]:
    """The top left corner of each front on a sheet."""
    paper = stock_for(setup).size
    across, down = die.size.width() + die.gap, die.size.height() + die.gap
    columns = int((paper.width() - 2 * _SIDE_MARGIN) / across)
    height = paper.height() - 2 * _END_MARGIN
    if setup.layout == "fold":
        rows = int(height / 2 / down)
        top = paper.height() / 2 - rows * down
    else:
        rows = int(height / down)
        top = (paper.height() - rows * down) / 2
    first = QPointF((paper.width() - columns * across + die.gap) / 2, top + die.gap / 2)
    return [first + QPointF(column * across, row * down) for row in range(rows) for column in range(columns)]


@dataclass(frozen=True)
class _Sheet:
    label: str
    pieces: Sequence[Piece]
    places: Sequence[QPointF]
    die: Die
    setup: Setup

    def paint_side(self, painter: QPainter, back: bool) -> None:
        self._paint(painter, self._backs() if back else self._fronts())
        edge = "long" if self.setup.layout == "duplex-long" else "short"
        side = "backs" if back else "fronts"
        marks.footer(painter, stock_for(self.setup), f"{self.label} · {side} · flip on the {edge} edge")

    def paint_folded(self, painter: QPainter) -> None:
        stock = stock_for(self.setup)
        block = self._paint(painter, self._fronts() + self._backs(), fold=stock.size.height() / 2)
        marks.fold_line(painter, stock, None if self.die.gap else block)
        marks.footer(painter, stock, f"{self.label} · fold on the dashed line, glue, then cut")

    def _fronts(self) -> list[tuple[Page, QTransform]]:
        placed = zip(self.pieces, self.places, strict=False)
        return [(piece.front, QTransform.fromTranslate(at.x(), at.y())) for piece, at in placed]

    def _backs(self) -> list[tuple[Page, QTransform]]:
        # A hand turns a card left to right. Two mirrorings leave the back readable and the right way up.
        in_hand = QTransform(-1, 0, 0, 1, self.die.size.width(), 0)
        shift = QTransform() if self.setup.layout == "fold" else QTransform.fromTranslate(*self.setup.offset)
        behind = turn_over(self.setup) * shift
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
