"""A released version's file must open whole for ever. Never edit the frozen files or these values."""

import json
import shutil
import sqlite3
from contextlib import closing

import jsonschema
import pytest
from pydantic import BaseModel

from rhun_desktop import check
from rhun_desktop.api import merge_files
from rhun_desktop.storage.errors import TooNew
from rhun_desktop.storage.history import History
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.schema import schema
from rhun_desktop.table_file import TableFile
from rhun_seeds import SAMPLE
from tests.support import DOCS, FROZEN, file_text, notes, opened, versions

FROZEN_2 = FROZEN.with_name("version-2.rhun.json")
FROZEN_3 = FROZEN.with_name("version-3.rhun.json")
FROZEN_4 = FROZEN.with_name("version-4.rhun.json")
GUEST_4 = FROZEN.with_name("version-4-guest.rhun.json")  # an export from that table, played on at home
HISTORY_4 = FROZEN.with_name("version-4-history.sql")
VERSION_1 = {
    "name": "Greywater",
    "house_rules": {
        "potential_worth": 1,
        "corruption_worth": -1,
        "plain_back_worth": 0,
        "random_face": True,
        "potential_for": {"chaos": "spark"},
        "reserve_limit": {"momentum": 4},
        "spent_leaves_bag": True,
        "starting_potential": 8,
        "starting_conviction": 4,
        "redraw_supply": 9,
        "all_awards_use_supply": True,
        "replaced_goes_back": True,
        "redraw_mastery": {"untrained": 0, "trained": 2, "adept": 3, "master": 4, "exemplar": 5},
        "major_time_ends_scene": True,
        "minor_time_carries": True,
        "rest_counts_as_time": False,
    },
    "custom_tokens": [
        {
            "id": "spark",
            "name": "Spark",
            "colour": "#aa3311",
            "glyph": "flame",
            "reserve": False,
            "worth": -2,
            "pathways": ["lore", "threads"],
            "pathway_worth": 3,
            "back_worth": 5,
            "expires": "scene_end",
            "loses": "one",
            "text": "A little fire.",
        }
    ],
    "custom_counters": [{"id": "vel", "name": "Vel"}],
    "clock": {"day": 7, "scene": "night", "minor": 2, "major_due": 1},
    "supply": 5,
    "heroes": [
        {
            "id": "zofia",
            "name": "Zofia Żółć",
            "example": True,
            "conviction": 5,
            "composure": 2,
            "redraws": 1,
            "link": True,
            "training": {
                "prowess": "trained",
                "influence": "adept",
                "lore": "master",
                "skill": "exemplar",
                "divinity": "trained",
                "devotion": "adept",
                "threads": "master",
                "sight": "exemplar",
            },
            "senses": ["sight", "smell"],
            "bag": {"potential": 4, "momentum": 2, "dalo": 2, "spark": 1},
            "counters": {
                "fatigue": 1,
                "wear": 2,
                "impact": 3,
                "exertion": 4,
                "wither_seedlings": 5,
                "vel": 6,
            },
            "traits": [
                {"name": "Reckless", "redraw": True, "bonus": "", "used": True},
                {"name": "Loyal", "redraw": False, "bonus": "+1 Conviction", "used": False},
            ],
            "motivations": {"original": "Home", "group": "The caravan", "ongoing": "A debt"},
            "notes": "One line.\nЕщё одна.",
            "real_bag": True,
            "swaps": {"potential": -1, "momentum": 1},
            "spent_chaos": True,
            "performance": {
                "pathway": "threads",
                "stage": "advance",
                "target": 6,
                "draws": 3,
                "drawn": [
                    {
                        "token": "jatu",
                        "face": "back",
                        "spent": True,
                        "replacement": True,
                        "gave_seedling": True,
                    },
                    {
                        "token": "momentum",
                        "face": "front",
                        "spent": False,
                        "replacement": False,
                        "gave_seedling": False,
                    },
                ],
                "set_aside": {"potential": 1},
                "gave_seedling": {"dalo": 1},
                "redraws_used": 1,
            },
            "portrait": (
                "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
            ),
        }
    ],
    "suggestions": [{"hero": "zofia", "token": "momentum", "count": 2, "trigger": "full_rest"}],
    "rest": {"heroes": ["zofia"], "tired": ["zofia"], "joinable": False},
}


def as_far_as(known, value):
    """`value` without the keys that later releases added."""
    if isinstance(known, dict):
        return {key: as_far_as(known[key], value[key]) for key in known}
    if isinstance(known, list):
        return [as_far_as(*pair) for pair in zip(known, value, strict=True)]
    return value


def test_the_frozen_file_opens_whole():
    journal = [{"day": 7, "scene": "night", "heroes": ["zofia"], "mark": "note", "text": 'She said "no".'}]
    assert as_far_as(VERSION_1, check(FROZEN)) == VERSION_1
    assert as_far_as(journal, check(FROZEN)["journal"]) == journal
    assert read(FROZEN).notices == ()


@pytest.mark.parametrize("frozen", [FROZEN_2, FROZEN_3], ids=["2", "3"])
def test_a_later_frozen_file_opens_whole(frozen):
    saved = json.loads(frozen.read_text(encoding="utf-8"))
    now = check(frozen)
    del saved["version"]
    # These three are kept in another form.
    first_page = now["pages"].pop(0)
    assert (first_page["title"], first_page["text"]) == ("Notes", saved.pop("notebook"))
    for hero, hero_now in zip(saved["heroes"], now["heroes"], strict=True):
        for ability, upgraded in zip(hero["abilities"], hero_now["abilities"], strict=True):
            assert ability.pop("used") == (upgraded["uses_spent"] >= upgraded["uses"])
    if name := saved["moment"].pop("prepared", ""):
        assert read(frozen).table.running.name == name
    assert as_far_as(saved, now) == saved
    assert read(frozen).notices == ()


@pytest.mark.parametrize("frozen", [FROZEN_4, GUEST_4], ids=["table", "guest"])
def test_a_file_of_version_4_opens_whole_and_its_stamps_still_match(frozen):
    saved = json.loads(frozen.read_text(encoding="utf-8"))
    del saved["version"]
    assert as_far_as(saved, check(frozen)) == saved
    assert read(frozen).notices == ()


def test_a_guest_of_version_4_brings_back_only_what_changed_at_home(file):
    shutil.copy(FROZEN_4, file)
    assert merge_files(file, GUEST_4) == []
    before, after = (read(each).table.find("zofia") for each in (FROZEN_4, file))
    assert after.but(left_as=None) == before.but(left_as=None, counters=before.counters | {"impact": 4})


def test_a_history_of_version_4_keeps_its_versions_and_its_undo(file):
    history = History("f00000000005")
    history.file.parent.mkdir(parents=True)
    with closing(sqlite3.connect(history.file)) as db:
        db.executescript(HISTORY_4.read_text(encoding="utf-8"))
    file.write_text(file_text(id="f00000000005"))  # as it was before all of that play
    table_file = opened(file)
    document = table_file.document
    assert [copy.table.heroes[0].holds("stories") for _, copy in versions(table_file)] == [1, 0, 0]
    assert notes(document) == ["The ferry leaves at dawn."]
    document.redo()
    assert document.table.clock.minor == 1
    document.undo()
    document.undo()
    assert (document.table.clock.minor, document.table.heroes[0].bag) == (0, {"potential": 10})


def keys_in_use(given, value):
    """Each key that the file gives, and whether it differs from its default."""
    if isinstance(value, BaseModel):
        for key in given.keys() & type(value).model_fields.keys():
            item, field = getattr(value, key), type(value).model_fields[key]
            yield (type(value).__name__, key), item != field.get_default(call_default_factory=True)
            yield from keys_in_use(given[key], item)
    elif isinstance(value, tuple):
        for pair in zip(reversed(given), reversed(value), strict=False):  # an upgrade may put a page first
            yield from keys_in_use(*pair)


@pytest.mark.parametrize("files", [[FROZEN], [FROZEN_2], [FROZEN_3], [FROZEN_4, GUEST_4]], ids=list("1234"))
def test_a_frozen_file_has_each_of_its_keys_away_from_the_default(files):
    found = [key for each in files for key in keys_in_use(json.loads(each.read_bytes()), read(each).table)]
    assert {key for key, _ in found} == {key for key, differs in found if differs}


@pytest.mark.parametrize("version", [5, "5", 17.0])
def test_a_newer_file_is_refused_before_its_contents_are_judged(tmp_path, version):
    file, text = tmp_path / "new.json", file_text(version=version, heroes="changed shape")
    file.write_text(text)
    with pytest.raises(TooNew, match="update the app"):
        TableFile.open(file)
    assert file.read_text() == text


def test_the_published_schema_is_the_models_own():
    published = json.loads((DOCS / "rhun.schema.json").read_text(encoding="utf-8"))
    assert published == schema(), "run: python -m rhun_desktop.storage.schema > docs/rhun.schema.json"
    jsonschema.Draft202012Validator.check_schema(published)


def test_the_schema_accepts_the_smallest_file_and_what_the_app_writes():
    validator = jsonschema.Draft202012Validator(schema())
    written = map(check, (FROZEN, FROZEN_2, FROZEN_3, FROZEN_4, GUEST_4, SAMPLE))
    for value in (json.loads(file_text()), *written):
        assert list(validator.iter_errors(value)) == []


@pytest.mark.parametrize(
    "text",
    [
        file_text({}),
        file_text(version=5),
        file_text({"name": "Ana", "bag": {"order": -1}}),
        file_text({"name": "Ana", "training": {"lore": "guru"}}),
        file_text({"name": "Ana", "conviction": 100}),
        file_text(clock={"scene": "dusk"}),
    ],
    ids=["no name", "version", "count", "training", "conviction", "scene"],
)
def test_the_schema_rejects_what_the_app_would(text):
    assert not jsonschema.Draft202012Validator(schema()).is_valid(json.loads(text))
