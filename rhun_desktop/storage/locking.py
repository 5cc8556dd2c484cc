"""Lets one Rhun process at a time compare and replace a file.

The lock is the system's own and lasts for one save, so a crash leaves nothing to remove.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError

_PATIENCE = 10.0  # seconds


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other writers of `path`, and keep them waiting. A thread that holds the lock may nest it."""
    from filelock import FileLock, Timeout  # takes 20 ms, which the launch need not wait for

    with ExitStack() as held:
        try:
            lock_file = places.app_data() / "locks" / places.fingerprint(places.spelled(path).encode())
            lock = FileLock(lock_file, is_singleton=True, fallback_to_soft=False)
            held.enter_context(lock.acquire(timeout=_PATIENCE, poll_interval=0.01))
        except Timeout:
            raise FileError(path, "Another Rhun window or command is still saving it.", "save") from None
        except (OSError, ValueError):
            pass  # no lock can be had here; comparing before the rename still guards the file
        yield
