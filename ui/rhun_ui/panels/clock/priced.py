"""Buttons and menu items that pass time. Each shows its price while it is pointed at or has the focus."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent

from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.foresight import price_of
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.present.offer import offer
from rhun_ui.present.price import price_text
from rhun_ui.widgets.controls import Menu


class TimeButton(ActionButton):
    def __init__(self, controller: Controller, text: str, action: Action, about: str) -> None:
        super().__init__(controller, text)
        self._action = action
        self._about = about
        self._occasion: object = None

    def refresh(self) -> None:
        table, is_pointed_at = self.controller.table, self.underMouse() or self.hasFocus()
        occasion = (table.clock, len(table.present), is_pointed_at)
        if occasion == self._occasion and not is_pointed_at:  # only its price depends on more
            return
        self._occasion = occasion
        tried = offer(table, self._action, about=self._about)
        if tried.enabled and is_pointed_at:
            tried = tried._replace(about=f"{price_text(table, price_of(table, self._action))}\n{self._about}")
        self.show_offer(tried)

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._point_at(self._action)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(self._action if self.hasFocus() else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._point_at(self._action)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point_at(None)

    def _point_at(self, action: Action | None) -> None:
        self.controller.foresee(action)
        if action:
            self.refresh()


def time_item(menu: Menu, controller: Controller, text: str, action: Action) -> None:
    table = controller.table
    about = "" if controller.refusal(action) else price_text(table, price_of(table, action))
    item = offer_item(menu, controller, text, action, about=about)
    item.hovered.connect(lambda: controller.foresee(action))
    menu.aboutToHide.connect(controller.look_away, Qt.ConnectionType.UniqueConnection)
