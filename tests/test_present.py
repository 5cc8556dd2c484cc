"""What the views show, worked out without a window."""

from fractions import Fraction

import pytest

from rhun_desktop.model.journal import Journal
from rhun_desktop.rules.foresight import price_of
from rhun_ui.control.plans import Plans
from rhun_ui.present import moves
from rhun_ui.present.choices import gain_worths, named_uses, saving_abilities
from rhun_ui.present.draw import shown_draw, standing
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.outlook import outlook, percent
from rhun_ui.present.plan import Plan
from rhun_ui.present.price import price_text
from rhun_ui.present.tray import WaitingExpiry, WaitingMajorTime, WaitingRest, shown_tray
from tests.support import Game, act

BAG = {"stories": 2, "potential": 2}


def state(game, **plan):
    now = game.ana.performance
    return HeroState(
        table_for(game.table, game.ana), Plan.of(now) if now else Plan("lore", **plan), show_odds=True
    )


def tags(game):
    return [token.tag for token in shown_draw(state(game), "Total").tokens]


def test_the_best_redraw_is_marked_only_if_it_raises_the_chance():
    assert tags(Game(bag=BAG, redraws=1).perform("lore", "potential", "stories", target=4)) == [
        "Best 50%",
        "0%",
    ]
    likely = Game(bag={"stories": 3, "order": 1, "potential": 1}, redraws=1).perform(
        "lore", "stories", target=3, draws=2
    )
    assert (tags(likely), moves.next_step(state(likely))) == (["50%"], "No Redraw would raise your chance")
    assert tags(Game(bag=BAG, redraws=1).perform("lore", "stories", target=2)) == [""]


@pytest.mark.parametrize(
    ("abilities", "way"),
    [
        ([{"name": "A", "bonus": 4}, {"name": "B", "bonus": 3}], "B"),
        (
            [{"name": "A", "bonus": 1, "once_per": "day"}, {"name": "B", "bonus": 2, "once_per": "day"}],
            "B and A",
        ),
        ([{"name": "A", "bonus": 2, "spends": {"stories": 1}}], "A twice"),
        ([{"name": "A", "bonus": 1, "spends": {"stories": 1}}], ""),
        (
            [
                {"name": "A", "bonus": 2, "spends": {"stories": 2}},
                {"name": "B", "bonus": 1, "once_per": "day"},
            ],
            "A and B",
        ),
    ],
)
def test_failure_is_lit_only_if_no_abilities_reach_the_target_together(abilities, way):
    short = state(Game(bag=BAG, abilities=abilities).perform("lore", "potential", target=3))
    assert named_uses(saving_abilities(short)) == way
    assert moves.declare(short, "failure").primary == (not way)


@pytest.mark.parametrize(("allowed", "held", "shown"), [(1, 1, True), (0, 1, False), (1, 0, False)])
def test_the_odds_with_a_redraw_are_shown_only_where_one_could_be_spent(allowed, held, shown):
    game = Game(bag=BAG, redraws=held, rules={"redraw_mastery": {"untrained": allowed}})
    odds = outlook(state(game, target=2, draws=1))
    assert (odds.words[0], odds.with_redraw) == ("50%", Fraction(5, 6) if shown else None)


def test_only_what_is_certain_or_impossible_reads_so():
    chances = (0, Fraction(1, 999), Fraction(998, 999), 1)
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<1%", ">99%", "100%"]


def test_a_gain_is_worth_what_it_adds_to_the_chance():
    worths = gain_worths(state(Game(bag=BAG), target=2, draws=1))
    assert (worths["stories"].text, worths["order"].text) == ("50% → 75%", "50% → 50%")


def test_a_draw_stands_against_its_target_until_it_is_declared():
    game = Game(bag=BAG).perform("lore", "stories", stage="advance", target=3)
    assert standing(state(game)).spoken == "2 of 3 Versatility, from 1 token"
    assert standing(state(game.do("finish_performance", outcome="failure"))).spoken == "2 Failure, +2 Redraws"


def test_a_price_names_the_major_time_that_is_due_already():
    game = Game(bag={"chaos": 3}, table={"role": "solo", "clock": {"major_due": 1}})
    assert price_text(game.table, price_of(game.table, act("full_rest"))) == (
        "This would bring 1 Major Time beside the 1 already due, which would put in question 2 Chaos."
    )


def test_a_heros_tray_leaves_out_the_others_matters():
    game = Game({"name": "Bo", "bag": {"nari": 1}}, bag={"momentum": 1}).do("full_rest")
    keys = [key[:2] for key, _ in shown_tray(game.table, Journal(), "bo").cards]
    assert keys == [(WaitingMajorTime, ""), (WaitingRest, ""), (WaitingExpiry, "bo")]


def test_a_planned_target_does_not_come_out_of_hiding():
    game = Game(table={"target_hidden": True})
    plans = Plans(game.table)
    plans.change(game.ana, target=7)
    assert plans.of(game.ana).target == 7
    plans.follow(game.do("hide_target", hidden=False).table)
    assert plans.of(game.ana).target is None
