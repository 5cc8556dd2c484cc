"""Random tables and actions, for the tests that play at random."""

from rhun_desktop.model.words import EVENTS, PATHWAYS, SCENES, SENSES, STAGES, TRAININGS
from rhun_desktop.rules import actions, engine
from tests.support import Game, act, picture

TOKENS = ["potential", "spark", "omen", "momentum", "chaos", "dalo", "sere", "cora"]
TRAITS = [{"name": "Rash", "redraw": True}, {"name": "Kind"}]
ABILITIES = [
    {"name": "Rush", "spends": {"momentum": 1}, "bonus": 1, "once_per": "scene"},
    {
        "name": "Rite",
        "spends": {"chaos": 1, "omen": 2},
        "counters": {"fatigue": -2, "wear": 1},
        "once_per": "day",
    },
    {
        "name": "Vow",
        "spends_any": {"thread": 1},
        "bonus": 2,
        "once_per": "rest",
        "uses": 2,
        "pathways": ["lore"],
    },
    {"name": "Well read", "passive": True, "bonus": 1, "pathways": ["lore", "skill"]},
]
ROWS = [
    *("name", "bag", "redraws", "senses", "real_bag", "link", "conviction", "notes", "motivations.group"),
    *("reserve_notes.dalo", "items.rope", "items.preparation", "counters.fatigue", "counters.wear"),
    *(f"training.{each}" for each in PATHWAYS),
]
GUILE = [{"id": "guile", "name": "Guile"}]
TOKEN_CHANGES = {
    "momentum": {"worth": 0, "pathways": ["guile"], "expires": ["new_day", "scene_end"], "loses": "one"},
    "chaos": {"pathway_worth": 3, "expires": []},
}
FLAGS = [
    "random_face",
    "spent_leaves_bag",
    "all_awards_use_supply",
    "replaced_goes_back",
    "major_time_ends_scene",
    "minor_time_carries",
    "rest_counts_as_time",
]


def some_rules(pick):
    return {
        **{flag: pick.random() < 0.5 for flag in FLAGS},
        "potential_worth": pick.randint(-1, 1),
        "potential_for": pick.choice([{}, {"chaos": "spark", "omen": "spark"}]),
        "reserve_limit": pick.choice([{}, {"momentum": 1, "dalo": 0}]),
        "redraw_supply": pick.choice([None, 0, 3, 12]),
        "gain_fatigue": pick.choice([{}, {"untrained": 5, "master": 1}]),
        "token_changes": pick.choice([{}, TOKEN_CHANGES]),
        "redraw_mastery": {training: pick.randint(0, 3) for training in TRAININGS},
    }


def some_tokens(pick):
    expires = pick.choice([None, "scene_end", "full_rest"])
    omen = {"id": "omen", "name": "Omen", "worth": pick.randint(-1, 1), "back_worth": 3, "expires": expires}
    return [omen, {"id": "spark", "name": "Spark", "reserve": False, "expires": expires, "loses": "one"}]


def some_sheet(pick, name):
    return {
        "name": name,
        "bag": {token: pick.randint(0, 3) for token in TOKENS},
        "redraws": pick.randint(0, 3),
        "traits": TRAITS,
        "senses": pick.sample(SENSES, 3),
        "training": {pathway: pick.choice(TRAININGS) for pathway in PATHWAYS},
        "real_bag": pick.random() < 0.3,
        "abilities": ABILITIES,
        "items": [{"name": "Rope", "count": 2}],
        "reserve_notes": {"dalo": "the mill"},
    }


def some_action(pick, table):
    """Any action at all, weighted toward those that interlock."""
    hero = pick.choice(table.heroes[:2]).id if table.heroes else "nobody"
    token, slot, stage = pick.choice(TOKENS), pick.randint(0, 2), pick.choice([None, *STAGES])
    outcome, pathway = pick.choice(["success", "failure", "cancelled"]), pick.choice([*PATHWAYS, "guile"])

    def maybe(value):
        return pick.choice([None, value])

    waiting = [each.token for each in table.suggestions if each.hero == hero] or TOKENS
    ambush = pick.choice(["Ambush", "Ambush", "Flood"])
    keys = {
        "gain": {"token": token},
        "prepare": {"capability": pathway},
        "award_reserve": {"token": token},
        "spend": {"token": token, **pick.choice([{}, {}, {"slot": slot}, {"from_bag": True}])},
        "begin_performance": {"pathway": pathway, "stage": stage, "target": maybe(3), "draws": slot},
        "adjust_performance": {"pathway": maybe(pathway), "target": slot},
        "draw": pick.choice([{"count": slot + 1}, {"token": token, "face": maybe("back")}]),
        "flip": pick.choice([{"slot": slot}, {"token": token}]),
        "redraw": {"slot": pick.choice([None, 0, slot]), "token": maybe(token)},
        "finish_performance": {"outcome": outcome},
        "record_performance": {"outcome": outcome, "stage": stage, "redraws": slot},
        "correct_outcome": {"outcome": pick.choice(["success", "failure"]), "stage": stage},
        "reword_note": {"note": "none"},  # the tests that keep a journal name a real one
        "delete_note": {"note": "none"},
        "move_award": {"line": "none", "to": hero},
        "award_redraw": {"trait": maybe(pick.choice(TRAITS)["name"])},
        "full_rest": {"heroes": maybe([hero])},
        "join_rest": {"heroes": [hero]},
        "story_event": {"event": pick.choice(EVENTS), "heroes": maybe([hero])},
        "settle": {
            "token": pick.choice(waiting),
            "choice": pick.choice(["return", "remove", "keep"]),
            "count": maybe(slot),
        },
        "edit_hero": pick.choice(
            [
                {"conviction": maybe(slot * 2), "redraws": maybe(slot)},
                {"real_bag": slot > 0},
                {"away": slot == 0},
                {"abilities": ABILITIES[:slot], "reserve_notes": {token: "a favour"}},
                {"training": {pathway: pick.choice(TRAININGS), "touch": maybe("master")}},
                {"senses": pick.sample(SENSES, 3)},
                {"name": pick.choice(["Ana", "Bea"])},
                {"traits": TRAITS[:slot], "notes": token, "motivations": {"group": token}},
            ]
        ),
        "set_counter": {"counter": "fatigue", "value": slot},
        "set_bag": {"bag": some_sheet(pick, "")["bag"]},
        "set_clock": {"scene": pick.choice(SCENES), "supply": maybe(slot)},
        "add_note": {"text": 'A "note"\non two lines', "private": slot == 0},
        "rename_table": {"name": token},
        "set_house_rules": {"house_rules": some_rules(pick), "custom_tokens": maybe(some_tokens(pick))},
        "add_hero": {"sheet": some_sheet(pick, "Cy")},
        "add_bonus": {"amount": slot - 1},
        "use_ability": {"ability": pick.choice(ABILITIES)["name"]},
        "use_item": {
            "item": pick.choice(["Rope", "Preparation"]),
            "keep": pick.random() < 0.3,
            "stay": slot == 0,
        },
        "give_item": {"item": "Rope", "to": pick.choice(["ana", "bo"]), "count": slot + 1},
        "change_counter": {"counter": "wear", "by": slot - 1},
        "train": {"capability": pathway, "training": pick.choice(TRAININGS)},
        "set_moment": pick.choice(
            [{"stage": stage}, {"prepared": ambush}, {"name": token, "target": maybe(3), "draws": slot}]
        ),
        "hide_target": {"hidden": slot > 0},
        "set_bags": {
            "bags": [
                {
                    "id": "foes",
                    "name": "Foes",
                    "tokens": {token: 2, "omen": 1},
                    "hidden": slot == 0,
                    "major_time": slot == 1,
                    "pathway": maybe(pathway),
                }
            ]
        },
        "draw_from": {"bag": "foes", "count": slot + 1, "token": maybe("omen")},
        "put_back": {"bag": "foes"},
        "set_table_counters": {"table_counters": [{"name": "Fire", "count": slot}]},
        "add_bag": {"bag": {"id": token, "name": token, "tokens": {token: 2}, "major_time": slot == 1}},
        "edit_bag": {"bag": "foes", "tokens": maybe({"omen": slot}), "pathway": maybe(pathway)},
        "duplicate_bag": {"bag": "foes"},
        "delete_bag": {"bag": token},
        "add_table_counter": {"counter": {"name": pick.choice(["Fire", "Flood"])}},
        "edit_table_counter": {"counter": "Fire", "name": maybe("Smoke"), "count": slot},
        "delete_table_counter": {"counter": "Flood"},
        "add_entry": {"list": pick.choice(["traits", "abilities", "items"]), "entry": {"name": token}},
        "edit_entry": {"list": "items", "entry": "Rope", "changes": {"count": slot, "note": token}},
        "move_entry": {"list": "abilities", "entry": "Rite", "position": slot},
        "delete_entry": {"list": pick.choice(["traits", "abilities", "items"]), "entry": token},
        "note_reserve": {"token": token, "note": pick.choice(["", "a debt"])},
        "add_token": {"token": {"id": "ember", "name": "Ember"}},
        "set_role": {"role": pick.choice(["solo", "guest", "keeper"])},
        "limit_award": {"supply": slot},
        "strike_line": {"line": "none"},
        "add_page": {"page": {"title": token, "kind": "Person", "text": "# A page"}},
        "edit_page": {"page": token, "title": maybe(pick.choice(TOKENS)), "text": maybe(pathway)},
        "add_picture": {"picture": {"path": f"{token}.png", "preview": picture(1), "width": 1}},
        "import_notes": {"pages": [{"id": token, "title": token, "folder": "In", "text": f"[[{pathway}]]"}]},
        "fulfil_motivation": {"motivation": "group", "next": token},
        "delete_page": {"page": token},
        "add_prepared": {
            "moment": {"name": ambush, "terms": {stage or "advance": {"target": 4, "draws": slot}}}
        },
        "edit_prepared": {"prepared": ambush, "name": maybe("Flood"), "note": token, "terms": maybe({})},
        "delete_prepared": {"prepared": ambush},
        "name_evening": {"name": pick.choice(["", token]), "at": "2027-01-01"},
        "answer": {"choice": pick.choice(["keep", "other", "both"])},
        "move_hero": {"position": slot},
        "import_hero": {
            "sheet": some_sheet(pick, "Bo"),
            "custom_tokens": some_tokens(pick),
            "if_present": pick.choice([None, "replace", "keep_both", "merge"]),
            "rows": {row: pick.choice(["ours", "theirs"]) for row in ROWS},
            "clashes": {each: pick.choice(["ours", "theirs", "both"]) for each in ("omen", "spark")},
        },
    }
    often = [
        "begin_performance",
        "draw",
        "draw",
        "flip",
        "redraw",
        "redraw",
        "spend",
        "spend",
        "settle",
        "use_ability",
    ]
    kind = pick.choice([*engine.ACTIONS, *often * 5])
    named = {"hero": hero} if issubclass(engine.ACTIONS[kind], actions.HeroAction) else {}
    return act(kind, **named, **keys.get(kind, {}))


def some_game(pick):
    custom = {"custom_tokens": some_tokens(pick), "custom_pathways": GUILE, "prepared": [{"name": "Ambush"}]}
    return Game(some_sheet(pick, "Bo"), rules=some_rules(pick), table=custom, **some_sheet(pick, "Ana"))
