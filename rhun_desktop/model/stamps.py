"""Who last wrote each row, and what a copy of a table has seen of other writers. The merge goes by these."""

import hashlib
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from rhun_desktop.model.ids import id_from
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.model.rows import ABSENT, PRESENT, Key, Rows, changed_rows, rows_of, splits_along
from rhun_desktop.model.table import Table

JOURNAL = "journal"
# A writer is a random id. One that starts so stands for a file without stamps, or for a merge's own mend.
FROM_FILE, FROM_MERGE = "~", "+"
_TRAIL = 12


class Stamp(NamedTuple):
    writer: str
    time: int  # in milliseconds, but always later than all that its writer had seen
    digest: str  # of the value
    trail: tuple[tuple[str, int, int], ...] = ()  # of a count: earlier writers, times and numbers
    altered: bool = False  # an export holds less than was written


class Stamps(NamedTuple):
    seen: dict[str, dict[str, int]]  # by part, the latest time from each writer
    rows: dict[Key, Stamp]

    @property
    def latest(self) -> int:
        return max((max(times.values(), default=0) for times in self.seen.values()), default=0)

    def has_seen(self, key: Key, stamp: Stamp) -> bool:
        return self.seen.get(part_of(key), {}).get(stamp.writer, 0) >= stamp.time

    def only(self, is_wanted: Callable[[str], bool]) -> "Stamps":
        """Those of some parts."""
        seen = {part: times for part, times in self.seen.items() if is_wanted(part)}
        return Stamps(seen, {key: stamp for key, stamp in self.rows.items() if is_wanted(part_of(key))})

    def joined(self, other: "Stamps") -> "Stamps":
        """All that either has seen. Where both have a row, its stamp is the other's."""
        seen = dict(self.seen)
        for part, times in other.seen.items():
            own = seen.get(part, {})
            seen[part] = own | {writer: max(at, own.get(writer, 0)) for writer, at in times.items()}
        return Stamps(seen, self.rows | other.rows)


NO_STAMPS = Stamps({}, {})


class Copy(NamedTuple):
    """A table as one file or one window has it."""

    table: Table
    journal: Journal
    stamps: Stamps = NO_STAMPS

    def reads_as(self, other: "Copy") -> bool:
        return self.table == other.table and self.journal == other.journal


def part_of(key: Key) -> str:
    """A hero's id, or "" for the rest of the table. An export holds one part."""
    return key[1].partition("\t")[0] if key[0] in ("heroes", "suggestions") and key[1:] else ""


@lru_cache(maxsize=200_000)
def entries_along(key: Key) -> tuple[Key, ...]:
    """The entries that a row lies in, the outermost first. An entry's own row lies in it too."""
    if key[0] == JOURNAL:
        return (key[:2],)
    lists = (at for at, split in splits_along(Table, key) if split.how == "by entry" and at != key)
    return tuple(key[: len(at) + 1] for at in lists)


def is_order(key: Key) -> bool:
    return any(at == key and split.how == "by entry" for at, split in splits_along(Table, key))


def is_count(key: Key) -> bool:
    """Whether two changes to it could add up."""
    of_a_hero = key[0] == "heroes" and key[2:3] == ("counters",)
    return of_a_hero or key == ("supply",) or (key[-1] == "count" and key[0] != "suggestions")


@cache
def _any_value() -> TypeAdapter[Any]:
    return TypeAdapter(Any)


def digest(value: Any) -> str:
    """Defaults are left out, so that a field which a later release adds changes no digest."""
    return hashlib.sha256(_any_value().dump_json(value, exclude_defaults=True)).hexdigest()[:8]


def note_rows(notes: Iterable[Line]) -> Rows:
    rows: Rows = {}
    for note in notes:
        key = (JOURNAL, note.id)
        rows |= {key: PRESENT, (*key, "text"): note.text, (*key, "private"): note.private}
    return rows


def all_rows(copy: Copy, also: Iterable[str] = ()) -> Rows:
    """Of the notes only those that were changed, and those named, since most stay as they were written."""
    stamped_notes = {key[1] for key in copy.stamps.rows if key[0] == JOURNAL}.union(also)
    notes = (
        line for line in copy.journal if line.mark == "note" and (line.edited or line.id in stamped_notes)
    )
    return rows_of(copy.table) | note_rows(notes)


def restamped(copy: Copy, writing: Callable[[Key], tuple[str, int]], like: Copy | None = None) -> Copy:
    """With a new stamp on each row that has none, or that no longer matches it. `writing` says whose.

    `like` is a copy whose stamps are complete. Rows that it shares need no new digest.
    """
    rows = all_rows(copy)
    known, stamps = (rows_of(like.table), like.stamps.rows) if like else ({}, {})
    shared = {key for key, row in known.items() if rows.get(key, ABSENT) == row and key in stamps}
    # A key that was taken away keeps a stamp, for as long as its entry is there.
    kept = {
        key: stamp
        for key, stamp in copy.stamps.rows.items()
        if all(each in rows for each in entries_along(key))
    }
    digests = {key: stamps[key].digest for key in shared}
    digests |= {key: digest(rows.get(key, ABSENT)) for key in (rows.keys() | kept.keys()) - shared}
    stale = (key for key, now in digests.items() if key not in kept or kept[key].digest != now)
    new = {key: Stamp(*writing(key), digests[key]) for key in sorted(stale)}  # as each save wants them
    return copy._replace(stamps=_with_new(Stamps(copy.stamps.seen, kept), new))


def completed(copy: Copy, like: Copy | None = None) -> Copy:
    """For a copy from a file, which may be old or edited by hand. Equal files get equal stamps."""

    @cache
    def this_file() -> tuple[str, int]:
        last = next((line.at for line in reversed(copy.journal.lines) if line.at), None)
        notes = (line for line in copy.journal if line.mark == "note")
        held = f"{digest(copy.table)} {len(copy.journal)} {last} {digest([*note_rows(notes).values()])}"
        at = max(copy.stamps.latest + 1, int(last.timestamp() * 1000) if last else 0)
        return FROM_FILE + id_from(f"{held} {at}"), at

    return restamped(copy, lambda _: this_file(), like)


def stamped(before: Copy, table: Table, journal: Journal, writer: str) -> Copy:
    """What `writer` has made of `before`, with a stamp on each row that differs."""
    changes = {each.key: each[1:] for each in changed_rows(before.table, table)}
    old, new = map(note_rows, before.journal.changed_notes(journal))
    changes |= {key: (old.get(key, ABSENT), new.get(key, ABSENT)) for key in old | new}
    gone = {key for key, (was, now) in changes.items() if was is PRESENT and now is ABSENT}
    rows = before.stamps.rows
    if gone:
        fields = {key[0] for key in gone}
        rows = dict(rows)
        for key in before.stamps.rows:
            if key[0] in fields and not gone.isdisjoint(entries_along(key)):
                del rows[key]
    at = max(time.time_ns() // 10**6, before.stamps.latest + 1)
    stamps = {}
    for key, (was, now) in changes.items():
        last = rows.get(key)
        if not gone.isdisjoint(entries_along(key)) or (last and last.digest == digest(now)):
            continue
        if was == now:  # of a note, the row that is still as it was first written
            stamps[key] = as_written(now)
        else:
            stamps[key] = Stamp(writer, at, digest(now), _trail(last, was) if is_count(key) else ())
    # Choosing what stands already is a choice too.
    answered = (each.row for each in before.table.questions if ("questions", each.id) in gone)
    latest = ((key, stamps.get(key) or rows.get(key)) for key in answered)
    stamps |= {key: Stamp(writer, at, stamp.digest) for key, stamp in latest if stamp}
    return Copy(table, journal, _with_new(Stamps(before.stamps.seen, rows), stamps))


def as_written(value: Any) -> Stamp:
    """For a note that nobody has changed. Every copy has seen this."""
    return Stamp("", 0, digest(value))


def with_digests_of(table: Table, stamps: Stamps) -> Stamps:
    """The same stamps, on rows that were altered on their way into or out of a table."""
    digests = {key: digest(value) for key, value in rows_of(table).items()}
    absent = digest(ABSENT)
    rows = {
        key: stamp if stamp.digest == now else stamp._replace(digest=now, altered=True)
        for key, stamp in stamps.rows.items()
        for now in [digests.get(key, absent)]
    }
    return Stamps(stamps.seen, rows)


def _trail(last: Stamp | None, was: Any) -> tuple[tuple[str, int, int], ...]:
    last = last or as_written(was)
    return (*last.trail, (last.writer, last.time, was if isinstance(was, int) else 0))[-_TRAIL:]


def _with_new(stamps: Stamps, new: Mapping[Key, Stamp]) -> Stamps:
    seen: dict[str, dict[str, int]] = {}
    for key, stamp in new.items():
        if stamp.writer:
            times = seen.setdefault(part_of(key), {})
            times[stamp.writer] = max(stamp.time, times.get(stamp.writer, 0))
    return stamps.joined(Stamps(seen, dict(new)))
