"""Automatic copies of a file, thinned as they age."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import Loaded, read
from rhun_desktop.storage.writing import write_atomically

ROUTINE = "routine"
REMOVAL = "before a hero was removed"
REPLACEMENT = "before a hero was replaced"
RELOAD = "before a reload"
OLDER_COPY = "before an older copy took its place"
UNSAVED = "of changes that could not be saved"
OVERWRITING = "before it was overwritten"
UPGRADE = "before the file format was upgraded"

MOST_BYTES = 300_000_000
_NEWEST_ROUTINE = 10
_NEWEST_OF_A_REASON = 20
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z) (.+)" + re.escape(places.SUFFIX))


class Backup(NamedTuple):
    taken: datetime
    reason: str
    path: Path
    size: int

    @property
    def when(self) -> str:
        return f"{self.taken.astimezone():%Y-%m-%d %H:%M}"

    @property
    def flag(self) -> Path:
        """A marker file. It exists while the user is offered this backup, for work that the file lacks."""
        return self.path.with_suffix(".offered")

    def withdraw(self) -> None:
        with suppress(OSError):
            for folder in self.path.parent.parent.iterdir():  # it may have followed a file that moved
                (folder / self.flag.name).unlink(missing_ok=True)

    def delete(self) -> None:
        with suppress(OSError):
            self.flag.unlink(missing_ok=True)
            self.path.unlink()


class Backups:
    def __init__(self, file: Path) -> None:
        self.folder = places.backups() / places.key(file)

    def all(self) -> list[Backup]:
        """This file's backups, newest first."""
        return backups_in(self.folder)

    def offered(self) -> list[Backup]:
        return [backup for backup in self.all() if os.path.lexists(backup.flag)]

    def good(self) -> Iterator[tuple[Backup, Loaded]]:
        for backup in self.all():
            with suppress(FileError):
                yield backup, read(backup.path)

    def add(self, data: bytes, reason: str = ROUTINE, now: datetime | None = None) -> Backup:
        now = now or datetime.now(UTC)
        earlier = self.all()
        if earlier:  # a clock that was set back must not make this one look old
            now = max(now, earlier[0].taken + timedelta(microseconds=1))
        path = self.folder / f"{now:%Y%m%dT%H%M%S.%fZ} {reason}{places.SUFFIX}"
        backup = Backup(now, reason, path, len(data))
        try:
            if earlier and reason == ROUTINE and holds(earlier[0].path, data):
                return earlier[0]
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(backup.path, data)
            if reason in (OLDER_COPY, UNSAVED):
                backup.flag.touch()
        except OSError as error:
            raise FileError(self.folder, error, "write to") from None
        self._thin(now)
        return backup

    def _thin(self, now: datetime) -> None:
        """Keep the newest of each reason, one an hour for a day, one a day for a month, one a month."""
        backups = self.all()
        seen = Counter[str]()
        newest: list[Backup] = []
        periods: dict[str, Backup] = {}
        for backup in backups:
            seen[backup.reason] += 1
            if seen[backup.reason] <= (_NEWEST_ROUTINE if backup.reason == ROUTINE else _NEWEST_OF_A_REASON):
                newest.append(backup)
            periods.setdefault(_period(backup.taken, now), backup)
        # When space runs out, what may be found nowhere else comes first, and then a spread of dates.
        precious = [backup for backup in newest if backup.reason not in (ROUTINE, RELOAD)]
        precious.sort(key=lambda backup: not backup.reason.startswith(REMOVAL))
        kept = set(backups[:1])
        room = MOST_BYTES
        for backup in dict.fromkeys([*self.offered(), *precious, *backups[:1], *periods.values(), *newest]):
            if backup.size <= room:
                kept.add(backup)
                room -= backup.size
        for backup in set(backups) - kept:
            backup.delete()


def _period(taken: datetime, now: datetime) -> str:
    """The hour, day or month that a backup stands for: the older it is, the longer the period."""
    days = (now - taken).days
    if days < 1:
        return f"{taken:%Y%m%d%H}"
    return f"{taken:%Y%m%d}" if days < 31 else f"{taken:%Y%m}"


def backups_in(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):
                    found.append(Backup(datetime.fromisoformat(name[1]), name[2], path, path.stat().st_size))
    return sorted(found, reverse=True)


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
