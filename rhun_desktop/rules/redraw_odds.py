"""The chance of a target before the draw, if the best single Redraw is spent on a hand that falls short."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Pathway
from rhun_desktop.rules.odds import Groups, groups_in

# A token of the hand: the worth that it shows, and all of its faces.
Landed = tuple[int, tuple[int, ...]]


def chance_with_redraw(
    table: Table, hero: Hero, pathway: Pathway, draws: int, target: int, most_hands: int
) -> Fraction | None:
    """Before any token is drawn. None if there are more than `most_hands` different hands to go through."""
    groups = groups_in(table, hero.undrawn(), pathway, draws)
    kinds = sum(len(set(faces)) for faces, _ in groups)
    if draws and comb(draws + kinds - 1, draws) > most_hands:
        return None
    bonus = hero.passive_bonus(pathway) + (hero.performance.bonus if hero.performance else 0)
    if not draws:
        return Fraction(bonus >= target)
    return _chance(groups, draws, target - bonus, table.house_rules.replaced_goes_back)


@lru_cache(maxsize=64)
def _chance(groups: Groups, draws: int, target: int, goes_back: bool) -> Fraction:
    size = sum(count for _, count in groups)
    sides = len(groups[0][0])
    replacements = max(1, (size - draws + goes_back) * sides)  # each face of each token that could come

    @cache
    def in_bag(need: int) -> int:
        return sum(count * _reaching(faces, need) for faces, count in groups)

    def saving(hand: tuple[Landed, ...], short: int, replaced: Landed) -> int:
        """How many of the replacements for that token would reach the target."""
        need = short + replaced[0]
        out = sum(_reaching(faces, need) for _, faces in hand)
        return in_bag(need) - out + (_reaching(replaced[1], need) if goes_back else 0)

    good = 0
    for hand, ways in _hands(groups, draws):
        short = target - sum(worth for worth, _ in hand)
        if short <= 0:
            good += ways * replacements
        else:
            # A token that goes back may come again on its other face. Otherwise the lowest is the best.
            candidates = set(hand) if goes_back and sides > 1 else {min(hand)}
            good += ways * max(saving(hand, short, each) for each in candidates)
    return Fraction(good, comb(size, draws) * sides**draws * replacements)


@lru_cache(maxsize=4096)
def _reaching(faces: tuple[int, ...], need: int) -> int:
    return sum(worth >= need for worth in faces)


def _hands(groups: Groups, draws: int) -> Iterator[tuple[tuple[Landed, ...], int]]:
    """Each different hand, with the number of ways in which it can come."""
    if not draws:
        yield (), 1
    elif groups:
        (faces, count), others = groups[0], groups[1:]
        for taken in range(0 if others else draws, min(count, draws) + 1):
            landings = Counter[tuple[Landed, ...]]()
            for backs in range(taken + 1 if len(faces) > 1 else 1):
                landed = ((faces[0], faces),) * (taken - backs) + ((faces[-1], faces),) * backs
                landings[landed] += comb(count, taken) * comb(taken, backs)
            for rest, rest_ways in _hands(others, draws - taken):
                for landed, ways in landings.items():
                    yield landed + rest, ways * rest_ways
