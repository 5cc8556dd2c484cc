"""Upgrading from version 3."""

import json

import pytest

from rhun_desktop import apply, check
from rhun_desktop.storage.shelf import copy_of
from rhun_desktop.table_file import TableFile
from rhun_seeds import SAMPLE
from tests.support import FROZEN, created, file_text, story

AT = "2026-12-20T19:30:00Z"


def old(file, *heroes, **table):
    file.write_text(file_text(*heroes, version=3, **table))
    return file


def test_two_computers_agree_on_every_id(tmp_path):
    data = FROZEN.with_name("version-3.rhun.json").read_bytes()
    for name, text in (("one", data), ("other", data.replace(b"\n", b"\r\n"))):
        (tmp_path / name).write_bytes(text)
    saved = check(tmp_path / "one")
    assert saved == check(tmp_path / "other")
    hero = saved["heroes"][0]
    entries = (*hero["items"], *hero["traits"], *hero["abilities"], *saved["pages"], *saved["prepared"])
    assert all(each["id"] for each in (saved, saved["moment"], *entries, *saved["table_counters"]))


def test_a_table_is_known_by_its_first_timed_line_and_an_export_differs_from_it(file):
    lines = [{"id": "a", "text": "From the sample."}, {"id": "b", "text": "Ours.", "at": AT}]
    first = check(old(file, journal=lines))["id"]
    assert check(old(file, {"name": "Bea"}, journal=[*lines, {"text": "More."}]))["id"] == first
    assert check(old(file, journal=[lines[0], lines[1] | {"id": "c"}]))["id"] != first
    assert check(old(file, {"name": "Ana", "left_as": {}}, journal=lines))["id"] != first


def test_a_copy_and_the_sample_are_new_tables_but_save_as_is_not(table_file, document, file, tmp_path):
    sample = TableFile.open(SAMPLE).document.table
    ids = [check(copy_of(file))["id"], created(sample).document.table.id, created(sample).document.table.id]
    table_file.save_as(tmp_path / "moved.rhun.json")
    assert check(tmp_path / "moved.rhun.json")["id"] == check(file)["id"]
    assert len({*ids, sample.id, document.table.id}) == 5


@pytest.mark.parametrize(("name", "value"), [("role", "healer"), ("id", 7), ("from", ["x"])])
def test_a_name_that_version_4_takes_is_kept_aside(file, name, value):
    saved = check(old(file, {"name": "Ana", "items": [{"name": "Rope", "id": 7}]}, **{name: value}))
    assert (saved[f"{name}_v3"], saved["heroes"][0]["items"][0]["id_v3"], saved["role"]) == (value, 7, "solo")


def test_the_first_page_becomes_a_page_unless_it_was_empty(file):
    assert check(old(file, notebook=""))["pages"] == []
    pages = check(old(file, notebook="Hush.", pages=[{"title": "notes"}]))["pages"]
    assert [(page["title"], page["text"]) for page in pages] == [("Notes (2)", "Hush."), ("notes", "")]
    apply(file, [{"action": "delete_page", "page": "Notes"}])
    assert [page["text"] for page in check(file)["pages"]] == ["Hush."]


@pytest.mark.parametrize(
    ("given", "spent"),
    [({"used": "true"}, 2), ({"used": False, "uses_spent": 2}, 0), ({"used": False, "uses_spent": 1}, 1)],
)
def test_used_becomes_the_uses_that_are_spent(file, given, spent):
    ability = check(old(file, {"name": "Ana", "abilities": [{"name": "A", "uses": 2} | given]}))["heroes"][0][
        "abilities"
    ][0]
    assert (ability["uses_spent"], "used" in ability) == (spent, False)


def test_what_may_have_been_prepared_under_secret_is_secret(file):
    prepared = [{"name": "Siege", "terms": {"prepare": {"target": 4}}}]
    journal = [{"text": "Targets are now kept from the players.", "kind": "hide_target"}]
    assert not check(old(file, prepared=prepared))["prepared"][0]["secret"]
    assert check(old(file, prepared=prepared, journal=journal))["prepared"][0]["secret"]


def test_an_evening_that_was_upgraded_halfway_goes_on(file):
    result = {"stage": "prepare", "outcome": "failure"}
    ana = {"name": "Ana", "redraws": 1, "last_result": result | {"earned": 1}}
    bo = {"name": "Bo", "performance": {"pathway": "lore", "stage": "prepare"}}
    cy = bo | {"name": "Cy"}
    journal = [
        {"text": "Cy begins.", "kind": "begin_performance", "heroes": ["cy"]},
        {"text": "A Moment begins.", "kind": "set_moment", "facts": {"moment": "Mill", "stage": "prepare"}},
        {
            "text": "Ana fails.",
            "kind": "finish_performance",
            "heroes": ["ana"],
            "facts": result | {"moment": "Mill"},
        },
        {"text": "Bo begins.", "kind": "begin_performance", "heroes": ["bo"]},
    ]
    moment = {"name": "Mill", "results": [result | {"hero": "ana", "earned": 1}]}
    old(file, ana, bo, cy, moment=moment, journal=journal)
    finishing = [
        {"action": "finish_performance", "hero": each, "outcome": "success"} for each in ("bo", "cy")
    ]
    apply(file, [*finishing, {"action": "correct_outcome", "hero": "ana", "outcome": "success"}])
    document = TableFile.open(file).document
    assert document.table.moment.tally() == {"prepare": (2, 0)}
    assert "Ana fails." not in story(document) and json.loads(file.read_text())["version"] == 4
