"""Preparing an evening: pages, links, prepared Moments and the search."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from tests.support import act
from tests.window.driver import LEFT, drop, named, words

PAGES = [
    {"title": "Odo", "kind": "Person", "text": "He rows at the Ford."},
    {"title": "Ford", "kind": "Place", "text": "Shallow."},
]
TERMS = {"prepare": {"target": 2, "draws": 2}}


def write(app, text):
    QTest.keyClicks(app.window.focusWidget(), text)


def listed(widget):
    return [widget.item(row).text() for row in range(widget.count())]


def test_an_evening_is_prepared_played_in_30_clicks_and_read(play, start, monkeypatch):
    others = [{"name": name, "real_bag": name in ("Di", "Ed")} for name in ("Bo", "Cy", "Di", "Ed")]
    app = play(*others)
    app.press("Ctrl+Shift+K")
    for title in ("Odo", "The ford", "The mill"):
        app.click("Add a page")
        write(app, title)
        app.press("Return")
        write(app, f"All about {title}.")
    for name in ("Smoke", "Flood"):
        app.click("Prepare a Moment")
        write(app, name)
        app.press("Return")
        write(app, "The miller did it.")
        app.enter("Tokens in Prepare", 2)
        for target, stage in enumerate(("Prepare", "Advance", "Breakthrough"), 2):
            app.enter(f"Target in {stage}", target)
    app.window.close()

    app = start()
    assert [(page.title, page.text) for page in app.table.pages][1] == ("The ford", "All about The ford.")
    clicks = []
    click = QTest.mouseClick
    monkeypatch.setattr(QTest, "mouseClick", lambda *given, **more: clicks.append(click(*given, **more)))
    app.choose("Prepared Moments", "Smoke")
    for target, stage in enumerate(("Prepare", "Advance", "Breakthrough"), 2):
        if stage != "Prepare":
            app.click(f"Stage {stage}*")
        assert (app.table.moment.target, app.table.moment.draws) == (
            target,
            2,
        ) and "The miller did it." in app.find("The page").toPlainText()
        for name in ("Ana", "Bo", "Cy", "Di", "Ed"):
            if not app.hero(name).real_bag:
                app.click(f"Draw: {name}")
            app.click(f"{'Failure' if name == 'Bo' else 'Success'}: {name}")
    app.click("End Moment")
    assert len(clicks) + 1 <= 30  # and one in the menu

    app.menu("Table", "Recap")
    story = app.find("The recap").toPlainText()
    assert "Smoke\nPrepare. Ana, Cy, Di and Ed succeed, but Bo fails with Prowess." in story
    assert story.endswith("The Moment ends with 12 successes and 3 failures.") and "miller" not in story


def test_a_title_is_a_link_by_mouse_and_by_keyboard_and_its_page_lists_the_mention(play):
    app = play(table={"pages": PAGES})
    app.controller.open_page("Odo")
    reader = app.find("The page")
    spot = reader.cursorRect(reader.document().find("Fo")).center()
    QTest.mouseClick(reader.viewport(), LEFT, pos=spot)
    assert app.find("Title").text() == "Ford"
    assert listed(app.find("Mentioned in")) == ["Notebook: Odo. He rows at the Ford."]
    app.find("Mentioned in").setFocus()
    app.press("Return")
    assert app.find("Title").text() == "Odo"
    app.press("Home", "Tab", "Return")
    assert app.find("Title").text() == "Ford"


def test_a_title_in_a_note_leads_to_its_page(play):
    app = play(table={"pages": PAGES})
    app.controller.play(act("add_note", text="Odo spits.", hero="ana"))
    app.tab("Journal")
    diary = app.find("Journal", app.window.screens.play.hero_view)
    note = diary.visualRect(diary.model().index(len(diary.rows) - 1))
    QTest.mouseClick(diary.viewport(), LEFT, pos=QPoint(note.x() + 26, note.center().y()))
    assert app.find("Title").text() == "Odo"
    app.press("Esc")
    app.click("Open the page Odo")
    assert app.find("Title").text() == "Odo"


def test_a_page_stays_open_through_renaming_and_undo_and_deleting_it_can_be_undone(play):
    app = play(table={"pages": PAGES})
    app.controller.open_page("Odo")
    app.enter("Title", "ford")
    assert "already a page called “ford”" in app.words and app.find("Title").text() == "Odo"
    app.enter("Title", "Otto")
    assert listed(app.find("Contents")) == ["PERSON", "Otto", "PLACE", "Ford"]
    app.press("Ctrl+Z")
    assert app.find("Title").text() == "Odo"
    app.choose("More for this page", "Delete")
    assert app.find("Title").text() == "Ford" and len(app.table.pages) == 1
    app.press("Ctrl+Z")
    assert app.table.pages[0].text == PAGES[0]["text"]


def test_typing_is_kept_on_its_own_page_when_another_is_opened(play):
    app = play(table={"pages": [{"title": "A"}, {"title": "B"}]})
    app.controller.open_page("A")
    write(app, "first")
    contents = app.find("Contents")
    QTest.mouseClick(contents.viewport(), LEFT, pos=contents.visualItemRect(contents.item(1)).center())
    app.type("Text of the page", "second")
    app.press("Esc")
    assert [page.text for page in app.table.pages] == ["first", "second"] and app.find("Draw 3")


def test_a_dropped_picture_goes_to_the_page_and_not_to_the_hero(play, tmp_path):
    QImage(9, 9, QImage.Format.Format_RGB32).save(str(picture := tmp_path / "odo.png"))
    app = play(table={"pages": PAGES})
    app.controller.open_page("Odo")
    drop(app, picture)
    assert app.table.pages[0].portrait and not app.hero().portrait


def test_a_target_is_set_knowing_each_hero_s_best_chance(play):
    table = {"prepared": [{"name": "Smoke", "terms": TERMS}]}
    app = play({"name": "Bo"}, bag={"stories": 1, "potential": 3}, table=table)
    chances = "Best chances to reach 2: Ana Lore 50%, Bo before any Gain 0%"
    app.press("Ctrl+Shift+K")
    contents = app.find("Contents")
    QTest.mouseClick(contents.viewport(), LEFT, pos=contents.visualItemRect(contents.item(2)).center())
    assert app.wait_for(chances)
    app.click("Begin this Moment")
    app.select("Pathway: Ana", "Lore")
    assert "50% to reach 2" in words(app.row("Ana")) and "Gain first" in words(app.row("Bo"))
    app.click("End Moment")
    app.enter("Target: Ana", 2)
    assert "75% to reach 2" in words(app.row("Ana"))


def test_without_a_prepared_moment_the_button_has_no_menu_and_a_solo_player_sees_the_note(play):
    app = play()
    assert not named(app.window, "Prepared Moments")
    app.controller.play(act("add_prepared", moment={"name": "Smoke", "note": "Mind the loft."}))
    app.choose("Prepared Moments", "Smoke")
    assert "Mind the loft." in app.find("The page").toPlainText()


def test_one_search_goes_to_each_place_where_a_name_is_written(play):
    table = {"pages": PAGES, "prepared": [{"name": "Smoke", "note": "Then Odo runs."}]}
    app = play({"name": "Bo", "notes": "Owes Odo."}, items=[{"name": "Oar", "note": "Odo’s"}], table=table)
    app.controller.play(act("add_note", text="Odo spits."), *[act("advance_time")] * 200)
    arrivals = []
    for place in range(5):
        app.press("Ctrl+F")
        app.type("Search for", "odo")
        app.press("Down", *["Down"] * place, "Return")
        journal = app.window.side.journal
        focus = (journal or app.window).focusWidget()
        arrivals.append(focus.chosen.text if journal else focus.accessibleName())
    assert arrivals == ["The page", "The page", "Item", "Notes", "Odo spits."]


def test_the_recap_is_named_copied_and_saved(play, tmp_path):
    app = play({"name": "Bo"})
    app.controller.play(act("add_note", text="We cross."), act("add_note", text="Odo lied.", private=True))
    app.menu("Table", "Recap")
    app.enter("Name of the evening", "The ford")
    app.click("Copy")
    copied = QApplication.clipboard().text()
    assert copied.startswith("# The ford\n") and "We cross." in copied and "Odo" not in copied
    for kind, name in (("Markdown", "recap.md"), ("PDF", "recap.pdf")):
        app.click(f"Save as {kind}…")
        app.give_path(tmp_path / name)
    assert (tmp_path / "recap.md").read_text(encoding="utf-8") == copied
    assert (tmp_path / "recap.pdf").read_bytes().startswith(b"%PDF")
    app.tick("Private lines too")
    assert "Private: Odo lied." in app.find("The recap").toPlainText()
    QApplication.clipboard().clear()


def test_every_heros_chance_is_in_view_as_a_moment_gets_its_target(play):
    app = play(*({"name": name, "bag": {"dalo": 1}} for name in ("Bo", "Cy", "Di", "Ed")), bag={"dalo": 1})
    app.controller.dispatch(act("set_moment", target=2))
    app.settle()
    for hero in app.table.heroes:
        row = app.row(hero.name)
        assert "0% to reach 2" in words(row) and row.visibleRegion().boundingRect() == row.rect()


def test_a_prepared_target_can_be_secret_from_the_start_and_is_typed_after_one_click(play):
    app = play({"name": "Bo"})
    app.menu("Time", "Prepare a Moment")
    target = app.find("Target in Prepare")
    app.click(target.lineEdit())
    app.press("7", "Tab")
    app.tick("Keep its targets secret")
    app.click("Begin this Moment")
    assert (app.table.moment.target, app.table.moment.secret) == (7, True)


def test_a_new_page_finds_its_mentions_as_it_gets_its_title(play):
    app = play(table={"pages": [{"title": "Notes", "text": "They meet at the Old Mill."}]})
    app.press("Ctrl+Shift+K")
    app.click("Add a page")
    app.enter("Title", "Old Mill")
    assert app.find("Mentioned in", kind=QListWidget).count() == 1
