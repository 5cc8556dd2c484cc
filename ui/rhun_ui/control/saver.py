"""Autosave, and noticing when someone else writes the file or leaves one beside it."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from rhun_desktop import FileError, Refusal
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import Conflict
from rhun_desktop.storage.strays import Stray, neighbours, strays
from rhun_ui.control.background import Background
from rhun_ui.control.controller import Controller
from rhun_ui.control.trouble import log_bug

SAVE_AFTER = 300
TYPING_PAUSE = 1500  # while text is typed only the history is written, since the file may be large
RETRY_AFTER = 2000
LOOK_AFTER = 150
CATCH_UP_AFTER = 120
RENAME_AFTER = 2000  # so that a name is typed to its end first


class Saver(QObject):
    state_changed = Signal()
    arrived = Signal()  # the file has brought something: see its `arrival`
    notice = Signal(str, str)  # a kind, and a text that replaces the last of that kind
    renamed = Signal(Path)  # the path that the file had

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.failure = ""
        self.strays: list[Stray] = []
        self._controller = controller
        self._file = controller.file
        self._saving = Background(self, self._conclude)
        self._searching = Background(self, self._found_strays)
        self._neighbours: set[tuple[Path, tuple[int, ...]]] = set()  # that have been looked into
        self._caught_up = False
        self._file_gone = False
        self._tried = -1
        self._revision = controller.document.revision
        self._save_timer = QTimer(self, singleShot=True)
        self._pause_timer = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._look_timer = QTimer(self, singleShot=True, interval=LOOK_AFTER)
        self._rename_timer = QTimer(self, singleShot=True, interval=RENAME_AFTER)
        self._watcher = QFileSystemWatcher(self)
        self._save_timer.timeout.connect(self._start)
        self._pause_timer.timeout.connect(self._start)
        self._look_timer.timeout.connect(self.look_at_disk)
        self._rename_timer.timeout.connect(self._follow_title)
        self._watcher.fileChanged.connect(self.look_soon)
        self._watcher.directoryChanged.connect(self.look_soon)
        controller.changed.connect(self._schedule)
        self._watch()
        QTimer.singleShot(0, self, self._begin)

    def _begin(self) -> None:
        """Once the page is built. Timers that started earlier would be due before its first picture."""
        QTimer.singleShot(CATCH_UP_AFTER, self, self.catch_up)
        self._schedule()

    @property
    def pending(self) -> bool:
        return self._file.unsaved or self._file_gone

    @property
    def _is_held_back(self) -> bool:
        return bool(self._file.arrival and self._file.arrival.is_older)

    def catch_up(self) -> None:
        """Not at once, to keep the start quick."""
        if self._caught_up:
            return
        self._caught_up = True
        self._controller.typing.collect()
        self._file.catch_up()
        self._show_arrival()
        if not self.pending:  # so that the history has the file as it was opened
            self._saving.start(partial(self._file.record, self._file.snapshot()))
        self._look_for_strays()

    def wait(self) -> None:
        self.catch_up()
        self._controller.typing.collect()
        self._saving.wait()

    def record_now(self) -> None:
        self.wait()
        with suppress(FileError):  # of an archive, which the next save reports
            self._file.record(self._file.snapshot())
        self.state_changed.emit()

    def save_now(self) -> bool:
        """Save everything, text being typed too, before returning. False if that failed."""
        self.wait()
        for _ in range(2):  # the first try may find something to merge
            if self.pending:
                self._saving.start(self._file.save)
                self._saving.wait()
        return not self.pending

    def moved(self) -> None:
        """The table was saved under another name."""
        self._conclude(None)

    def answer_arrival(self) -> None:
        self._file.arrival = None
        self._schedule()

    def answer_stray(self, stray: Stray) -> None:
        """It is not offered again, unless it changes."""
        with suppress(FileError):
            self._file.recorder.history.answered(stray.fingerprint)
        self.strays = [each for each in self.strays if each is not stray]
        self.state_changed.emit()

    def stop(self) -> None:
        self.record_now()
        self._searching.wait()
        self._follow_title()
        self._controller.changed.disconnect(self._schedule)
        self._watcher.blockSignals(True)
        for timer in (self._save_timer, self._pause_timer, self._look_timer, self._rename_timer):
            timer.stop()

    def look_soon(self) -> None:
        if not self._look_timer.isActive():
            self._look_timer.start()

    def look_at_disk(self) -> None:
        self.catch_up()
        if self._saving.is_busy:
            self.look_soon()
            return
        self._watch()
        self._look_for_strays()
        file = self._file
        if not file.written or not file.touched():
            return
        was_gone = self._file_gone
        self._file_gone = not os.path.exists(file.path)
        if self._file_gone and not was_gone and os.path.isdir(file.path.parent):
            said = f"{file.path.name} was moved or deleted while open, so it is saved again under that name."
            self.notice.emit("file", said)
        if fault := self._take_in():
            fault += " It is left as it is, and your next change is saved to a copy."
        self.notice.emit("cannot merge", fault)
        self._schedule()

    def _take_in(self) -> str:
        """Merge what another writer has put in the file. Returns why not, if that cannot be."""
        try:
            if (data := self._file.changed_on_disk()) is not None:
                self._controller.typing.collect()
                self._file.take_in(data)
                self.notice.emit("file", " ".join(self._file.notices))
                self._show_arrival()
        except (FileError, Refusal) as error:
            cause = error.cause if isinstance(error, FileError) else error.reason
            return f"{self._file.path.name} was changed outside this window and cannot be merged. {cause}"
        return ""

    def _show_arrival(self) -> None:
        if self._file.arrival:
            self._controller.show_merged()
            self.arrived.emit()
        self._schedule()

    def _look_for_strays(self) -> None:
        file = self._file
        if not self._searching.is_busy and (new := neighbours(file.path) - self._neighbours):
            self._neighbours |= new
            answered: set[str] = set()
            with suppress(FileError):
                answered = file.recorder.history.answered()
            paths = sorted(path for path, _ in new)
            self._searching.start(partial(strays, paths, file.path, file.document.copy(), answered))

    def _found_strays(self, found: list[Stray] | Exception) -> None:
        if isinstance(found, Exception):
            raise found
        changed = {each.path for each in found}
        self.strays = [*(each for each in self.strays if each.path not in changed), *found]
        self.state_changed.emit()
        self.look_soon()  # another may have come meanwhile

    def _follow_title(self) -> None:
        before = self._file.path
        if not self._saving.is_busy:
            self._file.follow_title()
        if self._file.path != before:
            self._watch()
            self.renamed.emit(before)
            self.state_changed.emit()

    def _watch(self) -> None:
        """A replaced file drops off the watcher, so this runs after every save."""
        path = self._file.path
        wanted = {str(path), str(path.parent)} if os.path.exists(path) else set()
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if stale := watched - wanted - {str(path.parent)}:
            self._watcher.removePaths(list(stale))
        if missing := wanted - watched:
            self._watcher.addPaths(list(missing))

    def _is_file_due(self) -> bool:
        file = self._file
        may_wait = self._pause_timer.isActive() and file.document.last_played <= file.saved_revision
        return self.pending and not self._is_held_back and not (may_wait and not file.history_fault)

    def _schedule(self) -> None:
        revision = self._file.document.revision
        if revision != self._revision:
            self._revision = revision
            self._pause_timer.start()
        # A new change does not wait for the next retry.
        wait = RETRY_AFTER if self._tried == revision else SAVE_AFTER
        is_due = self._is_file_due() or self._file.recorded_revision != revision
        if is_due and not 0 <= self._save_timer.remainingTime() <= wait * 1.1:
            self._save_timer.start(wait)
        self.state_changed.emit()

    def _start(self) -> None:
        self.catch_up()
        file = self._file
        to_file = self._is_file_due()
        if self._saving.is_busy or not (to_file or file.recorded_revision != file.document.revision):
            return
        try:
            self._saving.start(partial(file.write if to_file else file.record, file.snapshot()))
        except FileError as error:
            self._conclude(error)

    def _conclude(self, error: Exception | None) -> None:
        file = self._file
        if isinstance(error, Conflict):
            error = self._save_a_copy(fault) if (fault := self._take_in()) else None
        if isinstance(error, FileError):
            self.failure = str(error)
        elif error:
            self.failure = self.failure or f"Something went wrong while saving. {log_bug(error)}"
        elif os.path.exists(file.path) and not file.unsaved:
            self.failure, self._file_gone = "", False
            if file.is_misnamed:
                self._rename_timer.start()
        if error or file.history_fault:
            self._tried = file.document.revision
        for kind, text in (("archive", file.archived), ("new history", file.recorder.history.notice)):
            if text:
                self.notice.emit(kind, text)
        file.archived = file.recorder.history.notice = ""
        self._watch()
        self._schedule()

    def _save_a_copy(self, fault: str) -> FileError | None:
        theirs = self._file.path
        ours = places.free_path(
            theirs.parent, places.stem(theirs), f"conflict copy {time.strftime('%Y-%m-%d %H%M')}"
        )
        try:
            self._file.save_as(ours)
        except FileError as error:
            return error
        self.notice.emit("cannot merge", "")
        self.notice.emit("file", f"{fault} Both are kept: you are now playing in {ours.name}.")
        return None
