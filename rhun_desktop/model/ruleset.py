"""The numbers that a table plays by: the book's, with that table's changes."""

from collections import deque
from collections.abc import Mapping
from operator import is_

from rhun_desktop.model.custom import CustomCounter, CustomPathway, CustomToken
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, RESERVE, Catalogue, Token
from rhun_desktop.model.words import COUNTERS, PATHWAYS, Capability, Pathway, Stage, Training

MINORS_PER_MAJOR = 3
MINORS_PER_REST = 5

_PATHWAY_NAMES = {pathway: pathway.title() for pathway in PATHWAYS}
_FAILURE_AWARD: dict[Stage, int] = {"prepare": 1, "advance": 2, "breakthrough": 3}


class Ruleset:
    """Get one from `Table.ruleset`. Tables with equal rules share it, so views can compare by identity."""

    def __init__(
        self,
        house: HouseRules,
        tokens: tuple[CustomToken, ...],
        counters: tuple[CustomCounter, ...],
        pathways: tuple[CustomPathway, ...],
    ) -> None:
        self.house = house
        self.pathways: Mapping[Pathway, str] = _PATHWAY_NAMES | {each.id: each.name for each in pathways}
        self.tokens = _catalogue(house, tokens)
        self.counters: Mapping[str, str] = COUNTERS | {counter.id: counter.name for counter in counters}
        self.gain_fatigue: Mapping[Training, int] = house.gain_fatigue
        self.failure_award: Mapping[Stage, int] = _FAILURE_AWARD
        self.reserve = tuple(token for token in self.tokens.values() if token.reserve)
        self.potential_kinds = frozenset((POTENTIAL, *house.potential_for.values()))

    def name_of(self, capability: Capability) -> str:
        return self.pathways.get(capability) or capability.title()

    def potential_of(self, token: Token) -> Token:
        """The token that a Gain of `token` uses up, and that it returns to."""
        return self.tokens[self.house.potential_for.get(token.id, POTENTIAL)]

    def spent_becomes(self, token: Token) -> Token | None:
        return None if self.house.spent_leaves_bag else self.potential_of(token)


_recent: deque[tuple[tuple[object, ...], Ruleset]] = deque(maxlen=8)


def ruleset_of(
    house: HouseRules,
    tokens: tuple[CustomToken, ...],
    counters: tuple[CustomCounter, ...],
    pathways: tuple[CustomPathway, ...],
) -> Ruleset:
    # Not lru_cache: house rules hold dicts, which have no hash.
    parts = (house, tokens, counters, pathways)
    recent = tuple(_recent)
    for made_from, ruleset in recent:
        if all(map(is_, made_from, parts)):  # comparing by value is ten times slower
            return ruleset
    ruleset = next((known for made_from, known in recent if made_from == parts), None) or Ruleset(*parts)
    _recent.appendleft((parts, ruleset))
    return ruleset


def _catalogue(house: HouseRules, custom: tuple[CustomToken, ...]) -> Catalogue:
    """Every token at the table by id, in the order in which the app shows them."""
    back_worth = {"same": None, "plain": house.plain_back_worth, "corruption": house.corruption_worth}
    changes = house.token_changes
    book = (changes[token.id].applied_to(token) if token.id in changes else token for token in RESERVE)
    tokens = [
        *(token._replace(back_worth=back_worth[token.back]) for token in book),
        *(token.as_token() for token in custom),
        BUILT_IN[POTENTIAL]._replace(worth=house.potential_worth),
    ]
    return {token.id: token for token in tokens}
