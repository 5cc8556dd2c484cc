"""Abilities with several uses, Pathways or a choice of cost, and gear that is counted and given."""

import pytest

from rhun_desktop.model import limits
from rhun_desktop.rules.abilities import is_a_choice
from rhun_desktop.rules.importing import copying
from rhun_desktop.rules.odds import whole_bag
from tests.support import Game

OMEN = {"name": "Omen", "once_per": "day", "uses": 2}
VOW = {"name": "Vow", "spends": {"chaos": 1}, "spends_any": {"sanction": 2}}
READ = {"name": "Well read", "passive": True, "bonus": 1, "pathways": ["lore"]}


def uses(game):
    return game.ana.abilities[0].uses_spent, not game.ana.abilities[0].uses_left


def test_several_uses_run_out_and_clear_together():
    game = Game(abilities=[OMEN], table={"clock": {"day": 5, "scene": "night"}}).do(
        "use_ability", ability="Omen"
    )
    assert (game.said, uses(game)) == ("Ana uses Omen: 1 use left.", (1, False))
    game.do("use_ability", ability="Omen").refuses("used today", "use_ability", liftable=True, ability="Omen")
    assert uses(game) == (2, True)
    assert (uses(game.do("end_scene")), game.clock[0]) == ((0, False), 6)


def test_a_use_that_is_left_over_is_renewed_too():
    game = Game(abilities=[OMEN | {"once_per": "rest", "uses_spent": 1}])
    assert uses(game.do("full_rest")) == (0, False)


def test_an_ability_keeps_to_its_pathways_only_in_a_performance():
    game = Game(abilities=[{"name": "Recall", "pathways": ["lore"]}]).do("use_ability", ability="Recall")
    game.perform("skill").refuses("only for Lore", "use_ability", liftable=True, ability="Recall")
    assert "Allowed anyway" in game.do("use_ability", ability="Recall", override=True).said


def test_a_passive_bonus_counts_in_the_total_and_the_odds_of_its_pathway():
    game = Game(abilities=[READ], bag={"order": 2}).refuses("always on", "use_ability", ability="Well read")
    assert [list(whole_bag(game.table, "ana", each, 1)) for each in ("lore", "skill")] == [[2], [1]]
    assert game.perform("lore", "order").total == 2
    assert game.do("adjust_performance", pathway="skill").total == 1


@pytest.mark.parametrize(
    ("bag", "pay", "left"),
    [
        ({"chaos": 3, "balance": 2, "order": 1}, None, {"chaos": 1, "balance": 1, "order": 1}),
        ({"chaos": 1, "balance": 1, "order": 2}, None, {"balance": 1}),
        ({"chaos": 3, "order": 2}, ["chaos", "chaos"], {"order": 2}),
    ],
)
def test_any_sanction_is_the_one_held_most_unless_it_is_named(bag, pay, left):
    game = Game(abilities=[VOW], bag=bag).do("use_ability", ability="Vow", pay=pay)
    assert game.ana.bag == left | {"potential": 3}


def test_a_payment_must_fit_and_be_held():
    game = Game(abilities=[VOW], bag={"chaos": 1, "order": 1, "dalo": 2})
    game.refuses("needs 1 more Sanction", "use_ability", ability="Vow")
    game.refuses("needs 1 more Order", "use_ability", ability="Vow", pay=["order", "order"])
    for pay in (["order"], ["order", "dalo"], ["order", "order", "order"], ["order", "nothing"]):
        game.refuses("does not fit", "use_ability", ability="Vow", pay=pay)


@pytest.mark.parametrize(
    ("bag", "choice"),
    [({"order": 3}, False), ({"order": 1, "balance": 1}, False), ({"order": 2, "balance": 1}, True)],
)
def test_there_is_a_choice_only_between_different_payments(bag, choice):
    hero = Game(abilities=[VOW], bag=bag | {"chaos": 1}).ana
    assert is_a_choice(hero, hero.abilities[0], []) == choice


def test_a_copied_ability_brings_the_definitions_that_it_names_and_no_other():
    own = {
        "custom_tokens": [{"id": "t", "name": "Omen"}, {"id": "u", "name": "Foe"}],
        "custom_pathways": [{"id": "p", "name": "Guile"}],
    }
    source = Game(abilities=[OMEN | {"spends": {"t": 1}, "pathways": ["p"], "uses_spent": 1}], table=own)
    game = Game(abilities=[OMEN])
    game.play(*copying(game.table, game.ana, source.table, source.ana.abilities))
    copy = game.ana.abilities[1]
    assert (copy.name, copy.spends, copy.pathways, copy.uses_left) == ("Omen (2)", {"t": 1}, ("p",), 2)
    assert [each.name for each in game.table.custom_tokens] == ["Omen"]


def gear(hero):
    return [(item.name, item.count, item.note) for item in hero.items]


def test_a_purse_is_spent_in_part_and_can_stay_empty():
    game = Game(items=[{"name": "Coins", "count": 30}, {"name": "Rope"}]).do(
        "use_item", item="Coins", count=20
    )
    assert game.said == "Ana uses 20 Coins: 10 left."
    game.refuses("only 10 Coins", "use_item", item="Coins", count=11).do(
        "use_item", item="Coins", count=10, stay=True
    )
    game.refuses("no Coins left", "use_item", item="Coins", keep=True).do("use_item", item="Rope")
    assert gear(game.ana) == [("Coins", 0, "")]


def test_gear_is_given_with_its_note_or_onto_the_same_item():
    game = Game(
        {"name": "Bo", "items": [{"name": "coins", "count": 2}]},
        items=[{"name": "Coins", "count": 5}, {"name": "Rope", "note": "frayed"}],
    )
    game.do("give_item", item="Rope", to="bo").do("give_item", item="Coins", to="bo", count=3)
    assert (gear(game.ana), gear(game.bo)) == ([("Coins", 2, "")], [("coins", 5, ""), ("Rope", 1, "frayed")])
    assert (game.said, game.lines[0].heroes) == ("Ana gives Bo 3 Coins.", ("ana", "bo"))
    game.refuses("another hero", "give_item", item="Coins", to="ana")


def test_nothing_is_given_to_a_hero_who_has_no_room_for_it():
    full = [{"name": f"Thing {n}", "count": limits.ITEM_COUNT} for n in range(limits.ITEMS)]
    game = Game({"name": "Bo", "items": full}, items=[{"name": "Rope"}, {"name": "Thing 1"}])
    game.refuses("gear is full", "give_item", item="Rope", to="bo").refuses(
        "at most", "give_item", item="Thing 1", to="bo"
    )
