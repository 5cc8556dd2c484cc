"""One action in progress: the table so far, the dice, and the sentences said."""

from collections.abc import Sequence
from typing import Any, Protocol

from rhun_desktop.model import limits
from rhun_desktop.model.fields import printable
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Entry, Mark
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import clipped


class Refusal(Exception):
    """The rules say no, and nothing has changed. `liftable` is true if "Allow anyway" would get past it."""

    def __init__(self, reason: str, liftable: bool = False, brief: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.liftable = liftable
        self.brief = brief  # a word or two, for a menu


class Dice(Protocol):
    def randrange(self, stop: int, /) -> int: ...


def entry(table: Table, text: str, heroes: Sequence[str] = (), mark: Mark = "") -> Entry:
    day, scene = table.clock.day, table.clock.scene
    about = tuple(heroes[: limits.HEROES])
    return Entry(day=day, scene=scene, heroes=about, mark=mark, text=clipped(text, limits.JOURNAL_TEXT))


def hero_at(table: Table, hero_id: str) -> Hero:
    for hero in table.heroes:
        if hero.id.casefold() == hero_id.casefold():
            return hero
    ids = ", ".join(hero.id for hero in table.heroes) or "none"
    raise Refusal(
        f"There is no hero with the id “{printable(hero_id, limits.NAME)}”. The ids at this table: {ids}."
    )


class Turn:
    def __init__(self, table: Table, dice: Dice, override: bool) -> None:
        self.table = table
        self.dice = dice
        self.entries: list[Entry] = []
        self._override = override
        self._lifted: list[str] = []

    def hero(self, hero_id: str) -> Hero:
        return hero_at(self.table, hero_id)

    def party(self, hero_ids: Sequence[str] | None) -> list[Hero]:
        """The heroes named, or all of them."""
        if hero_ids is None:
            return list(self.table.heroes)
        if not hero_ids:
            raise Refusal("Name at least one hero.")
        chosen = {self.hero(hero_id).id for hero_id in hero_ids}
        return [hero for hero in self.table.heroes if hero.id in chosen]

    def token(self, token_id: str) -> Token:
        if token := self.table.tokens.get(token_id):
            return token
        raise Refusal(f"There is no token called “{token_id}”.")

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

    def say(self, text: str, *heroes: Hero, mark: Mark = "") -> None:
        if self._lifted:
            text, mark = f"{text} (Despite: {' '.join(self._lifted)})", "override"
            self._lifted = []
        self.entries.append(entry(self.table, text, [hero.id for hero in heroes], mark))
