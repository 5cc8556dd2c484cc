"""A journal falls into evenings, in real time. One can be given a name."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from rhun_desktop.model.fields import Name, Saved
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Time

BETWEEN_EVENINGS = timedelta(hours=6)
_SLACK = BETWEEN_EVENINGS / 2


class EveningName(Saved):
    at: Time  # any time in that evening
    name: Name

    @property
    def id(self) -> str:
        return self.at.isoformat()


class Evening(NamedTuple):
    lines: range
    began: datetime | None  # None for the lines that were written before they had a time
    name: str = ""

    @property
    def date(self) -> date | None:
        return self.began.astimezone().date() if self.began else None

    @property
    def when(self) -> str:
        day = self.date
        return day.strftime(f"%A {day.day} %B %Y") if day else "Earlier"

    @property
    def title(self) -> str:
        return f"{self.name} · {self.when}" if self.name else self.when


def evenings_in(
    journal: Journal, names: Sequence[EveningName] = (), known: Sequence[Evening] = ()
) -> list[Evening]:
    """Oldest first. The first ones may be `known` already."""
    if not journal:
        return []
    start = known[-1].lines.stop if known else 0
    starts = [start, *_breaks(journal, start, len(journal) - 1)]
    evenings = list(known)
    by_time = sorted(names, key=lambda each: each.at)
    for lines in map(range, starts, [*starts[1:], len(journal)]):
        began = journal[lines.start].at
        first = _first_near(began, by_time) if began else len(by_time)
        name = next(
            (each.name for each in by_time[first : first + 1] if falls_in(each.at, journal, lines)), ""
        )
        evenings.append(Evening(lines, began, name))
    return evenings


def falls_in(time: datetime, journal: Journal, lines: range) -> bool:
    """With some slack, since the players' view may lack an evening's first or last lines."""
    began, ended = journal[lines[0]].at, journal[lines[-1]].at
    return bool(began and ended and began - time < _SLACK and time - ended < _SLACK)


def _first_near(began: datetime, by_time: list[EveningName]) -> int:
    return bisect_right(by_time, -_SLACK, key=lambda each: each.at - began)


def _breaks(journal: Journal, first: int, last: int) -> Iterator[int]:
    """Time runs forward, so a stretch that is short as a whole holds no break."""
    began = journal[first].at
    ended = journal[last].at
    if began == ended or (began and ended and abs(ended - began) < BETWEEN_EVENINGS):
        return
    if last - first == 1:
        yield last
    else:
        yield from _breaks(journal, first, (first + last) // 2)
        yield from _breaks(journal, (first + last) // 2, last)
