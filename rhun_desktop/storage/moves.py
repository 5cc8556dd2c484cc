"""Backups are filed by a table's path. This finds them again, by content, after the file has moved."""

import os
from contextlib import suppress
from pathlib import Path

from rhun_desktop.model.journal import Journal
from rhun_desktop.storage import places
from rhun_desktop.storage.backups import backups_in, holds
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.history_file import HISTORY
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import write_aside

LAST_SEEN = "last seen.json"
LAST_LINE = "last line.txt"


def follow(folder: Path, data: bytes, journal: Journal) -> None:
    """Give `folder` what was kept for this file under another name."""
    with suppress(OSError):
        others = [other for other in places.backups().iterdir() if other != folder and other.is_dir()]
        others.sort(key=lambda other: other.stat().st_mtime, reverse=True)
        same = next((other for other in others if holds(_latest(other), data)), None)
        earlier = (other for other in others if any(holds(each.path, data) for each in backups_in(other)))
        continued = (other for other in others if _goes_on_from(other, journal))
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


def note_last_line(folder: Path, journal: Journal) -> None:
    """Only a line with a time is sure to be this table's alone."""
    if journal and journal[-1].at:
        write_aside(folder / LAST_LINE, journal[-1].id.encode())


def _goes_on_from(folder: Path, journal: Journal) -> bool:
    """For a file that was also played elsewhere. Looking for the last line spares reading most tables."""
    try:
        last_line = (folder / LAST_LINE).read_text(encoding="utf-8", errors="replace")
        return bool(journal.find(last_line)) and not read(_latest(folder)).journal.missing_from(journal)
    except (OSError, FileError):
        return False
