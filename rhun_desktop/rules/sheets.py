"""A sheet that comes without stamps: from a program, or in an older export. Its rows go by name.

It may remember how it left its table, as a fingerprint of each row.
"""

import hashlib
from typing import Any

from pydantic_core import to_json

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.hero import Hero, LeftAs
from rhun_desktop.model.ids import Entry, new_id
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.portrait import Frame, cropped
from rhun_desktop.model.rows import Key, splits
from rhun_desktop.rules.actions import Settlement

# The table that the hero sits at decides the first three, and the milestones of both sides are kept.
_NOT_CHOSEN = ("example", "away", "left_as", "milestones")
_SHEET = {name: split for name, split in splits(Hero).items() if name not in _NOT_CHOSEN}


def leaving(hero: Hero, line: str) -> Hero:
    """The hero, remembering this sheet. `line` is the id of one that the table's journal has."""
    return hero.but(left_as=_remembered(hero, line))


def as_returned(theirs: Hero, left_as: LeftAs) -> LeftAs:
    """What the table remembers of a sheet that has come back, since its player may go on with it."""
    return _remembered(theirs, left_as.line).but(returned=True)


def _remembered(hero: Hero, line: str) -> LeftAs:
    prints = {_print(row): each for row, each in _prints(hero).items()}
    return LeftAs(line=line, rows=prints, counters=hero.counters)


def with_portrait_cropped(hero: Hero) -> Hero:
    return hero.but(portrait=cropped(hero.portrait, hero.portrait_frame), portrait_frame=Frame())


def memory_of(ours: Hero, theirs: Hero, journal: Journal) -> LeftAs | None:
    """The sheet as both last knew it. There is none unless it left from this very table."""
    left_as = theirs.left_as
    if not left_as or left_as.returned or (left_as.line and not journal.find(left_as.line)):
        return None
    return ours.left_as if ours.left_as and ours.left_as.line == left_as.line else left_as


def changers(ours: Hero, theirs: Hero, left_as: LeftAs | None) -> dict[str, Settlement | None]:
    """By row that differs, the one side that changed it, or None. So is a counter that both changed."""
    here, there = _prints(ours), _prints(theirs)
    as_exported = _prints(with_portrait_cropped(ours))
    found: dict[str, Settlement | None] = {}
    for row in here | there:
        before = left_as.rows.get(_print(row)) if left_as else ""
        if there.get(row) == before or (row == "portrait" and there[row] == as_exported[row]):
            found[row] = "ours"
        elif before in (here.get(row), as_exported.get(row)):
            found[row] = "theirs"
        elif here.get(row) != there.get(row) or (left_as and row.startswith("counters.")):
            found[row] = None
    return found


def row_name(key: Key, *heroes: Hero) -> str:
    """Such as "bag" or "items.rope", for the key of a row within one of these heroes."""
    split = _SHEET.get(key[0])
    if split and split.how == "by entry" and key[1:]:
        names = (name for hero in heroes for name, each in _named(hero, key[0]).items() if each.id == key[1])
        return f"{key[0]}.{next(names, '')}"
    return ".".join(key[:2])


def with_row_of(hero: Hero, source: Hero, row: str) -> Hero:
    field, _, key = row.partition(".")
    split = _SHEET[field]
    if not key:
        return hero.but(**{each: getattr(source, each) for each in split.fields})
    if split.how == "by field":
        return hero.but(**{field: getattr(hero, field).but(**{key: _named(source, field)[key]})})
    named = _named(hero, field) | {key: _named(source, field).get(key)}
    kept = {name: each for name, each in named.items() if each is not None}
    return hero.but(**{field: kept if split.how == "by key" else tuple(kept.values())})


def with_ids_of(ours: Hero, theirs: Hero) -> Hero:
    """Their hero, each of whose entries has the id of our one of that name, and else none of ours."""
    for field in (name for name, split in _SHEET.items() if split.how == "by entry"):
        own = {name: each.id for name, each in _named(ours, field).items()}
        entries = (
            each.but(id=own.get(name) or (new_id() if each.id in own.values() else each.id))
            for name, each in _named(theirs, field).items()
        )
        theirs = theirs.but(**{field: tuple(entries)})
    return theirs


def _named(hero: Hero, field: str) -> dict[str, Any]:
    held = getattr(hero, field)
    if _SHEET[field].how == "by entry":
        return {each.name.casefold(): each for each in held}
    return dict(held if isinstance(held, dict) else vars(held))


def _prints(hero: Hero) -> dict[str, str]:
    rows: dict[str, object] = {}
    for name, split in _SHEET.items():
        if split.how in ("whole", "together"):
            rows[name] = [getattr(hero, each) for each in split.fields]
        else:
            rows |= {f"{name}.{key}": each for key, each in _named(hero, name).items()}
    rows["bag"] = [hero.bag, hero.performance and hero.performance.drawn]  # the rest only follows from these
    return {row: _print(value) for row, value in rows.items()}


def _print(value: object) -> str:
    """An entry is printed with the keys that it had in version 3."""
    if isinstance(value, Entry):
        keys = list(value.model_dump(exclude={"id"}).items())
        if isinstance(value, Ability):
            keys.insert([key for key, _ in keys].index("example"), ("used", not value.uses_left))
        value = dict(keys)
    return hashlib.sha256(to_json(value)).hexdigest()[:10]
