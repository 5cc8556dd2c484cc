"""What a guest hears called at the table: the stage of a Moment, and a Major Time."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import STAGES, Stage
from rhun_desktop.rules.clock import calling_major_time
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.control.controller import Controller
from rhun_ui.present.tray import links_at_stake
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import row
from rhun_ui.widgets.text import set_tip


class Called(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._stages = {stage: Button(stage.title(), partial(self._call, stage)) for stage in STAGES}
        for button in self._stages.values():
            button.setCheckable(True)
        self._major = Button("Major Time", lambda: controller.dispatch(*calling_major_time(controller.table)))
        self._major.once = True
        self.setLayout(row(*self._stages.values(), 10, self._major, gap=2))

    def show_hero(self, hero: Hero) -> None:
        table, now = self._controller.table, self._controller.plans.of(hero).stage
        for stage, button in self._stages.items():
            button.setChecked(stage == now)
            set_tip(
                button,
                told(say.failure_award(table.ruleset, stage)),
                "Click it again when the Moment is over.",
            )
        set_tip(self._major, f"The WorldKeeper has drawn for one. {links_at_stake(table)}")

    def _call(self, stage: Stage) -> None:
        if hero := self._controller.table.own_hero:
            is_over = self._controller.plans.of(hero).stage == stage
            self._controller.replan(hero, stage=None if is_over else stage)
