"""Milestones, and notes that are written among earlier lines."""

from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.sharing.meeting import met
from rhun_desktop.sharing.view import players_view
from rhun_desktop.text.growth import milestone_text
from tests.support import Game, act, created


def told(document):
    return [line.text for line in document.journal.standing() if line.mark == "note"]


def so_far(table):
    return [f"{each.day}: {milestone_text(table.ruleset, each)}" for each in table.find("ana").milestones]


def test_each_kind_of_growth_adds_a_dated_milestone():
    game = Game(motivations={"group": "Cross"}).do("train", capability="lore", training="adept")
    game.do("set_clock", day=2).do("edit_hero", conviction=4).do("set_bag", bag={"potential": 12})
    game.do("add_entry", list="abilities", entry={"name": "New"}).do("set_clock", day=3)
    game.do("edit_entry", list="abilities", entry="New", changes={"name": "Rush"}).do("gain", token="stories")
    game.do("fulfil_motivation", motivation="group", next="Return")
    assert so_far(game.table) == [
        "1: Adept in Lore",
        "2: Conviction 3 → 4",
        "2: Bag 10 → 12",
        "2: Learnt Rush",
        "3: Fulfilled: Cross",
    ]
    assert game.ana.motivations.group == "Return"
    game.refuses("no Ongoing Motivation", "fulfil_motivation", motivation="ongoing")


def test_a_slip_that_is_put_right_at_once_leaves_none():
    game = (
        Game()
        .do("train", capability="lore", training="master")
        .do("train", capability="lore", training="adept")
    )
    game.do("edit_hero", conviction=9).do("edit_hero", conviction=3)
    game.do("add_entry", list="abilities", entry={"name": "Oops"}).do(
        "delete_entry", list="abilities", entry="Oops"
    )
    assert so_far(game.table) == ["1: Adept in Lore"]


def test_milestones_travel_with_the_hero_and_stay_behind_with_a_row_that_is_left_out(document):
    home = created(Game().table).document
    home.take_in(hero_alone(document.copy(), "ana"))
    home.play(act("train", capability="lore", training="adept"), act("edit_hero", conviction=4))
    document.play(act("set_bag", bag={"potential": 11}))
    document.bring_back(met(document.copy(), home.copy()), "ana", [("heroes", "ana", "conviction")])
    assert (
        sorted(so_far(document.table)) == ["1: Adept in Lore", "1: Bag 10 → 11"]
        and not document.table.questions
    )


def test_a_note_goes_after_an_earlier_line_and_undo_withdraws_it(document):
    document.play(act("add_note", text="First."))
    document.play(act("set_clock", day=5), act("add_note", text="Last."))
    document.play(act("add_note", text="Between.", after=document.journal[0].id))
    assert told(document) == ["First.", "Between.", "Last."] and document.journal[1].day == 1
    assert "Between." in [line.text for line in players_view(document.table, document.journal).journal]
    document.undo()
    assert told(document) == ["First.", "Last."]
    document.redo()
    assert told(document) == ["First.", "Between.", "Last."]


def test_a_bag_that_shrinks_is_a_milestone_too():
    assert so_far(Game().do("set_bag", bag={"potential": 8}).table) == ["1: Bag 10 → 8"]
