"""One of the WorldKeeper's bags: what is drawn from it, and the buttons to draw and put back."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.present.offer import Offer, offer
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.layout import Flow, column, row
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList


class BagDraws(QWidget):
    def __init__(self, controller: Controller, for_major_time: bool = False) -> None:
        super().__init__()
        self._for_major_time = for_major_time
        self._controller = controller
        flow = Flow(gap=0)
        self._tokens = WidgetList(self._new_token, flow)
        self._draw = ActionButton(controller, "Draw", small=True)
        self._put_back = ActionButton(controller, "Put back", small=True)
        self.setLayout(column(row(self._draw, self._put_back, gap=4), flow, gap=2))

    def show_bag(self, bag: KeeperBag, ruleset: Ruleset) -> None:
        tokens = (ruleset.tokens[each] for each in (bag.fresh_draws() if self._for_major_time else bag.drawn))
        drawn = (
            ShownToken(each, caption=each.name, state="drawn", facts=token_facts(ruleset, each))
            for each in tokens
        )
        self._tokens.match(enumerate(drawn))
        self._draw.set_text("Draw", f"Draw from {bag.name}")
        self._put_back.set_text(
            f"Put {len(bag.drawn)} back" if bag.drawn else "Put back", f"Put back into {bag.name}"
        )
        due = self._for_major_time and not bag.fresh_draws()
        draw = a.DrawFrom(bag=bag.id)
        self._draw.show_offer(offer(self._controller.table, draw, about=told(say.KEEPER_DRAWS), primary=due))
        why_not = "" if bag.drawn else "Nothing is drawn."
        self._put_back.show_offer(Offer((a.PutBack(bag=bag.id),), why_not=why_not))

    def _new_token(self, drawn: tuple[int, ShownToken]) -> TokenButton:
        button = TokenButton(self, drawn[1], px(46))
        button.setFixedSize(px(74), px(72))
        button.setEnabled(False)
        return button
