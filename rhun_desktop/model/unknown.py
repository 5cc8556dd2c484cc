"""Keys that the app does not know are kept through a save, so they too need limits."""

import json
import re
from collections.abc import Iterable, Iterator
from operator import is_
from typing import Any, NamedTuple, cast

from rhun_desktop.model import limits
from rhun_desktop.model.faults import place, shown
from rhun_desktop.model.fields import Saved, T

_SET_ASIDE = re.compile(r"_v\d$")  # the ending that a migration gives a key whose name it needs

KeyPath = tuple[int | str, ...]

_pieces = json.JSONEncoder(ensure_ascii=False, allow_nan=False, indent=2).iterencode


class Unknown(NamedTuple):
    path: KeyPath  # from the table to the key's owner
    owner: object
    key: str
    value: Any

    def named(self, data: Any) -> str:
        where = place(self.path, data)
        return f"The key {shown(self.key)}{f' in {where}' if where else ''}"


def unknown_keys(value: object, path: KeyPath = ()) -> Iterator[Unknown]:
    if isinstance(value, Saved):
        yield from (Unknown(path, value, *item) for item in (value.model_extra or {}).items())
        for field, item in value.__dict__.items():
            if isinstance(item, Saved | tuple):
                yield from unknown_keys(item, (*path, field))
            elif isinstance(item, dict):
                for key, inner in item.items():
                    yield from unknown_keys(inner, (*path, field, key))
    elif isinstance(value, tuple):
        for number, item in enumerate(value):
            yield from unknown_keys(item, (*path, number))


def without_unknown_keys(value: T) -> T:
    """The very same value, if it has none."""
    if isinstance(value, tuple):
        items = tuple(map(without_unknown_keys, value))
        return value if all(map(is_, items, value)) else cast(T, items)
    if not isinstance(value, Saved | dict):
        return value
    before = value if isinstance(value, dict) else vars(value)
    known = {key: without_unknown_keys(item) for key, item in before.items()}
    if all(map(is_, known.values(), before.values())) and not getattr(value, "model_extra", None):
        return value
    return cast(T, known if isinstance(value, dict) else value.model_construct(**known))


def cannot_keep(keys: Iterable[Unknown], data: Any = None) -> str | None:
    """Why a file with these keys could not be read back, if it could not. `data` names their places."""
    room = limits.UNKNOWN_BYTES
    for number, unknown in enumerate(keys, 1):
        # The ending that a migration adds is free, or a file at the limit would no longer open.
        depth = len(unknown.path)
        item = {_SET_ASIDE.sub("", unknown.key): unknown.value}
        if _deeper_than(limits.NESTING - depth, item):
            return f"{unknown.named(data)} is nested deeper than the limit of {limits.NESTING}."
        try:
            for piece in _pieces(item):
                room -= len(piece.encode()) + 2 * depth * piece.count("\n")
                if room < 0 or number > limits.UNKNOWN_KEYS:
                    most = f"{limits.UNKNOWN_KEYS:,} keys or {limits.UNKNOWN_BYTES // 1000} kB"
                    return (
                        f"{unknown.named(data)} is unknown, and unknown keys are over their limit of {most}."
                    )
        except (ValueError, TypeError):
            return f"{unknown.named(data)} holds a broken character or a value that JSON does not allow."
    return None


def _deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list | tuple):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels < 1 or any(_deeper_than(levels - 1, item) for item in items)
