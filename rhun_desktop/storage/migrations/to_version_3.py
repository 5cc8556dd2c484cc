"""Works out once what version 2 read from sentences, or from the table, each time."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from rhun_desktop.storage.migrations import old_lines, plain
from rhun_desktop.storage.migrations.plain import Group, flag, group, groups, word

_NEW_NAMES = {
    "table": "prepared pages evenings archived",
    "token": "hidden",
    "hero": "left_as",
    "ability": "uses uses_spent pathways passive spends_any",
    "item": "prepared_as",
    "performance": "secret average",
    "result": "past",
    "moment": "secret prepared",
    "moment result": "earned",
    "bag": "past_draws pathway",
    "line": "id setup began_with retraces changes edited",
    "facts": "faces purpose promised seedlings earned spent ability bag moment tally",
}


def upgrade(table: Group) -> None:
    plain.set_aside(table, _NEW_NAMES, "_v2")
    lines = groups(table.get("journal"))
    bags = groups(table.get("bags"))
    plain.give_ids(lines)
    _hide_tokens_of_hidden_bags(table)
    if any(plain.kind(line) == "hide_target" for line in lines):
        _keep_targets_secret(table)
    old_lines.count_redraws(lines)
    old_lines.mark_secrets(lines, bags)
    old_lines.link_undo(lines)
    for bag in bags:
        bag["past_draws"] = len(plain.listed(bag.get("drawn")))
    _age_results(table, lines)


def _hide_tokens_of_hidden_bags(table: Group) -> None:
    hidden: set[str] = set()
    in_sight = set(map(word, group(group(table.get("house_rules")).get("potential_for")).values()))
    for bag in groups(table.get("bags")):
        (hidden if flag(bag.get("hidden")) else in_sight).update(_counted(bag.get("tokens")))
    for hero in groups(table.get("heroes")):
        in_sight.update(_tokens_named(hero))
    for token in groups(table.get("custom_tokens")):
        if word(token.get("id")) in hidden - in_sight:
            token["hidden"] = True


def _counted(counts: Any) -> list[str]:
    return [word(token) for token, count in group(counts).items() if plain.whole(count)]


def _tokens_named(hero: Group) -> Iterator[str]:
    yield from (*_counted(hero.get("bag")), *_counted(hero.get("swaps")))
    yield from (word(token) for token, note in group(hero.get("reserve_notes")).items() if plain.text(note))
    for ability in groups(hero.get("abilities")):
        yield from _counted(ability.get("spends"))
    for performance in plain.performances(hero):
        yield from (*_counted(performance.get("set_aside")), *_counted(performance.get("gave_seedling")))
        yield from (word(each.get("token")) for each in groups(performance.get("drawn")))


def _keep_targets_secret(table: Group) -> None:
    if group(table.get("moment")).get("target") is not None:
        table["moment"]["secret"] = True
    for hero in groups(table.get("heroes")):
        for performance in plain.performances(hero):
            performance["secret"] = True


def _age_results(table: Group, lines: list[Group]) -> None:
    """A result is past once its Scene or its Moment has ended."""
    now = plain.when(group(table.get("clock")))
    newest_first = reversed(plain.standing(lines))
    recent = takewhile(
        lambda line: plain.when(line) == now and plain.kind(line) != "end_moment", newest_first
    )
    fresh = {hero for line in recent if plain.is_result(line) for hero in plain.about(line)}
    for hero in groups(table.get("heroes")):
        if plain.hero_id(hero) not in fresh:
            group(hero.get("last_result"))["past"] = True
