"""Files with work that ours lacks: a sync service's conflict copies, and what an earlier release offered."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rhun_desktop.model.ids import new_id
from rhun_desktop.model.stamps import Copy, completed
from rhun_desktop.rules.merge import merged
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage import places
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.migrations.app_data import old_backups
from rhun_desktop.storage.reading import parse, read, read_bytes
from rhun_desktop.storage.writing import encode, write_atomically


class Stray(NamedTuple):
    path: Path
    fingerprint: str
    copy: Copy


def neighbours(own: Path) -> set[tuple[Path, tuple[int, ...]]]:
    """The files that may be strays, each as it is now."""
    paths = [each.path for each in old_backups(places.app_data(), own) if each.is_offered]
    with suppress(OSError):
        paths += own.parent.glob("*.json")
    return {(path, places.look_at(path)) for path in paths if not places.is_same(path, own)}


def strays(paths: list[Path], own: Path, ours: Copy, answered: set[str]) -> list[Stray]:
    found = []
    for path in paths:
        with suppress(FileError, Refusal):
            data = read_bytes(path)
            is_backup = places.is_backup(path)
            # A file of an older format has no id in it, but a conflict copy is named after its original.
            is_old = b'"role"' not in data[:200]
            may_be_ours = ours.table.id.encode() in data or (
                is_old and path.name.startswith(places.stem(own))
            )
            if (may_be_ours or is_backup) and places.fingerprint(data) not in answered:
                theirs = parse(data, path).copy
                if (is_backup or theirs.table.id == ours.table.id) and not merged(
                    ours, completed(theirs)
                ).reads_as(ours):
                    found.append(Stray(path, places.fingerprint(data), theirs))
    return found


def set_apart(path: Path, own: Path) -> None:
    """Give the file an id of its own, and its pictures, which lie beside our `own`. Raises FileError."""
    with locked(path):
        table, journal, stamps = read(path).copy
        take_along(table, own, path)
        write_atomically(path, encode(table.but(id=new_id()), journal, stamps))
