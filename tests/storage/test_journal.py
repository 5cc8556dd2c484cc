"""Searching the journal, and its recap."""

import html
import re
from datetime import UTC, datetime

import pytest
from PySide6.QtGui import QTextDocument

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.recap import line_by_line

ENTRIES = [
    Line(text="Ana gains Dalo.", heroes=("ana",), mark="override"),
    Line(text="A Minor Time passes."),
    Line(text='Żółć says "Ana"\nand leaves.', heroes=("override",), mark="note", scene="night"),
    Line(text="Ana draws Dalo.", heroes=("ana", "bo"), mark="undone", day=2),
    Line(text="The ferry leaves on day 9.", day=2),
]


def matching(entries, hero, words):
    return sorted(number for number, _ in Diary(Journal(entries)).newest_first(Selection(hero, words=words)))


@pytest.mark.parametrize(
    ("hero", "words", "found"),
    [
        (None, "", [0, 1, 2, 3, 4]),
        ("ana", "", [0, 3]),
        ("override", "", [2]),
        (None, "dalo ANA", [0, 3]),
        ("bo", "dalo", [3]),
        (None, 'ŻÓŁĆ "ana"', [2]),
        (None, "allowed anyway:", [0]),
        (None, "Note:", [2]),
        (None, "morning", []),
        (None, "Day 1", [0, 1, 2]),
        (None, "dalo day 2", [3]),
        (None, "ferry leaves on day 9", [4]),
    ],
)
def test_filter_by_hero_and_search_what_is_shown(hero, words, found):
    assert matching(ENTRIES, hero, words) == found


def test_the_recap_goes_by_day_and_scene_with_marks():
    assert line_by_line("Greywater", ENTRIES[:4]).split("\n\n") == [
        "# Greywater",
        "## Day 1",
        "### Morning",
        "- **Allowed anyway:** Ana gains Dalo.\n- A Minor Time passes.",
        "### Night",
        '- **Note:** Żółć says "Ana"  \n  and leaves.',
        "## Day 2",
        "### Morning",
        "- **Undone:** Ana draws Dalo.\n",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("<b>Al</b> & <img src=x>", r"\<b\>Al\</b\> \& \<img src=x\>"),
        ("*a* [b](c) `d`", r"\*a\* \[b\](c) \`d\`"),
        ("# a", r"\# a"),
        ("- a", r"\- a"),
        ("1066. A year", r"1066\. A year"),
    ],
)
def test_text_stays_text_in_the_recap(text, written):
    lines = line_by_line(text, [Line(text=text)]).splitlines()
    assert (lines[0], lines[-1]) == (f"# {written}", f"- {written}")


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Zoë", "zoe"),
        ("Ana’s", "Ana's"),
        ("Ana's", "ANA’S"),
        ("a – b—c", "- b-c"),
        ('"Łódź"', "“lodz”"),
        ("C:\\é", ":\\e"),
    ],
)
def test_a_search_ignores_case_accents_and_the_kind_of_quote_or_dash(text, typed):
    assert matching([Line(text="Other"), Line(text=text)], None, typed) == [1]


def test_the_recap_reads_back_as_it_was_written_and_addresses_work(qapp):
    addresses = ["https://example.org/a_b_(c)?d=1&e=~2#f", "www.example.org/_a_", "a_b@example.org"]
    text = f"a | b\n:-\n:-: | -\nSee {addresses[0]}, {addresses[1]} (or {addresses[2]})."
    page = QTextDocument()
    page.setMarkdown(line_by_line("Title", [Line(text=text)]))
    assert page.toPlainText().split()[4:] == text.split() and "<table" not in page.toHtml()
    links = [html.unescape(link) for link in re.findall('href="(.*?)"', page.toHtml())]
    assert links == [addresses[0], f"http://{addresses[1]}", f"mailto:{addresses[2]}"]


def lines(*numbers):
    return Journal(Line(id=str(n), text=str(n), at=datetime(2030, 1, 1, n, tzinfo=UTC)) for n in numbers)


@pytest.mark.parametrize(
    ("theirs", "lost"),
    [
        ((2, 3, 5, 6), ()),
        ((2, 3), (5,)),
        ((3, 5), (2,)),
        ((0, 1, 2), (3, 5)),
        ((2, 4), (3, 5)),
        ((7,), (2, 3, 5)),
        ((), (2, 3, 5)),
    ],
)
def test_lines_that_another_copy_has_lost_go_back_in_their_place(theirs, lost):
    ours, other = lines(2, 3, 5), lines(*theirs)
    assert ours.joined(other) == other.joined(ours) == lines(*sorted(theirs + lost))


@pytest.mark.parametrize(
    ("theirs", "archived", "lost"), [((3, 5), "2", []), ((7,), "5", []), ((7,), "3", ["5"])]
)
def test_lines_that_a_long_journal_has_archived_are_not_lost(theirs, archived, lost):
    joined = lines(2, 3, 5).joined(Journal(lines(*theirs), [archived]))
    assert ([line.id for line in joined], joined.archived) == ([*lost, *map(str, theirs)], (archived,))


def test_an_address_after_an_exclamation_mark_is_no_picture():
    assert "\\![www" in line_by_line("Title", [Line(text="Look!www.example.org")])


def test_evenings_are_found_from_the_times():
    evenings = Diary(Journal([Line(text="old")] * 3 + lines(0, 1, 5, 9, 16, 17, 23).lines)).evenings
    assert [list(each.lines) for each in evenings] == [[0, 1, 2], [3, 4, 5, 6], [7, 8], [9]]
    assert evenings[0].title == "Earlier"
