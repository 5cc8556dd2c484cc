"""The WorldKeeper's evening: a Moment, bags of their own, the diary, and secrets."""

from datetime import UTC, datetime, timedelta

import pypdfium2
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListView, QScrollArea, QWidget

import rhun_desktop
from rhun_desktop.model.words import EVENTS
from rhun_desktop.storage.writing import encode
from rhun_ui.app.cli import main
from tests.support import act, exported, file_text
from tests.window.driver import LEFT, drop, named, words

PARTY = [
    {"name": "Bo", "conviction": 5},
    {"name": "Cy"},
    {"name": "Di", "real_bag": True, "conviction": 9},
    {"name": "Ed", "real_bag": True},
]


def test_a_three_stage_moment_for_five_heroes_in_35_clicks_and_one_view(play, monkeypatch):
    app, clicks, click = play(*PARTY), [], QTest.mouseClick
    monkeypatch.setattr(
        QTest, "mouseClick", lambda *given, **keys: (clicks.append(given), click(*given, **keys))
    )
    app.click("Begin a Moment")
    app.type("Name of the Moment", "The burning mill")
    app.enter("The Moment’s tokens", 2)
    app.enter("The Moment’s target", 4)
    app.select("Pathway: Bo", "Lore")
    fails = {"Prepare": "Ana Di", "Advance": "Bo Di Ed", "Breakthrough": "Ana Bo Di"}
    for stage, failing in fails.items():
        if stage != "Prepare":
            app.click(f"Stage {stage}*")
        assert "Yet to act: Ana, Bo, Cy, Di and Ed" in app.words
        for name in ("Ana", "Bo", "Cy", "Di", "Ed"):
            if not app.hero(name).real_bag:
                app.click(f"Draw: {name}")
                assert (len(app.hero(name).performance.drawn), app.hero(name).performance.target) == (2, 4)
            app.click(f"{'Failure' if name in failing else 'Success'}: {name}")
            assert ("Failure" if name in failing else "Success") in words(app.row(name))
    assert (
        app.find("Stage Advance, 2 successes, 3 failures")
        and app.hero("Bo").last_performance.pathway == "lore"
    )
    app.click("End Moment")
    assert len(clicks) <= 35 and app.window.screens.play.hero_view is None
    # Ana is capped by her Conviction, and the supply runs out on Bo.
    assert ([hero.redraws for hero in app.table.heroes], app.table.supply) == ([3, 4, 0, 3, 2], 0)


def test_six_heroes_and_the_moment_fit(play):
    app = play(*PARTY, {"name": "Flo"})
    app.click("Begin a Moment")
    app.click("Draw: Ana")
    app.click("Failure: Di")
    assert not [
        each
        for each in app.window.findChildren(QScrollArea)
        if each.isVisible() and each.verticalScrollBar().maximum()
    ]


def test_a_card_uses_an_ability_redraws_and_counts_a_real_bags_redraw(play):
    rush = {"name": "Rush", "spends": {"momentum": 1}, "bonus": 1}
    app = play(
        {"name": "Di", "real_bag": True, "redraws": 1}, bag={"momentum": 6}, redraws=1, abilities=[rush]
    )
    app.choose("Use: Ana", "Rush")
    app.click("Draw: Ana")
    app.click("Redraw: Ana")
    app.click("Success: Ana")
    app.click("Redrew: Di")
    app.click("Success: Di")
    assert [hero.redraws for hero in app.table.heroes] == [0, 0] and not named(app.window, "Redrew: Di")
    assert app.hero().last_performance.bonus == 1 and "Success with " in words(app.row("Ana"))


def test_a_solo_player_has_the_moment_and_the_bags_too(play):
    app = play()
    app.click("Begin a Moment")
    app.click("Stage Advance*")
    app.click("Draw 3")
    app.click("Failure")
    app.select("Moment stage", "Apart")
    app.click("Draw 3")
    app.click("Failure")
    assert (app.hero().redraws, len(app.table.moment.results), app.find("Moment stage").currentText()) == (
        2,
        1,
        "In the Moment",
    )
    app.press("Ctrl+K")
    app.click("Add a counter…")
    app.enter("Name", "Fire")
    app.click("Raise Fire")
    assert app.table.table_counters[0].count == 1


def test_the_major_times_bag_is_offered_in_the_tray(play):
    app = play(*PARTY)
    app.tab("Foes")
    app.click("Add a bag…")
    app.type("Name", "World")
    app.tick("The Major Time’s bag")
    app.click("A new token…")
    app.enter("Name", "Threat")
    app.click("Save")
    for _ in range(3):
        app.click("+ Minor Time")
    assert app.find("Tabs beside the game").tabText(4) == "Waiting · 1"
    app.tab("Waiting")
    app.click("Draw from World")
    assert app.find("Threat, drawn")
    app.type("What happened", "The bridge falls.")
    app.click("Mark resolved")
    assert app.journal[-3:] == [
        "Drawn from World: Threat.",
        "The Major Time is resolved.",
        "Note: The bridge falls.",
    ]


def test_a_hero_sits_out_and_comes_back(play):
    app = play(*PARTY, bag={"momentum": 1})
    app.choose("More for Ana", "Sit out")
    app.click("Full Rest")
    assert app.table.suggestions == () and not named(app.window, "Draw: Ana")
    app.click("Ana joins the evening")
    assert app.find("Draw: Ana")


def test_a_returning_hero_keeps_the_wear_given_at_the_table(play, tmp_path):
    app = play(*PARTY)
    app.menu("Table", "Export all heroes")
    (folder := tmp_path / "out").mkdir()
    app.give_path(folder)
    assert len(list(folder.iterdir())) == 5
    sheet = {"action": "edit_hero", "hero": "ana", "abilities": [{"name": "Rush", "bonus": 1}]}
    rhun_desktop.apply(
        folder / "Ana.rhun.json", [{"action": "award_reserve", "hero": "ana", "token": "chaos"}, sheet]
    )
    app.choose("Another counter", "Wear")
    drop(app, folder / "Ana.rhun.json")
    assert "Ana’s Rush not there added" in app.words
    assert "Changed on both sides" not in app.words
    app.click("Bring back")
    assert (app.hero().holds("chaos"), app.hero().counters["wear"], len(app.hero().abilities)) == (1, 1, 1)


def test_what_both_sides_changed_is_asked_about_row_by_row(play, tmp_path):
    app = play(*PARTY)
    app.choose("More for Ana", "Export")
    app.give_path(file := tmp_path / "Ana.rhun.json")
    changes = [
        {"action": "set_counter", "hero": "ana", "counter": each, "value": 5} for each in ("wear", "impact")
    ]
    rhun_desktop.apply(file, [*changes, {"action": "edit_hero", "hero": "ana", "notes": "Wed."}])
    app.controller.play(act("set_counter", counter="wear", value=1), act("edit_hero", notes="Cursed."))
    drop(app, file)
    app.click("Bring back")
    assert sorted(each.row[2:] for each in app.table.questions) == [("counters", "wear"), ("notes",)]
    app.click("Keep: Ana’s Wear")
    app.click("Both texts: Ana’s notes")
    assert (app.hero().counters["wear"], app.hero().counters["impact"], app.hero().notes) == (
        1,
        5,
        "Cursed.\n\nWed.",
    )


def test_a_hero_who_returns_unchanged_leaves_the_tray_and_the_definitions_alone(play, tmp_path):
    app = play(*PARTY, bag={"momentum": 1})
    controller, file = app.window.current.controller, tmp_path / "Ana.rhun.json"
    controller.dispatch(act("set_house_rules", custom_counters=[{"id": "debt", "name": "Debt"}]))
    file.write_bytes(encode(exported(app.table)))
    controller.dispatch(act("set_house_rules", custom_counters=[]), act("full_rest"))
    waiting = set(app.table.suggestions)
    drop(app, file)
    app.click("Bring back")
    assert waiting and set(app.table.suggestions) == waiting and not app.table.custom_counters


def test_the_clock_and_a_result_move_no_card(play):
    app = play(*PARTY)
    places = [app.row(hero.name).geometry() for hero in app.table.heroes]
    for button in ("Draw: Ana", "Failure: Ana", "Full Rest"):
        app.click(button)
        assert [app.row(hero.name).geometry() for hero in app.table.heroes] == places


def test_what_is_made_ready_after_the_start_moves_no_card(play, qtbot):
    app = play(*PARTY)
    app.settle()
    places = set()
    for _ in range(80):
        places.add(tuple(app.row(hero.name).geometry() for hero in app.table.heroes))
        qtbot.wait(5)
    assert len(places) == 1


def three_evenings():
    start, lines = datetime.now(UTC) - timedelta(days=21), []
    for week, day in enumerate((1, 10, 11)):
        at = (start + timedelta(days=7 * week)).isoformat()
        lines.append({"text": f"Note {week} " + "and on " * 40, "mark": "note", "day": day, "at": at})
        lines.append({"text": f"Gain {week}.", "kind": "gain", "day": day, "at": at})
    return lines


def rows(app, *styles):
    return [row.text[:6] for row in app.find("Journal", app.window, QListView).rows if row.style in styles]


def test_the_diary_goes_by_evening_and_day_and_folds_its_bookkeeping(play):
    app = play(table={"journal": three_evenings()})
    app.tab("Journal")
    app.tick("The full log")
    assert len(rows(app, "evening")) == 3 and rows(app, "bookkeeping") == ["Gain 0", "Gain 1", "Gain 2"]
    pages = app.find("Journal", kind=QListView)
    assert pages.sizeHintForRow(2) > 2 * pages.fontMetrics().height()
    app.type("Search the journal", "Day 1")
    assert rows(app, "note") == ["Note 0"]
    app.find("Search the journal").clear()
    app.select("Show Day", "Day 10")
    app.tick("The full log")
    assert rows(app, "note") == ["Note 1"]


def test_last_time_and_the_recap_tell_the_last_evenings_story(play, tmp_path):
    app = play(table={"journal": three_evenings()})
    app.click("Last time…")
    assert "Note 2" in (last_time := app.find("The recap").toPlainText())
    app.click("Close", app.dialog)
    app.press("Ctrl+J")
    app.click("Recap…", app.dialog)
    assert app.find("The recap").toPlainText() == last_time
    app.click("Save as Markdown…")
    app.give_path(tmp_path / "recap.md")
    recap = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert "Note 2" in recap and "Note 1" not in recap and "Gain" not in recap


def test_a_note_of_several_lines_is_reworded_and_deleted_undoably(play):
    app = play()
    app.tab("Journal")
    app.type("Note", "one")
    app.press("Shift+Return", "2", "Return")
    assert app.journal == ["Note: one\n2"] and not app.window.current.controller.document.journal[0].private
    pages = app.find("Journal", kind=QListView)
    for button in ("Reword", "Delete"):
        QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualRect(pages.model().index(2, 0)).center())
        app.click(button)
        if button == "Reword":
            app.enter("Note", "three")
    assert rows(app, "note") == []
    app.click("Undo")
    assert rows(app, "note") == ["three"]
    app.click("Undo")
    assert rows(app, "note") == ["one\n2"]


def pdf_text(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_no_secret_leaves_by_any_way_out(play, tmp_path):
    app, out = play(*PARTY), tmp_path / "out"
    out.mkdir()
    controller = app.window.current.controller
    controller.play(
        act(
            "set_house_rules",
            custom_tokens=[{"id": "t", "name": "Zebra"}],
            house_rules={"reserve_limit": {"t": 1}},
        )
    )
    controller.play(
        act(
            "set_bags",
            bags=[{"id": "b", "name": "Zebra men", "tokens": {"t": 2}, "hidden": True, "major_time": True}],
        )
    )
    controller.play(
        act("draw_from", bag="b"),
        act("set_table_counters", table_counters=[{"name": "Zebra clock", "hidden": True}]),
    )
    controller.play(
        act("add_note", text="Public word.", hero="ana"), act("add_note", text="Zebra left out.", hero="bo")
    )
    controller.undo()
    controller.redo()
    app.tab("Notebook")
    app.type("Text of the page", "Zebra plans")
    controller.play(act("add_page", page={"title": "Zebra"}), act("add_prepared", moment={"name": "Zebra"}))
    app.press("Ctrl+J")
    app.select("Show hero", "Ana", app.dialog)
    app.enter("Note", "Zebra lied", app.dialog)
    app.click("Close", app.dialog)
    controller.undo()
    controller.redo()

    app.menu("Table", "Export all heroes")
    notes = app.find("Notes that go along")
    assert [notes.item(n).text() for n in range(notes.count())] == [
        "Day 1: Public word.",
        "Day 1: Zebra left out.",
    ]
    notes.item(1).setCheckState(notes.item(1).checkState().Unchecked)
    app.click("Export…")
    app.give_path(out)
    note = next(each for each in controller.document.journal if each.text == "Zebra left out.")
    controller.play(act("reword_note", note=note.id, private=True))
    app.menu("Table", "Save the rules")
    app.give_path(out / "rules.rhun.json")
    app.press("Ctrl+J")
    app.click("Recap…", app.dialog)
    app.tick("The bookkeeping too")
    app.click("Save as Markdown…")
    app.give_path(out / "recap.md")
    app.click("Close")
    texts = {path.name: path.read_text(encoding="utf-8") for path in out.iterdir()}
    app.click("Close", app.dialog)
    app.click("Player screen")
    screen = app.window.side.player_screen
    texts["screen"] = words(screen) + " ".join(
        each.accessibleName() + each.toolTip() for each in screen.findChildren(QWidget)
    )
    app.press("Ctrl+P")
    assert not named(app.dialog, "Zebra*")
    app.wait_saved()
    file, pdf = str(app.file), str(tmp_path / "a.pdf")
    for command in (
        ["cards", pdf, "--table", file],
        ["cards", pdf, "--table", file, "--tokens"],
        ["sheet", file, pdf],
        ["sheet", file, pdf, "--party"],
    ):
        assert main(command) == 0
        texts[" ".join(command)] = pdf_text(pdf)
    assert len(texts) == 12 and [name for name, text in texts.items() if "zebra" in text.lower()] == []
    assert "Public word." in texts["Ana.rhun.json"] and "Public word." in texts["recap.md"]
    assert main(["cards", pdf, "--table", file, "--secrets"]) == 0 and "Zebra" in pdf_text(pdf)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_player_screen_keeps_the_outcome_and_can_hide_the_target(play, hidden):
    app = play(*PARTY)
    app.click("Player screen")
    app.click("Begin a Moment")
    app.enter("The Moment’s target", 17)
    if hidden:
        app.tick("Hide the target")
    app.click("Draw: Ana")
    app.click("Failure: Di")
    app.choose("Gain: Di", "Order")
    shown = words(app.window.side.player_screen)
    assert (
        ("17" in shown) != hidden and "Failure +1 Redraw" in shown and "swap 1 Potential for 1 Order" in shown
    )


def test_return_all_takes_the_suggestions_whose_cards_are_still_to_come(play):
    app = play(*PARTY, bag={"momentum": 1, "nari": 1, "connections": 1, "resources": 1, "stories": 1})
    events = [act("story_event", event=event) for event in EVENTS]
    app.window.current.controller.dispatch(act("full_rest"), *events)
    assert len(app.table.suggestions) > 3
    app.click("One by one")
    named(app.window, "Return all*")[0].click()
    assert app.table.suggestions == ()


def test_the_player_screen_button_never_closes_it(play):
    app = play(*PARTY)
    app.click("Player screen")
    screen = app.window.side.player_screen
    screen.showMinimized()
    app.choose("On show: the table", "Bring the screen", app.window)
    assert app.window.side.player_screen is screen and not screen.isMinimized()


def test_a_new_table_keeps_its_name_when_one_hero_joins(start, tmp_path):
    (file := tmp_path / "ana.rhun.json").write_text(file_text({"name": "Ana"}), encoding="utf-8")
    app = start()
    app.click("New table")
    drop(app, file)
    assert len(app.table.heroes) == 1 and app.window.windowTitle().startswith("Our table")
