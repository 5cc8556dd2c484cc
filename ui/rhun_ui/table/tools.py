"""The chosen hero's tools. They have one place under the rows, so that choosing moves no button."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.performance import pointless_flip
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.draw.pathway_list import PathwayList
from rhun_ui.panels.sheet import menus
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.panels.sheet.using import fill_uses
from rhun_ui.present import moves
from rhun_ui.present.choices import saving_abilities
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.present.outlook import percent
from rhun_ui.present.party import has_draw_to_show
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.controls import Button, Menu, MenuButton, pop_up
from rhun_ui.widgets.fields import Spin, small
from rhun_ui.widgets.layout import Flow, Group, Panel, boxed, column, row, show_only
from rhun_ui.widgets.text import Label
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_MOST_TRAITS = 2  # the Award menu has them all
_Fill = Callable[[Menu, Controller, Hero], None]


class HeroTools(Panel):
    opened = Signal(str)

    def __init__(self, controller: Controller, fill_more: Callable[[Menu, Hero], None]) -> None:
        super().__init__(surface="lit")
        self._controller = controller
        self._state: HeroState | None = None
        self._name = Label("", 15, colours().gold, bold=True, display=True)
        self._pathway = small(PathwayList(controller), 96)
        self._draws = small(Spin("", 3, MOST_DRAWS, 1, "Tokens "), 88)
        self._draws.valueChanged.connect(lambda draws: controller.replan(self._hero, draws=draws))
        self._target = small(Spin("", 0, limits.TARGET, 1, "Target ", "No target"), 88)
        self._target.valueChanged.connect(lambda: controller.replan(self._hero, target=self._target.number()))
        self._redraw = ActionButton(controller, small=True)
        fills: dict[str, _Fill] = {
            "Draw…": _fill_draw,
            "Award": menus.fill_awards,
            "Gain": menus.fill_gains,
            "Spend": menus.fill_spends,
            "Use": fill_uses,
        }
        self._buttons: dict[str, Button] = {
            verb: MenuButton(verb, self._filler(fill), small=True, arrow=False)
            for verb, fill in fills.items()
        }
        self._buttons["Open"] = Button("Open", lambda: self.opened.emit(self._hero.id), small=True)
        about = "Correct a result, sit out, export, move or remove."
        self._more = MenuButton("", lambda menu: fill_more(menu, self._hero), about, True, arrow=False)
        traits = column(gap=1)
        self._traits = WidgetList(self._new_trait, traits)
        self._counters = Counters(controller, 6, only_in_use=True)
        self._bag = BagSummary()
        self._bag.setFixedHeight(px(44))
        self._bag.chosen.connect(self._open_token)
        terms = Group(self._name, self._pathway, self._draws, self._target)
        top = Flow(
            terms, boxed(row(self._redraw, *self._buttons.values(), self._more, gap=4)), gap=4, spread=True
        )
        below = row(self._counters, self._bag, traits)
        below.setStretch(0, 4)
        below.setStretch(1, 6)
        self.setLayout(column(top, below, gap=5, margin=7))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def _hero(self) -> Hero:
        assert self._state
        return self._state.hero

    def focus_open(self) -> None:
        self._buttons["Open"].setFocus()

    @skip_if_same
    def show_state(self, state: HeroState) -> None:
        self._state = state
        hero, moment = state.hero, state.table.moment
        self._show_name(hero.name)
        self._pathway.show_state(state)
        self._draws.show_number(state.plan.draws)
        self._target.show_number(state.plan.target)
        chance = state.redraw_chances.get(state.slot) if state.slot is not None else None
        self._redraw.set_text(f"Redraw · {percent(chance)}" if chance else "Redraw", f"Redraw: {hero.name}")
        self._redraw.show_offer(moves.redraw(state))
        self._buttons["Use"].set_kind("primary" if saving_abilities(state) else "")
        traits = [each for each in hero.traits if each.redraw and not each.used]
        self._traits.match((hero.id, hero.name, trait.id, trait.name) for trait in traits[:_MOST_TRAITS])
        self._counters.show_state(state)
        self._bag.show_bag(state.ruleset, hero.bag)
        now = hero.performance
        is_planning = not hero.real_bag and not (now and now.drawn)
        show_only(
            {
                self._pathway: is_planning and has_draw_to_show(state),  # where the row's own is covered
                self._draws: is_planning and not (moment and moment.draws),
                self._target: is_planning and not moment,
                self._redraw: now and hero.redraws and not is_planning,
                self._buttons["Draw…"]: now or (hero.real_bag and not moment),
                self._buttons["Spend"]: any(state.ruleset.tokens[each].reserve for each in hero.bag),
                self._buttons["Use"]: hero.abilities or hero.items,
            }
        )

    @skip_if_same
    def _show_name(self, name: str) -> None:
        self._name.setText(clipped(name, 16))
        self.setAccessibleName(f"{name}’s tools")
        self._more.setAccessibleName(f"More for {name}")
        named = {
            "Tokens": self._draws,
            "Target": self._target,
            "Next Pathway": self._pathway,
            **self._buttons,
        }
        for verb, control in named.items():
            control.setAccessibleName(f"{'More of the draw' if verb == 'Draw…' else verb}: {name}")

    def _new_trait(self, key: tuple[str, str, str, str]) -> ActionButton:
        hero_id, hero, trait_id, trait = key
        chip = ActionButton(self._controller, f"{clipped(trait, 11)} · R", "link", small=True)
        chip.setProperty("tiny", True)
        chip.setAccessibleName(f"Award {hero} a Redraw for being {trait}")
        chip.show_offer(Offer((a.AwardRedraw(hero=hero_id, trait=trait_id),), told(say.TRAIT)))
        return chip

    def _filler(self, fill: _Fill) -> Callable[[Menu], None]:
        return lambda menu: fill(menu, self._controller, self._hero)

    def _open_token(self, button: TokenButton) -> None:
        pop_up(button, lambda menu: menus.fill_token(menu, self._controller, self._hero, button.shown.token))


def _fill_draw(menu: Menu, controller: Controller, hero: Hero) -> None:
    controller.reveal.finish()
    state = controller.state_of(hero)
    if not hero.performance:
        menus.fill_records(menu, controller, hero)
        return
    if not hero.real_bag:
        if state.to_draw > 1:
            offer_item(menu, controller, f"Draw the other {state.to_draw}", *moves.draw(state).actions)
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
    menus.fill_bonus(menu, controller, hero)
