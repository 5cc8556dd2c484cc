"""Corrections by hand, and heroes who use a real bag."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from tests.support import Game, act


@pytest.mark.parametrize(
    ("kind", "keys", "said"),
    [
        ("edit_hero", {"name": "Anna"}, "Ana: Name Ana → Anna."),
        ("edit_hero", {"composure": 2, "redraws": 1}, "Ana: Composure 0 → 2; Redraws 0 → 1."),
        ("edit_hero", {"link": True}, "Ana: Link none → linked."),
        ("edit_hero", {"training": {"lore": "adept"}}, "Ana: Lore Untrained → Adept."),
        ("edit_hero", {"senses": ["smell"]}, "Ana: Senses Touch, Sight, Sound, Taste, Smell → Smell."),
        ("edit_hero", {"traits": [{"name": "Shy", "redraw": True}]}, "Ana: Traits none → Shy (R)."),
        ("set_counter", {"counter": "wear", "value": 4}, "Ana: Wear 0 → 4."),
        ("set_bag", {"bag": {"order": 2}}, "Ana: Order 0 → 2; Potential 10 → 0."),
        ("set_clock", {"day": 4, "scene": "night"}, "Day 1 → 4; Scene Morning → Night."),
        ("set_clock", {"minor": 2, "supply": 0}, "Minor Time 0 → 2; Redraw supply 12 → 0."),
    ],
)
def test_a_correction_is_marked_and_the_same_one_again_is_nothing(kind, keys, said):
    game = Game().do(kind, **keys)
    assert game.said == f"Correction: {said}"
    corrected = game.table
    assert (game.do(kind, **keys).lines, game.table) == ((), corrected)


def test_setting_the_clock_triggers_nothing():
    game = Game(bag={"sere": 1}, link=True, table={"supply": 1}).do("set_clock", day=2, scene="day")
    assert (game.clock, game.tray, game.table.supply, game.ana.link) == ((2, "day", 0, 0), {}, 1, True)


def test_notes_stay_out_of_the_journal():
    game = Game().do("edit_hero", notes="a secret")
    assert (game.ana.notes, game.said) == ("a secret", "Ana: Notes edited.")


def test_training_and_motivations_change_only_where_named():
    game = Game(
        training={"lore": "adept", "threads": "master", "sight": "trained"}, motivations={"group": "Us"}
    )
    game.do("edit_hero", training={"sight": None}, motivations={"ongoing": "Debt"})
    assert (game.ana.trained("lore"), game.ana.trained("sight")) == ("adept", "master")
    assert (game.ana.motivations.group, game.ana.motivations.ongoing) == ("Us", "Debt")


def test_corrections_that_would_break_the_rules_are_refused():
    game = Game().perform("lore", "potential").refuses("at most 3 Redraws", "edit_hero", redraws=4)
    game.refuses("needs at least 1", "set_bag", bag={"order": 5})
    game.refuses("no token called", "set_bag", bag={"potential": 1, "gold": 1})
    game.refuses("no counter called", "set_counter", counter="luck", value=1)


def test_play_cannot_push_a_number_past_what_a_file_may_hold():
    game = Game(counters={"fatigue": limits.COUNTER}, table={"clock": {"day": limits.DAY, "scene": "night"}})
    for action in (act("establish_link"), act("end_scene")):
        with pytest.raises(Refusal, match="must be at most 999,999"):
            game.play(action)


def test_a_note_is_marked_and_must_say_something():
    entry = Game().do("add_note", text="Met the ferryman", hero="ana").lines[0]
    assert (entry.marked_text, entry.heroes) == ("Note: Met the ferryman", ("ana",))
    with pytest.raises(Refusal, match="must not be empty"):
        act("add_note", text=" \n")


def test_a_real_draw_records_the_tokens_and_faces_named():
    game = Game(real_bag=True, bag={"dalo": 1, "order": 1}).perform("threads")
    game.do("draw", token="dalo", face="back").refuses("no Dalo left", "draw", token="dalo")
    assert (game.total, game.seedlings) == (0, 1)


def test_a_real_performance_needs_no_draw_recorded():
    game = Game(real_bag=True, redraws=2).perform("lore", stage="advance").do("redraw")
    game.refuses("may spend only 1 Redraw", "redraw", liftable=True)
    assert game.do("finish_performance", outcome="failure").ana.redraws == 3


def test_a_whole_real_performance_can_be_told_afterwards():
    game = Game(real_bag=True, redraws=3)
    game.refuses("may spend only 1 Redraw", "record_performance", outcome="success", redraws=2, liftable=True)
    game.do("record_performance", outcome="failure", stage="advance", redraws=1)
    assert (game.ana.redraws, game.table.supply, game.ana.performance) == (3, 11, None)


def test_the_app_says_which_real_tokens_to_swap_until_that_is_confirmed():
    game = Game(real_bag=True, bag={"potential": 2, "sere": 2}).do("gain", token="order")
    assert game.said.endswith("In Ana’s real bag, swap 1 Potential for 1 Order.")
    game.do("end_scene").do("settle", token="sere", choice="remove")
    assert game.said.endswith("take out 2 Sere.")
    assert game.do("spend", token="order").ana.swaps == {"sere": -2}
    game.do("confirm_swaps").refuses("needs no swap", "confirm_swaps")


def test_a_recount_clears_the_swaps_even_when_it_matches():
    game = Game(real_bag=True).do("gain", token="order").do("set_bag", bag={"potential": 9, "order": 1})
    assert (game.ana.swaps, game.said) == ({}, "Ana’s bag is recounted and matches.")


def test_a_bag_in_the_app_needs_no_swaps():
    assert Game().do("gain", token="order").ana.swaps == {}


def test_a_counter_may_be_named_like_a_part_of_the_sheet():
    game = Game(table={"custom_counters": [{"id": "n", "name": "Notes"}]}).do(
        "set_counter", counter="n", value=2
    )
    assert game.said == "Correction: Ana: Notes 0 → 2."


def test_redraws_can_be_set_up_to_conviction():
    game = Game(conviction=3).refuses("at most 3 Redraws", "edit_hero", redraws=4)
    assert game.do("edit_hero", redraws=3).ana.redraws == 3
