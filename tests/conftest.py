import os
import sys
from pathlib import Path

import pytest

from rhun_desktop.table_file import TableFile
from tests.support import file_text

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # so that the player screen asks nothing of the desktop
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Heroes, histories, settings and logs all go to a folder of the test's own."""
    monkeypatch.setenv("RHUN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def plain_fsync(monkeypatch):
    """Tests put their faults into os.fsync, which macOS reaches only if its own flush is refused."""
    if sys.platform == "darwin":
        monkeypatch.setattr("fcntl.F_FULLFSYNC", -1)


@pytest.fixture
def file(tmp_path):
    """A saved table of Ana and Bo, in a folder of its own."""
    path = tmp_path / "folder" / "table.rhun.json"
    path.parent.mkdir()
    path.write_text(file_text({"name": "Ana"}, {"name": "Bo"}))
    return path


@pytest.fixture
def table_file(file):
    return TableFile.open(file)


@pytest.fixture
def document(table_file):
    return table_file.document
