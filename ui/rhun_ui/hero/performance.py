"""The felt: the bag, and beside it the terms, the draw, its total and the next step."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from rhun_desktop.model.grammar import clipped, signed
from rhun_desktop.model.words import STAGES
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.performance import pointless_flip
from rhun_desktop.text import statements as say
from rhun_desktop.text.glossary import meaning
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.hero.bag import BagPanel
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
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.offer import Offer
from rhun_ui.present.outlook import outlook
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if, show_only
from rhun_ui.widgets.text import CENTRE, Elided, set_tip
from rhun_ui.widgets.updating import skip_if_same

_DRAW, _BAG = 360, 250  # their least widths
_STACKED_BAG = 330  # its height under the draw, where there is no room beside it


class PerformancePanel(Felt):
    def __init__(self, controller: Controller) -> None:
        drawn = DrawnRow(150, "Click to choose it for a Redraw, a flip or spending.")
        super().__init__(
            drawn, TotalLabel(52), Elided("", 19, bold=True, display=True), Elided("", SMALL, DARK.muted)
        )
        self.setObjectName("felt")
        self.setAccessibleName("Performance")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # see `keyboard_focus_only`
        self._controller = controller
        self._hero_id = ""
        self.bag = BagPanel(controller)
        self._terms = TermsEditor(controller)
        self._terms.entered.connect(lambda: self.draw.setFocus() if self.draw.isVisible() else None)
        self.recorder = Recorder()
        self.recorder.picked.connect(self._record)
        self.recorder.mistyped.connect(controller.refused)
        drawn.chosen.connect(lambda slot: controller.pick(self._hero_id, slot))
        drawn.setMinimumHeight(px(70))
        self._advice = Elided("", SMALL, DARK.muted)
        self._advice.setAlignment(CENTRE)
        parts = (
            self._terms,
            self.recorder,
            drawn,
            self._build_changes(),
            self._build_standing(),
            self._advice,
        )
        drawn.setMaximumHeight(px(230))
        middle = column(*parts, self._build_steps(), gap=4, grow=drawn)
        centred = column(STRETCH, middle, STRETCH, gap=0)
        centred.setStretchFactor(middle, 1000)
        self._draw_side = boxed(centred)
        for part in (self.bag, self._draw_side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._sides = row(self.bag, self._draw_side, gap=8, margin=10)
        self._sides.setStretch(0, 43)
        self._sides.setStretch(1, 57)
        self.setProperty("reading_order", [self._draw_side, self.bag])
        self.setLayout(self._sides)

    @property
    def _state(self) -> HeroState:
        return self._controller.state_of(hero_at(self._controller.table, self._hero_id))

    def _build_changes(self) -> QWidget:
        controller = self._controller
        self.redraw, self.flip = ActionButton(controller), ActionButton(controller)
        self.redraw.setObjectName("redraw")
        self.spend = ActionButton(controller, "Spend")
        self._redraw_real = Button("Redraw…", self._toggle_replacing)
        self._redraw_real.setCheckable(True)
        self._correct = ActionButton(controller)
        changes = (self.redraw, self._redraw_real, self.flip, self.spend, self._correct)
        line = boxed(row(STRETCH, *changes, STRETCH, gap=5))
        line.setFixedHeight(px(30))  # also while it is empty, so that the tokens stay where they are
        return line

    def _build_standing(self) -> QWidget:
        """The odds until the first token is out, and then the total."""
        self._chart = OddsChart()
        self.title.about = meaning("Versatility")
        words = boxed(column(STRETCH, self.title, self.detail, STRETCH, gap=0))
        words.setFixedWidth(px(200))
        self._total = boxed(row(STRETCH, 50, self.total, words, STRETCH, gap=8))
        both = boxed(row(self._chart, self._total, gap=0))
        both.setContentsMargins(px(10), 0, px(10), 0)
        both.setFixedHeight(px(80))
        return both

    def _build_steps(self) -> QWidget:
        controller = self._controller
        self.draw = ActionButton(controller, kind="primary")
        self._saving = AbilityButton(controller)
        self.failure, self.success = ActionButton(controller, "Failure"), ActionButton(controller, "Success")
        more = MenuButton(
            "", self._fill_more, "One more token, a bonus, cancelling and recounting.", arrow=False
        )
        more.setAccessibleName("More for this Performance")
        self.draw.setObjectName("draw")
        self.failure.setObjectName("failure")
        self.success.setObjectName("success")
        self._steps = row(self.draw, self._saving, self.failure, self.success, more, gap=5)
        for button in (self.draw, self._saving, self.failure, self.success, more):
            button.setProperty("large", True)
        self.draw.setFont(font(16, True))
        self._saving.setFont(font(bold=True))
        self._saving.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return boxed(self._steps)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """In a narrow window the bag lies under the draw."""
        is_stacked = self.width() < px(_DRAW + _BAG + 28)
        self._sides.setDirection(
            QBoxLayout.Direction.BottomToTop if is_stacked else QBoxLayout.Direction.LeftToRight
        )
        draw = px(264 if self.recorder.isHidden() else 320) + self._terms.sizeHint().height()
        self._draw_side.setMinimumSize(0 if is_stacked else px(_DRAW), draw)
        self.bag.setMinimumHeight(px(_STACKED_BAG) if is_stacked else 0)

    def show_state(self, state: HeroState) -> None:
        self._terms.show_state(state)  # always, since the user may have changed a field to no effect
        self.bag.show_state(state)
        hero = state.hero
        if hero.fresh_result and not hero.performance and (state.plan.purpose or state.yet_to_act):
            moved_on = hero.but(last_result=hero.fresh_result.but(past=True))  # to the next attempt
            state = replace(state, table=table_for(state.table, moved_on))
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero = state.hero
        if hero.id != self._hero_id:
            self.recorder.field.setText("")
        self._hero_id = hero.id
        draw = shown_draw(state, "Total")
        self.show_draw(draw)
        if hero.real_bag:
            self.recorder.show_state(state)
        show_if(self.recorder, hero.real_bag)
        self._offer_changes(state)
        self._offer_steps(state)
        odds = (
            outlook(state) if state.show_odds and not state.landing else None
        )  # or they would tell the result
        has_total = draw.tokens or hero.bonus or state.landing or (hero.fresh_result and not hero.performance)
        if odds and not has_total:
            self._chart.show_odds(odds)
        show_only({self._chart: odds and not has_total, self._total: has_total or not odds})
        if not state.landing:
            self._advice.setText(moves.next_step(state, odds if has_total else None))
        self.fit()

    def _offer_changes(self, state: HeroState) -> None:
        """Going by the whole draw, so that no button moves as one token or another is chosen."""
        hero = state.hero
        redraw = moves.redraw(state)
        self.redraw.set_text(f"Redraw · {hero.redraws} held")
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
        if correction := moves.correction(hero) if hero.fresh_result and not hero.performance else None:
            self._correct.set_text(moves.correction_text(correction.outcome))
            self._correct.show_offer(Offer((correction,), moves.CORRECTING))
        seen = state.seen.performance
        tokens = [state.ruleset.tokens[each.token] for each in seen.drawn] if seen else []
        may_redraw = hero.redraws and (hero.real_bag or (hero.performance and hero.performance.drawn))
        recorded = moves.needs_replacement(state)
        show_only(
            {
                self.redraw: may_redraw and not recorded,
                self._redraw_real: may_redraw and recorded,
                self.flip: any(not pointless_flip(token) for token in tokens),
                self.spend: any(token.reserve for token in tokens),
                self._correct: correction,
            }
        )

    def _offer_steps(self, state: HeroState) -> None:
        """The likely one is gold, and wide."""
        draw = moves.draw(state)
        self.draw.set_text(moves.draw_text(state))
        self.draw.show_offer(draw)
        if saving := saving_abilities(state):
            first, *others = saving
            reaches = f"{signed(first.bonus)} reaches {state.plan.target}"
            if others:
                reaches = f"{signed(first.bonus)}, then {clipped(named_uses(others), 24)}"
            self._saving.set_text(f"Use {clipped(first.name, 22)}\n{reaches}", f"Use {first.name}: {reaches}")
            self._saving.show_ability(state, first, primary=True)
        outcomes = {
            self.failure: moves.declare(state, "failure"),
            self.success: moves.declare(state, "success"),
        }
        for button, outcome in outcomes.items():
            button.show_offer(outcome)
        may_declare = self.failure.isEnabled()
        may_draw = not state.hero.real_bag and (draw.enabled or not may_declare)
        show_only({self.draw: may_draw, self._saving: saving, **dict.fromkeys(outcomes, may_declare)})
        for each in (self.draw, self._saving, *outcomes):
            self._steps.setStretchFactor(each, 1 if each not in outcomes or not (may_draw or saving) else 0)

    def _fill_more(self, menu: Menu) -> None:
        from rhun_ui.panels.sheet.dialogs import BagDialog

        controller, state = self._controller, self._state
        hero = state.hero
        offers = {"Draw one more": moves.draw_one(state)} if not hero.real_bag else {}
        for title, each in (offers | {"Cancel the Performance": moves.declare(state, "cancelled")}).items():
            menu.item(
                title,
                partial(controller.dispatch, *each.actions),
                each.warning or each.about,
                enabled=each.enabled,
            )
        menu.item(
            "Recount the bag…",
            lambda: BagDialog(self.window(), controller, hero).open(),
            "Set its contents by hand.",
        )
        if not state.table.moment:
            menu.section("In a Moment’s stage")
            for stage in STAGES:
                about = told(say.failure_award(state.ruleset, stage))
                menu.item(stage.title(), partial(controller.replan, hero, stage=stage), about)
        menu.section("A bonus")
        fill_bonus(menu, controller, hero)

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
