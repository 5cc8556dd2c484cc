"""The WorldKeeper's own bags and counters. None of them earns or costs anything."""

from collections import Counter
from collections.abc import Mapping

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_id, unused_name, with_unknown_keys
from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.line import Facts
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def set_bags(draft: Draft, action: actions.SetBags) -> None:
    old = {bag.id: bag for bag in draft.table.bags}
    bags = tuple(_in_place_of(old.get(bag.id), bag) for bag in action.bags)
    for bag in bags:
        earlier = old.pop(bag.id, None)
        if bag != earlier:
            hidden = bag.hidden or bool(earlier and earlier.hidden)
            said = f"The bag {bag.name} is {'changed' if earlier else 'added'}."
            draft.say(said, private=hidden, facts=Facts(bag=bag.id))
    for bag in old.values():
        draft.say(f"The bag {bag.name} is deleted.", private=bag.hidden, facts=Facts(bag=bag.id))
    if bags != draft.table.bags and not draft.lines:
        draft.say("The WorldKeeper’s bags are in a new order.")
    draft.change(bags=bags)


def _in_place_of(old: KeeperBag | None, bag: KeeperBag) -> KeeperBag:
    past = old.past_draws if old and old.drawn == bag.drawn else min(bag.past_draws, len(bag.drawn))
    return with_unknown_keys(bag, old).but(past_draws=past)


def saving_bag(table: Table, bag: KeeperBag, tokens: Mapping[str, int]) -> actions.SetBags:
    """The action that adds `bag`, or replaces the one with its id, holding these tokens.

    Its drawn tokens go back if it no longer holds them all. Only one bag can be the Major Time's.
    """
    holds_its_draw = Counter(bag.drawn) <= Counter(tokens)
    bag = bag.but(tokens=tokens, drawn=bag.drawn if holds_its_draw else ()).checked()
    bags = {each.id: each.but(major_time=False) if bag.major_time else each for each in table.bags}
    bags[bag.id] = bag
    return actions.SetBags(bags=tuple(bags.values()))


def duplicating(table: Table, bag: KeeperBag) -> actions.SetBags:
    """The action that puts a full copy of `bag` after it."""
    if len(table.bags) >= limits.KEEPER_BAGS:
        raise Refusal(f"A table keeps at most {limits.KEEPER_BAGS} bags.")
    copy = bag.but(
        id=unused_id(bag.id, (each.id for each in table.bags)),
        name=unused_name(bag.name, (each.name for each in table.bags), limits.NAME),
        drawn=(),
        past_draws=0,
        major_time=False,
    )
    after = table.bags.index(bag) + 1
    return actions.SetBags(bags=(*table.bags[:after], copy, *table.bags[after:]))


def draw_from(draft: Draft, action: actions.DrawFrom) -> None:
    bag = _bag(draft, action.bag)
    named = action.token and draft.token(action.token)
    left = [token for token in Counter(bag.undrawn()).elements() if not named or token == named.id]
    if len(left) < action.count:
        what = named.name if named else "token"
        if not left:
            raise Refusal(f"{bag.name} has no {what} left to draw.")
        few = f"{len(left)} {what}" if named else counted(len(left), what)
        raise Refusal(f"{bag.name} has only {few} left to draw.")
    drawn = [left.pop(0 if named else draft.dice.randrange(len(left))) for _ in range(action.count)]
    bag = bag.but(drawn=(*bag.drawn, *drawn))
    _put(draft, bag if draft.table.clock.major_due else bag.with_draws_past())
    names = listed(draft.token(each).name for each in drawn)
    if bag.pathway:
        total = bag.total(draft.table.tokens)
        names += f", for {total} Versatility in all with {draft.ruleset.name_of(bag.pathway)}"
    draft.say(f"Drawn from {bag.name}: {names}.", private=bag.hidden, facts=Facts(bag=bag.id))


def put_back(draft: Draft, action: actions.PutBack) -> None:
    bag = _bag(draft, action.bag)
    if bag.drawn:
        _put(draft, bag.but(drawn=(), past_draws=0))
        draft.say(
            f"{bag.name} gets its {counted(len(bag.drawn), 'token')} back.",
            private=bag.hidden,
            facts=Facts(bag=bag.id),
        )


def set_table_counters(draft: Draft, action: actions.SetTableCounters) -> None:
    old = {each.name: each for each in draft.table.table_counters}
    counters = tuple(with_unknown_keys(each, old.get(each.name)) for each in action.table_counters)
    for counter in counters:
        earlier = old.pop(counter.name, None)
        if counter != earlier:
            moved = "stands at"
            if earlier and earlier.count != counter.count:
                moved = f"goes from {earlier.count} to"
            hidden = counter.hidden or bool(earlier and earlier.hidden)
            draft.say(f"{counter.name} {moved} {counter.count}.", private=hidden)
    for counter in old.values():
        draft.say(f"{counter.name} is no longer counted.", private=counter.hidden)
    if counters != draft.table.table_counters and not draft.lines:
        draft.say("The table’s counters are in a new order.")
    draft.change(table_counters=counters)


def _bag(draft: Draft, bag_id: str) -> KeeperBag:
    if bag := next((bag for bag in draft.table.bags if bag.id == bag_id), None):
        return bag
    raise Refusal(f"The WorldKeeper has no bag with the id “{bag_id}”.")


def _put(draft: Draft, bag: KeeperBag) -> None:
    draft.change(bags=tuple(bag if other.id == bag.id else other for other in draft.table.bags))
