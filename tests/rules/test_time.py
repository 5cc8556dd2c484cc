"""The clock and Rests."""

import pytest

from rhun_desktop.rules.clock import ending_rest, may_join_rest, rest_offers_new_day
from tests.support import Game, act

BO = {"name": "Bo", "bag": {"momentum": 1}, "counters": {"fatigue": 2}}


def test_book_scenes_are_morning_day_and_night_and_then_a_day_begins():
    game = Game()
    assert [game.do("end_scene").clock[:2] for _ in range(3)] == [(1, "day"), (1, "night"), (2, "morning")]


def test_book_three_minor_times_bring_a_major_time():
    game = Game()
    assert [game.do("advance_time").clock[2:] for _ in range(4)] == [(1, 0), (2, 0), (0, 1), (1, 1)]


def test_book_a_full_rest_is_five_minor_times():
    game = Game()
    assert game.do("full_rest").clock == (1, "morning", 2, 1)
    assert game.do("full_rest").clock == (1, "morning", 1, 3)


def test_a_major_time_stays_due_while_play_goes_on_until_each_is_resolved():
    game = Game().refuses("No Major Time is due", "resolve_major_time")
    game.play(*[act("advance_time")] * 7).do("gain", token="order").do("end_scene")
    assert game.clock == (1, "day", 0, 2)
    assert game.do("resolve_major_time").clock == (1, "day", 0, 1)


def test_five_ordinary_minor_times_are_not_a_rest():
    assert Game(bag={"momentum": 1}).play(*[act("advance_time")] * 5).tray == {}


def test_a_rest_may_cover_only_some_heroes_and_recovers_no_counter():
    game = Game(BO, bag={"momentum": 2}).do("full_rest", heroes=["bo"])
    assert (game.tray, game.bo.counters["fatigue"]) == ({("bo", "momentum"): 1}, 2)
    game.refuses("at least one hero", "full_rest", heroes=[])


def test_more_heroes_can_join_a_rest_without_the_clock_moving():
    game = Game(BO).do("full_rest", heroes=["ana"]).do("resolve_major_time")
    assert may_join_rest(game.table) == [game.bo]
    game.do("join_rest", heroes=["bo"])
    assert (game.clock, game.tray) == ((1, "morning", 2, 0), {("bo", "momentum"): 1})
    game.refuses("Bo already took this Rest", "join_rest", heroes=["bo"])


def test_a_rest_cannot_be_joined_once_the_clock_has_moved_or_it_is_closed():
    for step in ("advance_time", "end_scene", "close_rest"):
        game = Game(BO).do("full_rest", heroes=["ana"]).do(step)
        game.refuses("no Rest to join", "join_rest", heroes=["bo"])


def test_the_offer_to_set_fatigue_waits_for_the_tired_even_as_time_passes():
    game = Game(BO).refuses("not just rested", "recover", hero="bo").do("full_rest").do("end_scene")
    assert game.table.rest.tired == ("bo",)
    game.do("recover", hero="bo", fatigue=1)
    assert (game.bo.counters["fatigue"], game.table.rest) == (1, None)


def test_only_a_rest_at_night_offers_a_new_day():
    game = Game()
    assert [rest_offers_new_day(game.do("end_scene").do("full_rest").table) for _ in range(3)] == [0, 1, 0]


def test_a_hero_named_twice_in_a_saved_rest_counts_once():
    game = Game(BO, table={"rest": {"heroes": ["ana"] * 30}}).do("join_rest", heroes=["bo"])
    assert game.table.rest.heroes == ("ana", "bo")


@pytest.mark.parametrize("clock_moved", [False, True])
@pytest.mark.parametrize(
    ("given", "fatigue", "still_tired"),
    [
        ({}, [3, 2], None),
        ({"ana": 0, "bo": 1}, [0, 1], None),
        ({"ana": 4, "bo": 2}, [4, 2], None),
        ({"ana": 1}, [1, 2], ("bo",)),
        ({"ana": 3}, [3, 2], ("bo",)),
    ],
)
def test_ending_a_rest_sets_the_fatigue_given_and_waits_for_the_others(
    clock_moved, given, fatigue, still_tired
):
    game = Game(BO, counters={"fatigue": 3}).do("full_rest")
    if clock_moved:
        game.do("advance_time")
    game.play(*ending_rest(game.table, given))
    assert [hero.counters["fatigue"] for hero in game.table.heroes] == fatigue
    assert (game.table.rest and game.table.rest.tired) == still_tired


def test_ending_a_rest_writes_no_line_for_fatigue_that_stays():
    game = Game(BO, counters={"fatigue": 3}).do("full_rest")
    game.play(*ending_rest(game.table, {"ana": 1, "bo": 2}))
    assert game.said == "After the Rest, Ana’s Fatigue goes from 3 to 1. The Rest is over."
