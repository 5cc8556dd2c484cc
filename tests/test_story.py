"""The recap as prose, the links between pages, and the one search."""

import pytest

from rhun_desktop.sharing.view import players_view
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.place import Place
from rhun_desktop.text.recap import recap
from rhun_desktop.text.search import mentioned_in, search
from tests.support import Game, act, created


@pytest.fixture
def document():
    pages = [
        {"title": "Odo", "text": "He rows."},
        {"title": "The Ford", "kind": "Place", "text": "Ask **Ódo**."},
    ]
    table = {"pages": pages, "prepared": [{"name": "Ambush", "note": "Odo lies."}], "name": "Ours"}
    game = Game(
        {"name": "Bo"}, {"name": "Cy", "notes": "Owes Odo."}, abilities=[{"name": "Rush"}], table=table
    )
    return created(game.table).document


def told(document, hero=None):
    table, journal, *_ = players_view(document.table, document.journal)
    evening = Diary(journal, table.evenings).evenings[-1]
    return recap(table, journal, Selection(hero, evening, bookkeeping=False)).strip().split("\n\n")


def record(**outcomes):
    return [act("record_performance", hero=hero, outcome=outcome) for hero, outcome in outcomes.items()]


def test_a_recap_tells_each_moment_as_prose(document):
    for action in (
        act("add_note", text="Rain at *dawn*."),
        act("set_moment", prepared="Ambush"),
        *record(ana="success", bo="failure", cy="success"),
        act("set_moment", stage="advance", name="The mill"),
        act("begin_performance", pathway="lore", purpose="Hold the door"),
        act("use_ability", ability="Rush"),
        act("finish_performance", outcome="success"),
        act("add_note", text="The roof falls.\nAll run."),
        act("add_note", text="Odo did it.", private=True),
        *record(bo="failure") * 2,
        act("correct_outcome", outcome="failure"),
        act("end_moment"),
        act("award_link", hero="bo"),
        act("name_evening", name="Fire"),
    ):
        document.play(action)
    title, _, *story = told(document)
    assert (title, story) == (
        "# Fire",
        [
            "## Day 1 · Morning Scene",
            r"Rain at \*dawn\*.",
            "### The mill",
            "**Prepare.** Ana and Cy succeed, but Bo fails.",
            "**Advance.** Ana uses Rush. Ana tries “Hold the door” with Lore, and fails.",
            "The roof falls.  \nAll run.",
            "Bo fails twice.",
            "*The Moment ends with 2 successes and 4 failures.*",
            "### Afterwards",
            "Bo is awarded a Link.",
        ],
    )
    assert told(document, "cy")[3:5] == ["### The mill", "**Prepare.** Cy succeeds."]


def test_a_name_is_found_wherever_it_is_written(document):
    document.play(act("add_note", text="Odo waves."))
    document.play(act("add_note", text="Odo is undone."))
    document.undo()
    (odo, ford), (ambush,) = document.table.pages, document.table.prepared
    note = Place("diary", document.journal[0].id)
    elsewhere = [Place("page", ford.id), Place("prepared", ambush.id), Place("sheet", "cy", "notes"), note]
    assert [each.place for each in search(document.table, document.journal, "odo")] == [
        Place("page", odo.id),
        *elsewhere,
    ]
    assert [each.place for each in mentioned_in(document.table, document.journal, odo) if each] == elsewhere
    assert search(document.table, document.journal, "odo rows")[0].text == "He rows."


def test_a_moment_in_which_nothing_happened_is_left_out(document):
    for action in (act("set_moment", name="A slip"), act("end_moment"), act("add_note", text="Rain.")):
        document.play(action)
    assert told(document)[-2:] == ["## Day 1 · Morning Scene", "Rain."]
