"""Performances and Redraws."""

from typing import Annotated

from pydantic import Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Bonus,
    Count,
    Id,
    Name,
    Remark,
    Sentence,
    Small,
    Supply,
    Target,
    Whole,
)
from rhun_desktop.model.words import (
    Decided,
    Face,
    Outcome,
    Pathway,
    Stage,
)
from rhun_desktop.rules.actions.base import HeroAction, Liftable


class BeginPerformance(HeroAction):
    pathway: Pathway
    stage: Stage | None = None
    target: Target | None = None
    draws: Count = 0
    purpose: Remark = ""


class AdjustPerformance(Liftable):
    """A key that is left out stays as it is."""

    pathway: Pathway | None = None
    stage: Stage | None = None
    target: Target | None = None
    draws: Count | None = None
    purpose: Remark | None = None


class AddBonus(HeroAction):
    amount: Bonus


class Draw(HeroAction):
    token: Id | None = None
    face: Face | None = None
    count: Annotated[int, Field(ge=1, le=limits.BAG), Whole] = 1


class Flip(HeroAction):
    slot: Count | None = None
    token: Id | None = None


class Redraw(Liftable):
    slot: Count | None = None
    token: Id | None = None
    face: Face | None = None


class FinishPerformance(HeroAction):
    outcome: Outcome


class RecordPerformance(Liftable):
    outcome: Outcome
    stage: Stage | None = None
    redraws: Small = 0


class CorrectOutcome(HeroAction):
    outcome: Decided
    stage: Stage | None = None


class LimitAward(HeroAction):
    supply: Supply


class AwardRedraw(Liftable):
    tells = "story"

    trait: Name | None = None
    reason: Sentence | None = None
