"""Abilities, gear, bonuses, and the counters that play changes."""

import pytest

from rhun_desktop.model import limits
from rhun_desktop.rules.odds import forecast, redraw_chances
from tests.support import Game

WORD = {
    "name": "Élan",
    "spends": {"order": 2, "chaos": 1},
    "counters": {"fatigue": 1, "wear": -2},
    "bonus": 2,
}


def test_an_ability_pays_all_of_its_cost_in_one_line_and_tells_a_real_bag():
    game = Game(bag={"order": 3, "chaos": 1}, counters={"wear": 1}, abilities=[WORD], real_bag=True)
    game.perform("devotion", "order").do("use_ability", ability="elan")
    assert [entry.text for entry in game.lines] == [
        "Ana uses Élan: spends 2 Order and 1 Chaos; Fatigue 0 → 1; Wear 1 → 0; +2 Versatility, for 4 in all.",
        "In Ana’s real bag, swap 2 Order and 1 Chaos for 3 Potential.",
    ]
    assert game.ana.spent_chaos and game.ana.performance.drawn[0].spent
    game.refuses("needs 1 more Order and 1 more Chaos", "use_ability", ability="Élan", override=True)


@pytest.mark.parametrize(
    ("once_per", "clears"),
    [("scene", [False, True, True]), ("rest", [True, False, False]), ("day", [False, False, True])],
)
def test_a_used_ability_comes_back_when_its_limit_says(once_per, clears):
    game, found = Game(abilities=[{"name": "A", "once_per": once_per}], table={"clock": {"scene": "day"}}), []
    for kind in ("full_rest", "end_scene", "end_scene"):
        game.do("use_ability", ability="A", override=True).refuses(
            "has been used", "use_ability", True, ability="A"
        )
        found.append(bool(game.do(kind).ana.abilities[0].uses_left))
    assert found == clears


def test_preparations_stack_and_the_last_one_used_leaves():
    game = Game().do("prepare", capability="skill", note="Trap").do("prepare", capability="lore", note="TRAP")
    assert [(item.name, item.count) for item in game.do("prepare", capability="lore").ana.items] == [
        ("Trap", 2),
        ("Preparation", 1),
    ]
    assert len(game.do("use_item", item="trap").do("use_item", item="trap").ana.items) == 1
    game.refuses("nothing called", "use_item", item="Trap")


def test_a_full_list_refuses_a_preparation_before_it_costs_anything():
    game = Game(items=[{"name": str(n)} for n in range(limits.ITEMS)])
    assert game.refuses("gear is full", "prepare", capability="threads", note="Trap").fatigue == 0


def test_a_bonus_counts_in_the_total_the_odds_and_the_facts():
    game = Game(bag={"potential": 2, "momentum": 1}, redraws=1).perform(
        "prowess", "potential", target=5, purpose="Run"
    )
    game.do("add_bonus", amount=4).do("add_bonus", amount=-1).do(
        "adjust_performance", pathway="prowess", target=5
    )
    assert list(forecast(game.table, game.ana, "prowess", 1).totals) == [3, 5]
    assert redraw_chances(game.table, game.ana, 0) == {0: 0.5}
    [line] = game.do("finish_performance", outcome="success").lines
    assert (line.text, line.facts.total) == ("Ana succeeds with 3 Versatility (“Run”).", 3)


def test_counters_and_rising_training_are_play_and_no_corrections():
    game = Game().do("change_counter", counter="wear", by=2)
    assert game.said == "Ana’s Wear rises from 0 to 2."
    assert game.do("change_counter", counter="wear", by=-9).ana.counters["wear"] == 0
    assert game.do("train", capability="lore", training="adept").said == "Ana is now Adept in Lore."
    assert game.do("train", capability="lore", training="trained").said.startswith("Correction")


def test_the_line_on_where_reserve_came_from_goes_with_the_last_of_it():
    game = Game(bag={"stories": 2}, reserve_notes={"stories": "the ferryman"})
    assert [game.do("spend", token="stories").ana.reserve_notes for _ in range(2)] == [
        {"stories": "the ferryman"},
        {},
    ]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"abilities": [{"name": "A", "spends": {"gold": 1}}]}, "no token called “gold”"),
        ({"abilities": [{"name": "A", "spends": {"potential": 1}}]}, "not Reserve"),
        ({"abilities": [{"name": "A", "counters": {"luck": 1}}]}, "no counter called “luck”"),
        ({"reserve_notes": {"gold": "x"}}, "no token called “gold”"),
        ({"training": {"guile": "adept"}}, "no Pathway or Sense called “guile”"),
    ],
)
def test_an_edit_that_names_nothing_is_refused(keys, why):
    Game().refuses(why, "edit_hero", **keys)


def test_a_rest_renews_the_abilities_of_only_those_who_take_it():
    used = [{"name": "A", "once_per": "rest", "uses_spent": 1}]
    game = Game({"name": "Bo", "abilities": used}, abilities=used).do("full_rest", heroes=["ana"])
    assert (game.ana.abilities[0].uses_left, game.bo.abilities[0].uses_left) == (1, 0)
    assert game.do("join_rest", heroes=["bo"]).bo.abilities[0].uses_left


def test_an_abilitys_bonus_adds_to_earlier_ones():
    game = Game(abilities=[{"name": "A", "bonus": 2}]).perform("lore").do("add_bonus", amount=3)
    assert [game.do("use_ability", ability="A").total for _ in range(2)] == [5, 7]
    assert game.said == "Ana uses A: +2 Versatility, for 7 in all."


def test_a_sense_can_be_trained_past_threads():
    game = Game(training={"threads": "trained"}).do("train", capability="sight", training="adept")
    assert (game.ana.trained("sight"), game.ana.trained("smell")) == ("adept", "trained")
    assert game.said == "Ana is now Adept in Sight."
