"""Learn to play, by real clicks on whatever it points at."""

import os
import random

import pytest
from PySide6.QtWidgets import QAbstractButton, QSpinBox

from rhun_ui.present.lesson import STEPS
from rhun_ui.widgets.controls import close_menus
from rhun_ui.widgets.token_button import TokenButton
from tests.window.driver import controls, words


def asked(app):
    app.settle()
    return words(app.find("Lesson"))


def obey(app):
    """Do what the ring points at."""
    app.settle()
    app.settle()
    if not app.window.screens.lesson.ring.isVisible():
        app.click("Show me")
    ring = app.window.screens.lesson.ring
    control = ring.control
    assert ring.isVisible() and ring.geometry().contains(
        control.mapTo(ring.parentWidget(), control.visibleRegion().boundingRect().center())
    ), asked(app)
    if isinstance(control, QAbstractButton):
        app.click(control)
    elif isinstance(control, QSpinBox):
        app.enter(control.accessibleName(), 4)
    elif control.objectName() == "note":
        app.enter("Note", "Snow.")
    elif control.objectName() == "reserve":
        app.press("Ctrl+Shift+G", "Down", "Return")
    else:
        app.click(control.findChildren(TokenButton)[0])


def play_out(app, between=lambda: None):
    seen = []
    while "The end of the lesson" not in asked(app):
        seen.append(asked(app))
        assert len(seen) < 150, seen[-3:]
        obey(app)
        between()
    return seen


def begun(start, **look):
    app = start(**look)
    app.click("Learn to play")
    return app


@pytest.mark.parametrize("size", [(1366, 728), (800, 600)])
def test_the_lesson_is_played_to_its_end_by_clicking_what_it_points_at(start, size):
    app = begun(start, size=size)
    seen = play_out(app)
    assert [number for number in range(1, STEPS + 1) if f"{number} of 9" in str(seen)] == list(range(1, 10))
    assert len(seen) == 21 and all("arranged" in each for each in seen) and "(our ruling)" in str(seen)
    results = [line.facts for line in app.controller.document.journal if line.is_result]
    assert [(each.outcome, each.total) for each in results] == [
        ("success", 4),
        ("failure", 0),
        ("success", 4),
    ]
    assert app.hero("Wren").holds("jatu") and not app.hero("Wren").link
    app.click("Play on with Wren")
    assert "The end" not in app.words and not app.controller.arrange


@pytest.mark.parametrize("seed", range(int(os.environ.get("RHUN_LESSONS", "3"))))
def test_wrong_clicks_and_undo_do_not_break_it(start, seed):
    app, pick = begun(start, size=(1366, 728)), random.Random(seed)
    slips = []

    def slip():
        if len(slips) < 25 and pick.random() < 0.7:
            buttons = controls(app.window.screens.play, QAbstractButton)
            slips.append(pick.choice([each for each in buttons if each.isEnabled()] + [None] * 8))
            app.click(slips[-1]) if slips[-1] else app.controller.undo()
            while app.front is not app.window:
                app.front.close()
                app.settle()
            close_menus()

    play_out(app, slip)
    assert len(slips) > 4 and app.hero("Wren").holds("jatu")


def test_undo_goes_back_a_step_and_a_lost_hero_is_asked_for(start):
    app = begun(start)
    obey(app)
    obey(app)
    assert "3 of 9" in asked(app)
    app.click("Undo")
    assert "2 of 9" in asked(app)
    app.menu("Hero", "More", "Use a real bag")
    assert "Press Undo" in asked(app)
    obey(app)
    assert "2 of 9" in asked(app)


def test_it_is_left_and_resumed_also_after_quitting(start):
    app = begun(start)
    for _ in range(3):
        obey(app)
    before = asked(app)
    app.click("Leave")
    app.click("Resume the lesson")
    assert asked(app) == before
    app.window.close()
    app = start()
    assert asked(app) == before
    play_out(app)
    app.menu("File", "Close")
    app.click("Learn to play")
    assert "1 of 9" in asked(app)


def test_it_is_played_from_the_keyboard_alone(start):
    app = begun(start)
    for _ in range(21):
        app.press("Ctrl+Shift+L")
        if "target to 4" in asked(app):
            app.press("4", "Return")
        elif "Write a line" in asked(app):
            app.press("S", "Return")
        else:
            app.press("Space")
    assert "The end of the lesson" in asked(app)
