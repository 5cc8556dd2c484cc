"""Changing a table's house rules, custom tokens and custom counters."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomToken
from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.house_rules import HouseRules, house_rules
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal

Definition = TypeVar("Definition", CustomToken, CustomCounter)


def set_house_rules(draft: Draft, action: actions.SetHouseRules) -> None:
    before = draft.table
    tokens = _edited(before.custom_tokens, action.custom_tokens)
    counters = _edited(before.custom_counters, action.custom_counters)
    for token in before.custom_tokens:
        if token.id not in {kept.id for kept in tokens}:
            holders = [hero.name for hero in before.heroes if token.id in hero.tokens_named()]
            _refuse_if_held(token.name, holders)
    for counter in before.custom_counters:
        if counter.id not in {kept.id for kept in counters}:
            holders = [hero.name for hero in before.heroes if hero.counters.get(counter.id)]
            _refuse_if_held(counter.name, holders)
    rules = before.house_rules
    if action.house_rules:
        rules = rules.but(**action.house_rules.model_dump(exclude_unset=True))
    rules = without_stale_tokens(rules, before.custom_tokens, tokens)
    draft.change(
        house_rules=rules, custom_tokens=tokens, custom_counters=counters, supply=_supply(before, rules)
    )
    draft.table.checked()
    if said := [*_rule_changes(before, draft.table), *definition_changes(before, draft.table)]:
        draft.say(f"House rules: {'; '.join(said)}.")


def without_stale_tokens(
    rules: HouseRules, before: Sequence[CustomToken], after: Sequence[CustomToken]
) -> HouseRules:
    """Forget what the rules said of tokens that are gone, or that changed between Reserve and plain."""
    now = {token.id: token.reserve for token in after}
    not_reserve = {token.id for token in before if token.reserve and now.get(token.id) is not True}
    not_plain = {token.id for token in before if not token.reserve and now.get(token.id) is not False}
    kinds = rules.potential_for.items()
    return rules.but(
        potential_for={
            token: kind for token, kind in kinds if token not in not_reserve and kind not in not_plain
        },
        reserve_limit={
            token: most for token, most in rules.reserve_limit.items() if token not in not_reserve
        },
    )


def definition_changes(before: Table, after: Table) -> Iterator[str]:
    yield from _changes("token", before.custom_tokens, after.custom_tokens)
    yield from _changes("counter", before.custom_counters, after.custom_counters)


def _edited(before: tuple[Definition, ...], given: tuple[Definition, ...] | None) -> tuple[Definition, ...]:
    earlier = {item.id: item for item in before}
    return before if given is None else tuple(with_unknown_keys(item, earlier.get(item.id)) for item in given)


def _changes(
    what: str, before: Sequence[CustomToken | CustomCounter], after: Sequence[CustomToken | CustomCounter]
) -> Iterator[str]:
    old = {item.id: item for item in before}
    for item in after:
        earlier = old.pop(item.id, None)
        if item != earlier:
            yield f"the {what} {item.name} is {'changed' if earlier else 'added'}"
    yield from (f"the {what} {item.name} is deleted" for item in old.values())
    if before != after and {item.id: item for item in before} == {item.id: item for item in after}:
        yield f"the {what}s are in a new order"


def _rule_changes(before: Table, after: Table) -> Iterator[str]:
    for key, rule in house_rules().items():
        if getattr(before.house_rules, key) != getattr(after.house_rules, key):
            yield f"{rule.wording.title} → {rule.setting(after.house_rules, after.tokens)}"


def _refuse_if_held(name: str, holders: list[str]) -> None:
    if holders:
        verb = "holds" if len(holders) == 1 else "hold"
        raise Refusal(f"{name} cannot be deleted while {listed(holders)} {verb} it.")


def _supply(before: Table, rules: HouseRules) -> int | None:
    """What was handed out today stays handed out when the supply changes size."""
    old, new = before.house_rules.redraw_supply, rules.redraw_supply
    if new is None or old is None or before.supply is None:
        return new
    return min(limits.SUPPLY, max(0, before.supply + new - old))
