"""Undo and earlier versions outlast the evening."""

import random

import pytest

from rhun_desktop import FileError, Refusal, apply
from rhun_desktop.storage.history import newest_version
from rhun_desktop.table_file import TableFile
from tests.random_play import some_action, some_game
from tests.support import Game, act, created, file_text, opened, reopened, versions


def test_a_hundred_steps_can_be_undone_and_redone_after_a_restart(tmp_path):
    pick = random.Random(3)
    table_file = created(some_game(pick).table.but(unknown=[1]), tmp_path / "a.rhun.json")
    document = table_file.document
    while len(document.steps.undo) < 130:
        try:
            document.play(some_action(pick, document.table))
        except Refusal:
            continue
    for _ in range(10):
        document.undo()
    again = reopened(table_file)
    for move in (["redo"] * 10, ["undo"] * 130, ["redo"] * 5):
        for name in move:
            said = [getattr(each, name)()[0].marked_text for each in (document, again.document)]
            assert (again.document.table, said[0]) == (document.table, said[1])
        again = reopened(again)


def test_the_history_is_not_read_until_it_is_needed_and_is_not_in_the_file(table_file, document, file):
    document.play(act("edit_hero", notes="precious"))
    document.play(act("edit_hero", notes=""))
    table_file.save()
    again = TableFile.open(file)
    assert not again.document.steps.undo and b"precious" not in file.read_bytes()
    again.catch_up()
    again.document.undo()
    assert again.document.table.heroes[0].notes == "precious"


def test_a_private_step_is_still_private_after_a_restart(file):
    apply(file, [{"action": "add_note", "text": "Hush.", "private": True}])
    assert opened(file).document.undo()[0].private


def test_kept_undo_leaves_an_edit_by_hand_alone(file):
    apply(file, [{"action": "end_scene"}])
    file.write_bytes(file.read_bytes().replace(b'"Bo"', b'"Bob"'))
    document = opened(file).document
    document.undo()
    table = document.table
    assert (table.clock.scene, table.heroes[1].name, table.questions) == ("morning", "Bob", ())


def test_another_table_at_the_same_path_gets_none_of_the_history(file):
    apply(file, [{"action": "end_scene"}])
    file.write_text(file_text({"name": "Cy"}))
    stranger = opened(file)
    assert (stranger.document.undo(), stranger.arrival, versions(stranger)) == ((), None, [])


@pytest.mark.parametrize("restart", [False, True])
def test_undo_moves_no_token_in_a_real_bag(table_file, document, restart):
    gained, back = {"potential": -1, "order": 1}, {"potential": 1, "order": -1}
    document.play(act("edit_hero", real_bag=True))
    for action in (act("gain", token="order"), act("advance_time"), act("confirm_swaps")):
        document.play(action)
    # Taking back "Done" brings the reminder back. Taking back the Gain too asks for the swap to be reversed.
    steps = [("undo", gained), ("undo", gained), ("undo", back), ("redo", {}), ("redo", {}), ("redo", {})]
    for move, swaps in steps:
        table_file = reopened(table_file) if restart else table_file
        getattr(table_file.document, move)()
        assert table_file.document.table.heroes[0].swaps == swaps


def test_undoing_what_was_never_swapped_or_a_recount_asks_for_nothing(document):
    document.play(act("edit_hero", real_bag=True))
    for action in (act("gain", token="order"), act("set_bag", bag={"dalo": 3})):
        document.play(action)
        document.undo()
        assert document.table.heroes[0].swaps == {}


def test_undoing_two_confirmed_swaps_asks_to_reverse_both(document):
    document.play(act("edit_hero", real_bag=True))
    for token in ("order", "chaos"):
        document.play(act("gain", token=token))
        document.play(act("confirm_swaps"))
    for _ in range(4):
        document.undo()
    assert document.table.heroes[0].swaps == {"potential": 2, "order": -1, "chaos": -1}


@pytest.mark.parametrize(
    ("point", "steps"),
    [
        ("storage.history.History.add", 2),
        ("table_file.write_atomically", 3),
        ("storage.history.History.mark_saved", 3),
    ],
)
def test_undo_outlasts_a_crash_at_any_point_of_a_save(table_file, document, file, monkeypatch, point, steps):
    def crash(*_):
        raise KeyboardInterrupt

    start = document.table
    for _ in range(2):
        document.play(act("end_scene"))
    table_file.save()
    document.play(act("end_scene"))
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(f"rhun_desktop.{point}", crash)
        table_file.save()
    again = opened(file).document
    assert ([bool(again.undo()) for _ in range(4)].count(True), again.table) == (steps, start)


def kept_for_good(table_file):
    return [copy.table for reason, copy in versions(table_file) if reason]


@pytest.mark.parametrize(
    "action", [act("remove_hero"), act("import_hero", sheet={"name": "Ana"}, if_present="replace")]
)
def test_a_hero_is_kept_with_unsaved_changes_before_removal_or_replacement(table_file, document, action):
    document.play(act("award_link"))
    document.play(action)
    table_file.save()
    assert [table.find("ana").link for table in kept_for_good(table_file)] == [True]


def test_undoing_an_arrival_keeps_the_hero_too(table_file, document):
    document.play(act("add_hero", sheet={"name": "Cy"}))
    document.undo()
    table_file.save()
    assert [table.heroes[-1].name for table in kept_for_good(table_file)] == ["Cy"]


def test_a_hero_whom_another_writer_removes_is_kept(table_file, file):
    file.write_text(file_text({"name": "Bo"}))
    table_file.take_in(file.read_bytes())
    table_file.save()
    assert not table_file.document.table.find("ana") and kept_for_good(table_file)[0].find("ana")


def test_save_as_keeps_the_file_that_it_overwrites(table_file, file):
    before = file.read_bytes()
    created(Game(name="Eve").table).save_as(file)
    recorder = table_file.recorder
    assert [recorder.history.original(state.id) for state in recorder.timeline()] == [before]


def test_versions_follow_save_as(table_file, document, tmp_path):
    document.play(act("remove_hero"))
    table_file.save_as(tmp_path / "new.rhun.json")
    assert kept_for_good(opened(table_file.path))[0].find("ana")


def test_restoring_can_be_undone_and_never_alters_the_version(table_file, document):
    document.play(act("remove_hero"))
    table_file.save()
    history = table_file.recorder.history
    [state] = (each for each in history.states() if each.reason)
    version = history.load(state.id)
    document.restore(history.load(state.id), "restored")
    document.play(act("award_link"))
    table_file.save()
    document.undo()
    document.undo()
    assert ([hero.name for hero in document.table.heroes], history.load(state.id)) == (["Bo"], version)


@pytest.mark.parametrize(("only", "heroes"), [((), ()), (("heroes", "ana"), ("ana",))])
def test_a_restore_is_told_of_its_hero_and_leaves_an_undone_note_undone(document, only, heroes):
    version = document.copy()
    document.play(act("add_note", text="A slip.", hero="ana"))
    document.undo()
    document.play(act("award_link"))
    [line] = document.restore(version, "restored", only)
    assert (line.heroes, line.strikes) == (heroes, (document.journal[-2].id,))


@pytest.mark.parametrize("was_hidden", [False, True])
def test_a_restore_makes_targets_secret_only_if_they_were_hidden_since(document, was_hidden):
    document.play(act("add_prepared", moment={"name": "Fire", "terms": {"prepare": {"target": 3}}}))
    version = document.copy()
    document.play(act("award_link"))
    if was_hidden:
        document.play(act("hide_target", hidden=True), act("hide_target", hidden=False))
    document.restore(version, "restored")
    assert document.table.prepared[0].secret == was_hidden


@pytest.mark.parametrize(("then", "now", "role"), [("keeper", "solo", "keeper"), ("guest", "solo", "solo")])
def test_a_worldkeepers_version_brings_its_role_back_with_its_secrets(then, now, role):
    document = created(Game(table={"role": then}).table).document
    version = document.copy()
    document.play(act("set_role", role=now))
    document.restore(version, "restored")
    assert document.table.role == role


def test_the_newest_version_of_a_damaged_file_is_found_by_its_path(file, tmp_path):
    apply(file, [{"action": "advance_time"}])
    file.write_bytes(b"\0" * 100)
    assert newest_version(file)[1].table.clock.minor == 1
    assert newest_version(tmp_path / file.name) is None


def test_an_earlier_releases_backup_opens_as_a_copy_and_nothing_writes_to_it(file, home):
    backup, data = home / "data" / "backups" / "table" / "old.rhun.json", file.read_bytes()
    backup.parent.mkdir(parents=True)
    backup.write_bytes(data)
    copy = TableFile.open(backup)
    copy.document.play(act("end_scene"))
    copy.save()
    assert copy.path == home / "heroes" / "Our table (from a backup).rhun.json"
    for write in (lambda: apply(backup, [{"action": "end_scene"}]), lambda: copy.save_as(backup)):
        with pytest.raises(FileError, match="never changed"):
            write()
    assert backup.read_bytes() == data
