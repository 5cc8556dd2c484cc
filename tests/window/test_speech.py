"""What a screen reader is given. `tools/listen.py` checks what Orca makes of it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from rhun_ui.art import theme
from rhun_ui.widgets.focus import tab_stops
from rhun_ui.widgets.speech import Announcer

BAG = {"momentum": 2, "potential": 10}


def heard(app, words):
    def said():
        assert any(words in crier.accessibleName() for crier in app.window.findChildren(Announcer))

    app.qtbot.waitUntil(said, timeout=2000)


def focused():
    return QApplication.focusWidget().accessibleName()


@pytest.mark.parametrize(
    "keys",
    [
        (),
        ("Ctrl+Shift+M", "Ctrl+Shift+F"),
        ("Ctrl+1", "Ctrl+D"),
        ("Ctrl+1", "F3"),
        ("Ctrl+K",),
        ("Ctrl+Shift+H",),
        ("Ctrl+P",),
    ],
)
def test_nothing_is_described_in_markup(start, keys):
    app = start(sample=True)
    app.press(*keys)
    for widget in app.window.findChildren(QWidget):
        description = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)
        assert "<qt>" not in description, widget.accessibleName() or widget
        assert len(description) < 250, description


def test_keys_say_the_bag_the_odds_and_the_last_result(play):
    app = play(bag=BAG)
    app.press("F9")
    heard(app, "Ana’s bag holds 2 Momentum and 10 Potential.")
    app.enter("Target", 4)
    app.press("F8")
    heard(app, "Ana, Prowess. Odds: 5% to reach 4 with 3 tokens.")
    app.press("Ctrl+D", "F9")
    heard(app, "with 3 tokens out.")
    app.press("F7")
    assert app.journal[-1] in app.words


def test_a_refusal_speaks_its_offer(play):
    app = play()
    app.press("Ctrl+G")
    app.pick("Dalo")
    heard(app, "needs a Link to gain Dalo. To Allow anyway, press")


def test_the_bag_is_one_stop_with_arrows_inside(play):
    app = play(bag={**BAG, "order": 1, "nari": 1, "dalo": 1})
    tokens = app.bag_tokens()
    (entry,) = set(tokens) & set(tab_stops(app.window))
    entry.setFocus()
    reached = {entry}
    for _ in tokens:
        app.press("Right")
        reached.add(QApplication.focusWidget())
    assert reached == set(tokens)
    (last := max(tokens, key=lambda each: each.y())).setFocus()
    app.press("Up")
    assert QApplication.focusWidget().y() < last.y()
    app.press("Tab")
    assert QApplication.focusWidget() not in tokens


def test_the_total_and_the_odds_are_stops_and_a_chosen_token_says_so(play):
    app = play(bag={"potential": 10})
    assert app.find("Odds: 0 for certain*") in tab_stops(app.window)
    app.press("Ctrl+D")
    assert app.find("Total: 0 Versatility, from 3 tokens") in tab_stops(app.window)
    app.click(token := app.view.performance.drawn.buttons[1])
    assert token.accessibleName().endswith("chosen")


@pytest.mark.parametrize("keys", [("Ctrl+Shift+M",), ("Ctrl+1",), ("Ctrl+1", "F3"), ("Ctrl+1", "F4")])
def test_every_panel_has_a_name(start, keys):
    app = start(sample=True)
    app.press(*keys)
    page = app.window.screens.play
    names = [panel.accessibleName() for panel in (page.hero_view or page.table_view).panels()]
    assert all(names)
    assert len(set(names)) == len(names)


def test_the_focus_lands_on_something_named_when_a_card_closes(play):
    app = play(bag=BAG)
    app.press("Ctrl+Shift+F")
    for button in ("One by one", "Keep Ana’s Momentum", "Mark resolved", "Draw 3"):
        app.find(button).setFocus()
        app.press("Space")
        assert focused()
        assert QApplication.focusWidget().isVisible()
    app.press("Tab")
    assert focused() == "Failure"


def test_the_reference_is_read_line_by_line(play):
    app = play()
    app.press("F1")
    text = app.dialog.findChild(QTextEdit)
    lines = []
    for _ in range(3):
        app.qtbot.keyClick(text, Qt.Key.Key_Down)
        lines.append(text.textCursor().block().text())
    assert "The Hero Bag holds" in lines[0]
    assert "Potential is" in lines[1]


def test_the_systems_wish_for_less_motion_is_followed(play, monkeypatch):
    app = play(look={"reduced_motion": False})
    assert theme.duration(100) == 100
    monkeypatch.setattr(theme, "system_reduces_motion", lambda: True)
    app.press("Ctrl+D")
    assert app.journal[-1] in app.words
