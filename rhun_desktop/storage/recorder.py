"""Where one open file stands in its table's history, and adding to that."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rhun_desktop.model.stamps import NO_STAMPS, Copy, completed
from rhun_desktop.rules.undo import Step
from rhun_desktop.storage import places
from rhun_desktop.storage.history import History, State, StepChanges
from rhun_desktop.storage.migrations.app_data import old_backups

BEFORE_THE_UPGRADE = "before the upgrade"


class Snapshot(NamedTuple):
    """All that a save needs. Nothing in it changes, so another thread can write it."""

    revision: int
    copy: Copy
    kept_states: Sequence[tuple[str, Copy]]
    steps: Sequence[tuple[Step, bool]]  # each with whether it is undone


class Recorder:
    """Raises FileError, and can then simply be called again."""

    def __init__(self, path: Path, table_id: str, opened: tuple[str, Copy] | None = None) -> None:
        """`opened` is the fingerprint of the file that was read, and what it held."""
        self.history = History(table_id)
        self.path = places.spelled(path)
        self.opened = opened
        self.merged: list[str] = []  # states that the open table has taken in, and that so are heads no more
        self.kept_steps: set[str] = set()
        self._file = path
        self._last: tuple[str, Copy] | None = None

    def own_states(self) -> list[State]:
        """Newest first. A table at a new path has moved if its old one is gone, and else is a spare copy."""
        states = self.history.states()
        # Where this very file was saved. One that has changed since may have come from any of them.
        origins = [state for state in states if self.opened and state.saved == self.opened[0]] or states
        gone = [state.path for state in origins if not os.path.lexists(state.path)]
        if gone and all(state.path != self.path for state in states):
            self.history.move(gone[0], self.path)
            states = self.history.states()
        return [state for state in states if state.path == self.path]

    def timeline(self) -> list[State]:
        """This file's states and those that it came from, newest first."""
        wanted = set()
        found = []
        for state in self.history.states():
            if state.path == self.path or state.id in wanted:
                wanted.add(state.parent)
                found.append(state)
        return sorted(found, key=lambda state: -state.at)

    def with_inherited_stamps(self, copy: Copy) -> Copy:
        """An earlier release may play on in a file that was upgraded here. Only its changes are new."""
        stamps = NO_STAMPS
        for state in reversed(self.own_states()):
            if state.reason == BEFORE_THE_UPGRADE:
                old = self.history.load(state.id)
                if old.table.id == copy.table.id and old.journal and copy.journal.find(old.journal[-1].id):
                    stamps = completed(old._replace(stamps=stamps)).stamps
        return copy._replace(stamps=stamps)

    def go_on_at(self, path: Path) -> None:
        self.path, self._file, self.kept_steps = places.spelled(path), path, set()

    def record(self, snapshot: Snapshot) -> None:
        if not self._last:
            self._begin()
        ids = {step.id for step, _ in snapshot.steps}
        new = [each for each in snapshot.steps if each[0].id not in self.kept_steps]
        copies = [*snapshot.kept_states, ("", snapshot.copy)]
        ends = [*self.merged, *(self._last or ())[:1]]
        self._last = self.history.add(
            self.path, copies, self._last, ends, StepChanges(self.kept_steps - ids, new)
        )
        self.merged, self.kept_steps = [], ids

    def mark_saved(self, file: str) -> None:
        if self._last:
            self.history.mark_saved(self._last[0], file)

    def _begin(self) -> None:
        """From the state that the file is known to hold. Failing that, the file becomes one."""
        own = self.own_states()
        for backup in () if own else old_backups(places.app_data(), self._file):
            self.history.add_file(self.path, backup.path, f"a backup, {backup.reason}", backup.at)
        states = [*own, *self.history.states()]
        near = next((state for state in states if state.head), None)
        if not self.opened:  # a new table, or one that is recovered from this history
            self._last = near and (near.id, self.history.load(near.id))
            return
        file, copy = self.opened[0], completed(self.opened[1])
        if same := next((state for state in states if state.saved == file), None):
            self._last = same.id, copy
            return
        self._last = self.history.add(self.path, [("", copy)], near and (near.id, self.history.load(near.id)))
        self.mark_saved(file)
