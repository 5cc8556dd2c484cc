"""Gain, Link and spending."""

import pytest

from tests.support import Game


def test_book_gain_turns_one_potential_into_the_token():
    game = Game().do("gain", token="momentum")
    assert game.ana.bag == {"potential": 9, "momentum": 1}
    assert game.ana.performance is None
    assert game.said == "Ana gains Momentum for 3 Fatigue (Untrained in Prowess) and now holds 1."


@pytest.mark.parametrize(
    ("training", "cost"), [("untrained", 3), ("trained", 2), ("adept", 1), ("master", 0), ("exemplar", 0)]
)
def test_book_gain_costs_fatigue_by_training_and_nothing_else(training, cost):
    game = Game(training={"lore": training}).do("gain", token="stories")
    assert game.ana.counters == {
        "fatigue": cost,
        "wear": 0,
        "impact": 0,
        "exertion": 0,
        "wither_seedlings": 0,
    }


def test_book_a_gain_may_bring_a_preparation_instead():
    game = Game(training={"skill": "trained"}).do("prepare", capability="skill", note="A snare")
    assert (game.fatigue, game.ana.bag) == (2, {"potential": 10})
    assert game.said.endswith(": A snare")


def test_book_a_link_costs_fatigue_and_no_potential():
    game = Game(training={"threads": "trained"}, bag={}).do("establish_link")
    assert (game.ana.link, game.fatigue, game.ana.bag) == (True, 2, {})


def test_book_a_thread_is_a_second_paid_gain_that_needs_the_link_and_the_sense():
    game = Game(training={"threads": "trained"}, senses=["sight"])
    game.refuses("needs a Link", "gain", token="jatu", liftable=True).do("establish_link")
    game.refuses("no access to Touch", "gain", token="dalo", liftable=True).do("gain", token="jatu")
    assert (game.fatigue, game.ana.bag) == (4, {"potential": 9, "jatu": 1})


def test_book_an_awarded_link_is_free_and_brings_no_thread():
    game = Game().do("award_link")
    assert (game.ana.link, game.fatigue, game.ana.bag) == (True, 0, {"potential": 10})


def test_book_a_link_ends_only_when_a_major_time_is_resolved_and_is_then_paid_again():
    game = Game({"name": "Bo", "link": True}).do("establish_link")
    assert game.do("full_rest").do("end_scene").ana.link
    game.do("resolve_major_time")
    assert (game.ana.link, game.bo.link) == (False, False)
    assert "ends the Links of Ana and Bo" in game.said
    assert game.do("establish_link").fatigue == 6


def test_book_a_link_gives_no_immunity_to_corruption():
    assert Game(link=True, bag={"sere": 1}).do("flip", token="sere").seedlings == 1


def test_a_link_serves_only_its_holder():
    Game({"name": "Bo", "link": True}).refuses("needs a Link", "gain", token="dalo", liftable=True)


def test_a_sanction_uses_the_better_training_unless_the_player_picks_the_other():
    game = Game(training={"divinity": "trained", "devotion": "adept"})
    assert game.do("gain", token="order").fatigue == 1
    assert game.do("gain", token="order", capability="divinity").fatigue == 3
    game.refuses("Divinity or Devotion, not Lore", "gain", token="order", capability="lore")


def test_a_sense_uses_the_threads_training_unless_it_has_its_own():
    game = Game(link=True, training={"threads": "adept", "sight": "untrained"})
    assert game.do("gain", token="dalo").fatigue == 1
    assert game.do("gain", token="jatu").fatigue == 4


def test_a_hero_starts_with_all_senses_10_potential_and_conviction_3():
    ana = Game().ana
    assert ana.senses == ("touch", "sight", "sound", "taste", "smell")
    assert (ana.bag, ana.conviction) == ({"potential": 10}, 3)


@pytest.mark.parametrize("kind", ["gain", "award_reserve"])
@pytest.mark.parametrize("override", [False, True])
def test_nothing_lifts_the_need_for_potential(kind, override):
    Game(bag={"order": 1}).refuses("no Potential", kind, token="dalo", override=override)


@pytest.mark.parametrize("kind", ["establish_link", "award_link"])
def test_linking_while_linked_is_refused(kind):
    Game(link=True).refuses("already has a Link", kind)


def test_awarded_reserve_is_free_and_needs_no_link_but_takes_a_potential():
    game = Game(senses=[]).do("award_reserve", token="cora")
    assert (game.fatigue, game.ana.bag) == (0, {"potential": 9, "cora": 1})


def test_by_default_only_potential_limits_reserve_and_spent_reserve_returns_to_it():
    game = Game()
    for _ in range(10):
        game.do("gain", token="chaos")
    assert game.do("spend", token="chaos").ana.bag == {"potential": 1, "chaos": 9}


def test_only_held_reserve_can_be_spent():
    game = Game().refuses("no Order to spend", "spend", token="order")
    game.refuses("not Reserve", "spend", token="potential").refuses("no token called", "spend", token="gold")
    game.refuses("no hero with the id “zed”. The ids at this table: ana", "spend", token="order", hero="zed")


def test_an_override_is_marked_names_all_that_it_lifted_and_waives_no_cost():
    game = Game(senses=[], rules={"reserve_limit": {"dalo": 0}}).do("gain", token="dalo", override=True)
    assert (game.fatigue, game.ana.bag, game.ana.link) == (3, {"potential": 9, "dalo": 1}, False)
    assert game.lines[0].mark == "override"
    assert all(reason in game.said for reason in ("at most 0 Dalo", "needs a Link", "no access to Touch"))


def test_an_override_that_lifts_nothing_is_not_marked():
    assert Game().do("gain", token="order", override=True).lines[0].mark == ""
