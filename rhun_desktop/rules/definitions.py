"""Two tables' definitions as one, for a hero or a set of rules that arrives from elsewhere."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomPathway, CustomToken
from rhun_desktop.model.fields import unused_id, unused_name
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.table import Table
from rhun_desktop.rules.house import without_stale_names

OnlyNamed = TypeVar("OnlyNamed", CustomCounter, CustomPathway)
Ids = Mapping[str, str]


class Definitions(Protocol):
    @property
    def custom_tokens(self) -> tuple[CustomToken, ...]: ...
    @property
    def custom_counters(self) -> tuple[CustomCounter, ...]: ...
    @property
    def custom_pathways(self) -> tuple[CustomPathway, ...]: ...


class Merged(NamedTuple):
    """Our table with their definitions in it, and our id for each of theirs."""

    table: Table
    tokens: Ids
    counters: Ids
    pathways: Ids

    def token(self, token: str) -> str:
        return self.tokens.get(token, token)

    def hero(self, hero: Hero) -> Hero:
        """Their hero, with our ids."""
        result = hero.last_result
        abilities = (
            each.but(
                spends=_summed(each.spends, self.tokens),
                counters=_summed(each.counters, self.counters),
                pathways=_renamed(each.pathways, self.pathways),
            )
            for each in hero.abilities
        )
        if "bag" in hero.model_fields_set:  # or else the table fills in its starting bag
            hero = hero.but(bag=_summed(hero.bag, self.tokens))
        return hero.but(
            swaps=_summed(hero.swaps, self.tokens),
            counters=_summed(hero.counters, self.counters),
            training={self.pathways.get(each, each): training for each, training in hero.training.items()},
            abilities=tuple(abilities),
            reserve_notes={self.token(token): note for token, note in hero.reserve_notes.items()},
            performance=self._performance(hero.performance),
            last_result=result and result.but(performance=self._performance(result.performance)),
        )

    def bag(self, bag: KeeperBag) -> KeeperBag:
        """Their bag, from which nothing is drawn, with our ids."""
        pathway = bag.pathway and self.pathways.get(bag.pathway, bag.pathway)
        return bag.but(tokens=_summed(bag.tokens, self.tokens), pathway=pathway)

    def house_rules(self, rules: HouseRules) -> HouseRules:
        changes = {
            token: change.but(pathways=change.pathways and _renamed(change.pathways, self.pathways)).checked()
            for token, change in rules.token_changes.items()
        }
        return rules.but(
            potential_for={
                self.token(token): self.token(kind) for token, kind in rules.potential_for.items()
            },
            reserve_limit={self.token(token): most for token, most in rules.reserve_limit.items()},
            token_changes=changes,
        ).checked()

    def _performance(self, performance: Performance | None) -> Performance | None:
        return performance and performance.but(
            pathway=self.pathways.get(performance.pathway, performance.pathway),
            drawn=tuple(drawn.but(token=self.token(drawn.token)) for drawn in performance.drawn),
            set_aside=_summed(performance.set_aside, self.tokens),
            drawn_from=_summed(performance.drawn_from, self.tokens),
        )


def clashes(table: Table, theirs: Definitions) -> list[tuple[CustomToken, CustomToken]]:
    """Ours and theirs, for each token that the two tables define differently."""
    tokens = _in_our_pathways(table, theirs)
    pairs = ((_counterpart(table, tokens, token), token) for token in tokens)
    return [(ours, token) for ours, token in pairs if ours and ours != _in_place_of(ours, token)]


def merged(table: Table, theirs: Definitions, choices: Mapping[str, str], related: bool = True) -> Merged:
    """Add their definitions to our table. For a token that clashes, `choices` says ours, theirs or both.

    If the tables are `related`, a counter with our id and another name is ours, renamed since.
    """
    tokens = {token.id: token for token in table.custom_tokens}
    incoming = _in_our_pathways(table, theirs)
    clashing = {token.id for _, token in clashes(table, theirs)}
    ids = {}
    for token in incoming:
        ours = _counterpart(table, incoming, token)
        choice = choices.get(token.id) if token.id in clashing else "ours"
        if ours and choice != "both":
            ids[token.id] = ours.id
            if choice == "theirs":
                tokens[ours.id] = _in_place_of(ours, token)
        else:
            ids[token.id] = unused_id(token.id, tokens)
            name = unused_name(token.name, (each.name for each in tokens.values()), limits.SHORT_NAME)
            tokens[ids[token.id]] = token.but(id=ids[token.id], name=name)
    counters, counter_ids = _by_name(table.custom_counters, theirs.custom_counters, related)
    pathways, pathway_ids = _by_name(table.custom_pathways, theirs.custom_pathways)
    table = table.but(
        custom_tokens=tuple(tokens.values()),
        custom_counters=counters,
        custom_pathways=pathways,
        house_rules=without_stale_names(table.house_rules, table.custom_tokens, list(tokens.values())),
    )
    return Merged(table, ids, counter_ids, pathway_ids)


def named_as(ours: tuple[OnlyNamed, ...], theirs: tuple[OnlyNamed, ...], ids: Ids) -> tuple[OnlyNamed, ...]:
    """Our counters or Pathways, each under the name that the other table gives it."""
    names = {ids[each.id]: each.name for each in theirs}
    return tuple(each.but(name=names.get(each.id, each.name)) for each in ours)


def _in_place_of(ours: CustomToken, theirs: CustomToken) -> CustomToken:
    return theirs.but(id=ours.id, hidden=ours.hidden)


def _in_our_pathways(table: Table, theirs: Definitions) -> list[CustomToken]:
    _, ids = _by_name(table.custom_pathways, theirs.custom_pathways)
    return [token.but(pathways=_renamed(token.pathways, ids)).checked() for token in theirs.custom_tokens]


def _counterpart(table: Table, incoming: Sequence[CustomToken], theirs: CustomToken) -> CustomToken | None:
    """Our token of that name; else the one with that id, unless another of theirs has its name."""
    ours = {token.name.casefold(): token for token in table.custom_tokens}
    their_names = {token.name.casefold() for token in incoming}
    renamed = (token for name, token in ours.items() if token.id == theirs.id and name not in their_names)
    return ours.get(theirs.name.casefold()) or next(renamed, None)


def _by_name(
    ours: tuple[OnlyNamed, ...], theirs: tuple[OnlyNamed, ...], related: bool = True
) -> tuple[tuple[OnlyNamed, ...], Ids]:
    """Both tables' counters or Pathways, and our id for each of theirs. They match by name, else by id."""
    by_name = {each.name.casefold(): each for each in ours}
    their_names = {each.name.casefold() for each in theirs}
    unmatched = {each.id for name, each in by_name.items() if related and name not in their_names}
    ids = {}
    for item in theirs:
        if item.id in unmatched and item.name.casefold() not in by_name:
            ids[item.id] = item.id
            continue
        fresh = item.but(id=unused_id(item.id, (each.id for each in by_name.values())))
        ids[item.id] = by_name.setdefault(item.name.casefold(), fresh).id
    return tuple(by_name.values()), ids


def _renamed(keys: Sequence[str], ids: Ids) -> tuple[str, ...]:
    return tuple(ids.get(key, key) for key in keys)


def _summed(counts: Mapping[str, int], ids: Ids) -> dict[str, int]:
    """The counts under our ids. Two that have become one are added up."""
    renamed = Counter[str]()
    for key, count in counts.items():
        renamed[ids.get(key, key)] += count
    return dict(renamed)
