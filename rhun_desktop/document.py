"""An open table: its history, its journal and its file."""

from collections import deque
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.draft import Dice, entry
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage import archive, places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.reading import Contents, parse, read_bytes
from rhun_desktop.storage.save_file import SaveFile
from rhun_desktop.storage.writing import encode

UNDO_STEPS = 2_000


class Step(NamedTuple):
    table: Table  # where undo, or redo, leads
    text: str
    heroes: tuple[str, ...]
    overwrites_hero: bool
    private: bool = False


class Snapshot(NamedTuple):
    """All that a save needs. Nothing in it changes, so another thread can write it."""

    revision: int
    table: Table
    lines: list[bytes]


class Document:
    def __init__(self, contents: Contents, file: SaveFile, dice: Dice = engine.SYSTEM_DICE) -> None:
        self.table, self.journal, self.notices, _ = contents
        self.file = file
        self.dice = dice
        self.undo_steps: deque[Step] = deque(maxlen=UNDO_STEPS)
        self.redo_steps: list[Step] = []
        self._typing: str | None = None
        self._typed_lines = 0
        self._revision = 0
        self._saved_revision = 0 if file.written else -1

    @classmethod
    def open(cls, path: Path) -> Self:
        data = read_bytes(path)
        contents = parse(data, path)
        return cls(contents, SaveFile(path, data, contents.version))

    @classmethod
    def create(cls, table: Table, journal: Journal | None = None, path: Path | None = None) -> Self:
        """A table that has no file yet. It gets one in the documents folder unless `path` says where."""
        file = SaveFile(path or places.free_path(places.documents(), table.title))
        return cls(Contents(table, journal or Journal(), ()), file)

    @property
    def unsaved(self) -> bool:
        return self._revision != self._saved_revision

    def play(self, *actions: Action, typing: str | None = None, after_pause: bool = False) -> Sequence[Entry]:
        """One gesture. Gestures in a row that name the same `typing` field are one step and one line.

        After a pause they begin another step, but not another line.
        """
        table, entries = engine.play(self.table, *actions, dice=self.dice)
        if not entries:
            return ()
        before = self.table
        if not (typing and typing == self._typing and self._extend_step(table, actions, entries)):
            self._step(table, entries, any(action.overwrites_hero for action in actions))
            self._typed_lines = len(entries)
        elif after_pause:
            self.undo_steps.append(self.undo_steps[-1]._replace(table=before))
        self._typing = typing
        return entries

    def undo(self) -> Sequence[Entry]:
        step = self.undo_steps[-1]
        back = step._replace(table=self.table)
        said = [entry(self.table, step.text, step.heroes, "undone", private=step.private)]
        self._move_to(step.table, said, step.overwrites_hero)
        self.undo_steps.pop()
        self.redo_steps.append(back)
        return said

    def redo(self) -> Sequence[Entry]:
        step = self.redo_steps[-1]
        back = step._replace(table=self.table)
        said = [entry(step.table, step.text, step.heroes, "redone", private=step.private)]
        self._move_to(step.table, said, step.overwrites_hero)
        self.redo_steps.pop()
        self.undo_steps.append(back)
        return said

    def restore(self, table: Table, when: str) -> Sequence[Entry]:
        said = [entry(table, f"The table is restored from the backup of {when}.", mark="correction")]
        self._step(table, said, overwrites_hero=True)
        return said

    def reload(self, data: bytes) -> None:
        """Take over what another writer saved. Undo leads back to our own table."""
        contents = parse(data, self.file.path)
        self.file.back_up_quietly("before a reload")
        self.undo_steps.append(Step(self.table, "The changes made outside this window.", (), True))
        self.redo_steps.clear()
        self.table, self.journal, self.notices, _ = contents
        self.file.accept(data, contents.version)
        self._typing, self._saved_revision = None, self._revision

    def snapshot(self) -> Snapshot:
        if archive.is_due(self.journal, self.table):
            self.journal = archive.move_oldest_days(self.journal, self.table, self.file.path)
        return Snapshot(self._revision, self.table, self.journal.lines.copy())

    def write(self, snapshot: Snapshot) -> None:
        """Raises FileError, which is a Conflict if another writer has changed the file."""
        with locked(self.file.path):
            self.file.write(encode(snapshot.table, snapshot.lines))
        self._saved_revision = snapshot.revision

    def save(self) -> None:
        self.write(self.snapshot())

    def save_as(self, path: Path) -> None:
        before, self.file = self.file, SaveFile.replacing(path)
        try:
            self.save()
        except FileError:
            self.file = before
            raise

    def back_up(self, reason: str) -> None:
        """Back up the table as it is now, saved or not."""
        lines = self.journal.lines[archive.surplus(self.journal, self.table) :]
        self.file.backups.add(encode(self.table, lines), reason)

    def _step(self, table: Table, entries: Sequence[Entry], overwrites_hero: bool) -> None:
        heroes = tuple(dict.fromkeys(hero for each in entries for hero in each.heroes))
        step = Step(
            self.table, _joined(entries), heroes, overwrites_hero, any(each.private for each in entries)
        )
        self._move_to(table, entries, overwrites_hero)
        self.undo_steps.append(step)
        self.redo_steps.clear()

    def _extend_step(self, table: Table, actions: Sequence[Action], entries: Sequence[Entry]) -> bool:
        """Make this part of the last step, whose lines then tell the whole change and not the first key.

        False if they cannot, as when a lower Conviction dropped Redraws on the way.
        """
        step = self.undo_steps[-1]
        if _joined(entries) != step.text:
            try:
                whole = engine.play(step.table, *actions, dice=self.dice)
            except Refusal:
                return False
            if whole.table != table or len(whole.entries) != self._typed_lines:
                return False
            self.journal.reword_last(stamped(whole.entries))
            self.undo_steps[-1] = step._replace(text=_joined(whole.entries))
        self._move_to(table, (), overwrites_hero=False)
        return True

    def _move_to(self, table: Table, entries: Sequence[Entry], overwrites_hero: bool) -> None:
        if overwrites_hero or len(table.heroes) < len(self.table.heroes):
            self._back_up_heroes(table)
        self.table, self._typing = table, None
        self.journal.add(stamped(entries))
        self._revision += 1

    def _back_up_heroes(self, after: Table) -> None:
        if any(after.find(hero.id) != hero for hero in self.table.heroes):
            try:
                self.back_up("before a hero was removed or replaced")
            except FileError as error:
                raise Refusal(f"No hero is removed or replaced without a backup. {error}") from None


def stamped(entries: Sequence[Entry]) -> list[Entry]:
    """The rules know no real time, so a line gets it as it enters the journal."""
    now = datetime.now(UTC).replace(microsecond=0)
    return [each.but(at=now) for each in entries]


def _joined(entries: Sequence[Entry]) -> str:
    return " ".join(each.text for each in entries)


def apply_to_file(path: Path, actions: Mapping[str, Action]) -> list[str]:
    """Apply all of the actions or none. Each one's key names it in a refusal."""
    with locked(path):
        document, said = Document.open(path), []
        for label, action in actions.items():
            try:
                said += [each.marked_text for each in document.play(action)]
            except Refusal as refused:
                hint = ' To allow it anyway, add "override": true.' if refused.liftable else ""
                raise Refusal(f"{label}: {refused}{hint}", refused.liftable) from None
        if actions:
            document.save()
            document.file.back_up_quietly()
    return said
