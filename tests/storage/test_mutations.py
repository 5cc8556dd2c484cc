"""Whatever is done to a file, the reader loads it or refuses cleanly. Set RHUN_EXAMPLES to try more."""

import json
import os
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.journal import Journal, as_gesture
from rhun_desktop.model.line import Line
from rhun_desktop.rules import engine
from rhun_desktop.storage.reading import parse, read
from rhun_desktop.storage.writing import JOURNAL_START, encode
from tests.support import FROZEN

seeded = settings(
    max_examples=int(os.environ.get("RHUN_EXAMPLES", "300")), derandomize=True, database=None, deadline=None
)

TABLE = read(FROZEN).table
ENTRIES = [Line(text='A "b"\\\n\tż', heroes=("a", 'ж"' * 40), day=10), Line(text="x", mark="undone")]
GOOD = encode(TABLE, Journal(entry.but(id=str(number)) for number, entry in enumerate(ENTRIES * 2)))
TEXTS = st.text(max_size=5) | st.sampled_from(
    [
        "\ud800",
        "[key]",
        "self",
        "\n",
        " Order ",
        "potential",
        "spark",
        "zofia",
        "back",
        "3",
        "x" * 81,
        "İ" * 30,
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 600) | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=4,
)
SNIPPETS = st.binary(max_size=2) | st.sampled_from(
    [
        *(bytes([each]) for each in b'"\\[]{},0\n\x7f '),
        b"\\u0000",
        b"\\ud800",
        b",\n    ",
        b'"x": 1, ',
        b'{"text": "x"}',
    ]
)


def outcome(data):
    """What the file holds, or why not. What loads must then save, and load the same again."""
    try:
        table, journal, *_ = parse(data, Path("file"))
    except FileError as error:
        assert "\n" not in error.cause
        assert not any(jargon in error.cause for jargon in ("Input should", "pydantic", "something else"))
        return error.cause
    again = parse(encode(table, journal), Path("file"))
    assert (again.table, list(again.journal)) == (table, list(journal))
    return table, list(journal)


def splices(start):
    places = st.sampled_from(range(start, len(GOOD)))
    return st.lists(st.tuples(places, st.integers(0, 3), SNIPPETS), min_size=1, max_size=2)


def spliced(edits):
    data = GOOD
    for at, length, snippet in edits:
        data = data[:at] + snippet + data[at + length :]
    return data


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def mutate(data, value):
    owner, key = data.draw(st.sampled_from(list(slots(value))))
    how = data.draw(st.sampled_from(["change", "delete", "add"]))
    if how == "delete":
        del owner[key]
    else:
        owner[data.draw(TEXTS) if how == "add" and isinstance(owner, dict) else key] = data.draw(VALUES)
    return value


@seeded
@given(splices(0))
def test_changed_bytes(edits):
    assert outcome(spliced(edits))


@seeded
@given(st.data())
def test_changed_values(data):
    assert outcome(json.dumps(mutate(data, json.loads(GOOD)), indent=2).encode())


@seeded
@given(splices(GOOD.index(JOURNAL_START)))
def test_changed_bytes_in_the_journal(edits):
    assert outcome(spliced(edits))


def test_a_fault_among_our_own_journal_lines_keeps_its_line_number():
    data = GOOD.replace(b'"undone",', b'"undone"', 1)
    line = GOOD.count(b"\n", 0, GOOD.index(b'"undone"')) + 1
    assert outcome(data).startswith(f"Line {line}, column")


@seeded
@given(st.data(), st.sampled_from(["add_hero", "import_hero", "edit_hero", "set_house_rules"]))
def test_no_action_leaves_a_table_that_cannot_be_read_back(data, kind):
    saved = json.loads(GOOD)
    hero = saved["heroes"][0]
    definitions = {key: saved[key] for key in ("custom_tokens", "custom_counters")}
    keys = {
        "add_hero": {"sheet": {**hero, "id": "new"}},
        "import_hero": {"sheet": hero, "if_present": "replace", "clashes": {"spark": "both"}, **definitions},
        "edit_hero": {"hero": "zofia", "name": "Z", **{key: hero[key] for key in ("traits", "motivations")}},
        "set_house_rules": {"house_rules": {**saved["house_rules"], "potential_worth": 2}, **definitions},
    }
    try:
        table, entries, *_ = engine.play(TABLE, engine.parse({**mutate(data, keys[kind]), "action": kind}))
    except Refusal as refused:
        assert "\n" not in refused.reason
    else:
        lines = as_gesture(entries)
        assert outcome(encode(table, Journal(lines))) == (table, lines)
