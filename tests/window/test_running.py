"""A WorldKeeper seats a party, runs an encounter beside its page, shows handouts and retells the evening."""

from itertools import pairwise

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox

from rhun_ui.widgets.picture_frame import PictureFrame
from tests.support import act, picture
from tests.window.driver import controls, drop, named, words

OTHERS = [{"name": name} for name in ("Bo", "Cy", "Di", "Ed", "Flo")]


def encounter(secret="Zebra", target=4):
    """All that is secret in it follows from the arguments."""
    note = f"> Smoke rises from [[{secret}|the mill]].\n\n> [!secret] {secret}\n> {secret}\n\n{secret} waits."
    men = {"id": "men", "name": secret, "tokens": {"momentum": target}, "hidden": True}
    mill = {"name": "The mill", "note": note, "portrait": picture(8, 4), "foes": ["men"], "secret": True}
    mill["terms"] = {"prepare": {"target": target, "draws": 3}}
    page = {"id": "odo", "title": secret, "shown_as": "The ferryman", "text": secret}
    return {"bags": [men], "prepared": [mill], "pages": [page]}


def show_passage(app, start):
    page = app.find("The page")
    spot = page.cursorRect(page.document().find(start)).center()
    for step in (2, 0):
        QTest.mouseMove(app.window.windowHandle(), page.viewport().mapTo(app.window, spot - QPoint(step, 0)))
    app.click("Show this passage")


def untick_or_tick(app, start):
    lines = app.find("Lines of the recap")
    lines.setFocus()
    lines.setCurrentItem(lines.findItems(start, Qt.MatchFlag.MatchStartsWith)[0])
    app.press("Space")


def test_six_heroes_in_a_moment_show_few_controls_with_its_page_in_view(play):
    app = play(*OTHERS, table=encounter(), look={"size": (1366, 728)})
    app.choose("Prepared Moments", "The mill")
    assert 20 < len(controls(app.window, QAbstractButton, QComboBox, QAbstractSpinBox)) <= 55
    assert "Smoke rises" in app.find("The page").toPlainText() and app.find("Draw from Zebra")
    for part in (app.row("Flo"), app.find("Ana’s tools"), app.find("The page")):
        assert part.visibleRegion().boundingRect() == part.rect()


def test_five_are_seated_in_15_clicks_and_that_is_no_part_of_the_story(start, monkeypatch):
    app, clicks, click = start(), [], QTest.mouseClick
    monkeypatch.setattr(QTest, "mouseClick", lambda *given, **more: clicks.append(click(*given, **more)))
    app.click("New table")
    app.click("Seat the party…")
    app.type("Name of the table", "Thursdays")
    for number, name in enumerate(("Ana", "Bo", "Cy", "Di", "Ed"), 1):
        app.type(f"Hero {number}", name)
        app.press("Tab", "P", "Tab", str(number))
        app.click(f"Lore Training of hero {number}", across=0.9)
    app.click("Seat them")
    assert len(clicks) + 5 <= 15  # and one in each name
    assert app.table.name == "Thursdays"
    assert [(each.player, each.conviction, each.trained("lore")) for each in app.table.heroes] == [
        ("p", number, "exemplar") for number in range(1, 6)
    ]
    app.menu("Table", "Recap")
    assert "There is no story to tell yet." in app.words


def test_a_line_without_a_name_is_not_seated_in_silence(start):
    app = start()
    app.click("New table")
    app.click("Seat the party…")
    app.type("Hero 1", "Ana")
    app.type("Player of hero 2", "Kim")
    app.click("Seat them")
    assert "Hero 2 needs a name." in app.words and not app.table.heroes


def test_thirty_heroes_scroll_and_the_last_has_their_tools(play):
    app = play(*({"name": f"Hero {n}", "real_bag": n % 2 == 1} for n in range(1, 30)), table=encounter())
    app.click("Player screen")
    app.choose("Prepared Moments", "The mill")
    app.click("Failure: Hero 29")
    app.choose("Award: Hero 29", "A Link")
    assert (app.hero("Hero 29").redraws, app.hero("Hero 29").link) == (1, True)
    screen = app.window.side.player_screen
    assert "Hero 29 Failure" in words(screen) and screen.minimumSizeHint().width() <= screen.width()


def test_a_foes_pathway_is_chosen_before_its_draw(play):
    app = play(*OTHERS, table=encounter())
    app.choose("Prepared Moments", "The mill")
    app.select("Pathway of Zebra", "Prowess")
    app.click("Draw from Zebra")
    assert app.find("Zebra: 2 Prowess")


def test_a_passage_is_shown_marked_and_can_go_into_the_recap(play, start):
    app = play(*OTHERS, table=encounter())
    app.click("Player screen")
    app.choose("Prepared Moments", "The mill")
    show_passage(app, "Smoke")
    assert named(app.window.side.player_screen, "Smoke rises from the mill.")
    assert app.find("On show: Smoke rises from the mill.")
    app.controller.play(act("add_note", text="Bo trips."))
    app.menu("Table", "Recap")
    assert "Smoke rises" not in app.find("The recap").toPlainText()
    app.tab("Edit")
    untick_or_tick(app, "Bo trips.")
    untick_or_tick(app, "Private: “Smoke")
    app.enter("Note", "Night falls.")
    app.type("Note", "And so to bed.")
    app.click("Copy for a chat")
    assert "And so to bed." in QGuiApplication.clipboard().text()
    app.click("Close")
    app.window.close()

    app = start()
    app.menu("Table", "Recap")
    story = app.find("The recap").toPlainText()
    assert story.index("“Smoke rises") < story.index("Night falls.") < story.index("And so to bed.")
    assert "trips" not in story


def test_a_long_recap_is_copied_part_by_part(play):
    app = play(*OTHERS)
    app.controller.play(*(act("add_note", text=letter * 1200) for letter in "xy"))
    app.menu("Table", "Recap")
    for part, letter in enumerate("xy", 1):
        app.click(f"Copy part {part} of 2")
        copied = QGuiApplication.clipboard().text()
        assert letter * 1200 in copied and len(copied) <= 2000


def test_an_award_is_moved_from_the_story(play):
    app = play(*OTHERS)
    app.choose("Award: Ana", "A Link")
    app.click("+ Minor Time")
    story = app.find("The story")
    story.choose(app.controller.document.journal[0].id)
    app.choose("Move it to", "Cy")
    assert [hero.name for hero in app.table.heroes if hero.link] == ["Cy"]


def test_only_the_part_of_a_map_that_is_in_view_is_shown(play, tmp_path):
    image = Image.new("RGB", (3000, 1500), "red")
    image.paste("green", (500, 250, 2500, 1250))
    image.save(path := tmp_path / "map.png")
    app = play(*OTHERS)
    app.tab("Notebook")
    drop(app, path, onto=app.find("Text of the page").viewport())
    app.tab("Read")
    app.choose("Show to the players", "A part of map")
    app.qtbot.waitUntil(lambda: app.find("The picture").sceneRect().width() == 3000)
    for _ in range(3):
        app.click("Closer")
    app.click("Show the players what is in view")
    frame = app.window.side.player_screen.findChild(PictureFrame)
    app.qtbot.waitUntil(lambda: frame.image.width() > 900)
    corners = (frame.image.rect().topLeft(), frame.image.rect().bottomRight())
    assert [frame.image.pixelColor(each).red() < 30 for each in corners] == [True, True]


@pytest.mark.parametrize("outcome", ["Success", "Failure"])
def test_twin_evenings_look_the_same_on_the_player_screen(play, tmp_path, outcome):
    def evening(secret, target):
        app = play(*OTHERS, bag={"momentum": 3, "potential": 3}, table=encounter(secret, target))
        app.click("Player screen")
        steps = [
            lambda: app.choose("Prepared Moments", "The mill"),
            lambda: app.click("Draw: Ana"),
            lambda: app.click(f"Draw from {secret}"),
            lambda: app.click(f"{outcome}: Ana"),
            lambda: show_passage(app, "Smoke"),
            lambda: app.controller.open_page(secret),
            lambda: app.choose("Show to the players", "Only the title"),
            lambda: app.choose("On show*", "Show the table"),
            lambda: app.controller.play(act("add_note", text=secret, private=None), act("end_moment")),
        ]
        seen = []
        for step in steps:
            step()
            app.settle()
            seen.append(app.window.side.player_screen.grab().toImage())
        app.window.close()
        return seen

    one, other = evening("Zebra", 1), evening("Aardvark", 40)
    assert [left == right for left, right in zip(one, other, strict=True)] == [True] * len(one)
    assert sum(before != after for before, after in pairwise(one)) == 6


def test_a_row_tells_a_real_bags_best_chance_and_when_an_ability_would_win(play):
    bo = {"name": "Bo", "real_bag": True, "bag": {"stories": 1, "potential": 1}}
    cy = {"id": "cy", "name": "Cy", "bag": {"potential": 2}, "abilities": [{"name": "Rush", "bonus": 2}]}
    app = play(bo, cy, table={"moment": {"target": 2, "draws": 1}})
    assert "Real bag · Lore 50%" in words(app.row("Bo"))
    assert "Rush would do it" not in words(app.row("Cy"))
    app.click("Draw: Cy")
    assert "Rush would do it" in words(app.row("Cy"))


def test_a_passage_leaves_the_stage_with_its_moment(play):
    app = play(*OTHERS, table=encounter())
    app.choose("Prepared Moments", "The mill")
    show_passage(app, "Smoke")
    app.click("End Moment")
    assert app.find("On show: the table")


def test_the_secret_tick_tells_of_a_prepared_moments_own_secret_and_lifts_it(play):
    app = play(*OTHERS, table=encounter())
    app.choose("Prepared Moments", "The mill")
    assert app.find("Hide the target").isChecked()
    app.click("Hide the target")
    assert not app.table.running.secret and app.table.moment.secret
    assert app.find("The Moment’s target").text() == "Secret 4"


def test_a_hero_with_only_potential_is_told_to_gain_and_enter_adds_a_note_made_public(play):
    app = play({"name": "Bo", "bag": {"potential": 9}})
    assert "Only Potential: Gain first" in words(app.row("Bo"))
    app.type("Note", "Rain.")
    app.click("Private")
    app.press("Return")
    assert app.controller.document.journal[-1].text == "Rain."


def test_the_sample_opens_on_its_adventure_whose_page_follows_the_stage(start):
    app = start(size=(1366, 728))
    app.click("Try the sample")
    assert "one evening’s adventure" in app.wait_for("The page").toPlainText()
    assert len(list(app.file.parent.glob("*.pictures/*"))) == 6
    app.choose("Prepared Moments", "The Crossing")
    app.click("Stage Advance*")
    page = app.find("The page")
    assert page.cursorForPosition(QPoint(5, 12)).block().text().startswith("Advance")
    app.click("End Moment")
    assert "one evening’s adventure" in app.find("The page").toPlainText()
    app.window.screens.play.read_beside(app.table.pages[1].id)
    app.click("Back")
    assert "one evening’s adventure" in app.find("The page").toPlainText()
    app.choose("Prepared Moments", "Read or edit")
    assert app.find("Name of the prepared Moment").text() == "The Crossing"


def test_a_handout_makes_room_while_a_hero_draws(play):
    app = play(*OTHERS, table=encounter())
    app.choose("Prepared Moments", "The mill")
    show_passage(app, "Smoke")
    app.click("Draw: Bo")
    assert not named(app.window.side.player_screen, "Smoke rises*")
    app.click("Failure: Bo")
    assert named(app.window.side.player_screen, "Smoke rises*")


def test_what_the_story_no_longer_has_is_a_click_away(play):
    app = play()
    assert not named(app.window, "Earlier, in the Journal")
    app.controller.play(*(act("add_note", text=f"Line {number}.") for number in range(30)))
    app.click("Earlier, in the Journal")
    assert "Line 0." in [row.text for row in named(app.window.side.journal, "Journal")[0].rows]


def test_f12_blanks_the_player_screen_as_soon_as_it_is_open(play):
    app = play(*OTHERS)
    app.wait_saved()
    app.press("Ctrl+Shift+P", "F12")
    assert app.find("On show: nothing")
