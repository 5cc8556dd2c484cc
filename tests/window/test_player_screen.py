"""The player screen tells the story, and a foe draws like a hero."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.support import act
from tests.window.driver import drop, named, words

MEN = {"id": "men", "name": "Men", "tokens": {"momentum": 5}}


@pytest.fixture
def app(play):
    world = {"id": "world", "name": "World", "tokens": {"chaos": 2}, "major_time": True}
    app = play({"name": "Bo"}, table={"bags": [MEN, world], "pages": [{"title": "Odo", "text": "A liar."}]})
    app.click("Player screen")
    return app


@pytest.fixture
def screen(app):
    return app.window.side.player_screen


def test_a_foe_draws_several_tokens_for_a_total_that_the_players_see(app, screen):
    app.press("Ctrl+K")
    app.enter("Tokens to draw from Men", 3)
    app.click("Draw from Men")
    app.select("Pathway of Men", "Prowess")
    for window in (app.window, screen):
        assert (
            app.find("Men: 6 Prowess", window)
            and len(named(window, "Momentum, front, 2 Versatility, drawn")) == 3
        )
    app.click("Draw from Men")
    app.choose("More for Men", "Duplicate")
    assert [(bag.name, len(bag.drawn)) for bag in app.table.bags[:2]] == [("Men", 5), ("Men (2)", 0)]


def test_what_arrives_in_the_tray_leaves_the_bags_in_front(app):
    app.press("Ctrl+K", "Ctrl+Shift+F")
    assert app.find("Draw from Men") and app.find("Tabs beside the game").tabText(4) == "Waiting · 1"


def test_new_tokens_differ_from_those_that_the_table_has(app):
    app.press("Ctrl+K")
    app.click("Add a bag…")
    app.type("Name", "Foes")
    for name in ("Strike", "Guard"):
        app.click("A new token…")
        app.enter("Name", name)
    app.click("Save")
    one, other = app.table.custom_tokens
    assert one.colour != other.colour and one.glyph != other.glyph


@pytest.mark.parametrize("ending", ["End Moment", "End Scene"])
def test_the_tally_stays_on_the_screen_until_play_goes_on(app, screen, ending):
    app.controller.play(act("set_moment", name="Smoke"), act("record_performance", outcome="failure"))
    app.click(ending)
    assert "Smoke is over Prepare 1 failure" in words(screen)
    app.controller.play(act("correct_outcome", outcome="success"))
    assert "1 success" in words(screen)
    app.click("End Scene")
    assert "is over" not in words(screen)


def test_a_result_that_is_left_out_leaves_the_screen(app, screen):
    for purpose in ("Knock", "Poison the well"):
        begin = act("begin_performance", pathway="lore", purpose=purpose)
        app.controller.play(begin, act("draw"), act("finish_performance", outcome="failure"))
    assert "Poison the well" in words(screen)
    app.controller.play(act("strike_line", line=app.table.heroes[0].last_result.line))
    assert "Poison" not in words(screen) and "Failure" not in words(screen)


def test_a_major_time_shows_with_its_own_draw(app, screen):
    app.controller.play(act("draw_from", bag="world"), *[act("advance_time")] * 3)
    assert "Major Time due" in words(screen) and not named(screen, "Chaos, drawn")
    app.click("Draw from World")
    assert len(named(screen, "Chaos, drawn")) == 1


def test_a_page_s_title_is_shown_but_never_its_text_and_one_key_blanks_it(app, screen):
    app.controller.open_page("Odo")
    app.choose("Show to the players", "Only the title")
    assert "Odo" in words(screen) and "liar" not in words(screen) and app.find("On show: Odo")
    app.press("F12")
    assert not words(screen) and screen.grab().toImage().pixelColor(9, 9) == Qt.GlobalColor.black
    app.choose("On show: nothing", "Show the table")
    assert "Ana" in words(screen) and app.find("On show: the table")


def test_a_picture_dropped_there_is_shown_and_not_kept(app, screen, tmp_path):
    picture = QImage(90, 90, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "map.png"))
    before = app.table
    drop(app, tmp_path / "map.png", onto=screen)
    assert screen.grab().toImage().pixelColor(screen.rect().center()) == Qt.GlobalColor.red
    assert app.find("On show: a picture") and app.table is before
