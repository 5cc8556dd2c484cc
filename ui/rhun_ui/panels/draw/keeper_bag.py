"""One of the WorldKeeper's bags: what is drawn from it, and the buttons to draw and put back."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.widgets.layout import Flow, column, discard, row, show_only
from rhun_ui.widgets.token_button import Shown, TokenButton


class BagDraws(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self._buttons: list[TokenButton] = []
        self._tokens = Flow(gap=0)
        self._draw = ActionButton(controller, "Draw", small=True)
        self._put_back = ActionButton(controller, "Put back", small=True)
        self._layout = column(row(self._draw, self._put_back, gap=4), self._tokens, gap=2)
        self.setLayout(self._layout)

    def show_bag(self, bag: KeeperBag) -> None:
        ruleset = self._controller.table.ruleset
        if self._shown == (bag, ruleset):
            return
        self._shown = (bag, ruleset)
        tokens = (ruleset.tokens[each] for each in bag.drawn)
        self._lay(
            [
                Shown(each, caption=each.name, state="drawn", facts=token_facts(ruleset, each))
                for each in tokens
            ]
        )
        self._draw.set_text("Draw", f"Draw from {bag.name}")
        self._put_back.set_text("Put back", f"Put back into {bag.name}")
        self._draw.offer(a.DrawFrom(bag=bag.id), about=told(say.KEEPER_DRAWS))
        if bag.drawn:
            self._put_back.offer(a.PutBack(bag=bag.id))
        else:
            self._put_back.withhold("Nothing is drawn.")

    def _lay(self, drawn: list[Shown]) -> None:
        while [button.shown for button in self._buttons] != drawn[: len(self._buttons)]:
            discard(self._buttons.pop())
        for shown in drawn[len(self._buttons) :]:
            self._buttons.append(button := TokenButton(self, shown, px(46)))
            button.setFixedSize(px(74), px(72))
            button.setEnabled(False)
            self._tokens.addWidget(button)
        show_only(dict.fromkeys(self._buttons, True))  # Qt would show them later, and lay out twice
        self._layout.activate()  # while hidden, it would answer for the tokens that it held before
