"""Work that the file has lost, or never got, comes back."""

import genericpath
import os

import pytest
from PySide6.QtWidgets import QApplication

import rhun_desktop
from rhun_desktop.model import limits
from rhun_desktop.storage.history import newest_version
from tests.support import act, file_text
from tests.window.driver import named


def notes_of(app):
    return [line for line in app.journal if line.startswith("Note")]


def wait_for_kept_undo(app):
    """The history is read just after the start, and the button is hidden until then."""
    app.qtbot.waitUntil(lambda: bool(named(app.window, "Undo")))


def test_undo_outlasts_quitting_and_opening_another_file(play, start):
    app = play(notes="precious")
    app.window.current.controller.dispatch(act("edit_hero", notes=""))
    file = app.file
    app.menu("File", "Try the sample")
    app.window.close()
    app = start(file)
    wait_for_kept_undo(app)
    app.click("Undo")
    assert app.hero().notes == "precious"


@pytest.mark.parametrize("while_closed", [False, True])
def test_what_an_older_copy_lacks_is_not_lost(play, start, while_closed):
    app = play()
    app.click("Gain Order*")
    app.wait_saved()
    file, older = app.file, app.file.read_bytes()
    app.click("Gain Stories*")
    app.window.current.controller.dispatch(act("add_note", text="The ferry sank."))
    app.wait_saved()
    if while_closed:
        app.window.close()
    file.write_bytes(older)
    app = start() if while_closed else app
    app.qtbot.waitUntil(lambda: "An older copy" in app.words)
    assert file.read_bytes() == older
    app.click("Keep the newer")
    app.wait_saved()
    assert (app.hero().holds("stories"), notes_of(app)) == (1, ["Note: The ferry sank."])
    assert "An older copy" not in app.words and len(app.on_disk()["journal"]) == 3


def test_the_notice_of_an_older_copy_stays_until_it_is_answered(play, start):
    app = play()
    app.click("Gain Order*")
    app.wait_saved()
    older = app.file.read_bytes()
    app.click("Gain Order*")
    app.wait_saved()
    app.file.write_bytes(older)
    app.qtbot.waitUntil(lambda: "An older copy" in app.words)
    app.click("End Scene")
    app.window.close()
    app.click("Leave anyway")
    app.qtbot.waitUntil(lambda: not app.window.isVisible())
    app = start()
    app.qtbot.waitUntil(lambda: "An older copy" in app.words)
    app.click("Keep the newer")
    app.window.close()
    app = start()
    wait_for_kept_undo(app)
    assert "An older copy" not in app.words
    assert (app.hero().holds("order"), app.table.clock.scene) == (2, "day")


def test_changes_made_while_the_folder_was_gone_are_back_at_the_next_start(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (file := folder / "a.rhun.json").write_text(file_text())
    app = start(file)
    folder.rename(tmp_path / "unplugged")
    for held in (1, 2):  # the history stays current, with no chance to write it at the end
        app.click("Gain Order*")
        app.qtbot.waitUntil(lambda: app.window.current.saver.failure != "")
        app.qtbot.waitUntil(
            lambda held=held: newest_version(file)[1].table.heroes[0].holds("order") == held, timeout=1500
        )
    app.window.close_without_asking()
    (tmp_path / "unplugged").rename(folder)
    app = start()
    app.qtbot.waitUntil(lambda: "Work that had not reached a.rhun.json is back" in app.words)
    app.wait_saved()
    assert app.on_disk()["heroes"][0]["bag"]["order"] == 2 and len(app.journal) == 2


def test_try_now_saves_once_the_folder_is_back(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (file := folder / "a.rhun.json").write_text(file_text())
    app = start(file)
    folder.rename(tmp_path / "unplugged")
    app.click("Gain Order*")
    app.qtbot.waitUntil(lambda: app.window.current.saver.failure != "")
    (tmp_path / "unplugged").rename(folder)
    app.click("Try now")
    assert app.on_disk()["heroes"][0]["bag"]["order"] == 1 and "Not saved" not in app.words


def test_a_menu_does_not_outlive_a_merge(play):
    app = play({"name": "Bo"})
    app.click("More for Ana")
    rhun_desktop.apply(app.file, [{"action": "edit_hero", "hero": "ana", "traits": [{"name": "Kind"}]}])
    app.qtbot.waitUntil(lambda: bool(app.hero().traits))
    assert not QApplication.activePopupWidget()


def test_a_notice_names_the_archive(play, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 10)
    app = play(table={"journal": [{"text": "a", "day": 1 + n // 5} for n in range(10)]})
    app.click("End Scene")
    app.qtbot.waitUntil(lambda: "game (journal, Days 1 to 1).md" in app.words)


def test_nothing_comes_between_quitting_and_the_save(play, qtbot):
    app = play()
    app.press("Ctrl+J")
    app.find("Note", app.dialog).setPlainText("\x01\x02")
    app.window.current.controller.typing.leaving.connect(lambda: 1 / 0)
    app.window.current.controller.dispatch(act("end_scene"))
    with qtbot.captureExceptions() as errors:
        app.window.close()
    assert app.on_disk()["clock"]["scene"] == "day" and [kind for kind, *_ in errors] == [ZeroDivisionError]


def make_unreadable(monkeypatch, folder):
    """Permissions would not stop a test that runs as root."""
    stat = os.stat

    def refusing(path, *more, **options):
        if str(path).startswith(str(folder)):
            raise PermissionError(13, "Permission denied")
        return stat(path, *more, **options)

    monkeypatch.setattr(os, "stat", refusing)
    monkeypatch.setattr(os.path, "isdir", genericpath.isdir)  # Windows' own does not go through os.stat


def test_save_as_and_the_history_are_ways_out_of_an_unreadable_folder(start, file, tmp_path, monkeypatch):
    app = start(file)
    app.click("End Scene")
    app.wait_saved()
    make_unreadable(monkeypatch, file.parent)
    app.menu("File", "Save As")
    app.give_path(tmp_path / "safe.rhun.json")
    assert app.on_disk()["clock"]["scene"] == "day" and app.file.name == "safe.rhun.json"
    again = start(file)
    again.click("Open that version")
    again.wait_saved()
    assert again.on_disk()["heroes"] and again.file.name == "table (recovered).rhun.json"
