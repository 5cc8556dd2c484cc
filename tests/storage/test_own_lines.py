"""The quick way through a journal must agree with the plain one on every line."""

import json
import random
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import AfterValidator

from rhun_desktop import FileError, Refusal
from rhun_desktop.document import Document
from rhun_desktop.model.journal import Entry
from rhun_desktop.storage import own_lines, reading
from rhun_desktop.storage.reading import parse
from rhun_desktop.storage.writing import HEADER, JOURNAL_END, JOURNAL_START
from tests.random_play import some_action, some_game
from tests.support import act

TEXTS = ["", " a", "a ", "A", "é", "É", "\xa0a", "a\u2003", "\x7f", "\x85", "\r", "\n", "\t", '"', "\\", "😀"]
TEXTS += [letter * size for letter in ("a", "ż", "\n") for size in (40, 41, 80, 81, 5000, 5001)]
TEXTS += ["night", "Night", "note", "success", "advance", "2027-01-01T24:00:00Z", "2027-01-01T10:00:00+00:00"]
TEXTS += [f"{year}-{day}T10:00:00Z" for year in (2027, 2028) for day in ("02-29", "02-30", "04-31", "12-31")]
NUMBERS = [-10_000, -9_999, -1, 0, 1, 1.0, 999, 1_000, 9_999, 10_000, 999_999, 1_000_000]
VALUES = [*TEXTS, *NUMBERS, None, True, False, [], {}, *([text] for text in TEXTS)]
VALUES += [["a"] * size for size in (30, 31, 500, 501)]
SPLINTERS = [
    b"",
    b" ",
    b",",
    b", ",
    b'"',
    b"\\",
    b"0",
    b"-",
    b"{",
    b"}",
    b"]",
    b"\\u0041",
    "٣".encode(),
    b"\x7f",
]


@pytest.fixture(autouse=True)
def however_short(monkeypatch):
    monkeypatch.setattr(reading, "SHORT_JOURNAL", 0)


@pytest.fixture(scope="module")
def played():
    pick = random.Random(1)
    document = Document.create(some_game(pick).table, path=Path("never written.rhun.json"))
    document.play(act("add_note", text='Żółć said "no".\n\tC:\\', private=True))
    while len(document.journal) < 400:
        try:
            if not (action := some_action(pick, document.table)).overwrites_hero:
                document.play(action)
        except Refusal:
            continue
    return document


def read_both_ways(line):
    data = HEADER + b'\n  "heroes": []' + JOURNAL_START + line + JOURNAL_END
    for layout in (data, data + b"\n"):  # the quick way needs the file to end just as we end it
        try:
            yield parse(layout, Path("a")).journal.lines
        except FileError as error:
            yield error.cause


def test_every_line_of_ordinary_play_goes_the_quick_way(played):
    assert any(entry.facts.tokens for entry in played.journal)
    assert [
        line for line in played.journal.lines if not own_lines.own_line(True).fullmatch(line.decode())
    ] == []


def test_any_value_of_any_key_is_read_alike(played):
    line = next(line for line in played.journal.lines if b'"tokens"' in line)
    keys = [(key,) for key in Entry.model_fields] + [
        ("facts", key) for key in type(Entry(text="").facts).model_fields
    ]
    for *within, key in keys:
        for value in VALUES:
            entry = json.loads(line)
            (entry["facts"] if within else entry)[key] = value
            quick, plain = read_both_ways(json.dumps(entry, ensure_ascii=False).encode())
            assert quick == plain, (key, value)


def test_damaged_lines_are_read_alike(played):
    pick = random.Random(2)
    for _ in range(1000):
        line = pick.choice(played.journal.lines)
        at = pick.randrange(len(line))
        line = line[:at] + pick.choice(SPLINTERS) + line[at + pick.choice([0, 1, 1, 2, 12]) :]
        quick, plain = read_both_ways(line)
        assert quick == plain or (isinstance(quick, str) and isinstance(plain, str)), line


def test_a_new_key_goes_the_quick_way_and_a_new_kind_of_check_is_noticed(monkeypatch):
    class Starred(Entry):
        starred: bool = False

    class Checked(Entry):
        odd: Annotated[bool, AfterValidator(bool)] = False

    monkeypatch.setattr(own_lines, "Entry", Starred)
    assert own_lines.own_line.__wrapped__(True).fullmatch(Starred(text="a", starred=True).encoded().decode())
    monkeypatch.setattr(own_lines, "Entry", Checked)
    with pytest.raises(TypeError):
        own_lines.own_line.__wrapped__(True)
