"""The journal: what happened. It lives outside the snapshots, so Undo never shortens it."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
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
    def __init__(self, lines: Iterable[Line] = (), archived: Sequence[str] = ()) -> None:
        self.lines = list(lines)
        self.archived = tuple(archived)  # the id of the last line of each archive

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, number: int) -> Line:
        return self.lines[number]

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines)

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

    def placed(self, ids: Collection[str]) -> tuple[Placed, ...]:
        """These lines as they are now, each with its place."""
        numbers = (number for number, line in enumerate(self.lines if ids else ()) if line.id in ids)
        return tuple(Placed(self.lines[number - 1].id if number else "", self[number]) for number in numbers)

    def missing_from(self, other: "Journal") -> tuple[Placed, ...]:
        """Our lines that `other` lacks or has in an older wording, but not those it archived or deleted."""
        theirs = {line.id: line for line in other}
        missing = []
        after = ""
        for line in self.lines[self._archived_by(other) :]:
            if line.id not in theirs or _recency(line) > _recency(theirs[line.id]):
                missing.append(Placed(after, line))
            if line.id in theirs:
                after = line.id
        if not missing:
            return ()
        new = (each.line for each in missing if each.line.id not in theirs)
        deleted = Journal([*other, *new])._deleted()
        return tuple(each for each in missing if each.line.id not in deleted)

    def with_lines(self, placed: Iterable[Placed]) -> "Journal":
        """With these in their places. Of two wordings the later stays, and a deleted note stays away."""
        ours = {line.id: line for line in self.lines}
        following = defaultdict(list)
        since: dict[str, str] = {}  # of a run of lines, the last that has come back by another way
        for after, line in placed:
            if line.id not in ours:
                following[since.get(after, after if after in ours else "")].append(line)
                continue
            since[after] = line.id
            if _recency(line) > _recency(ours[line.id]):
                ours[line.id] = line
        lines = []
        waiting = deque(following[""])
        for line in ours.values():
            # Where both copies went on from one line, their lines take turns by time.
            while waiting and (waiting[0].at or _LONG_AGO) <= (line.at or _LONG_AGO):
                lines.append(waiting.popleft())
            lines.append(line)
            waiting.extend(following.get(line.id, ()))
        both = Journal([*lines, *waiting], self.archived)
        return both._without(both._deleted())

    def with_changed(self, lines: Iterable[Line]) -> "Journal":
        """With these in the place of the lines that have their ids."""
        changed = {line.id: line for line in lines}
        return Journal((changed.get(line.id, line) for line in self.lines), self.archived)

    def reworded(self, placed: Iterable[Placed]) -> "Journal":
        """With these as the latest wording of their lines."""
        edited = {line.id: line.edited for line in self.lines if line.edited}
        return self.with_lines(
            Placed(after, line.but(edited=_later_than(edited.get(line.id)))) for after, line in placed
        )

    def with_notes_as_in(self, other: "Journal") -> "Journal":
        """It gains no line, but a note that `other` has since reworded or deleted follows it there."""
        ours = {line.id for line in self.lines}
        notes = (Placed("", line) for line in other if line.mark == "note" and line.id in ours)
        both = Journal([*self.lines, *(line for line in other if line.id not in ours)])
        return self.with_lines(notes)._without(both._deleted())

    def _without(self, ids: set[str]) -> "Journal":
        kept = (line for line in self.lines if line.id not in ids or line.mark != "note")
        return Journal(kept, self.archived) if ids else self

    def _deleted(self) -> set[str]:
        taken_back = self.withdrawn().gestures
        deletions = (line for line in self.lines if line.kind == DELETION)
        return {line.changes for line in deletions if line.gesture not in taken_back}

    def _archived_by(self, other: "Journal") -> int:
        """How many of our oldest lines it has moved to an archive."""
        ends = set(other.archived) - set(self.archived)
        numbered = enumerate(self.lines if ends else (), 1)
        return max((number for number, line in numbered if line.id in ends), default=0)


def _recency(line: Line) -> tuple[datetime, bool, str]:
    """The later wording wins, then the private one. Comparing the texts makes two computers agree."""
    return line.edited or _LONG_AGO, line.private, line.text if line.edited else ""
