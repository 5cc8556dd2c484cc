"""The window never loses a hero."""

import errno
import gc
import os
import sys

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextEdit, QWidget
from shiboken6 import isValid, ownedByPython

import rhun_desktop
from rhun_desktop.rules import engine
from tests.support import file_text
from tests.window.driver import menu_of, named

GAIN = {"action": "gain", "hero": "ana", "token": "order"}


@pytest.fixture
def full_disk(monkeypatch):
    """Call it to fill the disk. It returns a function that makes room again."""

    def fill():
        def fsync(handle):
            raise OSError(errno.ENOSPC, "No space left on device")

        working = os.fsync
        monkeypatch.setattr(os, "fsync", fsync)
        return lambda: monkeypatch.setattr(os, "fsync", working)

    return fill


def test_a_change_is_saved_without_asking(play):
    app = play()
    app.tab("Sheet")
    app.type("Notes", "typed")
    app.qtbot.waitUntil(lambda: app.on_disk()["heroes"][0].get("notes") == "typed", timeout=5000)
    app.qtbot.waitUntil(lambda: "Saved" in app.words)


def test_text_still_being_typed_is_saved_on_quit(play):
    app = play()
    app.tab("Sheet")
    app.type("Notes", "last words")
    app.window.close()
    assert app.on_disk()["heroes"][0]["notes"] == "last words"


def test_a_failing_save_is_shown_and_retried(play, full_disk, monkeypatch):
    monkeypatch.setattr("rhun_ui.control.saver.RETRY_AFTER", 20)
    app = play()
    original, make_room = app.file.read_bytes(), full_disk()
    app.click("Gain Order*")
    app.qtbot.waitUntil(lambda: "The disk is full." in app.words)
    assert "Not saved" in app.words and app.find("Save As…") and app.file.read_bytes() == original
    make_room()
    app.wait_saved()
    assert app.on_disk()["heroes"][0]["bag"]["order"] == 1
    app.qtbot.waitUntil(lambda: "disk is full" not in app.words)


def test_quitting_with_a_failing_save_asks_first(play, full_disk, tmp_path):
    app = play()
    make_room = full_disk()
    app.click("Gain Order*")
    app.window.close()
    app.click("Keep playing")
    assert app.window.isVisible() and app.hero().holds("order") == 1
    app.window.close()
    app.click("Save As…")
    make_room()
    app.give_path(tmp_path / "elsewhere.rhun.json")
    app.qtbot.waitUntil(lambda: not app.window.isVisible())
    assert rhun_desktop.check(tmp_path / "elsewhere.rhun.json")["heroes"][0]["bag"]["order"] == 1


def test_unsaved_changes_that_the_history_has_can_be_left_and_come_back(play, full_disk):
    app = play()
    original = app.file.read_bytes()
    full_disk()
    app.click("Gain Order*")
    app.menu("File", "Close")
    app.click("Leave anyway")
    app.click("Ana")  # on the shelf
    app.qtbot.waitUntil(lambda: app.hero().holds("order") == 1)
    assert app.file.read_bytes() == original


def test_unsaved_changes_can_be_given_up(play, full_disk, home):
    (home / "data").mkdir(parents=True)
    (home / "data" / "history").write_text("in the way")
    app = play()
    original = app.file.read_bytes()
    full_disk()
    app.click("Gain Order*")
    app.menu("File", "Close")
    app.click("Lose the changes")
    app.click("Ana")  # on the shelf
    app.window.current.saver.wait()
    assert app.file.read_bytes() == original and app.hero().holds("order") == 0


def test_another_writers_change_is_taken_in(play):
    app = play()
    for held in (1, 2):
        rhun_desktop.apply(app.file, [GAIN])
        app.qtbot.waitUntil(lambda held=held: app.hero().holds("order") == held)
    assert "Changed elsewhere" in app.words and app.find("Order, 2 held")


def test_two_windows_on_one_file_keep_both_changes(play, start):
    first = play()
    second, shared = start(first.file), first.file
    first.click("Gain Order*")
    second.click("End Scene")
    first.window.current.saver.save_now()
    second.wait_saved()
    first.qtbot.waitUntil(lambda: first.table == second.table)
    saved = rhun_desktop.check(shared)
    assert (saved["heroes"][0]["bag"], saved["clock"]["scene"]) == ({"potential": 9, "order": 1}, "day")
    assert list(shared.parent.glob("*.rhun.json")) == [shared]


def test_a_file_damaged_while_open_is_left_alone(play):
    app = play()
    damaged = app.file
    damaged.write_text("{oops")
    app.qtbot.waitUntil(lambda: "cannot be merged" in app.words)
    app.click("Gain Order*")
    app.wait_saved()
    assert damaged.read_text() == "{oops" and app.on_disk()["heroes"][0]["bag"]["order"] == 1


def test_a_file_deleted_while_open_is_written_again(play):
    app = play()
    app.file.unlink()
    app.qtbot.waitUntil(app.file.exists, timeout=5000)
    assert app.on_disk()["heroes"][0]["name"] == "Ana"


@pytest.mark.parametrize("damage", [b"", b'{"format": "rhun", "vers', bytes(500), None])
def test_a_damaged_last_file_offers_the_newest_version(play, start, damage):
    app = play()
    app.click("Gain Order*")
    file = app.file
    app.window.close()
    file.unlink() if damage is None else file.write_bytes(damage)
    app = start()
    assert file.name in app.words and "with Ana" in app.words
    app.click("Open that version")
    app.wait_saved()
    assert app.hero().holds("order") == 1 and app.file.name == "game (recovered).rhun.json"
    assert (file.read_bytes() if file.exists() else None) == damage


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"[1",
        bytes(99),
        b'{"text_size": 0}',
        rb'{"last_file": "a\u0000b"}',
        b'{"geometry": {"main": "\xc3\xa9"}}',
    ],
)
def test_damaged_settings_never_stop_the_start(start, home, damage):
    (home / "data").mkdir(parents=True)
    (home / "data" / "settings.json").write_bytes(damage)
    assert start().find("New hero")


def test_a_bad_file_names_itself_and_the_open_table_stays(play, tmp_path):
    (tmp_path / "new.rhun.json").write_text(file_text(version=5))
    app = play()
    app.menu("File", "Open…")
    app.give_path(tmp_path / "new.rhun.json")
    assert "new.rhun.json" in app.words and "update the app" in app.words
    app.click("OK")
    assert app.hero()


def test_an_unknown_key_is_named(play):
    assert "“convicton”" in play(convicton=5).words


def test_save_as_moves_play_to_the_new_file(play, tmp_path):
    app = play()
    old = app.file
    app.menu("File", "Save As")
    app.give_path(tmp_path / "copy")
    app.click("Gain Order*")
    app.menu("File", "Open recent", "game")
    assert (app.file, app.hero().holds("order")) == (old, 0)
    assert rhun_desktop.check(tmp_path / "copy.rhun.json")["heroes"][0]["bag"]["order"] == 1


def test_a_bug_is_logged_and_play_goes_on(play, monkeypatch, home):
    app = play()
    before = app.table
    with monkeypatch.context() as broken:
        broken.setattr(engine, "play", lambda *_, **__: 1 / 0)
        broken.setattr(sys, "excepthook", lambda _, error, __: app.window.screens.report_bug(error))
        app.click("Gain Order*")
    assert app.table is before and "Your table is safe" in app.words
    assert "ZeroDivisionError" in (home / "data" / "errors.log").read_text(encoding="utf-8")
    app.click("Gain Order*")
    assert app.hero().holds("order") == 1


def test_a_control_that_ran_ahead_of_a_bug_shows_the_table_again(play, monkeypatch):
    app = play()
    app.select("Pathway", "Prowess")
    app.click("Draw 3")
    with monkeypatch.context() as broken:
        broken.setattr(engine, "play", lambda *_, **__: 1 / 0)
        broken.setattr(sys, "excepthook", lambda _, error, __: app.window.screens.report_bug(error))
        app.select("Pathway", "Lore")
    app.click("+ Minor Time")
    assert app.find("Pathway").currentText() == "Prowess"


def test_cancelling_any_dialog_changes_nothing(play):
    app = play({"name": "Bo"})
    app.press("Ctrl+1")
    before, original, opened = app.table, app.file.read_bytes(), 0
    for title in app.window.menuBar().actions():
        for item in [
            each.text().replace("&", "") for each in menu_of(app.window, title).actions() if each.isVisible()
        ]:
            if item.endswith("…"):
                app.menu(title.text().replace("&", ""), item)
                assert app.dialog or QApplication.activePopupWidget(), item
                app.press("Esc")
                opened += 1
    for button in ("Prepare…", "Fatigue, 0"):
        app.click(button)
        app.click("Cancel")
    app.window.current.saver.save_now()
    assert opened > 15 and app.table is before and app.file.read_bytes() == original


def test_a_name_full_of_markup_shows_as_it_is(play):
    name = "<b>Al</b> & <img src=x>"
    token = {"id": "t", "name": name, "text": name, "expires": "full_rest"}
    table = {"custom_tokens": [token], "custom_counters": [{"id": "c", "name": name}]}
    app = play(
        {"name": "Bo"}, name=name, bag={"t": 2}, traits=[{"name": "R & D", "redraw": True}], table=table
    )
    app.choose("Full Rest for some heroes", name)
    app.click("One by one")
    app.click("Player screen")
    app.press("Ctrl+1")
    assert name in app.words
    widgets = [each for top in QApplication.topLevelWidgets() for each in top.findChildren(QWidget)]
    labels = [each for each in widgets if isinstance(each, QLabel) and name in each.text()]
    assert len(labels) > 3 and all(each.textFormat().name == "PlainText" for each in labels)
    assert "R && D · R" in [each.text() for each in widgets if isinstance(each, QAbstractButton)]
    tips = [each.toolTip() for each in widgets if "Al" in each.toolTip() and "img" in each.toolTip()]
    assert len(tips) > 5
    for tooltip in tips:
        reader = QTextEdit()
        reader.setHtml(tooltip)
        assert name in reader.toPlainText()
    app.press("F1")
    assert name in named(app.dialog, "Rules reference")[0].toPlainText()


def test_undo_brings_back_notes_that_were_typed_over(play):
    app = play()
    app.tab("Sheet")
    app.type("Notes", "two long paragraphs")
    notes = app.type("Notes", "x")
    app.press("Ctrl+Z")
    assert notes.toPlainText() == app.hero().notes == "two long paragraphs"


def test_text_past_the_limit_is_cut_exactly_and_spaces_are_kept(play):
    app = play(motivations={"group": "\xa0".join("a" * 248)})
    app.tab("Sheet")
    field = app.find("Group Motivation")
    field.moveCursor(field.textCursor().MoveOperation.End)
    field.insertPlainText("😀" * 9)
    assert "holds 500 characters" in app.words
    app.window.close()
    assert app.on_disk()["heroes"][0]["motivations"]["group"] == "\xa0".join("a" * 248) + "😀" * 5


def test_a_half_typed_target_and_journal_note_are_saved_on_quit(play):
    app = play({"name": "Bo"})
    app.press("Ctrl+1", "Ctrl+D", "Ctrl+J")
    app.type("Note", "half a thought", app.dialog)
    app.type("Target", 7, app.window)
    app.window.close()
    assert app.on_disk()["heroes"][0]["performance"]["target"] == 7
    assert app.on_disk()["journal"][-1]["text"] == "half a thought"


def test_an_open_dialog_never_overwrites_another_writer_in_silence(play):
    app = play()
    app.rarely("Recount")
    rhun_desktop.apply(app.file, [{"action": "set_bag", "hero": "ana", "bag": {"dalo": 9}}])
    app.qtbot.waitUntil(lambda: app.hero().holds("dalo") == 9)
    app.click("Set the bag")
    assert "changed from outside" in app.words and app.hero().holds("dalo") == 9


def test_another_writers_change_is_merged_at_quit(play):
    app = play()
    app.window.current.saver.wait()
    app.window.current.controller.dispatch(engine.parse(GAIN))
    rhun_desktop.apply(app.file, [{"action": "end_scene"}])
    app.window.close()
    saved = app.on_disk()
    assert not app.window.isVisible()
    assert (saved["heroes"][0]["bag"]["order"], saved["clock"]["scene"]) == (1, "day")


def test_a_change_that_cannot_be_merged_at_quit_is_reported(play):
    app = play()
    app.window.current.controller.dispatch(engine.parse(GAIN))
    app.file.write_text("{oops")
    app.window.close()
    assert app.window.isVisible() and "conflict copy" in app.words
    app.click("Go on")
    app.qtbot.waitUntil(lambda: not app.window.isVisible())


def test_a_name_with_a_dot_still_gets_the_suffix(play, tmp_path):
    app = play()
    app.menu("File", "Save As")
    app.give_path(tmp_path / "St. Ana")
    assert app.file.name == "St. Ana.rhun.json"


def test_no_qt_object_is_left_for_the_saving_threads_garbage_collection_to_destroy(play):
    """Only a widget is safe there: PySide hands its destruction to the main thread."""
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        app = play({"name": "Bo"}, table={"pages": [{"title": "Odo", "text": "# Odo"}]})
        app.press("Ctrl+1", "Ctrl+D", "F3", "F4", "Ctrl+Shift+K", "Esc", "Ctrl+Shift+P", "Ctrl+Shift+P")
        for items in (("Table", "Recap"), ("Table", "House rules"), ("Edit", "Search"), ("File", "Print")):
            app.menu(*items)
            app.press("Esc")
        app.window.current.switch_to(None)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        objects = [each for each in gc.garbage if isinstance(each, QObject) and not isinstance(each, QWidget)]
        assert [type(each) for each in objects if isValid(each) and ownedByPython(each)] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
