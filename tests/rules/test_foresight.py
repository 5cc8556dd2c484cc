"""What a player can know before choosing, checked against playing it out."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from rhun_desktop.rules import actions
from rhun_desktop.rules.foresight import price_of
from rhun_desktop.rules.redraw_odds import chance_with_redraw
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.record import Luck, record_of
from tests.random_play import TOKENS, some_rules, some_tokens
from tests.support import Game, act


def by_brute_force(table, bag, pathway, draws, target):
    """Every hand on every face, and for a short one every slot with every replacement."""
    tokens = [table.tokens[each] for each in Counter(bag).elements()]
    faces = ("front", "back") if table.house_rules.random_face else ("front",)
    chances = []
    for hand, sides in product(combinations(range(len(tokens)), draws), product(faces, repeat=draws)):
        worths = [tokens[n].versatility(pathway, face) for n, face in zip(hand, sides, strict=True)]
        options = [Fraction(sum(worths) >= target)]
        for n, worth in zip(hand, worths, strict=True):
            back = table.house_rules.replaced_goes_back
            pool = [token for m, token in enumerate(tokens) if m not in hand or (back and m == n)]
            totals = [
                sum(worths) - worth + token.versatility(pathway, face) for token in pool for face in faces
            ]
            options.append(Fraction(sum(total >= target for total in totals), len(totals) or 1))
        chances.append(max(options))
    return sum(chances) / len(chances)


@pytest.mark.parametrize("seed", range(60))
def test_the_chance_with_a_redraw_is_exact(seed):
    pick = random.Random(seed)
    bag = Counter(pick.choices(TOKENS, k=pick.randint(3, 7)))
    rules = some_rules(pick) | {"token_changes": {}}
    passive = [{"name": "Gift", "passive": True, "bonus": 1}]
    game = Game(rules=rules, table={"custom_tokens": some_tokens(pick)}, bag=bag, abilities=passive)
    pathway, draws, target = pick.choice(["threads", "prowess"]), pick.randint(0, 3), pick.randint(1, 6)
    found = chance_with_redraw(game.table, game.ana, pathway, draws, target, 10_000)
    assert found == by_brute_force(game.table, bag, pathway, draws, target - 1)


def test_a_chance_that_would_take_too_long_is_not_guessed():
    game = Game(bag={"potential": 5, "order": 5, "momentum": 5})
    assert [chance_with_redraw(game.table, game.ana, "prowess", 3, 4, most) is None for most in (9, 10)] == [
        True,
        False,
    ]


def test_the_price_of_a_rest_includes_its_major_times():
    game = Game(
        {"name": "Bo", "bag": {"cora": 1}},
        bag={"momentum": 2, "chaos": 3},
        link=True,
        table={"clock": {"minor": 1}},
    )
    price = price_of(game.table, actions.FullRest())
    assert (price.at_once, price.major_times, price.links) == ({("ana", "momentum"): 2}, 2, ("ana",))
    assert (price.of("ana"), price.of("bo")) == ({"momentum": 2, "chaos": 2}, {"cora": 1})
    assert price_of(game.do("full_rest").table, actions.FullRest()).at_once == {}


def test_the_record_counts_what_stands(document):
    document.play(act("set_bag", bag={"stories": 1, "potential": 3}), act("set_moment", stage="advance"))
    for outcome in ("failure", "failure", "success"):
        document.play(act("begin_performance", pathway="lore"), act("draw", token="potential", count=2))
        if outcome == "success":
            document.play(act("redraw", slot=0, token="stories"))
        document.play(act("finish_performance", outcome=outcome))
    document.play(act("record_performance", outcome="failure"))
    document.play(act("correct_outcome", outcome="success"))
    document.play(act("award_redraw"))
    document.undo()
    record = record_of(Diary(document.journal), Selection())
    assert record.draws == (Luck(0, 1.0, False), Luck(0, 1.0, False), Luck(2, 1.0, True))
    assert (record.by_pathway, record.earned, record.spent) == ({"lore": (1, 3), None: (1, 1)}, 3, 1)
