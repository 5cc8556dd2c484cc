"""What waits in the tray, card by card."""

from collections.abc import Iterator
from typing import NamedTuple

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Choice
from rhun_desktop.rules.clock import links_of, may_join_rest, rest_offers_new_day
from rhun_desktop.rules.expiry import why
from rhun_desktop.rules.real_bag import swap_text
from rhun_desktop.text.rows import ToldQuestion, questions_in_words
from rhun_ui.present.rest import WholeRest, whole_rest

MOST_SUGGESTIONS = 60  # the next appear as these are settled


class WaitingMajorTime(NamedTuple):
    due: int
    advice: str
    bag: KeeperBag | None
    ruleset: Ruleset


class Tired(NamedTuple):
    hero: str
    name: str
    fatigue: int


class WaitingRest(NamedTuple):
    tired: tuple[Tired, ...]
    advice: str
    others_may_join: bool
    next_day: int | None  # if it offers to begin one


class WaitingWholeRest(NamedTuple):
    rest: WaitingRest
    whole: WholeRest
    only: str | None


class WaitingSwap(NamedTuple):
    hero: str
    name: str
    text: str


class WaitingExpiry(NamedTuple):
    hero: str
    name: str
    token: Token
    copies: int
    reason: str
    ruleset: Ruleset


class WaitingQuestions(NamedTuple):
    number: int


Waiting = (
    WaitingQuestions
    | ToldQuestion
    | (WaitingMajorTime | WaitingRest | WaitingWholeRest | WaitingSwap | WaitingExpiry | str)
)  # a text is the name above a hero's cards
CardKey = tuple[type, str, str]  # its kind, and the hero and the token that it is about


class ShownTray(NamedTuple):
    cards: tuple[tuple[CardKey, Waiting], ...]
    suggestions: tuple[Suggestion, ...]  # also those that have no card yet
    bag_size: int | None  # of the one hero whose matters these are, or None for several
    ruleset: Ruleset
    whole_rest: WaitingWholeRest | None = None

    def with_rest_as_one(self) -> "ShownTray":
        """One card in the place of the Rest's, its Major Times' and its tokens'."""
        if not self.whole_rest:
            return self
        others = (
            each for each in self.cards if isinstance(each[1], WaitingQuestions | ToldQuestion | WaitingSwap)
        )
        return self._replace(cards=(((WaitingWholeRest, "", ""), self.whole_rest), *others), suggestions=())

    @property
    def matters(self) -> set[CardKey]:
        """One key for each decision."""
        others = {key for key, card in self.cards if not isinstance(card, str | WaitingQuestions)}
        return others | {(WaitingExpiry, each.hero, each.token) for each in self.suggestions}


def shown_tray(table: Table, journal: Journal, only: str | None) -> ShownTray:
    """With `only`, the other heroes' own matters are left out."""
    heroes = [hero for hero in table.heroes if only in (None, hero.id)]
    suggestions = [each for hero in heroes for each in table.suggestions if each.hero == hero.id]
    cards = (*_questions(table, journal, only), *_cards(table, heroes, suggestions[:MOST_SUGGESTIONS]))
    bag_size = sum(heroes[0].bag.values()) if len(heroes) == 1 else None
    rest = _rest(table, heroes)
    whole = whole_rest(table, only) if rest else None
    as_one = WaitingWholeRest(rest, whole, only) if rest and whole else None
    return ShownTray(cards, tuple(suggestions), bag_size, table.ruleset, as_one)


def awaits_draw(table: Table) -> KeeperBag | None:
    """The Major Time's bag, while one is due that has had no draw of its own."""
    bags = table.bags if table.clock.major_due else ()
    return next((bag for bag in bags if bag.major_time and not bag.fresh_draws()), None)


def links_at_stake(table: Table) -> str:
    if linked := [hero for hero in table.present if hero.link]:
        return f"The Major Time’s draw ends {links_of(linked)}."
    if any(hero.link for hero in table.heroes):
        return "No Link will end: a hero who sits out keeps theirs."
    return "No Link will end."


def _questions(table: Table, journal: Journal, only: str | None) -> Iterator[tuple[CardKey, Waiting]]:
    asked = questions_in_words(table, journal)
    own = [each for each in asked if each.hero in ("", only or each.hero)]
    if len(own) == len(asked) > 1:
        yield (WaitingQuestions, "", ""), WaitingQuestions(len(asked))
    yield from (((ToldQuestion, each.hero, each.id), each) for each in own[:MOST_SUGGESTIONS])


def _cards(
    table: Table, heroes: list[Hero], suggestions: list[Suggestion]
) -> Iterator[tuple[CardKey, Waiting]]:
    if table.clock.major_due:
        bag = next((bag for bag in table.bags if bag.major_time), None)
        task = f"Draw from {bag.name}." if bag else "Make its draw in your own way, then mark it resolved."
        advice = f"{task} {links_at_stake(table)}"
        yield (WaitingMajorTime, "", ""), WaitingMajorTime(table.clock.major_due, advice, bag, table.ruleset)
    if rest := _rest(table, heroes):
        yield (WaitingRest, "", ""), rest
    for hero in heroes:
        own = [each for each in suggestions if each.hero == hero.id]
        if len(heroes) > 1 and (hero.swaps or own):
            yield (str, hero.id, ""), f" {hero.name}"
        if hero.swaps:
            whose = f"{hero.name}’s" if table.rest and len(heroes) > 1 else "the"
            text = f"In {whose} real bag, {swap_text(hero.swaps, table.tokens)}."
            yield (WaitingSwap, hero.id, ""), WaitingSwap(hero.id, hero.name, text)
        for each in own:
            reason = why(table, each)
            if source := hero.reserve_notes.get(each.token):
                reason += f"\nFrom: {source}"
            card = WaitingExpiry(
                hero.id, hero.name, table.tokens[each.token], each.count, reason, table.ruleset
            )
            yield (WaitingExpiry, hero.id, each.token), card


def _rest(table: Table, heroes: list[Hero]) -> WaitingRest | None:
    if not (rest := table.rest):
        return None
    tired = [Tired(hero.id, hero.name, hero.counters["fatigue"]) for hero in heroes if hero.id in rest.tired]
    if not tired and not rest.joinable:
        return None
    rested = listed(hero.name for hero in table.heroes if hero.id in rest.heroes) or "nobody here"
    advice = "Fatigue left after it:" if tired else f"Taken by {rested}."
    next_day = table.clock.day + 1 if rest_offers_new_day(table) else None
    return WaitingRest(tuple(tired), advice, bool(may_join_rest(table)), next_day)


def settling_all(tray: ShownTray, count: int) -> dict[Choice, str]:
    """What each button for all of the suggestions does, with `count` tokens in question."""
    kinds = {tray.ruleset.potential_of(tray.ruleset.tokens[each.token]).name for each in tray.suggestions}
    home = kinds.pop() if len(kinds) == 1 else "Potential"
    bags = len({each.hero for each in tray.suggestions})
    size = tray.bag_size
    shrinks = f"from {counted(bags, 'bag')}" if size is None else f"· bag {size} → {size - count}"
    return {
        "return": f"Return all {count} to {home}",
        "remove": f"Remove all {count} {shrinks}",
        "keep": "Keep all",
    }
