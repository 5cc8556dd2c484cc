"""Renaming, copying and throwing away heroes and tables."""

import sys

import pytest

from rhun_desktop.storage import places
from tests.window.driver import named


def files():
    return sorted(path.name for path in places.documents().glob("*.rhun.json"))


@pytest.fixture
def app(start):
    app = start()
    app.click("New hero")
    app.enter("Name", "Ana")
    app.wait_saved()
    return app


@pytest.fixture
def trash(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only there can the trash be moved out of the user’s own")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    (tmp_path / "share").mkdir()
    return tmp_path / "share" / "Trash" / "files"


def test_a_hero_is_renamed_and_copied_from_the_welcome_page(app):
    app.press("Ctrl+W")
    app.choose("More for Ana", "Rename")
    app.enter("Name", "Bea")
    app.choose("More for Bea", "Make a copy")
    assert files() == ["Bea (copy).rhun.json", "Bea.rhun.json"] and len(named(app.window, "Bea")) == 2


def test_a_file_that_the_app_named_follows_its_hero_with_its_undo(app, start):
    app.press("F3")
    app.enter("Name", "Bea")
    app.window.close()
    app = start()
    assert files() == ["Bea.rhun.json"] == [app.file.name]
    app.press("Ctrl+Z")
    assert app.table.title == "Ana"


def test_a_file_that_the_user_named_keeps_its_name(play):
    app = play()
    file = app.file
    app.press("F3")
    app.enter("Name", "Bea")
    app.window.close()
    assert [path.name for path in file.parent.glob("*.rhun.json")] == ["game.rhun.json"]


@pytest.mark.parametrize("is_open", [True, False])
def test_a_hero_goes_to_the_system_s_trash(app, trash, is_open):
    if is_open:
        app.menu("Hero", "More", "Move to the trash")
    else:
        app.press("Ctrl+W")
        app.choose("More for Ana", "Move to the trash")
    assert "is in your computer’s trash" in app.words
    assert files() == [] and [path.name for path in trash.iterdir()] == ["Ana.rhun.json"]


@pytest.mark.parametrize(("answer", "heroes", "on_disk"), [("A table", 2, 1), ("A second file", 1, 2)])
def test_a_solo_player_is_asked_where_a_copy_goes(app, answer, heroes, on_disk):
    app.menu("Hero", "More", "Duplicate")
    app.click(answer)
    assert (len(app.table.heroes), len(files())) == (heroes, on_disk)
