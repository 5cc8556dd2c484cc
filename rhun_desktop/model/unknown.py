"""Keys that the app does not know are kept through a save, so they too need limits."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.faults import place, shown
from rhun_desktop.model.fields import Saved

SET_ASIDE = {1: "_v1", 2: "_v2"}  # by version, the ending for a key whose name the next version took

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


def cannot_keep(keys: Iterable[Unknown], data: Any = None) -> str | None:
    """Why a file with these keys could not be read back, if it could not. `data` names their places."""
    room = limits.UNKNOWN_BYTES
    for number, unknown in enumerate(keys, 1):
        # The ending that a migration adds is free, or a file at the limit would no longer open.
        depth = len(unknown.path)
        item = {unknown.key.removesuffix(SET_ASIDE[2]).removesuffix(SET_ASIDE[1]): unknown.value}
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
