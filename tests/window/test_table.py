"""The WorldKeeper's table."""

import json

import pytest
from PySide6.QtWidgets import QAbstractButton, QWidget

import rhun_desktop
from rhun_desktop.rules import engine
from tests.support import act, file_text
from tests.window.driver import drop, named, words

EMBER = {"id": "ember", "name": "Ember", "worth": 2}


def hero_file(folder, sheet, **table):
    path = folder / f"{sheet['name']}.rhun.json"
    path.write_text(file_text(sheet, **table), encoding="utf-8")
    return path


def test_an_evening(start, tmp_path):
    sheets = [
        {"name": "Ana", "conviction": 5, "bag": {"potential": 5, "momentum": 2}},
        {"name": "Bo", "conviction": 5, "bag": {"potential": 4, "nari": 1}, "counters": {"fatigue": 4}},
        {"name": "Cy", "conviction": 9, "real_bag": True, "bag": {"potential": 6, "momentum": 1}},
        {"name": "Di", "traits": [{"name": "Proud", "redraw": True}]},
    ]
    files = [hero_file(tmp_path, sheet, clock={"day": 40}) for sheet in sheets]
    app = start()
    app.click("New table")
    app.click("Import…")
    app.give_path(files[0])
    drop(app, *files[1:])
    assert ([hero.name for hero in app.table.heroes], app.table.clock.day) == (["Ana", "Bo", "Cy", "Di"], 1)

    for name in ("Ana", "Bo"):
        app.click(f"Open: {name}")
        app.rarely("Breakthrough")
        app.click("Draw 3")
        app.press("Esc")
    assert all("Prowess, Breakthrough" in words(app.row(name)) for name in ("Ana", "Bo"))
    for key in ("Ctrl+1", "Ctrl+2"):
        app.press(key)
        app.click("Failure")
    app.click("Back to the table")
    app.choose("More of the draw: Cy", "Failed in Breakthrough")
    app.choose("More of the draw: Cy", "Spent a Redraw, failed in Advance")
    app.choose("More of the draw: Cy", "Failed in Breakthrough")
    assert "earns 3 Redraws and keeps 1: the supply has run out" in app.words
    assert ([hero.redraws for hero in app.table.heroes], app.table.supply) == ([3, 3, 5, 0], 0)

    app.click("Award Di a Redraw for being Proud")
    assert not named(app.row("Di"), "Award Di a Redraw*")
    app.choose("Award: Di", "A Link")
    app.choose("Gain: Bo", "Stories")  # the wrong hero
    app.click("Undo")
    app.choose("Gain: Cy", "Stories")
    assert "swap 1 Potential for 1 Stories" in app.words
    app.choose("Spend: Ana", "Momentum")

    app.click("End Scene")
    app.click("End Scene")
    app.choose("Full Rest for some heroes", "Ana")
    app.choose("Who else rests?", "Bo")
    assert (app.table.clock.minor, app.table.clock.major_due) == (2, 1)
    app.click("One by one")
    assert "After a Full Rest, unless cultivated" in app.words
    app.click("All to 0")
    app.click("Keep Bo’s Nari")
    app.click("Mark resolved")
    assert "ends the Link of Di" in app.words
    app.click("Begin Day 2")
    before = app.table
    app.window.close()

    app = start()
    assert app.table == before
    assert (app.table.clock.day, app.table.clock.scene, app.table.supply) == (2, "morning", 12)
    assert [hero.redraws for hero in app.table.heroes] == [3, 3, 5, 1]
    assert [hero.counters["fatigue"] for hero in app.table.heroes] == [0, 0, 3, 0]
    assert app.hero("Bo").bag == {"potential": 4, "nari": 1}
    assert app.hero("Cy").bag == {"potential": 5, "momentum": 1, "stories": 1}
    app.click("Return Ana’s Momentum")
    assert app.hero().bag == {"potential": 7}


def test_a_story_event_for_some_heroes(play):
    app = play({"name": "Bo", "bag": {"dalo": 2}}, bag={"dalo": 1})
    app.choose("Story event", "For some heroes")
    app.select("Story event", "Left the Conflict")
    app.click("It happens")
    assert "Tick at least one hero" in app.words
    app.tick("Bo")
    app.click("It happens")
    assert [(each.hero, each.count) for each in app.table.suggestions] == [("bo", 2)]


def test_heroes_are_added_duplicated_moved_and_removed(play):
    app = play({"name": "Bo"})
    app.menu("Table", "Add a hero")
    app.enter("Name", "Cy")
    app.choose("More for Bo", "Duplicate")
    app.choose("More for Cy", "Move earlier")
    app.choose("More for Ana", "Remove")
    assert [hero.name for hero in app.table.heroes] == ["Cy", "Bo", "Bo (2)"]
    assert app.row("Cy").y() < app.row("Bo").y()
    app.click("Undo")
    assert app.row("Ana").isVisible()


@pytest.mark.parametrize(
    ("answer", "fatigue"), [("Cancel", [0, 0]), ("Bring back", [3, 0]), ("Keep both*", [0, 0, 3])]
)
def test_a_hero_goes_home_and_comes_back(play, tmp_path, answer, fatigue):
    app = play({"name": "Bo"}, bag={"potential": 2, "ember": 1}, table={"custom_tokens": [EMBER]})
    app.choose("More for Ana", "Export")
    app.give_path(away := tmp_path / "away.rhun.json")
    rhun_desktop.apply(away, [{"action": "gain", "hero": "ana", "token": "ember"}, {"action": "end_scene"}])
    drop(app, away)
    assert "Ana’s bag 2 Potential, 1 Ember 1 Potential, 2 Ember" in app.words and "Fatigue 0 3" in app.words
    app.click(answer)
    assert [hero.counters["fatigue"] for hero in app.table.heroes] == fatigue
    assert app.table.clock.scene == "morning"


def test_a_clash_of_tokens_must_be_settled(play, tmp_path):
    app = play({"name": "Bo"}, table={"custom_tokens": [EMBER]})
    drop(app, hero_file(tmp_path, {"name": "Cy", "bag": {"ember": 1}}, custom_tokens=[EMBER | {"worth": 5}]))
    app.click("Import")
    assert len(app.table.heroes) == 2 and "First choose" in app.words
    app.select("Which Ember", "Keep both")
    app.click("Import")
    [held] = app.hero("Cy").bag
    assert (app.table.tokens[held].worth, app.table.tokens["ember"].worth) == (5, 2)


def test_an_export_never_replaces_the_table(play):
    app = play({"name": "Bo"})
    app.choose("More for Ana", "Export")
    app.dialog.setOption(app.dialog.Option.DontConfirmOverwrite)
    app.give_path(app.file)
    assert "the table’s own file" in app.words
    assert len(json.loads(app.file.read_bytes())["heroes"]) == 2


def test_the_player_screen_follows_the_draw_and_shows_no_notes_or_controls(play):
    app = play({"name": "Bo", "notes": "a secret", "bag": {"momentum": 3}})
    app.click("Player screen")
    screen = app.window.side.player_screen
    for name in ("Ana", "Bo"):
        app.click(f"Open: {name}")
        app.click("Draw 3")
        app.click("Back to the table")
    assert len(named(screen, "Momentum, front, 2 Versatility")) == 3
    assert "Day 1" in words(screen) and "secret" not in words(screen)
    assert not [
        each for each in screen.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()
    ]
    assert not [each for each in screen.findChildren(QWidget) if each.hasFocus()]
    app.window.close()
    assert not screen.isVisible()


def test_a_full_tray_shows_sixty_and_settles_them_all(play):
    tokens = [{"id": f"t{n}", "name": f"Token {n}", "expires": "scene_end"} for n in range(35)]
    bag = {token["id"]: 1 for token in tokens}
    app = play({"name": "Bo", "bag": bag}, bag=bag, table={"custom_tokens": tokens})
    app.click("End Scene")
    assert "10 more will follow these." in app.words
    app.click("Return all*")
    assert [hero.bag for hero in app.table.heroes] == [{"potential": 35}] * 2
    assert "The journal has 45 more lines." in app.words


def test_a_card_that_is_used_again_forgets_what_was_typed(play):
    app = play({"name": "Bo"}, bag={"momentum": 3}, counters={"fatigue": 9})
    for _ in range(2):
        app.press("Ctrl+Shift+F")
        app.click("One by one")
        for name, shown in (("Ana’s Fatigue after the Rest", 9), ("How many of Ana’s Momentum", 3)):
            assert app.find(name).value() == shown
            app.find(name).setValue(1)
        app.press("Ctrl+Z")


def test_a_rest_lists_the_heroes_in_the_order_of_the_table(play):
    tired = {"fatigue": 3}
    app = play({"name": "Bo"}, {"name": "Cy", "counters": tired}, counters=tired)
    app.click("Full Rest")
    app.press("Ctrl+Z")
    controller = app.window.current.controller
    controller.play(act("set_counter", hero="bo", counter="fatigue", value=1))
    controller.play(act("move_hero", hero="cy", position=0))
    app.click("Full Rest")
    lines = {
        name: app.find(f"{name}’s Fatigue after the Rest").parentWidget() for name in ("Ana", "Bo", "Cy")
    }
    assert sorted(lines, key=lambda name: lines[name].y()) == ["Cy", "Ana", "Bo"]


def test_a_suggestion_in_sight_comes_with_the_rest_that_raised_it(play):
    tired = {"fatigue": 3}
    party = ({"name": name, "counters": tired} for name in ("Bo", "Cy", "Di", "Ed"))
    app = play(*party, bag={"momentum": 1}, counters=tired, look={"size": (1280, 680)})
    app.settle()
    app.window.current.controller.play(act("full_rest"))
    assert not named(app.window, "Return Ana’s 1 Momentum")[0].visibleRegion().isEmpty()


def test_after_a_suggestion_is_settled_tab_goes_on_to_the_next(play):
    app = play(*({"name": name, "bag": {"momentum": 1}} for name in ("Bo", "Cy", "Di")))
    app.click("Full Rest")
    app.click("One by one")
    app.window.activateWindow()
    app.find("Keep Cy’s Momentum").setFocus()
    app.press("Space", "Tab")
    assert [each.hero for each in app.table.suggestions] == ["bo", "di"]
    assert app.window.focusWidget().accessibleName() == "Keep Di’s Momentum"


def test_a_key_draws_on_the_card_and_leaves_the_table_in_view(play):
    app = play({"name": "Bo"})
    app.find("Draw: Bo").setFocus()
    app.press("Ctrl+D", "Ctrl+Return")
    assert app.hero("Bo").last_result.outcome == "success" and app.row("Ana").isVisible()


def test_fatigue_taken_on_both_sides_is_asked_about_and_can_add_up(play, tmp_path):
    app = play({"name": "Bo"})
    app.choose("More for Ana", "Export")
    app.give_path(away := tmp_path / "away.rhun.json")
    tiring = {"action": "change_counter", "hero": "ana", "counter": "fatigue", "by": 1}
    rhun_desktop.apply(away, [tiring])
    app.controller.dispatch(engine.parse(tiring))
    drop(app, away)
    app.click("Bring back")
    assert app.hero().counters["fatigue"] == 1
    app.click("Both changes: 2: Ana’s Fatigue")
    assert app.hero().counters["fatigue"] == 2
