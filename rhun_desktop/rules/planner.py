"""What Fatigue can buy for a draw: the best chance at each price, exactly.

It finds the cheapest way to each different bag that Gains can make, and then counts every hand of each.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Pathway
from rhun_desktop.rules.actions import Action, EstablishLink, Gain
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.engine import refusal, trial
from rhun_desktop.rules.gains import GainOption, best_first, gain_options
from rhun_desktop.rules.odds import Faces, faces_of, forecast
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.short_hands import Counts, ShortHands


class Buy(NamedTuple):
    fatigue: int
    chance: Fraction
    actions: tuple[Action, ...]


class _Goal(NamedTuple):
    """Worths are counted up from the `lowest`, and stop at the `target`, since more is no better."""

    pathway: Pathway
    draws: int
    target: int
    lowest: int

    def scaled(self, faces: Faces) -> Faces:
        return tuple(min(worth - self.lowest, self.target) for worth in faces)


class _Stock(NamedTuple):
    option: GainOption
    most: int
    better: list["_Stock"]  # which are used up first


class _Way(NamedTuple):
    fatigue: int = 0
    gains: int = 0
    tokens: tuple[tuple[str, int], ...] = ()


def plan(
    table: Table, hero_id: str, pathway: Pathway, draws: int, target: int, whole_bag: bool = False
) -> list[Buy]:
    """The best that is free, and then each least Fatigue that gives a better chance, in the fewest actions.

    The draw goes on from an open Performance, unless it is from the `whole_bag`. Raises a Refusal.
    """
    hero = hero_at(table, hero_id)
    table = table.but(heroes=(hero,), suggestions=())
    drawing = hero.but(performance=None) if whole_bag else hero
    if not 0 <= draws <= limits.PLANNED_DRAWS:
        raise Refusal(f"A plan is for 0 to {limits.PLANNED_DRAWS} tokens.")
    buys = [Buy(0, forecast(table, drawing, pathway, draws).reaching(target), ())]
    worths = [worth for token in table.tokens for worth in faces_of(table, token, pathway)]
    short = target - min(forecast(table, drawing, pathway, 0).totals)
    if not min(worths) * draws < short <= max(worths) * draws:  # the bag makes no difference
        return buys
    goal = _Goal(pathway, draws, short - min(worths) * draws, min(worths))
    searches = [_Search(table, drawing.undrawn(), goal, ())]
    if not refusal(table, link := EstablishLink(hero=hero.id)):
        linked = _Search(table, drawing.undrawn(), goal, (link,))
        searches += [linked] if linked.stocks != searches[0].stocks else []
    for search in searches:  # before any counting, so that a refusal comes at once
        search.find_ways()
    buys += [buy for search in searches for buy in search.buys()]
    buys.sort(key=lambda buy: (buy.fatigue, -buy.chance, len(buy.actions)))
    rising = buys[:1]
    for buy in buys:
        if buy.chance > rising[-1].chance and _fatigue(hero) + buy.fatigue <= limits.COUNTER:
            rising.append(buy)
    return rising


def _fatigue(hero: Hero) -> int:
    return hero.counters.get("fatigue", 0)


def _stocks(table: Table, goal: _Goal) -> Iterator[_Stock]:
    hero, found = table.heroes[0], list[_Stock]()
    options = best_first(gain_options(table, hero, goal.pathway))
    options.sort(key=lambda each: bool(table.tokens[each.token].sense))  # of equals, one that needs no Link
    for option in best_first(
        each._replace(faces=goal.scaled(each.faces), potential_faces=goal.scaled(each.potential_faces))
        for each in options
    ):
        better = [each for each in found if each.option.is_as_good_as(option)]
        room = hero.undrawn()[option.potential] - sum(each.most for each in better)
        if most := _times_allowed(table, Gain(hero=hero.id, token=option.token), room):
            found.append(_Stock(option, most, better))
            yield found[-1]


def _times_allowed(table: Table, gain: Gain, most: int) -> int:
    for times in range(most):
        try:
            table = trial(table, gain)
        except Refusal:
            return times
    return max(0, most)


class _Search:
    """Among all that can follow the `first` actions. A bag is its counts of each of `_kinds`."""

    def __init__(self, table: Table, bag: dict[str, int], goal: _Goal, first: tuple[Action, ...]) -> None:
        ready = trial(table, *first)
        self._hero, self._first = ready.heroes[0], first
        self._paid = _fatigue(self._hero) - _fatigue(table.heroes[0])
        self.stocks = list(_stocks(ready, goal))
        self._potential = {each.option.potential: each.option.potential_faces for each in self.stocks}
        held = self._hero.undrawn()
        # A free Gain that never hurts takes all the Potential that is left, which saves trying each number.
        self._free = next((each.option for each in self.stocks if _fills(each, held)), None)
        kinds = dict.fromkeys((*(each.option.faces for each in self._chosen()), *self._potential.values()))
        self._kinds = [*kinds, *([self._free.faces] if self._free else [])]
        fixed = Counter[Faces]()
        for token, count in bag.items():
            fixed[goal.scaled(faces_of(table, token, goal.pathway))] += count - (
                held[token] if token in self._potential else 0
            )
        self._short = ShortHands(fixed, self._kinds, sum(bag.values()), goal.draws, goal.target)
        self._ways: dict[Counts, _Way] = {(0,) * len(self._kinds): _Way()}

    def find_ways(self) -> None:
        """The cheapest to each bag. While one kind of Potential is used, a last count says what is left."""
        for potential, faces in self._potential.items():
            held = self._hero.undrawn()[potential]
            ways = {(*bag, held): way for bag, way in self._ways.items()}
            for stock in (each for each in self._chosen() if each.option.potential == potential):
                self._go_on(ways, stock)
            is_filled = self._free and self._free.potential == potential
            place = len(self._kinds) - 1 if is_filled else self._kinds.index(faces)
            self._ways = {}
            for (*bag, left), way in ways.items():
                bag[place] += left
                _keep_cheapest(self._ways, tuple(bag), way)

    def buys(self) -> Iterator[Buy]:
        fewest = self._short.hands + 1
        by_price = sorted(self._ways.items(), key=lambda each: each[1].fatigue)
        for fatigue, alike in groupby(by_price, lambda each: each[1].fatigue):
            shorts = {bag: self._short.in_bag(bag) for bag, _ in alike}
            if min(shorts.values()) < fewest:
                fewest = min(shorts.values())
                ways = (self._with_free_gains(bag) for bag, short in shorts.items() if short == fewest)
                tokens = min(ways, key=lambda way: way.gains).tokens
                gains = (each for token, n in tokens for each in [Gain(hero=self._hero.id, token=token)] * n)
                yield Buy(
                    self._paid + fatigue, 1 - Fraction(fewest, self._short.hands), (*self._first, *gains)
                )
            if not fewest:
                return

    def _chosen(self) -> list[_Stock]:
        return [each for each in self.stocks if each.option is not self._free]

    def _go_on(self, ways: dict[Counts, _Way], stock: _Stock) -> None:
        option, used_up = stock.option, Counter[int]()
        place = self._kinds.index(option.faces)
        for each in stock.better:
            used_up[self._kinds.index(each.option.faces)] += each.most
        for bag, (fatigue, gains, tokens) in list(ways.items()):
            if any(bag[kind] < count for kind, count in used_up.items()):
                continue
            before, after = bag[:place], bag[place + 1 : -1]
            for n in range(1, min(stock.most, bag[-1]) + 1):
                way = _Way(fatigue + n * option.fatigue, gains + n, (*tokens, (option.token, n)))
                _keep_cheapest(ways, (*before, bag[place] + n, *after, bag[-1] - n), way)
            if len(ways) > limits.PLANNED_BAGS:
                raise Refusal(
                    f"These Gains can make over {limits.PLANNED_BAGS:,} different bags: too many to plan."
                )

    def _with_free_gains(self, bag: Counts) -> _Way:
        """As few of them as give the same chance as all."""
        way, free = self._ways[bag], self._free
        if not free:
            return way
        short, place = self._short.in_bag(bag), self._kinds.index(free.potential_faces)

        def will_do(number: int) -> bool:
            counts = [*bag[:-1], number]
            counts[place] += bag[-1] - number
            return self._short.in_bag(tuple(counts)) == short

        number = bisect_left(range(bag[-1]), True, key=will_do)
        return _Way(way.fatigue, way.gains + number, (*way.tokens, (free.token, number)))


def _fills(stock: _Stock, held: dict[str, int]) -> bool:
    has_no_end = stock.most + sum(each.most for each in stock.better) >= held[stock.option.potential]
    return not stock.option.fatigue and stock.option.cannot_hurt and has_no_end


def _keep_cheapest(ways: dict[Counts, _Way], bag: Counts, way: _Way) -> None:
    if way[:2] < ways.setdefault(bag, way)[:2]:
        ways[bag] = way
