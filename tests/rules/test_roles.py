"""Whose file it is decides what is private, and who keeps the supply."""

import json

import pytest

from rhun_desktop import apply, check
from rhun_desktop.table_file import TableFile
from tests.sharing.ways_out import leaks
from tests.support import Game, act, exported, file_text

ANA, BO = {"name": "Ana"}, {"name": "Bo"}


@pytest.mark.parametrize(
    ("table", "role"),
    [
        ({"heroes": [ANA]}, "solo"),
        ({"heroes": [ANA | {"left_as": {}}]}, "guest"),
        ({"heroes": [ANA | {"left_as": {"returned": True}}]}, "solo"),
        ({"heroes": [ANA], "name": "Ferry"}, "keeper"),
        ({"heroes": []}, "keeper"),
        ({"heroes": [ANA, BO]}, "keeper"),
    ],
)
@pytest.mark.parametrize("version", [3, 4])
def test_a_file_that_does_not_say_gets_its_role_and_its_notes_follow_it(file, table, role, version):
    file.write_text(json.dumps({"format": "rhun", "version": version, **table}))
    apply(file, [{"action": "call_major_time"}, {"action": "resolve_major_time", "note": "Rain."}])
    apply(file, [{"action": "add_note", "text": "Mud."}])
    saved = check(file)
    private = [line.get("private", False) for line in saved["journal"] if line["mark"] == "note"]
    assert (saved["role"], private) == (role, [role == "keeper"] * 2)


@pytest.mark.parametrize(
    "action",
    [
        act("add_hero", sheet=BO),
        act("duplicate_hero"),
        act("import_hero", sheet=BO),
        act("set_role", role="keeper"),
    ],
    ids=lambda action: action.kind,
)
def test_a_diary_turns_private_with_the_role_and_undo_restores_both(file, action):
    file.write_text(file_text())
    document = TableFile.open(file).document
    document.play(act("add_note", text="I am the zebra.", hero="ana", private=None))
    document.play(action)
    assert (document.table.role, leaks(document, "zebra")) == ("keeper", [])
    document.undo()
    assert document.table.role == "solo" and leaks(document, "zebra")
    document.redo()
    assert leaks(document, "zebra") == []


def test_a_second_hero_who_is_typed_into_a_solo_file_makes_it_a_table(file):
    file.write_text(file_text(ANA, BO, role="solo", journal=[{"mark": "note", "text": "I am the zebra."}]))
    document = TableFile.open(file).document
    assert (document.table.role, leaks(document, "zebra")) == ("keeper", [])


def test_a_table_never_changes_back_by_itself(file):
    file.write_text(file_text())
    document = TableFile.open(file).document
    document.play(act("add_note", text="I am the zebra."))
    alone = document.copy()
    document.play(act("add_hero", sheet=BO))
    document.restore(alone, "restored")
    assert (document.table.role, len(document.table.heroes), leaks(document, "zebra")) == ("keeper", 1, [])


def test_only_a_file_with_one_hero_can_be_a_heros_own():
    game = Game(BO).refuses("one hero", "set_role", role="guest").do("remove_hero", hero="bo")
    assert (game.table.role, game.table.title) == ("keeper", "Our table")
    assert game.do("set_role", role="solo").table.title == "Ana"


def test_a_guest_earns_in_full_until_told_what_the_supply_had():
    game = Game(BO, table={"id": "ferry", "supply": 0})
    game.table = exported(game.table)
    assert (game.table.role, game.table.exported_from, game.table.supply) == ("guest", "ferry", None)
    assert game.table.id not in ("", "ferry")
    assert game.fail("breakthrough").ana.redraws == 3 and "in full" in game.said
    assert game.do("limit_award", supply=1).ana.redraws == 1
    game.refuses("did not earn more", "limit_award", supply=1)
    assert game.do("correct_outcome", outcome="success").ana.redraws == 0
    assert game.play(*[act("end_scene")] * 3).table.supply is None
    assert game.do("set_role", role="solo").refuses("keeps the", "limit_award", supply=0).table.supply == 12
