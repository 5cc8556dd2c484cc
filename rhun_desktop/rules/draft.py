"""What one action has made so far: a table and its sentences, which the engine accepts or throws away."""

from collections.abc import Sequence
from typing import Any, Protocol

from rhun_desktop.model import limits
from rhun_desktop.model.fields import printable
from rhun_desktop.model.grammar import clipped, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Entry, Mark
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import SENSES
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules.actions import Action, Liftable
from rhun_desktop.rules.refusal import Refusal


class Dice(Protocol):
    def randrange(self, stop: int, /) -> int: ...


def entry(table: Table, text: str, heroes: Sequence[str] = (), mark: Mark = "", **more: Any) -> Entry:
    day = table.clock.day
    scene = table.clock.scene
    about = tuple(heroes[: limits.HEROES])
    return Entry(
        day=day, scene=scene, heroes=about, mark=mark, text=clipped(text, limits.JOURNAL_TEXT), **more
    )


def hero_at(table: Table, hero_id: str) -> Hero:
    for hero in table.heroes:
        if hero.id.casefold() == hero_id.casefold():
            return hero
    ids = ", ".join(hero.id for hero in table.heroes) or "none"
    raise Refusal(
        f"There is no hero with the id “{printable(hero_id, limits.NAME)}”. The ids at this table: {ids}."
    )


class Draft:
    def __init__(self, table: Table, dice: Dice, action: Action) -> None:
        self.table = table
        self.dice = dice
        self.entries: list[Entry] = []
        self.recounted: set[str] = set()  # heroes whose bag was set by hand, so a real one needs no swap
        self._kind = action.kind
        self._override = isinstance(action, Liftable) and action.override
        self._lifted: list[str] = []

    @property
    def ruleset(self) -> Ruleset:
        return self.table.ruleset

    def hero(self, hero_id: str) -> Hero:
        return hero_at(self.table, hero_id)

    def party(self, hero_ids: Sequence[str] | None) -> list[Hero]:
        """The heroes named, or all who are not away."""
        if hero_ids is None:
            return self.table.present
        if not hero_ids:
            raise Refusal("Name at least one hero.")
        chosen = {self.hero(hero_id).id for hero_id in hero_ids}
        return [hero for hero in self.table.heroes if hero.id in chosen]

    def token(self, token_id: str) -> Token:
        if token := self.table.tokens.get(token_id):
            return token
        raise Refusal(f"There is no token called “{token_id}”.")

    def counter(self, counter_id: str) -> str:
        """Its name."""
        if name := self.table.counters.get(counter_id):
            return name
        raise Refusal(f"There is no counter called “{counter_id}”.")

    def pathway(self, pathway: str, or_sense: bool = False) -> str:
        if pathway in self.ruleset.pathways or (or_sense and pathway in SENSES):
            return pathway
        known = listed([*self.ruleset.pathways, *SENSES * or_sense], "or")
        raise Refusal(f"There is no Pathway{' or Sense' * or_sense} called “{pathway}”. It must be {known}.")

    def change(self, **changes: Any) -> None:
        self.table = self.table.but(**changes)

    def put(self, hero: Hero, **changes: Any) -> Hero:
        hero = hero.but(**changes)
        self.change(heroes=tuple(hero if other.id == hero.id else other for other in self.table.heroes))
        return hero

    def refuse_unless_allowed(self, reason: str, brief: str) -> None:
        """Call this after the refusals that nothing lifts, so that "Allow anyway" is never a false offer."""
        if not self._override:
            raise Refusal(reason, liftable=True, brief=brief)
        self._lifted.append(reason)

    def say(self, text: str, *heroes: Hero, mark: Mark = "", **more: Any) -> None:
        """`more` is the entry's other keys, such as `facts` or `private`."""
        if self._lifted:
            text = f"{text} (Despite: {' '.join(self._lifted)})"
            mark = "override"
            self._lifted = []
        self.entries.append(
            entry(self.table, text, [hero.id for hero in heroes], mark, kind=self._kind, **more)
        )
