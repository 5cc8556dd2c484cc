"""A hero leaves as a table of one, and comes back."""

from collections.abc import Iterator, Mapping

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomToken
from rhun_desktop.model.fields import unused_id, unused_name
from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import house_rules
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.differences import Difference, differences
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.house import definition_changes, without_stale_tokens
from rhun_desktop.rules.party import as_another, seat
from rhun_desktop.rules.refusal import Refusal


def alone(table: Table, hero: Hero) -> Table:
    suggestions = tuple(each for each in table.suggestions if each.hero == hero.id)
    return table.but(name="", heroes=(hero,), suggestions=suggestions, rest=None).checked()


def arrival(source: Table, hero: Hero) -> actions.ImportHero:
    """The action that brings `hero` from `source`, with nothing decided yet."""
    return actions.ImportHero(
        sheet=hero,
        custom_tokens=source.custom_tokens,
        custom_counters=source.custom_counters,
        suggestions=alone(source, hero).suggestions,
    )


def homecoming(table: Table, backup: Table, hero: Hero) -> actions.ImportHero:
    """The action that brings one hero back from a backup. The table's definitions stay as they are now."""
    tokens = tuple(each for each in backup.custom_tokens if each.id in hero.tokens_named())
    return arrival(backup, hero).model_copy(
        update={
            "custom_tokens": tokens,
            "custom_counters": tuple(each for each in backup.custom_counters if each.id in hero.counters),
            "if_present": "replace" if table.find(hero.id) else "keep_both",
            "clashes": {token.id: "ours" for token in tokens},
        }
    )


def already_there(table: Table, guest: Hero) -> Hero | None:
    same_id = (hero for hero in table.heroes if hero.id.casefold() == guest.id.casefold())
    same_name = (hero for hero in table.heroes if hero.name.casefold() == guest.name.casefold())
    return next(same_id, None) or next(same_name, None)


def what_differs(table: Table, present: Hero, action: actions.ImportHero) -> list[Difference]:
    tokens = {token.id: token.name for token in action.custom_tokens}
    tokens |= {token.id: token.name for token in table.tokens.values()}
    counters = {counter.id: counter.name for counter in action.custom_counters} | dict(table.counters)
    return differences(present, action.sheet, table.ruleset.pathways, tokens, counters)


def table_differences(table: Table, other: Table) -> list[Difference]:
    """In all that the heroes share."""
    pairs = zip(_shared(table), _shared(other), strict=True)
    return [
        Difference(what, ours, theirs + " (changed)" * (ours == theirs))
        for (what, ours, our_value), (_, theirs, their_value) in pairs
        if (ours, our_value) != (theirs, their_value)
    ]


def _shared(table: Table) -> Iterator[tuple[str, str, object]]:
    clock = table.clock
    yield "Name", table.name or "none", None
    yield "Time", f"Day {clock.day}, {clock.scene.title()}, {counted(clock.minor, 'Minor Time')}", None
    yield "Major Times due", str(clock.major_due), None
    yield "Redraw supply", "no limit" if table.supply is None else str(table.supply), None
    yield "Waiting expiries", str(len(table.suggestions)), table.suggestions
    yield "Rest", "under way" if table.rest else "none", table.rest
    for key, rule in house_rules().items():
        yield (
            rule.wording.title,
            rule.setting(table.house_rules, table.tokens),
            getattr(table.house_rules, key),
        )
    for what, defined in (("Custom tokens", table.custom_tokens), ("Custom counters", table.custom_counters)):
        yield what, listed(each.name for each in defined) or "none", defined


def clashes(table: Table, action: actions.ImportHero) -> list[tuple[CustomToken, CustomToken]]:
    """Ours and theirs, for each token that the two tables define differently."""
    pairs = ((_counterpart(table, action, theirs), theirs) for theirs in action.custom_tokens)
    return [(ours, theirs) for ours, theirs in pairs if ours and ours != theirs.but(id=ours.id)]


def import_hero(draft: Draft, action: actions.ImportHero) -> None:
    before, present = draft.table, already_there(draft.table, action.sheet)
    if present and not action.if_present:
        raise Refusal(f"{present.name} is already at the table. Choose whether to replace them or keep both.")
    for ours, theirs in clashes(before, action):
        if theirs.id not in action.clashes:
            raise Refusal(f"The two tables define {ours.name} differently. Choose ours, theirs or both.")
    tokens, token_ids = _merge_tokens(before, action)
    counters, counter_ids = _merge_counters(before.custom_counters, action.custom_counters)
    rules = without_stale_tokens(before.house_rules, before.custom_tokens, tokens)
    draft.change(custom_tokens=tokens, custom_counters=counters, house_rules=rules)

    hero = _translated(action.sheet, token_ids, counter_ids)
    if present and action.if_present == "replace":
        hero = draft.put(hero, id=present.id)
        draft.recounted.add(hero.id)
        # Checking fills in the table's starting bag and Conviction where the sheet gives none.
        draft.table = draft.table.but(suggestions=_not_about(hero, draft.table)).checked()
    else:
        hero = seat(draft, as_another(draft, hero) if present else hero)
    others = _not_about(hero, draft.table)
    own = {token_ids.get(each.token, each.token): each for each in action.suggestions}
    draft.change(suggestions=(*others, *(each.but(hero=hero.id, token=token) for token, each in own.items())))
    what = "is replaced by the imported sheet" if present and present.id == hero.id else "is imported"
    draft.say("; ".join([f"{hero.name} {what}", *definition_changes(before, draft.table)]) + ".", hero)


def _not_about(hero: Hero, table: Table) -> tuple[Suggestion, ...]:
    return tuple(each for each in table.suggestions if each.hero != hero.id)


def _counterpart(table: Table, action: actions.ImportHero, theirs: CustomToken) -> CustomToken | None:
    """Our token of that name; else the one with that id, unless another of theirs has its name."""
    ours = {token.name.casefold(): token for token in table.custom_tokens}
    their_names = {token.name.casefold() for token in action.custom_tokens}
    renamed = (token for name, token in ours.items() if token.id == theirs.id and name not in their_names)
    return ours.get(theirs.name.casefold()) or next(renamed, None)


def _merge_tokens(table: Table, action: actions.ImportHero) -> tuple[tuple[CustomToken, ...], dict[str, str]]:
    """The table's custom tokens afterwards, and our id for each of theirs."""
    merged = {token.id: token for token in table.custom_tokens}
    clashing = {theirs.id for _, theirs in clashes(table, action)}
    ids = {}
    for theirs in action.custom_tokens:
        ours = _counterpart(table, action, theirs)
        choice = action.clashes[theirs.id] if theirs.id in clashing else "ours"
        if ours and choice != "both":
            ids[theirs.id] = ours.id
            if choice == "theirs":
                merged[ours.id] = theirs.but(id=ours.id)
        else:
            ids[theirs.id] = unused_id(theirs.id, merged)
            name = unused_name(theirs.name, (token.name for token in merged.values()), limits.SHORT_NAME)
            merged[ids[theirs.id]] = theirs.but(id=ids[theirs.id], name=name)
    return tuple(merged.values()), ids


def _merge_counters(
    ours: tuple[CustomCounter, ...], theirs: tuple[CustomCounter, ...]
) -> tuple[tuple[CustomCounter, ...], dict[str, str]]:
    """A counter is only a name, so counters of one name are one counter and any others stay apart."""
    by_name = {counter.name.casefold(): counter for counter in ours}
    ids = {}
    for counter in theirs:
        fresh = counter.but(id=unused_id(counter.id, (each.id for each in by_name.values())))
        ids[counter.id] = by_name.setdefault(counter.name.casefold(), fresh).id
    return tuple(by_name.values()), ids


def _translated(hero: Hero, tokens: Mapping[str, str], counters: Mapping[str, str]) -> Hero:
    if performance := hero.performance:
        performance = performance.but(
            drawn=tuple(drawn.but(token=tokens.get(drawn.token, drawn.token)) for drawn in performance.drawn),
            set_aside=_renamed(performance.set_aside, tokens),
        )
    bag = {"bag": _renamed(hero.bag, tokens)} if "bag" in hero.model_fields_set else {}
    swaps, tallies = _renamed(hero.swaps, tokens), _renamed(hero.counters, counters)
    return hero.but(**bag, swaps=swaps, counters=tallies, performance=performance)


def _renamed(counts: Mapping[str, int], ids: Mapping[str, str]) -> dict[str, int]:
    renamed: dict[str, int] = {}
    for key, count in counts.items():
        renamed[ids.get(key, key)] = renamed.get(ids.get(key, key), 0) + count
    return renamed
