"""Autosave, and noticing when someone else writes the file."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from rhun_desktop import FileError
from rhun_desktop.document import Snapshot
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import Conflict
from rhun_ui.control.controller import Controller
from rhun_ui.control.trouble import log_bug

SAVE_AFTER = 300
RETRY_AFTER = 2000
LOOK_AFTER = 150
CATCH_UP_AFTER = 120
RENAME_AFTER = 2000  # so that a name is typed to its end first


class Saver(QObject):
    state_changed = Signal()
    notice = Signal(str, str)  # a kind, and a text that replaces the last of that kind
    renamed = Signal(Path)  # the path that the file had
    _written = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.failure = ""
        self._controller = controller
        self._document = controller.document
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None
        self._file_gone = False
        self._tried = -1
        self._save_timer = QTimer(self, singleShot=True)
        self._look_timer = QTimer(self, singleShot=True, interval=LOOK_AFTER)
        self._rename_timer = QTimer(self, singleShot=True, interval=RENAME_AFTER)
        self._rename_timer.timeout.connect(self._follow_title)
        self._watcher = QFileSystemWatcher(self)
        self._save_timer.timeout.connect(self._start)
        self._look_timer.timeout.connect(self.look_at_disk)
        self._watcher.fileChanged.connect(self.look_soon)
        self._watcher.directoryChanged.connect(self.look_soon)
        self._written.connect(self._collect_if_done)
        controller.changed.connect(self._schedule)
        QTimer.singleShot(CATCH_UP_AFTER, self, self._catch_up)
        self._watch()
        self._schedule()

    @property
    def pending(self) -> bool:
        return self._document.unsaved or self._file_gone

    def save_now(self) -> bool:
        """Save everything, text being typed too, before returning. False if that failed."""
        self.wait()
        if self.pending:
            try:
                self._document.save()
            except Exception as error:
                self._conclude(error)
            else:
                self._conclude(None)
        return not self.pending

    def wait(self) -> None:
        self._controller.typing.collect()
        self._collect()

    def moved(self) -> None:
        """The document was saved under another name."""
        self._conclude(None)

    def stop(self) -> None:
        self._collect()
        self._follow_title()
        self._rename_timer.stop()
        self._controller.changed.disconnect(self._schedule)
        self._watcher.blockSignals(True)
        self._save_timer.stop()
        self._look_timer.stop()
        self._document.catch_up()
        self._document.file.back_up_quietly()
        self._document.rescue()

    def look_at_disk(self) -> None:
        if self._thread:
            self.look_soon()
            return
        self._watch()
        file = self._document.file
        if not file.written or not file.touched():
            return
        with suppress(FileError):
            if file.exists() and file.changed_on_disk() is None and not self._file_gone:
                return  # only its date or its permissions changed
        self._controller.typing.collect()
        was_gone = self._file_gone
        self._file_gone = not file.exists()
        if self._file_gone and not was_gone and os.path.isdir(file.path.parent):
            self.notice.emit(
                "file",
                f"{file.path.name} was moved or deleted while open, so it is saved again under that name.",
            )
        if self.pending:
            self._schedule()  # the save will find out whether there is a conflict
            return
        try:
            if (data := file.changed_on_disk()) is not None:
                self._controller.reload(data)
                self.notice.emit("file", " ".join(self._document.notices))
        except FileError as error:
            file.back_up_quietly()
            self.notice.emit(
                "file",
                f"{file.path.name} was changed outside this window and cannot be read. {error.cause} "
                "It is left as it is, and your next change is saved to a copy.",
            )

    def look_soon(self) -> None:
        if not self._look_timer.isActive():
            self._look_timer.start()

    def _catch_up(self) -> None:
        if not self._watcher.signalsBlocked():
            self._document.catch_up()
            self.state_changed.emit()

    def _follow_title(self) -> None:
        before = self._document.file.path
        if not self._thread:
            self._document.follow_title()
        if self._document.file.path != before:
            self._watch()
            self.renamed.emit(before)
            self.state_changed.emit()

    def _watch(self) -> None:
        """A replaced file drops off the watcher, so this runs after every save."""
        path = self._document.file.path
        wanted = {str(path), str(path.parent)} if self._document.file.exists() else set()
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if stale := watched - wanted - {str(path.parent)}:
            self._watcher.removePaths(list(stale))
        if missing := wanted - watched:
            self._watcher.addPaths(list(missing))

    def _schedule(self) -> None:
        # A new change does not wait for the next retry, since each failure renews the rescue copy.
        wait = RETRY_AFTER if self.failure and self._tried == self._document.revision else SAVE_AFTER
        if self.pending and not 0 <= self._save_timer.remainingTime() <= wait * 1.1:
            self._save_timer.start(wait)
        self.state_changed.emit()

    def _start(self) -> None:
        if self._thread or not self.pending:
            return
        try:
            snapshot = self._document.snapshot()
        except FileError as error:
            self._conclude(error)
            return
        self._thread = threading.Thread(target=self._write, args=(snapshot,))
        self._thread.start()

    def _write(self, snapshot: Snapshot) -> None:
        try:
            self._document.write(snapshot)
        except Exception as error:
            self._error = error
        self._written.emit()

    def _collect_if_done(self) -> None:
        if not self._watcher.signalsBlocked():
            self._collect()

    def _collect(self) -> None:
        if self._thread:
            self._thread.join()
            error = self._error
            self._error = None
            self._thread = None
            self._conclude(error)

    def _conclude(self, error: Exception | None) -> None:
        if isinstance(error, Conflict):
            error = self._keep_both()
        if error is None:
            self.failure = ""
            self._file_gone = False
            if self._document.is_misnamed:
                self._rename_timer.start()
        elif isinstance(error, FileError):
            self.failure = str(error)
        elif not self.failure:
            self.failure = f"Something went wrong while saving. {log_bug(error)}"
        if error:
            self._tried = self._document.revision
            self._document.rescue()
        if self._document.archived:
            self.notice.emit("archive", self._document.archived)
            self._document.archived = ""
        if not self.pending:
            self._save_timer.stop()
        self._watch()
        self._schedule()

    def _keep_both(self) -> FileError | None:
        theirs = self._document.file.path
        ours = places.free_path(
            theirs.parent, places.stem(theirs), f"conflict copy {time.strftime('%Y-%m-%d %H%M')}"
        )
        try:
            self._document.save_as(ours)
        except FileError as error:
            return error
        self.notice.emit(
            "file",
            f"{theirs.name} was changed outside this window while you had unsaved changes. "
            f"Both are kept: you are now playing in {ours.name}.",
        )
        return None
