"""The Performance panel: set it up, draw, change what came out, and declare the result."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.terms import STAGES, Stage
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.odds import forecast, redraw_chances
from rhun_desktop.rules.performance import flip_gives_seedling, pointless_flip, suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.control.plans import Plan
from rhun_ui.hero.recorder import Pick, Recorder
from rhun_ui.panels.drawn_row import DrawnRow
from rhun_ui.panels.odds_chart import OddsChart
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Combo, Spin
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, Label, heading, tip

MOST_DRAWS = 20


class PerformancePanel(Panel):
    plan_changed = Signal()

    def __init__(self, controller: Controller, show_odds: bool) -> None:
        super().__init__()
        self._controller, self._show_odds = controller, show_odds
        self._hero: Hero | None = None
        self._picked: int | None = None
        self._slot: int | None = None
        self._shown: object = None
        self._build_controls()
        self._build_buttons()
        self._advice = Elided("", SMALL, colours().muted)
        self._advice.setAlignment(RIGHT)
        self.drawn = DrawnRow()
        self.drawn.chosen.connect(self._choose)
        self._total, self._total_caption = (
            Label("", 36, colours().gold, bold=True),
            Label("", SMALL, colours().muted),
        )
        for label in (self._total, self._total_caption):
            label.setAlignment(CENTRE)
            label.setFixedWidth(px(74))
        self._chart = OddsChart()
        area = scrolled(self.drawn)
        area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        area.setMinimumSize(px(80), px(86))
        middle = row(area, column(STRETCH, self._total, self._total_caption, STRETCH, gap=0), self._chart)
        middle.setStretch(0, 5)
        middle.setStretch(2, 3)
        setup = Flow(
            self._pathway, self._stage, self._draws, self._target, boxed(row(self.draw, self.draw_one))
        )
        change = boxed(row(self.redraw, self._redraw_real, self.flip, self.spend))
        outcomes = Flow(change, boxed(row(self.cancel, self.failure, self.success)), spread=True)
        top = row(heading("Performance"), self._advice, grow=self._advice)
        layout = column(top, setup, self.recorder, middle, outcomes, grow=middle)
        layout.setContentsMargins(px(12), px(8), px(12), px(10))
        self.setLayout(layout)

    def _build_controls(self) -> None:
        self._pathway = Combo("Pathway", ())
        self._ruleset: Ruleset | None = None
        self._pathway.setToolTip(tip(told(say.WORTH)))
        self._stage = Combo(
            "Moment stage", [("No Moment", None), *((stage.title(), stage) for stage in STAGES)]
        )
        self._draws = Spin("Tokens to draw", 3, MOST_DRAWS, 1, "Tokens ")
        self._target = Spin("Target", 0, limits.TARGET, 1, "Target ", "No target")
        self._pathway.currentIndexChanged.connect(lambda: self._replan(pathway=self._pathway.value()))
        self._stage.currentIndexChanged.connect(lambda: self._replan(stage=self._stage.value()))
        self._draws.valueChanged.connect(lambda: self._replan(draws=self._draws.value()))
        self._target.valueChanged.connect(lambda: self._replan(target=self._target.number()))
        for spin in (self._draws, self._target):
            spin.setKeyboardTracking(False)
        self._controller.collect_typing.connect(self._read_typed_numbers)
        self.recorder = Recorder()
        self.recorder.picked.connect(self._record)
        self.recorder.mistyped.connect(self._controller.refused)

    def _build_buttons(self) -> None:
        controller = self._controller
        self.draw, self.draw_one = ActionButton(controller, kind="primary"), ActionButton(controller, "+1")
        self.draw_one.setAccessibleName("Draw one")
        self.redraw, self.flip = ActionButton(controller), ActionButton(controller)
        self.spend, self.cancel = (
            ActionButton(controller, "Spend"),
            ActionButton(controller, "Cancel", "quiet"),
        )
        self.failure, self.success = ActionButton(controller, "Failure"), ActionButton(controller, "Success")
        self._redraw_real = Button("Redraw…", self._arm_redraw, about="Then click or type the replacement.")
        self._redraw_real.setCheckable(True)

    def show_hero(self, hero: Hero) -> None:
        before, self._hero = self._hero, hero
        if before and before.id != hero.id:
            self.recorder.field.setText("")
        if not before or before.id != hero.id or not hero.performance:
            self._picked = None
            self._redraw_real.setChecked(False)
        table, plan, performance = self._controller.table, self._controller.plans.of(hero), hero.performance
        sheet = (hero.id, hero.name, hero.bag, hero.redraws, hero.training, hero.real_bag, performance)
        shown = (sheet, plan, table.ruleset, self._picked, self._redraw_real.isChecked())
        if shown == self._shown:
            return
        self._shown = shown
        if table.ruleset is not self._ruleset:
            self._ruleset = table.ruleset
            self._pathway.set_options((name, pathway) for pathway, name in table.ruleset.pathways.items())
            self._stage.setToolTip(tip(told(say.failure_award(table.ruleset))))
        self._pathway.show_value(plan.pathway)
        self._stage.show_value(plan.stage)
        self._draws.show_number(plan.draws)
        self._target.show_number(plan.target)
        drawn, left = performance.drawn if performance else (), sum(hero.undrawn().values())
        to_draw = min(left, MOST_DRAWS, max(0, plan.draws - len(drawn)))
        short = performance and performance.is_short(table.tokens)
        chances = redraw_chances(table, hero, to_draw) if self._show_odds and short else {}
        self._slot = self._selection(hero, chances)
        self.drawn.show_draw(
            table.ruleset,
            performance,
            len(drawn) + to_draw,
            self._slot,
            chances if any(chances.values()) else {},
        )
        self._show_total(hero, plan, to_draw, left)
        self._advice.setText(self._next_step(hero, chances))
        begin = plan.beginning(hero)
        self._offer_draws(hero, begin, to_draw)
        self._offer_changes(hero, begin)
        self._offer_outcomes(hero, begin, plan.stage, finished_drawing=bool(drawn) and not to_draw)

    def press(self, button: Button) -> None:
        """For a shortcut: press the button, or say why it cannot be pressed."""
        real_bag = bool(self._hero and self._hero.real_bag)
        self._read_typed_numbers()
        if real_bag and button in (self.draw, self.draw_one):
            self.recorder.field.setFocus()
        elif not button.isEnabled():
            self._controller.refused.emit(button.accessibleDescription())
        else:
            (self._redraw_real if button.isHidden() else button).click()

    def _selection(self, hero: Hero, chances: dict[int, Fraction]) -> int | None:
        """The token that the player chose, or else the one most worth redrawing."""
        if not (performance := hero.performance):
            return None
        tokens, drawn = self._controller.table.tokens, performance.drawn
        if self._picked is not None and self._picked < len(drawn):
            return self._picked

        def merit(slot: int) -> tuple[bool, Fraction, int]:
            worth = tokens[drawn[slot].token].versatility(performance.pathway, drawn[slot].face)
            return drawn[slot].spent or drawn[slot].replacement, -chances.get(slot, Fraction(0)), worth

        return min(range(len(drawn)), key=merit, default=None)

    def _show_total(self, hero: Hero, plan: Plan, to_draw: int, left: int) -> None:
        table, performance = self._controller.table, hero.performance
        started = bool(performance and performance.drawn)
        total = performance.versatility(table.tokens) if performance else 0
        reached = bool(performance and started and plan.target and not performance.is_short(table.tokens))
        self._total.setText(str(total))
        self._total.set_colour(colours().good if reached else colours().gold if started else colours().muted)
        self._total.setAccessibleName(f"{total} Versatility{', target reached' * reached}")
        self._total_caption.setText("Reached" if reached else "Versatility")
        has_odds = self._show_odds and left > 0
        if has_odds:
            draws = to_draw or 1
            when = f"with {draws} more" if started else f"with {counted(draws, 'token')}"
            self._chart.show_odds(forecast(table, hero, plan.pathway, draws), plan.target, when)
        self._chart.setVisible(has_odds)

    def _next_step(self, hero: Hero, chances: dict[int, Fraction]) -> str:
        if chances and not any(chances.values()):
            return "No single Redraw can reach the target"
        if chances:
            return "On each token: the chance of the target if you redraw it"
        if hero.performance and hero.performance.drawn:
            return "Choose a token to change it, or declare the result"
        return (
            "Draw from your real bag and record it here" if hero.real_bag else "Choose a Pathway, then draw"
        )

    def _offer_draws(self, hero: Hero, begin: tuple[a.Action, ...], to_draw: int) -> None:
        show_if(self.recorder, hero.real_bag)
        show_if(self.draw, not hero.real_bag)
        show_if(self.draw_one, not hero.real_bag)
        if hero.real_bag:
            self.recorder.show_bag(
                self._controller.table.ruleset, hero.bag, hero.undrawn(), self._redraw_real.isChecked()
            )
            return
        self.draw_one.offer(*begin, a.Draw(hero=hero.id), about=f"Draw one token. {told(say.TOKENS_RETURN)}")
        self.draw.set_text(f"Draw {to_draw}" if to_draw else "Draw")
        if to_draw:
            self.draw.offer(*begin, a.Draw(hero=hero.id, count=to_draw), check=False)
        else:
            self.draw.withhold(
                "The tokens asked for are out. +1 draws another." if hero.undrawn() else "The bag is empty."
            )

    def _offer_changes(self, hero: Hero, begin: tuple[a.Action, ...]) -> None:
        slot, performance = self._slot, hero.performance
        recorded = hero.real_bag and slot is not None
        show_if(self.redraw, not recorded)
        show_if(self._redraw_real, recorded)
        self.redraw.set_text(f"Redraw · {hero.redraws} held")
        if slot is None or not performance:
            self.flip.set_text("Flip")
            for button in (self.flip, self.spend, *([] if hero.real_bag else [self.redraw])):
                button.withhold("Draw a token first.")
            if hero.real_bag:
                self.redraw.offer(
                    *begin, a.Redraw(hero=hero.id), about="Spend a Redraw without recording the tokens."
                )
            return
        drawn, redraw = performance.drawn[slot], a.Redraw(hero=hero.id, slot=slot)
        token = self._controller.table.tokens[drawn.token]
        self.redraw.offer(redraw, about=f"Redraw {token.name}. {told(say.REDRAW)}")
        self._redraw_real.set_enabled(self.redraw.isEnabled())
        self._redraw_real.setToolTip(self.redraw.toolTip())
        self.flip.set_text(
            "Flip · gain Wither Seedling" if flip_gives_seedling(token.corrupts, drawn) else "Flip"
        )
        self.flip.offer(a.Flip(hero=hero.id, slot=slot), about=f"Turn {token.name} over in play.")
        if why_not := pointless_flip(token):
            self.flip.withhold(why_not)
        about = f"Spend {token.name}. {told(say.SPENT_WHILE_DRAWN)}"
        self.spend.offer(a.Spend(hero=hero.id, token=token.id, slot=slot), about=about)

    def _offer_outcomes(
        self, hero: Hero, begin: tuple[a.Action, ...], stage: Stage | None, finished_drawing: bool
    ) -> None:
        begin = begin if hero.real_bag else ()
        earns = (
            told(say.failure_award(self._controller.table.ruleset, stage))
            if stage
            else "Only a Moment earns Redraws."
        )
        self.success.offer(
            *begin, a.FinishPerformance(hero=hero.id, outcome="success"), about=told(say.TOKENS_RETURN)
        )
        self.failure.offer(*begin, a.FinishPerformance(hero=hero.id, outcome="failure"), about=earns)
        about = told(say.CANCELLING)
        self.cancel.offer(a.FinishPerformance(hero=hero.id, outcome="cancelled"), about=about)
        performance, tokens = hero.performance, self._controller.table.tokens
        if finished_drawing and performance and (outcome := suggested_outcome(performance, tokens)):
            (self.failure if outcome == "failure" else self.success).set_kind("primary")

    def _read_typed_numbers(self) -> None:
        for spin in (self._draws, self._target):
            if spin.hasFocus():
                spin.interpretText()

    def _replan(self, **changes: Any) -> None:
        if not (hero := self._hero):
            return
        self._shown = None  # the control has run ahead, and must go back if the table does not follow
        if hero.performance:
            self._controller.dispatch(replace(self._controller.plans.of(hero), **changes).adjusting(hero))
        else:
            self._controller.plans.change(hero, **changes)
            self.plan_changed.emit()

    def _choose(self, slot: int) -> None:
        self._picked = slot
        self.plan_changed.emit()

    def _arm_redraw(self) -> None:
        self.recorder.field.setFocus()
        self.plan_changed.emit()

    def _record(self, picks: list[Pick]) -> None:
        if not (hero := self._hero):
            return
        actions = list(self._controller.plans.of(hero).beginning(hero))
        if self._redraw_real.isChecked():
            (token, face), *picks = picks
            actions.append(a.Redraw(hero=hero.id, slot=self._slot, token=token, face=face))
            self._redraw_real.setChecked(False)
        actions += [a.Draw(hero=hero.id, token=token, face=face) for token, face in picks]
        if self._controller.dispatch(*actions):
            self.recorder.field.setText("")
