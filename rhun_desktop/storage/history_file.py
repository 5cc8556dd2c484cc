"""Undo and Redo between one evening and the next. Each step is kept as what it changes."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_json

from rhun_desktop.model.rows import ABSENT, changed_rows, with_rows
from rhun_desktop.model.table import Table
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history import Step, Steps
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_aside

HISTORY = "undo steps.jsonl"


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
    rows = [
        [each.key] if each.after is ABSENT else [each.key, each.after]
        for each in changed_rows(start, step.table)
    ]
    return to_json([rows, step[1:]])


def _steps(table: Table, lines: Sequence[bytes]) -> list[Step]:
    steps = []
    for rows, about in map(json.loads, lines):
        table = with_rows(table, {tuple(key): row[0] if row else ABSENT for key, *row in rows})
        steps.append(_adapter().validate_python([table, *about]))
    return steps[::-1]
