"""What the WorldKeeper keeps from the players stays out of everything that they get."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from rhun_desktop.rules.importing import arrival
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.reading import read
from rhun_desktop.table_file import TableFile
from tests.sharing.ways_out import leaks, ways_out
from tests.support import act, exported, file_text, note_id, picture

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
    version = document.copy()
    assert "story" in leaks(document, "zebra")
    document.play(bags("Zebras", potential=2))
    if ending == "restore":
        document.restore(version, "restored")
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


def test_a_target_that_was_secret_stays_so_in_a_later_moment(table_file, document, file):
    document.play(act("hide_target", hidden=True), act("set_moment", target=17))
    document.play(act("begin_performance", pathway="lore"), act("finish_performance", outcome="failure"))
    document.play(act("end_moment"), act("set_moment"), act("hide_target", hidden=False))
    document.play(act("set_moment", target=4))
    table_file.save()
    seen = players_view(read(file).table).table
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
    assert leaks(TableFile.open(file).document, "zebra") == []


@pytest.mark.parametrize("prepared_first", [False, True])
def test_a_moment_prepared_under_secret_stays_secret(document, prepared_first):
    terms = {"prepare": {"target": 771}, "advance": {"target": 772}}
    steps = [act("hide_target", hidden=True), act("add_prepared", moment={"name": "Siege", "terms": terms})]
    for action in (*steps[:: -1 if prepared_first else 1], act("hide_target", hidden=False)):
        document.play(action)
    for action in (
        act("set_moment", prepared="Siege"),
        act("begin_performance", pathway="lore"),
        act("set_moment", stage="advance"),
    ):
        document.play(action)
        assert not [name for name, text in ways_out(document).items() if re.search(r"\b77[12]\b", text)]


@pytest.mark.parametrize(
    "then",
    [act("edit_table_counter", counter="Zebra", name="Doom"), act("delete_table_counter", counter="Zebra")],
)
def test_a_counter_that_was_hidden_stays_so_through_a_restore(document, then):
    document.play(act("add_table_counter", counter={"name": "Zebra"}))
    version = document.copy()
    document.play(act("edit_table_counter", counter="Zebra", hidden=True))
    document.play(then)
    document.restore(version, "restored")
    assert (document.table.table_counters[0].name, leaks(document, "zebra")) == ("Zebra", [])


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_what_is_cropped_off_a_portrait_is_not_exported_and_not_lost_when_the_hero_returns(document, kind):
    whole = picture(200, 100, kind)
    document.play(act("edit_hero", portrait=whole, portrait_frame={"across": 0, "zoom": 200}))
    alone = exported(document.table)
    image = Image.open(io.BytesIO(base64.b64decode(alone.heroes[0].portrait))).convert("RGB")
    assert image.size == (50, 50) and image.getextrema()[2][1] < 20  # no blue
    document.play(arrival(alone, alone.heroes[0]).model_copy(update={"if_present": "merge"}))
    assert (document.table.heroes[0].portrait, document.table.heroes[0].portrait_frame.zoom) == (whole, 200)


def test_no_unknown_key_passes_but_a_heros_own_in_that_heros_export(file):
    z = {"plan": "zebra"}
    table = {
        "house_rules": z,
        "clock": z,
        "custom_tokens": [{"id": "t", "name": "T"} | z],
        "bags": [{"id": "w", "name": "World"} | z],
        "table_counters": [{"name": "Doom"} | z],
        "moment": {"results": [{"hero": "ana", "stage": "prepare", "outcome": "success"} | z]} | z,
        "journal": [{"text": "Ana waves.", "heroes": ["ana", "bo"], "facts": z} | z],
    }
    file.write_text(
        file_text({"name": "Ana", "items": [{"name": "Rope"} | z]} | z, {"name": "Bo"}, **table, **z)
    )
    document = TableFile.open(file).document
    assert leaks(document, "zebra") == ["hero ana"]
    assert ways_out(document)["hero ana"].count("zebra") == 2
