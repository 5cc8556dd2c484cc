"""Every action, as a value. The window and the command line send the same ones."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    Day,
    Filled,
    Folded,
    FoldedKeys,
    Id,
    Lines,
    Name,
    Notes,
    OptionalName,
    Saved,
    Sentence,
    Small,
    Supply,
    Tally,
    Target,
    Whole,
)
from rhun_desktop.model.hero import BagCounts, Hero, Motivations, Senses, Traits
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.table import CustomCounters, CustomTokens, HeroIds, Minor, Suggestions
from rhun_desktop.model.terms import Capability, Choice, Event, Face, Outcome, Pathway, Scene, Stage, Training

Settlement = Annotated[Literal["ours", "theirs", "both"], Folded]


class Action(BaseModel):
    """An action's `kind`, its name on the command line, is its class name in snake case."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]
    overwrites_hero: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def brings_data(self) -> bool:
        """True if it adds sheets or definitions, which the rules do not look through."""
        return any(
            isinstance(value[0] if isinstance(value, tuple) and value else value, Saved)
            for value in self.__dict__.values()
        )


class HeroAction(Action):
    hero: Name


class Liftable(HeroAction):
    """An action with refusals that "Allow anyway" can lift."""

    override: bool = False


class Gain(Liftable):
    token: Id
    capability: Capability | None = None


class Prepare(HeroAction):
    capability: Capability
    note: Sentence = ""


class AwardReserve(Liftable):
    token: Id


class Spend(HeroAction):
    token: Id
    slot: Count | None = None
    from_bag: bool = False


class EstablishLink(HeroAction):
    pass


class AwardLink(HeroAction):
    pass


class BeginPerformance(HeroAction):
    pathway: Pathway
    stage: Stage | None = None
    target: Target | None = None
    draws: Count = 0


class AdjustPerformance(BeginPerformance):
    pass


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


class AwardRedraw(Liftable):
    trait: Name | None = None
    reason: Sentence | None = None


class AdvanceTime(Action):
    pass


class ResolveMajorTime(Action):
    pass


class EndScene(Action):
    pass


class FullRest(Action):
    heroes: HeroIds | None = None


class JoinRest(Action):
    heroes: HeroIds


class Recover(HeroAction):
    fatigue: Tally = 0


class CloseRest(Action):
    pass


class StoryEvent(Action):
    event: Event
    heroes: HeroIds | None = None


class Settle(HeroAction):
    token: Id
    choice: Choice
    count: Count | None = None


class EditHero(HeroAction):
    name: Name | None = None
    portrait: Portrait | None = None
    conviction: Small | None = None
    composure: Small | None = None
    redraws: Small | None = None
    link: bool | None = None
    training: Annotated[dict[Capability, Training | None], FoldedKeys] | None = None
    senses: Senses | None = None
    traits: Traits | None = None
    motivations: Motivations | None = None
    notes: Notes | None = None
    real_bag: bool | None = None


class SetCounter(HeroAction):
    counter: Id
    value: Tally


class SetBag(HeroAction):
    bag: BagCounts


class ConfirmSwaps(HeroAction):
    pass


class SetClock(Action):
    day: Day | None = None
    scene: Scene | None = None
    minor: Minor | None = None
    major_due: Tally | None = None
    supply: Supply | None = None


class AddNote(Action):
    text: Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines, Filled]
    hero: Name | None = None
    private: bool = False


class RenameTable(Action):
    name: OptionalName


class SetHouseRules(Action):
    house_rules: HouseRules | None = None
    custom_tokens: CustomTokens | None = None
    custom_counters: CustomCounters | None = None


class AddHero(Action):
    sheet: Hero


class DuplicateHero(HeroAction):
    @property
    def brings_data(self) -> bool:
        return True


class MoveHero(HeroAction):
    position: Count


class RemoveHero(HeroAction):
    overwrites_hero = True


class ImportHero(Action):
    overwrites_hero = True
    sheet: Hero
    custom_tokens: CustomTokens = ()
    custom_counters: CustomCounters = ()
    suggestions: Suggestions = ()
    if_present: Annotated[Literal["replace", "keep_both"], Folded] | None = None
    clashes: Annotated[dict[Id, Settlement], FoldedKeys] = Field(default_factory=dict)
