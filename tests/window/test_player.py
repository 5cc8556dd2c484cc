"""A player’s screens: the felt and its story, the Sheet, the move box, the welcome page and a guest."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QCheckBox, QComboBox, QListView

from rhun_ui.widgets.text import Label
from tests.support import Loaded, act, file_text, notes
from tests.window.driver import LEFT, controls, named

SHORT = {"bag": {"potential": 5, "momentum": 2, "nari": 1}, "counters": {"fatigue": 4}}


def told(app, name="The story"):
    return [(row.style, row.title or row.text) for row in app.find(name, kind=QListView).rows]


def write(app, text):
    app.enter("Note", text)


def move(app, typed):
    """What the box says that Enter will do."""
    app.press("Ctrl+F")
    app.type("Search for", typed)
    app.press("Down")
    return app.find("Found").currentItem().text()


def test_play_and_the_sheet_show_few_controls(start):
    app = start(sample=True, size=(1366, 728))
    app.press("Ctrl+1")
    assert 20 < len(controls(app.window, QAbstractButton, QComboBox, QAbstractSpinBox)) <= 48
    app.press("F3")
    assert len(controls(app.window, QCheckBox, QComboBox, QAbstractSpinBox)) <= 3


def test_the_story_has_words_and_results_in_order_and_folds_the_rest(play, start):
    app = play()
    write(app, "The square fills.")
    app.click("Gain Momentum*")
    app.click("Gain Stories*")
    app.enter("Purpose", "Read the crowd")
    app.click("Draw 3")
    app.click("Success")
    write(app, "They are afraid.")
    story = [
        ("scene", "Day 1 · Morning Scene"),
        ("note", "The square fills."),
        ("folded", "2 Gains"),
        ("success", "Read the crowd"),
        ("note", "They are afraid."),
    ]
    assert told(app) == story
    app.type("Note", "Half a thou")
    app.window.close()
    assert told(start()) == [*story, ("note", "Half a thou")]


def test_a_note_can_be_written_anywhere_in_the_journal(play):
    app = play()
    for text in ("First", "Third"):
        write(app, text)
    app.press("F4")
    app.find("Journal", kind=QListView).choose(app.controller.document.journal.lines[0].id)
    app.click("Write after it")
    write(app, "Second")
    assert [text for style, text in told(app, "Journal") if style == "note"] == ["First", "Second", "Third"]


def test_what_waits_leaves_the_bag_its_size(play):
    app = play(**SHORT)
    app.settle()
    size = app.view.bag.size()
    app.click("Full Rest")
    assert app.find("Finish the Rest", app.view.story) and app.view.bag.size() == size


def test_a_rest_is_one_card_and_one_undo(play):
    app = play(**SHORT, link=True)
    app.click("Full Rest")
    waiting = app.table
    assert not named(app.window, "Mark resolved") and "That ends the Link of Ana." in app.words
    app.tick("Return 1 Nari")
    app.type("Ana’s Fatigue after the Rest", 1)
    app.click("Finish the Rest")
    ana, table = app.hero(), app.table
    assert (ana.bag, ana.counters["fatigue"], ana.link) == ({"potential": 7, "nari": 1}, 1, False)
    assert (table.rest, table.suggestions, table.clock.major_due) == (None, (), 0)
    app.click("Undo")
    assert app.table == waiting


def test_the_rack_names_the_best_gain_and_tells_of_another_when_it_is_pointed_at(play):
    app = play(training={"prowess": "adept"})
    app.enter("Target", 2)
    assert "Best Gain: Momentum, 0% → 30% for 1 Fatigue" in app.words
    app.find("Gain Stories*").setFocus()
    app.settle()
    assert "Gain Stories, 0% → 0% for 3 Fatigue" in app.words and "Best Gain" not in app.words


def test_the_ability_that_wins_is_the_next_step(play):
    app = play(bag={"momentum": 1, "potential": 2}, abilities=[{"name": "Rush", "bonus": 1}])
    app.enter("Target", 3)
    app.click("Draw 3")
    app.click("Use Rush: +1 reaches 3")
    assert app.find("Success").property("kind") == "primary"


@pytest.mark.parametrize(
    ("typed", "promise", "journal"),
    [
        ("gain mom", "3 Fatigue", "Ana gains Momentum"),
        ("wear +2", "Wear", "Wear"),
        ("rest", "Full Rest", "Full Rest"),
        ("the scene ends", "Scene", "Scene ends"),
        ("moment", "Moment begins", "Moment begins"),
        ("advance stage", "Advance", "in Advance"),
        ("gain 2 mom", "holds 2", "gains Momentum"),
        ("2 fatigue", "Fatigue +2", "Fatigue"),
    ],
)
def test_a_typed_move_says_what_it_will_do_and_then_does_it(play, typed, promise, journal):
    app = play()
    said = move(app, typed)
    assert promise in said and not app.journal
    app.press("Return")
    assert journal in app.journal[0] and app.journal[0] in said


def test_a_command_that_is_in_two_menus_is_offered_once(play):
    app = play()
    move(app, "recount")
    assert app.find("Found").count() == 1


def test_a_typed_draw_sets_its_terms_and_tells_no_token_beforehand(play):
    app = play(bag={"stories": 2, "potential": 1})
    app.controller.document.dice = Loaded(0, 0, 0)
    assert "100% to reach 4" in move(app, "Read the runes with lore vs 4")
    app.press("Return")
    now = app.hero().performance
    assert (now.pathway, now.target, len(now.drawn), now.purpose) == ("lore", 4, 3, "Read the runes")


def test_a_motivation_is_fulfilled_and_replaced_on_the_sheet(play):
    app = play(motivations={"group": "Bring the caravan home"})
    app.press("F3")
    app.click("The Group Motivation is fulfilled")
    app.press("G", "O", "Tab")
    app.click("Lore Training", across=0.4)
    assert app.hero().motivations.group == "go"
    assert "Fulfilled: Bring the caravan home" in app.words and "Adept in Lore" in app.words


@pytest.mark.parametrize("text_size", [100, 200])
def test_an_abilitys_card_shows_all_its_words(play, text_size):
    text = "Throw your weight behind the shield and keep going. " * 12
    app = play(abilities=[{"name": "Rush " * 15 + "on", "text": text}], look={"text_size": text_size})
    app.press("F3")
    card = app.find("Edit Rush*")
    labels = [each for each in card.findChildren(Label) if each.isVisible()]
    assert len(labels) == 2 and all(each.height() >= each.heightForWidth(each.width()) for each in labels)


def test_the_welcome_page_leads_with_where_the_story_stands(start):
    app = start()
    app.click("New hero")
    app.enter("Name", "Ilse")
    write(app, "The ferry has gone.")
    app.menu("File", "Close")
    assert "The ferry has gone." in app.words
    app.click("Continue")
    assert notes(app.controller.document) == ["The ferry has gone."]


def test_a_guest_has_one_click_for_what_is_called(start):
    app = start()
    app.click("New hero")
    app.select("How you play", "I play at")
    app.enter("Name", "Ana")
    assert app.table.role == "guest"
    assert not any(named(app.window, name) for name in ("Begin a Moment", "Redraw supply*", "Player screen"))
    for button in ("Advance", "Draw 3", "Failure", "Link · 3 Fatigue", "Major Time"):
        app.click(button)
    assert (app.hero().redraws, app.hero().link, app.table.clock.major_due) == (2, False, 0)


def test_a_guest_sends_the_hero_and_takes_them_back(play, start, tmp_path):
    table = tmp_path / "table.rhun.json"
    table.write_text(file_text({"name": "Bo"}, name="Ford"), encoding="utf-8")
    app = play(table={"role": "guest"})
    write(app, "I do not trust Bo.")
    app.click("Gain Order*")
    app.click("Send my hero…")
    app.give_path(sent := tmp_path / "sent.rhun.json")
    assert "trust" not in sent.read_text(encoding="utf-8")
    keeper = start(table)
    keeper.window.screens.play.party.import_files([sent])
    keeper.controller.play(act("change_counter", counter="wear", by=2))
    keeper.window.screens.play.party.choose_export(keeper.hero())
    keeper.give_path(back := tmp_path / "back.rhun.json")
    app.click("Take my hero back…")
    app.give_path(back)
    app.press("Return")
    assert (app.hero().counters["wear"], app.hero().holds("order"), app.table.role) == (2, 1, "guest")
    assert notes(app.controller.document) == ["I do not trust Bo."]


def test_a_large_window_shows_everything_larger(play):
    app = play()
    small = app.find("End Scene").height()
    app.window.resize(2560, 1400)
    app.qtbot.waitUntil(lambda: app.find("End Scene").height() > 1.4 * small)
    assert app.window.settings.text_size == 100


def test_a_name_in_a_motivation_is_searched_for_and_a_sentence_is_written_down(play):
    app = play(motivations={"group": "Find Tam"})
    assert move(app, "Tam").startswith("Ana: Group Motivation")
    app.enter("Search for", "I sneak past the guard")
    assert app.journal == ["Note: I sneak past the guard"]


def test_words_about_a_major_time_are_kept_when_a_rest_resolves_it(play):
    app = play(**SHORT)
    app.press("Ctrl+T", "Ctrl+T", "Ctrl+T")
    app.type("What happened", "Bells ring")
    app.click("Full Rest")
    app.click("Finish the Rest")
    assert notes(app.controller.document) == ["Bells ring"]


def test_the_next_attempt_clears_the_felt_outlasts_quitting_and_draws_on_enter(play, start):
    app = play()
    app.click("Draw 3")
    app.click("Failure")
    app.enter("Purpose", "Climb")
    assert app.find("Odds*") and not named(app.window, "Make it a*")
    app.window.close()
    app = start()
    app.enter("Target", 2)
    app.press("Return")
    assert app.hero().performance.purpose == "Climb"


def test_choosing_a_line_of_the_journal_leaves_it_where_it_is(play):
    app = play(table={"journal": [{"text": f"Note {n}", "mark": "note"} for n in range(60)]})
    app.press("F4")
    book = app.find("Journal", kind=QListView)
    book.verticalScrollBar().setValue(100)
    spot = book.viewport().rect().center()
    under = book.indexAt(spot)
    QTest.mouseClick(book.viewport(), LEFT, pos=spot)
    assert app.find("Reword") and book.indexAt(spot) == under


def test_f6_goes_round_every_panel_of_the_play_page(play):
    app = play(look={"size": (1366, 728)})
    page, reached = app.view, set()
    for _ in range(8):
        app.press("F6")
        reached |= {each for each in page.panels() if each.isAncestorOf(app.window.focusWidget())}
    assert reached == set(page.panels())
