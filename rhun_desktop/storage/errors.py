import errno
from pathlib import Path

_CAUSES = {
    errno.ENOSPC: "The disk is full.",
    errno.ENOENT: "The file or its folder is not there.",
    errno.EACCES: "It is read-only, or another program is holding it.",
    errno.EPERM: "It is read-only, or another program is holding it.",
    errno.EROFS: "The disk is read-only.",
    errno.EISDIR: "That is a folder, not a file.",
}


class FileError(Exception):
    """A file cannot be read or written. The message names the file and the cause."""

    def __init__(self, path: Path, cause: str | OSError, verb: str = "open") -> None:
        if isinstance(cause, OSError):
            denied = verb == "open" and isinstance(cause, PermissionError)
            known = "You do not have permission to read it." if denied else _CAUSES.get(cause.errno or 0)
            cause = known or f"{cause.strerror or cause}."
        # A broken character in a file's name or text must not break the message about it.
        self.cause = cause.encode(errors="replace").decode()
        self.path = path
        super().__init__(f"Cannot {verb} {str(path).encode(errors='replace').decode()}: {self.cause}")


class TooNew(FileError):
    """The file is from a later release."""


class Conflict(FileError):
    """Another writer has changed the file since we last read or wrote it."""
