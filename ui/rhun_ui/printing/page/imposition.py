"""Imposition: placing two-sided pieces on sheets, with every back behind its own front."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from rhun_desktop import Refusal
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page import marks, turning
from rhun_ui.printing.page.ink import HAIRLINE, panel, pen
from rhun_ui.printing.page.paper import EDGE, NO_OFFSET, ONE_SIDED, SHOP_BLEED, Paper, PrintedSide, Printout
from rhun_ui.printing.page.pieces import Cut, Piece, Pieces
from rhun_ui.printing.page.text import dotted

BLEED = 1.5
_OWN_BLEED = 1.0  # around a piece that shares no edge with its neighbours
_ROUND_GAP = 2 * _OWN_BLEED + 0.6  # other shapes share their cuts, which run straight across the sheet
_CUT_LINE = "#8a8692"
_MOST_FOR_A_SHOP = 1000
_MOST_SHEETS = 200
_SIDE_MARGIN = 10.4
_END_MARGIN = 16.4  # room for crop marks and the ruler, also when the backs are shifted

_Sides = list[tuple[PrintedSide, str, QTransform]]  # each with the colour of its bleed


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
    return (0.0, 0.0) if setup.layout in NO_OFFSET else setup.offset


def turn_over(setup: PrintSetup) -> QTransform:
    """Maps a point on the front to the point behind it, on a printer that needs no offset."""
    paper = paper_for(setup)
    on_short_edge = setup.layout == "duplex-short"
    if setup.layout != "fold" and on_short_edge == paper.sideways:  # it turns like the page of a book
        return QTransform(-1, 0, 0, 1, paper.size.width(), 0)
    return QTransform(1, 0, 0, -1, 0, paper.size.height())


def two_sided(
    title: str, fronts: Sequence[PrintedSide], backs: Sequence[PrintedSide], setup: PrintSetup
) -> Printout:
    paper = paper_for(setup)
    if setup.layout == "by-hand":
        pages: list[PrintedSide] = [*fronts, partial(turning.paint_page, paper, len(fronts)), *backs]
    else:
        pages = [page for sheet in zip(fronts, backs, strict=True) for page in sheet]
    return Printout(title, paper, pages, setup.layout)


def _one_a_page(things: Pieces, setup: PrintSetup) -> Printout:
    """For a print shop, which lays out its own sheets."""
    title, pieces, cut, _ = things
    if len(pieces) > _MOST_FOR_A_SHOP:
        raise Refusal(
            f"That is {len(pieces):,} {title.lower()}; the limit for a shop is {_MOST_FOR_A_SHOP:,}."
        )
    paper = Paper(
        setup.paper, own_size=(cut.size.width() + 2 * SHOP_BLEED, cut.size.height() + 2 * SHOP_BLEED)
    )

    def paint(side: PrintedSide, bleed: str, painter: QPainter) -> None:
        panel(painter, paper.inside(-1), bleed)
        # From the bottom left, where a PDF measures from, so that the page's boxes can be exact.
        painter.translate(SHOP_BLEED, paper.size.height() - SHOP_BLEED - cut.size.height())
        side(painter)

    pages = [partial(paint, side, piece.bleed) for piece in pieces for side in (piece.front, piece.back)]
    return Printout(f"Rhun {title.lower()}", paper, pages, "shop")


def place_on_sheets(things: Pieces, setup: PrintSetup) -> Printout:
    title, pieces, cut, note = things
    if not pieces:
        raise Refusal(f"There are no {title.lower()} to print.")
    if setup.layout == "shop":
        return _one_a_page(things, setup)
    # Wide margins forgive a printer more, so they stay unless narrow ones save a sheet.
    places = min(_arrangements(cut, setup), key=lambda each: math.ceil(len(pieces) / len(each)))
    count = math.ceil(len(pieces) / len(places))
    if count > _MOST_SHEETS:
        raise Refusal(
            f"That would take {count:,} sheets; the limit is {_MOST_SHEETS}. Print fewer at a time."
        )
    title = f"Rhun {title.lower()}"
    if cut.shape == "round":
        note = dotted("Cut from the front, along the outer edge of each piece", note)
    sheets = []
    for number, first in enumerate(range(0, len(pieces), len(places)), 1):
        placed = list(zip(pieces[first : first + len(places)], places, strict=False))
        sheets.append(_Sheet(f"{title} · sheet {number} of {count}", note, placed, cut, setup))
    fronts = [sheet.paint_folded if setup.layout == "fold" else sheet.paint_side for sheet in sheets]
    if setup.layout in ONE_SIDED:
        return Printout(title, paper_for(setup), fronts, setup.layout)
    return two_sided(title, fronts, [partial(sheet.paint_side, back=True) for sheet in sheets], setup)


def _arrangements(cut: Cut, setup: PrintSetup) -> list[list[QTransform]]:
    """The ways to fill a sheet: with wide margins, with narrow ones, and with the pieces on their side."""
    right, down = map(abs, _back_offset(setup))
    narrow = (EDGE + right, EDGE + marks.FOOTER + down)
    ways = [(_SIDE_MARGIN, _END_MARGIN, False), (*narrow, False)]
    if cut.shape != "hex":
        ways.append((*narrow, True))
    return [places for way in ways if (places := _places(cut, setup, *way))]


def _places(
    cut: Cut, setup: PrintSetup, side_margin: float, end_margin: float, turned: bool
) -> list[QTransform]:
    """A transform for each place on a sheet, which moves a front there from (0, 0)."""
    paper = paper_for(setup).size
    size = cut.size.transposed() if turned else cut.size
    gap = _ROUND_GAP if cut.shape == "round" else 0
    across, down = size.width() + gap, size.height() + gap
    stagger = across / 2 if cut.shape == "hex" else 0  # so that the slanting cuts line up too
    columns = int((paper.width() - 2 * side_margin - stagger) / across)
    height = paper.height() - 2 * end_margin
    if setup.layout == "fold":
        rows = int(height / 2 / down)
        top = paper.height() / 2 - rows * down
    else:
        rows = int(height / down)
        top = (paper.height() - rows * down) / 2
    top += gap / 2
    left = (paper.width() - columns * across + gap - stagger) / 2
    rotation = QTransform(0, -1, 1, 0, 0, size.height()) if turned else QTransform()
    return [
        rotation * QTransform.fromTranslate(left + column * across + row % 2 * stagger, top + row * down)
        for row in range(rows)
        for column in range(columns)
    ]


@dataclass(frozen=True)
class _Sheet:
    label: str
    note: str
    placed: Sequence[tuple[Piece, QTransform]]
    cut: Cut
    setup: PrintSetup

    def paint_side(self, painter: QPainter, back: bool = False) -> None:
        self._paint(painter, self._backs() if back else self._fronts(), self._room())
        label = self.label
        if self.setup.layout != "fronts":
            label += f" · {'backs' if back else 'fronts'} · {how_turned(self.setup)}"
        self._paint_margins(painter, label)

    def paint_folded(self, painter: QPainter) -> None:
        paper = paper_for(self.setup)
        fold = paper.size.height() / 2
        upper, lower = self._room(), self._room()
        upper.setBottom(fold)
        lower.setTop(fold)
        block = self._paint(painter, self._fronts(), upper, fold)
        self._paint(painter, self._backs(), lower, fold)
        marks.fold_line(painter, paper, block if self.cut.shape == "square" else None)
        self._paint_margins(painter, f"{self.label} · fold on the dashed line, glue, then cut")

    def _room(self) -> QRectF:
        return marks.free_room(paper_for(self.setup), has_header=bool(self.note))

    def _paint_margins(self, painter: QPainter, label: str) -> None:
        if self.note:
            marks.header(painter, paper_for(self.setup), self.note)
        marks.footer(painter, paper_for(self.setup), label)

    def _fronts(self) -> _Sides:
        """A front that shares no edge has no bleed, so that its own edge is the one line to cut along."""
        is_square = self.cut.shape == "square"
        return [
            (partial(self._with_cut_line, piece), piece.bleed if is_square else "", place)
            for piece, place in self.placed
        ]

    def _with_cut_line(self, piece: Piece, painter: QPainter) -> None:
        """Only fronts get one: on a back it would show the printer's smallest slip."""
        piece.front(painter)
        if self.cut.shape != "round":
            painter.strokePath(self.cut.outline, pen(_CUT_LINE if piece.bleed else HAIRLINE, 0.1))

    def _backs(self) -> _Sides:
        # A hand turns a card left to right. Two mirrorings leave the back readable and the right way up.
        in_hand = QTransform(-1, 0, 0, 1, self.cut.size.width(), 0)
        behind = turn_over(self.setup) * QTransform.fromTranslate(*_back_offset(self.setup))
        return [(piece.back, piece.bleed, in_hand * place * behind) for piece, place in self.placed]

    def _paint(self, painter: QPainter, sides: _Sides, room: QRectF, fold: float | None = None) -> QRectF:
        """Returns the box around all that it painted."""
        block = QRectF()
        for _, bleed, place in sides:
            box = place.mapRect(QRectF(QPointF(), self.cut.size))
            block = block.united(box)
            if bleed and self.cut.shape == "square":
                panel(painter, box.adjusted(-BLEED, -BLEED, BLEED, BLEED).intersected(room), bleed)
            elif bleed:
                self._paint_own_bleed(painter, box.center(), bleed, room)
        for paint, _, place in sides:
            painter.save()
            painter.setTransform(place, combine=True)
            paint(painter)
            painter.restore()
        corners = self.cut.corners
        edges = [QLineF(corner, corners[number - 1]) for number, corner in enumerate(corners)]
        marks.crop_marks(
            painter, (place.map(edge) for _, _, place in sides for edge in edges), block, room, fold
        )
        return block

    def _paint_own_bleed(self, painter: QPainter, centre: QPointF, colour: str, room: QRectF) -> None:
        larger = Cut.across(self.cut.size.height() + 2 * _OWN_BLEED, self.cut.shape).outline
        painter.save()
        painter.setClipRect(room)
        painter.fillPath(larger.translated(centre - larger.boundingRect().center()), QColor(colour))
        painter.restore()
