"""Things that know their height before they are painted, so that they can be stacked and fitted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat

from PySide6.QtGui import QPainter

from rhun_ui.printing.page.text import Text


@dataclass(frozen=True)
class Block:
    height: float
    paint: Callable[[QPainter], None]  # from (0, 0)
    keep_with_next: bool = False
    continued: "Block | None" = None  # the heading above it, if it begins a column

    def paint_at(self, painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y)
        self.paint(painter)
        painter.restore()


def paragraph(text: Text) -> Block:
    return Block(text.height, lambda painter: text.paint(painter, 0, 0))


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    rows = list(blocks)

    def paint(painter: QPainter) -> None:
        y = 0.0
        for row in rows:
            row.paint_at(painter, 0, y)
            y += row.height + gap

    return Block(sum(row.height for row in rows) + gap * max(0, len(rows) - 1), paint)


def side_by_side(columns: Sequence[Block], pitch: float) -> Block:
    """`pitch` is the distance from one left edge to the next."""

    def paint(painter: QPainter) -> None:
        for number, column in enumerate(columns):
            column.paint_at(painter, number * pitch, 0)

    return Block(max(column.height for column in columns), paint)


def paginated(blocks: Iterable[Block], first: Sequence[float], later: float) -> list[list[Block]]:
    """Fills columns of the `first` heights, then of the `later` one. A heading stays with its next block."""
    columns: list[list[Block]] = [[]]
    heights = chain(first, repeat(later))
    room = next(heights)
    for block in blocks:
        while block.height > room and (columns[-1] or len(columns) <= len(first)):
            full = columns[-1]
            carried: list[Block] = []
            while full and full[-1].keep_with_next:
                carried.insert(0, full.pop())
            if heading := (carried[0] if carried else block).continued:
                carried.insert(0, heading)
            columns.append(carried)
            room = next(heights) - sum(each.height for each in carried)
            if len(columns) > len(first):
                break  # no later column is any taller
        columns[-1].append(block)
        room -= block.height
    return columns
