"""The recap tells what happened, where it happened, and nothing that was taken back."""

import pytest

from rhun_desktop import apply
from rhun_desktop.rules.results import correcting
from rhun_desktop.sharing.view import players_view
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.diary import Selection
from rhun_desktop.text.markdown import literal
from rhun_desktop.text.recap import recap
from tests.sharing.ways_out import leaks
from tests.support import act, note_id, story


def play(document, *actions):
    for action in actions:
        document.play(action)


def told(document):
    """The paragraphs after the first Scene's heading."""
    text = recap(*players_view(document.table, document.journal)[:2], Selection(bookkeeping=False))
    assert "####" not in text
    return text.strip().split("\n\n")[3:]


def test_a_restore_rolls_the_story_back_but_keeps_the_notes(document):
    play(document, act("award_link"))
    early = document.copy()
    document.undo()
    play(document, act("award_link", hero="bo"), act("add_note", text="Rain."))
    late = document.copy()
    document.restore(early, "restored")
    assert told(document) == ["Ana is awarded a Link.", "Rain."]
    document.undo()
    assert told(document) == ["Bo is awarded a Link.", "Rain."]
    document.redo()
    document.restore(late, "restored")
    assert told(document) == ["Bo is awarded a Link.", "Rain."]


def test_restoring_one_hero_rolls_back_only_that_heros_story(document):
    early = document.copy()
    play(document, act("award_link"), act("award_link", hero="bo"))
    document.restore(early, "restored", ("heroes", "ana"))
    assert told(document) == ["Bo is awarded a Link."]


def test_going_back_before_an_outside_change_takes_its_steps_out_of_the_story(table_file, document, file):
    before = document.copy()
    apply(file, [{"action": "award_link", "hero": "bo"}])
    table_file.take_in(file.read_bytes())
    document.restore(before, "restored")
    assert story(document) == []
    for step, expected in [(document.undo, ["Bo is awarded a Link."]), (document.redo, [])] * 2:
        step()
        assert story(document) == expected


def test_a_draw_is_told_in_the_stage_and_the_moment_that_it_began_in(document):
    play(
        document,
        act("set_moment", name="The mill"),
        act("begin_performance", pathway="lore"),
        act("set_moment", stage="advance"),
        act("begin_performance", hero="bo", pathway="skill"),
        act("finish_performance", outcome="success"),
        act("begin_performance", pathway="prowess", stage=None),
        act("finish_performance", outcome="failure"),
        act("award_link"),
        act("add_note", text="The roof falls."),
        act("end_moment"),
        act("set_moment", name="The ford"),
        act("finish_performance", hero="bo", outcome="success"),
        act("record_performance", outcome="success"),
    )
    assert told(document) == [
        "**The mill**",
        "**Prepare.** Ana succeeds with Lore.",
        "**Advance.** The roof falls.",
        "*The Moment ends with 1 success and 0 failures.*",
        "Bo succeeds with Skill.",
        "**Meanwhile**",
        "Ana fails with Prowess. Ana is awarded a Link.",
        "**The ford**",
        "**Prepare.** Ana succeeds.",
    ]


def test_an_award_is_told_after_the_failure_that_brought_it(document):
    play(document, act("record_performance", outcome="failure"), act("award_link"))
    assert told(document) == ["Ana fails. Ana is awarded a Link."]


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        (["master", "adept"], ["Ana is now Adept in Lore."]),
        (["adept", "master"], ["Ana is now Master in Lore."]),
        (["master", "untrained"], []),
    ],
)
def test_only_the_training_that_a_hero_ends_on_is_told(document, clicks, expected):
    play(document, *(act("train", capability="lore", training=each) for each in clicks))
    assert told(document) == expected


def test_a_correction_rewrites_its_own_line_and_not_one_like_it(document, file):
    other = TableFile.open(file).document
    play(document, act("record_performance", outcome="failure", stage="advance"))
    play(other, act("record_performance", outcome="failure", stage="advance"))
    own, alike = document.journal[0], other.journal[0]
    document.journal.lines += other.journal.lines
    assert correcting(document.table, alike) is None
    document.play(correcting(document.table, own))
    assert list(document.journal.corrections()) == [own.id]


def test_a_mark_is_escaped_only_where_markdown_would_take_it():
    assert literal("Run!") == "Run!"
    assert literal("See!www.example.org") == r"See\![www.example.org](<http://www.example.org>)"


def test_a_struck_line_leaves_the_story_and_every_way_out_with_its_corrections(document):
    play(
        document, act("begin_performance", pathway="lore", purpose="Catch"), act("add_note", text="A zebra.")
    )
    play(document, act("finish_performance", outcome="failure"), act("correct_outcome", outcome="success"))
    before = document.table
    correction = document.journal[-1].id
    play(
        document, act("strike_line", line=note_id(document, "A zebra.")), act("strike_line", line=correction)
    )
    assert (document.table, story(document)) == (before, [])
    assert leaks(document, "zebra") == leaks(document, "Ana fails") == leaks(document, "Ana succeeds") == []
    assert leaks(document, "Catch") == []
    document.undo()
    assert story(document) == ["Ana succeeds (“Catch”)."]


def test_a_struck_result_takes_every_wording_of_its_purpose_along_and_no_other(document):
    play(document, act("begin_performance", pathway="lore", purpose="Knock"))
    play(document, act("finish_performance", outcome="success"))
    play(document, act("begin_performance", pathway="lore", purpose="A zebra", target=3))
    play(document, act("begin_performance", hero="bo", pathway="lore", purpose="Watch"))
    play(document, act("adjust_performance", purpose="Two zebras"))
    play(document, act("finish_performance", outcome="failure"))
    play(document, act("strike_line", line=document.table.heroes[0].last_result.line))
    assert leaks(document, "zebra") == []
    public = " ".join(line.text for line in players_view(document.table, document.journal).journal)
    assert (public.count("Knock"), public.count("Watch")) == (2, 1)
    play(document, act("strike_line", line=document.journal[-1].id))
    assert "hero ana" in leaks(document, "Two zebras")


def test_striking_a_moments_beginning_takes_its_name_from_the_results_too(document):
    play(
        document,
        act("set_moment", name="Zebra"),
        act("record_performance", outcome="success"),
        act("end_moment"),
    )
    play(document, *(act("strike_line", line=document.journal[number].id) for number in (0, 2)))
    assert leaks(document, "zebra") == [] and told(document)[-1] == "**Prepare.** Ana succeeds."
