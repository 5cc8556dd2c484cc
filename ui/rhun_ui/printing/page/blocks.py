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


def beside(blocks: Iterable[Block], pitch: float) -> Block:
    columns = list(blocks)

    def paint(painter: QPainter) -> None:
        for number, column in enumerate(columns):
            column.paint_at(painter, number * pitch, 0)

    return Block(max(column.height for column in columns), paint)


def paginated(blocks: Iterable[Block], first: Sequence[float], later: float) -> list[list[Block]]:
    """Share the blocks among columns of the `first` heights, then `later`. None ends on a heading."""
    pages: list[list[Block]] = [[]]
    heights = chain(first, repeat(later))
    room = next(heights)
    for block in blocks:
        while block.height > room and (pages[-1] or len(pages) <= len(first)):
            page = pages[-1]
            carried = [page.pop()] if page and page[-1].keep_with_next else []
            pages.append(carried)
            room = next(heights) - sum(each.height for each in carried)
            if len(pages) > len(first):
                break
        pages[-1].append(block)
        room -= block.height
    return pages
