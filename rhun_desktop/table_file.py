"""An open table and its file: saving it, and meeting whatever else has written there."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from rhun_desktop.document import BEFORE_A_MERGE, Document
from rhun_desktop.model import limits
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.stamps import Copy, completed
from rhun_desktop.rules.merge import merged
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.sharing.meeting import kinship, met
from rhun_desktop.storage import archive, places
from rhun_desktop.storage.album import album_of, copy_pictures, rename_with_pictures
from rhun_desktop.storage.errors import Conflict, FileError
from rhun_desktop.storage.history import KEPT_STEPS, History
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.reading import Loaded, parse, parse_like, read_bytes
from rhun_desktop.storage.recorder import BEFORE_THE_UPGRADE, Recorder, Snapshot
from rhun_desktop.storage.writing import VERSION, encode, sweep_scratch_files, write_atomically

_AS_ARRIVED = "as the file arrived"


class Arrival(NamedTuple):
    """The file was found to hold something else than we last had."""

    before: Copy  # ours
    file: Copy  # as it arrived
    is_older: (
        bool  # it brings nothing. Somebody may have put it back on purpose, so it is not written over yet
    )


class TableFile:
    def __init__(self, path: Path, loaded: Loaded, data: bytes | None = None) -> None:
        """Without `data` there is no file yet."""
        self.path = path.absolute()
        self.document = Document(loaded.copy)
        self.notices = loaded.notices
        self.archived = ""  # a notice, once old Days have left the journal
        self.history_fault = ""  # why the history could not be kept, the last time
        self.arrival: Arrival | None = None
        self.written = data is not None
        self._known = data and places.fingerprint(data)  # of the file as we last read or wrote it
        self._synced = loaded.copy  # what it held then
        self._old_format = data if loaded.version < VERSION else None
        self.recorder = Recorder(
            self.path, loaded.table.id, (self._known, loaded.copy) if self._known else None
        )
        self._named_after = loaded.table.title
        self.saved_revision = self.recorded_revision = 0 if data else -1
        self._lines = self.recorder.history.lines
        self._as_written: tuple[int, ...] = ()

    @classmethod
    def open(cls, path: Path) -> Self:
        """An earlier release's backup opens as a copy."""
        data = read_bytes(path)
        loaded = parse(data, path)
        if not places.is_backup(path):
            return cls(path, loaded, data)
        file = cls.create(
            loaded.copy, places.free_path(places.documents(), loaded.table.title, "from a backup")
        )
        file.notices = (
            f"That backup stays as it is. You are playing in a copy, {file.path.name}.",
            *loaded.notices,
        )
        return file

    @classmethod
    def create(cls, copy: Copy, path: Path | None = None) -> Self:
        """A new table, with a new id. Its file goes to the documents folder unless `path` says where."""
        path = path or places.free_path(places.documents(), copy.table.title)
        return cls(path, Loaded(copy.table.but(id=new_id()), copy.journal))

    @property
    def unsaved(self) -> bool:
        return self.document.revision != self.saved_revision

    # What others have written

    def catch_up(self) -> None:
        """For the window: fetch the kept Undo, and any work that the history has and the file lacks."""
        try:
            states = self.recorder.own_states() if self.written else []
            last_saved = next((state.saved for state in states if state.saved), None)
            if states and self._old_format and self._known:
                self._synced = self.recorder.with_inherited_stamps(self._synced)
                self.document.inherit(self._synced.stamps)
                self.recorder.opened = self._known, self._synced
            for head in (state for state in states if state.head):
                if head.saved != self._known:
                    self.recorder.history.keep(head.id, BEFORE_A_MERGE)
                    self._meet(self.recorder.history.load(head.id), self._synced, last_saved != self._known)
                self.recorder.merged.append(head.id)
            undo, redo = self.recorder.history.steps(self.recorder.path)
        except (FileError, Refusal) as error:
            self.history_fault = str(error)
            return
        gestures = {line.id for line in self.document.journal}
        self.recorder.kept_steps |= {step.id for step in (*undo, *redo)}
        self.document.steps.take_over(
            *([step for step in each if step.gesture in gestures] for each in (undo, redo))
        )

    def changed_on_disk(self) -> bytes | None:
        """What another writer has put in the file, if one has. Raises FileError."""
        data = read_bytes(self.path) if os.path.exists(self.path) else None
        return data if data is not None and places.fingerprint(data) != self._known else None

    def touched(self) -> bool:
        """A quick look: false if the file is still the one that we wrote last."""
        return not self._as_written or places.look_at(self.path) != self._as_written

    def take_in(self, data: bytes) -> None:
        """Merge what has replaced the file. Raises FileError, or a Refusal if it is another table."""
        loaded = parse_like(data, self.path, self._synced, self._lines)
        theirs, known = loaded.copy, self._synced
        with suppress(FileError):
            theirs = self.recorder.with_inherited_stamps(theirs) if loaded.version < VERSION else theirs
        if not theirs.stamps.seen and (not known.journal or theirs.journal.find(known.journal[-1].id)):
            # It has no stamps, but goes on from the file that we knew: that was edited by hand.
            theirs = Copy(theirs.table.but(id=known.table.id), theirs.journal, completed(known).stamps)
        ours = self.document.copy()
        if kinship(ours, theirs) == "hero":
            raise Refusal("It is now the file of one hero.")
        self._meet(ours, theirs, may_be_older=True)
        self._known, self._synced, self.notices = places.fingerprint(data), theirs, loaded.notices
        self._old_format = self._old_format or (data if loaded.version < VERSION else None)
        with suppress(FileError):
            self.recorder.merged += [
                state.id for state in self.recorder.own_states() if state.saved == self._known
            ]

    def _meet(self, ours: Copy, file: Copy, may_be_older: bool) -> None:
        both = met(ours, file)
        file = completed(file._replace(table=file.table.but(id=ours.table.id)), ours)
        now = self.document.copy()
        if now is not ours:
            self.document.take_in(merged(now, both), _AS_ARRIVED)
        else:
            self.document.take_in(both)
            if both.table.questions != ours.table.questions:  # so that no answer loses what came
                self.document.kept_states.append((_AS_ARRIVED, file))
        result = self.document.copy()
        if result == file:
            self.saved_revision = self.document.revision
        is_older = may_be_older and both.reads_as(ours) and not both.reads_as(file)
        self.arrival = None if ours.reads_as(file) else Arrival(ours, file, is_older)

    # Saving

    def snapshot(self) -> Snapshot:
        document = self.document
        if archive.is_due(len(document.journal), self._lines.size):
            document.journal, self.archived = archive.archived(document.journal, document.table, self.path)
            self._lines.encoded(document.journal.lines)
        steps = [(step, False) for step in list(document.steps.undo)[-KEPT_STEPS:]]
        steps += [(step, True) for step in document.steps.redo[-KEPT_STEPS:]]
        return Snapshot(document.revision, document.copy(), list(document.kept_states), steps)

    def record(self, snapshot: Snapshot) -> None:
        """Into the history. If that fails the file is still saved, and the history catches up later."""
        for _ in range(2):  # a damaged history is set aside by the first try
            try:
                self.recorder.record(snapshot)
                if self._old_format:
                    self.recorder.history.add_file(self.recorder.path, self._old_format, BEFORE_THE_UPGRADE)
            except FileError as error:
                self.history_fault = str(error)
                if self.recorder.history.file.exists():
                    return
            else:
                del self.document.kept_states[: len(snapshot.kept_states)]
                self.history_fault, self._old_format, self.recorded_revision = "", None, snapshot.revision
                return

    def write(self, snapshot: Snapshot) -> None:
        """Raises FileError, which is a Conflict if another writer has changed the file."""
        self.record(snapshot)
        data = encode(*snapshot.copy, cache=self._lines)
        if self.arrival and self.arrival.is_older:
            raise FileError(
                self.path, "An older copy has taken its place. Say which of the two to keep.", "save"
            )
        if places.is_backup(self.path):
            raise FileError(self.path, "Backups are never changed. Use another folder.", "save")
        if len(data) > limits.FILE_BYTES:
            raise FileError(self.path, "The table is too large for one file. Export a hero or two.", "save")
        if self.path.parent == places.documents().absolute() and not self.written:
            with suppress(OSError):  # the write reports it
                self.path.parent.mkdir(parents=True, exist_ok=True)
        if (
            self._old_format
        ):  # the history could not keep it, and an earlier release cannot open what we write
            write_atomically(
                places.free_path(self.path.parent, places.stem(self.path), "old format"), self._old_format
            )
            self._old_format = None
        sweep_scratch_files(self.path.parent)
        with locked(self.path):
            write_atomically(self.path, data, self._refuse_if_changed)
            self._as_written = places.look_at(self.path)
        self._known, self._synced = places.fingerprint(data), snapshot.copy
        self.written, self.saved_revision = True, snapshot.revision
        with suppress(FileError):
            if not self.history_fault:
                self.recorder.mark_saved(self._known)

    def save(self) -> None:
        self._lines.encoded(self.document.journal.lines)  # so that the snapshot knows the journal's size
        self.write(self.snapshot())

    def save_as(self, path: Path) -> None:
        before = self.path, self._known, self.arrival
        copy_pictures(album_of(self.path), album_of(path))  # all, since its earlier versions go along too
        self.record(self.snapshot())
        self.path, self._known, self.arrival = path.absolute(), keep_before_overwriting(path), None
        self.recorder.go_on_at(self.path)
        try:
            self.save()
        except FileError:
            self.path, self._known, self.arrival = before
            self.recorder.go_on_at(self.path)
            raise

    @property
    def is_misnamed(self) -> bool:
        """Whether the app named the file after a title that the table no longer has."""
        title = self.document.table.title
        was_named = title != self._named_after and places.is_named_after(self.path, self._named_after)
        return was_named and not places.is_named_after(self.path, title)

    def follow_title(self) -> None:
        """Rename a file that is saved and misnamed. If that fails, it simply keeps its name."""
        if self.is_misnamed and not self.unsaved:
            self._named_after = self.document.table.title
            with suppress(FileError, OSError), locked(self.path):
                old, new = self.recorder.path, places.free_path(self.path.parent, self._named_after)
                self.path = rename_with_pictures(self.path, new)
                self.recorder.go_on_at(self.path)
                self.recorder.history.move(old, self.recorder.path)

    def _refuse_if_changed(self) -> None:
        oversized = places.look_at(self.path)[:1] > (limits.FILE_BYTES,)
        if oversized or self.changed_on_disk() is not None:
            raise Conflict(self.path, "Another program changed it in the meantime.", "save")


def keep_before_overwriting(path: Path) -> str | None:
    """A table that is in the way goes to its own history. Returns its fingerprint. Raises FileError."""
    if not os.path.exists(path):
        return None
    data = read_bytes(path)
    try:
        table_id = parse(data, path).table.id
    except FileError:
        return places.fingerprint(data)  # it is no table, and the user has agreed to replace it
    History(table_id).add_file(places.spelled(path), data, "before it was overwritten")
    return places.fingerprint(data)
