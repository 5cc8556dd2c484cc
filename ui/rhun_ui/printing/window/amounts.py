"""A list of cards or tokens, with how many of each to print."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.tokens import Token
from rhun_ui.art.theme import px
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.page.paper import MOST_OF_A_KIND
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Spin
from rhun_ui.widgets.layout import STRETCH, column, row
from rhun_ui.widgets.text import Elided, heading


class _Icon(QWidget):
    def __init__(self, token: Token) -> None:
        super().__init__()
        self._token = token
        self.setFixedSize(px(22), px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_token(painter, QRectF(self.rect()), self._token)


class Amounts(QWidget):
    changed = Signal()

    def __init__(self, noun: str, kinds: Mapping[str, Token], usual: Mapping[str, int]) -> None:
        super().__init__()
        everything = Button("All", lambda: self._set(usual), about="Back to the full set", small=True)
        nothing = Button("None", lambda: self._set({}), about="Then count up only those you want", small=True)
        everything.setAccessibleName(f"All {noun}")
        nothing.setAccessibleName(f"No {noun}")
        rows = column(row(heading("How many"), STRETCH, everything, nothing), gap=3)
        self._spins: dict[str, Spin] = {}
        for key, token in kinds.items():
            spin = Spin(f"{token.name} {noun}", usual[key], max(MOST_OF_A_KIND, usual[key]))
            spin.setFixedWidth(px(72))
            spin.valueChanged.connect(self.changed)
            self._spins[key] = spin
            name = Elided(token.name)
            rows.addLayout(row(_Icon(token), name, spin, grow=name))
        self.setLayout(rows)

    def counts(self) -> dict[str, int]:
        return {key: spin.value() for key, spin in self._spins.items()}

    def _set(self, counts: Mapping[str, int]) -> None:
        for key, spin in self._spins.items():
            spin.show_number(counts.get(key, 0))
        self.changed.emit()
