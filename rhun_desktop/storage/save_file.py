"""One file on disk, and what we last knew it to hold."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from rhun_desktop.model import limits
from rhun_desktop.model.journal import Journal
from rhun_desktop.storage import moves, places
from rhun_desktop.storage.backups import OVERWRITING, UPGRADE, Backups, holds
from rhun_desktop.storage.errors import Conflict, FileError
from rhun_desktop.storage.history_file import HistoryFile
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import VERSION, sweep_scratch_files, write_aside, write_atomically

BACKUP_EVERY = 600


class SaveFile:
    def __init__(self, path: Path, known: bytes | None = None, version: int = VERSION) -> None:
        self.path = path.absolute()
        self.backups = Backups(self.path)
        self.history = HistoryFile(self.backups.folder)
        self._last_seen = self.backups.folder / moves.LAST_SEEN
        self._known = known
        self._version = version
        self._is_new = known is None
        self._backed_up: float | None = None
        self._stamp: tuple[int, ...] = ()

    @classmethod
    def replacing(cls, path: Path) -> Self:
        """A file that the user chose to overwrite. Whatever it holds is backed up first."""
        try:
            exists = path.exists()
        except OSError as error:
            raise FileError(path, error, "save") from None
        file = cls(path, read_bytes(path) if exists else None)
        if file._known:
            file.backups.add(file._known, OVERWRITING)
        return file

    @property
    def written(self) -> bool:
        return self._known is not None

    def changed_on_disk(self) -> bytes | None:
        """What another writer has put in the file, if one has."""
        if not self.exists():
            return None
        data = read_bytes(self.path)
        return None if data == self._known else data

    def is_at(self, path: Path) -> bool:
        """Whether `path` is this file, however it is spelled."""
        try:
            return path.samefile(self.path)
        except OSError:
            return path.absolute() == self.path

    def exists(self) -> bool:
        return bool(self._look())

    def renamed(self, path: Path) -> Self:
        """Move the file, with its backups and its Undo. Raises FileError."""
        moved = type(self)(path, self._known, self._version)
        try:
            self.path.rename(path)
        except OSError as error:
            raise FileError(self.path, error, "rename") from None
        moves.make_way(moved.backups.folder)
        with suppress(OSError):  # or they are found again by their contents
            self.backups.folder.rename(moved.backups.folder)
        return moved

    def touched(self) -> bool:
        """A quick look: false if the file is still the one that we wrote last."""
        return not self._stamp or self._look() != self._stamp

    def accept(self, data: bytes, version: int) -> None:
        self._known = data
        self._version = version
        write_aside(self._last_seen, data)

    def changed_while_closed(self, journal: Journal) -> bytes | None:
        """What we last saw in this file, if it now holds something else. Finds a moved file's backups too."""
        if not self._known or holds(self._last_seen, self._known):
            return None
        if not holds(self.path, self._known):
            return None  # it has changed again since we read it, and the reload will see to that
        moves.follow(self.backups.folder, self._known, journal)
        try:
            earlier = read_bytes(self._last_seen)
        except FileError:
            earlier = self._known
        write_aside(self._last_seen, self._known)
        return None if earlier == self._known else earlier

    @property
    def known(self) -> bytes | None:
        return self._known

    def write(self, data: bytes, before_replacing: Callable[[], object] = lambda: None) -> None:
        if places.is_backup(self.path):
            raise FileError(self.path, "Backups are never changed. Use another folder.", "save")
        if len(data) > limits.FILE_BYTES:
            raise FileError(self.path, "The table is too large for one file. Export a hero or two.", "save")
        if not self.written and self.path.parent == places.documents().absolute():
            with suppress(OSError):  # the write reports it
                self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._is_new and not self.exists():
            moves.make_way(self.backups.folder)
        elif not self.exists():
            self.back_up_quietly()  # a file that was moved while open is recognised by its backup
        self._is_new = False
        self._back_up_older_format()
        if self._backed_up is None:
            for folder in (self.path.parent, self.backups.folder):
                sweep_scratch_files(folder)
            self.back_up_quietly()
        before_replacing()
        write_atomically(self.path, data, self._refuse_if_changed)
        self._known = data
        self._stamp = self._look()
        write_aside(self._last_seen, data)
        if self._backed_up is None or time.monotonic() - self._backed_up > BACKUP_EVERY:
            self.back_up_quietly()

    def back_up_quietly(self) -> None:
        """Back up what was last read or saved. A failure here must never stop a save."""
        if self._known:
            with suppress(FileError):
                self.backups.add(self._known)
                self._backed_up = time.monotonic()

    def _back_up_older_format(self) -> None:
        """An earlier release cannot open what we write, so its file is kept: beside ours, if nowhere else."""
        if self._known and self._version < VERSION:
            try:
                self.backups.add(self._known, UPGRADE)
            except FileError:
                note = f"format {self._version}"
                copy = places.free_path(self.path.parent, places.stem(self.path), note)
                write_atomically(copy, self._known)
        self._version = VERSION

    def _refuse_if_changed(self) -> None:
        stamp = self._look()
        oversized = bool(stamp) and stamp[0] > limits.FILE_BYTES
        if oversized or self.changed_on_disk() is not None:
            raise Conflict(self.path, "Another program changed it in the meantime.", "save")

    def _look(self) -> tuple[int, ...]:
        """The file's size, times and identity, or () if it is not there."""
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino
