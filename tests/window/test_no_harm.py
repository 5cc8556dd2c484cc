"""A key or a click does what was meant, and the advice on screen is true."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rhun_ui.art.portraits import tint_of
from rhun_ui.panels.draw.odds_chart import OddsChart
from rhun_ui.widgets.portrait import PortraitButton
from tests.support import act, notes
from tests.window.driver import named, words

BO = {"name": "Bo"}
DRAWING = {"pathway": "lore", "drawn": [{"token": "potential"}]}


def private(app):
    return [line.private for line in app.controller.document.journal if line.mark == "note"]


def test_control_enter_sends_the_text_that_is_being_written(play):
    app = play(performance=DRAWING, table={"clock": {"major_due": 1}})
    app.type("What happened", "Rain.")
    app.press("Ctrl+Return", "F4")
    app.type("Note", "Mud.")
    app.press("Ctrl+Return", "F3")
    app.type("Notes", "Tall.")
    app.press("Ctrl+Return", "Ctrl+Shift+Return")
    assert (notes(app.controller.document), app.hero().notes) == (["Rain.", "Mud."], "Tall.")
    assert app.hero().performance
    app.press("F2", "Ctrl+Return")
    assert app.hero().last_result.outcome == "success"


def test_a_single_thing_is_kept_unless_it_is_used_up_on_purpose(play):
    app = play(items=[{"name": "Boat"}])
    app.press("F5", *"boat", "Return")
    assert (app.journal, app.hero().items[0].count) == (["Ana uses Boat."], 1)
    app.press("F5")
    app.pick("Boat · use it up")
    assert app.hero().items[0].count == 0


def test_conviction_takes_the_number_that_the_user_ends_on(play):
    app = play(redraws=3)
    app.press("F3")
    app.click("Conviction, 3")
    app.type("Conviction", "")
    app.press("Down", "Down", "Up", "Up")
    assert (app.hero().conviction, app.hero().redraws) == (3, 3)
    app.press("Down")
    app.controller.play(act("advance_time"))
    app.press("Up")
    assert (app.hero().conviction, app.hero().redraws) == (3, 2)


@pytest.mark.parametrize(("key", "shown"), [("F2", "Draw 3"), ("F3", "Conviction, 3")])
def test_the_keys_for_a_heros_pages_leave_the_notebook(play, key, shown):
    app = play()
    app.press("Ctrl+Shift+K", key)
    assert app.find(shown)


def test_no_button_slides_under_the_pointer_when_last_time_goes(play):
    app = play(table={"journal": [{"text": "Long ago.", "at": "2020-01-01"}]})
    last_time = app.find("Last time…").geometry()
    app.press("Ctrl+T")
    assert not named(app.window, "Last time…") and not app.find("Undo").geometry().intersects(last_time)


@pytest.mark.parametrize(
    ("typed", "kind", "wear"),
    [("7", "set_counter", 7), ("+7", "change_counter", 12), ("-2", "change_counter", 3)],
)
def test_a_typed_counter_is_a_change_only_with_a_sign(play, typed, kind, wear):
    app = play(counters={"wear": 5})
    app.click("Wear, 5")
    app.enter("Wear", typed)
    assert (app.controller.document.journal[-1].kind, app.hero().counters["wear"]) == (kind, wear)


@pytest.mark.parametrize("performance", [None, {"pathway": "lore", "draws": 3}])
def test_the_odds_follow_a_target_as_it_is_typed(play, performance):
    app = play(bag={"stories": 5}, training={"lore": "adept"}, performance=performance)
    field = app.type("Target", "1")
    assert "100% to reach 1" in app.window.findChild(OddsChart).accessibleName()
    QTest.keyClicks(field, "2")
    assert "0% to reach 12" in app.window.findChild(OddsChart).accessibleName()
    assert len(app.journal) == bool(performance)


def test_a_prepared_moments_chances_do_not_borrow_the_running_ones_tokens(play):
    prepared = [{"name": "Later", "terms": {"prepare": {"target": 6}}}]
    app = play(bag={"stories": 5}, table={"moment": {"draws": 1}, "prepared": prepared})
    app.press("Ctrl+Shift+K")
    app.find("Contents").setCurrentRow(2)
    assert app.wait_for("Best chances to reach 6: Ana Lore 100%")


def test_a_healing_ability_says_beforehand_that_it_will_do_nothing(play):
    app = play(abilities=[{"name": "Mend", "counters": {"wear": -1}}])
    assert "will do nothing: Wear is 0" in app.words and "will do nothing" in app.find("Use Mend").toolTip()
    app.controller.play(act("change_counter", counter="wear", by=1))
    assert "will do nothing" not in app.words


def test_an_unsent_major_time_note_is_kept_and_stays_private_at_a_table(play):
    app = play(BO, table={"clock": {"major_due": 1}})
    app.type("What happened", "The zebra comes.")
    app.tick("What happened is private")
    app.window.current.save_to_leave()
    assert (notes(app.controller.document), private(app)) == (["The zebra comes."], [True])


def test_the_window_changes_the_role_and_a_half_written_note_follows(play):
    app = play()
    app.press("F4")
    app.type("Note", "I am the heir.")
    app.menu("Table", "This file is", "A WorldKeeper")
    app.click("Add note")
    assert (app.table.role, private(app)) == ("keeper", [True])


def test_a_guest_enters_what_the_supply_really_had(play):
    app = play(table={"role": "guest"})
    app.controller.play(act("record_performance", outcome="failure", stage="advance"))
    app.choose("Supply: the table’s", "1 Redraw")
    assert app.hero().redraws == 1


def test_a_line_is_left_out_and_a_major_time_called_from_the_window(play):
    app = play()
    app.menu("Time", "Call a Major Time")
    app.press("Ctrl+J")
    app.window.side.show_line(app.controller.document.journal[0].id)
    app.click("Leave out", app.window.side.journal)
    assert app.table.clock.major_due == 1 and len(app.controller.document.journal.withdrawn().struck) == 1


@pytest.mark.parametrize("going_on", ["advance_time", "end_scene", "full_rest", "set_moment"])
def test_a_foes_draw_leaves_the_player_screen_when_play_moves_on(play, going_on):
    app = play(BO, table={"bags": [{"id": "w", "name": "Wolves", "tokens": {"chaos": 2}}]})
    app.press("Ctrl+Shift+P")
    for action, shown in [
        (act("draw_from", bag="w"), True),
        (act("record_performance", outcome="success"), True),
        (act(going_on), False),
        (act("draw_from", bag="w"), True),
    ]:
        app.controller.play(action)
        app.settle()
        assert ("Wolves" in words(app.window.side.player_screen)) == shown


def test_a_new_hero_keeps_the_colour_that_the_dialog_showed(start):
    app = start()
    for _ in range(4):  # there are nine colours, so one try could agree by chance
        app.press("Ctrl+N")
        app.type("Name", "Ana")
        shown = app.dialog.findChild(PortraitButton).grab().toImage()
        app.click("Create hero")
        QApplication.processEvents()
        assert tint_of(app.table, app.hero().id) in {
            shown.pixelColor(shown.width() // 5, y).name() for y in range(shown.height())
        }


def test_both_trays_show_the_one_unsent_note_and_its_tick(play):
    app = play(BO, performance=DRAWING, table={"clock": {"major_due": 1}})
    app.press("Ctrl+1", "Esc")
    app.type("What happened", "Rain.")
    app.tick("What happened is private")
    app.press("Ctrl+1")
    assert not app.find("What happened is private").isChecked()
    app.find("What happened").setFocus()
    app.press("Ctrl+Return")
    assert (notes(app.controller.document), private(app)) == (["Rain."], [False]) and app.hero().performance
