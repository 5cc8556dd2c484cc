"""Where the tokens lie in the bag, and how large they can be."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize

from rhun_ui.art.pouch import Outline
from rhun_ui.art.theme import look_cache, px

_LARGE = (104, 92, 82, 72, 64, 57, 51)


class Fit(NamedTuple):
    stacked: bool  # like tokens lie in one pile
    named: bool
    size: int

    @property
    def cell(self) -> QSize:
        if not self.named:
            return QSize(px(self.size + 10), px(self.size + 8))
        return QSize(px(max(64, self.size * 1.32)), px(self.size + max(22, self.size * 0.34)))


_FITS = (
    *(Fit(False, True, size) for size in _LARGE),
    *(Fit(True, True, size) for size in (*_LARGE, 46, 42, 38, 34)),
    *(Fit(True, False, size) for size in (40, 34, 28)),
)


@look_cache(64)
def fit(room: QSize, kinds: int, owned: int) -> tuple[Fit, QSize]:
    """How the tokens lie, and the area that they need, which may be taller than the room.

    It goes by all the tokens that are owned, so that drawing some does not resize the rest.
    """
    for each in _FITS:
        if places(room, max(3, kinds if each.stacked else owned), each) is not None:
            return each, room
    area = QSize(max(room.width(), px(240)), room.height())
    while places(area, kinds, _FITS[-1]) is None and area.height() < area.width() * 1.8:
        area += QSize(0, px(20))
    tiny = (Fit(True, False, size) for size in range(28, 0, -4))
    return next(each for each in tiny if places(area, kinds, each) is not None), area


@look_cache(256)
def places(area: QSize, count: int, how: Fit) -> list[QPoint] | None:
    """Where `count` tokens lie, in centred rows, or None if they do not fit."""
    shape = Outline(area)
    cell = how.cell
    for rows in range(1, int(shape.window.height()) // cell.height() + 1):
        pitch = min(cell.height() * 1.18, max(cell.height(), shape.window.height() * 0.86 / rows))
        first = shape.window.center().y() + cell.height() * (0.06 - 0.5) - pitch * (rows - 1) / 2
        tops = [first + number * pitch for number in range(rows)]
        reach = (min(shape.half_width(top + cell.height() * share) for share in (0.2, 0.88)) for top in tops)
        room = [int(2 * each + px(6)) // cell.width() for each in reach]
        if sum(room) < count or (
            rows * (rows + 2) < count and (rows + 1) * cell.height() <= shape.window.height() * 0.8
        ):
            continue
        for _ in range(sum(room) - count):
            room[max(range(rows), key=lambda number: (room[number], abs(2 * number + 0.9 - rows)))] -= 1
        return [
            QPoint((area.width() + (2 * place - held) * cell.width()) // 2, int(top))
            for top, held in zip(tops, room, strict=True)
            for place in range(held)
        ]
    return None
