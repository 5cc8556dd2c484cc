"""From the older format versions to today's."""

import json

import pytest

from rhun_desktop import apply, check
from rhun_desktop.model import limits
from rhun_desktop.storage.reading import read
from rhun_desktop.table_file import TableFile
from tests.sharing.ways_out import leaks
from tests.support import FROZEN, file_text, story

NEW_NAMES = {
    (): "moment bags custom_pathways",
    ("house_rules",): "gain_fatigue token_changes",
    ("heroes", 0): "abilities items reserve_notes away",
    ("heroes", 0, "performance"): "bonus purpose",
    ("journal", 0): "at kind facts private",
}


def at(value, path):
    return at(value[path[0]], path[1:]) if path else value


@pytest.mark.parametrize(
    ("path", "name"), [(p, name) for p, names in NEW_NAMES.items() for name in names.split()]
)
def test_a_name_that_version_2_takes_is_kept_aside(tmp_path, path, name):
    old, file = json.loads(FROZEN.read_bytes()), tmp_path / "old.rhun.json"
    at(old, path).update({name: ["rope"], "other": 1})
    file.write_text(json.dumps(old))
    apply(file, [{"action": "add_note", "text": "Saved."}])
    new = check(file)
    kept = at(new, path)
    assert (new["version"], kept[f"{name}_v1"], kept["other"]) == (4, ["rope"], 1)
    assert kept.get(name) == at(check(FROZEN), path).get(name)


def test_the_name_aside_may_be_taken_too(tmp_path):
    (file := tmp_path / "a.json").write_text(file_text({"name": "Ana", "items": 1, "items_v1": 2}, version=1))
    assert [check(file)["heroes"][0][key] for key in ("items_v1", "items_v1_v1")] == [2, 1]


def test_an_old_line_that_looks_like_a_new_one_is_not_taken_for_it(file):
    file.write_text(file_text(version=1, journal=[{"text": "Hm.", "private": True}]))
    [entry] = read(file).journal
    assert (entry.private, entry.unknown) == (False, {"private_v1": True})


def test_unknown_keys_at_their_limit_still_open(tmp_path):
    size = limits.UNKNOWN_BYTES - len(json.dumps({"bags": ""}, indent=2))
    (file := tmp_path / "a.json").write_text(file_text(version=1, bags="x" * size))
    apply(file, [{"action": "end_scene"}])
    assert len(check(file)["bags_v1"]) == size


def test_the_old_file_is_kept_once_before_it_is_upgraded(tmp_path):
    (file := tmp_path / "a.rhun.json").write_bytes(FROZEN.read_bytes())
    check(file)
    assert file.read_bytes() == FROZEN.read_bytes()
    for _ in range(2):
        apply(file, [{"action": "advance_time"}])
    recorder = TableFile.open(file).recorder
    kept = [
        recorder.history.original(each.id)
        for each in recorder.timeline()
        if each.reason == "before the upgrade"
    ]
    assert kept == [FROZEN.read_bytes()]


def test_without_a_history_the_old_file_is_kept_beside_the_new(tmp_path, home):
    home.write_text("not a folder")
    (file := tmp_path / "a.rhun.json").write_bytes(FROZEN.read_bytes())
    apply(file, [{"action": "advance_time"}])
    assert (tmp_path / "a (old format).rhun.json").read_bytes() == FROZEN.read_bytes()


def test_the_longest_old_journal_opens_after_the_upgrade_however_it_is_laid_out(file):
    file.write_text(file_text(version=1, journal=[{"text": "Ana rests.", "heroes": ["ana"]}] * 72_000))
    apply(file, [{"action": "advance_time"}])
    assert len({line.id for line in read(file).journal}) == 72_001


TAKEN_BY_3 = {
    (): "prepared pages archived",
    ("custom_tokens", 0): "hidden",
    ("heroes", 0, "abilities", 0): "uses uses_spent pathways passive spends_any",
    ("moment",): "secret",
    ("moment", "results", 0): "earned",
    ("journal", 0): "id setup retraces",
    ("journal", 0, "facts"): "faces",
}


@pytest.mark.parametrize(
    ("path", "name"), [(p, name) for p, names in TAKEN_BY_3.items() for name in names.split()]
)
def test_a_name_that_version_3_takes_is_kept_aside(file, path, name):
    old = json.loads(FROZEN.with_name("version-2.rhun.json").read_bytes())
    old["journal"][0]["facts"] = {}
    at(old, path)[name] = ["rope"]
    file.write_text(json.dumps(old))
    apply(file, [{"action": "add_note", "text": "Saved."}])
    kept = at(check(file), path)
    assert kept[f"{name}_v2"] == ["rope"] != kept.get(name)


def upgraded(file, *lines, **table):
    file.write_text(file_text(version=2, journal=[{"heroes": ["ana"], **line} for line in lines], **table))
    return TableFile.open(file).document


def test_two_computers_give_old_lines_the_same_ids_and_equal_lines_differ(file):
    lines = [{"text": "Smoke."}, {"text": "Fire."}, {"text": "Smoke."}]
    ids = [line.id for line in upgraded(file, *lines).journal]
    assert len(set(ids)) == 3
    assert [line.id for line in upgraded(file, *lines, {"text": "Ash."}).journal][:3] == ids


def test_an_old_undo_takes_back_what_it_quoted(file):
    smoke, zebra = ({"text": text, "mark": "note", "kind": "add_note"} for text in ("Smoke.", "Zebra."))
    lines = [smoke, smoke | {"mark": "undone"}, smoke | {"mark": "redone"}, zebra, zebra | {"mark": "undone"}]
    document = upgraded(file, *lines)
    assert (story(document), leaks(document, "zebra")) == (["Smoke."], [])


def test_old_lines_on_targets_rules_and_hidden_bags_stay_behind(file):
    document = upgraded(
        file,
        {"kind": "begin_performance", "text": "Ana begins a Performance with Lore, target 917."},
        {"kind": "set_moment", "text": "The Moment has target 917."},
        {"kind": "set_house_rules", "text": "House rules: the token Zebra is added."},
        {"kind": "draw_from", "text": "Drawn from Zebras: Zebra."},
        custom_tokens=[{"id": "foe", "name": "Zebra"}],
        bags=[{"id": "foes", "name": "Zebras", "tokens": {"foe": 1}, "hidden": True}],
    )
    assert document.table.custom_tokens[0].hidden
    assert leaks(document, "zebra") == leaks(document, "target 917") == []


def test_old_lines_tell_the_record_their_redraws(file):
    texts = (
        "Ana earns 2 Redraws and now holds 2 of 3.",
        "Ana earns 3 Redraws and keeps 1: Conviction is 3.",
        "Ana earns 1 Redraw for being Rash and keeps none: Conviction is 3.",
        "Ana spends a Redraw on Potential (0) and gets Order (1): 1 Versatility in all.",
    )
    journal = upgraded(file, *({"text": text} for text in texts)).journal
    assert [(line.facts.earned, line.facts.spent) for line in journal] == [(2, 0), (1, 0), (0, 0), (0, 1)]
