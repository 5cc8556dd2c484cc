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
from rhun_desktop.rules import actions, engine, importing
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.reading import parse
from rhun_desktop.storage.writing import encode
from tests.random_play import some_action, some_game
from tests.support import Loaded, act, created, exported

# These put tokens into play or take them out by hand.
RECOUNTS = (actions.SetBag, actions.ImportHero)


def books(table):
    """Less the swaps, since an undo moves no token in a real bag."""
    return encode(table.but(heroes=tuple(hero.but(swaps={}) for hero in table.heroes)))


def tokens_lost(table, action):
    rules = table.house_rules
    if isinstance(action, actions.Spend):
        return int(rules.spent_leaves_bag)
    if isinstance(action, actions.UseAbility):
        ability = next(each for each in table.find(action.hero).abilities if each.name == action.ability)
        return sum([*ability.spends.values(), *ability.spends_any.values()]) * rules.spent_leaves_bag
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
        game = some_game(pick)
        self.path = Path(tempfile.gettempdir(), "never written.rhun.json")
        self.document = created(game.table, self.path).document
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
        self.future.append(books(self.document.table))
        self.document.undo()
        assert books(self.document.table) == self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.past.append(books(self.document.table))
        self.document.redo()
        assert books(self.document.table) == self.future.pop()

    @precondition(lambda self: self.document.table.heroes)
    @rule()
    def a_hero_who_travels_and_returns_is_the_same(self):
        table, hero = self.document.table, self.document.table.heroes[0]
        solo = parse(encode(exported(table, hero.id)), self.path).table
        back = importing.arrival(solo, solo.heroes[0]).model_copy(update={"if_present": "replace"})
        after = engine.play(table, back, act("edit_hero", hero=hero.id, away=hero.away)).table
        ours, theirs = (
            [hero.but(left_as=None) for hero in players_view(each).table.heroes] for each in (after, table)
        )
        assert ours == theirs
        assert set(after.suggestions) == set(table.suggestions)

    @invariant()
    def save_then_load_is_identity(self):
        data = encode(self.document.table, self.document.journal)
        loaded = parse(data, self.path)
        assert loaded.table == self.document.table
        assert encode(loaded.table, loaded.journal) == data

    def the_books_balance(self):
        table = self.document.table
        assert table.supply is None or table.supply >= 0
        for bag in table.bags:
            assert Counter(bag.undrawn()) + Counter(bag.drawn) == Counter(bag.tokens)
        for hero in table.heroes:
            assert 0 <= hero.redraws <= hero.conviction
            out = Counter(hero.performance.out() if hero.performance else {})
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
            self.past.append(books(before))
            self.future.clear()
        for hero in () if isinstance(action, RECOUNTS) else document.table.heroes:
            if earlier := before.find(hero.id):
                lost = tokens_lost(before, action) if getattr(action, "hero", None) == hero.id else 0
                assert sum(hero.bag.values()) == sum(earlier.bag.values()) - lost


TestEvening = Evening.TestCase
