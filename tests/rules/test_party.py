"""Heroes join, leave, and travel between tables."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.rules import importing
from rhun_desktop.rules.differences import differences
from tests.support import Game, exported

OMEN = {"id": "omen", "name": "Omen", "worth": 1}


def names(game):
    return [hero.name for hero in game.table.heroes]


def visit(home, source, **decisions):
    return home.play(importing.arrival(source.table, source.ana).model_copy(update=decisions))


def host(*tokens, **table):
    return Game(name="Bo", table={"custom_tokens": tokens, **table})


def test_new_heroes_get_ids_of_their_own():
    game = Game().do("add_hero", sheet={"name": "Ana"}).do("add_hero", sheet={"name": "Ana"})
    assert len({hero.id for hero in game.table.heroes}) == 3
    game.refuses("already a hero with the id", "add_hero", sheet={"name": "Cy", "id": "ANA"})
    game.refuses("no token called “gold”", "add_hero", sheet={"name": "Cy", "bag": {"gold": 1}})


def test_a_full_table_seats_no_more():
    game = Game(*[{"name": "Extra"}] * (limits.HEROES - 1))
    game.refuses("seats at most", "add_hero", sheet={"name": "Cy"}).refuses("seats at most", "duplicate_hero")


def test_a_duplicate_has_the_sheet_but_not_the_name_or_the_open_performance():
    game = Game(bag={"order": 2}).perform("lore", "order").do("duplicate_hero")
    copy = game.table.heroes[1]
    assert (copy.name, copy.bag, copy.performance) == ("Ana (2)", {"order": 2}, None)


def test_heroes_can_be_reordered():
    game = Game({"name": "Bo"}, {"name": "Cy"}).do("move_hero", position=2)
    assert names(game) == ["Bo", "Cy", "Ana"]
    game.refuses("past the end", "move_hero", position=3)


def test_a_removed_hero_leaves_the_tray_and_the_rest():
    game = Game({"name": "Bo"}, bag={"nari": 1}, counters={"fatigue": 1}).do("full_rest").do("remove_hero")
    assert (names(game), game.tray, game.table.rest.heroes, game.table.rest.tired) == (
        ["Bo"],
        {},
        ("bo",),
        (),
    )


def test_an_exported_hero_is_a_table_of_one_with_all_that_they_need():
    game = Game(
        {"name": "Bo", "bag": {"nari": 1}}, bag={"omen": 1, "nari": 2}, table={"custom_tokens": [OMEN]}
    )
    game.do("set_house_rules", house_rules={"potential_worth": 1}).do("full_rest")
    solo = exported(game.table)
    assert (solo.heroes[0].but(left_as=None), solo.title, solo.rest) == (game.ana, "Ana", None)
    assert (solo.house_rules.potential_worth, solo.tokens["omen"].name) == (1, "Omen")
    assert [(each.hero, each.count) for each in solo.suggestions] == [("ana", 2)]


def test_an_import_brings_tokens_counters_and_suggestions_but_not_clock_or_house_rules():
    custom = {"custom_tokens": [OMEN], "custom_counters": [{"id": "vel", "name": "Vel"}]}
    source = Game(bag={"omen": 1, "sere": 1}, counters={"vel": 2}, rules={"random_face": True}, table=custom)
    home = visit(host(), source.do("end_scene"))
    assert (home.ana, home.tray, home.table.counters["vel"]) == (source.ana, {("ana", "sere"): 1}, "Vel")
    assert (home.clock, home.table.house_rules.random_face) == ((1, "morning", 0, 0), False)


def test_a_hero_who_is_already_there_needs_a_decision():
    home, source = Game({"name": "Bo"}, bag={"nari": 1}).do("full_rest"), Game(bag={"order": 1}, redraws=2)
    differs = differences(home.table.ruleset, home.ana, source.ana)
    assert [each[:3] for each in differs] == [("Redraws", "0", "2"), ("Order", "0", "1"), ("Nari", "1", "0")]
    with pytest.raises(Refusal, match="already at the table"):
        visit(home, source)
    assert names(visit(home, source, if_present="keep_both")) == ["Ana", "Bo", "Ana (2)"]
    assert (visit(home, source, if_present="replace").table.heroes[0], home.tray) == (source.ana, {})


def test_a_replacing_sheet_without_a_bag_gets_the_tables_starting_bag():
    game = Game(bag={}, rules={"starting_potential": 4})
    assert game.do("import_hero", sheet={"name": "Ana"}, if_present="replace").ana.bag == {"potential": 4}


@pytest.mark.parametrize(
    ("choice", "defined", "held"),
    [
        ("ours", {"Omen": 1}, "omen"),
        ("theirs", {"Omen": 5}, "omen"),
        ("both", {"Omen": 1, "Omen (2)": 5}, "omen-2"),
    ],
)
def test_a_clash_of_definitions_is_never_settled_silently(choice, defined, held):
    source = Game(bag={"omen": 2}, table={"custom_tokens": [{**OMEN, "worth": 5}]}).perform("lore", "omen")
    with pytest.raises(Refusal, match="define Omen differently"):
        visit(host(OMEN), source)
    home = visit(host(OMEN), source, clashes={"omen": choice})
    assert {token.name: token.worth for token in home.table.custom_tokens} == defined
    assert (home.ana.bag, home.drawn) == ({held: 2}, [held])


def test_the_same_definition_under_another_id_is_the_same_token():
    source = Game(bag={"sign": 2}, table={"custom_tokens": [{**OMEN, "id": "sign"}]})
    assert visit(host(OMEN), source).ana.bag == {"omen": 2}


def test_two_of_their_tokens_never_merge_into_one_of_ours():
    theirs = [{**OMEN, "id": "sign"}, {"id": "omen", "name": "Curse", "worth": -3}]
    home = visit(host(OMEN), Game(bag={"sign": 1, "omen": 2}, table={"custom_tokens": theirs}))
    assert {home.table.tokens[token].name: n for token, n in home.ana.bag.items()} == {"Omen": 1, "Curse": 2}


def test_keeping_both_of_a_token_with_the_longest_id_stays_within_the_limit():
    longest = "x" * limits.ID
    source = Game(bag={longest: 1}, table={"custom_tokens": [{"id": longest, "name": "Omen", "worth": 5}]})
    home = visit(host({**OMEN, "id": longest}), source, clashes={longest: "both"})
    assert list(home.ana.bag) == ["x" * (limits.ID - 4) + "-2"]


def test_counters_are_matched_by_name():
    theirs = [{"id": "a", "name": "Luck"}, {"id": "b", "name": "vel"}]
    source = Game(counters={"a": 1, "b": 2}, table={"custom_counters": theirs})
    home = visit(host(custom_counters=[{"id": "a", "name": "Vel"}]), source)
    assert {home.table.counters[key]: n for key, n in home.ana.counters.items() if n} == {"Luck": 1, "Vel": 2}


def test_ability_costs_follow_tokens_and_counters_that_have_other_ids_here():
    theirs = {"custom_tokens": [{**OMEN, "id": "sign"}], "custom_counters": [{"id": "v", "name": "Vel"}]}
    ability = {"name": "A", "spends": {"sign": 2}, "counters": {"v": 1}}
    home = host(OMEN, {"id": "sign", "name": "Luck"}, custom_counters=[{"id": "vel", "name": "Vel"}])
    [arrived] = visit(home, Game(abilities=[ability], table=theirs)).ana.abilities
    assert (arrived.spends, arrived.counters) == ({"omen": 2}, {"vel": 1})


def test_reserve_limits_follow_a_token_that_has_another_id_here():
    source = Game(rules={"reserve_limit": {"sign": 2}}, table={"custom_tokens": [{**OMEN, "id": "sign"}]})
    home = host(OMEN, {"id": "sign", "name": "Luck"})
    home.play(importing.taking_rules(home.table, source.table))
    assert home.table.house_rules.reserve_limit == {"omen": 2}


def replace_ana(home, source):
    arrival = importing.arrival(source.table, source.ana)
    return home.play(arrival.model_copy(update={"if_present": "replace"}))


def test_a_bag_that_is_kept_keeps_its_swaps_and_expiries():
    home = Game(bag={"nari": 2}, real_bag=True, swaps={"nari": 1}, counters={"wear": 1}).do("full_rest")
    source = Game(bag={"nari": 3}, real_bag=True, notes="new")
    rows = {"bag": "ours", "counters.wear": "ours", "notes": "theirs"}
    arrival = importing.arrival(source.table, source.ana)
    home.play(arrival.model_copy(update={"if_present": "merge", "rows": rows}))
    assert (home.ana.bag, home.ana.swaps, home.tray) == ({"nari": 2}, {"nari": 1}, {("ana", "nari"): 2})
    assert (home.ana.notes, home.ana.counters["wear"]) == ("new", 1)
    assert home.said == "Ana is back, and the two sheets are now one."


def test_replacing_a_hero_whose_bag_differs_takes_the_new_bag_without_the_old_expiries():
    home = replace_ana(Game(bag={"nari": 2}).do("full_rest"), Game(bag={"nari": 3}))
    assert (home.ana.bag, home.tray) == ({"nari": 3}, {})
    assert home.said == "Ana is replaced by the imported sheet."


def test_replacing_a_hero_who_is_not_there_seats_them():
    assert names(replace_ana(host(), Game())) == ["Bo", "Ana"]
