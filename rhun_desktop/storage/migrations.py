"""Brings the JSON of an older format up to today's."""

from collections.abc import Iterator
from typing import Any, get_args

from rhun_desktop.model.fields import Saved
from rhun_desktop.model.journal import Entry
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import FROM_VERSION_1

# By model, every key that version 1 knew. Never add to these.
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
    "Entry": "day scene heroes mark text",
}


def upgrade(value: dict[str, Any], version: int) -> None:
    """In place. Whatever is malformed is left for the reader to name."""
    if version < 2:
        _set_new_names_aside(value, Table)
        _set_new_names_aside(value.get("journal"), Entry)


def _set_new_names_aside(value: Any, model: type[Saved]) -> None:
    """Version 1 kept unknown keys, so a file may use a name that now means something."""
    known = set(_VERSION_1[model.__name__].split())
    claimed = model.model_fields.keys() - known
    inner = [(key, part) for key in known for part in _models_in(model.model_fields[key].annotation)]
    for group in value if isinstance(value, list) else [value]:
        if not isinstance(group, dict):
            continue
        for key in [key for key in group if key in claimed]:
            aside = key + FROM_VERSION_1
            while aside in group:
                aside += FROM_VERSION_1
            group[aside] = group.pop(key)
        for key, part in inner:
            if group.get(key):
                _set_new_names_aside(group[key], part)


def _models_in(annotation: Any) -> Iterator[type[Saved]]:
    if isinstance(annotation, type) and issubclass(annotation, Saved):
        yield annotation
    for part in get_args(annotation):
        yield from _models_in(part)
