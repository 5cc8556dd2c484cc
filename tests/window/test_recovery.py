"""Work that the file has lost, or never got, comes back."""

import genericpath
import os

import pytest
from PySide6.QtWidgets import QApplication

import rhun_desktop
from rhun_desktop.model import limits
from rhun_desktop.storage.backups import UNSAVED, Backups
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


@pytest.mark.parametrize("way", ["Undo", "Bring them back", "Restore"])
@pytest.mark.parametrize("while_closed", [False, True])
def test_what_an_older_copy_pushed_out_comes_back(play, start, way, while_closed):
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
    assert (app.hero().holds("stories"), notes_of(app)) == (0, [])
    if way == "Restore":
        app.click("Compare…")
        assert "Gets back 2 lines" in app.words
    app.click("Restore the whole table" if way == "Restore" else way)
    app.wait_saved()
    assert (app.hero().holds("stories"), notes_of(app)) == (1, ["Note: The ferry sank."])
    assert "An older copy" not in app.words and len(app.on_disk()["journal"]) == 4


def test_the_notice_of_an_older_copy_stays_until_it_is_dismissed(play, start):
    app = play()
    older = app.file.read_bytes()
    app.click("Gain Order*")
    app.wait_saved()
    app.file.write_bytes(older)
    app.qtbot.waitUntil(lambda: "An older copy" in app.words)
    app.click("End Scene")
    app.window.close()
    app = start()
    app.qtbot.waitUntil(lambda: "An older copy" in app.words)
    app.click("Dismiss")
    app.window.close()
    app = start()
    wait_for_kept_undo(app)
    assert "An older copy" not in app.words


def test_changes_made_while_the_folder_was_gone_are_offered_at_the_next_start(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (file := folder / "a.rhun.json").write_text(file_text())
    app = start(file)
    folder.rename(tmp_path / "unplugged")
    for held in (1, 2):  # the copy stays current, with no chance to write one at the end
        app.click("Gain Order*")
        app.qtbot.waitUntil(
            lambda: len(Backups(file).offered()) == 1 and app.window.current.saver.failure != ""
        )
        app.qtbot.waitUntil(
            lambda held=held: (
                rhun_desktop.check(Backups(file).offered()[0].path)["heroes"][0]["bag"]["order"] == held
            ),
            timeout=1500,
        )
    app.window.close_without_asking()
    (tmp_path / "unplugged").rename(folder)
    app = start()
    app.qtbot.waitUntil(lambda: "could not be saved" in app.words)
    app.click("Bring them back")
    assert app.hero().holds("order") == 2 and len(app.journal) == 3


def test_the_rescue_copy_goes_once_saving_works_again(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (file := folder / "a.rhun.json").write_text(file_text())
    app = start(file)
    folder.rename(tmp_path / "unplugged")
    app.click("Gain Order*")
    app.qtbot.waitUntil(lambda: bool(Backups(file).offered()))
    (tmp_path / "unplugged").rename(folder)
    app.click("Try now")
    assert UNSAVED not in [backup.reason for backup in Backups(file).all()]


def test_restore_shows_what_differs_and_brings_back_one_hero(play):
    app = play({"name": "Bo", "notes": "Owes a favour"}, {"name": "Cy"})
    app.choose("More for Bo", "Remove")
    app.choose("Gain: Ana", "Order")
    app.click("End Scene")
    app.menu("File", "Restore a backup")
    assert (
        "Order 1 0" in app.words and "Day 1, Morning" in app.words and "no longer at the table" in app.words
    )
    assert not named(app.dialog, "Restore only Cy")
    app.click("Restore only Bo")
    assert (app.hero("Bo").notes, app.hero().holds("order"), app.table.clock.scene) == (
        "Owes a favour",
        1,
        "day",
    )
    app.click("Undo")
    assert len(app.table.heroes) == 2


def test_a_menu_does_not_outlive_a_reload(play):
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


def test_save_as_and_the_backup_are_ways_out_of_an_unreadable_folder(start, file, tmp_path, monkeypatch):
    app = start(file)
    app.click("End Scene")
    app.wait_saved()
    make_unreadable(monkeypatch, file.parent)
    app.menu("File", "Save As")
    app.give_path(tmp_path / "safe.rhun.json")
    assert app.on_disk()["clock"]["scene"] == "day" and app.file.name == "safe.rhun.json"
    again = start(file)
    again.click("Open the backup")
    again.wait_saved()
    assert again.on_disk()["heroes"] and again.file.name == "table (recovered).rhun.json"
