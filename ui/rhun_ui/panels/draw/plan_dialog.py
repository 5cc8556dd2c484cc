"""What Fatigue can buy for a hero's draw, and taking one step of that."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.actions import AdjustPerformance
from rhun_desktop.rules.planner import Buy, plan
from rhun_desktop.rules.refusal import Refusal
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.background import Background
from rhun_ui.control.controller import Controller
from rhun_ui.panels.draw.plan_chart import PlanChart
from rhun_ui.present.buys import Bought, shown_buy
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.fields import Combo, Spin
from rhun_ui.widgets.layout import STRETCH, boxed, clear, column, row, scrolled, show_if
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Label, heading, hint
from rhun_ui.widgets.token_button import token_picture


def _line(bought: Bought) -> QWidget:
    words = column(Label(bought.title, 15, bold=True, display=True), hint(bought.expiry), gap=0)
    return boxed(row(token_picture(bought.token, 40) if bought.token else 48, words, gap=8, grow=words))


class PlanDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"What should {hero.name}’s Fatigue buy?", 900, 560)
        controller.reveal.finish()
        self._start = state = controller.state_of(hero)
        self._counted: HeroState | None = None  # the terms that the buys are for, or will be
        self._buys: list[Buy] = []
        self._counting = Background(self, self._show_buys)
        terms = state.plan
        self._pathway = Combo(
            "Pathway", ((name, key) for key, name in state.ruleset.pathways.items()), terms.pathway
        )
        self._draws = Spin("Tokens to draw", terms.draws, MOST_DRAWS, 1, "Tokens ")
        self._target = Spin("Target", terms.target or terms.draws + 1, limits.TARGET, 1, "Target ")
        self._chart = PlanChart()
        self._headline = Label("", 24, bold=True, display=True)
        self._redraw = hint()
        self._details = column(gap=6)
        side = scrolled(column(self._headline, self._redraw, 4, self._details, STRETCH, gap=2))
        side.setFixedWidth(px(310))
        for control in (self._pathway, self._draws, self._target):
            control.setFixedWidth(px(118))
        left = column(
            row(self._pathway, self._draws, self._target, STRETCH, hint("Click a step.")),
            self._chart,
            grow=self._chart,
        )
        self.set_body(row(left, side, gap=14, grow=left), scrolls=False)
        self.add_cancel("Close")
        self._take = self.add_button("Take it", self._take_it, primary=True)
        for signal in (
            self._pathway.currentIndexChanged,
            self._draws.valueChanged,
            self._target.valueChanged,
        ):
            signal.connect(self._count)
        self._chart.valueChanged.connect(self._show_chosen)
        self._chart.setFocus()
        self._count()

    @property
    def _asked(self) -> HeroState:
        terms = {
            "pathway": self._pathway.value(),
            "draws": self._draws.value(),
            "target": self._target.value(),
        }
        return replace(self._start, plan=self._start.plan._replace(**terms))

    def _count(self) -> None:
        self._take.set_enabled(False)
        self._headline.setText("Counting…")
        if not self._counting.is_busy:
            self._counted = state = self._asked
            terms = state.plan.pathway, state.to_draw, state.plan.target or 0
            self._counting.start(partial(plan, state.table, state.hero.id, *terms))

    def _show_buys(self, outcome: list[Buy] | Exception) -> None:
        if self._counted != self._asked:
            self._count()
            return
        if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
            raise outcome
        self.complain(str(outcome) if isinstance(outcome, Refusal) else "")
        self._buys = [] if isinstance(outcome, Refusal) else outcome
        self._chart.show_buys(self._buys)
        self._chart.setValue(
            0 if self._buys and self._buys[0].actions else 1
        )  # the first that buys something
        self._show_chosen()

    def _show_chosen(self) -> None:
        clear(self._details)
        buy = self._buys[self._chart.value()] if self._chart.value() < len(self._buys) else None
        shown = shown_buy(self._counted, buy) if buy and self._counted else None
        self._headline.setText(shown.headline if shown else "")
        self._redraw.setText(shown.with_redraw if shown else "")
        show_if(self._redraw, self._redraw.text())
        self._take.set_enabled(bool(buy and buy.actions) and not self._counting.is_busy)
        if not buy or not shown:
            return
        self._take.set_text(f"Take it for {buy.fatigue or 'no'} Fatigue", "Take it")
        for bought in shown.bought:
            self._details.addWidget(_line(bought))
        if not shown.bought:
            self._details.addWidget(
                hint("The bag as it is." if self._buys[1:] else "No Gain helps this draw.")
            )
        others = (
            row(Label(name, SMALL, colours().muted), STRETCH, Label(chance, SMALL, bold=True))
            for name, chance in shown.pathways
        )
        self._details.addWidget(boxed(column(6, heading("With the other Pathways"), *others, gap=2)))
        said = (shown.headline, *(each.title for each in shown.bought), shown.with_redraw)
        announce(self, ". ".join(filter(None, said)))

    def _take_it(self) -> None:
        """The draw then has the terms that were planned for."""
        hero, was, now = self._start.hero, self._start.plan._asdict(), self._asked.plan._asdict()
        changes = {key: value for key, value in now.items() if value != was[key]}
        adjusting = [AdjustPerformance(hero=hero.id, **changes)] if changes and hero.performance else []
        self.play([*adjusting, *self._buys[self._chart.value()].actions])
        self.controller.plans.change(hero, **changes)
        self.controller.replanned.emit()
