"""The one merge: two copies of a table become one. It gives the same result either way round."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from rhun_desktop.model import limits
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.journal import DELETION, Journal
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.questions import Question
from rhun_desktop.model.rows import ABSENT, PRESENT, Key, Rows, changed_rows
from rhun_desktop.model.stamps import (
    FROM_FILE,
    FROM_MERGE,
    JOURNAL,
    Copy,
    Stamp,
    Stamps,
    all_rows,
    as_written,
    entries_along,
    is_count,
    is_order,
    restamped,
)
from rhun_desktop.rules.mending import mended
from rhun_desktop.rules.roles import made_private

_HIDING = {"hidden": True, "private": True, "secret": True, "target_hidden": True, "role": "keeper"}

# For a copy from before there were stamps: which of the two alone has changed that row, if that is known.
Memory = Callable[[Key], Copy | None]


class _Side:
    def __init__(self, copy: Copy, notes: set[str]) -> None:
        self.copy = copy
        self.rows = all_rows(copy, notes)
        unstamped = self.rows.keys() - copy.stamps.rows.keys()
        self.stamps = copy.stamps.rows | {key: as_written(self.rows[key]) for key in unstamped}

    def has_seen(self, other: "_Side", key: Key) -> bool:
        return self.copy.stamps.has_seen(key, other.stamps[key])

    @cached_property
    def keys_by_entry(self) -> dict[Key, list[Key]]:
        found = defaultdict(list)
        for key in self.stamps:
            for entry in entries_along(key):
                found[entry].append(key)
        return found


def merged(ours: Copy, theirs: Copy, memory: Memory = lambda _: None) -> Copy:
    """The stamps of both must be complete. Raises a Refusal if the two together are past a limit."""
    return _Merge(ours, theirs, memory).result()


class _Merge:
    def __init__(self, ours: Copy, theirs: Copy, memory: Memory) -> None:
        self._memory = memory
        self._journal = ours.journal.joined(theirs.journal)
        withdrawn = self._journal.withdrawn()
        deletions = (line for line in self._journal if line.kind == DELETION and not withdrawn.has(line))
        self._deleted = {line.changes for line in deletions}
        notes = [{line.id: line for line in each.journal if line.mark == "note"} for each in (ours, theirs)]
        in_question = {key for key, note in notes[0].items() if notes[1].get(key, note) != note}
        in_question |= {key[1] for each in (ours, theirs) for key in each.stamps.rows if key[0] == JOURNAL}
        self._sides = [_Side(each, in_question | self._deleted) for each in (ours, theirs)]
        self._rows: Rows = {}
        self._stamps: dict[Key, Stamp] = {}

    def result(self) -> Copy:
        one, other = self._sides
        gone = self._deleted_entries(one, other) | self._deleted_entries(other, one)
        for key in sorted(one.stamps.keys() | other.stamps.keys()):
            if gone.isdisjoint(entries_along(key)):
                self._settle(key)
        rows = {key: row for key, row in self._rows.items() if key[0] != JOURNAL and row is not ABSENT}
        table = mended(rows, one.copy.table, other.copy.table)
        journal = self._with_notes({key[1] for key in gone if key[0] == JOURNAL}, table.role == "keeper")
        seen = one.copy.stamps.joined(other.copy.stamps).seen
        return restamped(Copy(table, journal, Stamps(seen, self._stamps)), self._mender, one.copy)

    def _deleted_entries(self, holder: _Side, other: _Side) -> set[Key]:
        """An entry on one side only was deleted if the other has seen all of it, and else stays whole."""
        gone = set()
        for entry in (key for key, row in holder.rows.items() if row is PRESENT and key not in other.rows):
            if any(outer not in other.rows for outer in entries_along(entry)[:-1]):
                continue
            if entry[0] == JOURNAL and entry[1] not in self._deleted:
                continue
            unseen = (
                holder.stamps[key] for key in holder.keys_by_entry[entry] if not other.has_seen(holder, key)
            )
            writers = {stamp.writer[0] for stamp in unseen}
            if not writers or (writers == {FROM_FILE} and self._memory(entry) is other.copy):
                gone.add(entry)
        return gone

    def _settle(self, key: Key) -> None:
        sides = [side for side in self._sides if key in side.stamps]
        earlier, later = (sides * 2)[:2]
        if _rank(earlier.stamps[key]) > _rank(later.stamps[key]):
            earlier, later = later, earlier
        lost, stamp = earlier.stamps[key], later.stamps[key]
        value = later.rows.get(key, ABSENT)
        knows, is_known = later.has_seen(earlier, key), earlier.has_seen(later, key)
        is_old = FROM_FILE in (lost.writer[:1], stamp.writer[:1])
        if not knows and not is_known and is_old and (changer := self._memory(key)):
            knows, is_known = changer is later.copy, changer is earlier.copy
        if is_known and not knows:
            stamp, value = lost, earlier.rows.get(key, ABSENT)
        elif (not knows and not is_known) or (not stamp.writer and lost.digest != stamp.digest):
            value = self._both_changed(key, earlier, later)
        self._rows[key], self._stamps[key] = value, stamp

    def _both_changed(self, key: Key, earlier: _Side, later: _Side) -> Any:
        """What stands. Whatever would be lost is kept, under an id that every computer makes alike."""
        lost, value = earlier.rows.get(key, ABSENT), later.rows.get(key, ABSENT)
        if key[-1] in _HIDING:
            return _HIDING[key[-1]] if _HIDING[key[-1]] in (lost, value) else value
        by_hand = all(side.stamps[key].writer[:1].isalnum() for side in self._sides)
        total = self._with_both_changes(key) if is_count(key) and by_hand else None
        # An answer has no trail, so two equal answers are not asked about again.
        is_counted = by_hand and any(side.stamps[key].trail for side in self._sides)
        may_add_up = is_counted and total != value and isinstance(value, int)
        if (lost == value and not may_add_up) or is_order(key) or _needs_no_question(key):
            return value
        made_id = id_from(f"{key} {earlier.stamps[key][:3]}")
        other = None if lost is ABSENT else to_jsonable_python(lost)
        change = None if total is None else total - (value if isinstance(value, int) else 0)
        self._add(
            "questions", Question(id=made_id, row=key, other=other, unset=lost is ABSENT, change=change)
        )
        if key[0] == "pages" and key[2:] == ("text",) and lost:
            title = earlier.rows[*key[:2], "title"][: limits.NAME - 20]
            folder = earlier.rows[*key[:2], "folder"]
            self._add("pages", Page(id=made_id, title=f"{title} (other version)", folder=folder, text=lost))
        return value

    def _with_both_changes(self, key: Key) -> int | None:
        """None if neither side remembers the number that both last knew."""
        trails = (each for side in self._sides for each in side.stamps[key].trail)
        shared = [
            (at, writer, number)
            for writer, at, number in trails
            if all(side.copy.stamps.has_seen(key, Stamp(writer, at, "")) for side in self._sides)
        ]
        now = (side.rows.get(key) or 0 for side in self._sides)
        return max(0, min(limits.COUNTER, sum(now) - max(shared)[2])) if shared else None

    def _add(self, field: str, entry: Question | Page) -> None:
        self._rows[field, entry.id] = PRESENT
        self._rows |= {each.key: each.after for each in changed_rows(None, entry, (field, entry.id))}

    def _with_notes(self, deleted: set[str], is_keepers: bool) -> Journal:
        lines = {line.id: line for line in self._journal if line.id not in deleted}
        for key, row in self._rows.items():
            if key[0] == JOURNAL and key[2:] and key[1] in lines:
                lines[key[1]] = lines[key[1]].but(**{key[2]: row})
        # A note is public only if a WorldKeeper has it so, and one that somebody deleted stays behind too.
        tables = [
            side.copy.journal for side in self._sides if side.copy.table.role == "keeper" or not is_keepers
        ]
        decided = {line.id for journal in tables for line in journal if line.mark == "note"}
        kept_back = {
            key[1]
            for key in self._rows
            if key[0] == JOURNAL and any(key not in side.rows for side in self._sides)
        }
        kept_back &= self._deleted
        notes = (line for line in lines.values() if line.id not in decided or line.id in kept_back)
        for note in made_private(notes):
            lines[note.id] = note
            self._stamps.setdefault((JOURNAL, note.id, "private"), as_written(False))
        return Journal(lines.values(), self._journal.archived)

    def _mender(self, key: Key) -> tuple[str, int]:
        """The writer and time of a row that neither side wrote so. They follow from the stamps involved."""
        if before := self._stamps.get(key):
            return FROM_MERGE + id_from(f"{key} {before[:3]}"), before.time + 1
        if key[0] == JOURNAL:
            return "", 0
        return FROM_MERGE + id_from(str(entries_along(key)[:1])), 1


def _rank(stamp: Stamp) -> tuple[int, str, bool, str]:
    return stamp.time, stamp.writer, not stamp.altered, stamp.digest


def _needs_no_question(key: Key) -> bool:
    """These are the app's own bookkeeping."""
    return key[0] in ("questions", "suggestions") or key[2:3] in (("imported",), ("milestones",))
