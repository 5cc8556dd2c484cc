"""The Major Time's bag in the tray: what is drawn for it, and the buttons to draw and put back."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.present.draw import foe_draw
from rhun_ui.present.offer import Offer, offer
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.layout import STRETCH, Flow, column, row, show_if
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList


class MajorTimeDraw(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        flow = Flow(gap=0)
        self._tokens = WidgetList(self._new_token, flow)
        self._draw = ActionButton(controller, "Draw", small=True)
        self._put_back = ActionButton(controller, "Put back", small=True)
        self.setLayout(column(row(self._draw, self._put_back, STRETCH, gap=4), flow, gap=2))

    def show_bag(self, bag: KeeperBag, ruleset: Ruleset) -> None:
        self._tokens.match(enumerate(foe_draw(bag, ruleset, for_major_time=True).tokens))
        self._draw.set_text("Draw", f"Draw from {bag.name}")
        self._put_back.set_text(f"Put {len(bag.drawn)} back", f"Put back into {bag.name}")
        due = not bag.fresh_draws()
        draw = a.DrawFrom(bag=bag.id)
        self._draw.show_offer(offer(self._controller.table, draw, about=told(say.KEEPER_DRAWS), primary=due))
        self._put_back.show_offer(Offer((a.PutBack(bag=bag.id),)))
        show_if(self._put_back, bag.drawn)

    def _new_token(self, drawn: tuple[int, ShownToken]) -> TokenButton:
        button = TokenButton(self, drawn[1], px(46))
        button.setFixedSize(px(74), px(72))
        button.setEnabled(False)
        return button
