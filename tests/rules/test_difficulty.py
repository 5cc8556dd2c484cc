"""Easy, fair and hard targets, and the Redraws that a stage is likely to take."""

from fractions import Fraction

import pytest

from rhun_desktop.rules.difficulty import redraws_taken, targets_for
from tests.support import Game


def percent(*chances):
    return [Fraction(each, 100) for each in chances]


def test_each_target_is_the_one_nearest_to_its_mean_chance():
    strong, weak = percent(100, 100, 100, 90, 70, 50, 20), percent(100, 90, 80, 60, 30)
    assert targets_for([strong, weak]) == {
        "Easy": (4, Fraction(3, 4)),
        "Fair": (5, Fraction(1, 2)),
        "Hard": (6, Fraction(1, 4)),
    }


@pytest.mark.parametrize(
    ("chances", "targets"),
    [
        (percent(100, 70, 5), {"Easy": 1, "Fair": 2, "Hard": 3}),
        (percent(100, 30, 1), {"Easy": 1, "Fair": 2, "Hard": 3}),
        (percent(50, 10), {"Fair": 1, "Hard": 2}),
        (percent(100, 60), {"Easy": 1, "Fair": 2}),
        ([], {}),
    ],
)
def test_no_target_has_two_names(chances, targets):
    assert {name: target for name, (target, _) in targets_for([chances]).items()} == targets


@pytest.mark.parametrize(("supply", "taken"), [(9, Fraction(5, 4)), (1, Fraction(7, 8)), (0, 0)])
def test_failures_take_no_more_redraws_than_the_supply_has(supply, taken):
    game = Game({"name": "Bo"}, table={"supply": supply})
    chances = [(game.ana, Fraction(1, 2)), (game.bo, Fraction(1, 4))]
    assert redraws_taken(game.table, "prepare", chances) == taken
