"""Whatever goes wrong in a save, the file is the old table or the new one, whole."""

import errno
import os
import random
import shutil
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rhun_desktop import FileError, check
from rhun_desktop.storage import writing
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import write_atomically
from rhun_desktop.table_file import TableFile
from tests.support import Game, act, created, posix_only, python

SAVE_FOR_EVER = """
import sys
from pathlib import Path
from rhun_desktop.table_file import TableFile
from rhun_desktop.rules.actions import EditHero, SetCounter
table_file = TableFile.open(Path(sys.argv[1]))
document = table_file.document
while True:
    wear = document.table.heroes[0].counters["wear"] + 1
    notes = f"{wear:9} " * 5000
    document.play(SetCounter(hero="ana", counter="wear", value=wear), EditHero(hero="ana", notes=notes))
    table_file.save()
    print(wear, flush=True)
"""


def test_a_process_killed_at_any_moment_leaves_a_whole_file_and_no_lock(file):
    """Set RHUN_KILLS for more kills."""
    moments = random.Random(5)
    for _ in range(int(os.environ.get("RHUN_KILLS", "25"))):
        with subprocess.Popen([sys.executable, "-c", SAVE_FOR_EVER, file], stdout=subprocess.PIPE) as saver:
            first = saver.stdout.readline()
            time.sleep(moments.uniform(0, 0.03))
            saver.kill()
            saved = int((first + saver.stdout.read()).split()[-1])
        table, journal, *_ = read(file)
        wear = table.heroes[0].counters["wear"]
        assert wear in (saved, saved + 1)
        assert (table.heroes[0].notes, len(journal)) == (f"{wear:9} " * 5000, 2 * wear)


@pytest.fixture
def changed(table_file):
    table_file.document.play(act("award_link"))
    return table_file


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def linked(path):
    return check(path)["heroes"][0]["link"]


@pytest.mark.parametrize(
    ("owner", "name", "fault", "why"),
    [
        (os, "fsync", failing(errno.ENOSPC), "The disk is full"),
        (Path, "open", failing(errno.EACCES), "read-only"),
        (Path, "open", failing(errno.EROFS), "The disk is read-only"),
        (os, "access", lambda *_: False, "read-only"),
        (Path, "replace", failing(errno.EACCES), "another program is holding it"),
        (Path, "replace", failing(errno.EIO), os.strerror(errno.EIO)),
    ],
    ids=["full disk", "read-only folder", "read-only disk", "read-only file", "held file", "failing disk"],
)
def test_a_failed_save_says_why_keeps_the_changes_and_can_be_retried(file, changed, owner, name, fault, why):
    before = file.read_bytes()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(FileError, match=why):
        patch.setattr(time, "sleep", lambda _: None)
        patch.setattr(owner, name, fault)
        changed.save()
    assert (file.read_bytes(), list(file.parent.iterdir()), changed.unsaved) == (before, [file], True)
    changed.save()
    assert (linked(file), changed.unsaved) == (True, False)


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file(file):
    before = file.read_bytes()
    code = """
import resource, sys, rhun_desktop
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
rhun_desktop.apply(sys.argv[1], [{"action": "advance_time"}])
"""
    assert "FileError: Cannot save" in python(code, file).stderr
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_rename_that_fails_for_a_moment_is_retried(file, changed, monkeypatch):
    replace, held = Path.replace, [errno.EACCES, errno.EBUSY]

    def briefly_held(draft, target):
        return failing(held.pop())() if held and target.name == file.name else replace(draft, target)

    monkeypatch.setattr(Path, "replace", briefly_held)
    changed.save()
    assert (held, linked(file)) == ([], True)


def test_when_the_folder_vanishes_save_as_rescues_the_changes(file, changed, tmp_path):
    shutil.rmtree(file.parent)
    with pytest.raises(FileError, match="not there"):
        changed.save()
    with pytest.raises(FileError):
        changed.save_as(tmp_path / "nowhere" / "a.json")
    assert changed.path == file
    changed.save_as(tmp_path / "rescued.json")
    assert (linked(tmp_path / "rescued.json"), changed.unsaved) == (True, False)


def test_a_deleted_file_is_written_again(file, changed):
    file.unlink()
    changed.save()
    assert linked(file)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_keeps_a_symlink_and_the_permissions(file, tmp_path, mode):
    file.chmod(mode)
    (link := tmp_path / "link.json").symlink_to(file.relative_to(tmp_path))
    table_file = TableFile.open(link)
    table_file.document.play(act("award_link"))
    table_file.save()
    assert (link.is_symlink(), linked(file), stat.S_IMODE(file.stat().st_mode)) == (True, True, mode)


def test_old_drafts_are_swept_up_but_not_one_that_is_being_written(file, changed):
    old, fresh = file.with_name(".rhun-1.tmp"), file.with_name(".rhun-2.tmp")
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    changed.save()
    assert set(file.parent.iterdir()) == {file, fresh}


def test_nothing_but_a_file_is_replaced(tmp_path):
    with pytest.raises(FileError, match="a folder or a device"):
        writing.write_atomically(tmp_path, b"x")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("CON", "CON_"),
        ("nul.txt", "nul_.txt"),
        ("a/b", "a-b"),
        ("../../up", "up"),
        ("...", "Hero"),
        ('<b>Al</b> & "x"?', "b-Al--b- & -x"),
        ("Żółć Иван 勇者", "Żółć Иван 勇者"),
        ("😀" * 80, "😀" * 37),
    ],
    ids=range(8),
)
def test_any_name_gets_a_file_of_its_own_in_the_documents_folder(home, name, stem):
    for expected in (stem, f"{stem} 2"):
        created(Game(name=name, table={"role": "solo"}).table).save()
        assert check(home / "heroes" / f"{expected}.rhun.json")["heroes"][0]["name"] == name


@posix_only
def test_the_file_is_flushed_before_the_rename_and_its_folder_after(tmp_path, monkeypatch):
    file, flushed = tmp_path / "a.rhun.json", []
    monkeypatch.setattr(os, "fsync", lambda handle: flushed.append((os.fstat(handle).st_ino, file.exists())))
    write_atomically(file, b"{}")
    assert flushed == [(file.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


@posix_only
def test_on_macos_the_drive_itself_is_told_to_flush(tmp_path, monkeypatch):
    import fcntl

    asked = []
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    write_atomically(tmp_path / "a", b"{}")
    assert asked == [51, 51]


@pytest.mark.parametrize(
    ("system", "number", "verb", "cause"),
    [
        ("darwin", errno.EPERM, "open", "Privacy & Security"),
        ("win32", errno.ENOENT, "save", "Controlled Folder Access"),
        ("win32", errno.EINVAL, "open", "OneDrive"),
        ("win32", errno.ENOENT, "open", "not there"),
        ("linux", errno.ENOENT, "save", "not there"),
    ],
)
def test_a_refusal_by_the_system_gets_its_likely_cause(file, monkeypatch, system, number, verb, cause):
    monkeypatch.setattr("sys.platform", system)
    assert cause in FileError(file, OSError(number, "refused"), verb).cause
    assert "not there" in FileError(file / "gone" / "a", OSError(errno.ENOENT, "refused"), verb).cause


def test_the_whole_file_has_left_the_process_before_it_is_synced(tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda handle: sizes.append(os.fstat(handle).st_size))
    write_atomically(tmp_path / "small", b"12345")
    assert sizes[0] == 5
