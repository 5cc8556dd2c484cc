import os
import sys
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Heroes, backups, settings and logs all go to a folder of the test's own."""
    monkeypatch.setenv("RHUN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def plain_fsync(monkeypatch):
    """Tests put their faults into os.fsync, which macOS reaches only if its own flush is refused."""
    if sys.platform == "darwin":
        monkeypatch.setattr("fcntl.F_FULLFSYNC", -1)
