"""How hard a target is for a party. These are our aids, and no rule of the book."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Stage
from rhun_desktop.rules.actions import RecordPerformance
from rhun_desktop.rules.engine import trial

DIFFICULTIES = {
    "Easy": Fraction(3, 4),
    "Fair": Fraction(1, 2),
    "Hard": Fraction(1, 4),
}  # the heroes' mean chance


def targets_for(chances: Sequence[Sequence[Fraction]]) -> dict[str, tuple[int, Fraction]]:
    """From each hero's chance of 1, 2, 3 and so on: a fair target, between an easy and a hard one.

    Each comes with the heroes' mean chance of it. One that no hero can reach is left out.
    """
    means = [sum(each, Fraction(0)) / len(chances) for each in zip_longest(*chances, fillvalue=Fraction(0))]
    targets = list(enumerate(means, 1))

    def nearest(name: str, among: list[tuple[int, Fraction]]) -> dict[str, tuple[int, Fraction]]:
        return {name: min(among, key=lambda each: abs(each[1] - DIFFICULTIES[name]))} if among else {}

    if not (fair := nearest("Fair", targets)):
        return {}
    target, _ = fair["Fair"]
    return nearest("Easy", targets[: target - 1]) | fair | nearest("Hard", targets[target:])


def redraws_taken(table: Table, stage: Stage, chances: Sequence[tuple[Hero, Fraction]]) -> Fraction:
    """From the supply, on average, if each of these heroes draws once with that chance."""
    taken = {0: Fraction(1)}
    for hero, chance in chances:
        alone = table.but(heroes=(hero.but(performance=None),), moment=None, suggestions=())
        failed = trial(alone, RecordPerformance(hero=hero.id, outcome="failure", stage=stage))
        after = defaultdict[int, Fraction](Fraction)
        for so_far, share in taken.items():
            after[so_far] += share * chance
            after[so_far + failed.heroes[0].redraws - hero.redraws] += share * (1 - chance)
        taken = after
    supply = max(taken) if table.supply is None else table.supply
    return sum((min(number, supply) * share for number, share in taken.items()), Fraction(0))
