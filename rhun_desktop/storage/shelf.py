"""The tables at hand: those opened lately, and those in the documents folder."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.storage import places
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import parse, read, read_bytes
from rhun_desktop.storage.writing import JOURNAL_JOIN, JOURNAL_START, encode, write_atomically

MOST = 24
_LATEST = 80  # lines


class Shelved(NamedTuple):
    path: Path
    played: datetime
    table: Table | None  # none if it cannot be read
    latest: Journal  # its last few lines


def shelf(recent: Iterable[Path]) -> list[Shelved]:
    """The recent tables and those in the documents folder, the last played first."""
    paths = list(recent)
    found: dict[str, tuple[datetime, Path]] = {}
    with suppress(OSError):
        paths += places.documents().glob("*.rhun*.json")  # a conflict copy is named within the ending
    for path in paths:
        with suppress(OSError, ValueError):
            found.setdefault(os.path.realpath(path), (datetime.fromtimestamp(path.stat().st_mtime), path))
    latest = sorted(found.values(), reverse=True)[:MOST]
    return [Shelved(path, played, *_glance(path)) for played, path in latest]


def copy_of(path: Path) -> Path:
    """A second file beside it, which is a table of its own. Raises FileError."""
    copy = places.free_path(path.parent, places.stem(path), "copy")
    table, journal, *_ = read(path)
    take_along(table, path, copy)
    write_atomically(copy, encode(table.but(id=new_id()), journal))
    return copy


def _glance(path: Path) -> tuple[Table | None, Journal]:
    try:
        data = read_bytes(path)
        head, cut, rest = data.partition(JOURNAL_START)
        if cut and b'"heroes"' in head:  # a long journal would only slow this down
            lines = rest.partition(b"\n  ]")[0].rsplit(JOURNAL_JOIN, _LATEST)[-_LATEST:]
            with suppress(FileError):
                return parse(head + cut + JOURNAL_JOIN.join(lines) + b"]}", path)[:2]
        return parse(data, path)[:2]
    except FileError:
        return None, Journal()
