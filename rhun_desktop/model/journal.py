"""The journal: what happened, in sentences. It lives outside the snapshots, so undo never shortens it."""

import heapq
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Day,
    Folded,
    Id,
    Lines,
    OneLine,
    OptionalName,
    Saved,
    Target,
    Total,
    at_most,
)
from rhun_desktop.model.terms import Outcome, Scene, Stage

BETWEEN_EVENINGS = timedelta(hours=6)
NOTE_REWORDED, NOTE_DELETED = "reword_note", "delete_note"

Rewrite = tuple[int, bytes | None, bytes | None]  # a line's number, the line, and what takes its place
Mark = Annotated[Literal["", "override", "correction", "undone", "redone", "note"], Folded]
MARKS: dict[Mark, str] = {
    "override": "Allowed anyway",
    "correction": "Correction",
    "undone": "Undone",
    "redone": "Redone",
    "note": "Note",
}


def _written_time(value: Any) -> Any:
    try:
        time = value if isinstance(value, datetime) else datetime.fromisoformat(value.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (AttributeError, ValueError, OverflowError):
        raise ValueError("must be a time such as 2027-03-14T19:30:00Z") from None


Time = Annotated[datetime, BeforeValidator(_written_time)]


class Sparse(Saved):
    """Written without the keys that hold their default, since a journal has tens of thousands of lines."""

    always_written: ClassVar[frozenset[str]] = frozenset()

    def written(self) -> dict[str, Any]:
        defaults = defaults_of(type(self))
        kept = {key: value for key, value in self.__dict__.items() if value != defaults.get(key, ...)}
        return kept | (self.model_extra or {})


@cache
def defaults_of(model: type[Sparse]) -> dict[str, Any]:
    """Of the keys that may be left out."""
    fields = model.model_fields.items()
    return {
        key: field.get_default(call_default_factory=True)
        for key, field in fields
        if key not in model.always_written
    }


def _as_json(value: Sparse | datetime) -> Any:
    return value.written() if isinstance(value, Sparse) else value.isoformat().replace("+00:00", "Z")


as_json = json.JSONEncoder(ensure_ascii=False, default=_as_json).encode


class Facts(Sparse):
    """How a Performance ended, as far as that is known."""

    pathway: Id | None = None
    stage: Stage | None = None
    target: Target | None = None
    tokens: Annotated[tuple[Id, ...], at_most(limits.BAG)] = ()  # by slot
    total: Total | None = None
    outcome: Outcome | None = None


class Entry(Sparse):
    always_written = frozenset(("day", "scene", "heroes", "mark", "text"))

    day: Day = 1
    scene: Scene = "morning"
    heroes: Annotated[tuple[OptionalName, ...], at_most(limits.HEROES)] = ()
    mark: Mark = ""
    text: Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines]
    at: Time | None = None
    kind: Annotated[str, Field(max_length=limits.ID), Folded, OneLine] = ""  # the action that wrote it
    facts: Facts = Field(default_factory=Facts)
    private: bool = False
    aside: bool = False  # bookkeeping that followed from the line before

    @property
    def marked_text(self) -> str:
        return f"{MARKS[self.mark]}: {self.text}" if self.mark else self.text

    def encoded(self) -> bytes:
        return as_json(self).encode()


@lru_cache(maxsize=2048)
def entry_in(line: bytes) -> Entry:
    return Entry.model_validate_json(line)


def _time_of(line: bytes) -> datetime:
    return entry_in(line).at or datetime.min.replace(tzinfo=UTC)


class Journal:
    """Entries are held as the bytes that the file needs, so a long journal costs nothing to save."""

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.lines = list(lines)
        self.size = sum(map(len, self.lines))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Entry:
        return entry_in(self.lines[index])

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry.model_validate_json, self.lines)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.lines.append(entry.encoded())
            self.size += len(self.lines[-1])

    def reword_last(self, entries: Sequence[Entry]) -> None:
        """Put `entries` in the place of as many of the newest."""
        for _ in entries:
            self.size -= len(self.lines.pop())
        self.add(entries)

    def missing_from(self, other: "Journal") -> tuple[bytes, ...]:
        """Our lines that `other` has lost. One that it has archived, or changed on purpose, is not lost."""
        if other.lines[: len(self)] == self.lines:
            return ()
        theirs = Counter(other.lines)
        missing = []
        for line in self.lines[self._archived_from(other) :]:
            if theirs[line]:
                theirs[line] -= 1
            else:
                missing.append(line)
        new = list(Journal(theirs.elements() if missing else ()))
        notes_changed = any(each.kind in (NOTE_REWORDED, NOTE_DELETED) for each in new)

        def changed(line: bytes) -> bool:
            entry = entry_in(line)
            if entry.mark in ("note", "undone", "redone"):
                return notes_changed or any(
                    (each.mark, each.at) == (entry.mark, entry.at) != (entry.mark, None) for each in new
                )
            # Typing on rewrites the newest line, with a later time.
            typed = line is self.lines[-1] and entry.kind.startswith("edit_") and entry.at
            same = (each for each in new[:1] if (each.kind, each.heroes) == (entry.kind, entry.heroes))
            return bool(typed) and any(_time_of(each.encoded()) >= _time_of(line) for each in same)

        return tuple(line for line in missing if not changed(line))

    def _archived_from(self, other: "Journal") -> int:
        """How many of our oldest lines it may have archived. What stays after an archive is still long."""
        if len(other) < limits.ARCHIVE_AT_LINES // 2 and other.size < limits.ARCHIVE_AT_BYTES // 10:
            return 0
        if other.lines[0] in self.lines:
            return self.lines.index(other.lines[0])
        return bisect_left(self.lines, _time_of(other.lines[0]), key=_time_of)

    def lacking(self, lines: Sequence[bytes]) -> list[bytes]:
        here = set(self.lines) if lines else ()
        return [line for line in lines if line not in here]

    def rewritten(self, changes: Sequence[Rewrite]) -> "Journal":
        lines = self.lines.copy()
        for number, old, new in changes:
            if old and lines[number : number + 1] == [old]:
                lines[number : number + 1] = [new] if new else []
            elif old and old in lines:  # an archive has moved it
                lines[lines.index(old) : lines.index(old) + 1] = [new] if new else []
            elif new and not old:
                fits = number <= len(lines) and (not number or _time_of(lines[number - 1]) <= _time_of(new))
                lines = (
                    [*lines[:number], new, *lines[number:]]
                    if fits
                    else Journal(lines).with_lines([new]).lines
                )
        return Journal(lines)

    def with_lines(self, lines: Sequence[bytes]) -> "Journal":
        """With these back in their place in time."""
        cut = len(self)
        while cut and _time_of(self.lines[cut - 1]) > _time_of(lines[0]):
            cut -= 1
        return Journal([*self.lines[:cut], *heapq.merge(self.lines[cut:], lines, key=_time_of)])
