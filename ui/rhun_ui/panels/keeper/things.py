"""The WorldKeeper's bags and counters."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.keeper import TableCounter
from rhun_desktop.rules import actions as a
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.keeper.bag_card import BagCard
from rhun_ui.panels.keeper.dialogs import KeeperBagDialog, TableCounterDialog
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, Elided, Label, hint
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class _CounterCard(Panel):
    def __init__(self, controller: Controller, counter_id: str) -> None:
        self._controller = controller
        self._counter = TableCounter(id=counter_id, name="?")
        self._name = Elided()
        self._count = Label("", 17, bold=True)
        self._count.setAlignment(CENTRE)
        self._count.setMinimumWidth(px(24))
        self._less = Button("−", partial(self._step, -1), "quiet")
        self._more = Button("+", partial(self._step, 1), "quiet")
        self._edit = Button(
            "Edit",
            lambda: TableCounterDialog(self, controller, self._counter).open(),
            "link",
            small=True,
        )
        self._hidden = Label("hidden", 11.5, colours().wither)
        parts = (self._name, self._hidden, self._less, self._count, self._more, self._edit)
        super().__init__(row(4, *parts, gap=2, margin=4, grow=self._name), "raised")

    @skip_if_same
    def show_counter(self, counter: TableCounter) -> None:
        self._counter = counter
        self._name.setText(counter.name)
        show_if(self._hidden, counter.hidden)
        self._count.setText(str(counter.count))
        for button, verb in ((self._less, "Lower"), (self._more, "Raise"), (self._edit, "Edit")):
            button.setAccessibleName(f"{verb} {counter.name}")
        self._less.set_enabled(counter.count > 0)
        self._more.set_enabled(counter.count < limits.COUNTER)

    def _step(self, by: int) -> None:
        self._controller.dispatch(
            a.EditTableCounter(counter=self._counter.id, count=self._counter.count + by)
        )


class Bags(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        bags = column(gap=4)
        counters = column(gap=5)
        self._bags = WidgetList(partial(BagCard, controller), bags)
        self._counters = WidgetList(partial(_CounterCard, controller), counters)
        self._empty = hint(
            "Keep bags of your own for foes, Vel or the Major Time draw, and counters for the whole table."
        )
        add_bag = Button(
            "Add a bag…", lambda: KeeperBagDialog(self, controller, None).open(), "link", small=True
        )
        add_counter = Button(
            "Add a counter…", lambda: TableCounterDialog(self, controller, None).open(), "link", small=True
        )
        body = column(self._empty, bags, counters, row(add_bag, add_counter, STRETCH), STRETCH, gap=5)
        self.setLayout(column(scrolled(body)))
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table = self._controller.table
        for card, bag in zip(self._bags.match(bag.id for bag in table.bags), table.bags, strict=True):
            card.show_bag((bag, table.ruleset))
        counters = table.table_counters
        for line, counter in zip(self._counters.match(each.id for each in counters), counters, strict=True):
            line.show_counter(counter)
        show_if(self._empty, not table.bags and not table.table_counters)
