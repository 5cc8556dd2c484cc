"""Moments, the WorldKeeper's bags, heroes who sit out, and rules that travel."""

import pytest

from rhun_desktop.rules import importing
from tests.support import Game, exported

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
    assert [(each.hero, each.stage, each.outcome, each.earned) for each in game.table.moment.results] == [
        ("bo", "prepare", "failure", 1)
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
    assert game.lines[0].private and game.do("put_back", bag="w").lines[0].private
    assert (game.table.bags[0].drawn, game.table.supply, game.seedlings) == ((), 12, 0)
    game.refuses("in use: the bag World", "set_house_rules", custom_tokens=[])


def test_time_passes_by_a_hero_who_sits_out_unless_they_are_named():
    game = Game(BO, away=True, link=True, bag={"momentum": 1, "sere": 1, "chaos": 1, "dalo": 1})
    game.do("full_rest").major_time().do("end_scene").do("story_event", event="left_conflict")
    assert (game.tray, game.ana.link) == ({}, True)
    assert game.do("full_rest", heroes=["ana"]).tray == {("ana", "momentum"): 1}
    assert not exported(game.table).heroes[0].away


@pytest.mark.parametrize(
    ("keep", "after"),
    [([], (1, 0, "new")), (["counters.wear"], (1, 2, "new")), (["bag", "notes"], (0, 0, "old"))],
)
def test_each_row_of_a_returning_hero_comes_from_the_side_chosen(keep, after):
    game = Game(counters={"wear": 2}, notes="old")
    game.do(
        "import_hero",
        sheet={"name": "Ana", "bag": {"chaos": 1}, "notes": "new"},
        if_present="merge",
        rows={row: "ours" if row in keep else "theirs" for row in ("bag", "counters.wear", "notes")},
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
    game.play(importing.taking_rules(game.table, theirs)).play(importing.arrival(theirs, theirs.heroes[0]))
    ruleset = game.table.ruleset
    assert (game.table.heroes[1].trained("guile"), len(ruleset.pathways)) == ("master", 8)
    assert (ruleset.tokens["order"].pathways, ruleset.potential_of(ruleset.tokens["order"]).name) == (
        ("guile",),
        "Omen",
    )


def test_a_renamed_pathway_or_counter_is_still_the_same_when_a_hero_or_rules_come_back():
    old = {
        "custom_pathways": [{"id": "p", "name": "Sailing"}],
        "custom_counters": [{"id": "c", "name": "Dept"}],
    }
    new = {
        "custom_pathways": [{"id": "p", "name": "Rowing"}],
        "custom_counters": [{"id": "c", "name": "Debt"}],
    }
    home = Game(table=old, training={"p": "master"}, counters={"c": 4})
    table = Game(table=new)
    table.play(importing.arrival(home.table, home.ana).model_copy(update={"if_present": "replace"}))
    home.play(importing.taking_rules(home.table, table.table))
    for game in (table, home):
        assert [each.name for each in (*game.table.custom_pathways, *game.table.custom_counters)] == [
            "Rowing",
            "Debt",
        ]
        assert (game.ana.trained("p"), game.ana.counters["c"]) == ("master", 4)


def test_a_bonus_alone_is_no_total_for_a_real_bag():
    game = Game(real_bag=True).perform("lore").do("add_bonus", amount=1)
    assert game.said == "Ana takes a bonus of +1."
    assert game.do("finish_performance", outcome="success").said == "Ana succeeds."
    assert game.ana.last_result.total is None


def test_a_result_keeps_its_total_when_a_worth_changes():
    game = Game(bag={"stories": 1}).perform("lore", "stories").do("finish_performance", outcome="success")
    game.do("set_house_rules", house_rules={"token_changes": {"stories": {"pathway_worth": 0}}})
    assert game.ana.last_result.total == 2


def test_ending_a_moment_names_whoever_has_not_declared():
    game = Game().do("set_moment").perform("lore").do("end_moment")
    assert "Ana’s Performance is still open" in game.said


def test_a_moments_target_stays_when_left_out_and_is_cleared_by_null():
    game = Game().do("set_moment", name="The mill", target=4, draws=3)
    assert game.do("set_moment", stage="advance", name=None).table.moment.target == 4
    assert game.do("set_moment", target=None).table.moment.target is None
    assert game.said == "The mill has no target and 3 tokens."


def two_bags():
    world = {"id": "w", "name": "World", "tokens": {"order": 3}, "drawn": ["order"] * 2, "major_time": True}
    return Game(table={"bags": [world, {"id": "v", "name": "Vel"}]})


@pytest.mark.parametrize(
    ("tokens", "drawn"),
    [({"order": 2}, 2), ({"order": 4, "chaos": 1}, 2), ({"order": 1}, 0), ({"chaos": 3}, 0)],
)
def test_a_saved_bag_keeps_its_place_and_its_draw_while_it_holds_all_of_that(tokens, drawn):
    game = two_bags()
    world, vel = game.do("edit_bag", bag="w", tokens=tokens).table.bags
    assert (world.tokens, world.drawn, world.major_time) == (tokens, ("order",) * drawn, True)
    assert (vel.id, game.said) == ("v", "The bag World is changed.")


@pytest.mark.parametrize("major_time", [False, True])
def test_a_new_bag_comes_last_and_can_take_over_as_the_major_times(major_time):
    foe = {"id": "f", "name": "Foe", "major_time": major_time, "tokens": {"chaos": 1, "dalo": 0}}
    bags = two_bags().do("add_bag", bag=foe).table.bags
    assert [(bag.id, bag.major_time) for bag in bags] == [
        ("w", not major_time),
        ("v", False),
        ("f", major_time),
    ]
    assert bags[-1].tokens == {"chaos": 1}
