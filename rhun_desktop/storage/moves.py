"""Backups are filed by a table's path. This finds them again, by content, after the file has moved."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rhun_desktop.model.journal import Journal
from rhun_desktop.storage import places
from rhun_desktop.storage.backups import backups_in, holds
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read

LAST_SEEN = "last seen.json"


def follow(folder: Path, data: bytes, journal: Journal) -> None:
    """Give `folder` what was kept for this file under another name."""
    with suppress(OSError):
        others = [other for other in places.backups().iterdir() if other != folder and other.is_dir()]
        others.sort(key=lambda other: other.stat().st_mtime, reverse=True)
        same = (other for other in others if holds(_latest(other), data))
        continued = (other for other in others if _goes_on_from(_latest(other), journal, data))
        if source := next(same, None) or next(continued, None):
            share(source.iterdir(), folder)


def share(files: Iterable[Path], folder: Path) -> None:
    """The originals stay, since the table may have been copied and not moved."""
    for file in files:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if not (copy := folder / file.name).exists():
                try:
                    os.link(file, copy)  # safe, as none of these is ever changed in place
                except OSError:
                    copy.write_bytes(file.read_bytes())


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
