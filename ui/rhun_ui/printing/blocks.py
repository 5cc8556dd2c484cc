"""Things that know their height before they are painted, so that they can be stacked and fitted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QPainter

from rhun_ui.printing.text import Text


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


def paginated(blocks: Iterable[Block], first: float, later: float) -> list[list[Block]]:
    """Share the blocks among pages with these heights. No page ends on a heading."""
    pages: list[list[Block]] = [[]]
    room = first
    for block in blocks:
        if block.height > room:
            page = pages[-1]
            carried = [page.pop()] if page and page[-1].keep_with_next else []
            pages.append(carried)
            room = later - sum(each.height for each in carried)
        pages[-1].append(block)
        room -= block.height
    return pages
