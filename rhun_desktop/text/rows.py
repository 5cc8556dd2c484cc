"""Rows and their values in plain words: for a merge, an earlier version, and what Undo had to leave."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from rhun_desktop.model.grammar import clipped, counted, listed
from rhun_desktop.model.house_rules import house_rules
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import ABSENT, PRESENT, Key, changed_rows, splits_along
from rhun_desktop.model.stamps import JOURNAL, entries_along, is_count, is_order, part_of
from rhun_desktop.model.table import Table
from rhun_desktop.rules.questions import open_questions, other_value, with_both

_NAMES = {
    "items": "gear",
    "custom_tokens": "tokens",
    "custom_counters": "counters",
    "custom_pathways": "Pathways",
    "table_counters": "counters",
    "suggestions": "waiting expiries",
    "prepared": "prepared Moments",
    "reserve_notes": "note on",
    "supply": "Redraw supply",
    "target_hidden": "secret targets",
    "away": "sitting out",
    "aliases": "other names",
    "shown_as": "title for the players",
    "once_per": "limit",
    "training": "Training in",
    **{
        word: word.title()
        for word in ("conviction", "composure", "redraws", "link", "senses", "traits", "moment", "rest")
    },
    "motivations": "Motivation:",
    "counters": "",
    "house_rules": "",
}
_KINDS = {
    "pages": "page",
    "pictures": "picture",
    "bags": "bag",
    "prepared": "prepared Moment",
    "table_counters": "counter",
    "custom_counters": "counter",
    "custom_tokens": "token",
    "custom_pathways": "Pathway",
}
_UNTOLD = {"questions", "left_as", "example", "exported_from", "prepared_as", "imported", "milestones"}
_LONGEST = 160


class Told(NamedTuple):
    key: Key  # of a row, or of an entry that came or went whole
    what: str
    before: str
    after: str
    is_deleted: bool = False


class ToldQuestion(NamedTuple):
    id: str
    hero: str  # whom it is about, if anyone
    what: str
    before: str  # what stands
    after: str  # what the other side had
    both: str  # the words for that choice, if there is one

    @property
    def sentence(self) -> str:
        return f"{self.what}: “{self.before}” stands, and the other side had “{self.after}”."


def questions_in_words(table: Table, journal: Journal) -> list[ToldQuestion]:
    found = []
    for question, standing in open_questions(table, journal):
        key = question.row
        both = with_both(question, standing)
        choice = "" if both is None else "Both texts" if isinstance(both, str) else f"Both changes: {both}"
        values = values_in_words(key, standing, other_value(question), table)
        found.append(ToldQuestion(question.id, part_of(key), row_title(key, table), *values, choice))
    return found


def changes_between(before: Table, after: Table) -> list[Told]:
    changes = list(changed_rows(before, after))
    whole = {each.key for each in changes if PRESENT in (each.before, each.after)}
    lists = {key[:-1] for key in whole}
    return [
        Told(
            key, row_title(key, after, before), *values_in_words(key, old, new, after, before), old is PRESENT
        )
        for key, old, new in changes
        if _UNTOLD.isdisjoint(key) and key not in lists and whole.isdisjoint(set(entries_along(key)) - {key})
    ]


def summary(titles: Iterable[str], most: int = 4) -> str:
    named = list(dict.fromkeys(titles))
    more = [f"{len(named) - most} more"] if len(named) > most else []
    return listed([*named[:most], *more])


def row_title(key: Key, *tables: Table) -> str:
    """Such as "Ana’s Wear" or "Odo’s text". The entries are named as the first table that has them does."""
    if key[0] == JOURNAL:
        return "A note in the journal"
    entries = entries_along(key)
    names = [_name_of(entry, tables) for entry in entries]
    rest = key[len(entries[-1]) :] if entries else key
    if rest and rest[0] == "house_rules" and rest[1:2] and rest[1] in house_rules():
        rest = (house_rules()[rest[1]].wording.title, *rest[2:])
    words = " ".join(filter(None, (_word(each, tables) for each in rest if (each,) != ("count",))))
    if is_order(key):
        words = f"order of the {words}"
    title = "’s ".join([*names[:1], " · ".join(filter(None, [*names[1:], words]))] if names else [words])
    title = title.removesuffix("’s ")
    if entries == (key,) and key[0] in _KINDS:
        title += f" ({_KINDS[key[0]]})"
    return title[:1].upper() + title[1:]


def values_in_words(key: Key, one: Any, other: Any, *tables: Table) -> tuple[str, str]:
    """Two long texts are each shown from a little before where they part, and two bags where they differ."""
    if (
        key[0] == "heroes"
        and key[2:] == ("bag",)
        and ABSENT not in (one, other)
        and one["bag"] != other["bag"]
    ):
        ours, theirs = one["bag"], other["bag"]
        tokens = [token for token in ours | theirs if ours.get(token) != theirs.get(token)]
        one, other = (
            each | {"bag": {token: each["bag"].get(token, 0) for token in tokens}} for each in (one, other)
        )
    if PRESENT in (one, other):
        return ("there", "deleted") if one is PRESENT else ("not there", "added")
    if isinstance(one, str) and isinstance(other, str) and key[-1] != "portrait":
        same = next(
            (at for at, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1),
            min(len(one), len(other)),
        )
        start = one.rfind(" ", 0, max(0, same - 30)) + 1
        one, other = (f"…{text[start:]}" if start else text for text in (one, other))
    return value_in_words(key, one, *tables), value_in_words(key, other, *tables)


def value_in_words(key: Key, value: Any, *tables: Table) -> str:
    if value is ABSENT:
        return "0" if is_count(key) else "not there"
    if is_order(key):
        return clipped(", ".join(_name_of((*key, each), tables) for each in value), _LONGEST)
    value = to_jsonable_python(value)
    if value is None and key[-1] in ("supply", "redraw_supply"):
        return "no limit"
    if key == ("rest",) and value:
        return "under way"
    if key[-1] == "preview":
        return "a picture"
    if key[-1] == "portrait":
        return "a picture" if (value.get("portrait") if isinstance(value, dict) else value) else "none"
    if isinstance(value, dict) and key[-1] in ("bag", "tokens") and isinstance(value.get(key[-1]), dict):
        tokens = ", ".join(f"{count} {_word(token, tables)}" for token, count in value[key[-1]].items())
        drawn = len(value.get("drawn") or (value.get("performance") or {}).get("drawn", ()))
        outcome = (value.get("last_result") or {}).get("outcome")
        more = (f"{drawn} drawn" if drawn else "", f"last result: {outcome}" if outcome else "")
        return "; ".join(filter(None, (tokens or "empty", *more)))
    if key == ("clock",) and isinstance(value, dict):
        clock = value["clock"]
        due = f", {counted(clock['major_due'], 'Major Time')} due" if clock["major_due"] else ""
        return f"Day {clock['day']}, {clock['scene'].title()}, {counted(clock['minor'], 'Minor Time')}{due}"
    if key == ("moment",) and isinstance(value, dict):
        return (
            f"{value['name'] or 'open'}, {value['stage'].title()}, {counted(len(value['results']), 'result')}"
        )
    is_an_id = key[2:3] == ("training",) or key[-1] in ("senses", "pathways", "pathway", "once_per", "role")
    return clipped(_plain(value, tables, is_an_id), _LONGEST)


def _plain(value: Any, tables: tuple[Table, ...], is_an_id: bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return (
            ", ".join(
                f"{_word(key, tables)} {_plain(each, tables, True)}" for key, each in value.items() if each
            )
            or "none"
        )
    if isinstance(value, list):
        return ", ".join(_plain(each, tables, is_an_id) for each in value) or "none"
    if isinstance(value, str) and is_an_id:
        return _word(value, tables).title()
    return "none" if value in (None, "") else " ".join(str(value)[: 2 * _LONGEST].split())


def _word(key: str, tables: tuple[Table, ...]) -> str:
    if key in _NAMES:
        return _NAMES[key]
    for table in tables:
        token, hero = table.tokens.get(key), table.find(key)
        if name := (token and token.name) or table.counters.get(key) or table.ruleset.pathways.get(key):
            return name
        if hero:
            return hero.name
    return key.replace("_", " ")


def _name_of(entry: Key, tables: tuple[Table, ...]) -> str:
    if entry[0] == "suggestions":
        hero, _, token = entry[1].partition("\t")
        return f"{_word(hero, tables)}’s {_word(token, tables)} in question"
    for table in tables:
        value: Any = table
        for at, _ in splits_along(Table, entry):
            value = next((each for each in getattr(value, at[-1], ()) if each.id == entry[len(at)]), None)
        if value:
            return str(value.name)
    return "something deleted"
