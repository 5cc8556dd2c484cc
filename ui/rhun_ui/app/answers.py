"""What a glance would tell, in a sentence, for someone who plays by ear."""

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_ui.control.controller import Controller
from rhun_ui.panels.draw.felt import standing
from rhun_ui.panels.draw.odds_chart import outlook


def the_odds(controller: Controller, hero: Hero) -> str:
    table = controller.table
    plan = controller.plans.of(hero)
    odds = outlook(controller, hero)
    so_far = f", {standing(table.ruleset, hero, plan.target).spoken}" * hero.has_total
    ahead = odds.spoken if odds else "Nothing is left to draw."
    return f"{hero.name}, {table.ruleset.name_of(plan.pathway)}{so_far}. {ahead}"


def the_bag(controller: Controller, hero: Hero) -> str:
    inside = hero.undrawn()
    tokens = controller.table.tokens
    held = listed(f"{inside[key]} {token.name}" for key, token in tokens.items() if key in inside)
    out = sum(hero.bag.values()) - sum(inside.values())
    return (
        f"{hero.name}’s bag holds {held or 'nothing'}"
        + f", with {counted(out, 'token')} out" * bool(out)
        + "."
    )
