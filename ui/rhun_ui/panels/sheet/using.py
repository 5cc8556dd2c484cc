"""Using an ability or gear. A question is asked only where there is a choice."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.abilities import Ability, Item
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.abilities import is_a_choice, wasted, ways_to_pay
from rhun_desktop.rules.differences import ability_terms
from rhun_desktop.rules.draft import hero_at
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.present.choices import saving_abilities
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.moves import using
from rhun_ui.present.offer import Offer, offer
from rhun_ui.widgets.controls import Menu, pop_up
from rhun_ui.widgets.token_button import token_icon


class AbilityButton(ActionButton):
    def show_ability(self, state: HeroState, ability: Ability, primary: bool = False) -> Offer:
        self._hero_id = state.hero.id
        self._ability = ability
        about = f"{', '.join(ability_terms(state.ruleset, ability)) or 'No cost'}."
        if warning := wasted(state.ruleset, state.hero, ability):
            about = f"It {warning}. {about}"
        use = offer(state.table, *using(state, ability), about=about, primary=primary)
        self.show_offer(use)
        return use

    def play(self) -> None:
        use_ability(self, self.controller, self._hero_id, self._ability)


def use_ability(at: QWidget, controller: Controller, hero_id: str, ability: Ability, *chosen: str) -> None:
    """`chosen` are the tokens picked so far for its "any" costs."""
    hero = hero_at(controller.table, hero_id)
    kinds = ways_to_pay(hero, ability, chosen)
    go_on = partial(use_ability, at, controller, hero_id, ability, *chosen)

    def fill(menu: Menu) -> None:
        menu.section(f"Spend which {kinds[0].kind}?")
        for token in kinds:
            held = hero.holds(token.id) - chosen.count(token.id)
            menu.item(f"{token.name} · {held} held", partial(go_on, token.id), icon=token_icon(token))

    if is_a_choice(hero, ability, chosen):
        pop_up(at, fill, inside=at.isWindow())
    elif kinds:
        go_on(kinds[0].id)
    else:
        controller.dispatch(*using(controller.state_of(hero), ability, chosen))


def fill_uses(menu: Menu, controller: Controller, hero: Hero) -> None:
    state = controller.state_of(hero)
    saving = saving_abilities(state)
    at = menu.parentWidget() or menu
    abilities = [each for each in hero.abilities if not each.passive]
    items = [each for each in hero.items if each.count]
    if abilities:
        menu.section("Abilities")
    for ability in abilities:
        use = offer(state.table, *using(state, ability))
        remark = use.brief if use.liftable else wasted(state.ruleset, hero, ability)
        if ability in saving:
            remark = "reaches the target" if len(saving) == 1 else "helps reach the target"
        text = " · ".join([ability.name, *ability_terms(state.ruleset, ability)])
        run = partial(use_ability, at, controller, hero.id, ability)
        menu.item(
            f"{text} ({remark})" if remark else text, run, use.warning or ability.text, enabled=use.enabled
        )
    if items:
        menu.section("Gear")
    for item in items:
        if may_be_kept(item):
            keeping = a.UseItem(hero=hero.id, item=item.id, keep=True)
            offer_item(menu, controller, f"{item.name} · keep it", keeping, about=item.note)
            offer_item(menu, controller, f"{item.name} · use it up", using_up(hero, item), about=item.note)
        else:
            offer_item(
                menu, controller, f"{item_text(item)} · use one up", using_up(hero, item), about=item.note
            )
    if not abilities and not items:
        menu.section("No abilities or gear to use")


def may_be_kept(item: Item) -> bool:
    """A single one may be the last ration, or a boat."""
    return item.count == 1 and not item.preparation


def using_up(hero: Hero, item: Item) -> a.UseItem:
    """Gear that runs out stays on the sheet, to be bought again. A preparation is gone."""
    return a.UseItem(hero=hero.id, item=item.id, stay=not item.preparation)


def item_text(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} ×{item.count}"


def fill_giving(menu: Menu, controller: Controller, hero: Hero, item: Item) -> None:
    from rhun_ui.panels.sheet.dialogs import GiveDialog

    window = menu.parentWidget()
    others = [each for each in controller.table.heroes if each.id != hero.id]
    if others and item.count:
        menu.item("Give to another hero…", lambda: GiveDialog(window, controller, hero, item).open())
