"""Each house rule changes play, and custom tokens and counters play like the built-in ones."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.model.house_rules import HouseRules, house_rules
from rhun_desktop.rules import engine
from tests.support import Game, act

SPARK = {"id": "spark", "name": "Spark", "reserve": False, "worth": 0}
OMEN = {"id": "omen", "name": "Omen", "worth": -1, "pathways": ["lore"], "pathway_worth": 4, "back_worth": 3}
CUSTOM = {"custom_tokens": [SPARK, OMEN], "custom_counters": [{"id": "vel", "name": "Vel"}]}
BAG = {"potential": 1, "spark": 1, "dalo": 1, "order": 1}


def newcomer(game):
    return game.do("add_hero", sheet={"name": "Cy"}).table.heroes[-1]


def allowed(game, kind, **keys):
    return engine.refusal(game.table, act(kind, **keys)) is None


def pathways_with_a_second_redraw(game):
    def twice(pathway):
        return act("begin_performance", pathway=pathway), act("redraw"), act("redraw")

    return [pathway for pathway in ("lore", "skill") if not engine.refusal(game.table, *twice(pathway))]


# A rule's other value, something to try, and its result by default and under that value.
CHANGES = {
    "gain_fatigue": ({"untrained": 5}, lambda game: game.do("gain", token="order").fatigue, 3, 5),
    "token_changes": ({"order": {"worth": 3}}, lambda game: game.perform("lore", "order").total, 1, 3),
    "potential_worth": (1, lambda game: game.perform("lore", "potential").total, 0, 1),
    "corruption_worth": (-2, lambda game: game.perform("lore", "dalo").do("flip", slot=0).total, 0, -2),
    "plain_back_worth": (0, lambda game: game.perform("devotion", "order").do("flip", slot=0).total, 2, 0),
    "random_face": (
        True,
        lambda game: game.do("set_bag", bag={"dalo": 40}).perform("lore").do("draw", count=40).seedlings > 0,
        False,
        True,
    ),
    "potential_for": (
        {"order": "spark"},
        lambda game: game.do("gain", token="order").ana.bag,
        {"spark": 1, "dalo": 1, "order": 2},
        {"potential": 1, "dalo": 1, "order": 2},
    ),
    "reserve_limit": ({"order": 1}, lambda game: allowed(game, "gain", token="order"), True, False),
    "spent_leaves_bag": (True, lambda game: game.do("spend", token="order").ana.holds("potential"), 2, 1),
    "starting_potential": (4, lambda game: newcomer(game).bag, {"potential": 10}, {"potential": 4}),
    "starting_conviction": (5, lambda game: newcomer(game).conviction, 3, 5),
    "redraw_supply": (1, lambda game: game.fail("breakthrough").ana.redraws, 5, 3),
    "all_awards_use_supply": (True, lambda game: game.do("award_redraw").table.supply, 12, 11),
    "replaced_goes_back": (
        True,
        lambda game: allowed(game.perform("lore", "order"), "redraw", slot=0, token="order"),
        False,
        True,
    ),
    "redraw_mastery": ({"adept": 2}, pathways_with_a_second_redraw, [], ["lore"]),
    "major_time_ends_scene": (True, lambda game: game.major_time().table.clock.scene, "morning", "day"),
    "minor_time_carries": (
        True,
        lambda game: game.do("advance_time").do("end_scene").table.clock.minor,
        0,
        1,
    ),
    "rest_counts_as_time": (False, lambda game: game.do("full_rest").clock[2:], (2, 1), (0, 0)),
}


def test_every_house_rule_is_described_and_tested():
    assert set(HouseRules.model_fields) == set(CHANGES) == set(house_rules())


@pytest.mark.parametrize("rule", CHANGES)
def test_a_house_rule_changes_play(rule):
    value, trial, by_default, changed = CHANGES[rule]
    plain, housed = (
        Game(bag=BAG, conviction=9, redraws=2, training={"lore": "adept"}, table=CUSTOM) for _ in range(2)
    )
    assert housed.do("set_house_rules", house_rules={rule: value}).said.startswith("House rules: ")
    assert (trial(plain), trial(housed)) == (by_default, changed)


def test_a_supply_without_limit_never_runs_out():
    game = Game(conviction=30, rules={"redraw_supply": None})
    for _ in range(5):
        game.fail("breakthrough")
    assert (game.ana.redraws, game.table.supply) == (15, None)
    game.refuses("no limit", "set_clock", supply=3)


def test_what_was_handed_out_stays_handed_out_when_the_supply_changes_size():
    game = Game().fail("breakthrough")
    sizes = (20, 2, None, 5)
    supplies = [game.do("set_house_rules", house_rules={"redraw_supply": n}).table.supply for n in sizes]
    assert supplies == [17, 0, None, 5]


def test_rules_that_are_not_named_stay_as_they_are():
    game = Game(rules={"potential_worth": 1}).do("set_house_rules", house_rules={"random_face": True})
    assert game.table.house_rules == HouseRules(potential_worth=1, random_face=True)


def test_a_token_needs_and_returns_to_its_own_kind_of_potential():
    game = Game(bag={"potential": 1, "order": 2}, rules={"potential_for": {"order": "spark"}}, table=CUSTOM)
    game.refuses("no Spark", "gain", token="order").do("spend", token="order")
    game.do("story_event", event="order_violated").do("settle", token="order", choice="return")
    assert game.ana.bag == {"potential": 1, "spark": 2}


def test_a_custom_token_is_gained_drawn_flipped_and_spent():
    game = Game(training={"lore": "adept"}, table=CUSTOM).do("gain", token="omen").perform("lore", "omen")
    assert (game.fatigue, game.total) == (1, 4)
    assert game.do("adjust_performance", pathway="skill").total == -1
    assert (game.do("flip", slot=0).total, game.seedlings) == (3, 0)
    assert game.do("spend", token="omen").ana.bag == {"potential": 10}
    game.refuses("not Reserve", "gain", token="spark")


@pytest.mark.parametrize(("loses", "count"), [("all", 3), ("one", 1)])
def test_a_custom_token_expires_as_defined(loses, count):
    game = Game(bag={"omen": 3}, table={"custom_tokens": [{**OMEN, "expires": "scene_end", "loses": loses}]})
    assert game.do("full_rest").do("end_scene").tray == {("ana", "omen"): count}


def test_deleting_what_is_in_use_says_who_holds_it():
    game = Game({"name": "Bo", "bag": {"omen": 1}}, bag={"omen": 1}, table=CUSTOM)
    game.refuses(
        "Omen cannot be deleted while it is in use: Ana’s bag and Bo’s bag",
        "set_house_rules",
        custom_tokens=[SPARK],
    )
    game.do("set_counter", counter="vel", value=2)
    game.refuses(
        "Vel cannot be deleted while it is in use: Ana’s counters", "set_house_rules", custom_counters=[]
    )
    game.do("set_counter", counter="vel", value=0).do("set_house_rules", custom_counters=[])
    assert "vel" not in game.table.counters


def test_deleting_a_token_forgets_the_rules_about_it():
    game = Game(rules={"potential_for": {"order": "spark"}, "reserve_limit": {"omen": 1}}, table=CUSTOM)
    assert game.do("set_house_rules", custom_tokens=[]).table.house_rules == HouseRules()


def test_custom_tokens_can_be_put_in_another_order():
    game = Game(table=CUSTOM).do("set_house_rules", custom_tokens=[OMEN, SPARK])
    assert [token.id for token in game.table.custom_tokens] == ["omen", "spark"]


@pytest.mark.parametrize(
    ("why", "keys"),
    [
        ("already a token called “order”", {"custom_tokens": [{"id": "order", "name": "Law"}]}),
        ("already a token called “DALO”", {"custom_tokens": [{"id": "red", "name": "DALO"}]}),
        ("called “ss”", {"custom_tokens": [{"id": "ß", "name": "A"}, {"id": "ss", "name": "B"}]}),
        ("already a counter called “Wear”", {"custom_counters": [{"id": "w", "name": "Wear"}]}),
        ("not a Reserve token", {"house_rules": {"reserve_limit": {"gold": 1}}}),
        ("not a plain token", {"house_rules": {"potential_for": {"order": "chaos"}}}),
    ],
)
def test_definitions_that_do_not_fit_together_are_refused(why, keys):
    Game().refuses(why, "set_house_rules", **keys)


def test_a_colour_is_checked():
    with pytest.raises(Refusal, match="Token “Omen”, colour: must be a colour such as"):
        act("set_house_rules", custom_tokens=[{**OMEN, "colour": "red"}])
