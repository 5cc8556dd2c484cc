"""Imposition: placing two-sided pieces on sheets, with every back behind its own front."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from rhun_desktop import Refusal
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page import marks, turning
from rhun_ui.printing.page.ink import panel
from rhun_ui.printing.page.paper import EDGE, ONE_SIDED, Page, Paper, Printout

BLEED = 1.5
_MOST_SHEETS = 200
_SIDE_MARGIN = 10.4
_END_MARGIN = 16.4  # room for crop marks and the ruler, also when the backs are shifted

_Sides = list[tuple[Page, QTransform]]


@dataclass(frozen=True)
class Piece:
    """Each side paints itself upright, from (0, 0)."""

    front: Page
    back: Page


@dataclass(frozen=True)
class Cut:
    """The shape that pieces are cut to. Those without a gap share their cuts and get crop marks."""

    size: QSizeF
    gap: float = 0
    bleed: str = ""  # the colour that runs on past the cut


def paper_for(setup: PrintSetup) -> Paper:
    """A folded sheet lies on its side. So does Letter, where eight cards then have wide margins.

    Tokens and the calibration page lie the same way, so that one offset serves them all.
    """
    return Paper(setup.paper, sideways=setup.paper == "letter" or setup.layout == "fold")


def how_turned(setup: PrintSetup) -> str:
    """How a two-sided sheet gets to its back, in words."""
    if setup.layout == "by-hand":
        return "turn by hand"
    return "flip on the long edge" if setup.layout == "duplex-long" else "flip on the short edge"


def _back_offset(setup: PrintSetup) -> tuple[float, float]:
    return (0.0, 0.0) if setup.layout in ONE_SIDED else setup.offset


def turn_over(setup: PrintSetup) -> QTransform:
    """Maps a point on the front to the point behind it, on a printer that needs no offset."""
    paper = paper_for(setup)
    on_short_edge = setup.layout == "duplex-short"
    if setup.layout != "fold" and on_short_edge == paper.sideways:  # it turns like the page of a book
        return QTransform(-1, 0, 0, 1, paper.size.width(), 0)
    return QTransform(1, 0, 0, -1, 0, paper.size.height())


def two_sided(title: str, fronts: Sequence[Page], backs: Sequence[Page], setup: PrintSetup) -> Printout:
    paper = paper_for(setup)
    if setup.layout == "by-hand":
        pages: list[Page] = [*fronts, partial(turning.paint_page, paper, len(fronts)), *backs]
    else:
        pages = [page for sheet in zip(fronts, backs, strict=True) for page in sheet]
    return Printout(title, paper, pages, setup.layout)


def place_on_sheets(title: str, pieces: Sequence[Piece], cut: Cut, setup: PrintSetup) -> Printout:
    if not pieces:
        raise Refusal(f"There are no {title.lower()} to print.")
    # Wide margins forgive a printer more, so they stay unless narrow ones save a sheet.
    places = min(_arrangements(cut, setup), key=lambda each: math.ceil(len(pieces) / len(each)))
    count = math.ceil(len(pieces) / len(places))
    if count > _MOST_SHEETS:
        raise Refusal(
            f"That would take {count:,} sheets; the limit is {_MOST_SHEETS}. Print fewer at a time."
        )
    sheets = []
    for number, first in enumerate(range(0, len(pieces), len(places)), 1):
        placed = list(zip(pieces[first : first + len(places)], places, strict=False))
        sheets.append(_Sheet(f"{title} · sheet {number} of {count}", placed, cut, setup))
    title = f"Rhun {title.lower()}"
    fronts = [sheet.paint_folded if setup.layout == "fold" else sheet.paint_side for sheet in sheets]
    if setup.layout in ONE_SIDED:
        return Printout(title, paper_for(setup), fronts, setup.layout)
    return two_sided(title, fronts, [partial(sheet.paint_side, back=True) for sheet in sheets], setup)


def _arrangements(cut: Cut, setup: PrintSetup) -> list[list[QTransform]]:
    """The ways to fill a sheet: with wide margins, with narrow ones, and with the pieces on their side."""
    right, down = map(abs, _back_offset(setup))
    narrow = (EDGE + right, EDGE + marks.FOOTER + down)
    ways = ((_SIDE_MARGIN, _END_MARGIN, False), (*narrow, False), (*narrow, True))
    return [places for way in ways if (places := _places(cut, setup, *way))]


def _places(
    cut: Cut, setup: PrintSetup, side_margin: float, end_margin: float, turned: bool
) -> list[QTransform]:
    """A transform for each place on a sheet, which moves a front there from (0, 0)."""
    paper = paper_for(setup).size
    size = cut.size.transposed() if turned else cut.size
    across, down = size.width() + cut.gap, size.height() + cut.gap
    columns = int((paper.width() - 2 * side_margin) / across)
    height = paper.height() - 2 * end_margin
    if setup.layout == "fold":
        rows = int(height / 2 / down)
        top = paper.height() / 2 - rows * down
    else:
        rows = int(height / down)
        top = (paper.height() - rows * down) / 2
    top += cut.gap / 2
    left = (paper.width() - columns * across + cut.gap) / 2
    rotation = QTransform(0, -1, 1, 0, 0, size.height()) if turned else QTransform()
    return [
        rotation * QTransform.fromTranslate(left + column * across, top + row * down)
        for row in range(rows)
        for column in range(columns)
    ]


@dataclass(frozen=True)
class _Sheet:
    label: str
    placed: Sequence[tuple[Piece, QTransform]]
    cut: Cut
    setup: PrintSetup

    def paint_side(self, painter: QPainter, back: bool = False) -> None:
        self._paint(painter, self._backs() if back else self._fronts())
        label = self.label
        if self.setup.layout != "fronts":
            label += f" · {'backs' if back else 'fronts'} · {how_turned(self.setup)}"
        marks.footer(painter, paper_for(self.setup), label)

    def paint_folded(self, painter: QPainter) -> None:
        paper = paper_for(self.setup)
        block = self._paint(painter, self._fronts() + self._backs(), fold=paper.size.height() / 2)
        marks.fold_line(painter, paper, None if self.cut.gap else block)
        marks.footer(painter, paper, f"{self.label} · fold on the dashed line, glue, then cut")

    def _fronts(self) -> _Sides:
        return [(piece.front, place) for piece, place in self.placed]

    def _backs(self) -> _Sides:
        # A hand turns a card left to right. Two mirrorings leave the back readable and the right way up.
        in_hand = QTransform(-1, 0, 0, 1, self.cut.size.width(), 0)
        behind = turn_over(self.setup) * QTransform.fromTranslate(*_back_offset(self.setup))
        return [(piece.back, in_hand * place * behind) for piece, place in self.placed]

    def _paint(self, painter: QPainter, sides: _Sides, fold: float | None = None) -> QRectF:
        """Returns the box around all that it painted."""
        room = marks.above_footer(paper_for(self.setup))
        boxes = [place.mapRect(QRectF(QPointF(), self.cut.size)) for _, place in sides]
        block = QRectF()
        for box in boxes:
            block = block.united(box)
            if self.cut.bleed:
                panel(painter, box.adjusted(-BLEED, -BLEED, BLEED, BLEED).intersected(room), self.cut.bleed)
        for paint, place in sides:
            painter.save()
            painter.setTransform(place, combine=True)
            paint(painter)
            painter.restore()
        if not self.cut.gap:
            marks.crop_marks(painter, boxes, block, room, fold)
        return block
