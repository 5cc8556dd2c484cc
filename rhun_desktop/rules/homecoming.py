"""A hero comes back to a table where they have been played too. The two sheets are compared row by row."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from rhun_desktop.model import limits
from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.hero import Hero, LeftAs, Motivations
from rhun_desktop.model.journal import Journal
from rhun_desktop.rules.actions import Settlement
from rhun_desktop.rules.refusal import Refusal

# Fields that make one row together. The bag is one, since a Gain on either side takes the same Potential.
_WHOLE = {
    **{field: (field,) for field in ("name", "conviction", "composure", "redraws", "link", "senses")},
    "bag": ("bag", "swaps", "spent_chaos", "performance", "last_result"),
    "real_bag": ("real_bag",),
    "notes": ("notes",),
    "portrait": ("portrait", "portrait_frame"),
}
_BY_KEY = ("counters", "training", "reserve_notes")
_BY_NAME = ("traits", "abilities", "items")


class Change(NamedTuple):
    row: str  # such as "bag" or "counters.wear"
    side: Settlement | None  # the one side that changed it, or None if that must be asked
    both: Hero | None = None  # a sheet whose row has the changes of both sides, where that can be


def leaving(hero: Hero, line: str) -> Hero:
    """The hero, remembering this sheet. `line` is the id of one that the table's journal has."""
    return hero.but(left_as=LeftAs(line=line, rows=_prints(hero), counters=hero.counters))


def changes(ours: Hero, theirs: Hero, journal: Journal) -> list[Change]:
    """Each row that differs, and each counter that both sides have changed, even to the same number."""
    left_as = _common_past(ours, theirs, journal)
    our_prints, their_prints = _prints(ours), _prints(theirs)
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
    for row, side in chosen.items():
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
    if field in _WHOLE:
        return hero.but(**{each: getattr(source, each) for each in _WHOLE[field]})
    if field == "motivations":
        return hero.but(motivations=hero.motivations.but(**{key: getattr(source.motivations, key)}))
    entries = _entries(hero, field) | {key: _entries(source, field).get(key)}
    kept = {name: entry for name, entry in entries.items() if entry is not None}
    return hero.but(**{field: kept if field in _BY_KEY else tuple(kept.values())})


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
    return dict(held) if field in _BY_KEY else {each.name.casefold(): each for each in held}


def _rows(hero: Hero) -> dict[str, object]:
    rows: dict[str, object] = {
        row: [getattr(hero, each) for each in fields] for row, fields in _WHOLE.items()
    }
    rows["bag"] = [hero.bag, hero.performance and hero.performance.drawn]  # the rest only follows from these
    rows |= {f"motivations.{kind}": getattr(hero.motivations, kind) for kind in Motivations.model_fields}
    for field in (*_BY_KEY, *_BY_NAME):
        rows |= {f"{field}.{key}": entry for key, entry in _entries(hero, field).items()}
    return rows


def _prints(hero: Hero) -> dict[str, str]:
    """Fingerprints, which take little room and keep nothing that was deleted since."""
    return {_print(row): _print(value) for row, value in _rows(hero).items()}


def _print(value: object) -> str:
    return hashlib.sha256(to_json(value)).hexdigest()[:10]
