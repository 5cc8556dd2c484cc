"""The tokens that are out in a Performance."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.hero import Performance
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import colours, px
from rhun_ui.panels.odds_chart import percent
from rhun_ui.widgets.layout import discard
from rhun_ui.widgets.token_button import TOP, Shown, TokenButton


class DrawnRow(QWidget):
    chosen = Signal(int)

    def __init__(self, largest: int = 92, playable: bool = True) -> None:
        super().__init__()
        self.buttons: list[TokenButton] = []
        self._largest, self._playable, self._planned = largest, playable, 0
        self.setAccessibleName("Drawn tokens")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_draw(
        self,
        ruleset: Ruleset,
        performance: Performance | None,
        planned: int = 0,
        selected: int | None = None,
        chances: Mapping[int, Fraction] | None = None,
    ) -> None:
        drawn, chances = performance.drawn if performance else (), chances or {}
        while len(self.buttons) > len(drawn):
            discard(self.buttons.pop())
        for slot, each in enumerate(drawn):
            token = ruleset.tokens[each.token]
            worth = token.versatility(performance.pathway if performance else None, each.face)
            name = token.side_name(each.face)
            state = "spent" if each.spent else "from a Redraw" if each.replacement else ""
            shown = Shown(
                token,
                each.face,
                worth,
                None,
                name,
                state,
                each.spent,
                slot == selected,
                facts=token_facts(ruleset, token),
            )
            if each.spent:
                shown = replace(shown, tag="Spent")
            if (chance := chances.get(slot)) is not None:
                best = 0 < chance == max(chances.values())
                state = f"{percent(chance)} to reach the target if redrawn{', the best choice' * best}"
                shown = replace(shown, state=state, tag=f"{'Best ' * best}{percent(chance)}", stressed=best)
            if slot == len(self.buttons):
                self._add(shown)
            self.buttons[slot].show_token(shown)
        self._planned = planned
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().line), 1.5, Qt.PenStyle.DashLine))
            size, cells = self._cells()
            for cell in cells[len(self.buttons) :]:
                painter.drawEllipse(cell.x() + (cell.width() - size) // 2, cell.y() + px(TOP), size, size)

    def _add(self, shown: Shown) -> None:
        advice = "Click to choose it for a Redraw, a flip or spending." if self._playable else ""
        button, slot = TokenButton(self, shown, px(40), advice=advice), len(self.buttons)
        if self._playable:
            button.clicked.connect(lambda: self.chosen.emit(slot))
        else:
            button.setEnabled(False)
        button.show()
        self.buttons.append(button)

    def _cells(self) -> tuple[int, list[QRect]]:
        count = max(len(self.buttons), self._planned)
        size = min(px(self._largest), round(min(self.height() - px(24), self.height() / 1.32)))
        size = max(px(40), min(size, round(self.width() / max(1, count) / 1.3)))
        cell = QSize(max(px(70), round(size * 1.3)), max(size + px(23), round(size * 1.32)))
        top = max(0, (self.height() - cell.height()) // 2)
        return size, [QRect(slot * cell.width(), top, cell.width(), cell.height()) for slot in range(count)]

    def _arrange(self) -> None:
        size, cells = self._cells()
        for button, cell in zip(self.buttons, cells, strict=False):
            button.show_token(button.shown, size)
            button.setGeometry(cell)
        self.setMinimumSize(px(70) * len(self.buttons), px(63))
