"""Two computers play on one table, or a hero goes home, and `rhun merge` brings the two together."""

import json
import shutil
import subprocess

import pytest

from rhun_desktop import Refusal, check
from rhun_desktop.api import merge_files
from rhun_desktop.model import limits
from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.sharing.meeting import met
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_desktop.table_file import TableFile
from tests.support import RHUN, act, file_text, note_id, notes

GEAR = [{"id": "silver", "name": "Silver", "count": 100}, {"id": "rope", "name": "Rope", "count": 3}]


def do(path, *actions):
    file = TableFile.open(path)
    for action in actions:
        file.document.play(action)
    file.save()
    return file.document


def ana(path):
    return read(path).table.find("ana")


def export(path, to):
    to.write_bytes(encode(*hero_alone(read(path).copy, "ana")))
    return to


def gear(entry, **changes):
    return act("edit_entry", hero="ana", list="items", entry=entry, changes=changes)


@pytest.fixture
def here(tmp_path):
    path = tmp_path / "here.rhun.json"
    sheet = {"name": "Ana", "items": GEAR, "conviction": 3, "redraws": 1}
    pages = [{"id": "odo", "title": "Odo", "text": "He rows."}]
    path.write_text(file_text(sheet, {"name": "Bo"}, pages=pages))
    do(
        path,
        act("add_note", text="Odo owes us", hero="ana"),
        act("gain", token="chaos"),
        act("gain", token="chaos"),
    )
    return path


@pytest.fixture
def there(here):
    return shutil.copy(here, here.with_name("there.rhun.json"))


@pytest.fixture
def at_home(here):
    return export(here, here.with_name("ana.rhun.json"))


def both_ways(here, there):
    """Each computer merges the other's file. Returns the questions."""
    before = here.with_name("before.json")
    shutil.copy(here, before)
    asked = merge_files(here, there)
    assert merge_files(there, before) == asked
    assert here.read_bytes() == there.read_bytes()
    return asked


def test_writing_from_another_computer_comes_whole(here, there):
    do(
        here,
        act("change_counter", counter="wear", by=1),
        act("add_page", page={"title": "Mill", "text": "Burnt"}),
    )
    do(
        there,
        act("edit_page", page="odo", text="He rows, and lies."),
        act("add_prepared", moment={"name": "Smoke", "note": "The miller"}),
        act("edit_hero", notes="Owes Odo"),
    )
    assert both_ways(here, there) == []
    table = read(here).table
    assert [page.text for page in table.pages] == ["He rows, and lies.", "Burnt"]
    assert (table.prepared[0].note, ana(here).notes, ana(here).counters["wear"]) == (
        "The miller",
        "Owes Odo",
        1,
    )


def test_a_page_that_both_wrote_on_keeps_both_texts(here, there):
    do(here, act("edit_page", page="odo", text="He rows at dawn."))
    do(there, act("edit_page", page="odo", text="He rows at dusk."))
    [asked] = both_ways(here, there)
    assert "dawn" in asked and "dusk" in asked
    pages = {page.title: page.text for page in read(here).table.pages}
    assert pages.keys() == {"Odo", "Odo (other version)"}
    assert set(pages.values()) == {"He rows at dawn.", "He rows at dusk."}


@pytest.mark.parametrize(("written_on", "texts"), [(False, []), (True, ["He sank."])])
def test_a_deleted_page_goes_unless_the_other_side_wrote_on_it(here, there, written_on, texts):
    do(here, act("delete_page", page="odo"))
    do(there, act("edit_page", page="odo", text="He sank.") if written_on else act("advance_time"))
    both_ways(here, there)
    assert [page.text for page in read(here).table.pages] == texts


def test_a_note_made_private_stays_so_and_keeps_its_addition(here, there):
    note = note_id(read(here), "Odo owes us")
    do(here, act("reword_note", note=note, text="Odo owes us, and is the thief", private=True))
    do(there, act("reword_note", note=note, text="Odo owes us."))
    [asked] = both_ways(here, there)
    assert "is the thief" in asked and read(here).journal.find(note).private
    assert "thief" not in export(here, here.with_name("out.json")).read_text()
    assert "is the thief" in notes(do(here, act("answer", choice="both")))[0]


@pytest.mark.parametrize("is_hidden_last", [False, True])
def test_what_one_side_hid_stays_hidden_though_the_other_showed_it(here, there, is_hidden_last):
    showing = [act("hide_target", hidden=True), act("hide_target", hidden=False)]
    turns = [(here, showing[:1]), (there, showing)]
    for path, actions in reversed(turns) if is_hidden_last else turns:
        for action in actions:
            do(path, action)
    assert both_ways(here, there) == [] and read(here).table.target_hidden


def test_of_two_bags_for_the_major_time_one_stays_so(here, there):
    for path, name in ((here, "Omens"), (there, "Weather")):
        do(path, act("add_bag", bag={"id": name.lower(), "name": name, "major_time": True}))
    both_ways(here, there)
    assert sorted(bag.major_time for bag in read(here).table.bags) == [False, True]


def test_one_name_given_on_both_sides_gets_a_number(here, there):
    do(here, act("add_page", page={"title": "Mill", "text": "one"}))
    do(there, act("add_page", page={"title": "mill", "text": "two"}))
    both_ways(here, there)
    assert sorted(page.title.casefold() for page in read(here).table.pages) == ["mill", "mill (2)", "odo"]


def test_a_token_that_one_side_deleted_stays_if_the_other_uses_it(here, there):
    do(here, act("add_token", token={"id": "ash", "name": "Ash"}))
    shutil.copy(here, there)
    do(here, act("set_house_rules", custom_tokens=[]))
    do(there, act("gain", token="ash"))
    both_ways(here, there)
    assert ana(here).bag["ash"] == 1 and read(here).table.custom_tokens[0].name == "Ash"


def test_past_a_limit_the_merge_is_refused_and_both_files_stay(here, there):
    for path in (here, there):
        do(path, *(act("add_hero", sheet={"name": f"{path.name[0]}{each}"}) for each in range(15)))
    before = here.read_bytes(), there.read_bytes()
    with pytest.raises(Refusal, match=r"cannot be merged.*30"):
        merge_files(here, there)
    assert (here.read_bytes(), there.read_bytes()) == before


def test_an_older_copy_that_passes_the_limit_again_makes_no_second_archive(here, there, monkeypatch):
    do(here, *[act("add_note", text="Rain")] * 40)
    shutil.copy(here, there)
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 40)
    do(here, act("add_note", text="Sun"))
    archives = sorted(here.parent.glob("*.md"))
    shutil.copy(there, here)
    do(here, act("add_note", text="Snow"))
    assert archives and sorted(here.parent.glob("*.md")) == archives


def test_archived_lines_do_not_come_back_with_an_older_copy(here, there, monkeypatch):
    do(here, *[act("add_note", text="Rain")] * 40)
    shutil.copy(here, there)
    monkeypatch.setattr(limits, "ARCHIVE_AT_LINES", 40)
    length = len(do(here, act("add_note", text="Sun")).journal)
    merge_files(here, there)
    assert len(read(here).journal) == length < 40


def test_a_hero_who_comes_straight_back_changes_nothing(here, at_home):
    before = read(here).copy
    assert merge_files(here, at_home) == []
    assert read(here).copy.reads_as(before)


def test_a_result_that_was_left_out_stays_at_the_table_and_raises_no_question(here):
    do(here, act("begin_performance", pathway="lore", purpose="A zebra"))
    do(here, act("finish_performance", outcome="failure"))
    do(here, act("strike_line", line=ana(here).last_result.line))
    at_home = export(here, here.with_name("out.json"))
    assert "zebra" not in at_home.read_text()
    do(at_home, act("edit_hero", notes="Monday"))
    assert merge_files(here, at_home) == []
    assert (ana(here).notes, ana(here).last_performance.purpose) == ("Monday", "A zebra")
    do(at_home, act("gain", token="momentum"))
    assert merge_files(here, at_home) == [] and ana(here).bag == ana(at_home).bag


def test_silver_spent_on_both_sides_is_a_question_and_can_add_up(here, at_home):
    do(here, gear("silver", count=80))
    do(at_home, gear("silver", count=90), gear("silver", count=80))
    [asked] = merge_files(here, at_home)
    assert "Silver" in asked and ana(here).items[0].count == 80
    do(here, act("answer", choice="both"))
    assert ana(here).items[0].count == 60
    assert merge_files(here, at_home) == [] and ana(here).items[0].count == 60


def test_gear_renamed_on_one_side_and_used_on_the_other_is_there_once(here, at_home):
    do(here, gear("rope", name="Silk rope"))
    do(at_home, gear("rope", count=2))
    assert merge_files(here, at_home) == []
    assert [(item.name, item.count) for item in ana(here).items] == [("Silver", 100), ("Silk rope", 2)]


def test_spent_chaos_and_the_order_of_gear_come_back(here, at_home):
    spent = do(
        at_home,
        act("spend", token="chaos"),
        act("move_entry", hero="ana", list="items", entry="rope", position=0),
    )
    assert spent.table.heroes[0].but(left_as=None) != ana(here).but(left_as=None)
    assert merge_files(here, at_home) == []
    assert ana(here).but(left_as=None) == spent.table.heroes[0].but(left_as=None)
    assert [item.name for item in ana(here).items] == ["Rope", "Silver"]


def test_an_export_older_than_the_last_one_brought_back_reverts_nothing(here, at_home):
    do(at_home, act("edit_hero", notes="Monday"))
    shutil.copy(at_home, older := here.with_name("older.json"))
    do(at_home, act("edit_hero", notes="Tuesday"), gear("rope", count=1))
    merge_files(here, at_home)
    assert merge_files(here, older) == []
    assert (ana(here).notes, ana(here).items[1].count) == ("Tuesday", 1)


def test_an_export_holds_no_stamp_or_record_of_another_part(here):
    do(here, act("edit_hero", hero="bo", notes="Bo’s own"), act("edit_page", page="odo", text="Secret"))
    stamps = read(export(here, here.with_name("out.json"))).copy.stamps
    assert set(stamps.seen) == {"ana"} and {key[:2] for key in stamps.rows} == {("heroes", "ana")}
    last_writer = read(here).copy.stamps.rows["pages", "odo", "text"].writer
    assert last_writer not in here.with_name("out.json").read_text()


def test_a_guest_takes_the_tables_news_and_keeps_their_own_pages(here, at_home):
    do(at_home, act("add_page", page={"title": "Mine", "text": "Diary"}), gear("rope", count=1))
    do(here, act("change_counter", counter="wear", by=1), act("advance_time"))
    assert merge_files(at_home, export(here, here.with_name("new.json"))) == []
    table = read(at_home).table
    assert (table.clock, table.pages[0].text) == (read(here).table.clock, "Diary")
    assert (ana(at_home).counters["wear"], ana(at_home).items[1].count) == (1, 1)


def test_a_question_that_a_guest_left_open_comes_back_with_the_hero(here, at_home):
    do(here, act("edit_hero", notes="From the table"))
    do(at_home, act("edit_hero", notes="From home"))
    merge_files(at_home, export(here, here.with_name("new.json")))
    [asked] = merge_files(here, at_home)
    assert "From the table" in asked and "From home" in asked
    do(here, act("answer", choice="keep"))
    assert merge_files(here, at_home) == []


def test_a_row_that_is_left_out_stays_and_is_not_offered_again(here, at_home):
    do(at_home, gear("silver", count=900), act("edit_hero", notes="Rich"))
    document = TableFile.open(here).document
    silver = ("heroes", "ana", "items", "silver", "count")
    for left_out in ([silver], []):
        document.bring_back(met(document.copy(), read(at_home).copy), "ana", left_out)
        assert (document.table.heroes[0].items[0].count, document.table.heroes[0].notes) == (100, "Rich")
    document.undo()
    assert document.table.heroes[0].notes == ""


def test_undo_leaves_and_names_what_another_writer_has_changed_since(here, there):
    file = TableFile.open(here)
    file.document.play(gear("rope", count=2), gear("silver", count=50))
    file.save()
    do(here, gear("rope", count=1))
    file.take_in(file.changed_on_disk())
    [said] = file.document.undo()
    assert [item.count for item in file.document.table.heroes[0].items] == [100, 1]
    assert "left alone: Ana’s Rope" in said.text


def test_a_hand_edit_is_merged_like_any_change(here, there):
    keys = json.loads(there.read_text())
    keys["heroes"][1]["notes"] = "By hand"
    there.write_text(json.dumps(keys))
    do(here, act("edit_hero", notes="In the app"))
    assert both_ways(here, there) == []
    assert [hero.notes for hero in read(here).table.heroes] == ["In the app", "By hand"]


def test_the_command_prints_each_question_and_refuses_a_stranger(here, there, tmp_path):
    do(here, gear("silver", count=70))
    do(there, gear("silver", count=40))
    done = subprocess.run([*RHUN, "merge", here, there], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, "Ana’s Silver: “40” stands, and the other side had “70”.\n")
    assert check(here)["questions"][0]["change"] == -30
    (stranger := tmp_path / "stranger.json").write_text(file_text({"name": "Cy"}))
    done = subprocess.run([*RHUN, "merge", here, stranger], capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and "neither a copy of this table" in done.stderr


def test_an_export_without_stamps_comes_back_again_and_again_with_no_question(here, at_home):
    for fatigue in (3, 0, 5):
        do(at_home, act("set_counter", counter="fatigue", value=fatigue))
        do(here, act("change_counter", counter="wear", by=1))
        at_home.write_bytes(encode(*read(at_home).copy[:2]))
        assert merge_files(here, at_home) == []
        assert ana(here).counters["fatigue"] == fatigue
    assert ana(here).counters["wear"] == 3


def wear(by):
    return act("change_counter", counter="wear", by=by)


def test_both_changes_add_up_whatever_has_changed_since_and_two_equal_answers_agree(here, there):
    do(here, wear(1))
    do(there, wear(2))
    both_ways(here, there)
    for path in (here, there):
        do(path, wear(5), act("answer", choice="both"))
    assert both_ways(here, there) == [] and ana(here).counters["wear"] == 8


@pytest.mark.parametrize(("choice", "texts"), [("other", ["Here.", "There."]), ("both", ["There.\n\nHere."])])
def test_an_answer_about_a_page_drops_neither_text_and_keeps_none_twice(here, there, choice, texts):
    do(here, act("edit_page", page="odo", text="Here."))
    do(there, act("edit_page", page="odo", text="There."))
    both_ways(here, there)
    assert [page.text for page in do(here, act("answer", choice=choice)).table.pages] == texts
