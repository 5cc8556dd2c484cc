"""The journal's lines from JSON values, and back to bytes."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Annotated, Any

from pydantic import FailFast, TypeAdapter, ValidationError

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain, shown
from rhun_desktop.model.line import Facts, Line
from rhun_desktop.model.unknown import Unknown, cannot_keep
from rhun_desktop.storage.decoding import Unreadable
from rhun_desktop.storage.migrations import plain

# For each kind of value, the keys that a file has for it, with their defaults.
KEYS: dict[type, dict[str, Any]] = {
    kind: {key.name: key.default for key in fields(kind) if key.name != "unknown"} for kind in (Line, Facts)
}
_VALUES = {kind: attrgetter(*keys) for kind, keys in KEYS.items()}
_ALWAYS_WRITTEN = {"id", "day", "scene", "heroes", "mark", "text"}


@cache
def _reader() -> TypeAdapter[list[Line]]:
    return TypeAdapter(Annotated[list[Line], FailFast()])


def refuse_too_many(given: Any) -> None:
    """Before any time is spent on them."""
    if isinstance(given, list) and len(given) > limits.JOURNAL_LINES:
        raise Unreadable(f"Journal: has more than the limit of {limits.JOURNAL_LINES:,} lines.")


def read_lines(given: Any) -> list[Line]:
    """Raises Unreadable."""
    if not isinstance(given, list):
        raise Unreadable(f"Journal: must be a list in [ ], not {shown(given)}.")
    plain.give_ids(plain.groups(given))
    if fault := cannot_keep(_gather_unknown_keys(given)):
        raise Unreadable(fault)
    try:
        lines = _reader().validate_python(given)
    except ValidationError as error:
        raise Unreadable(explain(error, {"journal": given}, ("journal",))) from None
    ids = Counter(line.id for line in lines)
    if len(ids) < len(lines):
        raise Unreadable(f"Journal: has the id {shown(ids.most_common(1)[0][0])} twice.")
    return lines


def _gather_unknown_keys(lines: list[Any]) -> Iterator[Unknown]:
    """Move each group's unknown keys into its `unknown`, and yield them."""
    for number, line in enumerate(lines):
        if isinstance(line, dict):
            if not line.keys() <= KEYS[Line].keys():
                yield from _gathered(line, Line, ("journal", number))
            if isinstance(line.get("facts"), dict):
                yield from _gathered(line["facts"], Facts, ("journal", number, "facts"))


def _gathered(group: dict[str, Any], kind: type, path: tuple[str | int, ...]) -> list[Unknown]:
    unknown = {key: group.pop(key) for key in list(group) if key not in KEYS[kind]}
    if unknown:
        group["unknown"] = unknown
    return [Unknown(path, group, key, value) for key, value in unknown.items()]


def _written(value: Line | Facts | datetime) -> Any:
    """Without most keys that hold their default, since a journal has tens of thousands of lines."""
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    keys = {
        key: item
        for (key, default), item in zip(KEYS[type(value)].items(), _VALUES[type(value)](value), strict=True)
        if (item is not default and item != default) or key in _ALWAYS_WRITTEN
    }
    return keys | value.unknown if value.unknown else keys


as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_written).encode


class LineCache:
    """Encodes each line once, so that a long journal costs little to save."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Line, bytes]] = {}
        self._last: tuple[list[Line], list[bytes]] = ([], [])
        self.size = 0  # in bytes, of the lines last asked for

    def encoded(self, lines: list[Line]) -> list[bytes]:
        last_lines, last_found = self._last
        found = list(last_found) if lines[: len(last_lines)] == last_lines else []  # it has only grown
        for line in lines[len(found) :]:
            known = self._known.get(line.id)
            if not known or known[0] is not line:
                known = (line, as_json(line).encode())
                self._known[line.id] = known
            found.append(known[1])
        self._last = list(lines), found
        self.size = sum(map(len, found))
        return found
