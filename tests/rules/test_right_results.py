"""Results, costs and bonuses that must not stray from where they belong."""

import pytest

from rhun_desktop.rules.foresight import price_of
from tests.support import Game, act

BO = {"name": "Bo"}
MANA = {"custom_counters": [{"id": "mana", "name": "Mana"}]}


def test_adjusting_keeps_what_is_left_out_and_clears_what_is_null():
    game = Game().perform("lore", stage="advance", target=4, draws=2, purpose="Read")
    now = game.do("adjust_performance", pathway="skill").ana.performance
    assert (now.pathway, now.stage, now.target, now.draws, now.purpose) == ("skill", "advance", 4, 2, "Read")
    now = game.do("adjust_performance", stage=None, target=None, draws=0).ana.performance
    assert (now.pathway, now.stage, now.target, now.draws) == ("skill", None, None, 0)


def test_a_bonus_does_not_follow_into_a_pathway_that_its_ability_is_not_for():
    game = Game(abilities=[{"name": "Tome", "bonus": 2, "pathways": ["lore", "skill"]}]).perform("lore")
    game.do("use_ability", ability="Tome").do("adjust_performance", pathway="skill")
    game.refuses("only for Lore or Skill", "adjust_performance", liftable=True, pathway="prowess")
    assert game.do("adjust_performance", pathway="prowess", override=True).total == 2


def test_a_custom_counter_must_be_there_to_be_paid_but_the_books_stop_at_0():
    abilities = [{"name": "Bolt", "counters": {"mana": -3}}, {"name": "Mend", "counters": {"wear": -3}}]
    game = Game(abilities=abilities, counters={"mana": 2}, table=MANA)
    game.refuses("needs 1 more Mana", "use_ability", liftable=True, ability="Bolt")
    assert "mana" not in game.do("use_ability", ability="Bolt", override=True).ana.counters
    assert game.do("use_ability", ability="Mend").said == "Ana uses Mend: Wear stays at 0."


@pytest.mark.parametrize("capability", ["threads", "sight"])
def test_a_preparation_with_threads_needs_a_link(capability):
    game = Game().refuses("needs a Link", "prepare", liftable=True, capability=capability)
    game.do("prepare", capability=capability, override=True)
    assert game.do("award_link").do("prepare", capability=capability).ana.items[0].count == 2


@pytest.mark.parametrize(
    ("own", "after"),
    [
        ({"note": "heals"}, [("Potion", 1, "heals"), ("Potion (2)", 2, "poison")]),
        ({"note": "poison"}, [("Potion", 3, "poison")]),
        ({"note": "heals", "count": 0}, [("Potion", 2, "poison")]),
    ],
)
def test_a_gift_joins_only_the_same_thing(own, after):
    game = Game(
        BO | {"items": [{"name": "Potion"} | own]}, items=[{"name": "Potion", "note": "poison", "count": 2}]
    )
    game.play(*[act("give_item", item="Potion", to="bo")] * 2)
    assert [(item.name, item.count, item.note) for item in game.bo.items] == after


@pytest.mark.parametrize("earlier", [[], [act("set_moment", name="The mill")]])
def test_only_a_performance_that_began_in_the_moment_joins_it(earlier):
    game = Game().play(*earlier).perform("lore", stage="advance")
    game.play(*[act("end_moment")] * len(earlier)).do("set_moment", name="The ford")
    game.do("finish_performance", outcome="failure")
    assert (game.table.moment.results, game.ana.redraws) == ((), 2)
    assert game.do("record_performance", outcome="success").table.moment.tally() == {"prepare": (1, 0)}


def test_a_corrected_outcome_changes_the_supply_only_on_its_own_day():
    game = (
        Game(BO, table={"clock": {"scene": "night"}})
        .fail("advance")
        .do("end_scene")
        .fail("breakthrough", "bo")
    )
    assert (game.do("correct_outcome", outcome="success").table.supply, game.ana.redraws) == (9, 0)
    assert (game.do("correct_outcome", outcome="failure").table.supply, game.ana.redraws) == (9, 2)
    assert game.do("correct_outcome", hero="bo", outcome="success").table.supply == 12


def test_a_moment_counts_every_result():
    game = Game().do("set_moment").play(*[act("record_performance", outcome="success")] * 510)
    assert game.do("end_moment").said == "The Moment ends: Prepare 510 successes."


def test_what_the_bag_promised_is_not_changed_by_spending_a_drawn_token():
    game = Game(bag={"momentum": 1, "potential": 1}).perform("lore", "momentum").do("spend", token="momentum")
    game.do("adjust_performance", pathway="prowess").do("finish_performance", outcome="success")
    assert game.lines[0].facts.promised == 1


def test_a_called_major_time_is_due_at_once_and_restarts_the_count():
    assert Game(table={"clock": {"minor": 2}}).do("call_major_time").clock == (1, "morning", 0, 1)


def test_a_rests_price_counts_the_major_time_that_is_due_already():
    game = Game(bag={"chaos": 3}, table={"clock": {"major_due": 1}})
    assert price_of(game.table, act("full_rest")).of("ana") == {"chaos": 2}


def test_a_new_day_gives_daily_abilities_back_to_a_hero_who_is_away():
    game = Game(abilities=[{"name": "A", "once_per": "day", "uses_spent": 1}], away=True)
    assert game.play(*[act("end_scene")] * 3).ana.abilities[0].uses_left == 1


def test_set_aside_tokens_take_this_tables_ids_on_import():
    now = {"pathway": "lore", "set_aside": {"theirs": 1}, "drawn_from": {"theirs": 1}}
    game = Game(table={"custom_tokens": [{"id": "ours", "name": "Omen"}]})
    sheet = BO | {"bag": {"theirs": 1}, "performance": now}
    game.do("import_hero", sheet=sheet, custom_tokens=[{"id": "theirs", "name": "Omen"}])
    assert game.bo.performance.set_aside == game.bo.performance.drawn_from == {"ours": 1}
