"""A hero comes back to a table where they have been played too. The two sheets are compared row by row."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.hero import Hero, LeftAs
from rhun_desktop.model.ids import Entry, new_id
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.portrait import Frame, cropped
from rhun_desktop.model.rows import splits
from rhun_desktop.rules.actions import Settlement
from rhun_desktop.rules.refusal import Refusal

# The table that the hero sits at decides these, so they are not compared.
_SHEET = {name: split for name, split in splits(Hero).items() if name not in ("example", "away", "left_as")}


class Change(NamedTuple):
    row: str  # such as "bag" or "counters.wear"
    side: Settlement | None  # the one side that changed it, or None if that must be asked
    both: Hero | None = None  # a sheet whose row has the changes of both sides, where that can be


def with_portrait_cropped(hero: Hero) -> Hero:
    return hero.but(portrait=cropped(hero.portrait, hero.portrait_frame), portrait_frame=Frame())


def leaving(hero: Hero, line: str) -> Hero:
    """The hero, remembering this sheet. `line` is the id of one that the table's journal has."""
    return hero.but(left_as=LeftAs(line=line, rows=_prints(hero), counters=hero.counters))


def changes(ours: Hero, theirs: Hero, journal: Journal) -> list[Change]:
    """Each row that differs, and each counter that both sides have changed, even to the same number."""
    left_as = _common_past(ours, theirs, journal)
    our_prints, their_prints = _prints(ours), _prints(theirs)
    # An export holds the portrait cropped, which is no change to it.
    portrait = _print("portrait")
    as_exported = _prints(with_portrait_cropped(ours))[portrait]
    if left_as and left_as.rows.get(portrait) == as_exported:
        our_prints[portrait] = as_exported
    found = []
    for row in _rows(ours) | _rows(theirs):
        key = _print(row)
        side: Settlement | None = None
        if left_as and our_prints.get(key) == left_as.rows.get(key):
            side = "theirs"
        elif left_as and their_prints.get(key) == left_as.rows.get(key):
            side = "ours"
        both = None if side else _with_both(ours, theirs, left_as, row)
        if our_prints.get(key) != their_prints.get(key) or (both and row != "notes"):
            found.append(Change(row, side, both))
    return found


def sides(
    ours: Hero, theirs: Hero, journal: Journal, answers: Mapping[str, Settlement]
) -> dict[str, Settlement]:
    """By row, the side that stays. If the bags agree ours does, with its swaps and expiries."""
    chosen: dict[str, Settlement] = {"bag": "ours"}
    for row, side, both in changes(ours, theirs, journal):
        if not (side := answers.get(row, side)):
            raise Refusal(f"The two sheets of {ours.name} differ in “{row}”. Choose ours or theirs.")
        if side == "both" and not both:
            raise Refusal(f"Only one side can stay of “{row}”. Choose ours or theirs.")
        chosen[row] = side
    return chosen


def joined(ours: Hero, theirs: Hero, journal: Journal, chosen: Mapping[str, Settlement]) -> Hero:
    hero = with_unknown_keys(theirs, ours)
    left_as = _common_past(ours, theirs, journal)
    for row, side in ({"portrait": "ours"} | dict(chosen)).items():
        if side == "ours":
            hero = with_row_of(hero, ours, row)
        elif side == "both" and (both := _with_both(ours, theirs, left_as, row)):
            hero = with_row_of(hero, both, row)
    if left_as:  # the player may go on with the same file
        memory = LeftAs(line=left_as.line, rows=_prints(theirs), counters=theirs.counters, returned=True)
        hero = hero.but(left_as=memory)
    return hero.but(redraws=min(hero.redraws, hero.conviction), swaps=hero.swaps if hero.real_bag else {})


def with_row_of(hero: Hero, source: Hero, row: str) -> Hero:
    field, _, key = row.partition(".")
    split = _SHEET[field]
    if not key:
        return hero.but(**{each: getattr(source, each) for each in split.fields})
    if split.how == "by field":
        return hero.but(**{field: getattr(hero, field).but(**{key: _entries(source, field)[key]})})
    entries = _entries(hero, field) | {key: _entries(source, field).get(key)}
    kept = {name: entry for name, entry in entries.items() if entry is not None}
    return hero.but(**{field: kept if split.how == "by key" else tuple(kept.values())})


def with_ids_of(ours: Hero, theirs: Hero) -> Hero:
    """Their hero, each of whose entries has the id of our one of that name, and else none of ours."""
    for field in (name for name, split in _SHEET.items() if split.how == "by entry"):
        own = _entries(ours, field)
        taken = {each.id for each in own.values()}
        ids = {name: each.id for name, each in _entries(theirs, field).items() if each.id not in taken}
        ids |= {name: each.id for name, each in own.items()}
        entries = (each.but(id=ids.get(name) or new_id()) for name, each in _entries(theirs, field).items())
        theirs = theirs.but(**{field: tuple(entries)})
    return theirs


def _common_past(ours: Hero, theirs: Hero, journal: Journal) -> LeftAs | None:
    """The sheet as both last knew it. There is none unless the file left from this very table."""
    left_as = theirs.left_as
    if not left_as or left_as.returned or (left_as.line and not journal.find(left_as.line)):
        return None
    return ours.left_as if ours.left_as and ours.left_as.line == left_as.line else left_as


def _with_both(ours: Hero, theirs: Hero, left_as: LeftAs | None, row: str) -> Hero | None:
    """A counter's two changes add up. Notes become theirs, and then the lines that only ours have."""
    field, _, key = row.partition(".")
    if field == "counters" and left_as:
        here, there, before = (each.counters.get(key, 0) for each in (ours, theirs, left_as))
        return ours.but(counters={**ours.counters, key: max(0, min(limits.COUNTER, here + there - before))})
    if field == "notes":
        known = set(theirs.notes.split("\n"))
        only_ours = "\n".join(line for line in ours.notes.split("\n") if line not in known)
        notes = f"{theirs.notes}\n\n{only_ours}".strip()
        return ours.but(notes=notes) if len(notes) <= limits.NOTES else None
    return None


def _entries(hero: Hero, field: str) -> dict[str, Any]:
    held = getattr(hero, field)
    if _SHEET[field].how == "by entry":
        return {each.name.casefold(): each for each in held}
    return dict(held if isinstance(held, dict) else vars(held))


def _rows(hero: Hero) -> dict[str, object]:
    rows: dict[str, object] = {}
    for name, split in _SHEET.items():
        if split.how in ("whole", "together"):
            rows[name] = [getattr(hero, each) for each in split.fields]
        else:
            rows |= {f"{name}.{key}": _printed(entry) for key, entry in _entries(hero, name).items()}
    rows["bag"] = [hero.bag, hero.performance and hero.performance.drawn]  # the rest only follows from these
    return rows


def _printed(entry: object) -> object:
    """An entry with the keys that it had in version 3, when exports began to carry fingerprints."""
    if not isinstance(entry, Entry):
        return entry
    keys = entry.model_dump(exclude={"id"})
    if isinstance(entry, Ability):
        listed = list(keys.items())
        listed.insert(list(keys).index("example"), ("used", not entry.uses_left))
        return dict(listed)
    return keys


def _prints(hero: Hero) -> dict[str, str]:
    """Fingerprints, which take little room and keep nothing that was deleted since."""
    return {_print(row): _print(value) for row, value in _rows(hero).items()}


def _print(value: object) -> str:
    return hashlib.sha256(to_json(value)).hexdigest()[:10]
