"""Files as people edit them: read like the clean one, or refused in plain words."""

import json

import pytest

from rhun_desktop import FileError, apply, check
from rhun_desktop.storage.reading import read
from tests.support import FROZEN, file_text, why_unreadable

CLEAN = FROZEN.read_text(encoding="utf-8")


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new).encode()


SAME = {
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "crlf": edited("\n", "\r\n"),
    "cr": edited("\n", "\r"),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "tabs": edited("  ", "\t"),
    "one escaped line": json.dumps(json.loads(CLEAN)).encode(),
    "sorted keys": json.dumps(json.loads(CLEAN), indent=2, sort_keys=True).encode(),
    "capitals": edited('"adept"', '"Adept"'),
    "spaces": edited('"momentum"', '" MOMENTUM "'),
    "quoted numbers": edited(": 1,", ': "1",'),
    "decimal points": edited(": 1,", ": 1.0,"),
    "quoted flags": edited("true", '"true"'),
    "zero count": edited('"dalo": 2', '"dalo": 2, "nari": 0'),
    "crlf in notes": edited("\\n", "\\r\\n"),
}


@pytest.mark.parametrize("spelling", SAME)
def test_other_spellings_read_as_the_clean_file_does(file, spelling):
    file.write_bytes(SAME[spelling])
    assert check(file) == check(FROZEN)


def test_only_names_are_required(file):
    file.write_text(
        file_text({"name": "Maren Ash"}, {"name": "maren ash", "bag": {"order": 1}}, {"name": "!"})
    )
    saved = check(file)
    assert [hero["id"] for hero in saved["heroes"]] == ["maren-ash", "maren-ash-2", "hero"]
    assert [hero["bag"] for hero in saved["heroes"][:2]] == [{"potential": 10}, {"order": 1}]
    assert (saved["supply"], saved["heroes"][0]["redraws"], saved["heroes"][0]["link"]) == (12, 0, False)
    assert saved["clock"] == {"day": 1, "scene": "morning", "minor": 0, "major_due": 0}


def ana(**keys):
    return file_text({"name": "Ana", **keys})


def drew(*drawn):
    return ana(bag={"order": 1}, performance={"pathway": "lore", "drawn": drawn})


FAULTS = {
    "The file is empty": "\n",
    "only zeros": b"\0" * 500,
    "stops short at line 6": file_text()[:70],
    "Line 6 has a comma before a closing bracket": file_text().replace('"Ana"', '"Ana",'),
    "Line 3, column 3: a comma or a closing bracket is missing": file_text().replace('"rhun",', '"rhun"'),
    "Line 2, column 3: a key in straight double quotes": file_text().replace('"format"', "format"),
    "Line 6, column 15: text needs straight double quotes": file_text().replace('"Ana"', "“Ana”"),
    "Line 6, column 21: JSON allows no comments": file_text().replace('"Ana"', '"Ana" // mine'),
    "Line 1, column 1: remove the ``` lines": f"```json\n{file_text()}\n```",
    "write true, false or null in lower case": ana(link=True).replace("true", "True"),
    "its format is “run”, not “rhun”": file_text(format="run"),
    "house_rules, random_face: must be true or false, not null": file_text(house_rules={"random_face": None}),
    "Line 6, column 18: a backslash must be doubled": file_text().replace("Ana", "C:\\Ana"),
    "Line 6 is not UTF-8": file_text().replace("Ana", "Zoë").encode("cp1252"),
    "Line 6, column 13: this is not JSON": file_text().replace('  "name": "Ana"', '"name": Ana'),
    "Line 1, column 1: JSON allows no comments": f"// mine\n{file_text()}",
    "not a Rhun file": '{"name": "left-pad", "version": "1.3.0"}',
    'it has no "format"': "[]",
    "Version: is missing": '{"format": "rhun"}',
    "Version: must be a whole number from 1, not true": file_text(version=True),
    "Heroes: is missing": '{"format": "rhun", "version": 1}',
    "Hero 2, name: is missing": file_text({"name": "Ana"}, {}),
    "Hero 1, name: must not be empty": file_text({"name": " "}),
    "name: contains a broken character": file_text({"name": "\ud800"}),
    "The key “name” appears twice in hero “Bo”": file_text().replace('"Ana"', '"Ana", "name": "Bo"'),
    "has the id “A” twice": file_text({"name": "Ana", "id": "a"}, {"name": "Bo", "id": "A"}),
    "Hero “Ana”, bag: has “Order” twice": ana(bag={"order": 1, " Order": 2}),
    "Hero “Ana”, bag: has a key that must not be empty": ana(bag={"": 1}),
    "Hero “Ana”, bag: there is no token called “gold”": ana(bag={"gold": 1}),
    "Hero “Ana”, bag, order: must be at least 0, not -1": ana(bag={"order": -1}),
    "Hero “Ana”, bag: must be a group of keys in { }, not a list": ana(bag=["order"]),
    "Hero “Ana”, conviction: must be a whole number, not 2.5": ana(conviction=2.5),
    "Hero “Ana”, performance, average: must be a number, not “n/a”": ana(
        performance={"pathway": "lore", "average": "n/a"}
    ),
    "Hero “Ana”, conviction: must be a whole number, not true": ana(conviction=True),
    "Hero “Ana”, conviction: must be a whole number, not NaN": ana(conviction=float("nan")),
    "Hero “Ana”, link: must be true or false, not “a b”": ana(link="a\nb"),
    "Hero “Ana”, redraws: 4 is more than a Conviction of 3 allows": ana(redraws=4),
    "lore: must be untrained, trained, adept, master or exemplar, not “guru”": ana(training={"lore": "guru"}),
    "Hero “Ana”, counters: there is no counter called “luck”": ana(counters={"luck": 1}),
    "Hero “Ana”, portrait: must be a PNG or JPEG": ana(portrait="me.png"),
    "performance: 2 Order drawn or set aside, but the bag has only 1": drew(*[{"token": "order"}] * 2),
    "performance: has more replacements than Redraws used": drew({"token": "order", "replacement": True}),
    "Potential cannot be spent": drew({"token": "potential", "spent": True}),
    "Clock, minor: must be at most 2, not 3": file_text(clock={"minor": 3}),
    "no hero with the id “zed”": file_text(suggestions=[{"hero": "zed", "token": "order", "count": 1}]),
    "but “Ana” holds 0": file_text(suggestions=[{"hero": "ana", "token": "order", "count": 1}]),
    "Journal entry 2, text: is missing": file_text(journal=[{"text": "a"}, {}]),
    "The key “x” in hero “Ana” holds a broken character or": ana(x=float("inf")),
    "The key “x” in journal entry 1 holds a broken": file_text(journal=[{"text": "a", "x": "\ud800"}]),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named_with_its_line_or_its_hero_and_field(file, message):
    assert message in why_unreadable(file, FAULTS[message])


@pytest.mark.parametrize(
    "content",
    [
        b"\x89PNG\r\n\x1a\n{",
        b"\xff\xd8\xff\xe0\0\x10JFIF",
        b"\0\0\0\x20ftypisom",
        b"PK\x03\x04",
        "%PDF-1.4\n",
        "<html>",
        "# Notes\n",
        "1,Zoë\n".encode("cp1252"),
        "Dear Ana,".encode("utf-16"),
    ],
)
def test_what_is_not_json_text_is_not_a_rhun_file(file, content):
    assert why_unreadable(file, content) == "This is not a Rhun file: it is not JSON text."


def test_a_stray_byte_after_a_byte_order_mark_is_named_with_its_line(file):
    content = b"\xef\xbb\xbf" + file_text().replace("Ana", "Zoë").encode("latin-1")
    assert why_unreadable(file, content).startswith("Line 6 is not UTF-8 text.")


def test_what_is_not_a_file_is_refused(file):
    for path, why in (
        (file.parent, "a folder"),
        (file.with_name("gone"), "not there"),
        ("a\0b", "file name"),
    ):
        with pytest.raises(FileError, match=why):
            check(path)


def marked(value):
    """Every group of fixed keys within a saved table."""
    hero = value["heroes"][0]
    return [
        value,
        value["house_rules"],
        value["clock"],
        value["rest"],
        hero,
        hero["motivations"],
        hero["performance"],
        hero["performance"]["drawn"][1],
        hero["traits"][0],
        *(value[key][0] for key in ("custom_tokens", "custom_counters", "suggestions", "journal")),
    ]


def test_unknown_keys_everywhere_outlast_play_and_editing(file):
    value = json.loads(CLEAN)
    for number, group in enumerate(marked(value)):
        group["self"] = {"n": [number, None, "ж"]}
    file.write_text(json.dumps(value))
    zofia = {"hero": "zofia"}
    apply(
        file,
        [
            {"action": "gain", **zofia, "token": "order"},
            {"action": "flip", **zofia, "slot": 1},
            {"action": "edit_hero", **zofia, "traits": [{"name": "Reckless"}], "motivations": {"group": "x"}},
            {
                "action": "set_house_rules",
                "house_rules": {"random_face": False, "self": {"n": [1, None, "ж"]}},
            },
            {"action": "set_house_rules", "custom_tokens": [{"id": "spark", "name": "Ember"}]},
            {"action": "set_house_rules", "custom_counters": [{"id": "vel", "name": "Veil"}]},
            {"action": "end_scene"},
        ],
    )
    kept = [group.get("self") for group in marked(json.loads(file.read_bytes()))]
    assert kept == [group["self"] for group in marked(value)]


def test_a_misspelt_key_is_named_with_a_guess(file):
    file.write_text(ana(convicton=5))
    assert read(file).notices == (
        "The key “convicton” in hero “Ana” is unknown: it is kept, but has no effect. "
        "Did you mean “conviction”?",
    )
