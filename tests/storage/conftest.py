import pytest

from tests.support import file_text


@pytest.fixture
def file(tmp_path):
    """A saved table of Ana and Bo, in a folder of its own."""
    path = tmp_path / "folder" / "table.rhun.json"
    path.parent.mkdir()
    path.write_text(file_text({"name": "Ana"}, {"name": "Bo"}))
    return path
