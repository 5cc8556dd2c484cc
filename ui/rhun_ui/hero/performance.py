"""The Performance panel: draw, change what came out, and declare the result."""

from fractions import Fraction

from PySide6.QtGui import QResizeEvent

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.terms import Stage
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.odds import best_redraw
from rhun_desktop.rules.performance import flip_gives_seedling, pointless_flip, suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.control.plans import Plan
from rhun_ui.hero.recorder import Pick, Recorder
from rhun_ui.hero.terms import Terms
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, Total, standing
from rhun_ui.panels.draw.odds_chart import OddsChart, outlook
from rhun_ui.panels.sheet.menus import fill_bonus
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.text import Elided, set_tip


class PerformancePanel(Panel):
    def __init__(self, controller: Controller, show_odds: bool) -> None:
        super().__init__()
        self.setAccessibleName("Performance")
        self._controller, self._show_odds = controller, show_odds
        self._hero: Hero | None = None
        self._picked: int | None = None
        self._slot: int | None = None
        self._shown: object = None
        self._landed: object = None
        self._terms = Terms(controller)
        self.recorder = Recorder()
        self._chart = OddsChart()
        self.recorder.picked.connect(self._record)
        self.recorder.mistyped.connect(controller.refused)
        self._build_felt()
        self._build_buttons()
        self._advice = Elided("", SMALL, colours().muted)
        change = boxed(row(self.redraw, self._redraw_real, self.flip, self.spend, gap=5))
        outcomes = boxed(row(self.cancel, self.failure, self.success, gap=4))
        foot = Flow(boxed(row(self.draw, self.draw_one, gap=4)), outcomes, gap=4, spread=True)
        body = column(
            self._terms, self.recorder, self._felt, change, self._chart, self._advice, grow=self._felt
        )
        body.setContentsMargins(px(11), px(6), px(11), 0)
        self.setLayout(column(scrolled(body), column(foot, margin=9), gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_odds()

    def _fit_odds(self) -> None:
        """Short of room, the odds give up their chart before the tokens shrink."""
        spare = self.height() - px(44) * bool(self._hero and self._hero.real_bag)
        self._chart.setFixedHeight(px(80 if spare >= px(470) else 44))
        show_if(self._advice, spare >= px(495))

    def _build_felt(self) -> None:
        self._felt = Felt()
        self.drawn = DrawnRow(96, "Click to choose it for a Redraw, a flip or spending.")
        self.drawn.chosen.connect(self._choose)
        self._total = Total(38)
        self._title = Elided("", 15, DARK.text)
        self._detail = Elided("", SMALL, DARK.muted)
        self._bonus = MenuButton("Bonus", self._fill_bonus, told(say.BONUS), small=True)
        self._bonus.set_kind("felt")
        words = column(STRETCH, self._title, self._detail, STRETCH, gap=0)
        foot = boxed(row(8, self._total, words, self._bonus, 4, gap=8, grow=words))
        foot.setFixedHeight(px(50))
        self._felt.setLayout(column(self.drawn, foot, gap=0, margin=8, grow=self.drawn))
        self._felt.setMinimumHeight(px(130))

    def _build_buttons(self) -> None:
        controller = self._controller
        self.draw = ActionButton(controller, kind="primary")
        self.draw_one = ActionButton(controller, "+1")
        self.draw_one.setAccessibleName("Draw one")
        self.redraw = ActionButton(controller)
        self.flip = ActionButton(controller)
        self.spend = ActionButton(controller, "Spend")
        self.cancel = ActionButton(controller, "Cancel", "quiet")
        self.failure = ActionButton(controller, "Failure")
        self.success = ActionButton(controller, "Success")
        self._redraw_real = Button("Redraw…", self._arm_redraw, about="Then click or type the replacement.")
        self._redraw_real.setCheckable(True)

    def show_hero(self, hero: Hero) -> None:
        before = self._hero
        self._hero = hero
        if before and before.id != hero.id:
            self.recorder.field.setText("")
        if not before or before.id != hero.id or not hero.performance:
            self._picked = None
            self._redraw_real.setChecked(False)
        table = self._controller.table
        plan = self._controller.plans.of(hero)
        seen = self._controller.reveal.landed(hero)
        self._terms.show_plan(hero, plan)
        sheet = (hero.id, hero.name, hero.bag, hero.redraws, hero.training, hero.real_bag, hero.last_result)
        draw = (hero.performance, seen is hero, self._picked, self._redraw_real.isChecked())
        shown = (sheet, draw, plan, table.ruleset)
        to_draw = plan.still_to_draw(hero)
        if (shown, seen.performance) != (self._shown, self._landed):
            self._show_felt(hero, seen, plan, to_draw)
        changed = shown != self._shown
        self._shown = shown
        self._landed = seen.performance
        if not changed:
            return
        self._fit_odds()
        begin = plan.beginning(hero)
        self._offer_draws(hero, begin, to_draw)
        self._offer_changes(hero, begin, landed=seen is hero)
        self._offer_outcomes(hero, begin, plan.stage, finished_drawing=seen is hero and not to_draw)

    def press(self, button: Button) -> None:
        """For a shortcut or the drawstring: press the button, or say why it cannot be pressed."""
        self._controller.reveal.finish()
        self._terms.read_typing()
        if self._hero and self._hero.real_bag and button in (self.draw, self.draw_one):
            self.recorder.field.setFocus()
        elif not button.isEnabled():
            self._controller.refused.emit(button.accessibleDescription())
        else:
            (self._redraw_real if button.isHidden() else button).click()

    def _show_felt(self, hero: Hero, seen: Hero, plan: Plan, to_draw: int) -> None:
        """While tokens are still landing, it shows `seen` and lets nothing else give the result away."""
        table = self._controller.table
        now = hero.performance
        landed = seen is hero
        chances = self._controller.redraw_chances(hero) if self._show_odds and landed else {}
        best = best_redraw(table, now, chances) if now else None
        self._slot = (
            self._picked if now and self._picked is not None and self._picked < len(now.drawn) else best
        )
        if hero.last_result and not now:
            self.drawn.show_draw(table.ruleset, hero.last_result.performance, playable=False)
        else:
            planned = (len(now.drawn) if now else 0) + to_draw
            selected = self._slot if landed else None
            self.drawn.show_draw(
                table.ruleset,
                seen.performance,
                planned,
                selected,
                chances if any(chances.values()) else {},
                best,
            )
        stands = standing(table.ruleset, seen, plan.target)
        self._felt.show_outcome(stands.outcome)
        self._total.setText(stands.total)
        self._total.set_colour(stands.colour)
        self._total.setAccessibleName(f"Total: {stands.spoken}")
        self._title.setText(stands.title)
        show_if(self._total, stands.total)
        self._title.set_colour(stands.colour if stands.outcome else DARK.text)
        self._detail.setText(stands.detail)
        show_if(self._detail, stands.detail)
        if landed:
            self._show_chances(hero)
            self._advice.setText(self._next_step(hero, chances))

    def _show_chances(self, hero: Hero) -> None:
        odds = outlook(self._controller, hero) if self._show_odds else None
        if odds:
            self._chart.show_odds(odds)
        show_if(self._chart, odds)

    def _next_step(self, hero: Hero, chances: dict[int, Fraction]) -> str:
        if chances and not any(chances.values()):
            return "No single Redraw can reach the target"
        if chances:
            return "On each token: your chance if you redraw it"
        if hero.performance and hero.performance.drawn:
            return "Choose a token to change it, or declare the result"
        return (
            "Draw from your real bag and record it here" if hero.real_bag else "Choose a Pathway, then draw"
        )

    def _offer_draws(self, hero: Hero, begin: tuple[a.Action, ...], to_draw: int) -> None:
        show_only(
            {self.recorder: hero.real_bag, self.draw: not hero.real_bag, self.draw_one: not hero.real_bag}
        )
        if hero.real_bag:
            self.recorder.show_bag(
                self._controller.table.ruleset, hero.bag, hero.undrawn(), self._redraw_real.isChecked()
            )
            return
        self.draw_one.offer(
            *begin,
            a.Draw(hero=hero.id),
            about=f"Draw one token. {told(say.TOKENS_RETURN)}",
            check=not to_draw,
        )
        self.draw.set_text(f"Draw {to_draw}" if to_draw else "Draw")
        if to_draw:
            self.draw.offer(*begin, a.Draw(hero=hero.id, count=to_draw), check=False)
        else:
            self.draw.withhold(
                "The tokens asked for are out. +1 draws another." if hero.undrawn() else "The bag is empty."
            )

    def _offer_changes(self, hero: Hero, begin: tuple[a.Action, ...], landed: bool) -> None:
        slot = self._slot
        performance = hero.performance
        recorded = hero.real_bag and slot is not None
        show_only({self.redraw: not recorded, self._redraw_real: recorded})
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
        drawn = performance.drawn[slot]
        redraw = a.Redraw(hero=hero.id, slot=slot)
        token = self._controller.table.tokens[drawn.token]
        self.redraw.offer(redraw, about=f"Redraw {token.name}. {told(say.REDRAW)}")
        self._redraw_real.set_enabled(self.redraw.isEnabled())
        set_tip(self._redraw_real, *self.redraw.paragraphs)
        costly = landed and flip_gives_seedling(token.corrupts, drawn)
        self.flip.set_text("Flip" + " · gain Seedling" * costly, "Flip" + " · gain Wither Seedling" * costly)
        if not landed:
            for button in (self.flip, self.spend):
                button.withhold("The tokens are still landing.")
            return
        if why_not := pointless_flip(token):
            self.flip.withhold(why_not)
        else:
            self.flip.offer(a.Flip(hero=hero.id, slot=slot), about=f"Turn {token.name} over in play.")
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
        now = hero.performance
        tokens = self._controller.table.tokens
        likely = suggested_outcome(now, tokens) if finished_drawing and now and now.drawn else None
        self.success.offer(
            *begin,
            a.FinishPerformance(hero=hero.id, outcome="success"),
            about=told(say.TOKENS_RETURN),
            primary=likely == "success",
        )
        self.failure.offer(
            *begin,
            a.FinishPerformance(hero=hero.id, outcome="failure"),
            about=earns,
            check=bool(self.success.refusal),
            primary=likely == "failure",
        )
        about = told(say.CANCELLING)
        self.cancel.offer(
            a.FinishPerformance(hero=hero.id, outcome="cancelled"), about=about, check=not hero.performance
        )

    def _fill_bonus(self, menu: Menu) -> None:
        if self._hero:
            fill_bonus(menu, self._controller, self._hero)

    def _choose(self, slot: int) -> None:
        self._picked = slot
        self._controller.replanned.emit()

    def _arm_redraw(self) -> None:
        self.recorder.field.setFocus()
        self._controller.replanned.emit()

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
