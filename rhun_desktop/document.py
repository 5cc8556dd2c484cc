"""An open table. It joins the rules to the history, the journal and the file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import RETRACED, Journal, Placed, as_gesture, retyped
from rhun_desktop.model.line import Line, Mark
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine, importing, real_bag
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.draft import Dice, hero_at, new_line
from rhun_desktop.rules.hiding import keeping_secrets
from rhun_desktop.rules.notes import rolled_back
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.roles import became_keeper, made_private
from rhun_desktop.storage import archive, backups, moves, places
from rhun_desktop.storage.backups import Backup
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history import History, Step, Steps
from rhun_desktop.storage.lines import LineCache
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.lost_work import LostWork
from rhun_desktop.storage.reading import Loaded, parse, read_bytes
from rhun_desktop.storage.save_file import SaveFile
from rhun_desktop.storage.writing import encode


class Snapshot(NamedTuple):
    """All that a save needs. Nothing in it changes, so another thread can write it."""

    revision: int
    table: Table
    journal: Journal
    steps: Steps


class _Typing(NamedTuple):
    field: str
    start: Table  # before the first key
    lines: int  # at the journal's end, which tell the whole change


class Document:
    def __init__(self, contents: Loaded, file: SaveFile, dice: Dice = engine.SYSTEM_DICE) -> None:
        self.table = contents.table
        self.journal = contents.journal
        self.notices = contents.notices
        self.file = file
        self.dice = dice
        self.history = History()
        self.offers = LostWork()
        self.archived = ""  # a notice, once old Days have left the journal
        self.revision = 0
        self._named_after = self.table.title
        self._saved_revision = 0 if file.written else -1
        self._caught_up = not file.written
        self._lines = LineCache()
        self._typing: _Typing | None = None

    @classmethod
    def open(cls, path: Path) -> Self:
        """A backup opens as a copy."""
        data = read_bytes(path)
        contents = parse(data, path)
        if places.is_backup(path):
            copy = places.free_path(places.documents(), contents.table.title, "from a backup")
            notice = f"That was a backup, which stays as it is. You are playing in a copy, {copy.name}."
            table = contents.table.but(id=new_id())
            return cls(contents._replace(table=table, notices=(notice, *contents.notices)), SaveFile(copy))
        return cls(contents, SaveFile(path, data, contents.version))

    @classmethod
    def create(cls, table: Table, journal: Journal | None = None, path: Path | None = None) -> Self:
        """A table that has no file yet. It gets one in the documents folder unless `path` says where."""
        file = SaveFile(path or places.free_path(places.documents(), table.title))
        return cls(Loaded(table.but(id=new_id()), journal or Journal(), ()), file)

    @property
    def unsaved(self) -> bool:
        return self.revision != self._saved_revision

    # Playing

    def play(self, *actions: Action, typing: str | None = None, after_pause: bool = False) -> Sequence[Line]:
        """One gesture. Gestures in a row that name the same `typing` field are one step and one line.

        After a pause they begin another step, but not another line.
        """
        self.catch_up()
        before = self.table
        played = engine.play(before, *actions, journal=self.journal, dice=self.dice)
        if not played.lines:
            return ()
        if self._typing and self._typing.field == typing and self._type_on(self._typing, played, actions):
            if after_pause:
                self.history.add(self.history.undo[-1]._replace(table=before))
            return played.lines
        self._step(played, any(action.overwrites_hero for action in actions))
        self._typing = _Typing(typing, before, len(played.lines)) if typing else None
        return played.lines

    def is_typing(self, field: str) -> bool:
        """Whether the last gesture was typed into that field."""
        return bool(self._typing and self._typing.field == field)

    def undo(self) -> Sequence[Line]:
        self.catch_up()
        if not self.history.undo:
            return ()
        said, back = self._retrace(self.history.undo[-1], "undone")
        self.history.undone(back, self.table)
        return said

    def redo(self) -> Sequence[Line]:
        self.catch_up()
        if not self.history.redo:
            return ()
        said, back = self._retrace(self.history.redo[-1], "redone")
        self.history.redone(back)
        return said

    def restore(self, backup: Backup, contents: Loaded) -> Sequence[Line]:
        """The whole table, and any journal lines that only the backup has."""
        lost = contents.journal.missing_from(self.journal)
        said = self._restored("The table", backup, contents.table, self._since(contents), lost)
        self.offers.dismiss(backup)
        self.offers.review(self.file.backups, self.journal)
        return said

    def restore_hero(self, backup: Backup, contents: Loaded, hero: Hero) -> Sequence[Line]:
        since = self._since(contents)
        older = keeping_secrets(self.table, contents.table, since)
        table = engine.play(
            self.table, importing.from_backup(self.table, older, hero_at(older, hero.id))
        ).table
        own = [line for line in since if line.heroes == (hero.id,)]
        return self._restored(hero.name, backup, table, own, heroes=[hero.id])

    def _since(self, contents: Loaded) -> list[Line]:
        """The lines that were written after that copy was made."""
        return [each.line for each in self.journal.missing_from(contents.journal)]

    def _restored(
        self,
        what: str,
        backup: Backup,
        table: Table,
        since: Sequence[Line],
        lost: Sequence[Placed] = (),
        heroes: Sequence[str] = (),
    ) -> Sequence[Line]:
        self.catch_up()
        was_own = table.role != "keeper"
        role = "keeper" if table.role == "keeper" else self.table.role
        table = table.but(id=self.table.id, role=role).checked()
        table = real_bag.carried_over(self.table, keeping_secrets(self.table, table, since))
        if role == "keeper" and was_own:  # these are from the time when the file was one hero's own
            notes = {line.id: line for line in made_private(each.line for each in lost)}
            lost = [each._replace(line=notes.get(each.line.id, each.line)) for each in lost]
        text = f"{what} is restored from the backup of {backup.when}."
        said = (
            new_line(table, text, heroes, "correction", setup=True, strikes=rolled_back(since, self.journal)),
        )
        private = made_private(self.journal) if became_keeper(self.table, table) else []
        self._step(engine.Played(table, said, tuple(private)), overwrites_hero=True, lost=lost)
        return said

    def _step(self, played: engine.Played, overwrites_hero: bool, lost: Sequence[Placed] = ()) -> None:
        lines = as_gesture(played.lines)
        step = Step(
            self.table,
            gesture=lines[0].id,
            heroes=tuple(dict.fromkeys(hero for line in lines for hero in line.heroes)),
            overwrites_hero=overwrites_hero,
            private=any(line.private for line in lines),
            wordings=self.journal.placed({line.id for line in played.reworded}),
            by_hand=real_bag.set_by_hand(self.table, played.table),
        )
        self._move_to(played.table, overwrites_hero)
        self._write_down(lines, lost, [Placed("", line) for line in played.reworded])
        self.history.add(step)

    def _retrace(self, step: Step, mark: Mark) -> tuple[Sequence[Line], Step]:
        """Go where the step leads. Returns what to tell the user, and the step that leads back."""
        wordings = {each.line.id: each for each in step.wordings}
        wordings |= {each.line.id: each for each in self.journal.placed(wordings)}
        back = step._replace(table=self.table, wordings=tuple(wordings.values()))
        text = RETRACED[mark] if step.gesture else "The changes made outside this window."
        dated_by = self.table if mark == "undone" else step.table
        line = new_line(dated_by, text, step.heroes, mark, private=step.private, retraces=step.gesture)
        if not step.gesture:
            line = line.but(strikes=step.strikes)
            back = back._replace(
                strikes=(line.id, *rolled_back([each.line for each in step.lost], self.journal))
            )
        table = real_bag.carried_over(self.table, step.table, step.by_hand, step.real_bags)
        self._move_to(table, step.overwrites_hero)
        self._write_down(as_gesture([line]), step.lost, step.wordings)
        if step.lost:
            self.offers.review(self.file.backups, self.journal)
        return [line.but(text=self.journal.quotes().get(step.gesture, text))], back

    def _type_on(self, typing: _Typing, played: engine.Played, actions: Sequence[Action]) -> bool:
        """Reword the lines of the text being typed. False if they could not tell the whole change."""
        lines = self.journal.lines[-typing.lines :]
        entries = played.lines
        if [each.text for each in entries] != [line.text for line in lines]:
            try:
                whole = engine.play(typing.start, *actions, dice=self.dice)
            except Refusal:
                return False
            if whole.table != played.table or len(whole.lines) != len(lines):
                return False
            entries = whole.lines
        self._move_to(played.table, overwrites_hero=False)
        self._typing = typing
        self.journal.lines[-len(lines) :] = map(retyped, lines, entries)
        return True

    def _move_to(self, table: Table, overwrites_hero: bool) -> None:
        may_lose_a_sheet = overwrites_hero or len(table.heroes) < len(self.table.heroes)
        if may_lose_a_sheet and any(table.find(hero.id) != hero for hero in self.table.heroes):
            try:
                self._back_up(backups.REMOVAL if _loses_a_hero(self.table, table) else backups.REPLACEMENT)
            except FileError as error:
                raise Refusal(f"No hero is removed or replaced without a backup. {error}") from None
        self.table = table
        self._typing = None
        self.revision += 1

    def _write_down(self, lines: list[Line], lost: Sequence[Placed], wordings: Sequence[Placed]) -> None:
        if lost:
            self.journal = self.journal.with_lines(lost)
        self.journal.lines += lines
        if wordings:
            self.journal = self.journal.reworded(wordings)

    # Other writers

    def catch_up(self) -> None:
        """Fetch what was kept when this file was last open. Not at once, to keep the start quick."""
        if self._caught_up:
            return
        self._caught_up = True
        last_seen = self.file.changed_while_closed(self.journal)
        self.history.take_over(self.file.history.read(self.file.known or b"", self.table) or Steps([], []))
        if last_seen:
            with suppress(FileError):
                self._meet_what_was_last_seen(last_seen)
        self.offers.review(self.file.backups, self.journal)

    def _meet_what_was_last_seen(self, data: bytes) -> None:
        earlier = parse(data, self.file.path)
        step = self._outside_change(data, earlier)
        if step.lost or (earlier.table == self.table and not self.history.undo):
            self.history = History()
            self.history.take_over(self.file.history.read(data, earlier.table) or Steps([], []))
            if step.lost:
                self.history.add(step)
            self._keep_history()

    def reload(self, data: bytes) -> None:
        """Take over what another writer saved. Undo leads back to our own table and lines."""
        self.catch_up()
        theirs = parse(data, self.file.path)
        ours = Loaded(self.table, self.journal, ())
        self.table, self.journal, self.notices, _ = theirs
        self._typing = None
        self.revision += 1
        self._saved_revision = self.revision
        self.history.add(self._outside_change(self.file.known or b"", ours))
        self.file.accept(data, theirs.version)
        self.offers.review(self.file.backups, self.journal)
        self._keep_history()

    def _outside_change(self, data: bytes, ours: Loaded) -> Step:
        """Another copy has replaced ours. Back up ours, which is `data`, and return the step back."""
        lost = ours.journal.missing_from(self.journal)
        reason = backups.REMOVAL if _loses_a_hero(ours.table, self.table) else backups.RELOAD
        with suppress(FileError):
            self.file.backups.add(data, backups.OLDER_COPY if lost else reason)
        # Whatever the user decides, a note that was made private or deleted must not be public again.
        if lost and (mended := self.journal.with_notes_as_in(ours.journal)).lines != self.journal.lines:
            self.journal = mended
            self.revision += 1
        by_hand = real_bag.set_by_hand(ours.table, self.table)
        theirs = rolled_back(self._since(ours), self.journal)
        return Step(ours.table, overwrites_hero=True, lost=lost, by_hand=by_hand, strikes=theirs)

    def _keep_history(self) -> None:
        self.file.history.prepare(self.file.known or b"", self.table, self.history.recent())
        self.file.history.commit()

    # Saving

    def snapshot(self) -> Snapshot:
        self.catch_up()
        if archive.is_due(len(self.journal), self._lines.size) and (cut := self._surplus()):
            self.journal, self.archived = archive.move_oldest_days(
                self.journal, cut, self.table, self.file.path
            )
        return Snapshot(self.revision, self.table, self.journal.copy(), self.history.recent())

    def write(self, snapshot: Snapshot) -> None:
        """Raises FileError, which is a Conflict if another writer has changed the file."""
        data = encode(snapshot.table, snapshot.journal, self._lines)
        with locked(self.file.path):
            self.file.write(data, lambda: self.file.history.prepare(data, snapshot.table, snapshot.steps))
            self.file.history.commit()
        moves.note_last_line(self.file.backups.folder, snapshot.journal)
        self._saved_revision = snapshot.revision
        self.offers.replace_rescue()

    def save(self) -> None:
        self._lines.encoded(self.journal.lines)  # so that the snapshot knows the journal's size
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
        self.offers.review(self.file.backups, self.journal)

    @property
    def is_misnamed(self) -> bool:
        """Whether the app named the file after a title that the table no longer has."""
        title = self.table.title
        path = self.file.path
        return (
            title != self._named_after
            and places.is_named_after(path, self._named_after)
            and not places.is_named_after(path, title)
        )

    def follow_title(self) -> None:
        """Rename a file that is saved and misnamed. If that fails, it simply keeps its name."""
        if self.is_misnamed and not self.unsaved:
            with suppress(FileError), locked(self.file.path):
                self.file = self.file.renamed(places.free_path(self.file.path.parent, self.table.title))
                self.offers.review(self.file.backups, self.journal)
            self._named_after = self.table.title

    def rescue(self) -> None:
        """While saving fails, keep one current copy with the backups, which are often on another disk."""
        if self.unsaved and self.offers.rescued_revision != self.revision:
            with suppress(FileError):
                self.offers.replace_rescue(self._back_up(backups.UNSAVED), self.revision)

    def give_up_changes(self) -> None:
        """They stay among the backups, but are not offered."""
        self.rescue()
        self.offers.withdraw_rescue()

    def _surplus(self) -> int:
        return archive.surplus(self._lines.encoded(self.journal.lines))

    def _back_up(self, reason: str) -> Backup:
        """The table as it is now, saved or not."""
        journal = Journal(self.journal.lines[self._surplus() :], self.journal.archived)
        return self.file.backups.add(encode(self.table, journal, self._lines), reason)


def _loses_a_hero(before: Table, after: Table) -> bool:
    return any(not after.find(hero.id) for hero in before.heroes)
