"""The Performance panel: draw, change what came out, and declare the result."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import clipped, signed
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.performance import pointless_flip
from rhun_desktop.text import statements as say
from rhun_desktop.text.glossary import meaning
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.hero.recorder import Pick, Recorder
from rhun_ui.hero.terms import TermsEditor
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.draw.odds_chart import OddsChart
from rhun_ui.panels.sheet.menus import fill_bonus
from rhun_ui.panels.sheet.using import AbilityButton
from rhun_ui.present import moves
from rhun_ui.present.choices import named_uses, saving_abilities
from rhun_ui.present.draw import shown_draw
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.present.outlook import outlook
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, row, scrolled, show_if, show_only
from rhun_ui.widgets.text import Elided, set_tip
from rhun_ui.widgets.updating import skip_if_same


class PerformancePanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Performance")
        self._controller = controller
        self._hero_id = ""
        self._terms = TermsEditor(controller)
        self.recorder = Recorder()
        self.recorder.picked.connect(self._record)
        self.recorder.mistyped.connect(controller.refused)
        self._chart = OddsChart()
        self._advice = Elided("", SMALL, colours().muted)
        self._correct = ActionButton(controller, kind="felt", small=True)
        self._saving = AbilityButton(controller)
        self._build_felt()
        self._build_buttons()
        self._change = boxed(row(self.redraw, self._redraw_real, self.flip, self.spend, gap=5))
        self._outcomes = boxed(row(self.cancel, self.failure, self.success, gap=4))
        foot = Flow(boxed(row(self.draw, self.draw_one, gap=4)), self._outcomes, gap=4, spread=True)
        body = column(
            self._terms,
            self.recorder,
            self._felt,
            self._saving,
            self._change,
            self._chart,
            self._advice,
            grow=self._felt,
        )
        body.setContentsMargins(px(11), px(6), px(11), 0)
        self.setLayout(column(scrolled(body), column(foot, margin=9), gap=0))

    @property
    def _state(self) -> HeroState:
        return self._controller.state_of(hero_at(self._controller.table, self._hero_id))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_odds()

    def _fit_odds(self) -> None:
        """Short of room, the odds give up their chart before the tokens shrink."""
        rows = sum(not each.isHidden() for each in (self._change, self._saving))
        spare = self.height() if self.recorder.isHidden() else self.height() - px(44)
        tall = 80 if spare >= px(410) else 44
        # The chart lends its room to the rows that come and go, so that the felt stays as it is.
        self._chart.setFixedHeight(px(max(44, tall + 34 * (1 - rows))))
        show_if(self._advice, spare >= px(495))

    def _build_felt(self) -> None:
        self.drawn = DrawnRow(96, "Click to choose it for a Redraw, a flip or spending.")
        self.drawn.chosen.connect(lambda slot: self._controller.pick(self._hero_id, slot))
        self._felt = felt = Felt(self.drawn, TotalLabel(38), Elided("", 15), Elided("", SMALL, DARK.muted))
        felt.title.about = meaning("Versatility")
        bonus = MenuButton("Bonus", self._fill_bonus, told(say.BONUS), small=True)
        bonus.set_kind("felt")
        words = column(STRETCH, felt.title, felt.detail, STRETCH, gap=0)
        foot = boxed(row(8, felt.total, words, self._correct, bonus, 4, gap=8, grow=words))
        foot.setFixedHeight(px(50))
        felt.setLayout(column(self.drawn, foot, gap=0, margin=8, grow=self.drawn))
        felt.setMinimumHeight(px(130))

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
        self._redraw_real = Button("Redraw…", self._toggle_replacing)
        self._redraw_real.setCheckable(True)

    def show_state(self, state: HeroState) -> None:
        self._terms.show_state(state)  # always, since the user may have changed a field to no effect
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero = state.hero
        if hero.id != self._hero_id:
            self.recorder.field.setText("")
        self._hero_id = hero.id
        self._felt.show_draw(shown_draw(state, "Total"))
        if hero.real_bag:
            self.recorder.show_state(state)
        show_only(
            {self.recorder: hero.real_bag, self.draw: not hero.real_bag, self.draw_one: not hero.real_bag}
        )
        self._offer_moves(state)
        self._show_what_applies(state)
        self._fit_odds()
        if not state.landing:  # or the odds would give the result away
            odds = outlook(state) if state.show_odds else None
            if odds:
                self._chart.show_odds(odds)
            show_if(self._chart, odds)
            self._advice.setText(moves.next_step(state))

    def _offer_moves(self, state: HeroState) -> None:
        self.draw.set_text(moves.draw_text(state))
        self.draw.show_offer(moves.draw(state))
        self.draw_one.show_offer(moves.draw_one(state))
        redraw = moves.redraw(state)
        self.redraw.set_text(f"Redraw · {state.hero.redraws} held")
        self.redraw.show_offer(redraw)
        self._redraw_real.setChecked(state.replacing)
        self._redraw_real.set_enabled(redraw.enabled)
        set_tip(self._redraw_real, redraw.warning, redraw.about)
        if moves.flip_costs_seedling(state):
            self.flip.set_text("Flip · gain Seedling", "Flip · gain Wither Seedling")
        else:
            self.flip.set_text("Flip")
        self.flip.show_offer(moves.flip(state))
        self.spend.show_offer(moves.spend(state))
        self.success.show_offer(moves.declare(state, "success"))
        self.failure.show_offer(moves.declare(state, "failure"))
        self.cancel.show_offer(moves.declare(state, "cancelled"))
        correction = moves.correction(state.hero) if state.hero.fresh_result else None
        if correction:
            self._correct.set_text("Correct", moves.correction_text(correction.outcome))
            about = f"{moves.correction_text(correction.outcome)}. {moves.CORRECTING}"
            self._correct.show_offer(Offer((correction,), about))
        show_if(self._correct, correction)

    def _show_what_applies(self, state: HeroState) -> None:
        """Going by the whole draw, so that no button moves as one token or another is chosen."""
        hero = state.hero
        seen = state.seen.performance
        tokens = [state.ruleset.tokens[each.token] for each in seen.drawn] if seen else []
        may_redraw = hero.redraws and (hero.real_bag or (hero.performance and hero.performance.drawn))
        recorded = moves.needs_replacement(state)
        changes: dict[QWidget, object] = {
            self.redraw: may_redraw and not recorded,
            self._redraw_real: may_redraw and recorded,
            self.flip: any(not pointless_flip(token) for token in tokens),
            self.spend: any(token.reserve for token in tokens),
        }
        if saving := saving_abilities(state):
            first, *others = saving
            reaches = f"{signed(first.bonus)} reaches {state.plan.target}"
            if others:
                reaches = f"{signed(first.bonus)}, then {clipped(named_uses(others), 24)}"
            self._saving.set_text(f"Use {clipped(first.name, 24)}: {reaches}")
            self._saving.show_ability(state, first, primary=True)
        show_only({**changes, self._change: any(changes.values()), self._saving: saving})
        outcomes: dict[QWidget, bool] = {
            each: each.isEnabled() for each in (self.cancel, self.failure, self.success)
        }
        show_only({**outcomes, self._outcomes: any(outcomes.values())})

    def _fill_bonus(self, menu: Menu) -> None:
        fill_bonus(menu, self._controller, self._state.hero)

    def _toggle_replacing(self) -> None:
        self.recorder.field.setFocus()
        self._controller.expect_replacement(self._hero_id, self._redraw_real.isChecked())

    def _record(self, picks: list[Pick]) -> None:
        state = self._state
        actions = list(state.beginning)
        if state.replacing:
            (token, face), *picks = picks
            actions.append(a.Redraw(hero=self._hero_id, slot=state.slot, token=token, face=face))
            self._controller.expect_replacement(self._hero_id, False)
        actions += [a.Draw(hero=self._hero_id, token=token, face=face) for token, face in picks]
        if self._controller.dispatch(*actions):
            self.recorder.field.setText("")
