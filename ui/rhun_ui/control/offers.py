"""Buttons and menu items for actions. The rule that would refuse one is what disables it and says why."""

from PySide6.QtGui import QPixmap

from rhun_desktop import Refusal
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import Action
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Button, Menu
from rhun_ui.widgets.text import set_tip

_LIFT = "Choose it, then Allow anyway, if another rule permits it."


class ActionButton(Button):
    def __init__(self, controller: Controller, text: str = "", kind: str = "", small: bool = False) -> None:
        super().__init__(text, kind=kind, small=small)
        self._controller = controller
        self._usual_kind = kind
        self._actions: tuple[Action, ...] = ()
        self._tried_on: Table | None = None
        self.paragraphs = ("", "")
        self.refusal: Refusal | None = None
        self.clicked.connect(self._play)

    def offer(
        self, *actions: Action, about: str = "", check: bool = True, primary: bool = False
    ) -> "ActionButton":
        same = actions == self._actions
        table = self._controller.table if check else None
        self.may_repeat &= same or actions[-1:] == self._actions[-1:]
        if not same or table is not self._tried_on:  # it is offered again at each step of a draw
            self.refusal = self._controller.refusal(*actions) if check else None
        self._actions = actions
        self._tried_on = table
        refusal = self.refusal
        self.set_enabled(not refusal or refusal.liftable)
        self.set_kind("held" if refusal and refusal.liftable else "primary" if primary else self._usual_kind)
        self._explain(f"{refusal.reason} {_LIFT * refusal.liftable}".strip() if refusal else "", about)
        return self

    def withhold(self, reason: str) -> None:
        self.set_enabled(False)
        self.set_kind(self._usual_kind)
        self._explain(reason, "")

    def _explain(self, reason: str, about: str) -> None:
        if (reason, about) != self.paragraphs:
            self.paragraphs = (reason, about)
            set_tip(self, reason, about)

    def _play(self) -> None:
        self._controller.dispatch(*self._actions)


def offer_item(
    menu: Menu,
    controller: Controller,
    text: str,
    *actions: Action,
    about: str = "",
    icon: QPixmap | None = None,
) -> None:
    refusal = controller.refusal(*actions)
    if refusal and refusal.liftable:
        text = f"{text} ({refusal.brief})"
        about = f"{refusal.reason} {_LIFT}"
    elif refusal:
        about = refusal.reason
    menu.item(text, lambda: controller.dispatch(*actions), about, icon, not refusal or refusal.liftable)
