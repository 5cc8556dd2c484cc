import errno
import os
import sys
from pathlib import Path

from rhun_desktop.storage import places

_CAUSES = {
    errno.ENOSPC: "The disk is full.",
    errno.ENOENT: "The file or its folder is not there.",
    errno.EACCES: "It is read-only, or another program is holding it.",
    errno.EPERM: "It is read-only, or another program is holding it.",
    errno.EROFS: "The disk is read-only.",
    errno.EISDIR: "That is a folder, not a file.",
}

_MAC_PRIVACY = (
    "macOS has probably not allowed Rhun Desktop into that folder. Allow it in System Settings, under "
    "Privacy & Security, Files & Folders, or use another folder."
)
_CONTROLLED_FOLDER = (
    "Windows’ Controlled Folder Access has probably blocked it. Allow Rhun Desktop in Windows Security, "
    "under Ransomware protection, or use another folder."
)
_ONLY_ONLINE = (
    "The file is probably kept only online, by OneDrive. Go online with OneDrive running, then right-click "
    "the file and choose “Always keep on this device”."
)


def _in_words(error: OSError, path: Path, reading: bool) -> str:
    if sys.platform == "darwin" and error.errno == errno.EPERM:
        return _MAC_PRIVACY
    if sys.platform == "win32" and error.errno == errno.ENOENT and not reading and _has_a_folder(path):
        return _CONTROLLED_FOLDER
    if sys.platform == "win32" and error.errno == errno.EINVAL and os.path.lexists(path):
        return _ONLY_ONLINE
    if reading and isinstance(error, PermissionError):
        return "You do not have permission to read it."
    return _CAUSES.get(error.errno or 0) or f"{error.strerror or error}."


def _has_a_folder(path: Path) -> bool:
    """Whether its folder is there, or else the Documents folder in which the app could not make its own."""
    ours = path.parent == places.documents()
    return os.path.isdir(path.parent.parent if ours else path.parent)


class FileError(Exception):
    """A file cannot be read or written. The message names the file and the cause."""

    def __init__(self, path: Path, cause: str | OSError, verb: str = "open") -> None:
        if isinstance(cause, OSError):
            cause = _in_words(cause, path, reading=verb == "open")
        # A broken character in a file's name or text must not break the message about it.
        self.cause = cause.encode(errors="replace").decode()
        self.path = path
        super().__init__(f"Cannot {verb} {str(path).encode(errors='replace').decode()}: {self.cause}")


class TooNew(FileError):
    """The file is from a later release."""


class Conflict(FileError):
    """Another writer has changed the file since we last read or wrote it."""
