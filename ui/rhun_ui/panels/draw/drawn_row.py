"""The tokens that are out in a Performance, in as many rows as keeps them largest."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.performance import Drawn, Performance
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import look_cache, px
from rhun_ui.panels.draw.odds_chart import percent
from rhun_ui.widgets.layout import show_if
from rhun_ui.widgets.stills import blank
from rhun_ui.widgets.token_button import TOP, Shown, TokenButton


class DrawnRow(QWidget):
    chosen = Signal(int)

    def __init__(self, largest: int = 92, advice: str = "", text_size: float = 11.5) -> None:
        """Without `advice` on what a click does, the tokens are only shown."""
        super().__init__()
        self.buttons: list[TokenButton] = []
        self._built: list[TokenButton] = []  # kept, since a token lands within a frame
        self._shown: list[Shown] = []
        self._largest = largest
        self._advice = advice
        self._text_size = text_size
        self._planned = 0
        self.setAccessibleName("Drawn tokens")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_draw(
        self,
        ruleset: Ruleset,
        performance: Performance | None,
        planned: int = 0,
        selected: int | None = None,
        chances: Mapping[int, Fraction] | None = None,
        best: int | None = None,
        playable: bool = True,
    ) -> None:
        self._shown = []
        before = len(self.buttons)
        for slot, drawn in enumerate(performance.drawn if performance else ()):
            shown = _shown(ruleset, performance, drawn)._replace(
                selected=slot == selected, text_size=self._text_size
            )
            if (chance := (chances or {}).get(slot)) is not None:
                is_best = slot == best and chance > 0
                state = f"{percent(chance)} to reach the target if redrawn{', the best choice' * is_best}"
                shown = shown._replace(
                    state=state, tag=f"{'Best ' * is_best}{percent(chance)}", stressed=is_best
                )
            self._shown.append(shown)
        while len(self.buttons) > len(self._shown):
            show_if(self.buttons.pop(), False)
        for shown in self._shown[len(self.buttons) :]:
            self._add(shown)
        for button in self.buttons:
            button.setEnabled(playable and bool(self._advice))
        if planned != self._planned or len(self.buttons) < before:  # the empty places have moved
            self.update()
        self._planned = planned
        self._arrange()

    def disc_at(self, slot: int) -> QRect:
        size, named, cells = self._cells()
        cell = cells[min(slot, len(cells) - 1)]
        top = px(TOP) if named else (cell.height() - size) // 2
        return QRect(cell.x() + (cell.width() - size) // 2, cell.y() + top, size, size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if empty := [self.disc_at(slot) for slot in range(len(self.buttons), self._planned)]:
            ring = _empty_place(empty[0].width(), self.devicePixelRatioF())
            with QPainter(self) as painter:
                for disc in empty:
                    painter.drawPixmap(disc.x() - 1, disc.y() - 1, ring)

    def _add(self, shown: Shown) -> None:
        if (slot := len(self.buttons)) == len(self._built):
            self._built.append(TokenButton(self, shown, px(40), on_dark=True, advice=self._advice))
            self._built[slot].clicked.connect(lambda: self.chosen.emit(slot))
        self.buttons.append(self._built[slot])

    def _cells(self) -> tuple[int, bool, list[QRect]]:
        return _cells(self.size(), max(1, len(self.buttons), self._planned), self._largest, self._text_size)

    def _arrange(self) -> None:
        size, named, cells = self._cells()
        for button, shown, cell in zip(self.buttons, self._shown, cells, strict=False):
            button.show_token(shown if named else shown._replace(caption=""), size)
            button.setGeometry(cell)
            show_if(button, True)  # last, or it would turn over from what it was in the last draw


@look_cache(16)
def _empty_place(size: int, ratio: float) -> QPixmap:
    """With a pixel to spare on each side, for its line."""
    pixmap = blank(QSize(size + 2, size + 2), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(255, 255, 255, 70), 1.5, Qt.PenStyle.DashLine))
        painter.drawEllipse(1, 1, size, size)
    return pixmap


@look_cache(64)
def _cells(room: QSize, count: int, largest: int, text_size: float) -> tuple[int, bool, list[QRect]]:
    """The tokens' size, whether their names fit, and where each lies."""
    options = []
    for rows in range(1, count + 1):
        columns = -(-count // rows)
        width, height = room.width() // columns, room.height() // rows
        size = min(px(largest), round(width / 1.22), height - px(2 * text_size), round(height / 1.34))
        if not (named := width >= px(5.2 * text_size) and size >= px(3.3 * text_size)):
            size = min(px(largest), round(width / 1.16), round(height / 1.16))
        options.append((named, size - px(22) * rows, max(px(8), size), columns))  # one row reads best
    named, _, size, columns = max(options)
    size -= size % px(4) if size > px(40) else 0  # fewer sizes to paint
    cell = QSize(
        max(px(6.1 * text_size), round(size * 1.3)),
        max(size + px(2 * text_size), round(size * 1.34)),
    )
    cell = (cell if named else QSize(round(size * 1.22), round(size * 1.22))).boundedTo(
        QSize(room.width() // columns, room.height() // -(-count // columns))
    )
    top = (room.height() - cell.height() * -(-count // columns)) // 2
    cells = []
    for slot in range(count):
        line, place = divmod(slot, columns)
        left = (room.width() - cell.width() * min(columns, count - line * columns)) // 2
        cells.append(
            QRect(left + place * cell.width(), top + line * cell.height(), cell.width(), cell.height())
        )
    return size, named, cells


def _shown(ruleset: Ruleset, performance: Performance | None, drawn: Drawn) -> Shown:
    token = ruleset.tokens[drawn.token]
    return Shown(
        token,
        drawn.face,
        worth=token.versatility(performance.pathway if performance else None, drawn.face),
        caption=token.side_name(drawn.face),
        state="spent" if drawn.spent else "from a Redraw" if drawn.replacement else "",
        faded=drawn.spent,
        tag="Spent" if drawn.spent else "Redrawn" if drawn.replacement else "",
        facts=token_facts(ruleset, token),
    )
