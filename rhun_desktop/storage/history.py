"""Undo and Redo between one evening and the next. Each step is kept as what it changes."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from rhun_desktop.model.fields import Saved
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Entry, Rewrite
from rhun_desktop.model.table import Table
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import encode, write_aside

HISTORY = "undo.jsonl"
KEPT_STEPS = 200

S = TypeVar("S", bound=Saved)
_Bags = dict[str, dict[str, int]]


class Step(NamedTuple):
    table: Table  # where undo, or redo, leads
    text: str
    heroes: tuple[str, ...] = ()
    overwrites_hero: bool = False
    private: bool = False
    lines: tuple[bytes, ...] = ()  # of the journal, which another writer lost and this brings back
    by_hand: tuple[str, ...] = ()  # heroes whose real bag it confirmed or recounted
    real_bags: _Bags | None = None  # what they hold, if a later confirmation was undone
    rewrites: tuple[Rewrite, ...] = ()  # of a note


class _KeptStep(BaseModel):
    model_config = ConfigDict(defer_build=True)

    table: dict[str, Any]
    seats: list[tuple[int | None, dict[str, Any]]]  # for each hero: whom it builds on, and what differs
    about: tuple[
        str,
        tuple[str, ...],
        bool,
        bool,
        tuple[bytes, ...],
        tuple[str, ...],
        _Bags | None,
        tuple[Rewrite, ...],
    ]


class HistoryFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / HISTORY
        self._lines: dict[tuple[int, int], tuple[Step, Table, bytes]] = {}  # each step is encoded once

    def read(self, table: Table) -> tuple[list[Step], list[Step]]:
        """The steps to undo and to redo. None, if they are damaged or lead from another table."""
        try:
            head, _, body = read_bytes(self._path).partition(b"\n")
            check, undoable = json.loads(head)
            if check != zlib.crc32(body, zlib.crc32(encode(table))):
                return [], []
            lines = body.splitlines()
            return _steps(table, lines[:undoable]), _steps(table, lines[undoable:])
        except (FileError, ValueError, TypeError, LookupError, RecursionError):
            return [], []

    def write(self, table: Table, undo: Sequence[Step], redo: Sequence[Step]) -> None:
        earlier = self._lines
        self._lines = {}
        lines = []
        for steps in (undo, redo):
            start = table
            for step in reversed(steps):
                key = (id(step), id(start))
                self._lines[key] = earlier.get(key) or (step, start, _line(step, start))
                lines.append(self._lines[key][-1])
                start = step.table
        body = b"\n".join(lines)
        head = json.dumps([zlib.crc32(body, zlib.crc32(encode(table))), len(undo)])
        write_aside(self._path, b"\n".join((head.encode(), body)))


def _line(step: Step, start: Table) -> bytes:
    places = {hero.id: place for place, hero in enumerate(start.heroes)}
    seats = []
    for hero in step.table.heroes:
        place = places.get(hero.id)
        seats.append((place, _changes(hero, None if place is None else start.heroes[place])))
    table = _changes(step.table.but(heroes=start.heroes), start)
    return _KeptStep(table=table, seats=seats, about=step[1:]).model_dump_json().encode()


def _changes(value: S, start: S | None) -> dict[str, Any]:
    """Unknown keys come along every time, since one may have been taken away."""
    keys = (
        {key for key, item in value.__dict__.items() if not start or item != start.__dict__[key]}
        if value is not start
        else set()
    )
    return (value.model_dump(mode="json", include=keys) if keys else {}) | (value.model_extra or {})


def _steps(table: Table, lines: Sequence[bytes]) -> list[Step]:
    steps = []
    for kept in map(_KeptStep.model_validate_json, lines):
        heroes = tuple(
            _hero(None if place is None else table.heroes[place], keys) for place, keys in kept.seats
        )
        table = Table.model_validate({**table.__dict__, "heroes": heroes, **kept.table})
        steps.append(Step(table, *kept.about))
        for line in filter(None, (*steps[-1].lines, *(new for _, _, new in steps[-1].rewrites))):
            Entry.model_validate_json(line)
    return steps[::-1]


def _hero(start: Hero | None, changes: dict[str, Any]) -> Hero:
    if start and not changes and not start.model_extra:
        return start
    return Hero.model_validate({**(start.__dict__ if start else {}), **changes})
