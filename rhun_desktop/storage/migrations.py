"""Brings a file of an older format up to today's."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Any, get_args

from rhun_desktop.model.fields import Saved
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Facts, Line
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import SET_ASIDE
from rhun_desktop.rules.actions import EndMoment, HideTarget
from rhun_desktop.rules.hiding import only_in_hidden_bags, with_targets_secret, with_tokens_hidden
from rhun_desktop.storage.lines import KEYS
from rhun_desktop.storage.old_lines import with_redraws_counted, with_secrets_marked, with_undo_linked

# By model, every key that version 1 knew, and those that version 2 added. Never add to these.
_VERSION_1 = {
    "Table": "name house_rules custom_tokens custom_counters clock supply heroes suggestions rest",
    "HouseRules": "potential_worth corruption_worth plain_back_worth random_face potential_for reserve_limit "
    "spent_leaves_bag starting_potential starting_conviction redraw_supply all_awards_use_supply "
    "replaced_goes_back redraw_mastery major_time_ends_scene minor_time_carries rest_counts_as_time",
    "CustomToken": "id name colour glyph reserve worth pathways pathway_worth back_worth expires loses text",
    "CustomCounter": "id name",
    "Clock": "day scene minor major_due",
    "Suggestion": "hero token count trigger",
    "Rest": "heroes tired joinable",
    "Hero": "id name example conviction composure redraws link training senses bag counters traits "
    "motivations notes real_bag swaps spent_chaos performance portrait",
    "Trait": "name redraw bonus used",
    "Motivations": "original group ongoing",
    "Performance": "pathway stage target draws drawn set_aside gave_seedling redraws_used",
    "Drawn": "token face spent replacement gave_seedling",
    "Line": "day scene heroes mark text",
}


_ADDED_IN_2 = {
    "Table": "custom_pathways moment target_hidden bags table_counters notebook",
    "HouseRules": "gain_fatigue token_changes",
    "Hero": "portrait_frame abilities items reserve_notes away last_result",
    "Performance": "bonus purpose",
    "Line": "at kind facts private aside",
    "Facts": "pathway stage target tokens total outcome",
    "CustomPathway": "id name",
    "TokenChange": "worth pathway_worth pathways expires loses",
    "Frame": "across down zoom",
    "Ability": "name kind text spends counters bonus once_per used example",
    "Item": "name count preparation note",
    "Result": "outcome stage earned total performance",
    "Moment": "name stage target draws results",
    "MomentResult": "hero stage outcome",
    "KeeperBag": "id name tokens drawn hidden major_time",
    "TableCounter": "name count hidden",
}
# Names of version 3 that no model has as a field.
_RESERVED = {"Table": "archived"}


def set_new_names_aside(value: dict[str, Any], version: int) -> None:
    """An older release kept unknown keys, so its file may use a name that now means something.

    This renames those in place. Whatever is malformed is left for the reader to name.
    """
    for older in range(version, 3):
        _set_aside(value, Table, older)
        _set_aside(value.get("journal"), Line, older)


def to_version_3(table: Table, journal: Journal) -> tuple[Table, Journal]:
    """Work out once what version 2 read from sentences, or from the table, each time."""
    table = with_tokens_hidden(table, only_in_hidden_bags(table))
    if any(line.kind == HideTarget.kind for line in journal):
        table = with_targets_secret(table)
    journal = Journal(with_undo_linked(with_secrets_marked(with_redraws_counted(journal.lines), table)))
    recent = _since_scene_or_moment_ended(table, journal)
    if table.bags:
        table = table.but(bags=tuple(bag.with_draws_past() for bag in table.bags))
    return table.but(heroes=tuple(_with_result_aged(hero, recent) for hero in table.heroes)), journal


def _since_scene_or_moment_ended(table: Table, journal: Journal) -> list[Line]:
    now = (table.clock.day, table.clock.scene)
    newest_first = reversed(journal.standing())
    return list(
        takewhile(lambda line: (line.day, line.scene) == now and line.kind != EndMoment.kind, newest_first)
    )


def _with_result_aged(hero: Hero, recent: list[Line]) -> Hero:
    is_fresh = any(line.is_result and hero.id in line.heroes for line in recent)
    return (
        hero.but(last_result=hero.last_result.but(past=True)) if hero.last_result and not is_fresh else hero
    )


def _set_aside(value: Any, model: type, version: int) -> None:
    taken, inner = _names(model, version)
    for group in value if isinstance(value, list) else [value]:
        if not isinstance(group, dict):
            continue
        for key in sorted(taken.intersection(group)):
            aside = key + SET_ASIDE[version]
            while aside in group:
                aside += SET_ASIDE[version]
            group[aside] = group.pop(key)
        for key, part in inner:
            if group.get(key):
                _set_aside(group[key], part, version)


@cache
def _names(model: type, version: int) -> tuple[set[str], list[tuple[str, type]]]:
    """The names that the next version took, and the keys of this version that hold other models."""
    name = model.__name__
    in_1 = set(_VERSION_1.get(name, "").split())
    in_2 = in_1 | set(_ADDED_IN_2.get(name, "").split())
    if issubclass(model, Saved):
        today = {key: field.annotation for key, field in model.model_fields.items()}
    else:
        today = {key: model.__annotations__[key] for key in KEYS[model]}
    in_3 = {*today, *_RESERVED.get(name, "").split()}
    known, following = (in_1, in_2) if version == 1 else (in_2, in_3)
    return following - known, [(key, part) for key in known for part in _models_in(today[key])]


def _models_in(annotation: Any) -> Iterator[type]:
    if isinstance(annotation, type) and issubclass(annotation, Saved | Facts):
        yield annotation
    for part in get_args(annotation):
        yield from _models_in(part)
