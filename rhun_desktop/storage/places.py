"""Where files live, and names for them that every system accepts."""

import hashlib
import os
import re
from functools import partial
from itertools import count
from pathlib import Path

import platformdirs

SUFFIX = ".rhun.json"

_NAME_BYTES = 150  # of the usual 255, which leaves room for "(conflict copy …)"


def documents() -> Path:
    home = os.environ.get("RHUN_HOME")
    return Path(home, "heroes") if home else platformdirs.user_documents_path() / "Rhun"


def app_data() -> Path:
    home = os.environ.get("RHUN_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("rhun-desktop", appauthor=False)


def histories() -> Path:
    return app_data() / "history"


def real(path: Path) -> Path:
    """The path with links resolved, as other programs see it: the Microsoft Store redirects app data."""
    return Path(os.path.realpath(path))


def is_backup(path: Path) -> bool:
    """Whether it is among those that earlier releases made."""
    return real(app_data() / "backups") in real(path).parents


def stem(path: Path) -> str:
    return path.name.removesuffix(SUFFIX) if path.name.endswith(SUFFIX) else path.stem


def file_name(title: str, otherwise: str = "Hero") -> str:
    """One that every system accepts, and that none hides."""
    from pathvalidate import sanitize_filename  # not needed to open a table

    safe = partial(sanitize_filename, replacement_text="-", max_len=_NAME_BYTES, fs_encoding="utf-8")
    trimmed = safe(title.encode(errors="ignore").decode()).strip(" .-")
    return safe(trimmed or otherwise)  # again, since trimming may leave the name of a device


def free_path(folder: Path, name: str, note: str = "", suffix: str = SUFFIX, or_holding: bytes = b"") -> Path:
    base = file_name(name) + (f" ({note})" if note else "")
    names = (f"{base} {number}" if number > 1 else base for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in names)
    return next(
        path for path in paths if not os.path.lexists(path) or (or_holding and _holds(path, or_holding))
    )


def _holds(path: Path, data: bytes) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK) and path.read_bytes() == data


def is_named_after(path: Path, title: str) -> bool:
    """Whether the file has the place and the name that the app gives a table of this title."""
    name = re.fullmatch(rf"{re.escape(file_name(title))}( \d+)?", stem(path), re.IGNORECASE)
    return bool(name) and real(path.parent) == real(documents())


def spelled(path: Path) -> str:
    """One spelling for a file, however it is reached."""
    return os.fsencode(os.path.normcase(real(path))).decode(errors="replace")


def is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return path.absolute() == other.absolute()


def look_at(path: Path) -> tuple[int, ...]:
    """The file's size, times and identity, or () if it is not there."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
