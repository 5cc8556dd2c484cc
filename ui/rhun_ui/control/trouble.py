"""Reporting trouble, with or without a window."""

import os
import sys
import time
import traceback
from typing import Self, TextIO

from rhun_desktop import __version__
from rhun_desktop.storage import places

_LOG_BYTES = 1_000_000

# What Qt's wheels expect of a Linux desktop.
QT_LIBRARIES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 "
    "libxcb-shape0 libxkbcommon-x11-0"
)


def apt_advice(packages: str) -> str:
    """Nothing, on a system that has no apt."""
    return f"On Debian or Ubuntu, run: sudo apt install {packages}" if sys.platform == "linux" else ""


class StartError(Exception):
    """Qt cannot start. The message says what to do."""

    @classmethod
    def missing_library(cls, detail: str, of_system: bool) -> Self:
        advice = (of_system and apt_advice(QT_LIBRARIES)) or "Please install Rhun Desktop again."
        return cls(f"Rhun Desktop cannot start because a library is missing ({detail}). {advice}")


def complain(message: str) -> None:
    if sys.stderr:  # rhun-desktop has no console on Windows
        try:
            print(message, file=sys.stderr, flush=True)
        except OSError:
            silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """For one that cannot be written to, or Python would complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def log_bug(error: BaseException) -> str:
    """Write the traceback to the log, and return a sentence that says where."""
    from logging import makeLogRecord
    from logging.handlers import RotatingFileHandler

    path = places.app_data() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(
            path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace"
        )
    except OSError:
        return f"The details could not be logged: {error}"
    heading = f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Rhun Desktop {__version__}\n"
    log.handle(makeLogRecord({"msg": heading + "".join(traceback.format_exception(error))}))
    log.close()
    return f"The details are in {places.real(path)}."
