"""Past a limit a file is refused, and the app never writes such a file."""

import base64
import struct

import pytest

from rhun_desktop import Refusal, apply, check
from rhun_desktop.model import limits
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import BUILT_IN
from rhun_desktop.model.words import COUNTERS, PATHWAYS, SENSES, STAGES
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import JOURNAL_JOIN, encode
from rhun_desktop.table_file import TableFile
from tests.support import Game, act, created, file_text, picture, versions, why_unreadable


def claiming(side):
    """A JPEG of one pixel whose header claims that height."""
    data = base64.b64decode(picture(1, kind="JPEG"))
    at = data.index(b"\xff\xc0") + 5
    return base64.b64encode(data[:at] + struct.pack(">H", side) + data[at + 2 :]).decode()


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def named(number):
    return [{"id": f"n{each}", "name": f"N{each}"} for each in range(number)]


def sheet(**keys):
    return file_text({"name": "Ana", **keys})


# Each limit, and a file of a given size in that respect.
FILES = {
    "HEROES": lambda n: file_text(*named(n)),
    "BAG": lambda n: sheet(bag={"order": 1, "potential": n - 1}),
    "TRAITS": lambda n: sheet(traits=named(n)),
    "CUSTOM_TOKENS": lambda n: file_text(custom_tokens=named(n)),
    "CUSTOM_COUNTERS": lambda n: file_text(custom_counters=named(n)),
    "CUSTOM_PATHWAYS": lambda n: file_text(custom_pathways=named(n)),
    "ABILITIES": lambda n: sheet(abilities=named(n)),
    "ABILITY_TEXT": lambda n: sheet(abilities=[{"name": "A", "text": "x" * n}]),
    "ITEMS": lambda n: sheet(items=named(n)),
    "REMARK": lambda n: sheet(items=[{"name": "A", "note": "x" * n}]),
    "KEEPER_BAGS": lambda n: file_text(bags=named(n)),
    "TABLE_COUNTERS": lambda n: file_text(table_counters=named(n)),
    "PAGES": lambda n: file_text(pages=[{"title": str(each)} for each in range(n)]),
    "PREPARED": lambda n: file_text(prepared=named(n)),
    "SHEET_ROWS": lambda n: sheet(left_as={"rows": {str(each): "" for each in range(n)}}),
    "NAME": lambda n: sheet(name="ж" * n),
    "ID": lambda n: file_text(custom_tokens=[{"id": "x" * n, "name": "X"}]),
    "SHORT_NAME": lambda n: file_text(custom_tokens=[{"id": "x", "name": "x" * n}]),
    "TOKEN_TEXT": lambda n: file_text(custom_tokens=[{"id": "x", "name": "X", "text": "x" * n}]),
    "WORTH": lambda n: file_text(house_rules={"potential_worth": -n}),
    "MOTIVATION": lambda n: sheet(motivations={"group": "x" * n}),
    "NOTES": lambda n: sheet(notes="😀" * n),
    "CONVICTION": lambda n: sheet(conviction=n),
    "COUNTER": lambda n: sheet(counters={"wear": n}),
    "DAY": lambda n: file_text(clock={"day": n}),
    "SUPPLY": lambda n: file_text(supply=n),
    "TARGET": lambda n: sheet(performance={"pathway": "lore", "target": n}),
    "PORTRAIT_SIDE": lambda n: sheet(portrait=picture(n)),
    "JOURNAL_TEXT": lambda n: file_text(journal=[{"text": "x" * n}]),
    "JOURNAL_LINES": lambda n: file_text(journal=[{"id": str(each), "text": "x"} for each in range(n)]),
    "NESTING": lambda n: file_text(x=nested(n - 1)),
    "UNKNOWN_KEYS": lambda n: file_text(**{f"x{each}": 0 for each in range(n)}),
    "FILE_BYTES": lambda n: file_text().ljust(n),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_opens_at_a_limit_and_is_refused_just_past_it(file, name):
    limit = getattr(limits, name)
    file.write_bytes(FILES[name](limit).encode())
    assert read(file).table.heroes
    assert f"{limit // 10**6 or limit:,}" in why_unreadable(file, FILES[name](limit + 1))


HOSTILE = {
    "nested deeper": lambda: "[" * 100_000,
    "5,000,000 values": lambda: "[" + "{}," * 1_300_000 + "0]",
    "thousands of digits": lambda: "9" * 5_000,
    "500 kB": lambda: sheet(x="x" * 500_001),
    "in journal entry 2 is unknown": lambda: file_text(journal=[{"text": "a", "x": "x" * 300_000}] * 2),
    "portrait: is longer": lambda: sheet(portrait=picture(1, size=limits.PORTRAIT_BYTES + 1)),
    "60,000 pixels": lambda: sheet(portrait=claiming(60_000)),
    "PNG or JPEG": lambda: sheet(portrait=picture(1, kind="GIF")),
}


@pytest.mark.parametrize("message", HOSTILE)
def test_a_file_that_would_unfold_into_something_huge_is_refused(file, message):
    assert message in why_unreadable(file, HOSTILE[message]())


def test_brackets_and_quotes_inside_text_are_not_structure(file):
    file.write_text(sheet(notes='\\"[{' * 100 + "\\", portrait=picture(64, kind="JPEG")))
    assert check(file)["heroes"][0]["notes"] == '\\"[{' * 100 + "\\"


@pytest.mark.parametrize("value", [float("nan"), "\ud800", nested(18), "x" * 500_001, {1}], ids=range(5))
def test_an_action_cannot_bring_in_an_unknown_key_that_could_not_be_read_back(file, value):
    with pytest.raises(Refusal, match="The key “x” in hero 3"):
        apply(file, [{"action": "add_hero", "sheet": {"name": "Cy", "x": value}}])


def test_duplicating_a_hero_cannot_pass_the_limit_on_unknown_keys():
    Game(x="x" * 300_000).refuses("over their limit", "duplicate_hero")


def widest(length, number=0):
    return chr(0x1F300 + number) * length


def largest_table():
    """Everything at its limit, in characters of four bytes."""
    tokens = [widest(limits.ID, number) for number in range(limits.CUSTOM_TOKENS)]
    counters, reserve = tokens[: limits.CUSTOM_COUNTERS], [*BUILT_IN.keys() - {"potential"}, *tokens[1:]]
    each, ids = dict.fromkeys([*BUILT_IN, *tokens], 9), [widest(limits.NAME, n) for n in range(limits.HEROES)]
    drawn = [{"token": tokens[0], "spent": True}] * limits.BAG
    hero = {
        "name": widest(limits.NAME),
        "training": dict.fromkeys((*PATHWAYS, *SENSES), "untrained"),
        "bag": each,
        "swaps": dict.fromkeys(each, -limits.COUNTER),
        "counters": dict.fromkeys((*COUNTERS, *counters), limits.COUNTER),
        "traits": [
            {"name": widest(limits.NAME, n), "bonus": widest(limits.NAME)} for n in range(limits.TRAITS)
        ],
        "motivations": dict.fromkeys(("original", "group", "ongoing"), widest(limits.MOTIVATION)),
        "notes": widest(limits.NOTES),
        "performance": {"pathway": "influence", "drawn": drawn, "set_aside": each, "gave_seedling": each},
        "portrait": picture(1, size=limits.PORTRAIT_BYTES),
    }
    costs = {
        "spends": dict.fromkeys(tokens[1:9], 9),
        "counters": dict.fromkeys(counters[:8], -limits.COUNTER),
    }
    ability = {"kind": widest(limits.NAME), "text": widest(limits.ABILITY_TEXT), **costs}
    hero["training"] |= dict.fromkeys(counters, "exemplar")
    hero["performance"]["purpose"] = widest(limits.REMARK)
    hero |= {
        "abilities": [{"name": widest(limits.NAME, n), **ability} for n in range(limits.ABILITIES)],
        "items": [
            {"name": widest(limits.NAME, n), "note": widest(limits.REMARK)} for n in range(limits.ITEMS)
        ],
        "left_as": {"rows": {widest(16, n): widest(16) for n in range(limits.SHEET_ROWS)}},
        "reserve_notes": dict.fromkeys(each, widest(limits.REMARK)),
        "last_result": {"outcome": "success", "performance": hero["performance"]},
    }
    bag = {"name": widest(limits.NAME), "tokens": {tokens[0]: limits.BAG}, "drawn": tokens[:1] * limits.BAG}
    result = {"hero": ids[0], "stage": "breakthrough", "outcome": "failure"}
    described = {
        "pathways": (*PATHWAYS, *counters),
        "text": widest(limits.TOKEN_TEXT),
        "expires": "conditions_stabilized",
    }
    trigger = {"count": 9, "trigger": "conditions_stabilized"}
    return Table(
        name=widest(limits.NAME),
        house_rules={
            "potential_for": dict.fromkeys(reserve, tokens[0]),
            "reserve_limit": dict.fromkeys(reserve, limits.BAG),
        },
        custom_tokens=[
            {"id": key, "name": key[: limits.SHORT_NAME], "reserve": key in reserve, **described}
            for key in tokens
        ],
        custom_counters=[{"id": key, "name": key[: limits.SHORT_NAME]} for key in counters],
        custom_pathways=[{"id": key, "name": key[: limits.SHORT_NAME]} for key in counters],
        bags=[{"id": key, **bag} for key in tokens[: limits.KEEPER_BAGS]],
        moment={"results": [result] * limits.MOMENT_RESULTS},
        pages=[{"title": ids[0], "shown_as": ids[0], "kind": ids[0], "folder": widest(limits.FOLDER)}],
        pictures=[{"path": widest(limits.FOLDER + limits.NAME), "preview": picture(1), "width": 1}],
        prepared=[{"name": ids[0], "played": {}, "terms": {stage: {} for stage in STAGES}}],
        evenings=[{"at": "2027-01-01", "name": ids[0]}] * limits.EVENINGS,
        heroes=[{"id": key, **hero} for key in ids],
        suggestions=[
            {"hero": key, "token": token, **trigger} for key in ids for token in (*reserve, tokens[0])
        ],
        rest={"heroes": ids, "tired": ids},
        x="x" * (limits.UNKNOWN_BYTES - 20),
    )


def test_the_largest_table_and_the_longest_journal_fit_one_file(file):
    table = largest_table()
    size = len(encode(table))
    most = {"pages": limits.PAGES, "pictures": limits.PICTURES, "prepared": limits.PREPARED}
    entries = sum((size - len(encode(table.but(**{key: ()})))) * count for key, count in most.items())
    journal = limits.ARCHIVE_AT_BYTES + limits.ARCHIVE_AT_LINES * len(JOURNAL_JOIN)
    assert size + entries + limits.NOTEBOOK_BYTES + journal < limits.FILE_BYTES
    created(table, new := file.with_name("largest.json")).save()
    assert read(new).table.but(id="") == table


def long_story(file, days, lines_a_day):
    entries = [{"day": 1 + n // lines_a_day, "text": f"Line {n}."} for n in range(days * lines_a_day)]
    entries[0]["source"] = "my script"
    file.write_text(file_text(clock={"day": days}, journal=entries))
    return TableFile.open(file)


@pytest.mark.parametrize(("limit", "value"), [("ARCHIVE_AT_LINES", 100), ("ARCHIVE_AT_BYTES", 10_000)])
def test_the_oldest_whole_days_move_to_an_archive_beside_the_file(file, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    long_story(file, days=7, lines_a_day=15).save()
    text = file.with_name("table (journal, Days 1 to 2).md").read_text(encoding="utf-8")
    assert [n for n in range(105) if f"Line {n}." in text] == list(range(30))
    assert "my script" in file.with_name("table (private journal, Days 1 to 2).md").read_text("utf-8")
    assert [entry.text for entry in read(file).journal] == [f"Line {n}." for n in range(30, 105)]


def test_one_endless_day_is_archived_in_parts_that_never_overwrite_each_other(file, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 100)
    table_file = long_story(file, days=1, lines_a_day=101)
    table_file.save()
    table_file.document.play(*[act("advance_time")] * 21)
    table_file.save()
    assert (len(read(file).journal), len(list(file.parent.glob("* (journal*.md")))) == (101 + 21 - 2 * 20, 2)


def test_a_version_with_a_journal_that_is_past_its_limit_can_be_read(file, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 100)
    monkeypatch.setattr(limits, "JOURNAL_LINES", 105)
    table_file = long_story(file, days=7, lines_a_day=15)
    table_file.document.play(act("advance_time"))
    table_file.document.play(act("remove_hero"))
    table_file.save()
    kept = [copy for reason, copy in versions(table_file) if reason]
    assert [(copy.table.heroes[0].name, len(copy.journal)) for copy in kept] == [("Ana", 106)]


def test_private_lines_are_archived_in_a_file_of_their_own(file, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 10)
    entries = [{"day": 1 + n // 4, "text": f"Line {n}.", "private": n % 2 == 1} for n in range(12)]
    file.write_text(file_text(journal=entries))
    TableFile.open(file).save()
    for name, numbers in (("journal", [0, 2]), ("private journal", [1, 3])):
        text = file.with_name(f"table ({name}, Days 1 to 1).md").read_text(encoding="utf-8")
        assert [n for n in range(12) if f"Line {n}." in text] == numbers
    assert len(read(file).journal) == 8
