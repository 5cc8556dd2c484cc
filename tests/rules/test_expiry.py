"""The twelve expiry rules, and the tray of suggestions."""

import pytest

from rhun_desktop.model.words import EVENTS
from rhun_desktop.rules import engine
from rhun_desktop.rules.expiry import why
from tests.support import Game, act

TRIGGERS = {
    "rest": [act("full_rest")],
    "scene": [act("end_scene")],
    "major due": [act("advance_time")] * 3,
    "major resolved": [act("set_clock", major_due=1), act("resolve_major_time")],
    **{event: [act("story_event", event=event)] for event in EVENTS},
}
# How many of three each trigger puts in question.
EXPIRY = {
    "order": {"order_violated": 1},
    "balance": {"balance_lost": 1},
    "chaos": {"major resolved": 1},
    "dalo": {"left_conflict": 3},
    "jatu": {"journey_resolved": 3},
    "sere": {"scene": 3},
    "cora": {"conditions_stabilized": 3, "major resolved": 3},
    "nari": {"rest": 3},
    "momentum": {"rest": 3},
    "connections": {"left_social_space": 3},
    "stories": {"situation_changed": 3},
    "resources": {"undertaking_ended": 3},
    "potential": {},
}


@pytest.mark.parametrize("token", EXPIRY)
def test_book_each_token_expires_on_its_own_triggers_and_no_other(token):
    trays = {name: Game(bag={token: 3}).play(*steps).tray for name, steps in TRIGGERS.items()}
    assert {name: tray["ana", token] for name, tray in trays.items() if tray} == EXPIRY[token]


@pytest.mark.parametrize(
    ("choice", "count", "bag"),
    [
        ("return", None, {"potential": 3}),
        ("remove", None, {}),
        ("keep", None, {"sere": 3}),
        ("return", 1, {"potential": 1, "sere": 2}),
        ("remove", 2, {"sere": 1}),
        ("remove", 0, {"sere": 3}),
    ],
)
def test_book_nothing_is_lost_until_someone_chooses(choice, count, bag):
    game = Game(bag={"sere": 3}).do("end_scene")
    assert game.ana.bag == {"sere": 3}
    game.do("settle", token="sere", choice=choice, count=count)
    assert (game.ana.bag, game.tray) == (bag, {})


@pytest.mark.parametrize(
    ("token", "trigger", "text"),
    [
        ("nari", "rest", "After a Full Rest, unless cultivated"),
        ("sere", "scene", "The Scene ended, unless reinforced"),
        ("chaos", "major resolved", "After a Major Time, unless escalated or spent"),
        ("cora", "major resolved", "After a Major Time, unless under pressure"),
        ("cora", "conditions_stabilized", "Conditions stabilized"),
        ("momentum", "rest", "After a Full Rest"),
    ],
)
def test_a_suggestion_shows_the_books_exception(token, trigger, text):
    table = Game(bag={token: 1}).play(*TRIGGERS[trigger]).table
    assert why(table, table.suggestions[0]) == text


def test_a_trigger_reaches_each_holder_or_those_named():
    game = Game({"name": "Bo", "bag": {"dalo": 2}}, {"name": "Cy"}, bag={"dalo": 1})
    assert game.do("story_event", event="left_conflict", heroes=["bo"]).tray == {("bo", "dalo"): 2}
    assert game.do("story_event", event="left_conflict").tray == {("ana", "dalo"): 1, ("bo", "dalo"): 2}


def test_tokens_gained_later_are_safe():
    game = Game(bag={"potential": 1, "momentum": 2}).do("full_rest").do("gain", token="momentum")
    game.refuses("Only 2", "settle", token="momentum", choice="remove", count=3)
    assert game.do("settle", token="momentum", choice="remove").ana.bag == {"momentum": 1}


def test_a_suggestion_shrinks_with_the_bag_and_does_not_grow_back():
    game = (
        Game(bag={"momentum": 3}).do("full_rest").do("spend", token="momentum").do("gain", token="momentum")
    )
    assert game.tray == {("ana", "momentum"): 2}
    game.do("set_bag", bag={"potential": 3}).refuses("No expiry", "settle", token="momentum", choice="keep")


def test_a_repeated_lose_1_adds_1_up_to_all_that_are_held():
    game = Game(bag={"order": 2})
    assert [game.do("story_event", event="order_violated").tray["ana", "order"] for _ in range(3)] == [
        1,
        2,
        2,
    ]


def test_a_repeated_lose_all_becomes_all_now_held():
    game = Game(bag={"potential": 1, "momentum": 2}).do("full_rest").do("gain", token="momentum")
    assert game.do("full_rest").tray == {("ana", "momentum"): 3}


def test_spending_chaos_spares_that_heros_chaos_for_one_major_time():
    game = Game({"name": "Bo", "bag": {"chaos": 1}}, bag={"chaos": 3}).do("spend", token="chaos")
    assert game.major_time().tray == {("bo", "chaos"): 1}
    assert game.major_time().tray["ana", "chaos"] == 1


def test_settling_many_at_once_is_the_same_as_one_by_one():
    game = Game({"name": "Bo", "bag": {"nari": 2}, "real_bag": True}, bag={"momentum": 3, "nari": 1})
    for action in (
        act("begin_performance", pathway="prowess"),
        act("draw", token="nari"),
        act("flip", slot=0),
        act("full_rest"),
    ):
        game.table = engine.play(game.table, action).table
    settling = [
        act("settle", hero=each.hero, token=each.token, choice="return") for each in game.table.suggestions
    ]
    assert len(settling) == 3
    one_by_one, entries = game.table, []
    for action in settling:
        one_by_one, said, *_ = engine.play(one_by_one, action)
        entries += said
    at_once = engine.play(game.table, *settling)
    assert at_once.table == one_by_one
    assert [line.but(id="") for line in at_once.lines] == [line.but(id="") for line in entries]
