"""A whole character sheet, and a bag that feels like one."""

import base64

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from rhun_ui.art.portraits import tint_of
from rhun_ui.hero.flight import Flight
from tests.support import Loaded, file_text
from tests.window.driver import LEFT, named, words


def test_a_hero_with_two_abilities_and_a_preparation_from_the_start_to_the_next_evening(start):
    app = start()
    app.click("New hero")
    app.type("Momentum in the bag", 2)
    app.type("Order in the bag", 1)
    app.enter("Name", "Ana")
    app.click("Add an ability")
    QTest.keyClicks(app.window.focusWidget(), "Shield Rush")
    app.choose("The book’s kinds", "Keyword")
    app.choose("Add a cost", "Momentum")
    app.choose("Add a term", "A bonus")
    app.enter("Bonus Versatility", 2)
    app.choose("Add a term", "A limit")
    app.click("Add to Abilities")
    QTest.keyClicks(app.window.focusWidget(), "Cleansing Word")
    second = app.window.focusWidget().parentWidget()
    app.choose("Add a cost", "Order", second)
    app.enter("Order spent", 2, second)
    app.choose("Add a cost", "Fatigue −1", second)
    app.type("What it does", "Steady now.", second)
    app.tab("Play")
    assert not app.find("Use Cleansing Word").isEnabled() and "needs 1 more Order" in app.words
    app.click("Gain Order*")
    app.click("Use Cleansing Word")
    app.click("Prepare…")
    app.enter("Preparation", "Tripwire")
    app.type("Purpose", "Hold the door")
    app.click("Use Shield Rush")
    assert app.find("Total: 2 Versatility, +2 bonus") and "used this Scene" in app.words
    app.click("Undo")
    assert (app.hero().performance, app.hero().holds("momentum")) == (None, 2)
    app.click("Use Shield Rush")
    app.window.close()

    app = start()
    ana = app.hero()
    assert (ana.bag, ana.counters["fatigue"]) == ({"potential": 12, "momentum": 1}, 5)
    assert (ana.performance.bonus, ana.performance.purpose) == (2, "Hold the door")
    assert [(each.name, each.kind, not each.uses_left, each.text) for each in ana.abilities] == [
        ("Shield Rush", "Keyword", True, ""),
        ("Cleansing Word", "", False, "Steady now."),
    ]
    app.click("Use Tripwire")
    assert app.hero().items == ()


def test_a_name_that_cannot_stand_goes_back_and_says_why(play):
    app = play(items=[{"name": "Rope"}, {"name": "Oil", "count": 2}])
    app.tab("Sheet")
    app.click("Edit Rope")
    rope = app.type("Item", "OIL")
    app.press("Tab")
    assert rope.text() == "Rope" and "twice" in app.words
    app.click("Edit Oil")
    app.choose("More for Oil", "Move up")
    app.click("Edit Rope")
    app.choose("More for Rope", "Remove")
    assert [(item.name, item.count) for item in app.hero().items] == [("Oil", 2)]


def test_what_is_being_typed_stays_with_its_hero(play):
    app = play({"name": "Bo"})
    app.press("Ctrl+1", "F3")
    app.type("Name", "Anna")
    app.click("Go to Bo")
    assert ([hero.name for hero in app.table.heroes], app.find("Name").text()) == (["Anna", "Bo"], "Bo")


def test_where_reserve_came_from_shows_beside_its_expiry(play):
    app = play(bag={"momentum": 2})
    app.choose("Momentum, 2 held", "Where it came from")
    app.enter("Where it came from", "the chase")
    app.click("Full Rest")
    app.click("One by one")
    assert (
        "From: the chase" in words(app.view.story.tray)
        and app.find("Remove Ana’s Momentum").text() == "Remove · bag −2"
    )


def test_the_drawstring_draws_and_nothing_gives_the_result_away(play):
    app = play(bag={"momentum": 3, "potential": 3}, look={"reduced_motion": False})
    app.window.current.controller.document.dice = Loaded(3, 3, 3)
    app.enter("Target", 7)
    app.click("Drawstring")
    totals, flights = [], 0

    def done():
        nonlocal flights
        app.settle()
        [total] = named(app.view, f"Total: {2 * len(app.view.performance.drawn.buttons)} of 7*")
        totals.append(total.text())
        flights += len(app.view.findChildren(Flight))
        told = "Ana draws" in app.words
        suggested = app.view.performance.failure.property("kind") == "primary"
        assert total.text() == "6" or not (told or suggested)
        assert told or not suggested
        return suggested

    assert len(app.hero().performance.drawn) == 3 and len(app.bag_tokens()) == 6
    while not done():
        QTest.qWait(10)
    assert totals == sorted(totals) and totals[0] == "0" and len(set(totals)) > 2 and flights


def test_the_next_input_does_not_wait_for_the_reveal(play):
    app = play(bag={"momentum": 3}, look={"reduced_motion": False})
    app.click("Draw 3")
    app.click("Success")
    assert app.find("Total: 6 Success") and not named(app.view, "", Flight)
    app.click("+ Minor Time")
    assert len(app.view.performance.drawn.buttons) == 3
    app.click("Draw 3")
    assert app.find("Total: 0 Versatility")


def test_ten_tokens_lie_in_two_rows_with_one_best_and_the_replacement_marked(play):
    app = play(bag={"potential": 10, "momentum": 9}, redraws=1)
    app.window.current.controller.document.dice = Loaded(*[0] * 11)
    app.enter("Tokens to draw", 10)
    app.enter("Target", 2)
    app.click("Draw 10")
    drawn = app.view.performance.drawn
    assert len({each.y() for each in drawn.buttons}) == 2
    assert all(
        each.visibleRegion().boundingRect() == each.rect() and each.shown.caption for each in drawn.buttons
    )
    assert [each.shown.tag for each in drawn.buttons] == ["Best 100%", *["100%"] * 9]
    app.click("Redraw · 1 held")
    assert drawn.buttons[0].shown.tag == "Redrawn"


@pytest.mark.parametrize(
    ("typed", "line"), [("sto", "gains Stories"), ("cc", "gains Chaos"), ("link", "a Link")]
)
def test_a_menu_answers_to_typed_letters(play, typed, line):
    app = play()
    app.press("Ctrl+G", *typed, "Return")
    assert line in app.journal[-1]


def test_the_shelf_shows_tables_by_their_own_names(start, home):
    (home / "heroes").mkdir(parents=True)
    (home / "heroes" / "Our table 2.rhun.json").write_text(
        file_text({"name": "A"}, {"name": "B"}, name="Greywater", clock={"day": 9})
    )
    app = start()
    assert "Day 9 · played today" in app.words and "Our table 2" not in app.words
    app.click("Greywater")
    assert app.table.name == "Greywater"


def test_portraits_switch_heroes_and_overflow_into_a_menu(play):
    app = play(*({"name": f"Hero {n}"} for n in range(11)))
    assert len({tint_of(app.table, hero.id) for hero in app.table.heroes}) == 12
    app.click("Open: Ana")
    app.click("Go to Hero 1")
    assert app.find("Portrait of Hero 1")
    app.choose("More heroes", "Hero 9")
    assert app.find("Portrait of Hero 9") and app.find("Go to Hero 9")


def test_a_tall_portrait_starts_at_the_top_and_can_be_moved_and_zoomed(play, tmp_path):
    picture = QImage(800, 1200, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.blue)
    for y in range(200):
        picture.scanLine(y)[:] = bytes((0, 0, 255, 255)) * 800
    picture.save(str(tmp_path / "figure.png"))
    (tmp_path / "text.png").write_text("not a picture")
    app = play()
    app.click("Portrait of Ana")
    for name in ("text.png", "figure.png"):
        app.click("Choose a portrait…")
        app.give_path(tmp_path / name)
        assert ("text.png: It is not a picture" in app.words) == (name == "text.png")

    def head_shows():
        small = app.find("Portrait")
        return QColor(small.grab().toImage().pixel(small.width() // 2, 20)).red() > 200

    assert head_shows() and QImage.fromData(base64.b64decode(app.hero().portrait)).size().toTuple() == (
        640,
        960,
    )
    frame = app.find("Portrait")
    QTest.mousePress(frame, LEFT, pos=QPoint(50, 90))
    QTest.mouseMove(frame, QPoint(50, 5))
    QTest.mouseRelease(frame, LEFT, pos=QPoint(50, 5))
    app.find("Zoom of the portrait").setFocus()
    app.press("Right")
    assert not head_shows() and (app.hero().portrait_frame.down, app.hero().portrait_frame.zoom) == (100, 110)


def test_the_last_of_some_gear_can_be_used_and_kept(play):
    app = play(items=[{"name": "Hammer"}])
    app.choose("Use Hammer", "Use it, and keep it")
    assert [item.count for item in app.hero().items] == [1] and "Ana uses Hammer." in app.words
    app.choose("Use Hammer", "Use it up")
    assert [item.count for item in app.hero().items] == [0]
    app.choose("Hammer, 0 left", "Take it off the sheet")
    assert not app.hero().items


def test_a_long_list_shows_its_start_until_all_is_asked_for(play):
    app = play(items=[{"name": f"Item {number}"} for number in range(25)])
    app.tab("Sheet")
    assert len(named(app.window, "Edit Item*")) == 20
    app.click("Show all 25 items")
    app.click("Edit Item 24")
    app.choose("More for Item 24", "Remove")
    assert len(app.hero().items) == 24 and not named(app.window, "Show all*")
