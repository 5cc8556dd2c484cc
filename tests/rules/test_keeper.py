"""Moments, the WorldKeeper's bags, heroes who sit out, and rules that travel."""

import pytest

from rhun_desktop.rules import travel
from tests.support import Game

BO = {"name": "Bo"}
OMEN = {"id": "omen", "name": "Omen", "reserve": False}


def terms(game):
    now = game.ana.performance
    return now.stage, now.target, now.draws


@pytest.mark.parametrize(
    ("given", "taken"),
    [
        ({}, ("advance", 4, 3)),
        ({"target": None, "stage": "prepare"}, ("prepare", None, 3)),
        ({"stage": None}, (None, None, 0)),
    ],
)
def test_a_performance_takes_from_the_moment_what_it_leaves_out_and_keeps_it(given, taken):
    game = Game().do("set_moment", stage="advance", target=4, draws=3).perform("lore", **given)
    assert terms(game.do("set_moment", stage="breakthrough", target=None).do("end_moment")) == taken


def test_results_join_the_moment_until_it_ends_with_the_scene():
    game = Game(BO).refuses("No Moment", "end_moment").do("set_moment", name="The mill")
    game.do("record_performance", hero="bo", outcome="failure").do(
        "record_performance", outcome="success", stage=None
    )
    game.perform("lore").do("finish_performance", outcome="cancelled").do("remove_hero", hero="bo")
    assert [tuple(dict(each).values()) for each in game.table.moment.results] == [
        ("bo", "prepare", "failure")
    ]
    assert game.do("end_scene").said.startswith("The mill ends: Prepare 1 failure.") and not game.table.moment


def test_a_keepers_bag_is_drawn_without_replacement_and_a_hidden_one_in_private():
    bag = {"id": "w", "name": "World", "tokens": {"omen": 2, "dalo": 1}, "hidden": True}
    game = (
        Game(table={"custom_tokens": [OMEN]})
        .do("set_bags", bags=[bag])
        .do("draw_from", bag="w", token="dalo")
    )
    game.refuses("no Dalo left", "draw_from", bag="w", token="dalo").refuses(
        "only 2 tokens", "draw_from", bag="w", count=3
    )
    assert game.do("draw_from", bag="w", count=2).table.bags[0].drawn == ("dalo", "omen", "omen")
    assert game.entries[0].private and game.do("put_back", bag="w").entries[0].private
    assert (game.table.bags[0].drawn, game.table.supply, game.seedlings) == ((), 12, 0)
    game.refuses("in use: the bag World", "set_house_rules", custom_tokens=[])


def test_time_passes_by_a_hero_who_sits_out_unless_they_are_named():
    game = Game(BO, away=True, link=True, bag={"momentum": 1, "sere": 1, "chaos": 1, "dalo": 1})
    game.do("full_rest").major_time().do("end_scene").do("story_event", event="left_conflict")
    assert (game.tray, game.ana.link) == ({}, True)
    assert game.do("full_rest", heroes=["ana"]).tray == {("ana", "momentum"): 1}
    assert not travel.alone(game.table, game.ana).heroes[0].away


@pytest.mark.parametrize(
    ("keep", "after"),
    [([], (1, 0, "new")), (["counters"], (1, 2, "new")), (["bag", "sheet"], (0, 0, "old"))],
)
def test_each_part_of_a_returning_hero_comes_from_the_side_chosen(keep, after):
    game = Game(counters={"wear": 2}, notes="old")
    game.do(
        "import_hero",
        sheet={"name": "Ana", "bag": {"chaos": 1}, "notes": "new"},
        if_present="replace",
        keep=keep,
    )
    assert (game.ana.holds("chaos"), game.ana.counters["wear"], game.ana.notes) == after


def test_a_second_hero_of_one_name_is_pointed_out():
    assert "has that name too" in Game().do("add_hero", sheet={"name": "ANA"}).said


def test_a_changed_token_is_gained_drawn_and_expires_as_the_table_says():
    changes = {
        "momentum": {"pathways": ["guile"], "pathway_worth": 4, "expires": ["new_day"], "loses": "one"},
        "sere": {"expires": []},
    }
    table = {"custom_pathways": [{"id": "guile", "name": "Guile"}], "clock": {"scene": "night"}}
    game = Game(
        rules={"token_changes": changes},
        table=table,
        training={"guile": "adept"},
        bag={"potential": 2, "sere": 1},
    )
    game.do("gain", token="momentum").do("gain", token="momentum").perform("guile", "momentum")
    assert (game.fatigue, game.total, game.do("full_rest").do("end_scene").tray) == (
        2,
        4,
        {("ana", "momentum"): 1},
    )
    game.refuses(
        "Ana’s Training, Ana’s Performance and the token Momentum", "set_house_rules", custom_pathways=[]
    )


def test_a_finished_draw_keeps_nothing_from_being_deleted():
    game = Game(table={"custom_pathways": [{"id": "guile", "name": "Guile"}]}).perform("guile")
    game.do("finish_performance", outcome="success").do("set_house_rules", custom_pathways=[])
    assert game.ana.last_result is None


def test_pathways_of_one_name_are_one_when_a_hero_or_rules_arrive():
    theirs = Game(
        name="Cy",
        training={"g": "master"},
        rules={"token_changes": {"order": {"pathways": ["g"]}}, "potential_for": {"order": "omen"}},
        table={
            "custom_pathways": [{"id": "g", "name": "GUILE"}],
            "custom_tokens": [OMEN | {"pathways": ["g"]}],
        },
    ).table
    game = Game(
        table={
            "custom_pathways": [{"id": "guile", "name": "Guile"}],
            "custom_tokens": [{"id": "omen", "name": "Luck"}, OMEN | {"id": "o"}],
        }
    )
    game.play(travel.taking_rules(game.table, theirs)).play(travel.arrival(theirs, theirs.heroes[0]))
    ruleset = game.table.ruleset
    assert (game.table.heroes[1].trained("guile"), len(ruleset.pathways)) == ("master", 8)
    assert (ruleset.tokens["order"].pathways, ruleset.potential_of(ruleset.tokens["order"]).name) == (
        ("guile",),
        "Omen",
    )
