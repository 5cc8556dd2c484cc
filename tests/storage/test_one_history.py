"""The history: recovery, thinning, and what happens when it cannot be used."""

import shutil
import sqlite3
import time
import zlib
from contextlib import closing

import pytest

from rhun_desktop import FileError, apply
from rhun_desktop.storage import history, places
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.strays import neighbours, strays
from rhun_desktop.table_file import TableFile
from tests.support import FROZEN, act, file_text, opened, posix_only, versions

DAY = 86_400


def write(table_file, text, hero="ana"):
    table_file.document.play(act("edit_hero", hero=hero, notes=text), typing=hero, is_step=False)


def notes_of(table):
    return [hero.notes for hero in table.heroes]


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(history.time, "time", lambda: now[0])
    return now


def test_text_that_only_reached_the_history_is_back_after_a_kill(table_file, file):
    table_file.save()
    write(table_file, "Typed last")
    table_file.record(table_file.snapshot())
    again = opened(file)
    assert notes_of(again.document.table) == ["Typed last", ""]
    assert again.arrival and not again.arrival.is_older
    again.save()
    assert notes_of(read(file).table) == ["Typed last", ""] and not opened(file).arrival


def test_unsaved_text_is_merged_with_what_a_sync_brought_meanwhile(table_file, file):
    table_file.save()
    write(table_file, "Typed last")
    table_file.record(table_file.snapshot())
    apply(file, [{"action": "edit_hero", "hero": "bo", "notes": "Synced"}])
    assert notes_of(opened(file).document.table) == ["Typed last", "Synced"]


def test_a_file_that_is_simply_older_is_not_written_over_unasked(table_file, file):
    table_file.save()
    older = file.read_bytes()
    write(table_file, "Newer")
    table_file.save()
    file.write_bytes(older)
    again = opened(file)
    with pytest.raises(FileError, match="older copy"):
        again.save()
    assert file.read_bytes() == older and notes_of(again.document.table) == ["Newer", ""]


@pytest.mark.parametrize(("carry", "notes", "steps"), [(shutil.move, "Later", 1), (shutil.copy, "", 0)])
def test_a_moved_file_keeps_its_history_and_a_spare_copy_is_left_as_it_is(
    table_file, file, carry, notes, steps
):
    table_file.document.play(act("advance_time"))
    table_file.save()
    write(table_file, "Later")
    table_file.record(table_file.snapshot())
    carry(file, new := file.with_name("elsewhere.rhun.json"))
    document = opened(new).document
    assert (document.table.heroes[0].notes, len(document.steps.undo)) == (notes, steps)


def test_a_copy_or_a_moved_file_is_not_taken_for_one_on_a_stick_that_is_unplugged(table_file, file):
    write(table_file, "At home")
    table_file.save()
    on_stick = opened(stick := shutil.copy(file, file.with_name("stick.rhun.json")))
    write(on_stick, "On the road")
    on_stick.save()
    unplugged = stick.rename(stick.with_suffix(".away"))

    spare = opened(shutil.copy(file, file.with_name("spare.rhun.json")))
    moved = opened(file.rename(file.with_name("moved.rhun.json")))
    assert [(notes_of(each.document.table)[0], each.arrival) for each in (spare, moved)] == [
        ("At home", None)
    ] * 2
    assert moved.recorder.own_states() and opened(unplugged.rename(stick)).recorder.own_states()


def test_two_windows_and_a_command_share_one_history(file):
    one, other = opened(file), opened(file)
    write(one, "One")
    write(other, "Other", "bo")
    for each in (one, other):
        each.record(each.snapshot())
    apply(file, [{"action": "advance_time"}])
    table = opened(file).document.table
    assert (notes_of(table), table.clock.minor) == (["One", "Other"], 1)
    assert not one.history_fault and not other.history_fault


def test_the_state_before_a_page_is_deleted_is_kept_even_if_it_was_never_saved(table_file, document):
    document.play(act("add_page", page={"id": "odo", "title": "Odo", "text": "He rows."}))
    document.play(act("delete_page", page="odo"))
    table_file.save()
    [kept] = [copy for reason, copy in versions(table_file) if "deleted" in reason]
    document.restore(kept, "back", ("pages", "odo"))
    assert document.table.pages[0].text == "He rows."
    table_file.save()
    assert "before a restore" in dict(versions(table_file))


def test_old_states_thin_out_but_months_and_milestones_and_unsaved_work_stay(file, clock):
    killed = opened(file)
    write(killed, "Never saved", "bo")
    killed.record(killed.snapshot())
    table_file = TableFile.open(file)
    for day in range(0, 200, 10):
        for minute in range(10):
            clock[0] += 60
            write(table_file, f"Day {day}, minute {minute}")
            if (day, minute) == (10, 5):
                table_file.document.play(act("edit_hero", notes="Replaced"))
            table_file.record(table_file.snapshot())
        clock[0] += 10 * DAY
    kept = [copy.table.heroes[0].notes for _, copy in versions(table_file)]
    assert len(kept) < 70 and "Day 10, minute 5" in kept
    assert all(f"Day {day}, minute 9" in kept for day in range(0, 200, 10))
    assert notes_of(opened(file).document.table) == ["Day 190, minute 9", "Never saved"]


def test_a_damaged_history_is_set_aside_and_the_file_is_saved(table_file, file):
    table_file.save()
    kept = table_file.recorder.history
    kept.file.write_bytes(b"not a database" * 500)
    write(table_file, "Still here")
    table_file.save()
    assert notes_of(read(file).table) == notes_of(versions(table_file)[0][1].table) == ["Still here", ""]
    [aside] = kept.file.parent.glob("*damaged*")
    assert aside.name in kept.notice and aside.read_bytes().startswith(b"not a database")


def test_a_missing_history_begins_again_and_says_so(table_file, file):
    table_file.save()
    table_file.recorder.history.file.unlink()
    write(table_file, "Still here")
    table_file.save()
    assert notes_of(versions(table_file)[0][1].table) == ["Still here", ""]
    assert "went missing" in table_file.recorder.history.notice


def test_a_locked_history_is_left_and_catches_up_later(table_file, document, file, monkeypatch):
    monkeypatch.setattr(history, "_PATIENCE", 0.01)
    table_file.save()
    with closing(sqlite3.connect(table_file.recorder.history.file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        document.play(act("remove_hero", hero="bo"))
        table_file.save()
        assert "locked" in table_file.history_fault and len(read(file).table.heroes) == 1
    table_file.save()
    assert not table_file.history_fault
    assert [len(copy.table.heroes) for reason, copy in versions(table_file) if reason] == [2]
    assert opened(file).document.undo()


@posix_only
def test_on_a_full_disk_both_say_so_and_nothing_is_lost(table_file, file):
    import resource

    table_file.save()
    before = file.read_bytes()
    write(table_file, "word " * 9_000)
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limit[1]))
    try:
        with pytest.raises(FileError):
            table_file.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert table_file.history_fault and file.read_bytes() == before
    table_file.save()
    assert notes_of(read(file).table) == notes_of(versions(table_file)[0][1].table) != ["", ""]
    assert not list(places.histories().glob("*damaged*"))


def test_an_upgrade_keeps_the_very_file_that_it_replaces(file):
    shutil.copy(FROZEN, file)
    apply(file, [{"action": "add_note", "text": "Now"}])
    recorder = opened(file).recorder
    [kept] = [state for state in recorder.timeline() if "upgrade" in state.reason]
    assert recorder.history.original(kept.id) == FROZEN.read_bytes()


def test_an_earlier_releases_backups_and_its_offer_are_taken_over(table_file, file):
    folder = places.app_data() / "backups" / f"table-{zlib.crc32(places.spelled(file).encode()):08x}"
    folder.mkdir(parents=True)
    (folder / "20260101T100000.000000Z closing.rhun.json").write_text(file_text({"name": "Old"}, version=3))
    offered = folder / "20260202T100000.000000Z unsaved.rhun.json"
    offered.write_text(file_text({"name": "Ana", "notes": "Unsaved"}, {"name": "Bo"}, version=3))
    offered.with_suffix(".offered").touch()
    table_file.save()
    assert dict(versions(table_file))["a backup, closing"].table.heroes[0].name == "Old"
    [stray] = strays([path for path, _ in neighbours(file)], file, table_file.document.copy(), set())
    assert stray.path == offered


def kept_for_good(table_file):
    states = (each for each in table_file.recorder.timeline() if each.reason)
    return [notes_of(table_file.recorder.history.load(each.id).table)[0] for each in states]


@pytest.mark.parametrize("is_open", [False, True])
def test_both_sides_of_a_sync_are_kept_for_good(table_file, file, tmp_path, monkeypatch, is_open):
    table_file.save()
    shutil.copy(file, other := tmp_path / "other.rhun.json")
    with monkeypatch.context() as there:
        there.setenv("RHUN_HOME", str(tmp_path / "there"))
        apply(other, [{"action": "edit_hero", "hero": "ana", "notes": "Theirs"}])
    write(table_file, "Ours")
    table_file.save()
    shutil.copy(other, file)
    if is_open:
        table_file.take_in(file.read_bytes())
    table_file = table_file if is_open else opened(file)
    table_file.save()
    assert {"Ours", "Theirs"} <= set(kept_for_good(table_file))


@pytest.mark.parametrize("is_open", [False, True])
def test_an_earlier_release_that_plays_on_changes_only_what_it_changed(file, is_open):
    def save_there(day, wear):
        lines = [{"id": f"l{n}", "text": "Rain.", "at": f"2999-01-0{n}T19:00Z"} for n in range(1, day + 1)]
        heroes = ({"name": "Ana"}, {"name": "Bo", "counters": {"wear": wear}})
        file.write_text(file_text(*heroes, version=3, journal=lines, pages=[{"title": "Mill"}]))

    save_there(1, 0)
    here = opened(file)
    here.document.play(act("delete_page", page="Mill"))
    for day in (2, 3):
        write(here, f"Day {day}")
        here.save()
        save_there(day, wear=day)
        if is_open:
            here.take_in(file.read_bytes())
        here = here if is_open else opened(file)
        table = here.document.table
        assert (notes_of(table)[0], table.find("bo").counters["wear"]) == (f"Day {day}", day)
        assert not table.pages and not table.questions
