"""Exact odds against independent counts, and the fairness of draws."""

import itertools
import random
from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest

from rhun_desktop import Refusal
from rhun_desktop.model.words import PATHWAYS
from rhun_desktop.rules import engine, odds
from tests.support import Game, act, file_text, python

TOKENS = ["potential", "momentum", "order", "balance", "dalo", "nari", "omen"]


def random_game(seed, size):
    pick = random.Random(seed)
    worths = {key: pick.randint(-9, 9) for key in ("worth", "pathway_worth", "back_worth")}
    rules = {
        **{key: pick.randint(-2, 2) for key in ("potential_worth", "corruption_worth", "plain_back_worth")},
        "random_face": seed % 2 == 1,
        "replaced_goes_back": seed % 4 >= 2,
    }
    omen = {"id": "omen", "name": "Omen", "pathways": pick.sample(PATHWAYS, 3), **worths}
    bag = Counter(pick.choices(TOKENS, k=size))
    return Game(bag=dict(bag), redraws=1, rules=rules, table={"custom_tokens": [omen]}), pick


class EveryRoll:
    """Dice that follow a path, and stop to say how many ways it goes on."""

    class Fork(Exception):
        pass

    def __init__(self, path):
        self.path = iter(path)

    def randrange(self, stop, /):
        if (number := next(self.path, None)) is None:
            raise self.Fork(stop)
        return number


def every_outcome(table, actions, path=(), chance=Fraction(1)):
    """Ana after `actions`, with its chance, for each way that the rules themselves can play them."""
    try:
        yield engine.play(table, *actions, dice=EveryRoll(path)).table.heroes[0], chance
    except EveryRoll.Fork as fork:
        for number in range(ways := fork.args[0]):
            yield from every_outcome(table, actions, (*path, number), chance / ways)


@pytest.mark.parametrize("seed", range(24))
def test_totals_match_counting_every_hand(seed):
    game, pick = random_game(seed, 7)
    pathway, table = pick.choice(PATHWAYS), game.table
    faces = ("front", "back") if table.house_rules.random_face else ("front",)
    tokens = Counter(game.ana.bag).elements()
    worths = [[table.tokens[token].versatility(pathway, face) for face in faces] for token in tokens]
    for draws in range(8):
        hands = itertools.combinations(worths, draws)
        counted = Counter(sum(sides) for hand in hands for sides in itertools.product(*hand))
        expected = [(total, Fraction(ways, counted.total())) for total, ways in sorted(counted.items())]
        assert list(odds.whole_bag(table, "ana", pathway, draws).items()) == expected


@pytest.mark.parametrize("seed", range(8))
def test_totals_match_icepool_for_large_bags(seed):
    game, pick = random_game(seed, 60)
    pathway, tokens, draws = pick.choice(PATHWAYS), game.table.tokens, 5
    hands = icepool.Deck(game.ana.bag).deal(draws).expand()

    def total(hand):
        faces = ("front", "back") if game.table.house_rules.random_face else ("front",)
        return sum(
            icepool.Die([tokens[token].versatility(pathway, face) for face in faces]) for token in hand
        )

    die = hands.map(total, star=False)
    expected = {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
    assert odds.whole_bag(game.table, "ana", pathway, draws) == expected


@pytest.mark.parametrize("seed", range(8))
def test_a_forecast_matches_playing_every_draw(seed):
    game, _ = random_game(seed, 5)
    game.do("set_bag", bag={**game.ana.bag, "jatu": 1}).perform("threads", "jatu").do("flip", slot=0)
    game.do("redraw", slot=0, token=next(iter(game.ana.bag)))
    totals, seedling = Counter(), 0
    for ana, chance in every_outcome(game.table, [act("draw", count=2)]):
        totals[ana.versatility(game.table.tokens)] += chance
        seedling += chance * (ana.counters["wither_seedlings"] > game.seedlings)
    forecast = odds.forecast_with_risk(game.table, game.ana, "threads", 2)
    assert (forecast.totals, forecast.seedling) == (totals, seedling)


@pytest.mark.parametrize("more", [0, 1])
@pytest.mark.parametrize("seed", range(8))
def test_redraw_chances_match_playing_every_redraw(seed, more):
    game, _ = random_game(seed, 6)
    game.perform("prowess", target=2).do("draw", count=2)
    expected = {}
    for slot in (0, 1):
        outcomes = every_outcome(game.table, [act("redraw", slot=slot), *[act("draw")] * more])
        expected[slot] = sum(p for ana, p in outcomes if ana.versatility(game.table.tokens) >= 2)
    assert odds.redraw_chances(game.table, game.ana, more) == expected


def test_only_tokens_that_can_be_redrawn_have_a_chance():
    game = Game(bag={"order": 2, "stories": 1, "potential": 1}, redraws=2)
    game.perform("lore", "order", "order", target=3).do("spend", token="order")
    assert odds.redraw_chances(game.table, game.ana, 0) == {1: Fraction(1, 2)}
    game.do("redraw", slot=1)
    assert odds.redraw_chances(game.table, game.ana, 0) == {}


def test_the_risk_of_a_seedling_in_a_small_case():
    game = Game(bag={"dalo": 2, "potential": 1}, rules={"random_face": True})
    assert odds.forecast_with_risk(game.table, game.ana, "lore", 2).seedling == Fraction(7, 12)


def test_more_draws_than_tokens_are_refused():
    with pytest.raises(Refusal, match="holds 10 tokens, too few for 11 draws"):
        odds.whole_bag(Game().table, "ana", "lore", 11)


def test_100_000_draws_come_out_as_often_as_they_should():
    """Each place in the draw order is counted apart, since a whole bag always gives the same tokens."""
    bag = {"potential": 10, "momentum": 5, "order": 3, "dalo": 1, "nari": 1}
    table = Game(bag=bag, rules={"random_face": True}).perform("lore").table
    dice, draw, rounds = random.Random(2026), act("draw", count=20), 5_000
    seen = Counter()
    for _ in range(rounds):
        drawn = engine.play(table, draw, dice=dice).table.heroes[0].performance.drawn
        seen.update((place, each.token, each.face) for place, each in enumerate(drawn))
    assert seen.total() == 100_000
    for place, token, face in itertools.product(range(20), bag, ("front", "back")):
        chance = bag[token] / 20 / 2
        assert abs(seen[place, token, face] - rounds * chance) < 4 * sqrt(rounds * chance * (1 - chance))


def test_two_launches_draw_differently(tmp_path):
    launch = """
import random, sys, rhun_desktop
random.seed(1)
begin = {"action": "begin_performance", "hero": "a", "pathway": "lore"}
print(rhun_desktop.apply(sys.argv[1], [begin, {"action": "draw", "hero": "a", "count": 60}])[1])
"""
    files = [tmp_path / "first.json", tmp_path / "second.json"]
    for file in files:
        file.write_text(file_text({"name": "A", "bag": {"order": 40, "dalo": 40}}))
    first, second = (python(launch, file).stdout for file in files)
    assert first.startswith("A draws")
    assert first != second
