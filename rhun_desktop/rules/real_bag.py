"""Keeping a real bag in step with the books."""

from collections.abc import Mapping

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import Catalogue
from rhun_desktop.model.words import listed
from rhun_desktop.rules import actions
from rhun_desktop.rules.turn import Refusal, Turn


def note_swaps(turn: Turn, before: Hero) -> None:
    """Say what an action did to a real bag, and keep it on the hero's list until it is confirmed."""
    after = turn.hero(before.id)
    change = {token: after.holds(token) - before.holds(token) for token in before.bag | after.bag}
    if any(change.values()):
        swaps = {token: after.swaps.get(token, 0) + change.get(token, 0) for token in after.swaps | change}
        turn.put(after, swaps=swaps)
        turn.say(f"In {after.name}’s real bag, {swap_text(change, turn.table.tokens)}.", after)


def swap_text(swaps: Mapping[str, int], tokens: Catalogue) -> str:
    out = listed(f"{-count} {tokens[token].name}" for token, count in swaps.items() if count < 0)
    into = listed(f"{count} {tokens[token].name}" for token, count in swaps.items() if count > 0)
    return f"swap {out} for {into}" if out and into else f"take out {out}" if out else f"put in {into}"


def confirm_swaps(turn: Turn, action: actions.ConfirmSwaps) -> None:
    hero = turn.hero(action.hero)
    if not hero.swaps:
        raise Refusal(f"{hero.name}’s bag needs no swap.")
    turn.put(hero, swaps={})
    turn.say(f"{hero.name}’s real bag matches the books.", hero)
