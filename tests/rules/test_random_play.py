"""Random play under random house rules. Set RHUN_EXAMPLES to play longer."""

import os
import random
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rhun_desktop import Refusal
from rhun_desktop.document import Document
from rhun_desktop.model.words import EVENTS, PATHWAYS, SCENES, SENSES, STAGES, TRAININGS
from rhun_desktop.rules import actions, engine, travel
from rhun_desktop.storage.reading import parse
from rhun_desktop.storage.writing import encode
from tests.support import Game, Loaded, act

TOKENS = ["potential", "spark", "omen", "momentum", "chaos", "dalo", "sere", "cora"]
TRAITS = [{"name": "Rash", "redraw": True}, {"name": "Kind"}]
FLAGS = [
    *("random_face", "spent_leaves_bag", "all_awards_use_supply", "replaced_goes_back"),
    *("major_time_ends_scene", "minor_time_carries", "rest_counts_as_time"),
]
# These put tokens into play or take them out by hand.
RECOUNTS = (actions.SetBag, actions.ImportHero)


def some_rules(pick):
    return {
        **{flag: pick.random() < 0.5 for flag in FLAGS},
        "potential_worth": pick.randint(-1, 1),
        "potential_for": pick.choice([{}, {"chaos": "spark", "omen": "spark"}]),
        "reserve_limit": pick.choice([{}, {"momentum": 1, "dalo": 0}]),
        "redraw_supply": pick.choice([None, 0, 3, 12]),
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
    }


def some_action(pick, table):
    """Any action at all, weighted toward those that interlock."""
    hero = pick.choice(table.heroes[:2]).id if table.heroes else "nobody"
    token, slot, stage = pick.choice(TOKENS), pick.randint(0, 2), pick.choice([None, *STAGES])
    outcome, pathway = pick.choice(["success", "failure", "cancelled"]), pick.choice(PATHWAYS)

    def maybe(value):
        return pick.choice([None, value])

    waiting = [each.token for each in table.suggestions if each.hero == hero] or TOKENS
    keys = {
        "gain": {"token": token},
        "prepare": {"capability": pathway},
        "award_reserve": {"token": token},
        "spend": {"token": token, **pick.choice([{}, {}, {"slot": slot}, {"from_bag": True}])},
        "begin_performance": {"pathway": pathway, "stage": stage},
        "adjust_performance": {"pathway": pathway, "target": slot},
        "draw": pick.choice([{"count": slot + 1}, {"token": token, "face": maybe("back")}]),
        "flip": pick.choice([{"slot": slot}, {"token": token}]),
        "redraw": {"slot": pick.choice([None, 0, slot]), "token": maybe(token)},
        "finish_performance": {"outcome": outcome},
        "record_performance": {"outcome": outcome, "stage": stage, "redraws": slot},
        "award_redraw": {"trait": maybe(pick.choice(TRAITS)["name"])},
        "full_rest": {"heroes": maybe([hero])},
        "join_rest": {"heroes": [hero]},
        "story_event": {"event": pick.choice(EVENTS), "heroes": maybe([hero])},
        "settle": {
            "token": pick.choice(waiting),
            "choice": pick.choice(["return", "remove", "keep"]),
            "count": maybe(slot),
        },
        "edit_hero": {"conviction": maybe(slot * 2), "redraws": maybe(slot), "real_bag": maybe(slot > 0)},
        "set_counter": {"counter": "fatigue", "value": slot},
        "set_bag": {"bag": some_sheet(pick, "")["bag"]},
        "set_clock": {"scene": pick.choice(SCENES), "supply": maybe(slot)},
        "add_note": {"text": 'A "note"\non two lines'},
        "rename_table": {"name": token},
        "set_house_rules": {"house_rules": some_rules(pick), "custom_tokens": maybe(some_tokens(pick))},
        "add_hero": {"sheet": some_sheet(pick, "Cy")},
        "move_hero": {"position": slot},
        "import_hero": {
            "sheet": some_sheet(pick, "Bo"),
            "custom_tokens": some_tokens(pick),
            "if_present": pick.choice([None, "replace", "keep_both"]),
            "clashes": {each: pick.choice(["ours", "theirs", "both"]) for each in ("omen", "spark")},
        },
    }
    often = ["begin_performance", "draw", "draw", "flip", "redraw", "redraw", "spend", "spend", "settle"]
    kind = pick.choice([*engine.ACTIONS, *often * 5])
    named = {"hero": hero} if issubclass(engine.ACTIONS[kind], actions.HeroAction) else {}
    return act(kind, **named, **keys.get(kind, {}))


def tokens_lost(table, action):
    rules = table.house_rules
    if isinstance(action, actions.Spend):
        return int(rules.spent_leaves_bag)
    if isinstance(action, actions.Settle) and action.choice == "remove":
        waiting = {(each.hero, each.token): each.count for each in table.suggestions}
        return waiting[action.hero, action.token] if action.count is None else action.count
    return 0


@settings(
    max_examples=int(os.environ.get("RHUN_EXAMPLES", "25")),
    stateful_step_count=25,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # a seed has no simpler form to shrink to
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.pick = pick = random.Random(seed)
        custom = {"custom_tokens": some_tokens(pick)}
        game = Game(some_sheet(pick, "Bo"), rules=some_rules(pick), table=custom, **some_sheet(pick, "Ana"))
        self.path = Path(tempfile.gettempdir(), "never written.rhun.json")
        self.document = Document.create(game.table, path=self.path)
        self.document.dice = pick
        self.past, self.future = [], []

    @rule(gestures=st.integers(8, 24))
    def play(self, gestures):
        for _ in range(gestures):
            self._play_one(some_action(self.pick, self.document.table))
            self.the_books_balance()
        self.several_actions_are_refused_just_as_foretold()

    def several_actions_are_refused_just_as_foretold(self):
        table = self.document.table
        several = [some_action(self.pick, table) for _ in range(3)]
        try:
            engine.play(table, *several, dice=Loaded(*[0] * 20))  # no question can foresee other rolls
        except Refusal as refused:
            assert engine.refusal(table, *several).reason == refused.reason
        else:
            assert engine.refusal(table, *several) is None

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.future.append(encode(self.document.table))
        self.document.undo()
        assert encode(self.document.table) == self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.past.append(encode(self.document.table))
        self.document.redo()
        assert encode(self.document.table) == self.future.pop()

    @precondition(lambda self: self.document.table.heroes)
    @rule()
    def a_hero_who_travels_and_returns_is_the_same(self):
        table, hero = self.document.table, self.document.table.heroes[0]
        solo = parse(encode(travel.alone(table, hero)), self.path).table
        back = travel.arrival(solo, solo.heroes[0]).model_copy(update={"if_present": "replace"})
        after = engine.play(table, back).table
        assert (after.heroes, set(after.suggestions)) == (table.heroes, set(table.suggestions))

    @invariant()
    def save_then_load_is_identity(self):
        data = encode(self.document.table, self.document.journal.lines)
        loaded = parse(data, self.path)
        assert loaded.table == self.document.table
        assert encode(loaded.table, loaded.journal.lines) == data

    def the_books_balance(self):
        table = self.document.table
        assert table.supply is None or table.supply >= 0
        for hero in table.heroes:
            assert 0 <= hero.redraws <= hero.conviction
            out = hero.performance.out() if hero.performance else Counter()
            assert Counter(hero.undrawn()) + out == Counter(hero.bag)

    def _play_one(self, action):
        document, before = self.document, self.document.table
        saved, lines = encode(before), len(document.journal)
        foretold = engine.refusal(before, action)
        try:
            said = document.play(action)
        except Refusal as refused:
            assert (foretold.reason, foretold.liftable) == (refused.reason, refused.liftable)
            assert (encode(document.table), len(document.journal)) == (saved, lines)
            if not refused.liftable:
                if isinstance(action, actions.Liftable):
                    assert engine.refusal(before, action.model_copy(update={"override": True}))
                return
            said = document.play(action.model_copy(update={"override": True}))
            assert said[0].mark == "override"
        else:
            assert foretold is None
        if said:
            self.past.append(saved)
            self.future.clear()
        for hero in () if isinstance(action, RECOUNTS) else document.table.heroes:
            if earlier := before.find(hero.id):
                lost = tokens_lost(before, action) if getattr(action, "hero", None) == hero.id else 0
                assert sum(hero.bag.values()) == sum(earlier.bag.values()) - lost


TestEvening = Evening.TestCase
