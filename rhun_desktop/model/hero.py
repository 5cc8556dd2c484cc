"""A hero, and the Performance that they may have open."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    Counts,
    FoldedKeys,
    Id,
    Name,
    Notes,
    OptionalName,
    Saved,
    Sentence,
    Small,
    Tally,
    Target,
    Whole,
    at_most,
    in_order,
    refuse_repeats,
)
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.terms import (
    COUNTERS,
    PATHWAYS,
    SENSES,
    Capability,
    Face,
    Pathway,
    Sense,
    Stage,
    Training,
)
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Catalogue


def _tidy(counts: Mapping[str, int]) -> dict[str, int]:
    return in_order({token: count for token, count in counts.items() if count}, (POTENTIAL, *BUILT_IN))


def _bag(counts: dict[str, int]) -> dict[str, int]:
    if (total := sum(counts.values())) > limits.BAG:
        raise ValueError(f"holds {total} tokens; the limit is {limits.BAG}")
    return _tidy(counts)


def _counters(counts: dict[str, int]) -> dict[str, int]:
    held = {counter: count for counter, count in counts.items() if count}
    return in_order(dict.fromkeys(COUNTERS, 0) | held, COUNTERS)


def _training(given: dict[Capability, Training]) -> dict[Capability, Training]:
    pathways: dict[Capability, Training] = {pathway: given.get(pathway, "untrained") for pathway in PATHWAYS}
    return pathways | {sense: given[sense] for sense in SENSES if sense in given}


def _senses(given: tuple[Sense, ...]) -> tuple[Sense, ...]:
    return tuple(sense for sense in SENSES if sense in given)


def added(counts: Mapping[str, int], key: str, change: int) -> dict[str, int]:
    return {**counts, key: counts.get(key, 0) + change}


class Drawn(Saved):
    token: Id
    face: Face = "front"
    spent: bool = False
    replacement: bool = False
    gave_seedling: bool = False


class Performance(Saved):
    pathway: Pathway
    stage: Stage | None = None
    target: Target | None = None
    draws: Count = 0  # how many the table asked for
    drawn: Annotated[tuple[Drawn, ...], at_most(limits.BAG)] = ()
    # Replaced tokens, and the Potential that spent ones became: owned, but out of the bag.
    set_aside: Annotated[Counts, AfterValidator(_tidy)] = Field(default_factory=dict)
    # Replaced Threads that went back into the bag after giving their one Seedling.
    gave_seedling: Annotated[Counts, AfterValidator(_tidy)] = Field(default_factory=dict)
    redraws_used: Tally = 0

    @model_validator(mode="after")
    def _could_be_played(self) -> Self:
        if sum(drawn.replacement for drawn in self.drawn) > self.redraws_used:
            raise ValueError("has more replacements than Redraws used")
        if any(drawn.spent and drawn.token == POTENTIAL for drawn in self.drawn):
            raise ValueError("has a spent Potential, but Potential cannot be spent")
        return self

    def out(self) -> Counter[str]:
        """The tokens that the hero owns but that are not in the bag."""
        return Counter(drawn.token for drawn in self.drawn if not drawn.spent) + Counter(self.set_aside)

    def versatility(self, tokens: Catalogue) -> int:
        return sum(tokens[drawn.token].versatility(self.pathway, drawn.face) for drawn in self.drawn)

    def forgetting_lost(self, undrawn: Mapping[str, int]) -> Self:
        """A Thread that has left the bag must not pass its Seedling on to one gained later."""
        gave = {token: min(count, undrawn.get(token, 0)) for token, count in self.gave_seedling.items()}
        return self if gave == self.gave_seedling else self.but(gave_seedling=gave)

    def is_short(self, tokens: Catalogue) -> bool:
        """It has a target, and has not reached it."""
        return self.target is not None and self.versatility(tokens) < self.target

    def with_slot(self, slot: int, drawn: Drawn) -> Self:
        return self.but(drawn=(*self.drawn[:slot], drawn, *self.drawn[slot + 1 :]))


class Trait(Saved):
    name: Name
    redraw: bool = False
    bonus: OptionalName = ""
    used: bool = False  # has earned its Redraw this Scene

    @model_validator(mode="after")
    def _r_or_bonus(self) -> Self:
        if self.redraw and self.bonus:
            raise ValueError("has both an R and a bonus, but an R stands in place of a bonus")
        return self


def _traits(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    refuse_repeats(trait.name for trait in traits)
    return traits


class Motivations(Saved):
    original: Sentence = ""
    group: Sentence = ""
    ongoing: Sentence = ""


BagCounts = Annotated[Counts, AfterValidator(_bag)]
Senses = Annotated[tuple[Sense, ...], at_most(20), AfterValidator(_senses)]
Traits = Annotated[tuple[Trait, ...], at_most(limits.TRAITS), AfterValidator(_traits)]
_Swap = Annotated[int, Field(ge=-limits.COUNTER, le=limits.COUNTER), Whole]


class Hero(Saved):
    id: OptionalName = ""  # the table derives a missing one from the name
    name: Name
    example: bool = False
    conviction: Small = 3
    composure: Small = 0
    redraws: Small = 0
    link: bool = False
    training: Annotated[dict[Capability, Training], FoldedKeys, AfterValidator(_training)] = Field(
        default_factory=lambda: _training({})
    )
    senses: Senses = SENSES
    bag: BagCounts = Field(default_factory=lambda: {POTENTIAL: 10})
    counters: Annotated[dict[Id, Tally], FoldedKeys, AfterValidator(_counters)] = Field(
        default_factory=lambda: _counters({})
    )
    traits: Traits = ()
    motivations: Motivations = Field(default_factory=Motivations)
    notes: Notes = ""
    real_bag: bool = False
    # What the real bag still needs: put in if positive, take out if negative.
    swaps: Annotated[dict[Id, _Swap], FoldedKeys, AfterValidator(_tidy)] = Field(default_factory=dict)
    spent_chaos: bool = False  # since the last resolved Major Time
    performance: Performance | None = None
    portrait: Portrait = ""

    @property
    def redraw_room(self) -> int:
        return self.conviction - self.redraws

    def holds(self, token: str) -> int:
        return self.bag.get(token, 0)

    def undrawn(self) -> dict[str, int]:
        if not self.performance:
            return self.bag
        out = self.performance.out()
        return {token: count - out[token] for token, count in self.bag.items() if count > out[token]}

    def trained(self, capability: Capability) -> Training:
        """A Sense uses the Threads Training unless it has its own."""
        return self.training.get(capability, self.training["threads"])

    def tokens_named(self) -> set[str]:
        """Every token id that the sheet refers to."""
        named = {*self.bag, *self.swaps}
        if performance := self.performance:
            named.update(performance.set_aside, performance.gave_seedling)
            named.update(drawn.token for drawn in performance.drawn)
        return named
