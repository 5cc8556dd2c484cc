"""A count for each token: the contents of a bag."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.tokens import Catalogue
from rhun_ui.art.theme import px
from rhun_ui.widgets.fields import Spin
from rhun_ui.widgets.layout import boxed, column, row
from rhun_ui.widgets.text import Elided, hint
from rhun_ui.widgets.token_button import token_picture


class BagForm(QWidget):
    def __init__(self, tokens: Catalogue, bag: dict[str, int], own_first: bool = False) -> None:
        super().__init__()
        self._counts: dict[str, Spin] = {}
        self._total = hint()
        ordered = sorted(
            tokens.values(), key=lambda token: token.family != ("custom" if own_first else "potential")
        )
        halves = (column(gap=4), column(gap=4))
        for place, token in enumerate(ordered):
            count = self._counts[token.id] = Spin(
                f"{token.name} in the bag", bag.get(token.id, 0), limits.BAG
            )
            count.valueChanged.connect(self._add_up)
            name = Elided(token.name)
            name.setMinimumWidth(px(82))
            half = halves[0] if 2 * place < len(ordered) else halves[1]
            half.addLayout(row(token_picture(token, 26), name, count, grow=name))
        for half in halves:
            half.addStretch(1)
        self.setLayout(column(row(*map(boxed, halves), gap=20), self._total))
        self._add_up()

    def bag(self) -> dict[str, int]:
        return {token: count.value() for token, count in self._counts.items()}

    def _add_up(self) -> None:
        self._total.setText(f"{counted(sum(self.bag().values()), 'token')} in all")
