"""Keeping a real bag in step with the books."""

from collections.abc import Mapping

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Catalogue
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def note_swaps(draft: Draft, before: Table) -> None:
    """Say what an action did to each real bag, and keep that on its hero's list until it is confirmed."""
    for hero in draft.table.heroes:
        earlier = before.find(hero.id) if hero.real_bag and hero.id not in draft.recounted else None
        if earlier and (change := net(hero.bag, earlier.bag)):
            draft.put(hero, swaps=net(hero.swaps, net(earlier.bag, hero.bag)))
            draft.say(f"In {hero.name}’s real bag, {swap_text(change, draft.table.tokens)}.", hero)


def net(counts: Mapping[str, int], less: Mapping[str, int]) -> dict[str, int]:
    changes = {token: counts.get(token, 0) - less.get(token, 0) for token in {**less, **counts}}
    return {token: change for token, change in changes.items() if change}


def swap_text(swaps: Mapping[str, int], tokens: Catalogue) -> str:
    out = listed(f"{-count} {tokens[token].name}" for token, count in swaps.items() if count < 0)
    into = listed(f"{count} {tokens[token].name}" for token, count in swaps.items() if count > 0)
    return f"swap {out} for {into}" if out and into else f"take out {out}" if out else f"put in {into}"


def confirm_swaps(draft: Draft, action: actions.ConfirmSwaps) -> None:
    hero = draft.hero(action.hero)
    if not hero.swaps:
        raise Refusal(f"{hero.name}’s bag needs no swap.")
    draft.put(hero, swaps={})
    draft.say(f"{hero.name}’s real bag matches the books.", hero)
