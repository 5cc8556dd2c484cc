"""The one reader of save files."""

import re
import stat
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain, shown
from rhun_desktop.model.fields import fold, printable
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import NO_STAMPS, Copy, Stamp, Stamps
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import Unknown, cannot_keep, unknown_keys
from rhun_desktop.rules.roles import made_private
from rhun_desktop.storage.decoding import Unreadable, as_utf8, loads
from rhun_desktop.storage.errors import FileError, TooNew
from rhun_desktop.storage.lines import LineCache, read_lines, refuse_too_many
from rhun_desktop.storage.migrations import plain, upgrade
from rhun_desktop.storage.writing import FORMAT, JOURNAL_JOIN, JOURNAL_START, VERSION

_PAUSES = (0.01, 0.05, 0.2)
_MOST_NOTICES = 5


class Loaded(NamedTuple):
    table: Table
    journal: Journal
    notices: tuple[str, ...] = ()  # about keys that are kept but not understood
    version: int = VERSION  # of the file that this was read from
    stamps: Stamps = NO_STAMPS

    @property
    def copy(self) -> Copy:
        return Copy(self.table, self.journal, self.stamps)


class _SavedStamps(BaseModel, defer_build=True):
    seen: dict[str, dict[str, int]] = {}
    rows: list[tuple[Annotated[Key, Field(min_length=1)], Stamp]] = []


def read(path: Path) -> Loaded:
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


def parse(data: bytes, path: Path) -> Loaded:
    try:
        value = loads(as_utf8(data))
        version = _version(value, path)
        refuse_too_many(value.get("journal"))
        upgrade(value, version)
        given_role = value.get("role")
        value["role"] = _role(value)
        del value["format"], value["version"]
        lines = value.pop("journal", [])
        archived = value.pop("archived", [])
        stamps = read_stamps(value.pop("stamps", {}))
        try:
            table = Table.model_validate(value)
        except ValidationError as error:
            raise Unreadable(explain(error, value)) from None
        unknown = list(islice(unknown_keys(table), limits.UNKNOWN_KEYS + 1))
        if fault := cannot_keep(unknown, value):
            raise Unreadable(fault)
        journal = Journal(read_lines(lines), _line_ids(archived))
        if given_role and fold(given_role) != table.role:
            journal = journal.with_changed(made_private(journal))
        table = table if table.id else table.but(id=_table_id(table, journal))
        return Loaded(table, journal, _notices(unknown, value), version, stamps)
    except Unreadable as fault:
        raise FileError(path, str(fault)) from None


def parse_like(data: bytes, path: Path, known: Copy, cache: LineCache) -> Loaded:
    """As `parse`. The first lines of its journal are not read again, as far as `known` has them."""
    head, start, rest = data.partition(JOURNAL_START)
    shared = length = 0
    for line in cache.encoded(known.journal.lines):
        if not rest.startswith(line + JOURNAL_JOIN, length):
            break
        shared, length = shared + 1, length + len(line + JOURNAL_JOIN)
    with suppress(FileError):  # whose message would count the file's lines wrongly
        loaded = parse(head + start + rest[length:], path)
        journal = Journal([*known.journal.lines[:shared], *loaded.journal], loaded.journal.archived)
        is_sound = len({line.id for line in journal}) == len(journal) <= limits.JOURNAL_LINES
        if is_sound and loaded.stamps.seen and loaded.table.role == known.table.role:
            return loaded._replace(journal=journal)
    return parse(data, path)


def read_stamps(given: Any) -> Stamps:
    try:
        saved = _SavedStamps.model_validate(given)
        to_json(given)  # which refuses a broken character
    except ValueError:
        raise Unreadable("Stamps: are damaged. Remove that key, and the file opens whole.") from None
    return Stamps(saved.seen, dict(saved.rows))


def _role(value: dict[str, Any]) -> Any:
    """A second hero makes any file a WorldKeeper's, also one that is typed into it."""
    heroes = plain.groups(value.get("heroes"))
    if "role" in value:
        return "keeper" if len(heroes) > 1 and fold(value["role"]) in ("solo", "guest") else value["role"]
    if len(heroes) != 1 or plain.text(value.get("name")):
        return "keeper"
    left_as = heroes[0].get("left_as")
    return "guest" if isinstance(left_as, dict) and not plain.flag(left_as.get("returned")) else "solo"


def _table_id(table: Table, journal: Journal) -> str:
    """For a file without one. Every computer gives it the same, however far the file has been played on."""
    if not (first := next((line for line in journal if line.at), None)):
        return id_from(
            " ".join([table.model_dump_json(exclude_defaults=True), *(line.id for line in journal)])
        )
    # An export may begin with the same line as its table.
    guest = table.heroes[0].id if table.role == "guest" and table.heroes else ""
    return id_from(f"{first.id} {first.at} {guest}")


def _line_ids(given: Any) -> list[str]:
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise Unreadable("Archived: must be a list of ids in quotes.")
    return [printable(each, limits.NAME) for each in given]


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


def _notices(unknown: list[Unknown], value: Any) -> tuple[str, ...]:
    notices = tuple(
        f"{each.named(value)} is unknown: it is kept, but has no effect.{_guess(each.key, each.owner)}"
        for each in unknown[:_MOST_NOTICES]
    )
    return (*notices, "More unknown keys are kept too.") if len(unknown) > _MOST_NOTICES else notices


def _guess(key: str, owner: object) -> str:
    from difflib import get_close_matches  # rarely needed, and start-up is timed

    close = get_close_matches(key[:40].strip().lower(), vars(owner), 1, 0.75)
    return f" Did you mean “{close[0]}”?" if close else ""
