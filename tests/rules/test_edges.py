"""Rules at their edges: exactly at a limit, already past it, or beside another hero."""

from fractions import Fraction

import pytest

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.rules import importing
from rhun_desktop.rules.abilities import is_a_choice, wasted
from rhun_desktop.rules.differences import counter_changes
from rhun_desktop.rules.moment import changing_terms
from rhun_desktop.rules.odds import best_redraw, forecast, forecast_with_risk
from rhun_desktop.rules.redraw_odds import chance_with_redraw
from rhun_desktop.rules.results import suggested_outcome
from rhun_desktop.sharing.meeting import with_hero
from tests.support import Game, Loaded, act, created

BO = {"name": "Bo"}
TIRED = {"counters": {"fatigue": 2}}
BONE = {"id": "bone", "name": "Bone"}


def test_a_correction_leaves_the_redraws_that_the_failure_did_not_earn():
    game = Game(redraws=2).fail("prepare").do("correct_outcome", outcome="success")
    assert game.said.endswith("Ana gives back 1 Redraw: 2 left.")


@pytest.mark.parametrize(("held", "hidden"), [({"potential": 1}, True), ({"bone": 1}, False)])
def test_a_token_in_a_hidden_bag_is_hidden_unless_it_is_in_sight_too(held, hidden):
    game = Game(table={"custom_tokens": [BONE]}, bag=held)
    game.do("set_bags", bags=[{"id": "foe", "name": "Foe", "tokens": {"bone": 1}, "hidden": True}])
    assert game.table.custom_tokens[0].hidden == hidden


@pytest.mark.parametrize(
    "action", [act("spend", token="stories"), act("redraw", slot=0, token="potential")], ids=["spent", "new"]
)
def test_the_best_redraw_is_never_a_token_that_cannot_be_redrawn(action):
    game = Game(bag={"stories": 1, "momentum": 1, "potential": 1}, redraws=1)
    game.perform("prowess", "stories", "momentum").play(action)
    assert best_redraw(game.table, game.ana.performance, {0: Fraction(1)}) == 1


@pytest.mark.parametrize("kind", ["recover", "remove_hero"])
@pytest.mark.parametrize(("hero", "other"), [("ana", "bo"), ("bo", "ana")])
def test_the_other_hero_still_has_fatigue_to_set(kind, hero, other):
    game = Game(BO | TIRED, **TIRED).do("full_rest").do(kind, hero=hero)
    assert game.table.rest.tired == (other,)


@pytest.mark.parametrize(
    ("others", "resting", "said"),
    [
        ([], ["ana"], "Ana takes"),
        ([BO], ["ana", "bo"], "Everyone takes"),
        ([BO, {"name": "Cy"}], ["ana", "bo"], "Ana and Bo take"),
    ],
)
def test_a_rest_says_who_takes_it(others, resting, said):
    assert Game(*others).do("full_rest", heroes=resting).said.startswith(f"{said} a Full Rest")


def test_a_recount_may_leave_exactly_the_tokens_that_are_out():
    game = Game().perform("lore", "potential", "potential")
    game.refuses("at least 2", "set_bag", bag={"potential": 1})
    assert game.do("set_bag", bag={"potential": 2}).ana.bag == {"potential": 2}


@pytest.mark.parametrize("was", [False, True])
@pytest.mark.parametrize("wanted", [False, True])
def test_sitting_out_is_set_and_not_toggled(was, wanted):
    assert Game(away=was).do("edit_hero", away=wanted).ana.away == wanted


def test_a_training_that_is_cleared_goes_back_to_what_it_would_be():
    game = Game(training={"threads": "adept", "sight": "master", "lore": "master"})
    game.do("edit_hero", training={"sight": None, "lore": None, "taste": "trained"})
    assert [game.ana.trained(each) for each in ("sight", "lore", "taste")] == [
        "adept",
        "untrained",
        "trained",
    ]
    assert game.ana.training["lore"] == "untrained"


def test_a_hero_who_is_over_the_reserve_limit_gains_no_more():
    game = Game(rules={"reserve_limit": {"momentum": 1}}, bag={"momentum": 2, "potential": 1})
    game.refuses("at most 1 Momentum", "gain", liftable=True, token="momentum")


def test_a_replaced_thread_gives_one_seedling_however_often_it_is_drawn():
    rules = {"replaced_goes_back": True}
    game = Game(rules=rules, bag={"dalo": 1, "potential": 1}, redraws=1).perform("threads", "dalo")
    game.do("flip", slot=0).do("redraw", slot=0, token="potential")
    assert game.ana.performance.gave_seedling == {"dalo": 1}
    game.do("draw", token="dalo", face="back")
    assert (game.seedlings, game.ana.performance.gave_seedling) == (1, {})


def test_a_second_copy_of_that_thread_gives_its_own():
    game = Game(rules={"replaced_goes_back": True}, bag={"dalo": 2, "potential": 1}, redraws=1)
    game.perform("threads", "dalo").do("flip", slot=0).do("redraw", slot=0, token="potential")
    assert game.do("draw", token="dalo", face="back").seedlings == 2
    assert game.do("draw", token="dalo", face="back").seedlings == 2


@pytest.mark.parametrize(("token", "face"), [("dalo", "front"), ("order", "back")])
def test_a_replaced_token_that_gave_no_seedling_is_not_remembered(token, face):
    game = Game(rules={"replaced_goes_back": True}, bag={token: 1, "potential": 1}, redraws=1)
    game.perform("lore").do("draw", token=token, face=face).do("redraw", slot=0, token="potential")
    assert game.ana.performance.gave_seedling == {}


@pytest.mark.parametrize(("target", "outcome"), [(None, None), (2, "success"), (3, "failure")])
def test_the_outcome_that_a_total_suggests(target, outcome):
    game = Game(bag={"stories": 1})
    assert suggested_outcome(game.ana, game.table.tokens) is None
    game.perform("lore", "stories", target=target)
    assert suggested_outcome(game.ana, game.table.tokens) == outcome


@pytest.mark.parametrize(("name", "warns"), [("BO", True), ("Al", False), ("Cy", False)])
def test_a_second_hero_of_one_name_is_pointed_out(name, warns):
    game = Game(BO).do("add_hero", sheet={"id": "new", "name": name})
    assert ("Another hero here has that name too." in game.said) == warns


def test_a_copy_gets_an_id_of_ten_digits():
    game = Game()
    game.dice = Loaded(16**10 - 1)
    assert game.do("duplicate_hero").table.heroes[1].id == "ffffffffff"


def test_a_returning_hero_brings_back_only_the_deleted_tokens_that_they_hold():
    kinds = [BONE, {"id": "ash", "name": "Ash"}, {"id": "elm", "name": "Elm"}, {"id": "oak", "name": "Oak"}]
    home = Game(table={"custom_tokens": kinds}, bag={"ash": 1, "oak": 1})
    here = Game(table={"custom_tokens": [BONE, kinds[3]]})
    ours, theirs = (created(game.table).document.copy() for game in (here, home))
    assert [each.id for each in with_hero(ours, theirs, home.ana).table.custom_tokens] == [
        "bone",
        "oak",
        "ash",
    ]


def test_the_tokens_that_an_import_defines_are_set_up_and_no_part_of_the_story():
    home = Game(table={"custom_tokens": [BONE]}, name="Cy", bag={"bone": 1})
    *_, rules = Game().play(importing.arrival(home.table, home.table.heroes[0])).lines
    assert "Bone" in rules.text and rules.aside and rules.setup


def test_an_import_leaves_the_other_heroes_suggestions_and_replaces_its_own():
    held = {"bag": {"momentum": 1}}
    game = Game(BO | held, {"name": "Cy", **held}, **held).do("full_rest")
    game.do("import_hero", sheet={"id": "bo", "name": "Bo"}, if_present="replace")
    assert game.tray == {("ana", "momentum"): 1, ("cy", "momentum"): 1}


def test_a_strangers_counter_that_shares_only_an_id_stays_apart():
    game = Game(table={"custom_counters": [{"id": "x", "name": "Debt"}]})
    stranger = {"name": "Cy", "counters": {"x": 2}}
    game.do("import_hero", sheet=stranger, custom_counters=[{"id": "x", "name": "Fame"}])
    assert [each.name for each in game.table.custom_counters] == ["Debt", "Fame"]


def test_a_note_on_a_token_goes_when_the_token_is_deleted():
    game = Game(table={"custom_tokens": [BONE]}, reserve_notes={"bone": "The crypt", "order": "The oath"})
    assert game.do("set_house_rules", custom_tokens=[]).ana.reserve_notes == {"order": "The oath"}


def test_a_token_that_was_hidden_by_hand_stays_so_though_a_hero_has_it():
    game = Game(table={"custom_tokens": [BONE | {"hidden": True}]}, bag={"bone": 1, "potential": 1})
    assert game.do("gain", token="order").table.custom_tokens[0].hidden


def test_a_moments_new_target_reaches_only_the_draws_that_are_in_it():
    game = Game(BO, {"name": "Cy"}).do("set_moment", target=2).perform("lore")
    game.do("begin_performance", hero="bo", pathway="lore", stage=None)
    game.play(*changing_terms(game.table, target=5))
    assert (game.ana.performance.target, game.bo.performance.target) == (5, None)


def test_a_foe_draws_at_least_one_token():
    with pytest.raises(Refusal, match="at least 1"):
        act("draw_from", bag="foe", count=0)


def test_a_gift_may_fill_a_purse_to_its_limit_and_no_further():
    game = Game(
        BO | {"items": [{"name": "Coins", "count": limits.ITEM_COUNT - 2}]},
        items=[{"name": "Coins", "count": 3}],
    )
    game.refuses("at most", "give_item", item="Coins", to="bo", count=3)
    assert game.do("give_item", item="Coins", to="bo", count=2).bo.items[0].count == limits.ITEM_COUNT


@pytest.mark.parametrize(("order", "asks"), [(3, False), (4, True)])
def test_there_is_a_choice_of_payment_only_if_something_would_be_left(order, asks):
    rite = {"name": "Rite", "spends": {"order": 1}, "spends_any": {"sanction": 3}}
    game = Game(bag={"order": order, "chaos": 1}, abilities=[rite])
    assert is_a_choice(game.ana, game.ana.abilities[0], []) == asks


@pytest.mark.parametrize(("uses", "tells"), [(1, False), (2, True)])
def test_the_uses_left_are_told_only_where_there_are_several(uses, tells):
    game = Game(abilities=[{"name": "Rite", "once_per": "day", "uses": uses}]).do(
        "use_ability", ability="Rite"
    )
    assert ("left" in game.said) == tells


def test_one_seedling_is_singular():
    game = Game(abilities=[{"name": "Rite", "counters": {"wither_seedlings": 1, "fatigue": 1}}])
    assert set(counter_changes(game.table.ruleset, game.ana.abilities[0])) == {
        "+1 Wither Seedling",
        "+1 Fatigue",
    }


@pytest.mark.parametrize(("pathway", "average"), [("influence", 1.5), ("lore", 2.5), ("prowess", 2)])
def test_a_forecast_counts_the_drawn_tokens_by_the_pathway_that_it_is_asked_for(pathway, average):
    game = Game(bag={"stories": 1, "momentum": 1, "potential": 1}).perform("skill", "stories")
    assert forecast(game.table, game.ana, pathway, 1).average == average


@pytest.mark.parametrize(("draws", "risk"), [(1, Fraction(1, 2)), (2, Fraction(3, 4)), (3, Fraction(7, 8))])
def test_the_risk_of_a_seedling_from_a_bag_of_threads(draws, risk):
    game = Game(rules={"random_face": True}, bag={"dalo": 3})
    assert forecast_with_risk(game.table, game.ana, "threads", draws).seedling == risk


@pytest.mark.parametrize(("target", "chance"), [(1, 1), (2, 1), (3, 0)])
def test_with_nothing_to_draw_the_bonus_decides(target, chance):
    game = Game().perform("lore").do("add_bonus", amount=2)
    assert chance_with_redraw(game.table, game.ana, "lore", 0, target, 100) == chance


def test_a_preparation_stacks_up_to_the_limit():
    game = Game(items=[{"name": "Rope", "preparation": True, "count": limits.ITEM_COUNT - 1}])
    assert game.do("prepare", capability="skill", note="Rope").ana.items[0].count == limits.ITEM_COUNT
    game.refuses("at most 9,999 Rope", "prepare", capability="skill", note="Rope")


def test_a_last_result_goes_when_a_token_in_it_is_deleted():
    game = Game(table={"custom_tokens": [BONE]}, bag={"bone": 1, "potential": 1}).perform("lore", "bone")
    game.do("finish_performance", outcome="success").do("set_bag", bag={"potential": 1})
    assert game.ana.last_result
    assert game.do("set_house_rules", custom_tokens=[]).ana.last_result is None


def test_a_pathway_that_a_foe_draws_with_cannot_be_deleted():
    bags = [
        {"id": "fox", "name": "Fox", "tokens": {"potential": 2}, "pathway": "guile"},
        {"id": "ox", "name": "Ox", "tokens": {"potential": 2}},
    ]
    game = Game(table={"custom_pathways": [{"id": "guile", "name": "Guile"}], "bags": bags})
    game.refuses(r"the bag Fox\b(?!.*Ox)", "set_house_rules", custom_pathways=[])


def test_a_foe_that_got_its_tokens_back_has_no_past_draws():
    bags = [{"id": "fox", "name": "Fox", "tokens": {"potential": 2}}]
    game = Game(table={"bags": bags}).do("draw_from", bag="fox").do("put_back", bag="fox")
    assert (game.table.bags[0].drawn, game.table.bags[0].past_draws) == ((), 0)


def test_a_table_takes_no_foe_past_its_limit():
    game = Game(table={"bags": [{"id": f"b{n}", "name": f"Foe {n}"} for n in range(limits.KEEPER_BAGS - 1)]})
    game.do("duplicate_bag", bag="b0").refuses(str(limits.KEEPER_BAGS), "duplicate_bag", bag="b0")


def test_an_ability_lacks_the_whole_price_in_a_counter_that_the_hero_never_had():
    game = Game(
        table={"custom_counters": [{"id": "mana", "name": "Mana"}]},
        abilities=[{"name": "Bolt", "counters": {"mana": -2}}],
    )
    game.refuses("2 more Mana", "use_ability", liftable=True, ability="Bolt")


@pytest.mark.parametrize(
    ("recovers", "warning"),
    [
        ({"wear": -1}, "will do nothing: Wear is 0"),
        ({"wear": -1, "impact": -1}, "will do nothing: Wear and Impact are 0"),
        ({"wear": -1, "fatigue": -1}, ""),
    ],
)
def test_an_ability_with_nothing_to_recover_says_so(recovers, warning):
    game = Game(abilities=[{"name": "Mend", "counters": recovers}], **TIRED)
    assert wasted(game.table.ruleset, game.ana, game.ana.abilities[0]) == warning


def test_a_guest_keeps_as_many_redraws_as_the_supply_had():
    game = Game(table={"role": "guest"}).fail("advance").do("limit_award", supply=1)
    assert (game.ana.redraws, game.ana.last_result.earned) == (1, 1)


def test_a_bags_average_counts_each_face_that_may_come_up():
    game = Game(bag={"dalo": 1, "potential": 1}, rules={"random_face": True})
    # The Thread is worth 2 or 0, and the Potential 0 on either side.
    assert game.perform("threads", "potential").ana.performance.average == 0.5
