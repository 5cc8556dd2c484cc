"""What a glance would tell, in a sentence, for someone who plays by ear."""

from dataclasses import replace

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_ui.control.controller import Controller
from rhun_ui.present.draw import standing
from rhun_ui.present.outlook import outlook


def the_odds(controller: Controller, hero: Hero) -> str:
    state = replace(controller.state_of(hero), show_odds=True)
    so_far = f", {standing(state).spoken}" if hero.has_total else ""
    odds = outlook(state)
    ahead = odds.spoken if odds else "Nothing is left to draw."
    return f"{hero.name}, {state.ruleset.name_of(state.plan.pathway)}{so_far}. {ahead}"


def the_bag(controller: Controller, hero: Hero) -> str:
    inside = hero.undrawn()
    tokens = controller.table.tokens
    held = listed(f"{inside[key]} {token.name}" for key, token in tokens.items() if key in inside)
    sentence = f"{hero.name}’s bag holds {held or 'nothing'}"
    out = sum(hero.bag.values()) - sum(inside.values())
    return f"{sentence}, with {counted(out, 'token')} out." if out else f"{sentence}."
