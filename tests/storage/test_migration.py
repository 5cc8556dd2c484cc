"""From format version 1 to today's."""

import json

import pytest

from rhun_desktop import apply, check
from rhun_desktop.model import limits
from rhun_desktop.storage.backups import UPGRADE, Backups
from rhun_desktop.storage.reading import read
from tests.support import FROZEN, file_text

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
    assert (new["version"], kept[f"{name}_v1"], kept["other"]) == (3, ["rope"], 1)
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


def test_the_old_file_is_backed_up_once_before_it_is_upgraded(tmp_path):
    (file := tmp_path / "a.rhun.json").write_bytes(FROZEN.read_bytes())
    check(file)
    assert file.read_bytes() == FROZEN.read_bytes()
    for _ in range(2):
        apply(file, [{"action": "advance_time"}])
    kept = [each.path.read_bytes() for each in Backups(file).all() if each.reason == UPGRADE]
    assert kept == [FROZEN.read_bytes()]


def test_without_a_backups_folder_the_old_file_is_kept_beside_the_new(tmp_path, home):
    home.write_text("not a folder")
    (file := tmp_path / "a.rhun.json").write_bytes(FROZEN.read_bytes())
    apply(file, [{"action": "advance_time"}])
    assert (tmp_path / "a (format 1).rhun.json").read_bytes() == FROZEN.read_bytes()


def test_the_longest_old_journal_opens_after_the_upgrade_however_it_is_laid_out(file):
    file.write_text(file_text(version=1, journal=[{"text": "Ana rests.", "heroes": ["ana"]}] * 72_000))
    apply(file, [{"action": "advance_time"}])
    assert len({line.id for line in read(file).journal}) == 72_001
