"""Pages, prepared Moments and the names of evenings."""

from fractions import Fraction

import pytest

from rhun_desktop.model import limits
from rhun_desktop.model.evenings import evenings_in
from rhun_desktop.model.journal import Journal
from rhun_desktop.rules.odds import best_pathway
from rhun_desktop.storage.lines import read_lines
from tests.support import Game, act, created, picture

TERMS = {"prepare": {"target": 3, "draws": 2}, "breakthrough": {"target": 6}}


@pytest.fixture
def game():
    return Game(table={"prepared": [{"name": "The mill", "note": "It burns.", "terms": TERMS}]})


def terms(game):
    return game.table.moment.stage, game.table.moment.target, game.table.moment.draws


def test_a_prepared_moment_takes_each_stage_s_terms_as_it_enters(game):
    assert terms(game.do("set_moment", prepared="the MILL")) == ("prepare", 3, 2)
    assert terms(game.do("set_moment", target=4).do("set_moment", stage="prepare")) == ("prepare", 4, 2)
    assert terms(game.do("set_moment", stage="advance")) == ("advance", 4, 2)
    assert terms(game.do("set_moment", stage="breakthrough")) == ("breakthrough", 6, 0)
    assert terms(game.do("set_moment", stage="prepare", draws=5)) == ("prepare", 3, 5)
    assert game.table.moment.name == "The mill" and len(game.table.prepared) == 1


def test_a_prepared_moment_is_refused_while_one_is_open_or_if_there_is_none(game):
    game.refuses("No Moment called “Ford”", "set_moment", prepared="Ford")
    game.do("set_moment").refuses("still open", "set_moment", prepared="The mill")


def test_a_running_moment_follows_its_preparation_through_renaming_but_not_deletion(game):
    game.do("set_moment", prepared="The mill", name="Smoke").do(
        "edit_prepared", prepared="The mill", name="Mill"
    )
    assert (game.table.moment.name, game.table.running.note) == ("Smoke", "It burns.")
    game.do("delete_prepared", prepared="Mill").do("add_prepared", moment={"name": "Mill", "terms": TERMS})
    assert terms(game.do("set_moment", stage="breakthrough")) == ("breakthrough", 3, 2)


def test_a_page_changes_only_in_the_keys_given_and_every_line_is_private():
    game = Game().do("add_page", page={"title": "Odo", "kind": "Person", "text": "Rows.", "x": 1})
    game.do("edit_page", page="odo", page_kind="Foe")
    assert game.table.pages[0].model_dump(exclude={"id"}, exclude_defaults=True) == {
        "title": "Odo",
        "kind": "Foe",
        "text": "Rows.",
        "x": 1,
    }
    assert game.lines[0].private and not game.do("edit_page", page="Odo", text="Rows.").lines
    assert game.do("delete_page", page="Odo").table.pages == ()


def test_two_pages_never_share_a_title():
    game = Game(table={"pages": [{"title": "Odo"}, {"title": "Ford"}]})
    game.refuses("already a page called “ODO”", "add_page", page={"title": "ODO"})
    game.refuses("already a page called “odo”", "edit_page", page="Ford", title="odo")
    assert game.do("edit_page", page="Odo", title="ODO").table.pages[0].title == "ODO"


def test_an_evening_is_named_renamed_and_unnamed():
    times = ("2027-03-01T19:00Z", "2027-03-01T22:00Z", "2027-03-08T19:00Z")
    journal = Journal(read_lines([{"text": "x", "at": at} for at in times]))
    document = created(Game().table, journal=journal).document

    def names():
        return [
            each.name for each in evenings_in(Journal(document.journal.lines[:3]), document.table.evenings)
        ]

    document.play(act("name_evening", name="The ford"), act("name_evening", name="Fire", at=times[0]))
    document.play(act("name_evening", name="Smoke", at=times[1]))
    assert names() == ["Smoke", "The ford"]
    document.play(act("name_evening", name="", at=times[2]))
    assert names() == ["Smoke", ""]
    Game().refuses("No evening has been played", "name_evening", name="Never")


def test_a_foe_s_draw_has_a_total_for_its_pathway_and_its_bag_can_be_copied():
    bag = {"id": "men", "name": "Men", "tokens": {"momentum": 3}, "pathway": "prowess", "major_time": True}
    game = Game(table={"bags": [bag]}).do("draw_from", bag="men", count=2)
    assert game.said == "Drawn from Men: Momentum and Momentum, for 4 Versatility in all with Prowess."
    copy = game.do("duplicate_bag", bag=game.table.bags[0].id).table.bags[1]
    assert (copy.name, copy.tokens, copy.drawn, copy.major_time) == ("Men (2)", {"momentum": 3}, (), False)


def test_the_best_pathway_goes_by_chance_and_then_by_training():
    game = Game(
        bag={"stories": 1, "potential": 1, "order": 2}, training={"devotion": "adept", "lore": "master"}
    )
    assert best_pathway(game.table, game.ana, 2, 4) == ("devotion", Fraction(1, 6))
    assert best_pathway(game.table, game.ana, 9, 1) == ("lore", 1)


def test_texts_and_previews_share_one_limit(monkeypatch):
    preview = picture(2)
    monkeypatch.setattr(limits, "NOTEBOOK_BYTES", len(preview) + 4 * len("Deep."))
    game = Game().do("add_picture", picture={"path": "map.png", "preview": preview, "width": 2})
    game.do("add_page", page={"title": "Ford", "text": "Deep."})
    game.refuses("would pass their limit", "edit_page", page="Ford", text="Deep!!")
