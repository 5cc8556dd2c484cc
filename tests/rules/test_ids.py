"""Entries are found by id, and the window changes one at a time."""

import pytest
from pydantic import ValidationError

from rhun_desktop.model.rows import ABSENT, changed_rows, with_rows
from tests.support import Game

LISTS = ["traits", "abilities", "items"]


def names(game, field):
    return [each.name for each in getattr(game.ana, field)]


@pytest.mark.parametrize("field", LISTS)
def test_an_entry_keeps_its_id_through_renaming_and_moving(field):
    game = Game(**{field: [{"name": "A"}]}).do("add_entry", list=field, entry={"name": "B", "mine": 1})
    first, second = (each.id for each in getattr(game.ana, field))
    game.do("edit_entry", list=field, entry=second, changes={"name": "C"})
    game.do("move_entry", list=field, entry="c", position=0)
    assert [(each.id, each.name) for each in getattr(game.ana, field)] == [(second, "C"), (first, "A")]
    assert getattr(game.ana, field)[0].model_extra == {"mine": 1}
    game.refuses("twice", "edit_entry", list=field, entry=first, changes={"name": "c"})
    game.refuses("not a key", "edit_entry", list=field, entry=first, changes={"nmae": "D"})
    game.refuses("past the end", "move_entry", list=field, entry=first, position=2)
    assert names(game.do("delete_entry", list=field, entry=first), field) == ["C"]
    game.refuses("has no", "delete_entry", list=field, entry=first)


def test_a_list_without_ids_takes_those_of_its_namesakes():
    game = Game(items=[{"id": "r", "name": "Rope"}], table={"table_counters": [{"id": "d", "name": "Doom"}]})
    game.do("edit_hero", items=[{"name": "Lamp"}, {"name": "rope", "count": 3}])
    game.do("set_table_counters", table_counters=[{"name": "Doom", "count": 2}])
    lamp, rope = game.ana.items
    assert (rope.id, game.table.table_counters[0].id) == ("r", "d") and lamp.id not in ("", "r")


def test_an_action_that_takes_a_name_takes_the_id_too():
    sheet = {field: [{"id": "x1", "name": "It"}] for field in LISTS}
    table = {"pages": [{"id": "p1", "title": "Odo"}], "prepared": [{"id": "m1", "name": "Ambush"}]}
    game = Game({"name": "Bo"}, table=table, **sheet)
    game.do("use_ability", ability="x1").do("award_redraw", trait="X1", override=True)
    game.do("use_item", item="x1", keep=True).do("give_item", item="x1", to="bo")
    game.do("edit_page", page="p1", title="Otto").do("set_moment", prepared="m1")
    game.do("edit_prepared", prepared="m1", name="Flood")
    assert (game.table.pages[0].title, game.table.running.name, game.bo.items[0].name) == (
        "Otto",
        "Flood",
        "It",
    )


def test_two_entries_cannot_share_an_id():
    with pytest.raises(ValidationError, match="the id “x” twice"):
        Game(items=[{"id": "x", "name": "A"}, {"id": "X", "name": "B"}])
    Game(table={"pages": [{"id": "x", "title": "A"}]}).refuses(
        "twice", "add_page", page={"id": "x", "title": "B"}
    )


def test_a_table_counter_is_one_counter_through_renaming():
    game = Game().do("add_table_counter", counter={"name": "Doom", "hidden": True})
    game.do("edit_table_counter", counter="doom", name="Fire", count=2)
    assert (game.said, game.lines[0].private) == ("Fire goes from 0 to 2.", True)
    assert not game.do("delete_table_counter", counter="Fire").table.table_counters


def test_a_row_is_the_least_that_changes_by_itself():
    game = Game(items=[{"id": "r", "name": "Rope", "count": 2}])
    before = game.table
    after = game.do("use_item", item="Rope").do("gain", token="order").do("advance_time").table
    assert [each.key for each in changed_rows(before, after)] == [
        ("clock",),
        ("heroes", "ana", "bag"),
        ("heroes", "ana", "counters", "fatigue"),
        ("heroes", "ana", "items", "r", "count"),
    ]
    assert with_rows(after, {each.key: each.before for each in changed_rows(before, after)}) == before
    assert with_rows(after, {("heroes", "ana", "items", "r"): ABSENT}).heroes[0].items == ()
