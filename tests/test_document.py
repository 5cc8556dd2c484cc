"""Undo, redo and typing."""

import json
import re
from datetime import UTC, datetime

import pytest

from rhun_desktop import Refusal, apply
from rhun_desktop.model import limits
from rhun_desktop.storage.writing import encode
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.diary import Diary, Selection
from tests.support import Game, Loaded, act, created


@pytest.fixture
def table_file():
    return created(Game(bag={"potential": 5, "order": 5}, redraws=3).table)


def told(document):
    return [entry.marked_text for entry in Diary(document.journal).lines(Selection())]


def test_one_gesture_is_one_step_and_all_or_nothing(document):
    start = document.table
    with pytest.raises(Refusal):
        document.play(act("award_link"), act("award_link"))
    assert (document.table, told(document), len(document.steps.undo)) == (start, [], 0)
    document.play(act("award_link"), act("gain", token="dalo"))
    document.undo()
    assert document.table == start


def test_an_undone_draw_stays_in_the_journal_and_redo_never_draws_again(document):
    document.dice = Loaded(9)
    document.play(act("begin_performance", pathway="divinity"))
    document.play(act("draw"))
    drawn = document.table
    document.undo()
    assert document.table.heroes[0].performance.drawn == ()
    document.redo()
    line = "Ana draws Order (2): 2 Versatility."
    assert (document.table, told(document)[1:]) == (drawn, [line, f"Undone: {line}", f"Redone: {line}"])
    assert [entry.heroes for entry in document.journal] == [("ana",)] * 4


def test_a_new_action_ends_redo_but_one_that_changes_nothing_does_not(document):
    document.play(act("advance_time"))
    document.undo()
    document.play(act("edit_hero", name="Ana"))
    assert len(document.steps.redo) == 1
    document.play(act("end_scene"))
    assert document.steps.redo == []


def test_typing_is_one_step_and_one_line_that_tells_the_whole_change(document):
    for name in ("B", "Be", "Bea"):
        document.play(act("edit_hero", name=name), typing="name")
    assert told(document) == ["Correction: Ana: Name Ana → Bea."]
    assert document.undo()[0].text == "Ana: Name Ana → Bea."
    assert document.table.heroes[0].name == "Ana"


def test_typing_starts_a_new_step_in_another_field_or_after_another_action(document):
    for notes, field in (
        ("a", "notes"),
        ("", "notes"),
        ("b", "notes"),
        ("c", "other"),
        ("d", None),
        ("e", None),
    ):
        document.play(act("edit_hero", notes=notes), typing=field)
    assert told(document) == ["Ana: Notes edited."] * 4
    document.play(act("edit_hero", notes="f"), typing="notes")
    document.undo()
    document.play(act("edit_hero", notes="g"), typing="notes")
    document.undo()
    assert document.table.heroes[0].notes == "e"


def test_typing_never_hides_a_side_effect(document):
    for conviction in (1, 12):
        document.play(act("edit_hero", conviction=conviction), typing="conviction")
    assert told(document) == [
        "Correction: Ana: Conviction 3 → 1; Redraws 3 → 1.",
        "Correction: Ana: Conviction 1 → 12.",
    ]


def test_a_change_made_while_a_snapshot_is_being_written_is_still_unsaved(table_file, document):
    snapshot = table_file.snapshot()
    document.play(act("advance_time"))
    table_file.write(snapshot)
    assert (table_file.unsaved, len(TableFile.open(table_file.path).document.journal)) == (True, 0)
    table_file.save()
    assert (table_file.unsaved, TableFile.open(table_file.path).document.table) == (False, document.table)


def test_a_gesture_about_more_heroes_than_a_table_seats_can_be_undone(document):
    start = document.table
    document.play(act("remove_hero"), *[act("add_hero", sheet={"name": "Cy"})] * limits.HEROES)
    document.undo()
    assert document.table == start


def test_a_line_knows_its_time_its_action_and_how_a_performance_ended(document):
    began = datetime.now(UTC).replace(microsecond=0)
    document.play(act("begin_performance", pathway="divinity", stage="advance", target=5))
    document.play(act("draw", token="order"), act("draw", token="potential"))
    document.play(act("finish_performance", outcome="failure"), act("record_performance", outcome="success"))
    assert all(began <= entry.at <= datetime.now(UTC) for entry in document.journal)
    lines = json.loads(encode(document.table, document.journal))["journal"]
    assert re.fullmatch(r"[-\d]{10}T[:\d]{8}Z", lines[0]["at"]) and "private" not in lines[0]
    facts = {"pathway": "divinity", "stage": "advance", "target": 5, "tokens": ["order", "potential"]}
    assert [(line["kind"], line.get("facts")) for line in lines[3:]] == [
        ("draw", None),
        ("finish_performance", facts | {"total": 2, "outcome": "failure", "promised": 2.0}),
        ("finish_performance", None),
        ("record_performance", {"outcome": "success"}),
    ]


def test_undoing_and_redoing_a_private_line_is_private(document):
    for private in (True, False):
        document.play(act("add_note", text="The miller lied.", private=private))
        assert [said[0].private for said in (document.undo(), document.redo())] == [private] * 2


def test_redo_leaves_alone_what_another_writer_has_changed_since(table_file, document):
    document.play(act("advance_time"))
    document.undo()
    table_file.save()
    apply(table_file.path, [{"action": "end_scene"}])
    table_file.take_in(table_file.changed_on_disk())
    theirs = document.table
    assert "left alone" in document.redo()[0].text
    assert document.table == theirs and theirs.clock.scene == "day"


def story(document):
    return [entry.text for entry in Diary(document.journal).lines(Selection(bookkeeping=False))]


def test_the_story_leaves_out_bookkeeping_and_what_was_undone(document):
    document.play(act("gain", token="order"), act("add_note", text="One."))
    document.play(act("record_performance", outcome="failure", stage="prepare"))
    document.play(act("add_note", text="Two."))
    assert story(document) == ["One.", "Ana fails in Prepare.", "Two."]
    document.undo()
    document.undo()
    assert story(document) == ["One."]
    document.redo()
    assert story(document) == ["One.", "Ana fails in Prepare."]
