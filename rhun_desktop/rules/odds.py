"""Exact odds. Nothing is sampled: every hand is counted, with whole numbers."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rhun_desktop.model.faults import shown
from rhun_desktop.model.fields import fold
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import TRAININGS, Pathway
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.engine import refusal
from rhun_desktop.rules.refusal import Refusal

Distribution = dict[int, Fraction]
Faces = tuple[int, ...]  # what a token is worth on each face that it may land on, rising
Groups = tuple[tuple[Faces, int], ...]  # like tokens, and how many there are


class Forecast(NamedTuple):
    totals: Distribution
    seedling: Fraction = Fraction(0)  # the chance of at least one

    def reaching(self, target: int) -> Fraction:
        return sum((chance for total, chance in self.totals.items() if total >= target), Fraction(0))

    @property
    def average(self) -> float:
        return sum(total * float(chance) for total, chance in self.totals.items())


def totals(table: Table, bag: Mapping[str, int], pathway: Pathway, draws: int) -> Distribution:
    """Each possible total of `draws` tokens from `bag`, rising, with its chance."""
    return dict(count_hands(groups_in(table, bag, pathway, draws), draws)) if draws else {0: Fraction(1)}


def groups_in(table: Table, bag: Mapping[str, int], pathway: Pathway, draws: int) -> Groups:
    """Refuses a bag that is too small for `draws`."""
    if draws > (size := sum(bag.values())):
        raise Refusal(f"The bag holds {counted(size, 'token')}, too few for {counted(draws, 'draw')}.")
    groups: dict[Faces, int] = {}
    for token, count in bag.items():
        faces = faces_of(table, token, pathway)
        groups[faces] = groups.get(faces, 0) + count
    return tuple(sorted(groups.items()))


def faces_of(table: Table, token_id: str, pathway: Pathway) -> Faces:
    token = table.tokens[token_id]
    front = token.versatility(pathway)
    if not table.house_rules.random_face:
        return (front,)
    return tuple(sorted((front, token.versatility(pathway, "back"))))


def pathway_called(table: Table, name: str) -> Pathway:
    pathway = fold(name)
    if not isinstance(pathway, str) or pathway not in table.ruleset.pathways:
        raise Refusal(f"There is no Pathway called {shown(name)}.")
    return pathway


def whole_bag(table: Table, hero_id: str, pathway_name: str, draws: int) -> Distribution:
    pathway = pathway_called(table, pathway_name)
    if draws < 0:
        raise Refusal("The number of draws cannot be negative.")
    return forecast(table, hero_at(table, hero_id).but(performance=None), pathway, draws).totals


def forecast(table: Table, hero: Hero, pathway: Pathway, draws: int) -> Forecast:
    """Where the total stands after `draws` more tokens, counting those already drawn."""
    if hero.performance and hero.performance.pathway != pathway:
        hero = hero.but(performance=hero.performance.but(pathway=pathway))
    so_far = hero.versatility(table.tokens) if hero.performance else hero.passive_bonus(pathway)
    chances = totals(table, hero.undrawn(), pathway, draws)
    return Forecast({so_far + total: chance for total, chance in chances.items()})


def forecast_with_risk(table: Table, hero: Hero, pathway: Pathway, draws: int) -> Forecast:
    totals = forecast(table, hero, pathway, draws).totals
    return Forecast(totals, _seedling_risk(table, hero.undrawn(), hero.performance, draws))


def best_pathway(table: Table, hero: Hero, draws: int, target: int) -> tuple[Pathway, Fraction]:
    """From the whole bag, the Pathway likeliest to reach the target. Of equals, the better trained."""
    hero = hero.but(performance=None)
    draws = min(draws, sum(hero.bag.values()))
    chances = {each: forecast(table, hero, each, draws).reaching(target) for each in table.ruleset.pathways}
    best = max(chances, key=lambda each: (chances[each], TRAININGS.index(hero.trained(each))))
    return best, chances[best]


def best_chances(table: Table, hero: Hero, draws: int) -> list[Fraction]:
    """From the whole bag with the best Pathway for each, the chance of 1 or more, 2 or more, and so on."""
    hero = hero.but(performance=None)
    best: dict[int, Fraction] = {}
    for pathway in table.ruleset.pathways:
        totals, chance = forecast(table, hero, pathway, draws).totals, Fraction(0)
        for target in range(max(totals), 0, -1):
            chance += totals.get(target, 0)
            best[target] = max(chance, best.get(target, chance))
    return [best[target] for target in sorted(best)]


def redraw_forecast(table: Table, hero: Hero, slot: int, more: int = 0) -> Forecast:
    """Where the total stands if that token is redrawn and `more` follow."""
    now = hero.performance
    assert now
    old = now.drawn[slot]
    bag = added(hero.undrawn(), old.token, 1 if table.house_rules.replaced_goes_back else 0)
    kept = hero.versatility(table.tokens) - now.worth_of(old, table.tokens)
    draws = min(more + 1, sum(bag.values()))
    chances = {kept + total: chance for total, chance in totals(table, bag, now.pathway, draws).items()}
    return Forecast(chances, _seedling_risk(table, bag, now, draws))


def redraw_chances(table: Table, hero: Hero, more: int) -> dict[int, Fraction]:
    """By slot, the chance of the target if that token were redrawn and `more` were still to come."""
    performance = hero.performance
    if not performance or performance.target is None:
        return {}
    chances: dict[int, Fraction] = {}
    alike: dict[tuple[str, str], Fraction | None] = {}
    for slot, drawn in enumerate(performance.drawn):
        if drawn.spent or drawn.replacement:
            continue
        key = (drawn.token, drawn.face)
        if key not in alike and refusal(table, actions.Redraw(hero=hero.id, slot=slot)):
            alike[key] = None
        if key not in alike:
            alike[key] = redraw_forecast(table, hero, slot, more).reaching(performance.target)
        if (chance := alike[key]) is not None:
            chances[slot] = chance
    return chances


@lru_cache(maxsize=1024)
def count_hands(groups: Groups, draws: int) -> tuple[tuple[int, Fraction], ...]:
    """Each possible total of `draws` tokens from `groups`, rising, with its chance.

    `ways[n]` is a polynomial whose term x^t counts the hands of n tokens that total t. Each is packed into
    one integer, `width` bits a term, so that multiplying polynomials is multiplying integers. A group whose
    tokens land on one face joins all at once; the others join token by token.
    """
    left = sum(count for _, count in groups)
    hands = comb(left, draws) * len(groups[0][0]) ** draws
    width = hands.bit_length()
    lowest = min(min(faces) for faces, _ in groups)
    ways = [1] + [0] * draws
    for faces, count in groups:
        shifts = [width * (worth - lowest) for worth in faces]
        # Hands too small to be filled from the tokens that are left no longer matter.
        if len(set(faces)) == 1:
            left -= count
            picks = [comb(count, n) * len(faces) ** n for n in range(min(count, draws) + 1)]
            for size in range(draws, max(0, draws - left - 1), -1):
                for n in range(1, min(count, size) + 1):
                    if ways[size - n]:
                        ways[size] += (ways[size - n] * picks[n]) << (shifts[0] * n)
            continue
        for _ in range(count):
            left -= 1
            for size in range(draws, max(0, draws - left - 1), -1):
                for shift in shifts:
                    ways[size] += ways[size - 1] << shift
    packed = ways[draws]
    total = lowest * draws
    found = []
    while packed:
        if number := packed & ((1 << width) - 1):
            found.append((total, Fraction(number, hands)))
        packed >>= width
        total += 1
    return tuple(found)


def _seedling_risk(
    table: Table, bag: Mapping[str, int], performance: Performance | None, draws: int
) -> Fraction:
    if not table.house_rules.random_face:
        return Fraction(0)
    gave = performance.gave_seedling if performance else {}
    risky = sum(max(0, n - gave.get(token, 0)) for token, n in bag.items() if table.tokens[token].corrupts)
    size = sum(bag.values())
    safe = sum(Fraction(comb(risky, n) * comb(size - risky, draws - n), 2**n) for n in range(draws + 1))
    return 1 - Fraction(safe) / comb(size, draws)


def best_redraw(table: Table, performance: Performance, chances: Mapping[int, Fraction]) -> int | None:
    """The slot most worth redrawing: by its chance of the target, and else by how little it is worth."""

    def rank(slot: int) -> tuple[bool, Fraction, int]:
        drawn = performance.drawn[slot]
        is_final = drawn.spent or drawn.replacement
        return is_final, -chances.get(slot, Fraction(0)), performance.worth_of(drawn, table.tokens)

    return min(range(len(performance.drawn)), key=rank, default=None)
