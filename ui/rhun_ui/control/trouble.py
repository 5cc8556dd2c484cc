"""Reporting trouble, with or without a window."""

import sys
import time
import traceback
from pathlib import Path
from typing import Self

from rhun_desktop import __version__
from rhun_desktop.storage import places

_LOG_BYTES = 1_000_000

QT_LIBRARIES = (
    "On Debian or Ubuntu, run:\n  sudo apt install libxcb-cursor0 libegl1 libgl1 libxkbcommon-x11-0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libdbus-1-3 libfontconfig1"
)


class StartError(Exception):
    """Qt cannot start. The message says what to do."""

    @classmethod
    def missing_library(cls, error: ImportError) -> Self:
        advice = QT_LIBRARIES if ".so" in str(error) else "Please install Rhun Desktop again."
        return cls(f"Rhun Desktop cannot start because a library is missing ({error}). {advice}")


def complain(message: str) -> None:
    if sys.stderr:  # rhun-desktop has no console on Windows
        print(message, file=sys.stderr, flush=True)


def log_path() -> Path:
    return places.app_data() / "errors.log"


def log_bug(error: BaseException) -> str:
    """Write the traceback to the log, and return a sentence that says where."""
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Rhun Desktop {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return f"The details could not be logged: {error}"
    return f"The details are in {path}."
