"""Undo outlasts the evening."""

import random

import pytest
from rhun_desktop.storage.backups import Backups
from rhun_desktop.storage.history_file import HistoryFile

from rhun_desktop import Refusal, apply
from rhun_desktop.document import Document
from rhun_desktop.storage import save_file
from tests.random_play import some_action, some_game
from tests.support import act


def reopened(document):
    document.save()
    return Document.open(document.file.path)


def test_a_hundred_steps_can_be_undone_and_redone_after_a_restart(tmp_path):
    pick = random.Random(3)
    document = Document.create(some_game(pick).table.but(unknown=[1]), path=tmp_path / "a.rhun.json")
    while len(document.steps.undo) < 130:
        try:
            document.play(some_action(pick, document.table))
        except Refusal:
            continue
    for _ in range(10):
        document.undo()
    again = reopened(document)
    for move in (["redo"] * 10, ["undo"] * 130, ["redo"] * 5):
        for name in move:
            said = [getattr(each, name)()[0].marked_text for each in (document, again)]
            assert (again.table, said[0]) == (document.table, said[1])
        again = reopened(again)


def test_the_history_is_not_read_until_it_is_needed_and_is_not_in_the_file(file):
    document = Document.open(file)
    document.play(act("edit_hero", notes="precious"))
    document.play(act("edit_hero", notes=""))
    again = reopened(document)
    assert not again.history.undo and b"precious" not in file.read_bytes()
    again.undo()
    assert again.table.heroes[0].notes == "precious"


def test_a_private_step_is_still_private_after_a_restart(file):
    apply(file, [{"action": "add_note", "text": "Hush.", "private": True}])
    assert Document.open(file).undo()[0].private


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"morning", b"night"),
        lambda _: b"[" * 9999,
    ],
)
def test_a_damaged_history_is_dropped(file, damage):
    apply(file, [{"action": "end_scene"}])
    kept = Backups(file).folder / "undo steps.jsonl"
    kept.write_bytes(damage(kept.read_bytes()))
    document = Document.open(file)
    assert (document.undo(), document.table.clock.scene) == ((), "day")


def test_a_history_of_another_table_is_dropped(file):
    apply(file, [{"action": "end_scene"}])
    file.write_bytes(file.read_bytes().replace(b'"Bo"', b'"Bob"'))
    document = Document.open(file)
    assert (document.undo(), document.offers.waiting, document.table.heroes[1].name) == ((), [], "Bob")


@pytest.mark.parametrize("restart", [False, True])
def test_undo_moves_no_token_in_a_real_bag(file, restart):
    document, gained, back = Document.open(file), {"potential": -1, "order": 1}, {"potential": 1, "order": -1}
    document.play(act("edit_hero", real_bag=True))
    for action in (act("gain", token="order"), act("advance_time"), act("confirm_swaps")):
        document.play(action)
    # Taking back "Done" brings the reminder back. Taking back the Gain too asks for the swap to be reversed.
    steps = [("undo", gained), ("undo", gained), ("undo", back), ("redo", {}), ("redo", {}), ("redo", {})]
    for move, swaps in steps:
        document = reopened(document) if restart else document
        getattr(document, move)()
        assert document.table.heroes[0].swaps == swaps


def test_undoing_what_was_never_swapped_or_a_recount_asks_for_nothing(file):
    document = Document.open(file)
    document.play(act("edit_hero", real_bag=True))
    for action in (act("gain", token="order"), act("set_bag", bag={"dalo": 3})):
        document.play(action)
        document.undo()
        assert document.table.heroes[0].swaps == {}


def test_undoing_two_confirmed_swaps_asks_to_reverse_both(file):
    document = Document.open(file)
    document.play(act("edit_hero", real_bag=True))
    for token in ("order", "chaos"):
        document.play(act("gain", token=token))
        document.play(act("confirm_swaps"))
    for _ in range(4):
        document.undo()
    assert document.table.heroes[0].swaps == {"potential": 2, "order": -1, "chaos": -1}


@pytest.mark.parametrize(
    ("owner", "move", "steps"), [(save_file, "write_atomically", 2), (HistoryFile, "commit", 3)]
)
def test_undo_outlasts_a_crash_at_any_point_of_a_save(file, monkeypatch, owner, move, steps):
    def crash(*_):
        raise KeyboardInterrupt

    document = Document.open(file)
    for _ in range(2):
        document.play(act("end_scene"))
    document.save()
    document.play(act("end_scene"))
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(owner, move, crash)
        document.save()
    again = Document.open(file)
    assert [bool(again.undo()) for _ in range(4)].count(True) == steps
