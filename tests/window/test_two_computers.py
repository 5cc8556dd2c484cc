"""Writing that must not be lost: to Undo, to a sync, to a conflict copy or to a deletion."""

import shutil

import pytest
from PySide6.QtTest import QTest

from rhun_desktop import apply, check
from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.storage import places
from rhun_desktop.storage.shelf import shelf
from rhun_desktop.storage.writing import encode
from tests.support import act
from tests.window.driver import drop, named

PAGES = [
    {"id": "odo", "title": "Odo", "text": "He rows."},
    {"id": "ford", "title": "Ford", "text": "Shallow."},
]
SILVER = [{"id": "silver", "name": "Silver", "count": 100}]


@pytest.fixture
def app(play):
    app = play({"name": "Bo"}, items=SILVER, table={"pages": PAGES})
    app.controller.dispatch(act("change_counter", counter="wear", by=1))
    app.wait_saved()
    return app


@pytest.fixture
def laptop(app, tmp_path, monkeypatch):
    """Plays on a copy of the file as it is now, on a computer with a history of its own."""
    (folder := tmp_path / "laptop").mkdir()
    path = folder / app.file.name
    shutil.copy(app.file, path)

    def play_there(*actions):
        app.window.current.saver.wait()
        with monkeypatch.context() as there:
            there.setenv("RHUN_HOME", str(folder / "home"))
            apply(path, actions)
        return path

    return play_there


def write_on(app, title, text):
    app.controller.open_page(title)
    app.settle()
    app.tab("Write")
    app.find("Text of the page").setFocus()
    app.press("Ctrl+End")
    QTest.keyClicks(app.window.focusWidget(), text)


def texts(app):
    app.controller.typing.collect()
    return [page.text for page in app.table.pages]


def spend(left):
    return {
        "action": "edit_entry",
        "hero": "ana",
        "list": "items",
        "entry": "silver",
        "changes": {"count": left},
    }


def test_undo_in_play_leaves_a_pages_writing_alone(app):
    write_on(app, "Odo", " And lies.")
    app.click("Notebook")
    app.press("Ctrl+Z", "Ctrl+Z")
    app.controller.dispatch(act("advance_time"))
    assert app.hero().counters["wear"] == 0 and texts(app) == ["He rows. And lies.", "Shallow."]


def test_ctrl_z_in_a_page_undoes_that_page_and_never_the_table(app):
    write_on(app, "Odo", " And lies.")
    write_on(app, "Ford", " Cold.")
    app.press(*["Ctrl+Z"] * 5)
    assert texts(app) == ["He rows. And lies.", "Shallow."] and app.hero().counters["wear"] == 1
    write_on(app, "Odo", "")
    app.press(*["Ctrl+Z"] * 5)
    assert texts(app) == ["He rows.", "Shallow."] and app.hero().counters["wear"] == 1


def test_undoing_a_new_page_says_that_its_writing_goes_too(app):
    app.controller.dispatch(act("add_page", page={"title": "Mill"}))
    write_on(app, "Mill", "It burnt.")
    app.click("Notebook")
    app.press("Ctrl+Z")
    assert len(app.table.pages) == 2 and "written in Mill (page) goes too" in app.words
    app.menu("File", "Earlier versions")
    app.select("Versions of", "Page: Mill (deleted)")
    app.qtbot.waitUntil(app.find("Restore this page").isEnabled)
    assert app.find("Its text then").toPlainText() == "It burnt."
    app.click("Restore this page")
    assert texts(app)[2] == "It burnt."


def test_text_typed_just_before_a_sync_is_merged_with_it(app, laptop):
    theirs = laptop({"action": "edit_page", "page": "ford", "text": "Deep."})
    write_on(app, "Odo", " And lies.")
    shutil.copy(theirs, app.file)
    app.qtbot.waitUntil(lambda: "merged with your work: Ford’s text" in app.words)
    app.wait_saved()
    assert [page["text"] for page in app.on_disk()["pages"]] == ["He rows. And lies.", "Deep."]
    app.click("Use the file as it arrived")
    assert texts(app) == ["He rows.", "Deep."]


def test_a_sync_while_closed_is_merged_and_only_what_both_changed_waits(app, laptop, start):
    theirs = laptop(spend(80), {"action": "edit_hero", "hero": "bo", "notes": "From the laptop"})
    app.controller.dispatch(
        act("edit_entry", hero="ana", list="items", entry="silver", changes={"count": 70})
    )
    path = app.file
    app.window.close()
    shutil.copy(theirs, path)
    app = start()
    app.qtbot.waitUntil(lambda: "waiting in the tray: 1 thing" in app.words)
    assert app.hero("Bo").notes == "From the laptop"
    assert "Now: 70" in app.words and "The other: 80" in app.words
    app.click("Both changes: 50*")
    assert app.hero().items[0].count == 50 and "The other" not in app.words


@pytest.mark.parametrize(
    "name",
    [
        "game.rhun (Ana’s conflicted copy 2026-01-02).json",
        "game.rhun.sync-conflict-20260102-101010-ABCDEFG.json",
        "game.rhun-LAPTOP.json",
    ],
)
def test_a_conflict_copy_is_offered_once_and_stays_where_it_is(app, laptop, start, name):
    theirs = laptop({"action": "delete_page", "page": "ford"}, spend(5))
    shutil.copy(theirs, copy := app.file.with_name(name))
    app.qtbot.waitUntil(lambda: name in app.words)
    app.click("See them*")
    assert all(word in app.words for word in ("Ford", "deleted", "Ana’s Silver"))
    app.click("Merge")
    assert (texts(app), app.hero().items[0].count) == (["He rows."], 5)
    assert name not in app.words and copy.read_bytes() == theirs.read_bytes()
    places.documents().mkdir(parents=True, exist_ok=True)
    shutil.copy(copy, places.documents())
    assert [each.path.name for each in shelf([])] == [name]


@pytest.mark.parametrize("clicks", [["Leave them"], ["See them*", "This is another table"]])
def test_a_copy_that_is_turned_down_is_not_offered_again(app, laptop, start, clicks):
    shutil.copy(laptop(spend(5)), copy := app.file.with_name("Second group.rhun.json"))
    app.qtbot.waitUntil(lambda: copy.name in app.words)
    for each in clicks:
        app.click(each)
    assert (check(copy)["id"] == app.table.id) == (len(clicks) == 1)
    app.window.close()
    app = start()
    app.window.current.saver.wait()
    app.qtbot.wait(400)
    assert copy.name not in app.words and app.hero().items[0].count == 100


def test_a_version_is_looked_at_saved_as_a_file_and_restored(app, tmp_path):
    app.controller.dispatch(act("remove_hero", hero="bo"))
    app.menu("File", "Earlier versions")
    app.qtbot.waitUntil(app.find("Restore the whole table").isEnabled)
    assert "Bo" in app.words
    app.click("Save as a file*")
    app.give_path(tmp_path / "then.rhun.json")
    saved = check(tmp_path / "then.rhun.json")
    assert len(saved["heroes"]) == 2 and saved["id"] != app.table.id
    app.click("Restore only Bo")
    assert [hero.name for hero in app.table.heroes] == ["Ana", "Bo"]
    app.press("Ctrl+Z")
    assert [hero.name for hero in app.table.heroes] == ["Ana"]


def test_a_deletion_is_named_first_and_the_file_as_it_arrived_is_on_offer_only_until_play_goes_on(
    app, laptop
):
    there = laptop(spend(80), {"action": "delete_page", "page": "ford"})
    app.controller.dispatch(act("advance_time"))
    app.wait_saved()
    shutil.copy(there, app.file)
    app.qtbot.waitUntil(lambda: "your work: Ford (page) deleted and" in app.words)
    assert app.find("Use the file as it arrived") and not named(app.window, "Undo")
    app.controller.dispatch(act("advance_time"))
    assert app.find("Undo") and not named(app.window, "Use the file*") and "Ford (page)" in app.words


def test_a_return_that_was_undone_can_be_taken_after_all(app, tmp_path):
    (home := tmp_path / "ana.rhun.json").write_bytes(
        encode(*hero_alone(app.controller.document.copy(), "ana"))
    )
    apply(home, [{"action": "edit_hero", "hero": "ana", "notes": "Born at sea."}, spend(80)])
    drop(app, home)
    app.click("Bring back")
    app.press("Ctrl+Z")
    drop(app, home)
    app.tick("Take Ana’s notes")
    app.click("Bring back")
    assert (app.hero().notes, app.hero().items[0].count) == ("Born at sea.", 100)


def test_a_recovered_table_keeps_its_history_and_takes_in_a_good_copy(app, laptop, start):
    good = laptop({"action": "add_page", "page": {"title": "Mill"}})
    damaged = app.file
    app.window.close()
    damaged.write_text("{")
    app = start(damaged)
    app.click("Open that version")
    app.wait_saved()
    assert len(app.controller.file.recorder.timeline()) > 2
    good.replace(damaged)  # as a sync service does it
    app.qtbot.waitUntil(lambda: bool(named(app.window, "See them…")))
    app.click("See them…")
    app.click("Merge")
    assert app.table.pages[-1].title == "Mill"


def test_the_menus_undo_stays_in_the_page_too(app):
    write_on(app, "Odo", " And lies.")
    app.menu("Edit", "Undo")
    assert app.hero().counters["wear"] == 1 and texts(app)[0] == "He rows."
