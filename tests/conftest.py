import os

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Heroes, backups, settings and logs all go to a folder of the test's own."""
    monkeypatch.setenv("RHUN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
