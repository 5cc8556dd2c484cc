"""A hero is played at home and at the table, and comes back as a bare sheet, by import_hero."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.document import Document
from rhun_desktop.rules import importing, sheets
from rhun_desktop.rules.importing import arrival
from rhun_desktop.sharing.exports import hero_alone
from tests.support import Game, act, created, picture

GEAR = [{"name": "Rope"}, {"name": "Coins", "count": 9}]


def export(document):
    return Document(hero_alone(document.copy(), "ana"))


@pytest.fixture
def table():
    document = created(Game({"name": "Bo"}, items=GEAR, notes="Born.").table).document
    document.play(act("advance_time"))
    return document


@pytest.fixture
def home(table):
    return export(table)


def coming(home, **rows):
    arrival = importing.arrival(home.table, home.table.heroes[0])
    return arrival.model_copy(update={"if_present": "merge", "rows": rows})


def asked(table, home):
    ours, theirs = table.table.find("ana"), coming(home).sheet
    left_as = sheets.memory_of(ours, theirs, table.journal)
    changers = sheets.changers(ours, sheets.with_ids_of(ours, theirs), left_as)
    return [row for row, side in changers.items() if not side]


def test_what_changed_on_one_side_only_is_kept(table, home):
    table.play(act("change_counter", counter="wear", by=1), act("train", capability="lore", training="adept"))
    table.play(act("edit_hero", portrait=picture(9)), act("use_item", item="Rope"))
    home.play(act("gain", token="stories"), act("train", capability="skill", training="trained"))
    home.play(act("use_item", item="Coins", count=4), act("edit_hero", motivations={"group": "Home"}))
    table.play(coming(home))
    ana = table.table.find("ana")
    assert (ana.counters["wear"], ana.counters["fatigue"], ana.bag) == (1, 3, {"potential": 9, "stories": 1})
    assert (ana.trained("lore"), ana.trained("skill"), ana.portrait) == ("adept", "trained", picture(9))
    assert ([(each.name, each.count) for each in ana.items], ana.motivations.group) == (
        [("Coins", 5)],
        "Home",
    )


def test_only_what_changed_on_both_is_asked_about(table, home):
    table.play(act("award_reserve", token="order"), act("edit_hero", notes="Born.\nCursed.", conviction=4))
    home.play(act("gain", token="stories"), act("edit_hero", notes="Born.\nWed.", conviction=4))
    assert asked(table, home) == ["bag", "notes"]
    with pytest.raises(Refusal, match="differ in “notes”"):
        table.play(coming(home, bag="ours"))
    with pytest.raises(Refusal, match="differ in “bag”"):
        table.play(coming(home, bag="both", notes="both"))
    table.play(coming(home, bag="ours", notes="both"))
    ana = table.table.find("ana")
    assert (ana.bag, ana.notes) == ({"potential": 9, "order": 1}, "Born.\nWed.\n\nCursed.")


def test_an_export_that_remembers_nothing_asks_about_each_row_that_differs(table, home):
    home.table = home.table.but(heroes=(home.table.heroes[0].but(left_as=None),))
    table.play(act("change_counter", counter="wear", by=1))
    home.play(act("train", capability="skill", training="trained"))
    assert asked(table, home) == ["training.skill", "counters.wear"]


def test_a_player_who_goes_on_with_the_same_file_comes_back_again(table, home):
    for fatigue in (3, 0, 5):
        home.play(act("set_counter", counter="fatigue", value=fatigue))
        table.play(act("change_counter", counter="wear", by=1))
        table.play(coming(export(home)))
        assert table.table.find("ana").counters["fatigue"] == fatigue
    assert table.table.find("ana").counters["wear"] == 3


def test_a_new_export_is_not_taken_for_unchanged_in_the_player_s_own_file(table, home):
    table.play(act("change_counter", counter="wear", by=1))
    assert asked(home, export(table)) == ["counters.wear"]


def test_the_expiries_follow_the_bag_that_stays(table, home):
    table.play(act("award_reserve", token="momentum"), act("full_rest"))
    table.play(coming(home))
    assert [each.token for each in table.table.suggestions] == ["momentum"]


@pytest.mark.parametrize(
    ("here", "there", "side", "after"),
    [(3, 3, "both", 4), (3, 3, "ours", 3), (5, 3, "both", 6), (5, 3, "theirs", 3), (0, 1, "both", 0)],
)
def test_a_counter_that_both_sides_changed_is_asked_about_and_can_add_up(table, here, there, side, after):
    table.play(act("set_counter", counter="fatigue", value=2))
    home = export(table)
    table.play(act("set_counter", counter="fatigue", value=here))
    home.play(act("set_counter", counter="fatigue", value=there))
    assert asked(table, home) == ["counters.fatigue"]
    table.play(coming(home, **{"counters.fatigue": side}))
    assert table.table.find("ana").counters["fatigue"] == after
    assert asked(table, home) == []


def test_a_merge_leaves_no_more_redraws_than_conviction(table, home):
    table.play(act("edit_hero", conviction=1))
    home.play(act("edit_hero", redraws=3))
    table.play(arrival(home.table, home.table.heroes[0]).model_copy(update={"if_present": "merge"}))
    assert (table.table.heroes[0].conviction, table.table.heroes[0].redraws) == (1, 1)
