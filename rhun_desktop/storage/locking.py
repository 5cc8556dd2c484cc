"""Lets one Rhun process at a time compare and replace a file.

The lock is the system's own and lasts for one save, so a crash leaves nothing to remove.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError

_PATIENCE = 10.0
_thread = threading.local()

if sys.platform == "win32":
    import msvcrt

    def _open(path: Path) -> int:
        folder = places.app_data() / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        return os.open(folder / places.key(path), os.O_RDWR | os.O_CREAT)

    def _try_lock(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _open(path: Path) -> int:
        # The folder, because every save puts a new file in the old one's place.
        return os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY | os.O_DIRECTORY)

    def _try_lock(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    if getattr(_thread, "holding", False):
        yield
        return
    handle = None
    deadline = time.monotonic() + _PATIENCE
    try:
        try:
            handle = _open(path)
            while not _try_lock(handle):
                if time.monotonic() > deadline:
                    raise FileError(path, "Another Rhun window or command is still saving it.", "save")
                time.sleep(0.01)
        except (OSError, ValueError):
            pass  # some network drives cannot lock; comparing before the rename still guards them
        _thread.holding = True
        yield
    finally:
        _thread.holding = False
        if handle is not None:
            os.close(handle)
