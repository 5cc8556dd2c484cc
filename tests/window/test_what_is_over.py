"""Terms, results and draws that are over, look over."""

import pytest

from tests.support import act
from tests.window.driver import named, words

BO = {"name": "Bo"}
WORLD = {"id": "world", "name": "World", "tokens": {"chaos": 5}, "major_time": True}


@pytest.mark.parametrize("reopened", [False, True])
def test_terms_end_with_their_moment(play, start, reopened):
    app = play(table={"moment": {"target": 17, "draws": 5, "stage": "advance"}})
    app.click("Draw 5")
    app.click("End Moment")
    app.click("Failure")
    if reopened:
        app.wait_saved()
        app = start(app.file)
    app.click("Draw 3")
    assert (app.hero().performance.target, app.hero().performance.stage) == (None, None)


def test_a_card_sets_a_target_outside_a_moment_for_the_scene(play):
    app = play(BO)
    app.type("Target: Ana", 4)
    app.click("Draw: Ana")
    assert app.hero().performance.target == 4
    app.click("Failure: Ana")
    app.click("End Scene")
    assert app.find("Target: Ana").text() == "No target"


@pytest.mark.parametrize("ending", ["End Moment", "End Scene"])
def test_a_result_gives_way_when_its_moment_or_scene_ends(play, start, ending):
    app = play(BO, table={"moment": {"stage": "breakthrough"}})
    app.click("Draw: Ana")
    app.click("Failure: Ana")
    app.press("Ctrl+Shift+P")
    screen = app.window.side.player_screen
    assert "Failure" in words(app.row("Ana")) and "Failure" in words(screen)
    app.click(ending)
    assert "Failure" not in words(app.row("Ana")) + words(screen)
    app.wait_saved()
    again = start(app.file)
    again.click("Open: Ana")
    assert "Failure" not in words(again.view.performance) and again.hero().last_result.outcome == "failure"


def test_each_major_time_asks_for_its_own_draw(play):
    app = play(table={"bags": [WORLD]})
    app.controller.play(act("draw_from", bag="world"), *[act("advance_time")] * 6)
    for due in (2, 1):
        assert not named(app.window, "Chaos, drawn") and named(app.window, "Skip the draw")
        app.click("2 Major Times due" if due == 2 else "Major Time due")
        app.press("Ctrl+Shift+T")
        assert app.table.clock.major_due == due and "Draw from World first" in app.words
        app.click("Draw from World")
        assert len(named(app.window, "Chaos, drawn")) == 1
        app.click("Mark resolved")
    assert (app.table.clock.major_due, len(app.table.bags[0].drawn)) == (0, 3)


def test_an_undecided_draw_is_not_green_and_a_failure_says_why_it_earned_nothing(play):
    app = play()
    app.click("Draw 3")
    felt = app.view.performance.drawn.parentWidget()
    undecided = felt.grab().toImage().pixelColor(20, 20)
    assert undecided.blue() > undecided.green()
    app.click("Failure")
    assert "no Moment, so no Redraws" in words(felt) and "Only a failure in a Moment earns" in app.words
