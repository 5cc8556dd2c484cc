"""Where files live, and names for them that every system accepts."""

import os
import re
import zlib
from functools import partial
from itertools import count
from pathlib import Path

import platformdirs

from rhun_desktop.storage.migrations.app_data import backup_folder_name

SUFFIX = ".rhun.json"

_NAME_BYTES = 150  # of the usual 255, which leaves room for "(conflict copy …)"


def documents() -> Path:
    home = os.environ.get("RHUN_HOME")
    return Path(home, "heroes") if home else platformdirs.user_documents_path() / "Rhun"


def app_data() -> Path:
    home = os.environ.get("RHUN_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("rhun-desktop", appauthor=False)


def backups() -> Path:
    return app_data() / "backups"


def real(path: Path) -> Path:
    """The path with links resolved, as other programs see it: the Microsoft Store redirects app data."""
    return Path(os.path.realpath(path))


def is_backup(path: Path) -> bool:
    return real(backups()) in real(path).parents


def stem(path: Path) -> str:
    return path.name.removesuffix(SUFFIX) if path.name.endswith(SUFFIX) else path.stem


def file_name(title: str) -> str:
    """One that every system accepts, and that none hides."""
    from pathvalidate import sanitize_filename  # not needed to open a table

    safe = partial(sanitize_filename, replacement_text="-", max_len=_NAME_BYTES, fs_encoding="utf-8")
    trimmed = safe(title.encode(errors="ignore").decode()).strip(" .-")
    return safe(trimmed or "Hero")  # again, since trimming may leave the name of a device


def free_path(folder: Path, name: str, note: str = "", suffix: str = SUFFIX) -> Path:
    base = file_name(name) + (f" ({note})" if note else "")
    names = (f"{base} {number}" if number > 1 else base for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in names)
    return next(path for path in paths if not os.path.lexists(path))


def is_named_after(path: Path, title: str) -> bool:
    """Whether the file has the place and the name that the app gives a table of this title."""
    name = re.fullmatch(rf"{re.escape(file_name(title))}( \d+)?", stem(path), re.IGNORECASE)
    return bool(name) and real(path.parent) == real(documents())


def key(path: Path) -> str:
    """A folder name that stands for this file, however its path is spelled."""
    spelled = os.path.normcase(real(path))
    return f"{backup_folder_name(stem(Path(spelled)))}-{zlib.crc32(os.fsencode(spelled)):08x}"
