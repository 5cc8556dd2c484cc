"""The journal: what happened. It lives outside the snapshots, so Undo never shortens it."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from rhun_desktop.model.line import Line, Mark

DELETION = "delete_note"
RETRACED: dict[Mark, str] = {"undone": "An earlier step.", "redone": "The step that was undone."}
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Placed(NamedTuple):
    after: str  # the id of the line that it follows, or "" at the start
    line: Line


def as_gesture(said: Sequence[Line]) -> list[Line]:
    """New lines as one gesture. The rules know no real time, so it is given here."""
    now = datetime.now(UTC).replace(microsecond=0)
    return [line.but(at=now, began_with=said[0].id if place else "") for place, line in enumerate(said)]


def retyped(line: Line, said: Line) -> Line:
    """The line as typing has gone on to make it."""
    new = said.but(id=line.id, at=line.at, began_with=line.began_with, edited=line.edited)
    return line if new == line else new.but(edited=_later_than(line.edited))


def _later_than(edited: datetime | None) -> datetime:
    """Now, unless the clock has been set back since."""
    return max(datetime.now(UTC), (edited or _LONG_AGO) + timedelta(microseconds=1))


class Withdrawn(NamedTuple):
    """What no longer counts."""

    gestures: set[str]  # that were undone more often than redone
    struck: set[str]  # lines that were left out by hand, or rolled back

    def has(self, line: Line) -> bool:
        corrects_one = line.mark == "correction" and line.changes in self.struck
        return line.gesture in self.gestures or line.id in self.struck or corrects_one


class Journal:
    def __init__(self, lines: Iterable[Line] = (), archived: Iterable[str] = ()) -> None:
        self.lines = list(lines)
        self.archived = tuple(sorted(archived))  # the id of the last line of each archive

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, number: int) -> Line:
        return self.lines[number]

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Journal) and (self.lines, self.archived) == (other.lines, other.archived)

    def copy(self) -> "Journal":
        return Journal(self.lines, self.archived)

    def find(self, line_id: str) -> Line | None:
        return next((line for line in reversed(self.lines) if line.id == line_id), None)

    def withdrawn(self) -> Withdrawn:
        """Newest first, since a line that is itself withdrawn neither undoes nor strikes anything."""
        undos = Counter[str]()
        struck: set[str] = set()
        for line in reversed([line for line in self.lines if line.retraces or line.strikes]):
            if line.id not in struck and undos[line.gesture] <= 0:
                undos[line.retraces] += {"undone": 1, "redone": -1}.get(line.mark, 0)
                struck.update(line.strikes)
        return Withdrawn({gesture for gesture, count in undos.items() if gesture and count > 0}, struck)

    def standing(self) -> list[Line]:
        """The lines, without Undo, Redo and whatever is withdrawn."""
        withdrawn = self.withdrawn()
        lines = [line for line in self.lines if line.mark not in RETRACED]
        return [line for line in lines if not withdrawn.has(line)] if any(withdrawn) else lines

    def corrections(self) -> dict[str, Line]:
        """By the id of a line, the latest correction of it that stands."""
        withdrawn = self.withdrawn()
        correcting = (line for line in self.lines if line.changes and line.mark == "correction")
        return {line.changes: line for line in correcting if not withdrawn.has(line)}

    def quotes(self) -> dict[str, str]:
        """What each gesture that was ever undone says now. An Undo keeps no copy of that."""
        retraced = {line.retraces for line in self.lines if line.retraces}
        texts = defaultdict(list)
        for line in self.lines if retraced else ():
            if line.gesture in retraced:
                texts[line.gesture].append(line.text)
        return {gesture: " ".join(said) for gesture, said in texts.items()}

    def placed(self, ids: Collection[str]) -> dict[str, Placed | None]:
        """These lines as they are now, each with its place. One that is not here is None."""
        numbers = (number for number, line in enumerate(self.lines if ids else ()) if line.id in ids)
        here = {
            self[number].id: Placed(self[number - 1].id if number else "", self[number]) for number in numbers
        }
        return dict.fromkeys(ids) | here

    def with_changed(self, lines: Iterable[Line]) -> "Journal":
        """With these in the place of the lines that have their ids."""
        changed = {line.id: line for line in lines}
        return Journal((changed.get(line.id, line) for line in self.lines), self.archived)

    def reworded(self, changes: Mapping[str, Placed | None]) -> "Journal":
        """With these as the latest wording of their lines. None takes a line away."""
        here = {line.id: line for line in self.lines}
        returning = defaultdict(list)
        for line_id, placed in changes.items():
            if placed and line_id in here:
                here[line_id] = placed.line.but(edited=_later_than(here[line_id].edited))
            elif placed:
                returning[placed.after if placed.after in here else ""].append(placed.line)
        lines = returning[""]
        for line in here.values():
            lines += [line] if changes.get(line.id, line) else []
            lines += returning.get(line.id, ())
        return Journal(lines, self.archived)

    def changed_notes(self, later: "Journal") -> tuple[list[Line], list[Line]]:
        """Those that were reworded, deleted or brought back, as they are here and as they are there."""
        added = later.lines[len(self) :]
        if later.lines[: len(self)] == self.lines and not any(
            line.retraces or line.mark == "correction" for line in added
        ):
            return [], []
        old, new = ({line.id: line for line in each if line.mark == "note"} for each in (self, later))
        once_deleted = {line.changes for line in later if line.kind == DELETION}
        ids = {key for key in old if old[key] is not new.get(key)} | (new.keys() - old.keys()) & once_deleted
        return [old[key] for key in ids & old.keys()], [new[key] for key in ids & new.keys()]

    def joined(self, other: "Journal") -> "Journal":
        """The lines of both, but for those that either has archived. It is the same either way round."""
        ours, theirs = deque(self._not_archived_by(other)), deque(other._not_archived_by(self))
        ids = {line.id for line in ours}, {line.id for line in theirs}
        lines: dict[str, Line] = {}
        while ours or theirs:
            if ours and theirs and ours[0].id == theirs[0].id:
                one, another = ours.popleft(), theirs.popleft()
                lines[one.id] = one if one is another or one == another else max(one, another, key=_recency)
                continue
            # A line that both have waits for those that come before it on either side.
            heads = [side for side in (ours, theirs) if side]
            ready = [side for side in heads if side[0].id in lines or side[0].id not in ids[side is ours]]
            line = min(ready or heads, key=lambda side: _when(side[0])).popleft()
            lines[line.id] = max(lines[line.id], line, key=_recency) if line.id in lines else line
        return Journal(lines.values(), {*self.archived, *other.archived})

    def _not_archived_by(self, other: "Journal") -> list[Line]:
        ends = set(other.archived) - set(self.archived)
        numbered = enumerate(self.lines if ends else (), 1)
        return self.lines[max((number for number, line in numbered if line.id in ends), default=0) :]


def _when(line: Line) -> tuple[datetime, str, str]:
    """Where both copies went on from one line, their gestures take turns by time."""
    return line.at or _LONG_AGO, line.gesture, line.id


def _recency(line: Line) -> tuple[datetime, bool, str]:
    """The later wording wins, then the private one. Comparing all of it makes two computers agree."""
    return line.edited or _LONG_AGO, line.private, repr(line)
