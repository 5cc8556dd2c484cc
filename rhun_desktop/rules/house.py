"""Changing a table's house rules, and the tokens, counters and Pathways that it defines."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomPathway, CustomToken
from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import HouseRules, house_rules
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal

AnyDefinition = CustomToken | CustomCounter | CustomPathway
Definition = TypeVar("Definition", CustomToken, CustomCounter, CustomPathway)


def set_house_rules(draft: Draft, action: actions.SetHouseRules) -> None:
    before = draft.table
    given = action.house_rules
    hidden = {token.id for token in before.custom_tokens if token.hidden}
    tokens = tuple(
        token.but(hidden=True) if token.id in hidden and "hidden" not in token.model_fields_set else token
        for token in _edited(before.custom_tokens, action.custom_tokens)
    )
    rules = before.house_rules
    if given:
        rules = rules.but(**{key: value for key, value in given if key in given.model_fields_set})
    rules = without_stale_names(rules, before.custom_tokens, tokens)
    draft.change(
        house_rules=rules,
        custom_tokens=tokens,
        custom_counters=_edited(before.custom_counters, action.custom_counters),
        custom_pathways=_edited(before.custom_pathways, action.custom_pathways),
        supply=_supply(before, rules),
    )
    for hero in before.heroes:
        _forget_deleted(draft, hero)
    for _, old, new in _definitions(before, draft.table):
        kept = {item.id for item in new}
        for item in old:
            if item.id not in kept and (uses := listed(_uses(draft.table, item))):
                raise Refusal(f"{item.name} cannot be deleted while it is in use: {uses}.")
    draft.table.checked()
    if said := [*_rule_changes(before, draft.table), *definition_changes(before, draft.table)]:
        draft.say(f"House rules: {'; '.join(said)}.")


def add_token(draft: Draft, action: actions.AddToken) -> None:
    set_house_rules(draft, actions.SetHouseRules(custom_tokens=(*draft.table.custom_tokens, action.token)))


def without_stale_names(
    rules: HouseRules, before: Sequence[CustomToken], after: Sequence[CustomToken]
) -> HouseRules:
    """Forget what the rules said of tokens that are gone, or that changed between Reserve and plain."""
    is_reserve = {token.id: token.reserve for token in after}
    stale = [token for token in before if is_reserve.get(token.id) != token.reserve]
    not_reserve = {token.id for token in stale if token.reserve}
    not_plain = {token.id for token in stale if not token.reserve}
    kinds = {token: kind for token, kind in rules.potential_for.items() if kind not in not_plain}
    return rules.but(
        potential_for={token: kind for token, kind in kinds.items() if token not in not_reserve},
        reserve_limit={key: most for key, most in rules.reserve_limit.items() if key not in not_reserve},
    )


def definition_changes(before: Table, after: Table) -> Iterator[str]:
    for what, old, new in _definitions(before, after):
        left = {item.id: item for item in old}
        for item in new:
            earlier = left.pop(item.id, None)
            if item != earlier:
                yield f"the {what} {item.name} is {'changed' if earlier else 'added'}"
        yield from (f"the {what} {item.name} is deleted" for item in left.values())
        if old != new and {item.id: item for item in old} == {item.id: item for item in new}:
            yield f"the {what}s are in a new order"


def _definitions(
    before: Table, after: Table
) -> Iterator[tuple[str, Sequence[AnyDefinition], Sequence[AnyDefinition]]]:
    yield "token", before.custom_tokens, after.custom_tokens
    yield "counter", before.custom_counters, after.custom_counters
    yield "Pathway", before.custom_pathways, after.custom_pathways


def _edited(before: tuple[Definition, ...], given: tuple[Definition, ...] | None) -> tuple[Definition, ...]:
    earlier = {item.id: item for item in before}
    return before if given is None else tuple(with_unknown_keys(item, earlier.get(item.id)) for item in given)


def _forget_deleted(draft: Draft, hero: Hero) -> None:
    """Drop a last result or Reserve note that names something deleted, so that neither blocks deleting."""
    ruleset = draft.ruleset
    result = hero.last_result
    last = result and result.performance
    if last and not (last.tokens_named() <= ruleset.tokens.keys() and last.pathway in ruleset.pathways):
        hero = draft.put(hero, last_result=None)
    notes = {token: note for token, note in hero.reserve_notes.items() if token in ruleset.tokens}
    if notes != hero.reserve_notes:
        draft.put(hero, reserve_notes=notes)


def _uses(table: Table, item: AnyDefinition) -> Iterator[str]:
    key = item.id
    for hero in table.heroes:
        now = hero.performance
        if isinstance(item, CustomToken):
            places = {
                "bag": key in hero.bag or key in hero.swaps,
                "Performance": now and key in now.tokens_named(),
            }
            places |= {f"ability {each.name}": key in each.spends for each in hero.abilities}
        elif isinstance(item, CustomCounter):
            places = {"counters": key in hero.counters}
            places |= {f"ability {each.name}": key in each.counters for each in hero.abilities}
        else:
            places = {"Training": key in hero.training, "Performance": now and now.pathway == key}
            places |= {f"ability {each.name}": key in each.pathways for each in hero.abilities}
        yield from (f"{hero.name}’s {place}" for place, named in places.items() if named)
    if isinstance(item, CustomToken):
        yield from (f"the bag {bag.name}" for bag in table.bags if key in bag.tokens)
    if isinstance(item, CustomPathway):
        yield from (f"the bag {bag.name}" for bag in table.bags if key == bag.pathway)
        yield from (f"the token {token.name}" for token in table.tokens.values() if key in token.pathways)


def _rule_changes(before: Table, after: Table) -> Iterator[str]:
    for key, rule in house_rules().items():
        if getattr(before.house_rules, key) != getattr(after.house_rules, key):
            yield f"{rule.wording.title} → {rule.setting(after.house_rules, after.tokens)}"


def _supply(before: Table, rules: HouseRules) -> int | None:
    """Today's supply under the new rules. What was handed out stays handed out."""
    old, new = before.house_rules.redraw_supply, rules.redraw_supply
    if new is None or old is None or before.supply is None:
        return new
    return min(limits.SUPPLY, max(0, before.supply + new - old))
