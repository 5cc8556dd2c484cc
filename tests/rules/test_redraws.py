"""Earning and holding Redraws."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.text.statements import AWARD_REASONS
from tests.support import Game, act

TRAITS = [
    {"name": "Reckless", "redraw": True},
    {"name": "Anxious", "redraw": True},
    {"name": "Loyal", "bonus": "+1 Conviction"},
]


def test_book_a_hero_holds_at_most_conviction_and_the_excess_is_lost():
    game = Game(redraws=2).fail("advance")
    assert game.said == "Ana fails in Advance. Ana earns 2 Redraws and keeps 1: Conviction is 3."
    assert game.do("award_redraw").ana.redraws == 3


def test_book_held_redraws_outlast_scenes_and_rests():
    assert Game(redraws=2).do("end_scene").do("full_rest").ana.redraws == 2


@pytest.mark.parametrize(
    ("stage", "earned"), [("prepare", 1), ("advance", 2), ("breakthrough", 3), (None, 0)]
)
def test_book_a_failed_moment_earns_by_its_stage(stage, earned):
    game = Game(conviction=5).fail(stage)
    assert (game.ana.redraws, game.table.supply) == (earned, 12 - earned)


def test_book_a_successful_moment_earns_nothing():
    assert (
        Game().perform("lore", stage="advance").do("finish_performance", outcome="success").ana.redraws == 0
    )


def test_book_failure_awards_stop_when_the_shared_supply_runs_out():
    game = Game({"name": "Bo"}, table={"supply": 4}).fail("breakthrough").fail("breakthrough", "bo")
    assert (game.ana.redraws, game.bo.redraws, game.table.supply) == (3, 1, 0)
    assert "the supply has run out" in game.said


def test_book_the_supply_refreshes_when_a_day_begins_and_heroes_are_not_refilled():
    game = Game(redraws=1, table={"supply": 2}).do("end_scene").do("full_rest").do("end_scene")
    assert game.table.supply == 2
    assert (game.do("end_scene").table.supply, game.ana.redraws) == (12, 1)


@pytest.mark.parametrize("reason", AWARD_REASONS)
def test_book_the_worldkeeper_may_award_one(reason):
    game = Game(table={"supply": 0}).do("award_redraw", reason=reason)
    assert (game.ana.redraws, game.table.supply) == (1, 0)
    assert reason in game.said


def test_book_each_r_trait_earns_one_per_scene():
    game = Game(traits=TRAITS, conviction=9).do("award_redraw", trait="Reckless")
    game.do("full_rest").do("resolve_major_time").do("award_redraw", trait="anxious")
    game.refuses("already earned", "award_redraw", trait="Reckless", liftable=True)
    assert game.do("end_scene").do("award_redraw", trait="Reckless").ana.redraws == 3


def test_book_an_r_stands_in_place_of_a_bonus():
    Game(traits=TRAITS).refuses("carries no R", "award_redraw", trait="Loyal", liftable=True)
    with pytest.raises(Refusal, match="both an R and a bonus"):
        act("edit_hero", traits=[{"name": "Odd", "redraw": True, "bonus": "+1 Composure"}])


def test_overrides_lift_a_missing_r_and_a_second_use_but_not_a_missing_trait():
    game = Game(traits=TRAITS).play(*[act("award_redraw", trait="Loyal", override=True)] * 2)
    assert (game.ana.redraws, [entry.mark for entry in game.lines]) == (2, ["override"] * 2)
    game.refuses("no Trait called", "award_redraw", trait="Shy", override=True)


def test_a_traits_bonus_is_only_noted():
    assert Game(traits=TRAITS, redraws=3).do("award_redraw").ana.redraws == 3


def test_lowering_conviction_drops_the_redraws_above_it():
    game = Game(redraws=3).do("edit_hero", conviction=1)
    assert game.said == "Correction: Ana: Conviction 3 → 1; Redraws 3 → 1."
    assert game.do("edit_hero", conviction=3).ana.redraws == 1


def test_the_supply_loses_only_what_is_received_and_gets_nothing_back():
    game = Game(redraws=2).fail("breakthrough").perform("lore", "potential").do("redraw", slot=0)
    assert game.table.supply == 11


def test_a_trait_whose_award_was_lost_to_the_cap_is_not_used_up():
    game = Game(traits=TRAITS, redraws=3).do("award_redraw", trait="Reckless").do("edit_hero", redraws=0)
    assert game.do("award_redraw", trait="Reckless").ana.redraws == 1
