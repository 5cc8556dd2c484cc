"""A Performance, open or just ended."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Average,
    Bonus,
    Count,
    Counts,
    Day,
    Id,
    OptionalName,
    Remark,
    Saved,
    Small,
    Tally,
    Target,
    Total,
    at_most,
    in_order,
)
from rhun_desktop.model.ids import OptionalId
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Catalogue
from rhun_desktop.model.words import Face, Outcome, Pathway, Stage


def tidy(counts: Mapping[str, int]) -> dict[str, int]:
    return in_order({token: count for token, count in counts.items() if count}, (POTENTIAL, *BUILT_IN))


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
    set_aside: Annotated[Counts, AfterValidator(tidy)] = Field(default_factory=dict)
    # Replaced Threads that went back into the bag after giving their one Seedling.
    gave_seedling: Annotated[Counts, AfterValidator(tidy)] = Field(default_factory=dict)
    redraws_used: Tally = 0
    bonus: Bonus = 0
    purpose: Remark = ""
    secret: bool = False  # its target is, or ever was, kept from the players
    average: Average | None = None  # of a token in the bag, as the drawing began
    drawn_from: Annotated[Counts, AfterValidator(tidy)] = Field(default_factory=dict)  # the bag, at that time
    moment: OptionalId = ""  # the one that was open as it began
    abilities: Annotated[tuple[OptionalId, ...], at_most(limits.ABILITIES)] = ()  # whose bonus it has

    @model_validator(mode="after")
    def _could_be_played(self) -> Self:
        if sum(drawn.replacement for drawn in self.drawn) > self.redraws_used:
            raise ValueError("has more replacements than Redraws used")
        if any(drawn.spent and drawn.token == POTENTIAL for drawn in self.drawn):
            raise ValueError("has a spent Potential, but Potential cannot be spent")
        return self

    def out(self) -> dict[str, int]:
        """The tokens that the hero owns but that are not in the bag."""
        out = dict(self.set_aside)  # a Counter takes five times as long, and every view asks
        for drawn in self.drawn:
            if not drawn.spent:
                out[drawn.token] = out.get(drawn.token, 0) + 1
        return out

    def drawn_worth(self, tokens: Catalogue) -> int:
        return sum(self.worth_of(each, tokens) for each in self.drawn)

    def worth_of(self, drawn: Drawn, tokens: Catalogue) -> int:
        return tokens[drawn.token].versatility(self.pathway, drawn.face)

    def forgetting_lost(self, undrawn: Mapping[str, int]) -> Self:
        """A copy whose `gave_seedling` counts only Threads still in the bag: a new one gives its own."""
        gave = {token: min(count, undrawn.get(token, 0)) for token, count in self.gave_seedling.items()}
        return self if gave == self.gave_seedling else self.but(gave_seedling=gave)

    def tokens_named(self) -> set[str]:
        return {
            *self.set_aside,
            *self.gave_seedling,
            *self.drawn_from,
            *(drawn.token for drawn in self.drawn),
        }

    def with_slot(self, slot: int, drawn: Drawn) -> Self:
        return self.but(drawn=(*self.drawn[:slot], drawn, *self.drawn[slot + 1 :]))


class Result(Saved):
    """How the last Performance ended. It stays until the next begins."""

    outcome: Outcome
    stage: Stage | None = None
    earned: Small = 0  # Redraws
    total: Total | None = None  # as it stood then, whatever the tokens are worth now
    performance: Performance | None = None  # none if it was only told afterwards
    past: bool = False  # its Moment or Scene has ended
    line: OptionalName = ""  # of the journal, which first told it
    moment: OptionalId = ""  # the one that it was made in
    day: Day | None = None
