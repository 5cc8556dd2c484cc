"""Keys and clicks do what was meant."""

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.window.driver import named

BO = {"name": "Bo"}
# A text field keeps these from the menus, on Linux or everywhere.
A_FIELDS_OWN = ("Ctrl+U", "Ctrl+E", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+Left", "Ctrl+Right", "Ctrl+Backspace")


def type_blindly(app, text):
    QTest.keyClicks(QApplication.focusWidget() or app.window, text)
    app.controller.typing.collect()


@pytest.mark.parametrize("button", ["End Scene", "Undo", "+ Minor Time", "Draw 3", "Fatigue, 0", "Redraws"])
@pytest.mark.parametrize("tabbed_to", [False, True])
def test_typing_after_a_click_changes_nothing(play, button, tabbed_to):
    app = play()
    app.press("Ctrl+T", "Ctrl+T")
    if tabbed_to:
        app.find("End Scene").setFocus()
    app.click(button, across=0.9)
    before = app.journal
    app.press("Space", "Return", "Space", "-")
    assert (app.journal, app.dialog) == (before, None)


@pytest.mark.parametrize("open_it", [lambda app: app.tab("Notebook"), lambda app: app.press("Ctrl+Shift+K")])
def test_opening_the_notes_after_adding_a_hero_puts_the_cursor_there(play, open_it):
    app = play(BO)
    app.press("Esc")
    app.menu("Table", "Add a hero")
    app.enter("Name", "Cy")
    app.window.activateWindow()
    app.settle()
    assert not isinstance(QApplication.focusWidget(), QAbstractButton)
    open_it(app)
    type_blindly(app, "the miller lied")
    assert (app.table.pages[0].text, len(app.table.heroes)) == ("the miller lied", 3)


@pytest.mark.parametrize("key", ["F4", "Ctrl+J"])
def test_opening_the_journal_puts_the_cursor_in_a_note(play, key):
    app = play()
    app.press(key)
    assert (app.dialog or app.window).focusWidget().accessibleName() == "Note"


@pytest.mark.parametrize(("others", "button"), [((), "Failure"), ((BO,), "Failure: Ana")])
def test_a_double_click_declares_once(play, others, button):
    app = play(*others, real_bag=True, table={"moment": {}})
    app.double_click(app.find(button))
    assert (len(app.table.moment.results), app.table.supply) == (1, 11)


@pytest.mark.parametrize(
    ("typed", "now"), [("-20", 1230), ("+5", 1255), ("20", 20), ("-2000", 0), ("100 - 1", 99)]
)
def test_a_sign_makes_a_typed_number_a_change(play, typed, now):
    app = play(counters={"wear": 1250})
    app.click("Wear, 1250")
    app.enter("Wear", typed)
    assert app.hero().counters["wear"] == now


def test_no_shortcut_is_a_key_that_a_text_field_keeps(play):
    shortcuts = [key for action in play().window.findChildren(QAction) for key in action.shortcuts()]
    assert shortcuts and not [key for key in A_FIELDS_OWN if QKeySequence(key) in shortcuts]


def test_the_tray_says_what_each_choice_will_do(play):
    app = play(bag={"potential": 6, "momentum": 3, "nari": 1})
    app.click("Full Rest")
    app.click("One by one")
    assert app.find("Return Ana’s Momentum").text() == "Return to Potential"
    assert named(app.window, "Return all 4 to Potential") and named(app.window, "Remove all 4 · bag 10 → 6")
    app.type("How many of Ana’s Momentum", 1)
    app.click("Remove all 2 · bag 10 → 8")
    assert sum(app.hero().bag.values()) == 8
