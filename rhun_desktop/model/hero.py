"""A hero."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Abilities, Items
from rhun_desktop.model.fields import (
    Change,
    Counts,
    FoldedKeys,
    Id,
    Name,
    NamedOnce,
    Notes,
    OneLine,
    OptionalName,
    Remark,
    Saved,
    Sentence,
    Small,
    Tally,
    at_most,
    in_order,
)
from rhun_desktop.model.ids import Entry, WithIds
from rhun_desktop.model.milestones import Milestones
from rhun_desktop.model.performance import Performance, Result, tidy
from rhun_desktop.model.portrait import Frame, Portrait
from rhun_desktop.model.rows import OneRow
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Catalogue
from rhun_desktop.model.words import COUNTERS, PATHWAYS, SENSES, Capability, Pathway, Sense, Training


def _bag(counts: dict[str, int]) -> dict[str, int]:
    if (total := sum(counts.values())) > limits.BAG:
        raise ValueError(f"holds {total} tokens; the limit is {limits.BAG}")
    return tidy(counts)


def _counters(counts: dict[str, int]) -> dict[str, int]:
    held = {counter: count for counter, count in counts.items() if count}
    return in_order(dict.fromkeys(COUNTERS, 0) | held, COUNTERS)


def _training(given: dict[Capability, Training]) -> dict[Capability, Training]:
    """A custom Pathway is named only where it is trained, so that an unused one can be deleted."""
    kept = {each: training for each, training in given.items() if each in SENSES or training != "untrained"}
    untrained: dict[Capability, Training] = dict.fromkeys(PATHWAYS, "untrained")
    return in_order(untrained | kept, (*PATHWAYS, *SENSES))


def _written(notes: dict[str, str]) -> dict[str, str]:
    return in_order({token: note for token, note in notes.items() if note}, BUILT_IN)


def _senses(given: tuple[Sense, ...]) -> tuple[Sense, ...]:
    return tuple(sense for sense in SENSES if sense in given)


def added(counts: Mapping[str, int], key: str, change: int) -> dict[str, int]:
    return {**counts, key: counts.get(key, 0) + change}


class Trait(Entry):
    name: Name
    redraw: Annotated[bool, OneRow("bonus")] = False
    bonus: Annotated[OptionalName, OneRow("bonus")] = ""
    used: bool = False  # has earned its Redraw this Scene

    @model_validator(mode="after")
    def _r_or_bonus(self) -> Self:
        if self.redraw and self.bonus:
            raise ValueError("has both an R and a bonus, but an R stands in place of a bonus")
        return self


class Motivations(Saved):
    original: Sentence = ""
    group: Sentence = ""
    ongoing: Sentence = ""


_Print = Annotated[str, Field(max_length=16), OneLine]


class LeftAs(Saved):
    """How a hero left a table, so that what has changed since, and on which side, can be told."""

    line: OptionalName = ""  # the id of a line that the table's journal had by then
    rows: Annotated[dict[_Print, _Print], Field(max_length=limits.SHEET_ROWS)] = Field(default_factory=dict)
    counters: Annotated[dict[Id, Tally], FoldedKeys] = Field(default_factory=dict)  # so that changes add up
    returned: bool = False  # this is the table's own memory of the file as it last came back


BagCounts = Annotated[Counts, AfterValidator(_bag)]
Senses = Annotated[tuple[Sense, ...], at_most(20), AfterValidator(_senses)]
Traits = Annotated[tuple[Trait, ...], at_most(limits.TRAITS), NamedOnce]
ReserveNotes = Annotated[dict[Id, Remark], FoldedKeys, AfterValidator(_written)]


# A Gain on either of two computers takes the same Potential, so the bag is one row, with all that it has out.
_BAG = OneRow("bag")
_PORTRAIT = OneRow("portrait")


class Hero(Saved):
    id: OptionalName = ""  # the table derives a missing one from the name
    name: Name
    player: OptionalName = ""
    example: bool = False
    conviction: Small = 3
    composure: Small = 0
    redraws: Small = 0
    link: bool = False
    training: Annotated[dict[Capability, Training], FoldedKeys, AfterValidator(_training)] = Field(
        default_factory=lambda: _training({})
    )
    senses: Senses = SENSES
    bag: Annotated[BagCounts, _BAG] = Field(default_factory=lambda: {POTENTIAL: 10})
    counters: Annotated[dict[Id, Tally], FoldedKeys, AfterValidator(_counters)] = Field(
        default_factory=lambda: _counters({})
    )
    traits: Annotated[Traits, WithIds] = ()
    motivations: Motivations = Field(default_factory=Motivations)
    notes: Notes = ""
    real_bag: bool = False
    # What the real bag still needs: put in if positive, take out if negative.
    swaps: Annotated[dict[Id, Change], FoldedKeys, AfterValidator(tidy), _BAG] = Field(default_factory=dict)
    spent_chaos: Annotated[bool, _BAG] = False  # since the last resolved Major Time
    performance: Annotated[Performance | None, _BAG] = None
    portrait: Annotated[Portrait, _PORTRAIT] = ""
    portrait_frame: Annotated[Frame, _PORTRAIT] = Field(default_factory=Frame)
    abilities: Annotated[Abilities, WithIds] = ()
    items: Annotated[Items, WithIds] = ()
    reserve_notes: ReserveNotes = Field(default_factory=dict)
    milestones: Milestones = ()
    away: bool = False
    last_result: Annotated[Result | None, _BAG] = None
    left_as: LeftAs | None = None

    @property
    def redraw_room(self) -> int:
        return self.conviction - self.redraws

    def holds(self, token: str) -> int:
        return self.bag.get(token, 0)

    @property
    def has_total(self) -> bool:
        """Whether the open Performance has a total. With a real bag, a bonus alone does not make one."""
        now = self.performance
        return bool(now and (now.drawn or (self.bonus and not self.real_bag)))

    def passive_bonus(self, pathway: Pathway) -> int:
        return sum(each.bonus for each in self.abilities if each.passive and each.suits(pathway))

    @property
    def bonus(self) -> int:
        """All that the open Performance adds to its tokens."""
        now = self.performance
        return now.bonus + self.passive_bonus(now.pathway) if now else 0

    def versatility(self, tokens: Catalogue) -> int:
        """Where the open Performance stands."""
        return self.bonus + self.performance.drawn_worth(tokens) if self.performance else 0

    def shortfall(self, tokens: Catalogue) -> int:
        """How far the open Performance is from its target. It is 0 without one."""
        target = self.performance.target if self.performance else None
        return 0 if target is None else max(0, target - self.versatility(tokens))

    def out(self) -> dict[str, int]:
        """The tokens that are drawn or set aside in the open Performance."""
        return self.performance.out() if self.performance else {}

    def undrawn(self) -> dict[str, int]:
        if not self.performance:
            return self.bag
        out = self.out()
        return {token: left for token, count in self.bag.items() if (left := count - out.get(token, 0)) > 0}

    def trained(self, capability: Capability) -> Training:
        """A Sense uses the Threads Training unless it has its own."""
        default = self.training["threads"] if capability in SENSES else "untrained"
        return self.training.get(capability, default)

    @property
    def last_performance(self) -> Performance | None:
        return self.last_result.performance if self.last_result else None

    @property
    def fresh_result(self) -> Result | None:
        """The last result, until its Moment or Scene ends."""
        return self.last_result if self.last_result and not self.last_result.past else None

    def performances(self) -> list[Performance]:
        return [each for each in (self.performance, self.last_performance) if each]

    def tokens_named(self) -> set[str]:
        """Every token id that the sheet refers to."""
        spent = (ability.spends for ability in self.abilities)
        drawn = (each.tokens_named() for each in self.performances())
        return {*self.bag, *self.swaps, *self.reserve_notes}.union(*spent, *drawn)

    def counters_named(self) -> set[str]:
        return {*self.counters}.union(*(ability.counters for ability in self.abilities))

    def pathways_named(self) -> set[str]:
        drawn_with = {each.pathway for each in self.performances()}
        return (set(self.training) - set(SENSES)).union(
            drawn_with, *(each.pathways for each in self.abilities)
        )
