"""Automatic copies of a file, thinned as they age."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import Contents, read
from rhun_desktop.storage.writing import write_atomically

ROUTINE = "routine"
UPGRADE = "before the file format was upgraded"
MOST_BYTES = 100_000_000
_NEWEST_ROUTINE = 10
_NEWEST_SPECIAL = 20
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z) (.+)" + re.escape(places.SUFFIX))


class Backup(NamedTuple):
    taken: datetime
    reason: str
    path: Path
    size: int

    @property
    def when(self) -> str:
        return f"{self.taken.astimezone():%Y-%m-%d %H:%M}"


class Backups:
    def __init__(self, file: Path) -> None:
        self.folder = places.app_data() / "backups" / places.key(file)

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    with suppress(OSError, ValueError):
                        found.append(
                            Backup(datetime.fromisoformat(name[1]), name[2], path, path.stat().st_size)
                        )
        return sorted(found, reverse=True)

    def good(self) -> Iterator[tuple[Backup, Contents]]:
        for backup in self.all():
            with suppress(FileError):
                yield backup, read(backup.path)

    def add(self, data: bytes, reason: str = ROUTINE, now: datetime | None = None) -> None:
        now, earlier = now or datetime.now(UTC), self.all()
        if earlier:  # a clock that was set back must not make this one look old
            now = max(now, earlier[0].taken + timedelta(microseconds=1))
        try:
            if (
                earlier
                and reason == ROUTINE
                and earlier[0].size == len(data)
                and earlier[0].path.read_bytes() == data
            ):
                return
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(self.folder, error, "write to") from None
        write_atomically(self.folder / f"{now:%Y%m%dT%H%M%S.%fZ} {reason}{places.SUFFIX}", data)
        self._thin(now)

    def _thin(self, now: datetime) -> None:
        """Keep the newest, then one an hour for a day, one a day for a month, and one a month."""
        backups = self.all()
        special = [backup for backup in backups if backup.reason != ROUTINE][:_NEWEST_SPECIAL]
        newest = [backup for backup in backups if backup.reason == ROUTINE][:_NEWEST_ROUTINE]
        periods: dict[str, Backup] = {}
        for backup in backups:
            days = (now - backup.taken).days
            periods.setdefault(
                f"{backup.taken:{'%Y%m%d%H' if days < 1 else '%Y%m%d' if days < 31 else '%Y%m'}}", backup
            )
        # When space runs out, a spread of dates is worth more than many copies from one evening.
        wanted = dict.fromkeys([*backups[:1], *special[:3], *periods.values(), *special, *newest])
        kept, room = set(), MOST_BYTES
        for backup in wanted:
            if backup.size <= room:
                kept.add(backup)
                room -= backup.size
        for backup in set(backups) - kept:
            with suppress(OSError):
                backup.path.unlink()
