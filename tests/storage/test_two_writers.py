"""A file that another window, command or program has changed is never overwritten silently."""

import errno
import os
import subprocess
import threading
from pathlib import Path

import pytest

from rhun_desktop import FileError, apply, check
from rhun_desktop.storage import locking
from rhun_desktop.storage.errors import Conflict
from rhun_desktop.table_file import TableFile
from tests.support import RHUN, Game, act, created, file_text, notes, posix_only

TICK = [{"action": "advance_time"}]


def test_the_second_writer_is_stopped_and_both_can_be_kept(file):
    ours = TableFile.open(file)
    ours.document.play(act("award_link"))
    apply(file, TICK)
    with pytest.raises(Conflict):
        ours.save()
    ours.save_as(copy := file.with_name("copy.json"))
    found = [(saved["clock"]["minor"], saved["heroes"][0]["link"]) for saved in map(check, (file, copy))]
    assert found == [(1, False), (0, True)]


def test_an_edit_that_keeps_size_and_date_is_still_noticed(file):
    ours, before = TableFile.open(file), file.stat()
    file.write_bytes(file.read_bytes().replace(b"Ana", b"Eve"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(Conflict):
        ours.save()


def test_a_file_touched_but_not_changed_is_no_conflict(file):
    ours = TableFile.open(file)
    ours.save()
    assert not ours.touched()
    os.utime(file, (0, 0))
    assert (ours.touched(), ours.changed_on_disk()) == (True, None)


def test_a_change_made_while_we_write_is_noticed(file, monkeypatch):
    ours = TableFile.open(file)
    ours.save()
    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("theirs"))
    with pytest.raises(Conflict):
        ours.save()
    assert file.read_text() == "theirs"


def test_two_new_tables_of_one_name_do_not_overwrite_each_other():
    first, second = created(Game().table), created(Game(link=True).table)
    first.save()
    with pytest.raises(Conflict):
        second.save()


def test_their_change_is_taken_in_with_nothing_left_to_save_and_is_no_step_of_undo(file):
    ours = TableFile.open(file)
    apply(file, TICK)
    ours.take_in(ours.changed_on_disk())
    document = ours.document
    assert (document.table.clock.minor, len(document.journal), ours.unsaved) == (1, 1, False)
    assert document.undo() == ()


def test_a_damaged_change_is_neither_loaded_nor_overwritten(file):
    ours = TableFile.open(file)
    file.write_text("{")
    with pytest.raises(FileError, match="stops short"):
        ours.take_in(ours.changed_on_disk())
    with pytest.raises(Conflict):
        ours.save()
    assert (len(ours.document.table.heroes), file.read_text()) == (2, "{")


def test_commands_run_at_once_lose_no_action(file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    commands = [subprocess.Popen([*RHUN, "apply", file], **pipes) for _ in range(4)]
    for command in commands:
        command.stdin.write(b'{"action": "advance_time"}\n' * 300)
        command.stdin.close()
    assert [command.wait(60) for command in commands] == [0] * 4
    assert check(file)["clock"]["major_due"] == 400
    assert list(file.parent.iterdir()) == [file]


def test_a_writer_that_never_finishes_gets_a_message_not_a_hang(file, monkeypatch):
    monkeypatch.setattr(locking, "_PATIENCE", 0.05)
    holding, done = threading.Event(), threading.Event()

    def hold():
        with locking.locked(file):
            holding.set()
            done.wait(30)

    (holder := threading.Thread(target=hold)).start()
    holding.wait(30)
    try:
        with pytest.raises(FileError, match="still saving"):
            apply(file, TICK)
    finally:
        done.set()
        holder.join()


def test_a_thread_that_holds_the_lock_can_save_and_leaves_nothing_beside_the_table(file, home, monkeypatch):
    monkeypatch.setattr(locking, "_PATIENCE", 0.05)
    with locking.locked(file):
        apply(file, TICK)
        assert list(file.parent.iterdir()) == [file]
        assert len(list((home / "data" / "locks").iterdir())) == 1
    assert check(file)["clock"]["minor"] == 1


def test_a_save_goes_ahead_where_no_lock_can_be_made(file, home):
    (home / "data").mkdir(parents=True)
    (home / "data" / "locks").write_text("in the way")
    apply(file, TICK)
    assert check(file)["clock"]["minor"] == 1


@posix_only
@pytest.mark.parametrize("cause", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_save_goes_ahead_on_a_drive_that_cannot_lock(file, monkeypatch, cause):
    def flock(*_):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr("fcntl.flock", flock)
    apply(file, TICK)
    apply(file, TICK)
    assert check(file)["clock"]["minor"] == 2


def test_typing_a_moments_name_in_another_window_is_not_taken_for_an_older_copy(file):
    theirs, ours = TableFile.open(file), TableFile.open(file)
    theirs.document.play(act("set_moment"))
    for name in ("The", "The ferry", "The ferry sinks"):
        theirs.document.play(act("set_moment", name=name), typing="name", after_pause=True)
        theirs.save()
        ours.take_in(file.read_bytes())
        assert not ours.arrival.is_older
    assert ours.document.journal[-1].text == "The Moment is called The ferry sinks."


def test_older_copies_take_no_line_away_and_no_line_comes_twice(table_file, document, file):
    copies = []
    for text in "abc":
        document.play(act("add_note", text=text))
        table_file.save()
        copies.append(file.read_bytes())
    for copy in copies[:2]:
        file.write_bytes(copy)
        table_file.take_in(copy)
        assert table_file.arrival.is_older
    table_file.save_as(moved := file.with_name("moved.rhun.json"))
    assert (notes(TableFile.open(moved).document), file.read_bytes()) == (["a", "b", "c"], copies[1])


def test_on_windows_a_reader_waits_for_a_file_that_is_being_replaced(tmp_path, monkeypatch):
    (file := tmp_path / "a.rhun.json").write_text(file_text())
    read, busy = Path.read_bytes, [True, True]

    def sometimes(path):
        if busy and busy.pop():
            raise PermissionError(13, "Permission denied")
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", sometimes)
    monkeypatch.setattr("sys.platform", "win32")
    assert check(file)["heroes"] and not busy
