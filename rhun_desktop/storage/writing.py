"""A table as bytes, and bytes onto the disk whole or not at all."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic_core import to_json

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import NO_STAMPS, Stamp, Stamps
from rhun_desktop.model.table import Table
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.lines import LineCache

FORMAT = "rhun"
VERSION = 4
JOURNAL_START = b',\n  "journal": [\n    '
JOURNAL_JOIN = b",\n    "

_LONG_LISTS = ("pages", "pictures")
_RENAME_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
_ABANDONED_AFTER = 3600


def encode(
    table: Table, journal: Journal | None = None, stamps: Stamps = NO_STAMPS, cache: LineCache | None = None
) -> bytes:
    """Indented JSON in a stable order, with one line for each journal entry."""
    value = {"format": FORMAT, "version": VERSION, **table.model_dump(mode="json", exclude=set(_LONG_LISTS))}
    if journal is not None and journal.archived:
        value["archived"] = journal.archived
    # Ten times quicker than json, so no click waits for it.
    head = to_json(value, indent=2).removesuffix(b"\n}")
    # One entry at a time, since the window must wait for each call, and these lists run to megabytes.
    lists = []
    for name in _LONG_LISTS:
        entries = [to_json(each, indent=2).replace(b"\n", b"\n    ") for each in getattr(table, name)]
        lists.append(f',\n  "{name}": ['.encode())
        lists += [b"\n    ", JOURNAL_JOIN.join(entries), b"\n  ]"] if entries else [b"]"]
    lines = (cache or LineCache()).encoded(journal.lines) if journal else []
    middle = (JOURNAL_START, JOURNAL_JOIN.join(lines), b"\n  ]") if lines else (b',\n  "journal": []',)
    seen = {part: dict(sorted(times.items())) for part, times in sorted(stamps.seen.items())}
    rows = b",".join(_stamp_row(key, stamps.rows[key]) for key in sorted(stamps.rows))
    end = b',\n  "stamps": {"seen":%b,"rows":[%b]}' % (to_json(seen), rows) if seen else b""
    return b"".join((head, *lists, *middle, end, b"\n}\n"))


@lru_cache(maxsize=200_000)  # few stamps change from one save to the next
def _stamp_row(key: Key, stamp: Stamp) -> bytes:
    return to_json((key, stamp if stamp.trail or stamp.altered else stamp[:3]))


def write_atomically(path: Path, data: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    """Replace `path`, or the file that it links to. `last_check` runs just before, and may raise."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".rhun-{os.urandom(6).hex()}.tmp")
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise FileError(path, "That is a folder or a device, not a file.", "save")
        if old and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")
        with scratch.open("xb") as file:
            if old:
                _copy_permissions(old, scratch)
            file.write(data)
            file.flush()
            _flush(file.fileno())
        _rename(scratch, target, last_check)
    except OSError as error:
        raise FileError(path, error, "save") from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    _flush_folder(target.parent)


def sweep_scratch_files(folder: Path) -> None:
    """Remove the half-written files that a crash left behind."""
    with suppress(OSError):
        for scratch in folder.glob(".rhun-*.tmp"):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_AFTER:
                scratch.unlink()


def _copy_permissions(old: os.stat_result, scratch: Path) -> None:
    # Some drives, such as FAT memory sticks, have no permissions to keep.
    with suppress(OSError):
        scratch.chmod(stat.S_IMODE(old.st_mode))
        if hasattr(os, "chown"):
            os.chown(scratch, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)


def _rename(scratch: Path, target: Path, last_check: Callable[[], None]) -> None:
    # On Windows, sync clients and virus scanners hold a file for a moment.
    for pause in (*_RENAME_PAUSES, None):
        last_check()
        try:
            scratch.replace(target)
            return
        except OSError as error:
            if pause is None or error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(pause)


def _flush(handle: int) -> None:
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every kind of drive can
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _flush_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where the system allows it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)
