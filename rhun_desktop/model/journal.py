"""The journal: what happened, in sentences. It lives outside the snapshots, so undo never shortens it."""

import heapq
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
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
    Whole,
    at_most,
)
from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.terms import Outcome, Scene, Stage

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
Total = Annotated[int, Field(ge=-limits.TOTAL, le=limits.TOTAL), Whole]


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

    @property
    def marked_text(self) -> str:
        return f"{MARKS[self.mark]}: {self.text}" if self.mark else self.text

    def encoded(self) -> bytes:
        return as_json(self).encode()


def _time_of(line: bytes) -> datetime:
    return Entry.model_validate_json(line).at or datetime.min.replace(tzinfo=UTC)


class Journal:
    """Entries are held as the bytes that the file needs, so a long journal costs nothing to save."""

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.lines = list(lines)
        self.size = sum(map(len, self.lines))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Entry:
        return Entry.model_validate_json(self.lines[index])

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
        """Our lines that `other` has lost. One that it has only archived or reworded is not lost."""
        if other.lines[: len(self)] == self.lines:
            return ()
        theirs, shared = Counter(other.lines), False
        missing: list[bytes] = []
        for line in self.lines:
            if theirs[line]:
                theirs[line] -= 1
                if not shared:  # what comes before their first line is archived
                    missing, shared = [], True
            else:
                missing.append(line)
        if not shared and other.lines:
            missing = [line for line in missing if _time_of(line) >= _time_of(other.lines[0])]
        new = Journal(theirs.elements() if missing else ())
        times = {each.at for each in new if each.mark == "note" and each.at}
        return tuple(
            line
            for line, each in zip(missing, Journal(missing), strict=True)
            if each.mark != "note" or each.at not in times
        )

    def with_lines(self, lines: Sequence[bytes]) -> "Journal":
        """With these back in their place in time."""
        cut = len(self)
        while cut and _time_of(self.lines[cut - 1]) > _time_of(lines[0]):
            cut -= 1
        return Journal([*self.lines[:cut], *heapq.merge(self.lines[cut:], lines, key=_time_of)])

    def shared_with(self, hero: str) -> "Journal":
        """The lines that go home with this hero."""
        return Journal(self.lines[number] for number in self.matching(hero) if not self[number].private)

    def matching(self, hero: str | None = None, words: str = "", start: int = 0) -> list[int]:
        """The numbers of the entries about `hero` that contain every one of `words`."""
        wanted = searchable(words).split()
        numbers = range(start, len(self))
        if not hero and not wanted:
            return list(numbers)
        # A rough look at the encoded line spares decoding most of them.
        marks = " ".join(f"{label}:" for label in MARKS.values()).casefold()
        parts = [word for word in wanted if word not in marks and "\\" not in word]
        needles = [*parts, searchable(as_json(hero or "")[1:-1].replace('\\"', '"'))]
        found = []
        for number in numbers:
            rough = searchable(self.lines[number].decode().replace('\\"', '"'))
            if all(needle in rough for needle in needles):
                entry = self[number]
                text = searchable(entry.marked_text)
                if (not hero or hero in entry.heroes) and all(word in text for word in wanted):
                    found.append(number)
        return found
