"""What the WorldKeeper keeps from the players stays out of everything that they get."""

import json

import pytest

from rhun_desktop.document import Document
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.reading import read
from tests.sharing.ways_out import leaks, ways_out
from tests.support import act, note_id

ZEBRA = {"id": "foe", "name": "Zebra", "reserve": False}


def bags(name="Foes", hidden=True, **tokens):
    return act("set_bags", bags=[{"id": "foes", "name": name, "hidden": hidden, "tokens": tokens}])


def is_hidden(document):
    return document.table.custom_tokens[0].hidden


@pytest.fixture
def foes(document):
    """Only a hidden bag holds the Zebra."""
    document.play(act("set_house_rules", custom_tokens=[ZEBRA]))
    document.play(bags(foe=2))
    return document


@pytest.mark.parametrize(("kind", "keys"), [("reword_note", {"private": True}), ("delete_note", {})])
def test_a_withdrawn_note_stays_in_after_undo_and_redo(document, kind, keys):
    document.play(act("add_note", text="The zebra lied.", hero="ana"))
    assert leaks(document, "zebra")
    document.play(act(kind, note=note_id(document, "The zebra lied."), **keys))
    for step in (document.undo, document.undo, document.redo, document.redo):
        step()
    assert leaks(document, "zebra") == []


def test_a_token_that_only_a_hidden_bag_holds_is_secret_under_any_name_and_outlasts_the_bag(foes):
    foes.play(act("draw_from", bag="foes"))
    foes.play(act("set_house_rules", custom_tokens=[ZEBRA | {"name": "Zebra king"}]))
    assert is_hidden(foes) and leaks(foes, "zebra") == []
    foes.play(act("set_bags", bags=[]))
    assert is_hidden(foes) and leaks(foes, "zebra") == []


@pytest.mark.parametrize(
    "showing",
    [
        bags(hidden=False, foe=2),
        act("set_bag", bag={"foe": 1}),
        act("set_house_rules", custom_tokens=[ZEBRA | {"hidden": False}]),
    ],
)
def test_an_open_bag_a_hero_or_the_worldkeeper_shows_a_token(foes, showing):
    foes.play(showing)
    foes.play(act("advance_time"))
    assert not is_hidden(foes) and "rules" in leaks(foes, "zebra")


def test_a_token_hidden_by_hand_needs_no_bag(document):
    document.play(act("set_house_rules", custom_tokens=[ZEBRA | {"hidden": True, "reserve": True}]))
    assert leaks(document, "zebra") == []


@pytest.mark.parametrize("ending", ["delete", "restore", "rename"])
def test_hiding_a_bag_hides_its_earlier_lines_for_good(document, ending):
    document.play(bags("Zebras", hidden=False, potential=2), act("draw_from", bag="foes"))
    document.save()
    backup = document.file.backups.add(document.file.known)
    assert "story" in leaks(document, "zebra")
    document.play(bags("Zebras", potential=2))
    if ending == "restore":
        document.restore(backup, read(backup.path))
    else:
        document.play(bags("Friends", hidden=False) if ending == "rename" else act("set_bags", bags=[]))
    assert leaks(document, "zebra") == []


def test_hiding_a_counter_hides_its_earlier_lines(document):
    for counters in ([{"name": "Zebras", "count": 2}], [{"name": "Zebras", "hidden": True}], []):
        document.play(act("set_table_counters", table_counters=counters))
    assert leaks(document, "zebra") == []


def test_an_open_bag_is_told_although_its_name_holds_a_hidden_ones(document):
    both = [
        {"id": "a", "name": "Wolf", "hidden": True},
        {"id": "b", "name": "Wolf den", "tokens": {"chaos": 1}},
    ]
    document.play(act("set_bags", bags=both), act("draw_from", bag="b"))
    assert "Drawn from Wolf den: Chaos." in ways_out(document)["story"]


def test_a_target_that_turns_secret_during_a_draw_is_in_no_export(document):
    document.play(act("begin_performance", pathway="lore", target=917), act("draw"))
    document.play(act("hide_target", hidden=True))
    for action in (
        act("flip", slot=0),
        act("hide_target", hidden=False),
        act("finish_performance", outcome="failure"),
    ):
        document.play(action)
        assert (
            leaks(document, '"target": 917')
            == leaks(document, "target 917")
            == leaks(document, "is 917")
            == []
        )


def test_a_target_that_was_secret_stays_so_in_a_later_moment(document):
    document.play(act("hide_target", hidden=True), act("set_moment", target=17))
    document.play(act("begin_performance", pathway="lore"), act("finish_performance", outcome="failure"))
    document.play(act("end_moment"), act("set_moment"), act("hide_target", hidden=False))
    document.play(act("set_moment", target=4))
    document.save()
    seen = players_view(Document.open(document.file.path).table).table
    assert (seen.heroes[0].last_performance.target, seen.moment.target) == (None, 4)


@pytest.mark.parametrize("private", [False, True])
def test_what_happened_at_a_major_time_can_be_private(document, private):
    document.play(*[act("advance_time")] * 3, act("resolve_major_time", note="Zebras come.", private=private))
    assert bool(leaks(document, "zebra")) != private


def test_set_up_undo_and_whatever_was_undone_stay_behind(document):
    document.play(act("set_house_rules", house_rules={"random_face": True}), act("set_moment", target=3))
    document.play(act("gain", token="order"))
    document.undo()
    lines = json.loads(ways_out(document)["view"])["journal"]
    assert [line["text"] for line in lines] == ["A Moment begins, in Prepare."]


def test_a_key_that_the_app_does_not_know_stays_behind(file):
    table = json.loads(file.read_bytes())
    line = {"text": "Ana waits.", "heroes": ["ana"], "plot": "zebra", "facts": {"plot": "zebra"}}
    file.write_text(json.dumps(table | {"plot": "zebra", "moment": {"plot": "zebra"}, "journal": [line]}))
    assert leaks(Document.open(file), "zebra") == []
