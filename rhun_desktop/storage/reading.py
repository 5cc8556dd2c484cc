"""The one reader of save files."""

import os
import re
import stat
import sys
import time
from contextlib import suppress
from itertools import compress, islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain, shown
from rhun_desktop.model.fields import Saved, fold
from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import Unknown, cannot_keep, unknown_keys
from rhun_desktop.storage.decoding import Unreadable, as_utf8, loads
from rhun_desktop.storage.errors import FileError, TooNew
from rhun_desktop.storage.migrations import upgrade
from rhun_desktop.storage.own_lines import own_line
from rhun_desktop.storage.writing import FORMAT, HEADER, JOURNAL_END, JOURNAL_JOIN, JOURNAL_START, VERSION

_PAUSES = (0.01, 0.05, 0.2)
_MOST_NOTICES = 5

SHORT_JOURNAL = 10_000  # bytes, which are parsed sooner than the pattern for skipping them is made


class Contents(NamedTuple):
    table: Table
    journal: Journal
    notices: tuple[str, ...]  # about keys that are kept but not understood
    version: int = VERSION  # of the file that this was read from


def read(path: Path) -> Contents:
    return parse(read_bytes(path), path)


def read_bytes(path: Path, most: int | None = None) -> bytes:
    most = most or limits.FILE_BYTES
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileError(path, "That is a folder or a device, not a file.")
        if found.st_size > most:
            raise FileError(path, f"It is larger than the limit of {most // 10**6} MB.")
        for pause in _PAUSES if sys.platform == "win32" else ():
            with suppress(PermissionError):  # Windows says so while a save puts the new file in place
                return path.read_bytes()
            time.sleep(pause)
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, error) from None
    except ValueError:
        raise FileError(path, "That is not a file name.") from None


def parse(data: bytes, path: Path) -> Contents:
    try:
        value, own_lines = _loads_around_own_lines(as_utf8(data))
        version = _version(value, path)
        upgrade(value, version)
        del value["format"], value["version"]
        entries = value.pop("journal", [])
        try:
            table = Table.model_validate(value)
        except ValidationError as error:
            raise Unreadable(explain(error, value)) from None
        if fault := cannot_keep(unknown_keys(table), value):
            raise Unreadable(fault)
        return Contents(table, Journal(own_lines or _journal_lines(entries)), _notices(table, value), version)
    except Unreadable as fault:
        raise FileError(path, str(fault)) from None


def _loads_around_own_lines(data: bytes) -> tuple[Any, list[bytes]]:
    """Leave journal lines that are just as we write them unparsed, so that they barely slow the start.

    They come back as the second value if the whole journal is such lines, else as bytes within it.
    """
    start = data.find(JOURNAL_START)
    if start < 0 or len(data) - start < SHORT_JOURNAL or not data.endswith(JOURNAL_END):
        return loads(data), []
    start += len(JOURNAL_START)
    lines = data[start : -len(JOURNAL_END)].split(JOURNAL_JOIN, limits.JOURNAL_LINES)
    own = list(map(bool, map(own_line(data.startswith(HEADER)).fullmatch, map(bytes.decode, lines))))
    if all(own) and len(lines) <= limits.JOURNAL_LINES:
        return loads(data[:start] + JOURNAL_END), lines
    # A number that no file holds stands in for each of our lines, so faults keep their line numbers.
    stand_in = int.from_bytes(os.urandom(8))
    waiting = list(compress(lines, own))
    lines = [b"%d" % stand_in if is_own else line for line, is_own in zip(lines, own, strict=True)]
    value = loads(data[:start] + JOURNAL_JOIN.join(lines) + JOURNAL_END)
    if waiting:
        entries = value.get("journal") if isinstance(value, dict) else None
        if not isinstance(entries, list) or entries.count(stand_in) != len(waiting):
            del value, entries, lines, waiting  # some were inside another value after all
            return loads(data), []
        ours = iter(waiting)
        value["journal"] = [next(ours) if given == stand_in else given for given in entries]
    return value, []


def _version(value: Any, path: Path) -> int:
    if not isinstance(value, dict) or "format" not in value:
        raise Unreadable('This is not a Rhun file: it has no "format": "rhun".')
    if fold(value["format"]) != FORMAT:
        raise Unreadable(f"This is not a Rhun file: its format is {shown(value['format'])}, not “rhun”.")
    if "version" not in value:
        raise Unreadable("Version: is missing.")
    given = value["version"] if isinstance(value["version"], int | float | str) else ""
    number = re.fullmatch(r"([1-9][0-9]{0,8})(\.0*)?", str(given).strip())
    if not number:
        raise Unreadable(f"Version: must be a whole number from 1, not {shown(value['version'])}.")
    if int(number[1]) > VERSION:
        raise TooNew(
            path, f"It was saved by a newer Rhun Desktop (format {number[1]}). Please update the app."
        )
    return int(number[1])


def _journal_lines(entries: Any) -> list[bytes]:
    if not isinstance(entries, list):
        raise Unreadable(f"Journal: must be a list in [ ], not {shown(entries)}.")
    if len(entries) > limits.JOURNAL_LINES:
        raise Unreadable(f"Journal: has more than the limit of {limits.JOURNAL_LINES:,} lines.")
    lines: list[bytes | Entry] = []
    unknown: list[Unknown] = []
    for number, given in enumerate(entries):
        if isinstance(given, bytes):
            lines.append(given)
            continue
        try:
            entry = Entry.model_validate(given)
        except ValidationError as error:
            raise Unreadable(explain(error, {"journal": entries}, ("journal", number))) from None
        extra = entry.model_extra or entry.facts.model_extra
        lines.append(entry if extra else entry.encoded())
        if extra:
            unknown += unknown_keys(entry, ("journal", number))
            if len(unknown) > limits.UNKNOWN_KEYS:
                break
    if fault := cannot_keep(unknown):
        raise Unreadable(fault)
    return [line.encoded() if isinstance(line, Entry) else line for line in lines]


def _notices(table: Table, value: Any) -> tuple[str, ...]:
    first = list(islice(unknown_keys(table), _MOST_NOTICES + 1))
    notices = tuple(
        f"{each.named(value)} is unknown: it is kept, but has no effect.{_guess(each.key, each.owner)}"
        for each in first[:_MOST_NOTICES]
    )
    return (*notices, "More unknown keys are kept too.") if len(first) > _MOST_NOTICES else notices


def _guess(key: str, owner: Saved) -> str:
    from difflib import get_close_matches  # rarely needed, and start-up is timed

    close = get_close_matches(key[:40].strip().lower(), type(owner).model_fields, 1, 0.75)
    return f" Did you mean “{close[0]}”?" if close else ""
