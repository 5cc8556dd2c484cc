"""What one action has made so far: a table and its sentences, which the engine accepts or throws away."""

from collections.abc import Sequence
from typing import Any, Protocol

from rhun_desktop.model import limits
from rhun_desktop.model.fields import printable
from rhun_desktop.model.grammar import clipped, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import Journal, Placed
from rhun_desktop.model.line import Line, Mark
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import SENSES
from rhun_desktop.rules.actions import Action, Liftable
from rhun_desktop.rules.refusal import Refusal


class Dice(Protocol):
    def randrange(self, stop: int, /) -> int: ...


def new_line(table: Table, text: str, heroes: Sequence[str] = (), mark: Mark = "", **more: Any) -> Line:
    about = tuple(heroes[: limits.HEROES])
    text = clipped(text, limits.JOURNAL_TEXT)
    return Line(
        id=new_id(), day=table.clock.day, scene=table.clock.scene, heroes=about, mark=mark, text=text, **more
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
    def __init__(self, table: Table, journal: Journal, dice: Dice, action: Action) -> None:
        self.table = table
        self.journal = journal  # only to read
        self.dice = dice
        self.lines: list[Line] = []
        self.reworded: list[Line] = []  # earlier lines, as they are to be
        self.inserted: list[Placed] = []  # notes that go among earlier lines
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
        """The counter's name. Refuses an id that the table does not have."""
        if name := self.table.counters.get(counter_id):
            return name
        raise Refusal(f"There is no counter called “{counter_id}”.")

    def pathway(self, pathway: str, or_sense: bool = False) -> str:
        """The id as given. Refuses one that the table does not have."""
        known = [*self.ruleset.pathways, *SENSES] if or_sense else list(self.ruleset.pathways)
        if pathway in known:
            return pathway
        what = "Pathway or Sense" if or_sense else "Pathway"
        raise Refusal(f"There is no {what} called “{pathway}”. It must be {listed(known, 'or')}.")

    def checked_sheet(self, hero: Hero) -> Hero:
        """The hero, validated against this table, which fills in a missing bag or Conviction."""
        return self.table.but(heroes=(hero,), suggestions=(), rest=None).checked().heroes[0]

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

    def say(self, text: str, *heroes: Hero, mark: Mark = "", **more: Any) -> Line:
        """Add a journal line about `heroes`. `more` is its other keys, such as `facts` or `private`."""
        if self._lifted:
            text = f"{text} (Despite: {' '.join(self._lifted)})"
            mark = "override"
            self._lifted = []
        about = [hero.id for hero in heroes]
        self.lines.append(new_line(self.table, text, about, mark, kind=self._kind, **more))
        return self.lines[-1]
