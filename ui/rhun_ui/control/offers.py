"""Buttons and menu items that offer an action."""

from PySide6.QtGui import QAction, QPixmap

from rhun_desktop.rules import actions as a
from rhun_desktop.rules.actions import Action
from rhun_ui.control.controller import Controller
from rhun_ui.present.offer import Offer, offer
from rhun_ui.widgets.controls import Button, Menu
from rhun_ui.widgets.text import set_tip
from rhun_ui.widgets.updating import skip_if_same

# Nobody means one of these twice in a moment, so a double click counts once.
_ONCE = (a.FinishPerformance, a.RecordPerformance, a.UseAbility, a.SetMoment, a.EndScene, a.FullRest)


class ActionButton(Button):
    def __init__(self, controller: Controller, text: str = "", kind: str = "", small: bool = False) -> None:
        super().__init__(text, kind=kind, small=small)
        self._usual_kind = kind
        self._offer = Offer()
        self.controller = controller
        self.clicked.connect(self.play)

    def play(self) -> None:
        self.controller.dispatch(*self._offer.actions)

    @skip_if_same
    def show_offer(self, offer: Offer) -> None:
        if offer.actions[-1:] != self._offer.actions[-1:]:
            self.may_repeat = False
        self._offer = offer
        self.once = any(isinstance(action, _ONCE) for action in offer.actions)
        self.set_enabled(offer.enabled)
        if offer.liftable:
            self.set_kind("held")
        else:
            self.set_kind("primary" if offer.primary else self._usual_kind)
        set_tip(self, offer.warning, offer.about)


def offer_item(
    menu: Menu,
    controller: Controller,
    text: str,
    *actions: Action,
    about: str = "",
    icon: QPixmap | None = None,
) -> QAction:
    tried = offer(controller.table, *actions)
    if tried.liftable:
        text = f"{text} ({tried.brief})"
    item = menu.item(text, lambda: controller.dispatch(*actions), tried.warning or about, icon, tried.enabled)
    menu.plays[item] = actions
    return item
