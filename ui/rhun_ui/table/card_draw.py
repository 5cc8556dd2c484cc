"""The row of buttons with which a Performance is played on a hero's card."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.words import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.performance import pointless_flip
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.draw.pathway_list import PathwayList
from rhun_ui.panels.sheet.menus import fill_bonus, fill_records
from rhun_ui.present import moves
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Check, Spin, small
from rhun_ui.widgets.layout import row, show_only


class DrawRow(QWidget):
    def __init__(self, controller: Controller, state: HeroState) -> None:
        super().__init__()
        self._controller, self._state = controller, state
        self._pathway = small(PathwayList(controller))
        self._pathway.setMinimumWidth(px(80))
        self._draws = small(Spin("Tokens", 3, MOST_DRAWS, 1), 48)
        self._draws.valueChanged.connect(lambda draws: controller.replan(self._state.hero, draws=draws))
        self._target = small(Spin("Target", 0, limits.TARGET, 1, "Target ", "No target"), 84)
        self._target.valueChanged.connect(
            lambda: controller.replan(self._state.hero, target=self._target.number())
        )
        self._draw = ActionButton(controller, small=True)
        self._redraw = ActionButton(controller, small=True)
        self._redrew = Check("Redrew", about="Tick this first if the player spent a Redraw.")
        self._redrew.setFont(font(SMALL))
        self._redrew.clicked.connect(self._offer_outcomes)
        self._more = MenuButton("", self._fill_more, small=True, arrow=False)
        self._outcomes: dict[Outcome, ActionButton] = {
            "failure": ActionButton(controller, small=True),
            "success": ActionButton(controller, small=True),
        }
        outcomes = self._outcomes.values()
        layout = row(
            self._pathway,
            self._draws,
            self._target,
            self._draw,
            self._redraw,
            self._redrew,
            self._more,
            *outcomes,
            gap=4,
        )
        layout.setStretchFactor(self._pathway, 4)
        for button in (self._draw, self._redraw, *outcomes):
            layout.setStretchFactor(button, 2)
        self.setLayout(layout)

    def show_state(self, state: HeroState) -> None:
        before, self._state = self._state, state
        hero, moment = state.hero, state.table.moment
        now, real = hero.performance, hero.real_bag
        declaring = real or (now and now.drawn)
        self._pathway.show_state(state)
        self._draws.show_number(state.plan.draws)
        self._target.show_number(state.plan.target)
        self._draw.set_text(moves.draw_text(state), f"Draw: {hero.name}")
        self._draw.show_offer(moves.draw(state)._replace(primary=state.yet_to_act))
        self._redraw.set_text("Redraw", f"Redraw: {hero.name}")
        self._redraw.show_offer(moves.redraw(state))
        if not hero.redraws or hero.last_result is not before.hero.last_result:
            self._redrew.setChecked(False)
        self._offer_outcomes()
        names = {
            self._pathway: "Pathway",
            self._draws: "Tokens",
            self._target: "Target",
            self._redrew: "Redrew",
            self._more: "More of the draw",
        }
        for control, name in names.items():
            control.setAccessibleName(f"{name}: {hero.name}")
        show_only(
            {
                self._pathway: not declaring,
                self._draws: not declaring and not (moment and moment.draws),
                self._target: not declaring and not moment,
                self._draw: not real and (not declaring or state.to_draw),
                self._redraw: now and hero.redraws and declaring and (real or not state.to_draw),
                self._redrew: real and not now and hero.redraws,
                self._more: now or (real and not moment),
                **dict.fromkeys(self._outcomes.values(), declaring),
            }
        )

    def _offer_outcomes(self) -> None:
        state = self._state
        for outcome, button in self._outcomes.items():
            button.set_text(outcome.title(), f"{outcome.title()}: {state.hero.name}")
            if state.hero.performance:
                button.show_offer(moves.declare(state, outcome))
            else:
                button.show_offer(moves.record(state, outcome, 1 if self._redrew.isChecked() else 0))

    def _fill_more(self, menu: Menu) -> None:
        controller = self._controller
        controller.reveal.finish()
        state, hero = self._state, self._state.hero
        if not hero.performance:
            fill_records(menu, controller, hero)
            return
        if not hero.real_bag:
            offer_item(menu, controller, "Draw one more", a.Draw(hero=hero.id))
        if drawn := moves.chosen(state):
            token = state.ruleset.tokens[drawn.token]
            if not pointless_flip(token):
                cost = " · gain Wither Seedling" if moves.flip_costs_seedling(state) else ""
                offer_item(menu, controller, f"Flip {token.name}{cost}", *moves.flip(state).actions)
            offer_item(menu, controller, f"Spend {token.name}", *moves.spend(state).actions)
        cancel = moves.declare(state, "cancelled")
        offer_item(menu, controller, "Cancel the Performance", *cancel.actions, about=cancel.about)
        menu.section("A bonus")
        fill_bonus(menu, controller, hero)
