"""Undo and Redo between one evening and the next. Each step is kept as what it changes."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from rhun_desktop.model.fields import Saved
from rhun_desktop.model.table import Table
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history import Step, Steps
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_aside

HISTORY = "undo.jsonl"
_LONG_LISTS = ("heroes", "pages", "prepared")  # of these, too, only what differs is kept

_Keys = dict[str, Any]
_Item = tuple[int | None, _Keys]  # the item that it builds on, and what differs


@cache
def _adapter() -> TypeAdapter[Step]:
    return TypeAdapter(Step)


class HistoryFile:
    """The steps belong to one state of the table's file, so a save takes three moves.

    `prepare` the next steps, replace the table's file, `commit`. A crash at any point leaves steps that fit.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / HISTORY
        self._next = folder / f"next {HISTORY}"
        self._lines: dict[tuple[int, int], tuple[Step, Table, bytes]] = {}  # each step is encoded once

    def read(self, file: bytes, table: Table) -> Steps | None:
        """The steps that were kept for a file of these bytes, unless they are damaged."""
        if steps := _read(self._next, file, table):
            self.commit()
        return steps or _read(self._path, file, table)

    def prepare(self, file: bytes, table: Table, steps: Steps) -> None:
        earlier = self._lines
        self._lines = {}
        lines = []
        for some in steps:
            start = table
            for step in reversed(some):
                key = (id(step), id(start))
                self._lines[key] = earlier.get(key) or (step, start, _line(step, start))
                lines.append(self._lines[key][-1])
                start = step.table
        body = b"\n".join(lines)
        head = json.dumps([zlib.crc32(body, zlib.crc32(file)), len(steps.undo)])
        write_aside(self._next, b"\n".join((head.encode(), body)))

    def commit(self) -> None:
        with suppress(OSError):
            self._next.replace(self._path)


def _read(path: Path, file: bytes, table: Table) -> Steps | None:
    try:
        head, _, body = read_bytes(path).partition(b"\n")
        check, undoable = json.loads(head)
        if check != zlib.crc32(body, zlib.crc32(file)):
            return None
        lines = body.splitlines()
        return Steps(_steps(table, lines[:undoable]), _steps(table, lines[undoable:]))
    except (FileError, ValueError, TypeError, LookupError, RecursionError):
        return None


def _line(step: Step, start: Table) -> bytes:
    lists = {
        key: _items(getattr(step.table, key), getattr(start, key))
        for key in _LONG_LISTS
        if getattr(step.table, key) is not getattr(start, key)
    }
    keys = _changes(step.table.but(**{key: getattr(start, key) for key in lists}), start)
    return to_json([keys, lists, step[1:]])


def _items(items: Sequence[Saved], earlier: Sequence[Saved]) -> list[_Item]:
    """Each builds on itself if it has only moved, or else on the one that had its place."""
    places = {id(item): place for place, item in enumerate(earlier)}
    found: list[_Item] = []
    for place, item in enumerate(items):
        base = places.get(id(item), place if place < len(earlier) else None)
        found.append((base, _changes(item, None if base is None else earlier[base])))
    return found


def _changes(value: Saved, start: Saved | None) -> _Keys:
    """Unknown keys come along every time, since one may have been taken away."""
    keys = {key for key, item in vars(value).items() if not start or item != vars(start)[key]}
    return (value.model_dump(mode="json", include=keys) if keys else {}) | (value.model_extra or {})


def _steps(table: Table, lines: Sequence[bytes]) -> list[Step]:
    steps = []
    for keys, lists, about in map(json.loads, lines):
        for key, items in lists.items():
            earlier = getattr(table, key)
            keys[key] = [_built_on(None if base is None else earlier[base], item) for base, item in items]
        table = Table.model_validate(vars(table) | keys)
        steps.append(_adapter().validate_python([table, *about]))
    return steps[::-1]


def _built_on(start: Saved | None, changes: _Keys) -> Saved | _Keys:
    if not start:
        return changes
    return vars(start) | changes if changes or start.model_extra else start
