"""Making, changing and deleting the WorldKeeper's bags and counters."""

from typing import Any

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.keeper import KeeperBag, TableCounter
from rhun_desktop.model.notebook import PreparedMoment
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import play
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.rules.token_dialogs import CustomTokenDialog
from rhun_ui.panels.sheet.bag_form import BagForm
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.fields import Check, Field, Spin
from rhun_ui.widgets.layout import STRETCH, clear, column, row, show_if


class KeeperBagDialog(ActionDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        bag: KeeperBag | None,
        foe_in: PreparedMoment | None = None,
    ) -> None:
        new = "A new foe" if foe_in else "A new bag"
        super().__init__(parent, controller, f"Edit {bag.name}" if bag else new, 540, 600)
        self._bag, self._foe_in = bag, foe_in
        self._table = controller.table
        self._name = Field("Name", bag.name if bag else "", limits.NAME, "The miller’s men")
        self._hidden = Check("Hidden from the players", bag.hidden if bag else bool(foe_in), about=PRIVATE)
        self._major = Check(
            "The Major Time’s bag", bool(bag and bag.major_time), about="The tray offers its draw."
        )
        self._form = BagForm(self._table.tokens, bag.tokens if bag else {}, own_first=True)
        self._form_place = column()
        self._form_place.addWidget(self._form)
        self.add_aside("A new token…", self._define_token)
        if bag:
            self.add_aside("Delete", lambda: self.submit(lambda: self.play(a.DeleteBag(bag=bag.id))))
        self.finish(
            column(self._name, row(self._hidden, self._major, STRETCH), self._form_place, STRETCH),
            "Save",
            self._actions,
        )
        show_if(self._major, not foe_in)
        self._name.setFocus()

    def _define_token(self) -> None:
        CustomTokenDialog(self, self._table, None, self._add_token, reserve=False).open()

    def _add_token(self, token: CustomToken) -> None:
        self._table = play(self._table, a.AddToken(token=token)).table
        counts = self._form.bag() | {token.id: 1}
        clear(self._form_place)
        self._form = BagForm(self._table.tokens, counts, own_first=True)
        self._form_place.addWidget(self._form)

    def _actions(self) -> list[a.Action]:
        if not self._name.text().strip():
            raise Refusal("Give the bag a name.")
        tokens = self._form.bag()
        keys: dict[str, Any] = {
            "name": self._name.text(),
            "tokens": tokens,
            "hidden": self._hidden.isChecked(),
            "major_time": self._major.isChecked(),
        }
        known = self.controller.table.tokens
        new = [
            a.AddToken(token=each)
            for each in self._table.custom_tokens
            if each.id not in known and tokens[each.id]
        ]
        if self._bag:
            return [*new, a.EditBag(bag=self._bag.id, **keys)]
        bag, moment = KeeperBag(id=new_id(), **keys), self._foe_in
        joining = [a.EditPrepared(prepared=moment.id, foes=(*moment.foes, bag.id))] if moment else []
        return [*new, a.AddBag(bag=bag), *joining]


class TableCounterDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, counter: TableCounter | None) -> None:
        super().__init__(parent, controller, f"Edit {counter.name}" if counter else "A new counter", 400)
        self._counter = counter
        self._name = Field("Name", counter.name if counter else "", limits.NAME, "Fire spreads")
        self._count = Spin("Count", counter.count if counter else 0, limits.COUNTER)
        self._hidden = Check("Hidden from the players", bool(counter and counter.hidden), about=PRIVATE)
        if counter:
            self.add_aside(
                "Delete", lambda: self.submit(lambda: self.play(a.DeleteTableCounter(counter=counter.id)))
            )
        self.finish(
            column(row(self._name, self._count, grow=self._name), self._hidden, STRETCH), "Save", self._action
        )
        self._name.setFocus()

    def _action(self) -> a.Action:
        keys: dict[str, Any] = {
            "name": self._name.text(),
            "count": self._count.value(),
            "hidden": self._hidden.isChecked(),
        }
        if self._counter:
            return a.EditTableCounter(counter=self._counter.id, **keys)
        return a.AddTableCounter(counter=TableCounter(**keys))
