"""The planner against brute force, which tries every Gain and Link in every order through the rules."""

import os
import random
from fractions import Fraction

import pytest

from rhun_desktop.model import limits
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import SENSES, TRAININGS
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import play, trial
from rhun_desktop.rules.odds import forecast
from rhun_desktop.rules.planner import plan
from rhun_desktop.rules.refusal import Refusal

PATHWAYS = ("lore", "threads", "divinity", "skill")


def table_with(hero, **more):
    return Table.model_validate({"heroes": [{"name": "Ana", **hero}], **more})


def some_table(pick):
    def worth():
        return pick.randint(-1, 4)

    tokens = [
        {"id": f"t{n}", "name": f"T{n}", "worth": worth(), "pathway_worth": worth(), "back_worth": worth()}
        | {"pathways": [pick.choice(PATHWAYS)]}
        for n in range(pick.randrange(5))
    ]
    reserve = ["stories", "order", "dalo", "jatu", *(each["id"] for each in tokens)]
    rules = {
        "random_face": pick.random() < 0.4,
        "potential_worth": pick.choice([0, 0, 0, 1, -1]),
        "reserve_limit": {each: pick.randrange(3) for each in reserve if pick.random() < 0.4},
        "potential_for": {each: "spark" for each in reserve if pick.random() < 0.25},
    }
    spark = {"id": "spark", "name": "Spark", "reserve": False, "worth": pick.choice([0, 0, 1])}
    hero = {
        "bag": {"potential": pick.randint(1, 3), "spark": pick.randrange(2), pick.choice(reserve): 2},
        "training": {each: pick.choice(TRAININGS) for each in (*PATHWAYS, "touch") if pick.random() < 0.7},
        "senses": pick.sample(SENSES, pick.randrange(3)),
        "link": pick.random() < 0.2,
        "abilities": [{"name": "Keen", "passive": True, "bonus": 1}] * (pick.random() < 0.2),
    }
    return table_with(hero, custom_tokens=[*tokens, spark], house_rules=rules)


def chance(table, pathway, draws, target):
    return forecast(table, table.heroes[0], pathway, draws).reaching(target)


def brute_force(table, *terms):
    """Fatigue, chance and the number of actions, for each line of the plan."""
    moves = [
        a.EstablishLink(hero="ana"),
        *(a.Gain(hero="ana", token=each.id) for each in table.ruleset.reserve),
    ]
    found, tables, steps = [], [table], 0
    while tables:
        found += [(each.heroes[0].counters["fatigue"], -chance(each, *terms), steps) for each in tables]
        following = {}
        for each in tables:
            for move in moves:
                try:
                    after = trial(each, move)
                except Refusal:
                    continue
                following[frozenset(after.heroes[0].bag.items()), after.heroes[0].link] = after
        tables, steps = list(following.values()), steps + 1
    lines = []
    for fatigue, minus_chance, steps in sorted(found):
        if not lines or -minus_chance > lines[-1][1]:
            lines.append((fatigue, -minus_chance, steps))
    return lines


@pytest.mark.parametrize("seed", range(int(os.environ.get("RHUN_PLANS", "40"))))
def test_a_plan_is_what_brute_force_finds_and_its_actions_do_what_it_says(seed):
    pick = random.Random(seed)
    table, pathway, draws = some_table(pick), pick.choice(PATHWAYS), pick.randint(1, 3)
    if pick.random() < 0.25 and draws < 3:
        begun = a.BeginPerformance(hero="ana", pathway=pathway), a.Draw(hero="ana")
        table = play(table, *begun, dice=pick).table
    terms = pathway, draws, pick.randint(1, 3 * draws)
    buys = plan(table, "ana", *terms)
    assert [(each.fatigue, each.chance, len(each.actions)) for each in buys] == brute_force(table, *terms)
    for buy in buys:
        after = play(table, *buy.actions).table
        assert (after.heroes[0].counters["fatigue"], chance(after, *terms)) == buy[:2]


def test_it_sees_that_a_link_and_two_threads_are_the_better_buy():
    table = table_with({"bag": {"potential": 4}, "training": {"threads": "adept"}, "senses": ["sight"]})
    link, jatu = a.EstablishLink(hero="ana"), a.Gain(hero="ana", token="jatu")
    assert plan(table, "ana", "lore", 2, 2)[:2] == [
        (0, 0, ()),
        (3, Fraction(1, 2), (a.Gain(hero="ana", token="stories"),)),
    ]
    assert plan(table, "ana", "threads", 2, 4)[1] == (3, Fraction(1, 6), (link, jatu, jatu))


def test_free_gains_stop_once_they_add_nothing():
    table = table_with({"bag": {"potential": 9}, "training": {"lore": "master"}})
    assert plan(table, "ana", "lore", 3, 2) == [(0, 1, (a.Gain(hero="ana", token="stories"),) * 7)]


def test_no_buy_takes_fatigue_past_what_a_sheet_holds():
    table = table_with({"bag": {"potential": 9}, "counters": {"fatigue": limits.COUNTER - 4}})
    assert [each.fatigue for each in plan(table, "ana", "lore", 1, 2)] == [0, 3]


def test_too_many_bags_or_draws_are_refused():
    tokens = [{"id": f"t{n}", "name": f"T{n}", "worth": 9 - n, "back_worth": n} for n in range(5)]
    table = table_with({"bag": {"potential": 200}}, custom_tokens=tokens, house_rules={"random_face": True})
    with pytest.raises(Refusal, match="over 150,000 different bags"):
        plan(table, "ana", "lore", 3, 20)
    with pytest.raises(Refusal, match="0 to 20 tokens"):
        plan(table, "ana", "lore", 21, 20)
