"""Notes and results, changed from the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rhun_desktop.model import limits
from tests.support import act, notes, story

BO = {"name": "Bo"}


def click_line(app, start):
    lines = app.find("Journal", app.dialog)
    index = lines.model().index(next(n for n, row in enumerate(lines.rows) if row.text.startswith(start)), 0)
    lines.scrollTo(index)
    QTest.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, pos=lines.visualRect(index).center())
    return lines.chosen


def test_the_chosen_note_is_deleted_although_older_lines_were_archived_meanwhile(play, monkeypatch):
    app = play(
        table={"journal": [{"day": day, "mark": "note", "text": f"Note {day}."} for day in range(1, 31)]}
    )
    app.press("Ctrl+J")
    click_line(app, "Note 20.")
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 25)
    app.controller.file.save()
    app.click("Delete", app.dialog)
    assert notes(app.controller.document) == [f"Note {day}." for day in range(6, 31) if day != 20]


def test_the_diary_pictures_a_flipped_thread_as_it_lay(play):
    app = play(bag={"dalo": 1})
    app.click("Draw 1")
    app.click("Flip*")
    app.click("Success")
    app.press("Ctrl+J")
    assert [(token.id, face) for token, face in click_line(app, "Ana succeeds").tokens] == [("dalo", "back")]


def from_the_card(app):
    app.choose("More for Ana", "Correct the last result")


def from_the_tally(app):
    app.choose("Correct a result", "Ana: failure → success")


def from_the_diary(app):
    app.press("Ctrl+J")
    click_line(app, "Ana fails")
    app.click("Make it a success", app.dialog)


def from_the_felt(app):
    app.click("Open: Ana")
    app.click("Make it a success")


@pytest.mark.parametrize("correct", [from_the_card, from_the_tally, from_the_diary, from_the_felt])
def test_a_wrong_outcome_is_corrected_after_others_have_acted(play, correct):
    app = play(BO, table={"moment": {}})
    for name in ("Ana", "Bo"):
        app.click(f"Draw: {name}")
        app.click(f"Failure: {name}")
    correct(app)
    assert (app.hero().redraws, app.hero("Bo").redraws, app.table.moment.tally()) == (
        0,
        1,
        {"prepare": (1, 1)},
    )
    assert story(app.controller.document)[0].startswith("Ana succeeds in Prepare")


@pytest.mark.parametrize(
    ("others", "hidden", "ticks", "private"),
    [
        ([], True, 0, True),
        ([], False, 0, False),
        ([], False, 1, True),
        ([BO], False, 0, True),
        ([BO], True, 1, False),
    ],
)
def test_what_happened_at_a_major_time_starts_private_at_a_table_or_with_a_hidden_bag(
    play, others, hidden, ticks, private
):
    bag = {"id": "omens", "name": "Omens", "tokens": {"chaos": 2}, "hidden": hidden, "major_time": True}
    app = play(*others, table={"bags": [bag], "clock": {"major_due": 1}})
    app.click("Draw from Omens")
    for _ in range(ticks):
        app.tick("What happened is private")
    app.enter("What happened", "The bridge falls.")
    assert [line.private for line in app.controller.document.journal if line.mark == "note"] == [private]


def test_house_rules_shows_and_sets_a_tokens_hidden(play):
    app = play()
    app.controller.play(act("set_house_rules", custom_tokens=[{"id": "foe", "name": "Foe", "hidden": True}]))
    app.menu("Table", "House rules")
    app.tab("Your own")
    assert "Hidden from the players." in app.words
    app.click("Edit Foe")
    app.tick("Hidden from the players")
    app.click("OK")
    app.click("Save")
    assert not app.table.custom_tokens[0].hidden
