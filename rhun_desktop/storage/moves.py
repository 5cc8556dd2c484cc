"""Backups are filed by a table's path. This finds them again, by content, after the file has moved."""

import os
from contextlib import suppress
from pathlib import Path

from rhun_desktop.model.journal import Journal
from rhun_desktop.storage import places
from rhun_desktop.storage.backups import backups_in, holds
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history import HISTORY
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import write_aside

LAST_SEEN = "last seen.json"


def follow(folder: Path, data: bytes, journal: Journal) -> None:
    """Give `folder` what was kept for this file under another name."""
    with suppress(OSError):
        others = [other for other in places.backups().iterdir() if other != folder and other.is_dir()]
        others.sort(key=lambda other: other.stat().st_mtime, reverse=True)
        same = next((other for other in others if holds(_latest(other), data)), None)
        earlier = (other for other in others if any(holds(each.path, data) for each in backups_in(other)))
        continued = (other for other in others if _goes_on_from(_latest(other), journal, data))
        if source := same or next(earlier, None) or next(continued, None):
            share(source, folder)
        if same:
            write_aside(folder / HISTORY, (same / HISTORY).read_bytes())


def share(source: Path, folder: Path) -> None:
    """The originals stay, since the table may have been copied and not moved."""
    for backup in backups_in(source):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if not (copy := folder / backup.path.name).exists():
                try:
                    os.link(backup.path, copy)  # safe, as a backup is never changed
                except OSError:
                    copy.write_bytes(backup.path.read_bytes())
                if backup.flag.exists():
                    (folder / backup.flag.name).touch()


def make_way(folder: Path) -> None:
    """A new table takes the name of one that has gone, and may yet turn up elsewhere."""
    with suppress(OSError):
        folder.rename(folder.with_name(f"{folder.name}-{os.urandom(3).hex()}"))


def _latest(folder: Path) -> Path:
    last_seen = folder / LAST_SEEN
    return last_seen if last_seen.exists() else next((each.path for each in backups_in(folder)), last_seen)


def _goes_on_from(earlier: Path, journal: Journal, data: bytes) -> bool:
    """For a file that was also played elsewhere. Only a line with a time is sure to be no coincidence."""
    try:
        with earlier.open("rb") as file:  # a look at its end spares reading most of them
            file.seek(max(0, earlier.stat().st_size - 2000))
            last_line = b"".join(file.read().splitlines()[-3:-2]).strip()
        if b'"at": "' not in last_line or last_line not in data:
            return False
        return not read(earlier).journal.missing_from(journal)
    except (OSError, FileError):
        return False
