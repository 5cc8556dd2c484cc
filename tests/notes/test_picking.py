"""Pick one."""

from collections import Counter

import pytest

from rhun_desktop.text.picking import chances, choices_at, pick
from tests.support import Loaded


def table(head, *labels):
    return f"|{head}|Sky|\n|-|-|\n" + "".join(
        f"|{label}|{sky}|\n" for label, sky in zip(labels, "abcd", strict=False)
    )


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("1. a\n3. *b*\n10. [[Odo|c]]", {"a": 1, "b": 1, "c": 1}),
        ("- 1-3 a\n- 4–5: b\n- 6 c", {"a": 3, "b": 2, "c": 1}),
        ("- 2 wolves\n- 3 bears", {"2 wolves": 1, "3 bears": 1}),
        ("- 1-3 wolves\n- 2-4 bears", {"1-3 wolves": 1, "2-4 bears": 1}),
        (table("d6", "1-3", "4-5", "6"), {"Sky: a": 3, "Sky: b": 2, "Sky: c": 1}),
        (table("d100", "01-95", "96-00"), {"Sky: a": 95, "Sky: b": 5}),
        (table("2d6", "2", "3-6", "7", "8+"), {"Sky: a": 1, "Sky: b": 14, "Sky: c": 6, "Sky: d": 15}),
        (table("2d6", "6-", "7-9", "10+") + "^move\n", {"Sky: a": 15, "Sky: b": 15, "Sky: c": 6}),
        (table("d6", "1,2", "3-6"), {"Sky: a": 2, "Sky: b": 4}),
        (table("Price", "3", "40"), {"Price: 3 · Sky: a": 1, "Price: 40 · Sky: b": 1}),
    ],
)
def test_each_entry_is_as_likely_as_its_range(text, ways):
    assert dict(chances(text, 0)) == ways
    assert Counter(pick(text, 0, Loaded(roll)) for roll in range(sum(ways.values()))) == ways


def test_a_list_within_a_list_is_picked_from_by_itself():
    text = "Words\n\n- Fen\n  - eel\n  - heron\n- Hill"
    assert [choices_at(text, line) for line in (0, 2, 4, 5)] == [None, 2, 3, 2]
    assert pick(text, 3, Loaded(1)) == "heron" and pick(text, 0, Loaded()) == ""
