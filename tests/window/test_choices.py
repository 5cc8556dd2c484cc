"""What the app says before a choice is what comes of it."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from rhun_ui.control.settings import Settings
from rhun_ui.widgets.focus import bring_focus
from rhun_ui.widgets.token_button import TokenButton
from tests.support import Loaded, act
from tests.window.driver import named

RUSH = {"name": "Rush", "bonus": 2, "spends": {"order": 1}}


def promises(app):
    """By the name of each Gain that can be paid for, the chance now and after it."""
    found = {}
    for button in named(app.window, "Gain *", QAbstractButton):
        figures = re.search(r"from (\d+)% to (\d+)%", button.accessibleDescription())
        if figures:
            found[button.accessibleName()] = tuple(map(int, figures.groups()))
    return found


def in_question(app):
    """The tokens of the Reserve that are marked."""
    marked = (each.shown for each in named(app.view.reserve, "*", TokenButton))
    return {each.token.id: int(each.state.split()[0]) for each in marked if "in question" in each.state}


def test_the_best_gain_gives_the_odds_that_it_promised(play):
    app = play(bag={"potential": 6, "stories": 1, "order": 1}, training={"lore": "adept"})
    app.enter("Target", 4)
    offered = promises(app)
    best = max(offered, key=lambda name: offered[name][1])
    before, after = offered[best]
    assert best.startswith("Gain Stories") and after > before
    assert app.find(f"Odds: {before}% to reach 4*")
    app.click(best)
    assert app.find(f"Odds: {after}% to reach 4*")


def test_without_a_target_a_gain_moves_the_average_and_without_odds_nothing_is_said(play):
    app = play(bag={"potential": 6})
    assert "average total from 0.0 to 1.0" in app.find("Gain Momentum*").accessibleDescription()
    app.menu("View", "Show odds")
    app.qtbot.waitUntil(lambda: "average" not in app.find("Gain Momentum*").accessibleDescription())


def test_the_pathway_list_tells_each_one_s_training_and_chance(play):
    app = play(bag={"stories": 2, "potential": 2}, training={"lore": "adept"})
    app.enter("Target", 4)
    pathways = app.find("Pathway")
    pathways.showPopup()
    spoken = [pathways.itemData(place, Qt.ItemDataRole.AccessibleTextRole) for place in range(3)]
    assert spoken == ["Prowess, Untrained, 0%", "Influence, Untrained, 0%", "Lore, Adept, 50%"]


def test_an_ability_that_would_reach_the_target_is_offered_before_failure(play):
    app = play(bag={"potential": 2, "momentum": 1, "order": 1}, abilities=[RUSH])
    app.controller.document.dice = Loaded(0, 0, 0)
    app.enter("Target", 4)
    app.click("Draw 3")
    assert app.find("Failure").property("kind") != "primary"
    app.click("Use Rush: +2 reaches 4")
    assert app.find("Success").property("kind") == "primary"


def test_a_rest_costs_just_what_its_preview_said(play):
    app = play(
        bag={"momentum": 2, "chaos": 3, "cora": 1, "stories": 1}, link=True, table={"clock": {"minor": 1}}
    )
    app.window.activateWindow()
    bring_focus(app.find("Full Rest"))
    app.settle()
    said = (
        "This would put in question 2 Momentum. It would bring 2 Major Times, which would put in question "
        "2 Chaos and 1 Cora and end the Link of Ana."
    )
    assert said in app.words
    marked = in_question(app)
    assert marked == {"momentum": 2, "chaos": 2, "cora": 1}
    app.click("Full Rest")
    app.click("One by one")
    assert app.table.clock.major_due == 2
    app.click("Mark resolved")
    app.click("Mark resolved")
    assert {each.token: each.count for each in app.table.suggestions} == marked
    assert not app.hero().link and not in_question(app)


def test_a_story_event_shows_its_price_in_the_menu(play):
    app = play(bag={"connections": 2})
    app.click("Story event")
    app.press("Down")
    assert in_question(app) == {"connections": 2}
    app.press("Esc")
    assert not in_question(app)


def test_a_new_hero_faces_few_buttons_and_draws_at_one_click(start):
    app = start(size=(1366, 768))
    app.click("New hero")
    app.enter("Name", "Ana")
    app.wait_saved()
    buttons = [each for each in named(app.window, "*", QAbstractButton) if not isinstance(each, TokenButton)]
    assert len(buttons) <= 51 and all(each.isEnabled() for each in buttons)
    app.click("Draw 3")
    assert len(app.hero().performance.drawn) == 3


def test_a_table_s_tools_stay_in_the_menus_until_a_solo_player_uses_them(play, start):
    app = play()
    app.click("Begin a Moment")
    assert not any(
        named(app.window, name) for name in ("Hide the target", "Player screen", "Bags", "Add hero")
    )
    assert "Yet to act" not in app.words
    app.press("Ctrl+K")
    app.window.close()
    start().tab("Foes")
    assert "Bags" in Settings.load().used


def test_the_record_counts_draws_pathways_and_redraws(play):
    app = play(bag={"stories": 2, "potential": 2}, redraws=1)
    for tokens, outcome in ((["stories", "stories"], "success"), (["potential", "potential"], "failure")):
        app.controller.play(
            act("begin_performance", pathway="lore", stage="advance"),
            *(act("draw", token=token) for token in tokens),
            act("finish_performance", outcome=outcome),
        )
    app.tab("Journal")
    app.tab("Record")
    assert app.find("Record").accessibleDescription() == (
        "2 draws came to 2.0 on average. The bag promised 2.0. Lore: 1 of 2. Redraws: 2 earned and 0 spent."
    )


def test_the_game_s_words_explain_themselves(play):
    app = play()
    assert any("yet to become Reserve" in each.toolTip() for each in app.view.reserve.findChildren(QLabel))
    app.press("F1")
    assert app.find("Rules reference", app.dialog).toPlainText().startswith("Glossary")
