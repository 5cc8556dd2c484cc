"""Keeping a real bag in step with the books."""

from collections.abc import Collection, Mapping

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Catalogue
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def note_swaps(draft: Draft, before: Table) -> None:
    """Say what an action did to each real bag, and keep that on its hero's list until it is confirmed."""
    for hero in draft.table.heroes:
        if not hero.real_bag or hero.id in draft.recounted:
            continue
        earlier = before.find(hero.id)
        if earlier and (change := net(hero.bag, earlier.bag)):
            draft.put(hero, swaps=net(hero.swaps, net(earlier.bag, hero.bag)))
            swap = swap_text(change, draft.table.tokens)
            draft.say(f"In {hero.name}’s real bag, {swap}.", hero, aside=True)


def net(counts: Mapping[str, int], less: Mapping[str, int]) -> dict[str, int]:
    """`counts` minus `less`, without the zeros. A result may be negative."""
    changes = {token: counts.get(token, 0) - less.get(token, 0) for token in {**less, **counts}}
    return {token: change for token, change in changes.items() if change}


def swap_text(swaps: Mapping[str, int], tokens: Catalogue) -> str:
    out = listed(f"{-count} {tokens[token].name}" for token, count in swaps.items() if count < 0)
    into = listed(f"{count} {tokens[token].name}" for token, count in swaps.items() if count > 0)
    if out and into:
        return f"swap {out} for {into}"
    return f"take out {out}" if out else f"put in {into}"


def confirm_swaps(draft: Draft, action: actions.ConfirmSwaps) -> None:
    hero = draft.hero(action.hero)
    if not hero.swaps:
        raise Refusal(f"{hero.name}’s bag needs no swap.")
    draft.put(hero, swaps={})
    draft.say(f"{hero.name}’s real bag matches the books.", hero)


def as_it_lies(hero: Hero) -> dict[str, int]:
    """What the real bag holds, as far as the books know."""
    return net(hero.bag, hero.swaps)


def set_by_hand(before: Table, after: Table) -> tuple[str, ...]:
    """The heroes whose real bag was confirmed or recounted between these two."""
    pairs = ((hero, before.find(hero.id)) for hero in after.heroes if hero.real_bag)
    return tuple(hero.id for hero, earlier in pairs if earlier and as_it_lies(hero) != as_it_lies(earlier))


def carried_over(
    now: Table,
    target: Table,
    by_hand: Collection[str] = (),
    known: Mapping[str, dict[str, int]] | None = None,
) -> Table:
    """`target`, with the swaps that it needs: going back in the books moves no token in a real bag.

    `by_hand` are the heroes whose bag was confirmed or recounted between the two tables. `known` is what a
    real bag holds where `now` no longer tells, because its confirmation was undone.
    """
    heroes = []
    for hero in target.heroes:
        present = now.find(hero.id)
        if present and present.real_bag and hero.real_bag:
            if hero.id in by_hand and (hero.bag != present.bag or not present.swaps or not hero.swaps):
                swaps = hero.swaps  # undoing a confirmation or recount brings the old list back
            elif hero.bag == present.bag:
                swaps = present.swaps
            else:
                swaps = net(hero.bag, (known or {}).get(hero.id, as_it_lies(present)))
            swaps = {token: count for token, count in swaps.items() if token in target.tokens}
            hero = hero if swaps == hero.swaps else hero.but(swaps=swaps).checked()
        heroes.append(hero)
    return target if tuple(heroes) == target.heroes else target.but(heroes=tuple(heroes))


def forgotten(
    before: Table, after: Table, by_hand: Collection[str], known: Mapping[str, dict[str, int]] | None
) -> dict[str, dict[str, int]]:
    """What real bags hold, where an undo from `before` to `after` has left the books unable to tell."""
    bags = {**(known or {}), **{hero.id: as_it_lies(hero) for hero in before.heroes if hero.id in by_hand}}
    pairs = ((hero, before.find(hero.id)) for hero in after.heroes if hero.id in bags)
    return {hero.id: bags[hero.id] for hero, earlier in pairs if earlier and earlier.bag == hero.bag}
