"""A wrong outcome is put right afterwards, in the table and in the story."""

import pytest

from rhun_desktop.rules.results import correcting
from tests.support import Game, act, story


def outcomes(game):
    return [(each.stage, each.outcome, each.earned) for each in game.table.moment.results]


def test_a_success_corrected_to_a_failure_earns_its_redraws():
    game = Game().do("set_moment", stage="advance").do("record_performance", outcome="success")
    game.do("correct_outcome", outcome="failure")
    assert game.said == "Correction: Ana fails in Advance. Ana earns 2 Redraws and now holds 2 of 3."
    assert outcomes(game) == [("advance", "failure", 2)]
    assert (game.ana.last_result.outcome, game.ana.last_result.earned) == ("failure", 2)


@pytest.mark.parametrize(
    ("held", "supply", "after"), [(3, 9, (1, 11)), (1, 9, (0, 10)), (3, 11, (1, 12)), (0, 9, (0, 9))]
)
def test_a_failure_corrected_to_a_success_gives_back_what_is_still_held(held, supply, after):
    game = Game(rules={"redraw_supply": 12}).fail("advance")
    game.do("edit_hero", redraws=held).do("set_clock", supply=supply).do("correct_outcome", outcome="success")
    assert (game.ana.redraws, game.table.supply, game.ana.last_result.earned) == (*after, 0)


def test_outside_a_moment_a_failure_earns_nothing():
    game = Game().do("record_performance", outcome="success").do("correct_outcome", outcome="failure")
    assert (game.ana.last_result.outcome, game.ana.redraws) == ("failure", 0)


def test_an_earlier_stage_is_corrected_and_the_last_result_stays():
    game = Game().do("set_moment").fail("prepare").do("set_moment", stage="advance").fail("advance")
    game.do("correct_outcome", outcome="success", stage="prepare")
    assert outcomes(game) == [("prepare", "success", 0), ("advance", "failure", 2)]
    assert (game.ana.last_result.outcome, game.ana.redraws) == ("failure", 2)


def test_there_must_be_a_result_with_the_other_outcome():
    game = Game().refuses("no result to correct", "correct_outcome", outcome="success").fail("prepare")
    game.refuses("already a failure", "correct_outcome", outcome="failure")
    game.refuses(
        "no result in Prepare of an open Moment", "correct_outcome", outcome="success", stage="prepare"
    )


def test_the_story_tells_the_corrected_outcome_and_tally_until_that_is_undone(document):
    document.play(act("set_moment", name="The ford"), act("record_performance", outcome="failure"))
    document.play(act("record_performance", hero="bo", outcome="failure"), act("end_moment"))
    before = story(document)
    line = next(line for line in document.journal if line.is_result)
    document.play(correcting(document.table, line))
    assert story(document)[1:] == [
        "Ana succeeds in Prepare.",
        "Bo fails in Prepare.",
        "The ford ends: Prepare 1 success, 1 failure.",
    ]
    document.undo()
    assert story(document) == before


def test_only_a_result_that_the_table_still_knows_is_offered_for_correction(document):
    for _ in range(2):
        document.play(act("record_performance", outcome="success"))
    offered = [correcting(document.table, line) for line in document.journal]
    assert offered == [None, act("correct_outcome", outcome="failure", stage=None)]


def test_a_correction_retells_only_that_result_and_its_own_moment(document):
    def result(outcome, **keys):
        document.play(act("record_performance", outcome=outcome, **keys))

    document.play(act("set_moment", name="The ford"))
    result("success")
    result("success", hero="bo")
    document.play(act("end_moment"))
    document.play(act("set_moment", name="The gate"))
    result("failure", hero="bo")
    document.play(act("end_moment"))
    document.play(act("correct_outcome", outcome="failure"))
    assert [line for line in story(document) if "begins" not in line] == [
        "Ana fails in Prepare.",
        "Bo succeeds in Prepare.",
        "The ford ends: Prepare 1 success, 1 failure.",
        "Bo fails in Prepare.",
        "The gate ends: Prepare 1 failure.",
    ]


def test_a_tally_can_be_corrected_to_nothing_and_back(document):
    document.play(act("set_moment", name="The ford"), act("record_performance", outcome="success"))
    document.play(act("end_moment"))
    before = story(document)
    document.play(act("correct_outcome", outcome="failure"))
    assert story(document)[-1] == "The ford ends: Prepare 1 failure."
    document.play(act("correct_outcome", outcome="success"))
    assert story(document) == before
