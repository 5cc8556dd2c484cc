"""The WorldKeeper's own bags and counters. None of them earns or costs anything."""

from collections import Counter
from collections.abc import Sequence

from rhun_desktop.model import limits
from rhun_desktop.model.fields import replaced, unused_name, with_unknown_keys
from rhun_desktop.model.grammar import counted, find_named, listed
from rhun_desktop.model.ids import find_entry, in_place_of, new_id
from rhun_desktop.model.keeper import KeeperBag, TableCounter
from rhun_desktop.model.line import Facts
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def set_bags(draft: Draft, action: actions.SetBags) -> None:
    _put_bags(draft, action.bags)


def add_bag(draft: Draft, action: actions.AddBag) -> None:
    _insert_bag(draft, len(draft.table.bags), action.bag)


def edit_bag(draft: Draft, action: actions.EditBag) -> None:
    """Its drawn tokens go back if it no longer holds them all."""
    old = _bag(draft, action.bag)
    bag = old.but(**action.model_dump(exclude={"bag"}, exclude_none=True))
    if "pathway" in action.model_fields_set:  # null clears it
        bag = bag.but(pathway=action.pathway)
    if not Counter(bag.drawn) <= Counter(bag.tokens):
        bag = bag.but(drawn=())
    _put_bags(draft, _beside(bag, replaced(draft.table.bags, old, bag)))


def duplicate_bag(draft: Draft, action: actions.DuplicateBag) -> None:
    bags = draft.table.bags
    bag = _bag(draft, action.bag)
    name = unused_name(bag.name, (each.name for each in bags), limits.NAME)
    copy = bag.but(id=new_id(), name=name, drawn=(), major_time=False)
    _insert_bag(draft, bags.index(bag) + 1, copy)


def delete_bag(draft: Draft, action: actions.DeleteBag) -> None:
    bag = _bag(draft, action.bag)
    _put_bags(draft, [each for each in draft.table.bags if each is not bag])


def _insert_bag(draft: Draft, place: int, bag: KeeperBag) -> None:
    bags = draft.table.bags
    if len(bags) >= limits.KEEPER_BAGS:
        raise Refusal(f"A table keeps at most {limits.KEEPER_BAGS} bags.")
    if any(each.id == bag.id for each in bags):
        raise Refusal(f"There is already a bag with the id “{bag.id}”.")
    _put_bags(draft, _beside(bag, (*bags[:place], bag, *bags[place:])))


def _beside(bag: KeeperBag, bags: Sequence[KeeperBag]) -> list[KeeperBag]:
    """Only one bag can be the Major Time's."""
    return [each.but(major_time=False) if bag.major_time and each is not bag else each for each in bags]


def _put_bags(draft: Draft, given: Sequence[KeeperBag]) -> None:
    old = {bag.id: bag for bag in draft.table.bags}
    bags = tuple(_in_place_of(old.get(bag.id), bag) for bag in given)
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
    bag = with_unknown_keys(bag, old)
    if old and old.drawn == bag.drawn:
        return bag.but(past_draws=old.past_draws, past=old.past)
    return bag.but(past_draws=min(bag.past_draws, len(bag.drawn)), past=False)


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
    bag = bag.but(drawn=(*bag.drawn, *drawn), past=False)
    _put(draft, bag if draft.table.clock.major_due else bag.with_draws_past())
    names = listed(draft.token(each).name for each in drawn)
    if bag.pathway:
        total = bag.total(draft.table.tokens)
        names += f", for {total} Versatility in all with {draft.ruleset.name_of(bag.pathway)}"
    draft.say(f"Drawn from {bag.name}: {names}.", private=bag.hidden, facts=Facts(bag=bag.id))


def put_back(draft: Draft, action: actions.PutBack) -> None:
    bag = _bag(draft, action.bag)
    if bag.drawn:
        _put(draft, bag.but(drawn=(), past_draws=0, past=False))
        draft.say(
            f"{bag.name} gets its {counted(len(bag.drawn), 'token')} back.",
            private=bag.hidden,
            facts=Facts(bag=bag.id),
        )


def set_table_counters(draft: Draft, action: actions.SetTableCounters) -> None:
    _put_counters(draft, in_place_of(draft.table.table_counters, action.table_counters))


def add_table_counter(draft: Draft, action: actions.AddTableCounter) -> None:
    counter = action.counter.but(id=action.counter.id or new_id())
    _put_counters(draft, (*draft.table.table_counters, counter))


def edit_table_counter(draft: Draft, action: actions.EditTableCounter) -> None:
    old = _counter(draft, action.counter)
    counter = old.but(**action.model_dump(exclude={"counter"}, exclude_none=True))
    _put_counters(draft, replaced(draft.table.table_counters, old, counter))


def delete_table_counter(draft: Draft, action: actions.DeleteTableCounter) -> None:
    counter = _counter(draft, action.counter)
    _put_counters(draft, tuple(each for each in draft.table.table_counters if each is not counter))


def _put_counters(draft: Draft, counters: tuple[TableCounter, ...]) -> None:
    old = {each.id: each for each in draft.table.table_counters}
    for counter in counters:
        if find_named(counters, counter.name) is not counter:
            raise Refusal(f"The table has a counter called “{counter.name}” already.")
        earlier = old.pop(counter.id, None)
        if counter != earlier:
            moved = "stands at"
            if earlier and earlier.count != counter.count:
                moved = f"goes from {earlier.count} to"
            hidden = counter.hidden or bool(earlier and earlier.hidden)
            draft.say(
                f"{counter.name} {moved} {counter.count}.", private=hidden, facts=Facts(counter=counter.id)
            )
    for counter in old.values():
        draft.say(
            f"{counter.name} is no longer counted.", private=counter.hidden, facts=Facts(counter=counter.id)
        )
    if counters != draft.table.table_counters and not draft.lines:
        draft.say("The table’s counters are in a new order.")
    draft.change(table_counters=counters)


def _counter(draft: Draft, id_or_name: str) -> TableCounter:
    if counter := find_entry(draft.table.table_counters, id_or_name):
        return counter
    raise Refusal(f"The table has no counter called “{id_or_name}”.")


def _bag(draft: Draft, bag_id: str) -> KeeperBag:
    if bag := next((bag for bag in draft.table.bags if bag.id == bag_id), None):
        return bag
    raise Refusal(f"The WorldKeeper has no bag with the id “{bag_id}”.")


def _put(draft: Draft, bag: KeeperBag) -> None:
    draft.change(bags=tuple(bag if other.id == bag.id else other for other in draft.table.bags))
