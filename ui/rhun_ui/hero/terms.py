"""The terms of a Performance: what it is for, its Pathway, stage, tokens and target."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.words import STAGES, Stage
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import WORTH_KEYS
from rhun_ui.art.theme import italic, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.draw.pathway_list import PathwayList
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.fields import Combo, Field, Spin
from rhun_ui.widgets.layout import STRETCH, column, row, show_if
from rhun_ui.widgets.text import CENTRE, set_tip


class _Purpose(Field):
    def is_being_written(self) -> bool:
        return self.isModified()  # the focus stays here through the draw, and Ctrl+Enter then declares it


class TermsEditor(QWidget):
    entered = Signal()  # so that a second Enter can draw

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._hero_id = ""

        self._purpose = _Purpose("Purpose", most=limits.REMARK)
        self._purpose.setProperty("bare", True)
        self._purpose.setFont(italic(19))
        self._purpose.setAlignment(CENTRE)
        self._purpose.setFixedHeight(px(34))
        self._pathway = PathwayList(controller)
        self._stage = Combo("Moment stage", ())
        self._draws = Spin("Tokens to draw", 3, MOST_DRAWS, 1)
        self._target = Spin("Target", 0, limits.TARGET, 1, "to reach ", "no target")
        self._stage.currentIndexChanged.connect(self._choose_stage)
        self._draws.valueChanged.connect(lambda: self._replan(draws=self._draws.value()))
        self._target.valueChanged.connect(lambda: self._replan(target=self._target.number()))
        self._purpose.editingFinished.connect(self._read_purpose)
        self._purpose.returnPressed.connect(self.entered)
        self._target.lineEdit().returnPressed.connect(self.entered)
        controller.typing.wanted.connect(self._read_purpose)
        for control, width in ((self._pathway, 112), (self._draws, 106), (self._target, 122)):
            control.setFixedWidth(px(width))
        terms = row(STRETCH, self._pathway, self._draws, self._target, STRETCH, gap=5)
        self.setLayout(column(self._purpose, terms, row(STRETCH, self._stage, STRETCH), gap=4))

    def show_state(self, state: HeroState) -> None:
        table, hero, plan = state.table, state.hero, state.plan
        if hero.id != self._hero_id or not self._purpose.isModified():
            self._hero_id = hero.id
            if self._purpose.text() != plan.purpose:
                self._purpose.setText(plan.purpose)
                self._purpose.setCursorPosition(0)
        self._purpose.setPlaceholderText(f"What is {clipped(hero.name, 20)} trying to do?")
        self._stage.update_options(_stages(state))
        set_tip(self._stage, told(say.failure_award(table.ruleset)))
        self._pathway.show_state(state)
        trained = f"{hero.name} is {hero.trained(plan.pathway).title()} in it."
        set_tip(self._pathway, trained, told(say.WORTH, *say.changed_tokens(table.ruleset, *WORTH_KEYS)))
        self._stage.show_value(plan.stage)
        self._draws.show_number(plan.draws)
        if not self._draws.hasFocus():
            self._draws.setSuffix(" token" if plan.draws == 1 else " tokens")
        is_guest = self._controller.table.role == "guest"  # whose stage is in the clock bar
        show_if(self._stage, table.moment or (plan.stage and not is_guest))
        self._target.show_number(plan.target)
        # The Moment's strip has its terms. They appear here only where this draw departs from them.
        moment = _own_moment(state)
        moment = moment if moment and moment.stage == plan.stage else None
        show_if(self._draws, not moment or moment.draws != plan.draws or self._draws.hasFocus())
        show_if(self._target, not moment or (moment.target or None) != plan.target or self._target.hasFocus())

    def _choose_stage(self) -> None:
        stage = self._stage.value()
        hero = self._controller.table.find(self._hero_id)
        moment = _own_moment(self._controller.state_of(hero)) if hero else None
        terms: dict[str, Any] = {"stage": stage}
        if moment and moment.stage == stage:
            terms["target"] = moment.target or None
            terms["draws"] = moment.draws or self._draws.value()
        self._replan(**terms)

    def _read_purpose(self) -> None:
        if self._purpose.isModified():
            self._purpose.setModified(False)
            self._replan(purpose=one_line(self._purpose.text()))

    def _replan(self, **changes: Any) -> None:
        if hero := self._controller.table.find(self._hero_id):
            self._controller.replan(hero, **changes)


def _own_moment(state: HeroState) -> Moment | None:
    """The open one, unless the Performance began before it and so cannot join it."""
    moment, now = state.table.moment, state.hero.performance
    return moment if moment and (not now or now.moment == moment.id) else None


def _stages(state: HeroState) -> list[tuple[str, Stage | None]]:
    moment = _own_moment(state)
    stage = state.plan.stage
    if not moment:
        apart = ", apart" if state.table.moment else ""
        return [("No Moment", None), *((f"{each.title()}{apart}", each) for each in STAGES)]
    options = [("In the Moment", moment.stage), ("Apart from the Moment", None)]
    return [*options, (f"Still in {stage.title()}", stage)] if stage and stage != moment.stage else options
