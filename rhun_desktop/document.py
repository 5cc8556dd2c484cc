"""An open table: its history, its journal and its file."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import NOTE_DELETED, NOTE_REWORDED, Entry, Journal, Mark, Rewrite
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine, real_bag, travel
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.draft import Dice, entry
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage import archive, backups, moves, places
from rhun_desktop.storage.backups import Backup
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history import KEPT_STEPS, Step
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.reading import Contents, parse, read, read_bytes
from rhun_desktop.storage.save_file import SaveFile
from rhun_desktop.storage.writing import encode

UNDO_STEPS = 2_000


class Snapshot(NamedTuple):
    """All that a save needs. Nothing in it changes, so another thread can write it."""

    revision: int
    table: Table
    lines: list[bytes]
    undo: list[Step]
    redo: list[Step]


class Document:
    def __init__(self, contents: Contents, file: SaveFile, dice: Dice = engine.SYSTEM_DICE) -> None:
        self.table, self.journal, self.notices, _ = contents
        self.file = file
        self.dice = dice
        self.undo_steps: deque[Step] = deque(maxlen=UNDO_STEPS)
        self.redo_steps: list[Step] = []
        self.offers: list[Backup] = []  # with work that the file lacks
        self.archived = ""  # a notice, once old Days have left the journal
        self.revision = 0
        self._saved_revision = 0 if file.written else -1
        self._caught_up = not file.written
        self._rescue: tuple[int, Backup] | None = None
        self._typing: str | None = None
        self._typed_lines = 0

    @classmethod
    def open(cls, path: Path) -> Self:
        """A backup opens as a copy."""
        data = read_bytes(path)
        contents = parse(data, path)
        if places.is_backup(path):
            copy = places.free_path(places.documents(), contents.table.title, "from a backup")
            notice = f"That was a backup, which stays as it is. You are playing in a copy, {copy.name}."
            return cls(contents._replace(notices=(notice, *contents.notices)), SaveFile(copy))
        return cls(contents, SaveFile(path, data, contents.version))

    @classmethod
    def create(cls, table: Table, journal: Journal | None = None, path: Path | None = None) -> Self:
        """A table that has no file yet. It gets one in the documents folder unless `path` says where."""
        file = SaveFile(path or places.free_path(places.documents(), table.title))
        return cls(Contents(table, journal or Journal(), ()), file)

    @property
    def unsaved(self) -> bool:
        return self.revision != self._saved_revision

    def catch_up(self) -> None:
        """Fetch what was kept when this file was last open. Not at once, to keep the start quick."""
        if self._caught_up:
            return
        self._caught_up = True
        table = self.table
        lost = None
        if data := self.file.changed_while_closed(self.journal):
            with suppress(FileError):
                earlier = parse(data, self.file.path)
                step = self._outside_change(data, earlier, Contents(self.table, self.journal, ()))
                table, lost = (earlier.table, step) if step.lines else (table, None)
        undo, redo = self.file.history.read(table)
        self.undo_steps.extend([*undo, lost] if lost else undo)
        self.redo_steps = [] if lost else redo
        self._review_offers()
        if lost:
            self.keep_history()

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
        self.catch_up()
        if not self.undo_steps:
            return ()
        step = self.undo_steps[-1]
        before = self.table
        said = self._retrace(step, "undone", before)
        self.undo_steps.pop()
        self.redo_steps.append(
            step._replace(table=before, lines=(), real_bags=None, rewrites=_reversed(step.rewrites))
        )
        if self.undo_steps and (bags := real_bag.forgotten(before, self.table, step.by_hand, step.real_bags)):
            earlier = self.undo_steps[-1]
            self.undo_steps[-1] = earlier._replace(real_bags=(earlier.real_bags or {}) | bags)
        return said

    def redo(self) -> Sequence[Entry]:
        self.catch_up()
        if not self.redo_steps:
            return ()
        step = self.redo_steps[-1]
        before = self.table
        said = self._retrace(step, "redone", step.table)
        self.redo_steps.pop()
        self.undo_steps.append(step._replace(table=before, rewrites=_reversed(step.rewrites)))
        return said

    def restore(self, backup: Backup, contents: Contents) -> Sequence[Entry]:
        """The whole table, and any journal lines that only the backup has."""
        table = real_bag.carried_over(self.table, contents.table)
        said = [entry(table, f"The table is restored from the backup of {backup.when}.", mark="correction")]
        self._step(table, said, True, contents.journal.missing_from(self.journal))
        self.dismiss(backup)
        self._review_offers()
        return said

    def restore_hero(self, backup: Backup, contents: Contents, hero: Hero) -> Sequence[Entry]:
        table, [line] = engine.play(self.table, travel.homecoming(self.table, contents.table, hero))
        said = [
            line.but(text=f"{hero.name} is restored from the backup of {backup.when}.", mark="correction")
        ]
        self._step(real_bag.carried_over(self.table, table), said, overwrites_hero=True)
        return said

    def rewrite_note(self, number: int, text: str | None, private: bool = False) -> Sequence[Entry]:
        """Reword a note, or with None delete it. The lines that quote it, as undone or redone, follow."""
        note = self.journal[number]
        if note.mark != "note":
            raise Refusal("Only a note can be reworded or deleted.")
        if (text, private) == (note.text, note.private):
            return ()
        changes = []
        for place in range(len(self.journal) - 1, number - 1, -1):
            line = self.journal.lines[place]
            if place == number or (b'done", "text' in line and self.journal[place].text == note.text):
                new = text and self.journal[place].but(text=text, private=private).checked().encoded()
                changes.append((place, line, new or None))
        words, kind = ("reworded", NOTE_REWORDED) if text else ("deleted", NOTE_DELETED)
        said = [
            entry(self.table, f"A note is {words}.", note.heroes, kind=kind, private=private or note.private)
        ]
        self._step(self.table, said, overwrites_hero=False)
        self.undo_steps[-1] = self.undo_steps[-1]._replace(rewrites=_reversed(changes))
        self.journal = self.journal.rewritten(changes)
        return said

    def dismiss(self, offer: Backup) -> None:
        """The backup itself stays."""
        offer.withdraw()
        self.offers = [each for each in self.offers if each.path != offer.path]

    def reload(self, data: bytes) -> None:
        """Take over what another writer saved. Undo leads back to our own table and lines."""
        self.catch_up()
        theirs, ours = parse(data, self.file.path), Contents(self.table, self.journal, ())
        self.undo_steps.append(self._outside_change(self.file.known or b"", ours, theirs))
        self.redo_steps.clear()
        self.table, self.journal, self.notices, _ = theirs
        self.file.accept(data, theirs.version)
        self._review_offers()
        self.revision += 1
        self._typing = None
        self._saved_revision = self.revision
        self.keep_history()

    def snapshot(self) -> Snapshot:
        self.catch_up()
        if archive.is_due(self.journal, self.table):
            self.journal, self.archived = archive.move_oldest_days(self.journal, self.table, self.file.path)
        return Snapshot(self.revision, self.table, self.journal.lines.copy(), *self._recent_steps())

    def write(self, snapshot: Snapshot) -> None:
        """Raises FileError, which is a Conflict if another writer has changed the file."""
        with locked(self.file.path):
            self.file.write(encode(snapshot.table, snapshot.lines))
        self.file.history.write(snapshot.table, snapshot.undo, snapshot.redo)
        self._saved_revision = snapshot.revision
        self._drop_rescue()

    def save(self) -> None:
        self.write(self.snapshot())

    def save_as(self, path: Path) -> None:
        self.catch_up()
        before = self.file
        self.file = SaveFile.replacing(path)
        try:
            self.save()
        except FileError:
            self.file = before
            raise
        moves.share(before.backups.folder, self.file.backups.folder)
        self.offers = self.file.backups.offered()

    def keep_history(self) -> None:
        self.file.history.write(self.table, *self._recent_steps())

    def rescue(self) -> None:
        """While saving fails, keep one current copy with the backups, which are often on another disk."""
        if self.unsaved and (not self._rescue or self._rescue[0] != self.revision):
            with suppress(FileError):
                backup = self._back_up(backups.UNSAVED)
                self._drop_rescue()
                self._rescue = (self.revision, backup)

    def give_up_changes(self) -> None:
        """They stay among the backups, but are not offered."""
        self.rescue()
        if self._rescue:
            self._rescue[1].withdraw()

    def _review_offers(self) -> None:
        """An offer lapses once the table has all of its lines, in whatever way they came back."""
        self.offers = [
            each for each in self.file.backups.offered() if not self._rescue or each != self._rescue[1]
        ]
        for offer in self.offers:
            with suppress(FileError):
                if not read(offer.path).journal.missing_from(self.journal):
                    self.dismiss(offer)

    def _drop_rescue(self) -> None:
        if self._rescue:
            self._rescue[1].delete()
        self._rescue = None

    def _back_up(self, reason: str) -> Backup:
        """The table as it is now, saved or not."""
        lines = self.journal.lines[archive.surplus(self.journal, self.table) :]
        return self.file.backups.add(encode(self.table, lines), reason)

    def _recent_steps(self) -> tuple[list[Step], list[Step]]:
        return list(islice(reversed(self.undo_steps), KEPT_STEPS))[::-1], self.redo_steps[-KEPT_STEPS:]

    def _outside_change(self, data: bytes, ours: Contents, theirs: Contents) -> Step:
        """Back up `data`, which is ours, and give the step that leads back to it."""
        lost = ours.journal.missing_from(theirs.journal)
        reason = backups.REMOVAL if _loses_a_hero(ours.table, theirs.table) else backups.RELOAD
        with suppress(FileError):
            self.file.backups.add(data, backups.OLDER_COPY if lost else reason)
        by_hand = real_bag.set_by_hand(ours.table, theirs.table)
        return Step(
            ours.table, "The changes made outside this window.", (), True, lines=lost, by_hand=by_hand
        )

    def _step(
        self, table: Table, entries: Sequence[Entry], overwrites_hero: bool, lost: Sequence[bytes] = ()
    ) -> None:
        self.catch_up()
        heroes = tuple(dict.fromkeys(hero for each in entries for hero in each.heroes))
        private = any(each.private for each in entries)
        by_hand = real_bag.set_by_hand(self.table, table)
        step = Step(self.table, _joined(entries), heroes, overwrites_hero, private, by_hand=by_hand)
        self._move_to(table, entries, overwrites_hero, lost)
        self.undo_steps.append(step)
        self.redo_steps.clear()

    def _retrace(self, step: Step, mark: Mark, dated_by: Table) -> Sequence[Entry]:
        kind = NOTE_REWORDED if step.rewrites else ""
        said = [entry(dated_by, step.text, step.heroes, mark, kind=kind, private=step.private)]
        table = real_bag.carried_over(self.table, step.table, step.by_hand, step.real_bags)
        self._move_to(table, said, step.overwrites_hero, self.journal.lacking(step.lines))
        if step.rewrites:
            self.journal = self.journal.rewritten(step.rewrites)
        if step.lines:
            self._review_offers()
        return said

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
            entries = whole.entries
            self.undo_steps[-1] = step._replace(text=_joined(entries))
        self.journal.reword_last(stamped(entries))
        self._move_to(table, (), overwrites_hero=False)
        return True

    def _move_to(
        self, table: Table, entries: Sequence[Entry], overwrites_hero: bool, lost: Sequence[bytes] = ()
    ) -> None:
        if overwrites_hero or len(table.heroes) < len(self.table.heroes):
            self._back_up_heroes(table)
        self.table = table
        self._typing = None
        if lost:
            self.journal = self.journal.with_lines(lost)
        self.journal.add(stamped(entries))
        self.revision += 1

    def _back_up_heroes(self, after: Table) -> None:
        if any(after.find(hero.id) != hero for hero in self.table.heroes):
            try:
                self._back_up(backups.REMOVAL if _loses_a_hero(self.table, after) else backups.REPLACEMENT)
            except FileError as error:
                raise Refusal(f"No hero is removed or replaced without a backup. {error}") from None


def _reversed(changes: Sequence[Rewrite]) -> tuple[Rewrite, ...]:
    return tuple((number, new, old) for number, old, new in reversed(changes))


def _loses_a_hero(before: Table, after: Table) -> bool:
    return any(not after.find(hero.id) for hero in before.heroes)


def stamped(entries: Sequence[Entry]) -> list[Entry]:
    """The rules know no real time, so a line gets it as it enters the journal."""
    now = datetime.now(UTC).replace(microsecond=0)
    return [each.but(at=now) for each in entries]


def _joined(entries: Sequence[Entry]) -> str:
    return " ".join(each.text for each in entries)
