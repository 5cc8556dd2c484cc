"""The journal: what happened, in sentences. It lives outside the snapshots, so undo never shortens it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Day, Folded, Label, Lines, Saved, at_most
from rhun_desktop.model.words import Scene

Mark = Annotated[Literal["", "override", "correction", "undone", "redone", "note"], Folded]
MARKS: dict[Mark, str] = {
    "override": "Allowed anyway",
    "correction": "Correction",
    "undone": "Undone",
    "redone": "Redone",
    "note": "Note",
}

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Entry(Saved):
    day: Day = 1
    scene: Scene = "morning"
    heroes: Annotated[tuple[Label, ...], at_most(limits.HEROES)] = ()
    mark: Mark = ""
    text: Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines]

    @property
    def marked_text(self) -> str:
        return f"{MARKS[self.mark]}: {self.text}" if self.mark else self.text

    def encoded(self) -> bytes:
        return _encode({**self.__dict__, **(self.model_extra or {})}).encode()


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

    def matching(self, hero: str | None = None, words: str = "", start: int = 0) -> list[int]:
        """The numbers of the entries about `hero` that contain every one of `words`."""
        wanted = words.casefold().split()
        numbers = range(start, len(self))
        if not hero and not wanted:
            return list(numbers)
        # A rough look at the encoded line spares decoding most of them.
        marks = " ".join(f"{label}:" for label in MARKS.values()).casefold()
        parts = [word for word in wanted if word not in marks]
        needles = [_encode(part)[1:-1].casefold() for part in (*parts, hero or "")]
        found = []
        for number in numbers:
            rough = self.lines[number].decode().casefold()
            if all(needle in rough for needle in needles):
                entry = self[number]
                text = entry.marked_text.casefold()
                if (not hero or hero in entry.heroes) and all(word in text for word in wanted):
                    found.append(number)
        return found
