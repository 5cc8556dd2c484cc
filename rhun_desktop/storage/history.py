"""The one history: a SQLite file for each table, in the app's own folder.

A state is its parent and the rows that differ. Each window, command and file goes on from a state of its own,
so they form a tree and never write over each other. A head is a state that nothing has yet gone on from.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from rhun_desktop.model.ids import id_from, new_id
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import ABSENT, Key, changed_rows, with_rows
from rhun_desktop.model.stamps import NO_STAMPS, Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules.undo import Step
from rhun_desktop.storage import places
from rhun_desktop.storage.decoding import Unreadable
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.lines import LineCache, read_lines
from rhun_desktop.storage.migrations.app_data import old_backups
from rhun_desktop.storage.reading import parse, read_bytes, read_stamps

if TYPE_CHECKING:
    from sqlite3 import Connection

KEPT_STEPS = 200
_BLOCK = 100  # lines of the journal in one row
_PATIENCE = 1.0  # seconds
_NEWEST = 20  # states that are never thinned out
_HOUR, _DAY = 3600, 86_400
_ONE_STATE_IN = ((_HOUR, 60), (_DAY, 600), (90 * _DAY, _DAY // 4), (float("inf"), 7 * _DAY))  # by age
_TABLES = """
    CREATE TABLE IF NOT EXISTS states (number INTEGER PRIMARY KEY AUTOINCREMENT, id UNIQUE, parent, path, at,
        reason, clock, touched, head, saved, whole);
    CREATE TABLE IF NOT EXISTS rows (state, key, value, PRIMARY KEY (state, key));
    CREATE TABLE IF NOT EXISTS steps (id UNIQUE, path, undone, step);
    CREATE TABLE IF NOT EXISTS answered (file PRIMARY KEY);
"""
_ANCESTORS = """WITH RECURSIVE line(id, depth) AS (SELECT ?, 0 UNION ALL
    SELECT parent, depth + 1 FROM states JOIN line USING (id) WHERE parent IS NOT NULL)"""


class State(NamedTuple):
    id: str
    parent: str | None
    path: str
    at: float
    reason: str  # why it is kept for good, if it is
    clock: str
    touched: dict[str, str]  # the heroes and pages that changed, such as "heroes/ana", with their names
    head: bool
    saved: str | None  # the digest of the file, if that held just this


class StepChanges(NamedTuple):
    gone: Collection[str] = ()
    new: Sequence[tuple[Step, bool]] = ()  # each with whether it is undone


NO_STEPS = StepChanges()


class History:
    """Raises FileError. Each call has a connection of its own, so any thread may use it."""

    def __init__(self, table_id: str) -> None:
        self.lines = LineCache()  # which the table's file shares, so that each line is encoded once
        self._folder = places.histories()
        self._table_id = table_id
        self.notice = ""  # for the user, if the file had to be set aside

    @cached_property
    def file(self) -> Path:
        return self._folder / f"{places.file_name(self._table_id)}-{id_from(self._table_id)[:4]}.sqlite"

    @contextmanager
    def _opened(self, to_write: bool = False) -> Iterator["Connection"]:
        import sqlite3

        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.file, _PATIENCE, isolation_level=None)) as db, db:
                db.executescript(_TABLES)
                db.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
                yield db
        except OSError as error:
            raise FileError(self.file, error, "write to") from None
        except (sqlite3.DatabaseError, Unreadable, ValueError, LookupError) as error:
            if not isinstance(error, sqlite3.OperationalError):  # such as locked, or a full disk
                self._set_aside()
            raise FileError(self.file, f"{str(error).splitlines()[0].capitalize()}.", "use") from None

    def _set_aside(self) -> None:
        aside = places.free_path(self.file.parent, self.file.stem, "damaged", ".sqlite")
        try:
            self.file.rename(aside)
        except OSError:
            return
        self.notice = (
            f"The table’s history was damaged. It is set aside as {aside.name}, and a new one begins."
        )

    def states(self) -> list[State]:
        """Newest first."""
        with self._opened() as db:
            return _states(db)

    def load(self, state: str) -> Copy:
        with self._opened() as db:
            whole = db.execute("SELECT whole FROM states WHERE id = ?", [state]).fetchone()
            if whole and not whole[0]:
                # SQLite takes the other columns from the row that has the least depth.
                nearest = "SELECT key, value, min(depth) FROM rows JOIN line ON state = id GROUP BY key"
                found = db.execute(f"{_ANCESTORS} {nearest}", [state])
                return _copy_of(self._table_id, {key: value for key, value, _ in found if value is not None})
        if not whole:
            raise FileError(self.file, "That version has been thinned out since.")
        return parse(self.original(state), self.file).copy

    def original(self, state: str) -> bytes:
        """The very file, for a state that was kept as one. Otherwise nothing."""
        with self._opened() as db:
            [(whole,)] = db.execute("SELECT max(whole) FROM states WHERE id = ?", [state])
        return read_bytes(Path(whole)) if isinstance(whole, str) else whole or b""

    def add(
        self,
        path: str,
        copies: Sequence[tuple[str, Copy]],
        after: tuple[str, Copy] | None,
        ends: Sequence[str] = (),
        steps: StepChanges = NO_STEPS,
    ) -> tuple[str, Copy]:
        """All or nothing. Returns the last, with its id. The states that it `ends` are heads no more."""
        with self._opened(to_write=True) as db:
            if after and not db.execute("SELECT 1 FROM states WHERE id = ?", [after[0]]).fetchone():
                after = None
                self.notice = self.notice or "The table’s history went missing. A new one begins."
            for reason, copy in copies:
                after = _add_state(db, path, copy, after, reason, ends, self.lines), copy
                ends = after[:1]
            db.executemany("DELETE FROM steps WHERE id = ?", ([each] for each in steps.gone))
            rows = ((step.id, path, undone, to_json(step)) for step, undone in steps.new)
            db.executemany("INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)", rows)
            oldest = "SELECT rowid FROM steps WHERE path = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            db.execute(f"DELETE FROM steps WHERE rowid IN ({oldest})", [path, 2 * KEPT_STEPS])
        assert after
        return after

    def add_file(self, path: str, whole: bytes | Path, reason: str, at: float | None = None) -> None:
        """Keep a file as it is. Of one that stays on disk, such as an old backup, only its place."""
        held = whole if isinstance(whole, bytes) else str(whole)
        state = places.fingerprint(held if isinstance(held, bytes) else os.fsencode(whole))
        with self._opened(to_write=True) as db:
            insert = "INSERT OR IGNORE INTO states VALUES (NULL, ?, NULL, ?, ?, ?, '', '{}', 0, NULL, ?)"
            db.execute(insert, [state, path, at or time.time(), reason, held])

    def mark_saved(self, state: str, file: str) -> None:
        with self._opened(to_write=True) as db:
            db.execute("UPDATE states SET saved = ? WHERE id = ?", [file, state])

    def keep(self, state: str, reason: str) -> None:
        """For good."""
        with self._opened(to_write=True) as db:
            db.execute("UPDATE states SET reason = ? WHERE id = ? AND reason = ''", [reason, state])

    def move(self, old: str, new: str) -> None:
        with self._opened(to_write=True) as db:
            for table in ("states", "steps"):
                db.execute(f"UPDATE {table} SET path = ? WHERE path = ?", [new, old])

    def steps(self, path: str) -> tuple[list[Step], list[Step]]:
        """For Undo, and for Redo."""
        with self._opened() as db:
            kept = db.execute(
                "SELECT undone, step FROM steps WHERE path = ? ORDER BY rowid", [path]
            ).fetchall()
            undo, redo = (
                [_step_reader().validate_json(step) for undone, step in kept if undone == each]
                for each in (0, 1)
            )
        return undo, redo

    def answered(self, *files: str) -> set[str]:
        """The fingerprints of the files whose offer has had its answer, these among them from now on."""
        with self._opened(to_write=bool(files)) as db:
            db.executemany("INSERT OR IGNORE INTO answered VALUES (?)", ([each] for each in files))
            return {file for (file,) in db.execute("SELECT file FROM answered")}


@cache
def _step_reader() -> TypeAdapter[Step]:
    return TypeAdapter(Step)


def _states(db: "Connection") -> list[State]:
    found = db.execute(f"SELECT {', '.join(State._fields)} FROM states ORDER BY number DESC")
    return [state._replace(touched=json.loads(str(state.touched))) for state in map(State._make, found)]


def _add_state(
    db: "Connection",
    path: str,
    copy: Copy,
    after: tuple[str, Copy] | None,
    reason: str,
    ends: Sequence[str],
    cache: LineCache,
) -> str:
    rows, touched = _differences(after[1] if after else None, copy, cache)
    db.executemany("UPDATE states SET head = 0 WHERE id = ? AND path = ?", [(each, path) for each in ends])
    if after and not rows and after[0] in ends:
        keep = "UPDATE states SET head = 1, reason = max(reason, ?) WHERE id = ? AND path = ?"
        if db.execute(keep, [reason, after[0], path]).rowcount:
            return after[0]
    state = new_id()
    clock = f"Day {copy.table.clock.day}, {copy.table.clock.scene.title()}"
    about = [state, after and after[0], path, time.time(), reason, clock, json.dumps(touched)]
    number = db.execute(
        "INSERT INTO states VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 1, NULL, NULL)", about
    ).lastrowid
    db.executemany("INSERT INTO rows VALUES (?, ?, ?)", ((state, *row) for row in rows.items()))
    if number and number % _NEWEST == 0:
        _thin(db)
    return state


def _differences(
    before: Copy | None, after: Copy, cache: LineCache
) -> tuple[dict[str, bytes | None], dict[str, str]]:
    """The rows to store, and the heroes and pages that they touch."""
    changes = list(changed_rows(before and before.table, after.table))
    rows: dict[Any, Any] = {("table", *each.key): each.after for each in changes}
    old, new = before.stamps if before else NO_STAMPS, after.stamps
    for key, _ in old.rows.items() ^ new.rows.items():
        rows["stamp", key] = new.rows.get(key, ABSENT)
    for part in old.seen | new.seen:
        if old.seen.get(part) != new.seen.get(part):
            rows["seen", part] = new.seen.get(part, ABSENT)
    stored = {json.dumps(key): None if row is ABSENT else to_json(row) for key, row in rows.items()}
    journal = before.journal if before else Journal()
    lines = cache.encoded(after.journal.lines)
    for at in range(0, max(len(journal), len(after.journal)), _BLOCK):
        if after.journal.lines[at : at + _BLOCK] != journal.lines[at : at + _BLOCK]:
            stored[json.dumps(["lines", at])] = b"[%b]" % b", ".join(lines[at : at + _BLOCK])
    if journal.archived != after.journal.archived:
        stored['["archived"]'] = to_json(after.journal.archived)
    entries = {each.key[:2] for each in changes if each.key[0] in ("heroes", "pages") and each.key[1:]}
    names: dict[Key, str] = {
        (field, each.id): each.name for field in ("heroes", "pages") for each in getattr(after.table, field)
    }
    return stored, {"/".join(key): names.get(key, "") for key in entries}


def _copy_of(table_id: str, stored: dict[str, bytes]) -> Copy:
    rows: dict[str, list[Any]] = {kind: [] for kind in ("table", "stamp", "seen", "lines", "archived")}
    for key, value in stored.items():
        kind, *rest = json.loads(key)
        rows[kind].append((rest, json.loads(value)))
    table = with_rows(Table(id=table_id, heroes=()), {tuple(key): row for key, row in rows["table"]})
    lines = read_lines([line for _, block in sorted(rows["lines"]) for line in block])
    stamps = {
        "seen": {part: row for [part], row in rows["seen"]},
        "rows": [(key, row) for [key], row in rows["stamp"]],
    }
    return Copy(
        table, Journal(lines, [end for _, ends in rows["archived"] for end in ends]), read_stamps(stamps)
    )


def _thin(db: "Connection") -> None:
    """A state that goes hands its rows on to its one child. The older, the fewer stay."""
    states = _states(db)
    children = Counter(state.parent for state in states)
    heirs = {state.parent: state for state in states}
    periods = set()
    last_saved = {state.path: state.id for state in reversed(states) if state.saved}
    now = time.time()
    for place, state in enumerate(states):
        length = next(length for age, length in _ONE_STATE_IN if now - state.at < age)
        period = (state.path, length, state.at // length)
        is_needed = state.reason or state.head or not state.parent or last_saved.get(state.path) == state.id
        if period in periods and place >= _NEWEST and children[state.id] == 1 and not is_needed:
            heir = heirs[state.id] = heirs[state.id]._replace(touched=state.touched | heirs[state.id].touched)
            heirs[state.parent] = heir
            db.execute("UPDATE OR IGNORE rows SET state = ? WHERE state = ?", [heir.id, state.id])
            db.execute("DELETE FROM rows WHERE state = ?", [state.id])
            db.execute("DELETE FROM states WHERE id = ?", [state.id])
            db.execute(
                "UPDATE states SET parent = ?, touched = ? WHERE id = ?",
                [state.parent, json.dumps(heir.touched), heir.id],
            )
        periods.add(period)


def newest_version(path: Path) -> tuple[float, Copy] | None:
    """With its time. It is for a file that can no longer tell its table's id."""
    backups = old_backups(places.app_data(), path)
    loaders = [(each.at, partial(_backup, each.path)) for each in backups]
    for file in places.histories().glob("*.sqlite"):
        history = History(file.stem.rpartition("-")[0])
        with suppress(FileError):
            heads = (each for each in (history.states() if history.file == file else ()) if each.head)
            loaders += [
                (each.at, partial(history.load, each.id))
                for each in heads
                if each.path == places.spelled(path)
            ]
    for at, load in sorted(loaders, key=lambda each: -each[0]):
        with suppress(FileError):
            return at, load()
    return None


def _backup(path: Path) -> Copy:
    return parse(read_bytes(path), path).copy
