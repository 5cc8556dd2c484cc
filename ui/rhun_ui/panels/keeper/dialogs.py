"""Making, changing and deleting the WorldKeeper's bags and counters."""

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.fields import slug, unused_id
from rhun_desktop.model.keeper import KeeperBag, TableCounter
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.keeper import saving_bag
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.rules.token_dialogs import CustomTokenDialog
from rhun_ui.panels.sheet.bag_form import BagForm
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.fields import Check, Field, Spin
from rhun_ui.widgets.layout import STRETCH, clear, column, row


class KeeperBagDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, bag: KeeperBag | None) -> None:
        super().__init__(parent, controller, f"Edit {bag.name}" if bag else "A new bag", 540, 600)
        self._bag = bag
        self._table = controller.table
        self._name = Field("Name", bag.name if bag else "", limits.NAME, "The miller’s men")
        self._hidden = Check("Hidden from the players", bool(bag and bag.hidden), about=PRIVATE)
        self._major = Check(
            "The Major Time’s bag", bool(bag and bag.major_time), about="The tray offers its draw."
        )
        self._form = BagForm(self._table.tokens, bag.tokens if bag else {}, own_first=True)
        self._form_place = column()
        self._form_place.addWidget(self._form)
        self.add_aside("A new token…", self._define_token)
        if bag:
            self.add_aside("Delete", lambda: self.submit(lambda: self.play(a.SetBags(bags=self._others()))))
        self.finish(
            column(self._name, row(self._hidden, self._major, STRETCH), self._form_place, STRETCH),
            "Save",
            self._actions,
        )
        self._name.setFocus()

    def _others(self) -> tuple[KeeperBag, ...]:
        return tuple(each for each in self.controller.table.bags if not self._bag or each.id != self._bag.id)

    def _define_token(self) -> None:
        CustomTokenDialog(self, self._table, None, self._add_token, reserve=False).open()

    def _add_token(self, token: CustomToken) -> None:
        self._table = play(
            self._table, a.SetHouseRules(custom_tokens=(*self._table.custom_tokens, token))
        ).table
        counts = self._form.bag() | {token.id: 1}
        clear(self._form_place)
        self._form = BagForm(self._table.tokens, counts, own_first=True)
        self._form_place.addWidget(self._form)

    def _actions(self) -> list[a.Action]:
        name = self._name.text().strip()
        if not name:
            raise Refusal("Give the bag a name.")
        table = self.controller.table
        new_id = unused_id(slug(name) or "bag", (each.id for each in table.bags))
        bag = self._bag or KeeperBag(id=new_id, name=name)
        bag = bag.but(name=name, hidden=self._hidden.isChecked(), major_time=self._major.isChecked())
        tokens = self._form.bag()
        new = [each for each in self._table.custom_tokens if each.id not in table.tokens and tokens[each.id]]
        return [a.SetHouseRules(custom_tokens=(*table.custom_tokens, *new)), saving_bag(table, bag, tokens)]


class TableCounterDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, counter: TableCounter | None) -> None:
        super().__init__(parent, controller, f"Edit {counter.name}" if counter else "A new counter", 400)
        self._counter = counter
        self._name = Field("Name", counter.name if counter else "", limits.NAME, "Fire spreads")
        self._count = Spin("Count", counter.count if counter else 0, limits.COUNTER)
        self._hidden = Check("Hidden from the players", bool(counter and counter.hidden), about=PRIVATE)
        if counter:
            self.add_aside("Delete", lambda: self.submit(lambda: self.play(self._putting(None))))
        self.finish(
            column(row(self._name, self._count, grow=self._name), self._hidden, STRETCH), "Save", self._action
        )
        self._name.setFocus()

    def _action(self) -> a.Action:
        changes = {
            "name": self._name.text(),
            "count": self._count.value(),
            "hidden": self._hidden.isChecked(),
        }
        return self._putting((self._counter or TableCounter(name="?")).but(**changes).checked())

    def _putting(self, new: TableCounter | None) -> a.Action:
        old = self.controller.table.table_counters
        names = [each.name for each in old]
        at = names.index(self._counter.name) if self._counter and self._counter.name in names else len(old)
        return a.SetTableCounters(table_counters=(*old[:at], *filter(None, [new]), *old[at + 1 :]))
