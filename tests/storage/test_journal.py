"""Searching the journal, and its recap."""

import pytest

from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.storage.recap import recap

ENTRIES = [
    Entry(text="Ana gains Dalo.", heroes=("ana",), mark="override"),
    Entry(text="A Minor Time passes."),
    Entry(text='Żółć says "Ana"\nand leaves.', heroes=("override",), mark="note", scene="night"),
    Entry(text="Ana draws Dalo.", heroes=("ana", "bo"), mark="undone", day=2),
]


@pytest.mark.parametrize(
    ("hero", "words", "found"),
    [
        (None, "", [0, 1, 2, 3]),
        ("ana", "", [0, 3]),
        ("override", "", [2]),
        (None, "dalo ANA", [0, 3]),
        ("bo", "dalo", [3]),
        (None, 'ŻÓŁĆ "ana"', [2]),
        (None, "allowed anyway:", [0]),
        (None, "Note:", [2]),
        (None, "morning", []),
    ],
)
def test_filter_by_hero_and_search_what_is_shown(hero, words, found):
    assert Journal(entry.encoded() for entry in ENTRIES).matching(hero, words) == found


def test_the_recap_goes_by_day_and_scene_with_marks():
    assert recap("Greywater", ENTRIES).split("\n\n") == [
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
    lines = recap(text, [Entry(text=text)]).splitlines()
    assert (lines[0], lines[-1]) == (f"# {written}", f"- {written}")
