"""Pieces as pictures: each face by itself, with or without bleed, or all of them on a deck's sheets."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from rhun_desktop import Refusal
from rhun_desktop.model.fields import unused_id
from rhun_desktop.storage import places
from rhun_ui.printing.page.ink import WHITE, panel
from rhun_ui.printing.page.paper import Paper, PrintedSide, Printout
from rhun_ui.printing.page.pieces import CARD, Piece, Pieces

_PIXELS_PER_MM = 300 / 25.4
_POKER = QSize(750, 1050)  # 2.5 × 3.5 inches, which is under 1 mm more than our card
_BOTH_BLEEDS = QSize(75, 75)  # ⅛ inch on each side
# What Tabletop Simulator takes as one sheet of a deck.
_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MOST_PIXELS = 4096
_MOST_IN_A_DECK = 1000


class Picture(NamedTuple):
    name: str  # of its file, without ".png"
    pixels: QSize
    size: QSizeF  # in mm
    paint: PrintedSide
    ground: str = ""  # the colour behind it. With none it is clear


class Grid(NamedTuple):
    columns: int
    rows: int
    cell: QSize  # in pixels


def faces(things: Pieces) -> list[Picture]:
    """Each face at 300 dpi, clear outside the cut."""
    size = things.cut.size
    return [Picture(name, _at_300_dpi(size), size, side) for name, side, _ in _named_faces(things)]


def shop_faces(things: Pieces) -> list[Picture]:
    """Each face with bleed, as the shops that take pictures ask."""
    size = things.cut.size
    trimmed = _POKER if size == CARD else _at_300_dpi(size)
    pixels = trimmed + _BOTH_BLEEDS
    whole = QSizeF(
        size.width() * pixels.width() / trimmed.width(), size.height() * pixels.height() / trimmed.height()
    )
    margin = (whole - size) / 2

    def paint(side: PrintedSide, painter: QPainter) -> None:
        painter.translate(margin.width(), margin.height())
        side(painter)

    return [
        Picture(name, pixels, whole, partial(paint, side), bleed or WHITE)
        for name, side, bleed in _named_faces(things)
    ]


def deck_sheets(things: Pieces) -> list[Picture]:
    """Fronts and backs in the same order, row by row. Every sheet has the same grid."""
    size = things.cut.size
    columns, rows, cell = _grid(things)
    pixels = QSize(columns * cell.width(), rows * cell.height())
    whole = QSizeF(columns * size.width(), rows * size.height())

    def paint(pieces: Sequence[Piece], back: bool, painter: QPainter) -> None:
        for place, piece in enumerate(pieces):
            painter.save()
            painter.translate(place % columns * size.width(), place // columns * size.height())
            panel(painter, QRectF(QPointF(), size), piece.bleed)
            (piece.back if back else piece.front)(painter)
            painter.restore()

    return [
        Picture(f"{name}-{number}", pixels, whole, partial(paint, pieces, name == "backs"), WHITE)
        for number, pieces in enumerate(_by_sheet(things), 1)
        for name in ("fronts", "backs")
    ]


def deck_numbers(things: Pieces) -> str:
    """What Tabletop Simulator asks about the sheets, in its own words."""
    grid = _grid(things)
    *full, last = map(len, _by_sheet(things))
    number = f"{full[0]} ({last} on the last sheet)" if full and full[0] != last else last
    return f"Width {grid.columns}, Height {grid.rows}, Number {number}"


def deck_preview(things: Pieces) -> Printout:
    sheets = deck_sheets(things)
    paper = Paper("a4", own_size=(sheets[0].size.width(), sheets[0].size.height()))
    return Printout(things.title, paper, [sheet.paint for sheet in sheets], "shop")


def _at_300_dpi(size: QSizeF) -> QSize:
    return (size * _PIXELS_PER_MM).toSize()


def _wanted(things: Pieces) -> Sequence[Piece]:
    if not things.pieces:
        raise Refusal(f"There are no {things.title.lower()} to picture.")
    return things.pieces


def _named_faces(things: Pieces) -> Iterator[tuple[str, PrintedSide, str]]:
    """Each face once, however many would be printed, with its file's name and its bleed."""
    taken: list[str] = []
    for piece in dict.fromkeys(_wanted(things)):
        taken.append(unused_id(places.file_name(piece.name), taken))
        yield f"{taken[-1]}-front", piece.front, piece.bleed
        yield f"{taken[-1]}-back", piece.back, piece.bleed


def _by_sheet(things: Pieces) -> list[Sequence[Piece]]:
    pieces = _wanted(things)
    if len(pieces) > _MOST_IN_A_DECK:
        raise Refusal(
            f"That is {len(pieces):,} {things.title.lower()}; the limit for a deck is {_MOST_IN_A_DECK:,}."
        )
    each = max(_COLUMNS) * max(_ROWS)
    return [pieces[first : first + each] for first in range(0, len(pieces), each)]


def _grid(things: Pieces) -> Grid:
    """The grid with the sharpest faces, and then with the fewest empty places."""
    count = len(_by_sheet(things)[0])
    size = things.cut.size

    def grid(columns: int, rows: int) -> Grid:
        fits = min(_MOST_PIXELS / (columns * size.width()), _MOST_PIXELS / (rows * size.height()))
        cell = size * min(fits, _PIXELS_PER_MM)
        return Grid(columns, rows, QSize(math.floor(cell.width()), math.floor(cell.height())))

    grids = (grid(columns, rows) for rows in _ROWS for columns in _COLUMNS if columns * rows >= count)
    return min(grids, key=lambda each: (-each.cell.width(), each.columns * each.rows))
