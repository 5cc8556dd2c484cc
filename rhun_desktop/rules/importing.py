"""A hero or a set of rules arrives from another table."""

from collections.abc import Sequence
from typing import NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import splits
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.rules import actions, homecoming
from rhun_desktop.rules.definitions import clashes, merged, named_as
from rhun_desktop.rules.differences import Difference, differences
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.house import definition_changes, without_stale_names
from rhun_desktop.rules.party import as_another, seat
from rhun_desktop.rules.refusal import Refusal

# What `keep` means by the bag and the counters. All else is the sheet.
_PARTS: dict[actions.Part, tuple[str, ...]] = {
    "bag": (*splits(Hero)["bag"].fields, "link", "reserve_notes"),
    "counters": ("counters", "redraws"),
}


def taking_rules(table: Table, source: Table) -> actions.SetHouseRules:
    """The action that takes over the rules of `source`. What only we define stays: a hero may hold it."""
    shown = tuple(token for token in source.custom_tokens if not token.hidden)
    rules = without_stale_names(source.house_rules, source.custom_tokens, shown)
    source = source.but(custom_tokens=shown, house_rules=rules)
    both = merged(table, source, {token.id: "theirs" for token in source.custom_tokens})
    return actions.SetHouseRules(
        house_rules=both.house_rules(source.house_rules),
        custom_tokens=both.table.custom_tokens,
        custom_counters=named_as(both.table.custom_counters, source.custom_counters, both.counters),
        custom_pathways=named_as(both.table.custom_pathways, source.custom_pathways, both.pathways),
    )


def arrival(source: Table, hero: Hero) -> actions.ImportHero:
    """The action that brings `hero` from `source`, with nothing decided yet."""
    named = hero.tokens_named()
    return actions.ImportHero(
        sheet=hero,
        custom_tokens=tuple(each for each in source.custom_tokens if not each.hidden or each.id in named),
        custom_counters=source.custom_counters,
        custom_pathways=source.custom_pathways,
        suggestions=_about(hero, source),
    )


def from_backup(table: Table, backup: Table, hero: Hero) -> actions.ImportHero:
    """The action that brings one hero back from a backup. The table's definitions stay as they are now."""
    action = _with_only(arrival(backup, hero), hero.tokens_named())
    choices = {token.id: "ours" for token in action.custom_tokens}
    return action.model_copy(
        update={"if_present": "replace" if table.find(hero.id) else "keep_both", "clashes": choices}
    )


def returning(table: Table, action: actions.ImportHero) -> actions.ImportHero:
    """The import, less the definitions that the table has deleted since and that the hero does not use."""
    known = {each.id for each in table.custom_tokens}
    return _with_only(action, action.sheet.tokens_named() | known)


def copying(table: Table, hero: Hero, source: Table, abilities: Sequence[Ability]) -> list[actions.Action]:
    """The actions that give `hero` these abilities of `source`, with the definitions that they name."""
    carrier = Hero(name=hero.name).but(abilities=tuple(abilities))
    action = _with_only(arrival(source, carrier), carrier.tokens_named())
    both = merged(table, action, {}, related=False)
    definitions = {
        key: getattr(both.table, key) for key in ("custom_tokens", "custom_counters", "custom_pathways")
    }
    steps: list[actions.Action] = [actions.SetHouseRules(**definitions)]
    names = [each.name for each in hero.abilities]
    for ability in both.hero(carrier).abilities:
        names.append(unused_name(ability.name, names, limits.NAME))
        copy = ability.renewed().but(id="", name=names[-1])
        steps.append(actions.AddEntry(hero=hero.id, list="abilities", entry=copy.model_dump()))
    return steps


def _with_only(action: actions.ImportHero, token_ids: set[str]) -> actions.ImportHero:
    hero = action.sheet
    tokens = tuple(each for each in action.custom_tokens if each.id in token_ids)
    pathways = hero.pathways_named().union(*(token.pathways for token in tokens))
    kept = {
        "custom_tokens": tokens,
        "custom_counters": tuple(each for each in action.custom_counters if each.id in hero.counters_named()),
        "custom_pathways": tuple(each for each in action.custom_pathways if each.id in pathways),
    }
    return action.model_copy(update=kept)


def already_there(table: Table, guest: Hero) -> Hero | None:
    same_id = (hero for hero in table.heroes if hero.id.casefold() == guest.id.casefold())
    same_name = (hero for hero in table.heroes if hero.name.casefold() == guest.name.casefold())
    return next(same_id, None) or next(same_name, None)


def what_differs(table: Table, present: Hero, action: actions.ImportHero) -> list[Difference]:
    both = merged(table, action, {})
    return differences(both.table.ruleset, present, homecoming.with_ids_of(present, both.hero(action.sheet)))


class RowToSettle(NamedTuple):
    row: str
    side: actions.Settlement | None  # the one that stays by itself, or None if that must be asked
    found: list[Difference]
    keeping_both: str  # the words for that choice, if there is one


def rows_to_settle(table: Table, journal: Journal, action: actions.ImportHero) -> list[RowToSettle]:
    """What a merge would find, for a hero who is at the table already."""
    if not (ours := already_there(table, action.sheet)):
        return []
    both = merged(table, action, action.clashes)
    theirs = homecoming.with_ids_of(ours, both.hero(action.sheet)).checked()
    return [
        _to_settle(both.table.ruleset, ours, theirs, change)
        for change in homecoming.changes(ours, theirs, journal)
    ]


def _to_settle(ruleset: Ruleset, ours: Hero, theirs: Hero, change: homecoming.Change) -> RowToSettle:
    row, side, both = change
    field, _, key = row.partition(".")
    if both and field == "counters":
        here, there = (str(each.counters.get(key, 0)) for each in (ours, theirs))
        found = [Difference(ruleset.counters[key], here, there)]
        return RowToSettle(row, side, found, f"Both changes: {both.counters[key]}")
    found = differences(ruleset, ours, homecoming.with_row_of(ours, theirs, row))
    return RowToSettle(row, side, found, "Keep both texts" if both else "")


def import_hero(draft: Draft, action: actions.ImportHero) -> None:
    before = draft.table
    present = already_there(draft.table, action.sheet)
    if present and not action.if_present:
        raise Refusal(f"{present.name} is already at the table. Choose whether to replace them or keep both.")
    for ours, theirs in clashes(before, action):
        if theirs.id not in action.clashes:
            raise Refusal(f"The two tables define {ours.name} differently. Choose ours, theirs or both.")
    both = merged(before, action, action.clashes, related=bool(present))
    draft.table = both.table
    hero = both.hero(action.sheet)
    if present and action.if_present != "keep_both":
        hero = homecoming.with_ids_of(present, hero)
    waiting = {both.token(each.token): each for each in action.suggestions}
    if present and action.if_present == "merge":
        hero = draft.checked_sheet(hero.but(id=present.id).checked())
        chosen = homecoming.sides(present, hero, draft.journal, action.rows)
        if chosen["bag"] == "ours":
            waiting = {each.token: each for each in _about(present, before)}
        hero = draft.put(homecoming.joined(present, hero, draft.journal, chosen))
        draft.recounted.add(hero.id)
        what = "is back, and the two sheets are now one"
    elif present and action.if_present == "replace":
        if "bag" in action.keep:
            waiting = {each.token: each for each in _about(present, before)}
        hero = draft.checked_sheet(hero.but(id=present.id))
        hero = draft.put(_keeping(present, hero, action.keep))
        draft.recounted.add(hero.id)
        kept = f", but for the {listed(action.keep)}" if action.keep else ""
        what = f"is replaced by the imported sheet{kept}"
        if present.away and not hero.away:
            what += ", and joins the evening"
    else:
        hero = seat(draft, as_another(draft, hero) if present else hero)
        what = "is imported"
    others = (each for each in draft.table.suggestions if each.hero != hero.id)
    draft.change(
        suggestions=(*others, *(each.but(hero=hero.id, token=token) for token, each in waiting.items()))
    )
    draft.say(f"{hero.name} {what}.", hero)
    if definitions := "; ".join(definition_changes(before, draft.table)):
        draft.say(f"House rules: {definitions}.", aside=True, setup=True)


def _keeping(ours: Hero, theirs: Hero, keep: tuple[actions.Part, ...]) -> Hero:
    hero = ours if "sheet" in keep else theirs
    for part, fields in _PARTS.items():
        source = ours if part in keep else theirs
        hero = hero.but(**{field: getattr(source, field) for field in fields})
    if keep and not hero.real_bag:
        hero = hero.but(swaps={})
    return hero.but(redraws=min(hero.redraws, hero.conviction))


def _about(hero: Hero, table: Table) -> tuple[Suggestion, ...]:
    return tuple(each for each in table.suggestions if each.hero == hero.id)
