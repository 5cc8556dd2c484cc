"""The WorldKeeper's bags and counters, and their notebook."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.keeper import KeeperBag, TableCounter
from rhun_desktop.rules import actions as a
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_text import LiveText
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.panels.draw.keeper_bag import BagDraws
from rhun_ui.panels.keeper.dialogs import KeeperBagDialog, TableCounterDialog
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import STRETCH, Panel, column, discard, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, Elided, Label, hint


class _BagCard(Panel):
    def __init__(self, controller: Controller, place: int) -> None:
        self._name = Elided("", 15, bold=True, display=True)
        self._facts = hint()
        self._draws = BagDraws(controller)
        self._edit = Button(
            "Edit",
            lambda: KeeperBagDialog(self, controller, controller.table.bags[place]).open(),
            "link",
            small=True,
        )
        super().__init__(
            column(row(self._name, self._edit, grow=self._name), self._facts, self._draws, gap=2, margin=8),
            "raised",
        )

    def show_bag(self, bag: KeeperBag) -> None:
        self._name.setText(bag.name)
        self._edit.setAccessibleName(f"Edit {bag.name}")
        facts = [
            f"{counted(sum(bag.undrawn().values()), 'token')} inside",
            "for Major Time" * bag.major_time,
            "hidden" * bag.hidden,
        ]
        self._facts.setText(" · ".join(filter(None, facts)))
        self._draws.show_bag(bag)


class _CounterCard(Panel):
    def __init__(self, controller: Controller, place: int) -> None:
        self._controller, self._place = controller, place
        self._name = Elided()
        self._count = Label("", 17, bold=True)
        self._count.setAlignment(CENTRE)
        self._count.setMinimumWidth(px(24))
        self._less, self._more = (
            Button(sign, partial(self._step, by), "quiet") for sign, by in (("−", -1), ("+", 1))
        )
        self._edit = Button(
            "Edit",
            lambda: TableCounterDialog(self, controller, controller.table.table_counters[place]).open(),
            "link",
            small=True,
        )
        super().__init__(
            row(
                4,
                self._name,
                self._less,
                self._count,
                self._more,
                self._edit,
                gap=2,
                margin=4,
                grow=self._name,
            ),
            "raised",
        )

    def show_counter(self, counter: TableCounter) -> None:
        self._name.setText(counter.name + " (hidden)" * counter.hidden)
        self._count.setText(str(counter.count))
        for button, verb in ((self._less, "Lower"), (self._more, "Raise"), (self._edit, "Edit")):
            button.setAccessibleName(f"{verb} {counter.name}")
        self._less.set_enabled(counter.count > 0)
        self._more.set_enabled(counter.count < limits.COUNTER)

    def _step(self, by: int) -> None:
        counters = list(self._controller.table.table_counters)
        counters[self._place] = counters[self._place].but(count=counters[self._place].count + by)
        self._controller.dispatch(a.SetTableCounters(table_counters=tuple(counters)))


class Bags(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._bags: list[_BagCard] = []
        self._counters: list[_CounterCard] = []
        self._bag_list = column(gap=5)
        self._counter_list = column(gap=5)
        self._empty = hint(
            "Keep bags of your own for foes, Vel or the Major Time draw, and counters for the whole table."
        )
        add_bag = Button(
            "Add a bag…", lambda: KeeperBagDialog(self, controller, None).open(), "link", small=True
        )
        add_counter = Button(
            "Add a counter…", lambda: TableCounterDialog(self, controller, None).open(), "link", small=True
        )
        body = column(
            self._empty,
            self._bag_list,
            self._counter_list,
            row(add_bag, add_counter, STRETCH),
            STRETCH,
            gap=5,
        )
        self.setLayout(column(scrolled(body)))
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table = self._controller.table
        while len(self._bags) > len(table.bags):
            discard(self._bags.pop())
        while len(self._counters) > len(table.table_counters):
            discard(self._counters.pop())
        for place, bag in enumerate(table.bags):
            if place == len(self._bags):
                self._bags.append(_BagCard(self._controller, place))
                self._bag_list.addWidget(self._bags[place])
            self._bags[place].show_bag(bag)
        for place, counter in enumerate(table.table_counters):
            if place == len(self._counters):
                self._counters.append(_CounterCard(self._controller, place))
                self._counter_list.addWidget(self._counters[place])
            self._counters[place].show_counter(counter)
        show_if(self._empty, not table.bags and not table.table_counters)


class Notebook(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._text = LiveText(controller, "Notebook", limits.NOTES, lambda text: a.EditNotebook(text=text))
        self._text.setPlaceholderText("Your private notebook. It reaches no export, print or player screen.")
        self._text.setMinimumHeight(px(80))
        self.setLayout(
            column(
                scrolled(
                    column(self._text, hint("For the journal:"), NoteBox(controller), gap=4, grow=self._text)
                )
            )
        )
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._text.show_text("table", self._controller.table.notebook)
