"""A table as a set of rows. A row is the least that changes by itself, such as a counter or a page's text.

They are derived from the models, so a new field needs no mention here or in whatever uses rows.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from rhun_desktop.model.fields import S, Saved

# Such as ("heroes", "ana", "counters", "wear"). The key of a list is the row of its order, and the key of an
# entry is a row that only says that the entry is there.
Key = tuple[str, ...]
Rows = dict[Key, Any]


class _Presence(Enum):
    ABSENT = "absent"
    PRESENT = "present"


ABSENT = _Presence.ABSENT  # in place of a row that is not there
PRESENT = _Presence.PRESENT  # the row of an entry


@dataclass(frozen=True)
class OneRow:
    """Marks the fields that must agree with each other. They make one row, named after one of them."""

    name: str


class Split(NamedTuple):
    """How some fields of a model fall into rows."""

    how: Literal["whole", "together", "by key", "by field", "by entry"]
    fields: tuple[str, ...]
    model: type[Saved] = Saved  # of the value, or of each entry


class RowChange(NamedTuple):
    key: Key
    before: Any
    after: Any


@cache
def splits(model: type[Saved]) -> Mapping[str, Split]:
    found: dict[str, Split] = {}
    for name, field in model.model_fields.items():
        kind = field.annotation
        inner = next(iter(get_args(kind)), None)
        if mark := next((each for each in field.metadata if isinstance(each, OneRow)), None):
            others = found[mark.name].fields if mark.name in found else ()
            found[mark.name] = Split("together", (*others, name))
        elif get_origin(kind) is dict:
            found[name] = Split("by key", (name,))
        elif isinstance(kind, type) and issubclass(kind, Saved):
            found[name] = Split("by field", (name,), kind)
        elif (
            get_origin(kind) is tuple
            and isinstance(inner, type)
            and issubclass(inner, Saved)
            and _has_id(inner)
        ):
            found[name] = Split("by entry", (name,), inner)
        elif name != "id":  # which is in the key of an entry's rows
            found[name] = Split("whole", (name,))
    return found


def _has_id(model: type[Saved]) -> bool:
    return "id" in model.model_fields or hasattr(model, "id")


def changed_rows(before: S | None, after: S | None, at: Key = ()) -> Iterator[RowChange]:
    """It passes over whatever the two share, so it takes time only for what has changed."""
    either = after or before
    if before is after or not either:
        return
    for name, split in splits(type(either)).items():
        old, new = _part(before, split), _part(after, split)
        key = (*at, name)
        if old is new:
            continue
        if split.how == "by key":
            yield from _changed_values(_unless_absent(old, {}), _unless_absent(new, {}), key)
        elif split.how == "by field":
            yield from changed_rows(_unless_absent(old, None), _unless_absent(new, None), key)
        elif split.how == "by entry":
            yield from _changed_entries(old, new, key)
        elif old != new:
            yield RowChange(key, old, new)
    yield from _changed_values(_unknown_keys(before), _unknown_keys(after), at)


def rows_of(value: Saved) -> Rows:
    return {each.key: each.after for each in changed_rows(None, value)}


def splits_along(model: type[Saved], key: Key) -> Iterator[tuple[Key, Split]]:
    """Each field on the way to a row, with its key."""
    place = 0
    while place < len(key) and (split := splits(model).get(key[place])):
        yield key[: place + 1], split
        model = split.model
        place += 2 if split.how == "by entry" else 1


def with_rows(value: S, rows: Mapping[Key, Any], context: object = None) -> S:
    """A checked copy. A row may be given as plain JSON, or as ABSENT to take it away."""
    return value.model_validate(_built(type(value), value, rows), context=context) if rows else value


def _part(value: Saved | None, split: Split) -> Any:
    if not value:
        return ABSENT
    if split.how == "together":
        return {field: getattr(value, field) for field in split.fields}
    return getattr(value, split.fields[0])


def _unless_absent(part: Any, otherwise: Any) -> Any:
    return otherwise if part is ABSENT else part


def _unknown_keys(value: Saved | None) -> dict[str, Any]:
    return (value.model_extra or {}) if value else {}


def _changed_values(old: dict[str, Any], new: dict[str, Any], at: Key) -> Iterator[RowChange]:
    for name in old | new:
        if old.get(name, ABSENT) != new.get(name, ABSENT):
            yield RowChange((*at, name), old.get(name, ABSENT), new.get(name, ABSENT))


def _changed_entries(before: Any, after: Any, at: Key) -> Iterator[RowChange]:
    old, new = ({each.id: each for each in _unless_absent(part, ())} for part in (before, after))
    orders = [ABSENT if part is ABSENT else list(ids) for part, ids in ((before, old), (after, new))]
    if orders[0] != orders[1]:
        yield RowChange(at, *orders)
    for entry in old | new:
        if (entry in old) != (entry in new):
            yield RowChange((*at, entry), *((ABSENT, PRESENT) if entry in new else (PRESENT, ABSENT)))
        if old.get(entry) is not new.get(entry):
            yield from changed_rows(old.get(entry), new.get(entry), (*at, entry))


def _by_first_step(rows: Mapping[Key, Any]) -> dict[str, Rows]:
    groups: dict[str, Rows] = defaultdict(dict)
    for key, row in rows.items():
        if key:
            groups[key[0]][key[1:]] = row
    return groups


def _built(model: type[Saved], start: Saved | None, rows: Mapping[Key, Any]) -> dict[str, Any]:
    keys = {**vars(start), **_unknown_keys(start)} if start else {}
    for name, inner in _by_first_step(rows).items():
        split = splits(model).get(name, Split("whole", (name,)))
        if split.how == "by key":
            values = keys.get(name, {}) | {key[0]: row for key, row in inner.items()}
            keys[name] = {key: row for key, row in values.items() if row is not ABSENT}
        elif split.how == "by field":
            keys[name] = _built(split.model, keys.get(name), inner)
        elif split.how == "by entry":
            keys[name] = _built_entries(split.model, keys.get(name, ()), inner)
        elif inner[()] is ABSENT:
            keys.pop(name, None)
        else:
            keys |= inner[()] if split.how == "together" else {name: inner[()]}
    return keys


def _built_entries(model: type[Saved], start: tuple[Any, ...], rows: Rows) -> list[Any]:
    entries = {each.id: each for each in start}
    for entry, inner in sorted(_by_first_step(rows).items()):
        if inner.get((), entry in entries or ABSENT) is ABSENT:
            entries.pop(entry, None)
        else:
            named = {"id": entry} if "id" in model.model_fields else {}
            entries[entry] = _built(model, entries.get(entry), inner) | named
    # An entry that the order does not know of goes to the end.
    order = [*_unless_absent(rows.get((), ABSENT), ()), *entries]
    return [entries[entry] for entry in dict.fromkeys(order) if entry in entries]
