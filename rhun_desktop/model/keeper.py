"""What the WorldKeeper runs for the whole table: the Moment, bags of their own, and counters."""

from collections import Counter
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    Day,
    Id,
    Name,
    NamedOnce,
    OptionalName,
    Saved,
    Small,
    Tally,
    Target,
    at_most,
    refuse_repeats,
)
from rhun_desktop.model.hero import BagCounts
from rhun_desktop.model.ids import Entry, OptionalId
from rhun_desktop.model.rows import OneRow
from rhun_desktop.model.tokens import Catalogue
from rhun_desktop.model.words import STAGES, Decided, Pathway, Stage


class MomentResult(Saved):
    hero: Name  # the id of a hero, who may have left the table since
    stage: Stage
    outcome: Decided
    earned: Small = 0  # Redraws
    line: OptionalName = ""  # of the journal, which first told it
    day: Day | None = None


class Moment(Saved):
    id: OptionalId = ""  # the table fills in a missing one
    name: OptionalName = ""
    stage: Stage = "prepare"
    target: Target | None = None
    draws: Count = 0
    results: Annotated[tuple[MomentResult, ...], at_most(limits.MOMENT_RESULTS)] = ()
    secret: bool = False  # this target is, or ever was, kept from the players
    prepared: OptionalName = ""  # the id of the prepared Moment that it began as

    def tally(self) -> dict[Stage, tuple[int, int]]:
        """The successes and the failures of each stage that has any."""
        counts = Counter((each.stage, each.outcome) for each in self.results)
        both = {stage: (counts[stage, "success"], counts[stage, "failure"]) for stage in STAGES}
        return {stage: numbers for stage, numbers in both.items() if any(numbers)}

    def latest(self, hero_id: str, stage: Stage | None = None) -> MomentResult | None:
        """The hero's latest result, in that stage or in any."""
        own = (each for each in reversed(self.results) if each.hero == hero_id)
        return next((each for each in own if stage in (None, each.stage)), None)

    def has_acted(self, hero_id: str) -> bool:
        """Whether the hero has a result in the current stage."""
        return any((each.hero, each.stage) == (hero_id, self.stage) for each in self.results)


_DRAW = OneRow("tokens")


class KeeperBag(Saved):
    id: Id
    name: Name
    tokens: Annotated[BagCounts, _DRAW] = Field(default_factory=dict)  # drawn ones too
    drawn: Annotated[tuple[Id, ...], at_most(limits.BAG), _DRAW] = ()
    hidden: bool = False
    major_time: bool = False  # it is drawn from when one is due
    # How many of `drawn` were not drawn for the Major Time that is due.
    past_draws: Annotated[Count, _DRAW] = 0
    pathway: Pathway | None = None  # with which its draws are counted
    past: Annotated[bool, _DRAW] = False  # play has moved on since its last draw

    @model_validator(mode="after")
    def _holds_what_is_drawn(self) -> Self:
        if excess := list(Counter(self.drawn) - Counter(self.tokens)):
            raise ValueError(f"has more “{excess[0]}” drawn than it holds")
        return self

    def undrawn(self) -> dict[str, int]:
        return dict(Counter(self.tokens) - Counter(self.drawn))

    def total(self, tokens: Catalogue) -> int:
        return sum(tokens[each].versatility(self.pathway) for each in self.drawn)

    def fresh_draws(self) -> tuple[str, ...]:
        """What was drawn for the Major Time that is due."""
        return self.drawn[self.past_draws :]

    def with_draws_past(self) -> Self:
        return self.but(past_draws=len(self.drawn))


class TableCounter(Entry):
    name: Name
    count: Tally = 0
    hidden: bool = False


def _told_apart(bags: tuple[KeeperBag, ...]) -> tuple[KeeperBag, ...]:
    refuse_repeats((bag.id for bag in bags), "the id ")
    if sum(bag.major_time for bag in bags) > 1:
        raise ValueError("has two that are the Major Time’s")
    return bags


KeeperBags = Annotated[tuple[KeeperBag, ...], at_most(limits.KEEPER_BAGS), AfterValidator(_told_apart)]
TableCounters = Annotated[tuple[TableCounter, ...], at_most(limits.TABLE_COUNTERS), NamedOnce]
