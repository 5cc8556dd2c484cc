"""The one reader of save files."""

import json
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain, place, shown
from rhun_desktop.model.fields import Saved, fold
from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.model.table import Table
from rhun_desktop.storage.decoding import Unreadable, as_utf8, loads
from rhun_desktop.storage.errors import FileError, TooNew
from rhun_desktop.storage.writing import FORMAT, JOURNAL_END, JOURNAL_JOIN, JOURNAL_START, VERSION

_PLAIN = rb'[^"\\\x00-\x1f\x7f]'
# Exactly what Entry.encoded writes for an ordinary entry. A match is valid without being parsed.
_OWN_LINE = re.compile(
    rb'\{"day": [1-9]\d{0,5}, "scene": "(?:morning|day|night)", '
    rb'"heroes": \[(?:"%s{1,80}"(?:, "%s{1,80}"){0,39})?\], '
    rb'"mark": "(?:|override|correction|undone|redone|note)", "text": "%s*+(?:\\["\\nt]%s*+)*+"\}'
    % ((_PLAIN,) * 4)
)
_MOST_NOTICES = 5


class Contents(NamedTuple):
    table: Table
    journal: Journal
    notices: tuple[str, ...]  # about keys that are kept but not understood


def read(path: Path) -> Contents:
    return parse(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileError(path, "That is a folder or a device, not a file.")
        if found.st_size > limits.FILE_BYTES:
            raise FileError(path, f"It is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, error) from None
    except ValueError:
        raise FileError(path, "That is not a file name.") from None


def parse(data: bytes, path: Path) -> Contents:
    try:
        text, own_lines = _set_own_journal_aside(as_utf8(data))
        value = loads(text)
        _check_version(value, path)
        del value["format"], value["version"]
        entries = value.pop("journal", [])
        try:
            table = Table.model_validate(value)
        except ValidationError as error:
            raise Unreadable(explain(error, value)) from None
        notices = _notices(table, value)
        return Contents(table, Journal(own_lines or _journal_lines(entries)), notices)
    except Unreadable as fault:
        raise FileError(path, str(fault)) from None


def _set_own_journal_aside(data: bytes) -> tuple[bytes, list[bytes]]:
    """Split off a journal that is just as we write it, so that its length barely slows the start."""
    start = data.find(JOURNAL_START)
    if start < 0 or not data.endswith(JOURNAL_END):
        return data, []
    lines = data[start + len(JOURNAL_START) : -len(JOURNAL_END)].split(JOURNAL_JOIN, limits.JOURNAL_LINES - 1)
    if max(map(len, lines)) > limits.JOURNAL_TEXT or not all(map(_OWN_LINE.fullmatch, lines)):
        return data, []
    return data[:start] + JOURNAL_START + JOURNAL_END, lines


def _check_version(value: Any, path: Path) -> None:
    if not isinstance(value, dict) or fold(value.get("format")) != FORMAT:
        raise Unreadable('This is not a Rhun file: it has no "format": "rhun".')
    if "version" not in value:
        raise Unreadable("Version: is missing.")
    number = re.fullmatch(r"([1-9][0-9]{0,8})(\.0*)?", str(value["version"]).strip())
    if not number:
        raise Unreadable(f"Version: must be a whole number from 1, not {shown(value['version'])}.")
    if int(number[1]) > VERSION:
        raise TooNew(
            path, f"It was saved by a newer Rhun Desktop (format {number[1]}). Please update the app."
        )


def _journal_lines(entries: Any) -> Iterator[bytes]:
    if not isinstance(entries, list):
        raise Unreadable(f"Journal: must be a list in [ ], not {shown(entries)}.")
    if len(entries) > limits.JOURNAL_LINES:
        raise Unreadable(f"Journal: has more than the limit of {limits.JOURNAL_LINES:,} lines.")
    for number, given in enumerate(entries):
        try:
            entry = Entry.model_validate(given)
        except ValidationError as error:
            raise Unreadable(explain(error, {"journal": entries}, ("journal", number))) from None
        if entry.model_extra:
            _saved_size(entry.model_extra, f"Journal entry {number + 1}")
        yield entry.encoded()


def _notices(table: Table, value: Any) -> tuple[str, ...]:
    notices, size = [], 0
    for number, (path, owner) in enumerate(_unknown_keys(table, ()), 1):
        key, where = str(path[-1]), place(path[:-1], value)
        named = f"The key {shown(key)}{f' in {where}' if where else ''}"
        size += _saved_size({key: (owner.model_extra or {})[key]}, named)
        if number > limits.UNKNOWN_KEYS or size > limits.UNKNOWN_BYTES:
            most = f"{limits.UNKNOWN_KEYS:,} keys or {limits.UNKNOWN_BYTES // 1000} kB"
            raise Unreadable(f"{named} is unknown, and unknown keys are over their limit of {most}.")
        if number <= _MOST_NOTICES:
            notices.append(f"{named} is unknown: it is kept, but has no effect.{_guess(key, owner)}")
        elif number == _MOST_NOTICES + 1:
            notices.append("More unknown keys are kept too.")
    return tuple(notices)


def _unknown_keys(
    value: object, path: tuple[int | str, ...]
) -> Iterator[tuple[tuple[int | str, ...], Saved]]:
    if isinstance(value, Saved):
        yield from (((*path, key), value) for key in value.model_extra or ())
        for field, item in value.__dict__.items():
            yield from _unknown_keys(item, (*path, field))
    elif isinstance(value, tuple):
        for number, item in enumerate(value):
            yield from _unknown_keys(item, (*path, number))


def _saved_size(unknown: dict[str, Any], named: str) -> int:
    try:
        return len(json.dumps(unknown, ensure_ascii=False, allow_nan=False).encode())
    except ValueError:
        raise Unreadable(f"{named} holds a broken character or a number that JSON does not allow.") from None


def _guess(key: str, owner: Saved) -> str:
    from difflib import get_close_matches  # rarely needed, and start-up is timed

    close = get_close_matches(key[:40].strip().lower(), type(owner).model_fields, 1, 0.75)
    return f" Did you mean “{close[0]}”?" if close else ""
