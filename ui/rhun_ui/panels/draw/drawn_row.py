"""The tokens that are out in a Performance, in as many rows as keeps them largest."""

import math

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_ui.art.theme import px
from rhun_ui.present.draw import ShownDraw
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.token_button import TokenButton, disc_in
from rhun_ui.widgets.updating import WidgetList


class DrawnRow(QWidget):
    chosen = Signal(int)

    def __init__(self, largest: int, advice: str = "", text_size: float = 11.5) -> None:
        """`advice` says what a click on a token does."""
        super().__init__()
        self._largest, self._advice, self._text_size = largest, advice, text_size
        self._tokens: tuple[ShownToken, ...] = ()
        self._places = 0
        self._buttons = WidgetList(self._new_button)
        self.setAccessibleName("Drawn tokens")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def buttons(self) -> list[TokenButton]:
        return list(self._buttons)

    def show_tokens(self, draw: ShownDraw) -> None:
        self._tokens, self._places = draw.tokens, draw.places
        for button in self._buttons.match(range(len(draw.tokens))):
            button.setEnabled(draw.playable)
        self._arrange()
        self.update()  # the empty places

    def disc_at(self, slot: int) -> QRect:
        size, named, cells = self._cells()
        return disc_in(cells[min(slot, len(cells) - 1)], size, named)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(255, 255, 255, 45), 1.5))
            painter.setBrush(QColor(0, 0, 0, 45))
            for slot in range(len(self._tokens), self._places):
                painter.drawEllipse(self.disc_at(slot))

    def _new_button(self, slot: int) -> TokenButton:
        button = TokenButton(self, self._tokens[slot], px(40), on_dark=True, advice=self._advice)
        button.clicked.connect(lambda: self.chosen.emit(slot))
        return button

    def _cells(self) -> tuple[int, bool, list[QRect]]:
        return _cells(self.size(), max(1, len(self._tokens), self._places), self._largest, self._text_size)

    def _arrange(self) -> None:
        size, named, cells = self._cells()
        for button, shown, cell in zip(self._buttons, self._tokens, cells, strict=False):
            caption = shown.caption if named else ""
            button.show_token(shown._replace(caption=caption, text_size=self._text_size), size)
            button.setGeometry(cell)


def _cells(room: QSize, count: int, largest: int, text_size: float) -> tuple[int, bool, list[QRect]]:
    """The tokens' size, whether their names fit, and where each lies."""
    options = []
    for rows in range(1, count + 1):
        columns = math.ceil(count / rows)
        width, height = room.width() // columns, room.height() // rows
        size = min(px(largest), round(width / 1.22), height - px(2 * text_size), round(height / 1.34))
        named = width >= px(5.2 * text_size) and size >= px(3.3 * text_size)
        if not named:
            size = min(px(largest), round(width / 1.16), round(height / 1.16))
        options.append((named, size - px(22) * rows, max(px(8), size), columns))  # one row reads best
    named, _, size, columns = max(options)
    size -= size % px(4) if size > px(40) else 0  # fewer sizes to paint
    rows = math.ceil(count / columns)
    cell = QSize(round(size * 1.22), round(size * 1.22))
    if named:
        cell = QSize(round(size * 1.3), round(size * 1.34))
        cell = cell.expandedTo(QSize(px(6.1 * text_size), size + px(2 * text_size)))
    cell = cell.boundedTo(QSize(room.width() // columns, room.height() // rows))
    top = (room.height() - cell.height() * rows) // 2
    cells = []
    for slot in range(count):
        line, place = divmod(slot, columns)
        left = (room.width() - cell.width() * min(columns, count - line * columns)) // 2
        cells.append(
            QRect(left + place * cell.width(), top + line * cell.height(), cell.width(), cell.height())
        )
    return size, named, cells
