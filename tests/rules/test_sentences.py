"""What each action writes in the journal. A line in brackets is an aside, which the diary can fold away."""

import pytest

from tests.support import Game

BO = {"name": "Bo"}
OMEN = {"id": "omen", "name": "Omen"}
VEL = {"id": "vel", "name": "Vel"}


def lines(game):
    return [f"[{each.marked_text}]" if each.aside else each.marked_text for each in game.lines]


def test_a_moment_says_only_what_has_changed():
    game = Game(BO)
    assert lines(game.do("set_moment")) == ["A Moment begins, in Prepare."]
    assert lines(game.do("set_moment")) == []
    assert lines(game.do("set_moment", name="The mill")) == ["The Moment is called The mill."]
    assert lines(game.do("set_moment", target=4)) == ["[The mill has target 4.]"]
    assert lines(game.do("set_moment", draws=1)) == ["[The mill has target 4 and 1 token.]"]
    assert lines(game.perform("lore").do("set_moment", stage="advance")) == [
        "The mill moves to Advance.",
        "[Ana’s Performance is still open: it counts for the stage that it began in.]",
    ]
    assert lines(game.do("set_moment", name="")) == ["The Moment is unnamed."]
    assert lines(game.do("set_moment", stage="prepare"))[0] == "The Moment moves to Prepare."


def test_a_moment_ends_with_its_tally_by_stage():
    game = Game().do("set_moment", name="The mill")
    assert lines(game) == ["A Moment begins: The mill, in Prepare."]
    for outcome in ("failure", "success", "success"):
        game.do("record_performance", outcome=outcome)
    game.do("record_performance", outcome="success", stage="breakthrough").do("end_moment")
    assert lines(game) == ["The mill ends: Prepare 2 successes, 1 failure; Breakthrough 1 success."]
    assert lines(game.do("set_moment").perform("lore", stage=None).do("end_moment")) == ["The Moment ends."]


def test_a_performance_is_told_with_its_terms_and_its_running_total():
    game = Game(bag={"stories": 2, "dalo": 1, "order": 1}, redraws=1)
    assert lines(game.do("begin_performance", pathway="lore", stage="advance", target=0, purpose="Read")) == [
        "Ana begins a Performance with Lore, a Moment in Advance (“Read”).",
        "[The target is 0.]",
    ]
    assert lines(game.do("draw", token="dalo")) == ["Ana draws Dalo (1): 1 Versatility."]
    assert lines(game.do("draw", token="order", face="back")) == [
        "Ana draws Order (back, 1): 2 Versatility in all."
    ]
    assert lines(game.do("flip", slot=1)) == ["Ana flips Order to its front: 2 Versatility in all."]
    assert lines(game.do("flip", slot=0)) == [
        "Ana flips Dalo to Corruption: 1 Versatility in all. Ana gains 1 Wither Seedling."
    ]
    assert lines(game.do("redraw", slot=0, token="stories")) == [
        "Ana spends a Redraw on Dalo (Corruption, 0) and gets Stories (2): 3 Versatility in all."
    ]
    assert lines(game.do("finish_performance", outcome="failure")) == [
        "Ana fails in Advance with 3 Versatility (“Read”).",
        "[Ana earns 2 Redraws and now holds 2 of 3.]",
    ]
    assert lines(game.perform("skill")) == []


def test_only_a_change_to_pathway_stage_or_target_corrects_a_performance():
    game = Game().perform("lore", purpose="Read")
    assert lines(game.do("adjust_performance", pathway="lore")) == []
    assert lines(game.do("adjust_performance", pathway="lore", draws=2)) == [
        "Ana is now in a Performance with Lore (“Read”), 2 draws."
    ]
    assert lines(game.do("adjust_performance", pathway="skill", purpose="")) == [
        "Correction: Ana is now in a Performance with Skill, 2 draws."
    ]


@pytest.mark.parametrize(
    ("bonus", "more"), [(0, ""), (1, " Its bonus is lost, and what was spent stays spent.")]
)
def test_cancelling_mentions_a_bonus_only_if_there_was_one(bonus, more):
    game = Game().perform("lore").do("add_bonus", amount=bonus).do("finish_performance", outcome="cancelled")
    assert lines(game) == [f"Ana’s Performance is cancelled.{more}"]


@pytest.mark.parametrize(
    ("choice", "count", "said"),
    [
        ("return", 1, "Ana returns 1 Nari to Potential and keeps 3."),
        ("remove", 3, "Ana removes 3 Nari from the bag and keeps 1."),
        ("remove", 4, "Ana removes 4 Nari from the bag."),
        ("remove", 0, "Ana keeps 4 Nari."),
        ("keep", 1, "Ana keeps 4 Nari."),
    ],
)
def test_settling_says_how_many_go_and_how_many_stay(choice, count, said):
    game = Game(bag={"nari": 4}).do("full_rest")
    assert lines(game)[1:] == ["[Ana may lose 4 Nari.]"]
    assert lines(game.do("settle", token="nari", choice=choice, count=count)) == [said]


def test_a_swap_in_a_real_bag_is_an_aside():
    game = Game(real_bag=True, rules={"spent_leaves_bag": True})
    assert lines(game.do("gain", token="stories"))[1:] == [
        "[In Ana’s real bag, swap 1 Potential for 1 Stories.]"
    ]
    assert lines(game.do("spend", token="stories")) == [
        "Ana spends Stories, which leaves the bag: 0 Stories left.",
        "[In Ana’s real bag, take out 1 Stories.]",
    ]


def test_a_custom_counter_starts_at_0():
    game = Game(table={"custom_counters": [VEL]}, abilities=[{"name": "A", "counters": {"vel": 3}}])
    assert lines(game.do("use_ability", ability="A")) == ["Ana uses A: Vel 0 → 3."]
    assert lines(game.do("change_counter", counter="vel", by=-5)) == ["Ana’s Vel falls from 3 to 0."]
    assert lines(game.do("change_counter", counter="vel", by=-1)) == []
    assert lines(game.do("change_counter", counter="vel", by=1)) == ["Ana’s Vel rises from 0 to 1."]


def test_places_at_the_table_are_told_from_1():
    game = Game(BO, {"name": "Cy"})
    assert [lines(game.do("move_hero", position=position)) for position in (1, 1, 2, 0)] == [
        ["Ana moves to place 2."],
        [],
        ["Ana moves to place 3."],
        ["Ana moves to place 1."],
    ]


def test_a_definition_is_added_changed_or_deleted():
    game = Game()
    assert lines(game.do("set_house_rules", custom_tokens=[OMEN], custom_counters=[VEL])) == [
        "House rules: the token Omen is added; the counter Vel is added."
    ]
    assert lines(game.do("set_house_rules", custom_tokens=[OMEN])) == []
    assert lines(game.do("set_house_rules", custom_tokens=[OMEN | {"worth": 3}], custom_counters=[])) == [
        "House rules: the token Omen is changed; the counter Vel is deleted."
    ]
