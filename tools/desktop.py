"""A private X display with a keyboard, for the tools that play the real app."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


def soon(holds: Callable[[], object], seconds: float = 10) -> bool:
    end = time.monotonic() + seconds
    while not (held := holds()) and time.monotonic() < end:
        time.sleep(0.1)
    return bool(held)


@contextmanager
def running(*command: str | Path, env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=env) as process:
        try:
            yield process
        finally:
            process.terminate()
            if not soon(lambda: process.poll() is not None, 5):
                process.kill()


@contextmanager
def display() -> Iterator[None]:
    """It is this process's DISPLAY until the end, and has a window manager to hand out the focus."""
    server = ("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            assert xvfb.stdout
            with patch.dict(os.environ, DISPLAY=f":{int(xvfb.stdout.readline())}"), running("openbox"):
                yield
        finally:
            xvfb.terminate()


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True, check=False).stdout


def in_front() -> str:
    """The title of the window that has the keyboard."""
    return xdotool("getactivewindow", "getwindowname").strip()


def wait_for_window(title: str, seconds: float = 90) -> None:
    """Until one whose title holds this has the keyboard."""
    if not soon(lambda: title in in_front(), seconds):
        raise SystemExit(f"No window called “{title}” came forward.")


def require(holds: object, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILS  {claim}")
    print(f"holds  {claim}", flush=True)
