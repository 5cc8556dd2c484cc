"""What tokens are worth, and flipping them."""

import pytest

from rhun_desktop.model.words import PATHWAYS
from tests.support import Game, Loaded

THREADS = ["dalo", "jatu", "sere", "cora", "nari"]
WORTH_TWO_WITH = {
    "momentum": {"prowess"},
    "connections": {"influence"},
    "stories": {"lore"},
    "resources": {"skill"},
    **{sanction: {"divinity", "devotion"} for sanction in ("order", "balance", "chaos")},
    **{thread: {"threads"} for thread in THREADS},
}


@pytest.mark.parametrize("token", WORTH_TWO_WITH)
def test_book_reserve_gives_1_versatility_or_2_with_its_pathway(token):
    totals = {pathway: Game(bag={token: 1}).perform(pathway, token).total for pathway in PATHWAYS}
    assert totals == {pathway: 2 if pathway in WORTH_TWO_WITH[token] else 1 for pathway in PATHWAYS}


def test_book_each_thread_has_its_colour_theme_and_sense():
    threads = [token for token in Game().table.tokens.values() if token.family == "thread"]
    assert [(token.id, token.colour_name, token.theme, token.sense) for token in threads] == [
        ("dalo", "red", "Domain", "touch"),
        ("jatu", "green", "Guidance", "sight"),
        ("sere", "yellow", "Harmony", "sound"),
        ("cora", "blue", "Adaptation", "taste"),
        ("nari", "violet", "Abundance", "smell"),
    ]


@pytest.mark.parametrize("token", WORTH_TWO_WITH)
def test_book_only_a_flipped_thread_gives_a_seedling_and_loses_its_worth(token):
    game = Game(bag={token: 1}).perform(min(WORTH_TWO_WITH[token]), token).do("flip", slot=0)
    assert game.ana.performance.drawn[0].face == "back"
    assert (game.seedlings, game.total) == ((1, 0) if token in THREADS else (0, 2))


def test_a_drawn_thread_gives_one_seedling_in_each_performance():
    game = Game(bag={"dalo": 1}).perform("threads", "dalo")
    for _ in range(4):
        game.do("flip", slot=0)
    assert (game.seedlings, game.total) == (1, 2)
    game.do("finish_performance", outcome="success").perform("threads", "dalo").do("flip", slot=0)
    assert game.seedlings == 2


def test_a_redraw_does_not_take_the_seedling_back():
    game = Game(bag={"dalo": 1, "potential": 1}, redraws=1).perform("threads", "dalo").do("flip", slot=0)
    assert game.do("redraw", slot=0).seedlings == 1


def test_a_replaced_thread_that_comes_out_again_gives_no_second_seedling():
    game = Game(bag={"dalo": 1}, redraws=1, rules={"replaced_goes_back": True}).perform("threads", "dalo")
    game.do("flip", slot=0).do("redraw", slot=0).do("flip", slot=0)
    assert game.seedlings == 1


def test_a_thread_gained_later_does_not_inherit_a_lost_ones_seedling():
    game = Game(bag={"dalo": 1, "potential": 2}, redraws=1, rules={"replaced_goes_back": True})
    game.perform("threads", "dalo").do("flip", slot=0).do("redraw", slot=0, token="potential")
    game.do("spend", token="dalo").do("award_reserve", token="dalo").do("draw", token="dalo")
    assert game.do("flip", slot=1).seedlings == 2


def test_an_undrawn_thread_gives_a_seedling_each_time_and_lies_front_up():
    game = Game(bag={"nari": 1, "order": 1}).do("flip", token="nari").do("flip", token="nari")
    assert game.do("flip", token="order").seedlings == 2
    assert game.perform("threads", "nari").total == 2
    game.refuses("no Nari in the bag", "flip", token="nari")


@pytest.mark.parametrize("keys", [{}, {"slot": 0, "token": "dalo"}])
def test_a_flip_names_either_a_slot_or_a_token(keys):
    Game(bag={"dalo": 2}).perform("lore", "dalo").refuses("Say what to flip", "flip", **keys)


def test_by_default_potential_is_worth_nothing_and_tokens_land_front_up():
    game = Game(bag={"potential": 20, "dalo": 20}).perform("threads").do("draw", count=40)
    assert (game.total, game.seedlings) == (40, 0)


def test_a_random_face_counts_as_a_flip():
    game = Game(bag={"dalo": 2}, rules={"random_face": True}).perform("threads")
    game.dice = Loaded(0, 1, 0, 0)
    game.do("draw", count=2)
    assert (
        game.said
        == "Ana draws Dalo (Corruption, 0) and Dalo (2): 2 Versatility. Ana gains 1 Wither Seedling."
    )
    assert game.do("flip", slot=0).do("flip", slot=0).seedlings == 1
