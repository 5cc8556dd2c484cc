"""Telling of a failed start, also where no console shows it. It imports only Python's own modules."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

_TITLE = "Rhun Desktop"
_ERROR_ICON = 0x10


def unseen() -> bool:
    """Whether this was started by a click, so that nobody reads its standard error."""
    if not sys.stderr:
        return True
    if sys.platform == "win32" or Path(sys.argv[0]).stem != "rhun-desktop":
        return False
    return not sys.stderr.isatty() and not stat.S_ISFIFO(os.fstat(2).st_mode)


def show(message: str) -> None:
    """In a box of the system's own, since Qt may be what failed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _ERROR_ICON)
        return
    alert = f'on run said\ndisplay alert "{_TITLE}" message (item 1 of said) as critical\nend run'
    boxes = (
        ("osascript", "-e", alert, message),
        ("zenity", "--error", "--no-markup", "--title", _TITLE, "--text", message),
        ("kdialog", "--title", _TITLE, "--error", message),
        ("xmessage", "-center", "-title", _TITLE, message),
    )
    if box := next((each for each in boxes if shutil.which(each[0])), None):
        quiet = subprocess.DEVNULL
        with suppress(OSError):
            subprocess.Popen(box, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def incomplete(error: ImportError) -> int:
    """For when even the code that knows the log's folder cannot be loaded. Returns the exit status."""
    message = f"Rhun Desktop cannot start because a part is missing ({error}). Please install it again."
    with (
        suppress(OSError),
        tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="rhun-", suffix=".log", delete=False
        ) as log,
    ):
        traceback.print_exception(error, file=log)
        message += f" The details are in {log.name}."
    if sys.stderr:
        print(message, file=sys.stderr)
    if unseen():
        show(message)
    return 1
