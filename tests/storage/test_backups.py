from datetime import UTC, datetime, timedelta

import pytest
from rhun_desktop.storage.backups import REMOVAL, UNSAVED, Backups

from rhun_desktop import FileError, Refusal, apply, check
from rhun_desktop.document import Document
from rhun_desktop.storage import backups
from tests.support import Game, act, file_text

START = datetime(2030, 1, 1, tzinfo=UTC)


def newest(file):
    return next(Backups(file).good())


def test_the_file_as_it_was_opened_is_backed_up_once_and_not_on_every_save(file):
    document, before = Document.open(file), file.read_bytes()
    for _ in range(3):
        document.play(act("advance_time"))
        document.save()
    assert [backup.path.read_bytes() for backup in Backups(file).all()] == [before]


def test_a_long_evening_is_backed_up_as_it_goes(file, monkeypatch):
    document = Document.open(file)
    document.save()
    monkeypatch.setattr("rhun_desktop.storage.save_file.BACKUP_EVERY", -1)
    document.play(act("advance_time"))
    document.save()
    assert newest(file)[1].table.clock.minor == 1


@pytest.mark.parametrize(
    "action", [act("remove_hero"), act("import_hero", sheet={"name": "Ana"}, if_present="replace")]
)
def test_a_hero_is_backed_up_with_unsaved_changes_before_removal_or_replacement(file, action):
    document = Document.open(file)
    document.play(act("award_link"))
    document.play(action)
    backup, contents = newest(file)
    assert (backup.reason, contents.table.find("ana").link) == (
        backups.REMOVAL if action.kind == "remove_hero" else backups.REPLACEMENT,
        True,
    )


def test_undoing_an_arrival_backs_the_hero_up_too(file):
    document = Document.open(file)
    document.play(act("add_hero", sheet={"name": "Cy"}))
    document.undo()
    assert newest(file)[1].table.heroes[-1].name == "Cy"


def test_without_room_for_backups_saving_goes_on_but_no_hero_is_removed(file, home):
    home.write_text("a file where the folder should be")
    apply(file, [{"action": "advance_time"}])
    with pytest.raises(Refusal, match="without a backup"):
        apply(file, [{"action": "remove_hero", "hero": "ana"}])
    assert (check(file)["clock"]["minor"], len(check(file)["heroes"])) == (1, 2)


def test_save_as_backs_up_the_file_that_it_overwrites(file):
    before = file.read_bytes()
    Document.create(Game(name="Eve").table).save_as(file)
    assert Backups(file).all()[0].path.read_bytes() == before


def test_restoring_can_be_undone_and_never_alters_the_backup(file):
    document = Document.open(file)
    document.play(act("remove_hero"))
    backup, contents = newest(file)
    data = backup.path.read_bytes()
    document.restore(backup, contents)
    document.play(act("award_link"))
    document.save()
    document.undo()
    document.undo()
    assert ([hero.name for hero in document.table.heroes], backup.path.read_bytes()) == (["Bo"], data)


def test_the_newest_good_backup_is_found_when_the_file_and_a_backup_are_damaged(file):
    apply(file, [{"action": "advance_time"}])
    Backups(file).add(b"{")
    file.write_bytes(b"\0" * 100)
    assert newest(file)[1].table.clock.minor == 1


def test_files_of_one_name_in_two_folders_keep_their_backups_apart(file, tmp_path):
    Backups(file).add(b"x")
    assert Backups(tmp_path / file.name).all() == []


def test_backups_thin_out_with_age(file):
    store = Backups(file)
    store.add(b"precious", "before a hero was removed or replaced", START)
    days = [START + timedelta(days=day, hours=12) for day in range(0, 100, 2)]
    evening = [days[-1] + timedelta(minutes=10 * step) for step in range(1, 24)]
    for moment in days + evening:
        store.add(str(moment).encode(), now=moment)
    monthly = [datetime(2030, month, day, 12, tzinfo=UTC) for month, day in ((1, 31), (2, 28), (3, 8))]
    daily, hourly, latest = days[-16:-1], [evening[4], evening[10]], evening[-10:]
    assert [backup.taken for backup in store.all()][::-1] == [START, *monthly, *daily, *hourly, *latest]


def test_backups_are_bounded_in_size_and_the_newest_stays(file, monkeypatch):
    monkeypatch.setattr(backups, "MOST_BYTES", 350)
    store = Backups(file)
    for day in range(9):
        store.add(b"%100d" % day, now=START + timedelta(days=day))
    assert [int(backup.path.read_bytes()) for backup in store.all()] == [8, 7, 6]


def test_a_clock_set_back_does_not_make_a_new_backup_look_old(file):
    store = Backups(file)
    store.add(b"first", now=START)
    store.add(b"second", now=START - timedelta(days=400))
    assert store.all()[0].path.read_bytes() == b"second"


@pytest.mark.parametrize("from_outside", [False, True])
def test_routine_backups_never_push_out_a_removed_hero(file, monkeypatch, from_outside):
    monkeypatch.setattr(backups, "MOST_BYTES", 40_000)
    document = Document.open(file)
    if from_outside:
        file.write_text(file_text({"name": "Bo"}))
        document.reload(file.read_bytes())
    else:
        document.play(act("remove_hero"))
        document.save()
    for _ in range(25):
        apply(file, [{"action": "advance_time"}])
        document.reload(file.read_bytes())
    assert any(contents.table.find("ana") for _, contents in Backups(file).good())


def test_a_backup_opens_as_a_copy_and_nothing_writes_to_it(file, home):
    document = Document.open(file)
    document.play(act("remove_hero"))
    backup, data = newest(file)[0], newest(file)[0].path.read_bytes()
    copy = Document.open(backup.path)
    copy.play(act("end_scene"))
    copy.save()
    assert copy.file.path == home / "heroes" / "Our table (from a backup).rhun.json"
    for write in (lambda: apply(backup.path, [{"action": "end_scene"}]), lambda: copy.save_as(backup.path)):
        with pytest.raises(FileError, match="never changed"):
            write()
    assert backup.path.read_bytes() == data


@pytest.mark.parametrize("played_elsewhere", [False, True])
def test_backups_follow_a_file_that_is_moved(file, tmp_path, monkeypatch, played_elsewhere):
    apply(file, [{"action": "remove_hero", "hero": "ana"}])
    moved = file.rename(tmp_path / "renamed.rhun.json")
    if played_elsewhere:
        with monkeypatch.context() as other_computer:
            other_computer.setenv("RHUN_HOME", str(tmp_path / "other"))
            apply(moved, [{"action": "end_scene"}])
    document = Document.open(moved)
    document.catch_up()
    assert any(contents.table.find("ana") for _, contents in document.file.backups.good())
    assert (len(document.steps.undo), document.offers.waiting) == (0 if played_elsewhere else 1, [])


def test_backups_follow_save_as_but_not_a_stranger(file, tmp_path):
    document = Document.open(file)
    document.play(act("remove_hero"))
    document.save_as(tmp_path / "new.rhun.json")
    assert any(contents.table.find("ana") for _, contents in document.file.backups.good())
    (stranger := tmp_path / "stranger.rhun.json").write_text(file_text({"name": "Cy"}))
    Document.open(stranger).catch_up()
    assert Backups(stranger).all() == []


@pytest.mark.parametrize("then", ["played on", "name reused"])
def test_backups_find_a_renamed_file_though_its_old_name_is_in_use(file, then):
    document = Document.open(file)
    document.play(act("remove_hero"))
    document.save()
    renamed = file.rename(file.with_name("renamed.rhun.json"))
    document = document if then == "played on" else Document.create(Game(name="Eve").table, path=file)
    document.play(act("end_scene"))
    document.save()
    Document.open(renamed).catch_up()
    found = [any(each.table.find("ana") for _, each in Backups(path).good()) for path in (renamed, file)]
    assert found == [True, then == "played on"]


def test_thinning_keeps_work_that_is_on_offer_before_all_else(file, monkeypatch):
    monkeypatch.setattr("rhun_desktop.storage.backups.MOST_BYTES", 25)
    kept = Backups(file)
    offered = kept.add(b"unsaved...", UNSAVED)
    for number in range(3):
        kept.add(b"removed %d." % number, REMOVAL)
    assert offered in kept.all()
