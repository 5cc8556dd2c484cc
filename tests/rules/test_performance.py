"""Drawing, spending during a Performance, and spending Redraws."""

import pytest

from rhun_desktop.rules import engine
from tests.support import Game, act

BAG = {"potential": 2, "momentum": 3, "order": 1}


def test_tokens_are_drawn_without_replacement():
    game = Game(bag=BAG).perform("prowess").refuses("only 6 tokens left", "draw", count=7).do("draw", count=6)
    assert sorted(game.drawn) == ["momentum"] * 3 + ["order"] + ["potential"] * 2
    assert game.total == 7
    game.refuses("no token left", "draw")


@pytest.mark.parametrize("outcome", ["success", "failure", "cancelled"])
def test_drawing_spends_nothing_and_a_person_declares_the_outcome(outcome):
    game = Game(bag=BAG).perform("prowess", "momentum", target=99).do("finish_performance", outcome=outcome)
    assert (game.ana.undrawn(), game.ana.performance, game.ana.redraws) == (BAG, None, 0)


def test_each_hero_has_one_performance_which_stays_open_as_time_passes():
    game = Game({"name": "Bo"}, bag=BAG).perform("lore", "order")
    game.refuses("already has a Performance", "begin_performance", pathway="lore")
    game.refuses("Bo has no Performance", "draw", hero="bo").perform("skill", hero="bo")
    game.major_time().do("end_scene").do("full_rest")
    assert (game.drawn, game.bo.performance.pathway) == (["order"], "skill")


def test_cancelling_earns_nothing_and_undoes_nothing():
    game = Game(bag={"dalo": 2, "order": 1}, redraws=1).perform("threads", "dalo", "order", stage="advance")
    game.do("flip", slot=0).do("redraw", slot=0).do("spend", token="order")
    game.do("finish_performance", outcome="cancelled")
    assert (game.ana.redraws, game.seedlings, game.ana.bag) == (0, 1, {"potential": 1, "dalo": 2})


def test_spending_takes_a_drawn_copy_then_a_replaced_one_then_one_in_the_bag():
    game = Game(bag=BAG, redraws=1).perform("prowess", "momentum", "momentum")
    game.do("redraw", slot=0, token="order").do("spend", token="momentum")
    assert [drawn.spent for drawn in game.ana.performance.drawn] == [False, True]
    assert game.do("spend", token="momentum").ana.undrawn() == {"potential": 2, "momentum": 1}
    assert game.do("spend", token="momentum").ana.undrawn() == {"potential": 3}


def test_the_player_can_point_at_another_copy():
    game = Game(bag=BAG).perform("prowess", "momentum", "momentum", "order")
    game.do("spend", token="momentum", slot=1).do("spend", token="momentum", from_bag=True)
    assert [drawn.spent for drawn in game.ana.performance.drawn] == [False, True, False]
    game.refuses("not a Momentum", "spend", token="momentum", slot=2)
    game.refuses("no Momentum left in the bag", "spend", token="momentum", from_bag=True)


def test_expiry_takes_a_drawn_copy_first():
    game = Game(bag=BAG).perform("prowess", "momentum").do("full_rest")
    game.do("settle", token="momentum", choice="remove", count=1)
    assert (game.total, game.ana.performance.drawn[0].spent, game.ana.undrawn()["momentum"]) == (2, True, 2)


def test_a_spent_token_keeps_its_value_and_stays_out_as_does_its_potential():
    game = Game(bag={"momentum": 1}, redraws=1).perform("prowess", "momentum").do("spend", token="momentum")
    assert (game.total, game.drawn, game.ana.bag) == (2, ["momentum"], {"potential": 1})
    game.refuses("cannot be flipped", "flip", slot=0).refuses("cannot be redrawn", "redraw", slot=0)
    game.refuses("no token left", "draw").refuses("out of the bag", "gain", token="order")
    assert game.do("finish_performance", outcome="success").do("gain", token="order").ana.bag == {"order": 1}


def test_gain_needs_an_undrawn_potential():
    game = Game(bag={"potential": 2}).perform("lore", "potential").do("gain", token="stories")
    game.refuses("out of the bag", "gain", token="stories")
    assert game.do("draw").drawn == ["potential", "stories"]


def test_a_redraw_needs_a_redraw_a_drawn_token_and_one_left_to_draw():
    Game(bag=BAG).perform("lore", "order").refuses("holds no Redraw", "redraw", slot=0, override=True)
    game = Game(bag={"order": 1}, redraws=1).perform("lore", "order")
    game.refuses("no token left", "redraw", slot=0).refuses("slot 1 is empty", "redraw", slot=1)
    game.refuses("Say which", "redraw")


def test_book_a_redraw_replaces_one_drawn_token_in_its_place():
    game = Game(bag=BAG, redraws=2).perform("prowess", "potential", "order")
    game.do("redraw", slot=0, token="momentum")
    assert (game.drawn, game.total, game.ana.redraws) == (["momentum", "order"], 3, 1)
    assert game.ana.undrawn() == {"potential": 1, "momentum": 2}


@pytest.mark.parametrize("training", ["untrained", "exemplar"])
def test_book_one_redraw_per_performance_unless_another_rule_allows_more(training):
    game = Game(bag=BAG, redraws=3, training={"lore": training}).perform("lore", "potential", "order")
    game.do("redraw", slot=0).refuses("may spend only 1 Redraw", "redraw", slot=1, liftable=True)
    game.do("redraw", slot=1, override=True)
    assert (game.ana.redraws, game.lines[0].mark) == (1, "override")
    game.do("finish_performance", outcome="success").perform("lore", "order")
    assert game.do("redraw", slot=0).ana.redraws == 0


def test_book_a_replacement_can_never_be_redrawn():
    game = Game(bag=BAG, redraws=3).perform("lore", "potential").do("redraw", slot=0)
    game.refuses("came from a Redraw", "redraw", slot=0, override=True)


def test_an_open_performance_can_be_corrected():
    game = Game(bag=BAG).perform("lore", "momentum").do("adjust_performance", pathway="prowess", target=4)
    assert (game.total, game.ana.performance.target, game.lines[0].mark) == (2, 4, "correction")


def test_the_question_about_several_actions_sees_what_the_first_did_to_the_tray():
    game = Game(bag={"momentum": 1}).do("full_rest")
    both = act("spend", token="momentum"), act("settle", token="momentum", choice="remove")
    assert engine.refusal(game.table, *both).reason == "No expiry of Momentum is waiting for Ana."
