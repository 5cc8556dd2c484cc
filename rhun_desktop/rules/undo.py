"""Undo and Redo. A step holds the rows that it changed, so no rule needs an inverse."""

from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import Placed
from rhun_desktop.model.rows import ABSENT, PRESENT, Key, RowChange, rows_of, with_rows
from rhun_desktop.model.stamps import JOURNAL, Copy, digest, entries_along, is_order
from rhun_desktop.model.table import Table
from rhun_desktop.rules.refusal import Refusal

MOST_STEPS = 2_000


class StepRow(NamedTuple):
    key: Key
    expected: str  # the digest of the value that the step left there
    was_there: bool
    value: Any


class StepNote(NamedTuple):
    id: str
    expected: str
    placed: Placed | None


class Step(NamedTuple):
    """The way back. Undoing it gives another, which is the way forward again."""

    id: str  # new whenever it changes, by which the history keeps it
    gesture: str
    heroes: tuple[str, ...]
    private: bool
    rows: tuple[StepRow, ...] = ()
    notes: tuple[StepNote, ...] = ()
    by_hand: tuple[str, ...] = ()  # heroes whose real bag it confirmed or recounted
    real_bags: dict[str, dict[str, int]] | None = None  # what they hold, if a later confirmation was undone

    def leading_back(self, changes: Iterable[RowChange]) -> "Step":
        rows = (
            StepRow(key, _print(after), before is not ABSENT, None if before is ABSENT else before)
            for key, before, after in changes
        )
        return self._replace(id=new_id(), rows=tuple(rows))


class Steps:
    def __init__(self) -> None:
        self.undo: deque[Step] = deque(maxlen=MOST_STEPS)
        self.redo: list[Step] = []

    def take_over(self, undo: list[Step], redo: list[Step]) -> None:
        """Those that were kept from an earlier opening."""
        self.redo = self.redo if self.undo else redo
        self.undo = deque([*undo, *self.undo], MOST_STEPS)


class Retraced(NamedTuple):
    table: Table
    notes: dict[str, Placed | None]
    left: list[Key]  # rows that somebody else has changed since, which stay
    with_writing: list[Key]  # entries that go, although they were written in since


def retraced(step: Step, copy: Copy, writer: str) -> Retraced:
    """Where the step leads from here. Raises a Refusal."""
    now = rows_of(copy.table)
    expected = {row.key: row.expected for row in step.rows}
    going = {row.key for row in step.rows if not row.was_there and now.get(row.key) is PRESENT}
    touched = {
        *expected,
        *(key for key in (now if going else ()) if not going.isdisjoint(entries_along(key))),
    }
    changed = {
        key for key in touched if not is_order(key) and _print(now.get(key, ABSENT)) != expected.get(key)
    }
    left, with_writing = set(), set()
    for key in changed:
        stamp = copy.stamps.rows.get(key)
        entry = next((each for each in entries_along(key) if each in going), None)
        if entry and stamp and stamp.writer == writer:
            with_writing.add(entry)
        else:
            left.add(entry or key)
    rows = {
        row.key: row.value if row.was_there else ABSENT
        for row in step.rows
        if row.key not in left and left.isdisjoint(entries_along(row.key))
    }
    here = copy.journal.placed({note.id for note in step.notes})
    notes = {note.id: note.placed for note in step.notes if note_print(here[note.id]) == note.expected}
    left |= {(JOURNAL, line_id) for line_id in here.keys() - notes.keys()}
    try:
        return Retraced(with_rows(copy.table, rows), notes, sorted(left), sorted(with_writing - left))
    except ValidationError:
        raise Refusal("That step no longer fits what has been changed elsewhere since.") from None


def note_print(placed: Placed | None) -> str:
    return digest(placed and (placed.line.text, placed.line.private))


def _print(value: Any) -> str:
    """The swaps that a real bag needs follow from each Undo, so they are no sign of another writer."""
    return digest(value | {"swaps": None} if isinstance(value, dict) and "swaps" in value else value)
