"""A player's evening, with real clicks and keys."""

import re

import pytest
from PySide6.QtTest import QTest

from tests.support import Loaded
from tests.window.driver import named, words


def test_a_new_hero_gets_a_file_and_is_there_at_the_next_launch(start, home):
    app = start()
    app.click("New hero")
    app.click("Create hero")
    assert "Give the hero a name" in app.words
    app.type("Name", "Ana")
    app.type("Conviction", 4)
    app.click("Lore Training", across=0.4)
    app.click("Create hero")
    assert "Gain Reserve below" in app.words
    app.click("Gain Stories for 1 Fatigue")
    app.qtbot.waitUntil(app.file.exists, timeout=3000)
    assert app.file == home / "heroes" / "Ana.rhun.json"
    app.click("Draw 3")
    before = app.table
    app.window.close()

    again = start()
    assert again.table == before
    assert (again.hero().conviction, again.hero().bag) == (4, {"potential": 9, "stories": 1})
    assert len(again.view.performance.drawn.buttons) == 3


def test_looking_at_a_back_is_free_and_flipping_is_deliberate(play):
    app = play(bag={"dalo": 1, "order": 1}, training={"threads": "adept"})
    app.click("Order, front, 1 Versatility")
    assert not named(app.window, "Dalo: Flip*")
    app.find("Dalo, front, 2 Versatility").setFocus()
    app.press("Space")
    assert app.find("Dalo, Corruption, 0 Versatility")
    assert not app.journal
    app.click("Dalo: Flip in play · gain Wither Seedling")
    assert app.hero().counters["wither_seedlings"] == 1
    assert app.find("Dalo, front, 2 Versatility")


def test_badges_follow_the_pathway(play):
    app = play(bag={"momentum": 1, "stories": 1})
    app.select("Pathway", "Lore")
    assert [each.shown.worth for each in app.bag_tokens()] == [1, 2]


def test_a_gain_turns_that_very_potential_over(play):
    app = play(bag={"potential": 1}, look={"reduced_motion": False})
    spot = app.bag_tokens()[0].pos()
    app.click("Gain Momentum*")
    [potential] = app.bag_tokens()
    assert potential.pos() == spot
    assert potential.accessibleName() == "Momentum, front, 2 Versatility"
    turning = potential.grab().toImage()
    app.qtbot.waitUntil(lambda: potential.grab().toImage() != turning)


@pytest.mark.parametrize(("each", "buttons"), [(0, 0), (1, 13), (16, 13)])
def test_any_bag_stays_legible(play, each, buttons):
    app = play(bag=dict.fromkeys(play().table.tokens, each))
    tokens = app.bag_tokens()
    assert len(tokens) == buttons
    assert sum(token.shown.copies or 1 for token in tokens) == 13 * each
    for token in tokens:
        assert token.disc_size >= 34 and app.view.bag.bag.rect().contains(token.geometry())
        assert not any(
            token.geometry().intersects(other.geometry()) for other in tokens if other is not token
        )


def test_a_moment_from_draw_to_failure(play):
    app = play(bag={"potential": 2, "momentum": 1, "dalo": 1, "stories": 1}, redraws=1)
    app.window.current.controller.document.dice = Loaded(0, 1, 2, 1)
    app.rarely("Advance")
    app.enter("Target", 4)
    assert app.find("Odds: 10% to reach 4 with 3 tokens, or 40% with a Redraw.")
    app.click("Draw 3")
    assert "Ana draws Potential (0), Momentum (2) and Dalo (1): 3 Versatility." in app.words
    assert app.find("Potential, front, 0 Versatility, 50% to reach the target if redrawn, the best choice*")
    app.click("Redraw · 1 held")
    assert app.find("Total: 4 of 4 Versatility, from 3 tokens, target reached")
    app.click("Dalo, front*", app.view.performance)
    app.click("Flip · gain Wither Seedling")
    app.click("Momentum, front*", app.view.performance)
    app.click("Spend", app.view.performance)
    assert app.find("Momentum, front, 2 Versatility, spent, chosen")
    assert not app.find("Flip").isEnabled()
    app.click("Failure")
    ana = app.hero()
    assert (ana.redraws, app.table.supply, ana.counters["wither_seedlings"]) == (2, 10, 1)
    assert ana.bag == {"potential": 3, "stories": 1, "dalo": 1}


def test_undo_and_redo_are_one_step_a_gesture_and_never_draw_again(play):
    app = play(bag={"potential": 5, "momentum": 5})
    before = app.table
    app.click("Draw 3")
    drawn = app.table
    app.press("Ctrl+Z")
    assert app.table == before
    app.press("Ctrl+Shift+Z")
    assert app.table == drawn
    app.click("Undo")
    assert app.table == before
    assert app.journal[-1].startswith("Undone:")


def test_a_refusal_says_why_and_allow_anyway_still_costs(play):
    app = play()
    app.click("Gain Dalo*")
    assert "Ana needs a Link to gain Dalo." in app.words
    assert app.hero().bag == {"potential": 10}
    app.click("Allow anyway")
    assert (app.hero().holds("dalo"), app.hero().counters["fatigue"]) == (1, 3)
    assert not named(app.window, "Allow anyway")
    app.point_at("Order, 0 held")
    assert not named(app.window, "Spend *")
    app.point_at("Dalo, 1 held")
    app.click("Spend Dalo")
    assert not app.hero().holds("dalo")


def test_a_button_that_disables_itself_does_not_pass_on_the_next_space(play):
    app = play(bag={"potential": 1})
    app.find("Gain Momentum*").setFocus()
    app.press("Space", "Space", "Space")
    assert len(app.journal) == 1 and app.hero().bag == {"momentum": 1} and not app.dialog


def test_time_a_link_and_the_tray(play):
    app = play(
        bag={"potential": 1, "chaos": 2, "momentum": 3}, table={"clock": {"scene": "night"}, "supply": 2}
    )
    app.click("Link · 3 Fatigue")
    for _ in range(3):
        app.click("+ Minor Time")
    assert "The Major Time’s draw ends the Link of Ana." in app.find("Major Time due").toolTip()
    assert app.hero().link
    app.click("Major Time due")
    assert app.hero().link
    app.click("Mark resolved")
    assert not app.hero().link
    assert "unless escalated or spent" in app.words
    app.click("Remove Ana’s Chaos")
    app.click("Full Rest")
    app.click("One by one")
    app.type("Ana’s Fatigue after the Rest", 1)
    app.type("How many of Ana’s Momentum", 2)
    app.click("Return Ana’s Momentum")
    app.click("Begin Day 2")
    assert app.hero().bag == {"potential": 3, "momentum": 1, "chaos": 1}
    assert (app.hero().counters["fatigue"], app.table.clock.day, app.table.supply) == (1, 2, 12)


def test_one_click_settles_the_whole_tray(play):
    app = play(bag={"momentum": 2, "nari": 1, "dalo": 1})
    app.click("Full Rest")
    app.click("One by one")
    app.choose("Story event", "Left the Conflict")
    app.click("Return all*")
    assert app.hero().bag == {"potential": 4}
    app.press("Ctrl+Z")
    assert len(app.table.suggestions) == 3


def test_the_whole_sheet_can_be_edited(play):
    app = play()
    app.choose("Another counter", "Wear")
    app.choose("Another counter", "Impact")
    app.click("Impact, 1")
    app.enter("Impact", 12)
    app.rarely("Recount")
    app.type("Nari in the bag", 2)
    app.click("Set the bag")
    app.click("Prepare…")
    app.enter("Preparation", "A rope bridge")
    app.tab("Sheet")
    app.type("Name", "Bea")
    app.click("Composure, *")
    app.type("Composure", 2)
    app.click("Add to Traits")
    app.type("Trait", "Reckless")
    app.tick("Carries an R")
    app.click("Skill Training", across=0.9)
    app.choose("Senses*", "Touch")
    app.choose("Senses*", "Training in Sight")
    app.pick("Master")
    app.type("Group Motivation", "Get home")
    app.type("Notes", "Owes a favour")
    app.press("F2")
    app.click("Award a Redraw for being Reckless")
    app.choose("Award", "Following “Get home”")
    assert not [
        line for line in app.journal if line.startswith("Correction") and re.search("Wear|Skill", line)
    ]
    app.click("Day 1")
    app.enter("Day", 7)
    bea = app.hero("Bea")
    assert (bea.composure, bea.redraws, bea.traits[0].used, app.table.clock.day) == (2, 2, True, 7)
    assert [bea.counters[name] for name in ("fatigue", "wear", "impact")] == [3, 1, 12]
    assert (bea.trained("skill"), bea.trained("sight"), bea.holds("nari")) == ("exemplar", "master", 2)
    assert (bea.motivations.group, bea.notes, "touch" in bea.senses) == ("Get home", "Owes a favour", False)


def test_undo_in_a_field_reaches_the_table(play):
    app = play()
    app.click("Gain Order*")
    app.tab("Sheet")
    notes = app.type("Notes", "one two")
    app.press("Ctrl+Z")
    assert (notes.toPlainText(), app.hero().holds("order")) == ("", 1)
    app.tab("Play")
    app.find("Target").setFocus()
    app.press("Ctrl+Z")
    assert app.hero().holds("order") == 0


def test_odds_show_the_seedling_risk_and_can_be_hidden(play):
    app = play(bag={"dalo": 1, "potential": 2}, table={"house_rules": {"random_face": True}})
    assert "50% risk of a Seedling" in app.find("Odds:*").accessibleName()
    app.menu("View", "Show odds")
    assert not named(app.window, "Odds:*")


def test_a_real_bag_is_recorded_by_click_or_by_typing(play):
    app = play(real_bag=True, redraws=1, bag={"potential": 3, "momentum": 2, "stories": 1, "sere": 1})
    field = "Tokens drawn from the real bag"
    app.enter(field, "s")
    assert "“s” could be Stories or Sere" in app.words
    app.enter(field, "2 pot se back")
    app.click("Momentum, record as drawn")
    app.click("Potential, front*", app.view.performance)
    app.click("Redraw…")
    app.enter(field, "sto")
    drawn = [(each.token, each.face) for each in app.hero().performance.drawn]
    assert drawn == [("stories", "front"), ("potential", "front"), ("sere", "back"), ("momentum", "front")]
    assert (app.hero().redraws, app.hero().counters["wither_seedlings"]) == (0, 1)
    app.click("Success")
    app.click("Gain Order*")
    assert "swap 1 Potential for 1 Order" in words(app.view.story.tray)
    app.click("Ana’s tokens are swapped")
    assert not app.view.story.tray.isVisible()


def test_a_double_click_repeats_an_action_but_never_hits_another(play):
    app = play(bag={"potential": 2, "momentum": 1, "nari": 1, "order": 2})
    app.double_click(app.find("Gain Order*"))
    assert app.hero().holds("order") == 4
    app.click("Draw 3")
    app.double_click(app.find("Spend", app.view.performance))
    assert sum(each.spent for each in app.hero().performance.drawn) == 1


def test_a_pause_in_typing_is_a_step_to_undo_but_not_a_journal_line(play, monkeypatch):
    monkeypatch.setattr("rhun_ui.control.live_text.PAUSE", 0)
    app = play()
    app.tab("Sheet")
    field = app.type("Group Motivation", "first")
    app.qtbot.waitUntil(lambda: app.hero().motivations.group == "first")
    QTest.keyClicks(field, " second")
    app.qtbot.waitUntil(lambda: app.hero().motivations.group == "first second")
    assert len(app.journal) == 1
    app.press("Ctrl+Z")
    QTest.keyClicks(field, "!")
    assert field.toPlainText() == "first!"


def test_typing_replaces_a_number_and_deleting_clears_the_target(play):
    app = play()
    app.enter("Target", 7)
    app.type("Target", "")
    app.press("Backspace", "Tab")
    assert app.find("Target").text() == "no target"
    app.press("Ctrl+B", "7", "Tab", "2", "Return")
    assert app.hero().bag == {"potential": 7, "momentum": 2}


@pytest.mark.parametrize(("target", "suggested"), [(6, ["Success"]), (7, ["Failure"]), ("", [])])
def test_the_total_suggests_an_outcome_once_all_tokens_are_out(play, target, suggested):
    app = play(bag={"momentum": 3})
    app.enter("Target", target)
    for _ in range(3):
        assert all(
            each.property("kind") != "primary"
            for each in named(app.window, "Success") + named(app.window, "Failure")
        )
        app.rarely("Draw one")
    assert [
        name for name in ("Success", "Failure") if app.find(name).property("kind") == "primary"
    ] == suggested


def test_a_token_with_two_like_sides_is_not_offered_for_a_flip(play):
    app = play(bag={"momentum": 1, "dalo": 1})
    app.controller.document.dice = Loaded(0, 0)
    app.rarely("Draw one")
    assert not named(app.window, "Flip*")
    app.rarely("Draw one")
    app.click("Momentum, front*", app.view.performance)
    assert not app.find("Flip").isEnabled() and "same on both sides" in app.find("Flip").toolTip()


def test_tooltips_name_the_kind_of_potential_that_this_table_uses(play):
    ember = {"id": "ember", "name": "Ember", "reserve": False}
    table = {"custom_tokens": [ember], "house_rules": {"potential_for": {"momentum": "ember"}}}
    app = play(bag={"ember": 1, "momentum": 1}, table=table)
    app.click("Full Rest")
    app.click("One by one")
    for name in ("Gain Momentum*", "Return Ana’s Momentum", "Momentum, 1 held"):
        assert "Ember" in app.find(name).toolTip() and "Potential" not in app.find(name).toolTip()
