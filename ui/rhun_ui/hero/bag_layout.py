"""Where the tokens lie in the bag, and how large they can be."""

from PySide6.QtCore import QPoint, QSize

from rhun_ui.art.pouch import half_width, rim
from rhun_ui.art.theme import look_cache, px

_SINGLY = (112, 100, 88, 78, 70, 62, 56, 50, 45)
_STACKED = (*_SINGLY, 40, 35, 30)


@look_cache(64)
def fit(room: QSize, kinds: int, owned: int) -> tuple[bool, int, QSize]:
    """Whether like tokens must be stacked, their size, and the area that they need, which may be taller.

    It goes by all the tokens that are owned, so that drawing some does not resize the rest.
    """
    for stacked, sizes in ((False, _SINGLY), (True, _STACKED)):
        for size in sizes:
            if places(room, max(8, kinds if stacked else owned), size) is not None:
                return stacked, size, room
    area = QSize(max(room.width(), px(240)), room.height())
    while places(area, max(8, kinds), _STACKED[-1]) is None:
        area += QSize(0, px(20))
    return True, _STACKED[-1], area


def cell_size(size: int) -> QSize:
    return QSize(px(max(70, size * 1.36)), px(size + max(23, size * 0.33)))


@look_cache(256)
def places(area: QSize, count: int, size: int) -> list[QPoint] | None:
    """Where `count` tokens of this size lie, in centred rows, or None if they do not fit."""
    cell = cell_size(size)
    for rows in range(1, int(area.height() - 2 * rim(area)) // cell.height() + 1):
        middles = [(number - (rows - 1) / 2) * cell.height() for number in range(rows)]
        room = [int(2 * half_width(area, abs(y) + cell.height() * 0.36)) // cell.width() for y in middles]
        if sum(room) < count:
            continue
        for _ in range(sum(room) - count):
            room[max(range(rows), key=lambda number: (room[number], abs(middles[number]), number))] -= 1
        return [
            QPoint(
                (area.width() + (2 * place - held) * cell.width()) // 2,
                int(area.height() / 2 + y - cell.height() / 2),
            )
            for y, held in zip(middles, room, strict=True)
            for place in range(held)
        ]
    return None
