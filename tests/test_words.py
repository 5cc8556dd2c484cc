"""A person's words are found, kept apart and passed on as they are."""

import pytest

from rhun_desktop.model.line import Line
from rhun_desktop.text.diary import search_for
from rhun_desktop.text.recap import line_by_line
from tests.support import Game


@pytest.mark.parametrize("mark", ["\N{SOFT HYPHEN}", "\N{ZERO WIDTH SPACE}", "\N{WORD JOINER}"])
def test_unseen_marks_are_ignored_by_search_and_by_name(mark):
    assert search_for("ferryman")(Line(text=f"The ferry{mark}man lied."))
    assert Game(items=[{"name": f"Lan{mark}tern"}]).do("use_item", item="lantern").ana.items == ()


def test_a_day_in_a_search_is_also_looked_for_in_the_text():
    matches = search_for("ferry leaves on day 9")
    assert matches(Line(day=2, text="The ferry leaves on Day 9."))
    assert not matches(Line(day=2, text="The ferry leaves on Day 19."))


def test_only_the_same_preparation_stacks():
    game = Game(items=[{"name": "Rope", "note": "frayed"}])
    for note in ("rope", "Rope", "x" * 80 + " north", "x" * 80 + " south", "x" * 80 + " north"):
        game.do("prepare", capability="skill", note=note)
    assert [(item.preparation, item.count) for item in game.ana.items] == [
        (False, 1),
        (True, 2),
        (True, 2),
        (True, 1),
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("josé@example.com", "josé@example.com"),
        ("é_a@example.com", r"é\_a@example.com"),
        ("a_b@example.com", "<a_b@example.com>"),
    ],
)
def test_a_mail_address_shows_in_a_recap_as_it_was_typed(text, written):
    assert line_by_line("Ours", [Line(text=text)]).endswith(f"- {written}\n")
