"""The journal read as a story: its evenings, what stands out, and what was taken back."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.journal import BETWEEN_EVENINGS, MARKS, Entry, Journal, as_json

_STORY = {
    "add_hero",
    "award_link",
    "award_redraw",
    "draw_from",
    "end_moment",
    "full_rest",
    "prepare",
    "resolve_major_time",
    "set_moment",
    "story_event",
    "train",
    "use_ability",
    "use_item",
}
_AT = re.compile(rb'", "at": "([^"]+)"')
_DAY_SEARCH = re.compile(r"\bday ([0-9]{1,6})\b")


class Evening(NamedTuple):
    lines: range
    began: datetime | None  # None for the lines that were written before they had a time

    @property
    def date(self) -> date | None:
        return self.began.astimezone().date() if self.began else None

    @property
    def title(self) -> str:
        return day.strftime(f"%A {day.day} %B %Y") if (day := self.date) else "Earlier"


class Selection(NamedTuple):
    hero: str | None = None
    evening: Evening | None = None
    day: int | None = None
    words: str = ""
    bookkeeping: bool = True


def is_story(entry: Entry) -> bool:
    if entry.mark == "note" or entry.facts.outcome in ("success", "failure"):
        return True
    return entry.kind in _STORY and not entry.aside and entry.mark != "correction"


class Diary:
    """It decodes few lines, since there may be tens of thousands. Make a new one after a change."""

    def __init__(self, journal: Journal, earlier: "Diary | None" = None) -> None:
        """What an `earlier` diary of the same journal knows of the evenings that are over is kept."""
        self.journal = journal
        self._times: dict[int, datetime | None] = {}
        same = earlier and earlier.journal is journal
        self._over = (
            [each for each in earlier.evenings[:-1] if each.lines.stop < len(journal)]
            if earlier and same
            else []
        )
        self._days: dict[range, set[int]] = earlier._days if earlier and same else {}

    @cached_property
    def evenings(self) -> list[Evening]:
        """Oldest first."""
        if not (count := len(self.journal)):
            return []
        first = self._over[-1].lines.stop if self._over else 0
        starts = [first, *self._breaks(first, count - 1)]
        return self._over + [
            Evening(range(*ends), self._time(ends[0]))
            for ends in zip(starts, [*starts[1:], count], strict=True)
        ]

    def days(self, evening: Evening | None = None) -> list[int]:
        return sorted(set().union(*map(self._days_of, [evening] if evening else self.evenings)))

    @cached_property
    def taken_back(self) -> set[int]:
        """The numbers of the lines that were undone, and not redone."""
        return self.taken_back_from(0)

    def taken_back_from(self, first: int) -> set[int]:
        """Right from that line on, and quicker."""
        struck: set[int] = set()
        groups: list[list[int]] = []
        echoes = [
            number for number, line in enumerate(self.journal.lines[first:], first) if b'done", "text' in line
        ]
        skipped = set(echoes)
        for number in echoes:
            if (echo := self.journal[number]).mark == "undone":
                groups.append(self._undone_by(number, echo.text, skipped))
                struck.update(groups[-1])
                skipped.update(groups[-1])
            elif echo.mark == "redone" and groups:
                struck.difference_update(groups[-1])
                skipped.difference_update(groups.pop())
        return struck

    def newest_first(self, selection: Selection) -> Iterator[int]:
        wanted = _test_for(selection)
        for number in reversed(selection.evening.lines if selection.evening else range(len(self.journal))):
            if wanted(self.journal, number) and (
                selection.bookkeeping or (is_story(self.journal[number]) and number not in self.taken_back)
            ):
                yield number

    def entries(self, selection: Selection) -> list[Entry]:
        return [self.journal[number] for number in self.newest_first(selection)][::-1]

    def _days_of(self, evening: Evening) -> set[int]:
        if not (days := self._days.get(evening.lines)):
            lines = self.journal.lines[evening.lines.start : evening.lines.stop]
            days = {int(start[8:].partition(b",")[0]) for start in {line[:15] for line in lines}}
            if evening is not self.evenings[-1]:
                self._days[evening.lines] = days
        return days

    def _time(self, number: int) -> datetime | None:
        if number not in self._times:
            found = _AT.search(self.journal.lines[number])
            self._times[number] = _parsed(found[1]) if found else None
        return self._times[number]

    def _breaks(self, first: int, last: int) -> Iterator[int]:
        """Time runs forward, so a stretch that is short as a whole holds no break."""
        began = self._time(first)
        ended = self._time(last)
        if began == ended or (began and ended and abs(ended - began) < BETWEEN_EVENINGS):
            return
        if last - first == 1:
            yield last
        else:
            yield from self._breaks(first, (first + last) // 2)
            yield from self._breaks((first + last) // 2, last)

    def _undone_by(self, echo: int, text: str, skipped: set[int]) -> list[int]:
        """An undo quotes the newest lines that still stood."""
        undone = []
        for number in range(echo - 1, -1, -1):
            if number not in skipped:
                if not text.endswith(said := self.journal[number].text):
                    break
                undone.append(number)
                if not (text := text.removesuffix(said).removesuffix(" ")):
                    break
        return undone


@lru_cache(maxsize=64)
def _parsed(time: bytes) -> datetime | None:
    try:
        return datetime.fromisoformat(time.decode()) if time.endswith(b"Z") else None
    except ValueError:  # part of an unknown key
        return None


def _test_for(selection: Selection) -> Callable[[Journal, int], bool]:
    """A rough look at the encoded line spares decoding most of them."""
    typed = searchable(selection.words)
    days = {int(day) for day in _DAY_SEARCH.findall(typed)}
    words = _DAY_SEARCH.sub("", typed).split()
    hero = selection.hero
    starts = tuple(b'{"day": %d,' % day for day in (days or ([selection.day] if selection.day else [])))
    quoted = as_json(hero).encode() if hero else b""
    labels = searchable(" ".join(f"{label}:" for label in MARKS.values()))
    needles = [word for word in words if word not in labels and "\\" not in word]

    def wanted(journal: Journal, number: int) -> bool:
        line = journal.lines[number]
        if quoted not in line or (starts and not line.startswith(starts)):
            return False
        if needles:
            rough = searchable(line.decode().replace('\\"', '"'))
            if not all(needle in rough for needle in needles):
                return False
        entry = journal[number]
        text = searchable(entry.marked_text) if words else ""
        return (
            hero in (None, *entry.heroes)
            and selection.day in (None, entry.day)
            and all(word in text for word in words)
        )

    return wanted
