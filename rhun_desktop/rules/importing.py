"""A hero or a set of rules arrives from another table."""

from collections.abc import Mapping, Sequence

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.rules import actions, growth, sheets
from rhun_desktop.rules.definitions import clashes, merged, named_as
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.house import definition_changes, without_stale_names
from rhun_desktop.rules.party import as_another, seat
from rhun_desktop.rules.questions import both_texts
from rhun_desktop.rules.refusal import Refusal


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


def from_version(table: Table, version: Table, hero: Hero) -> actions.ImportHero:
    """The action that brings one hero back from an earlier version. Today's definitions stay."""
    action = with_only(arrival(version, hero), hero.tokens_named())
    choices = {token.id: "ours" for token in action.custom_tokens}
    return action.model_copy(
        update={"if_present": "replace" if table.find(hero.id) else "keep_both", "clashes": choices}
    )


def copying(table: Table, hero: Hero, source: Table, abilities: Sequence[Ability]) -> list[actions.Action]:
    """The actions that give `hero` these abilities of `source`, with the definitions that they name."""
    carrier = Hero(name=hero.name).but(abilities=tuple(abilities))
    action = with_only(arrival(source, carrier), carrier.tokens_named())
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


def with_only(action: actions.ImportHero, token_ids: set[str]) -> actions.ImportHero:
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
    waiting = {both.token(each.token): each for each in action.suggestions}
    if present and action.if_present != "keep_both":
        hero = draft.checked_sheet(sheets.with_ids_of(present, hero).but(id=present.id))
        what = "is replaced by the imported sheet"
        if action.if_present == "merge":
            hero = _row_by_row(present, hero.checked(), draft.journal, action.rows)
            what = "is back, and the two sheets are now one"
            if hero.bag == present.bag:
                waiting = {each.token: each for each in _about(present, before)}
        elif present.away and not hero.away:
            what += ", and joins the evening"
        draft.recounted.add(draft.put(hero).id)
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


def _row_by_row(
    ours: Hero, theirs: Hero, journal: Journal, answers: Mapping[str, actions.Settlement]
) -> Hero:
    left_as = sheets.memory_of(ours, theirs, journal)
    hero = ours.but(
        milestones=growth.joined(theirs.milestones, ours.milestones),
        away=theirs.away,
        left_as=sheets.as_returned(theirs, left_as) if left_as else ours.left_as,
    )
    for row, changer in sheets.changers(ours, theirs, left_as).items():
        side = answers.get(row, changer)
        field, _, key = row.partition(".")
        if side == "theirs":
            hero = sheets.with_row_of(hero, theirs, row)
        elif side == "both" and field == "notes":
            hero = hero.but(notes=both_texts(theirs.notes, ours.notes))
        elif side == "both" and field == "counters" and left_as:
            here, there, before = (each.counters.get(key, 0) for each in (ours, theirs, left_as))
            hero = hero.but(counters={**hero.counters, key: max(0, here + there - before)})
        elif side != "ours":
            raise Refusal(f"The two sheets of {ours.name} differ in “{row}”. Choose ours or theirs.")
    return hero.but(redraws=min(hero.redraws, hero.conviction), swaps=hero.swaps if hero.real_bag else {})


def _about(hero: Hero, table: Table) -> tuple[Suggestion, ...]:
    return tuple(each for each in table.suggestions if each.hero == hero.id)
