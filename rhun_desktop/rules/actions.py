"""Every action, as a value. The window and the command line send the same ones."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Abilities, Items
from rhun_desktop.model.fields import (
    Bonus,
    Change,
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
    Remark,
    Saved,
    Sentence,
    Small,
    Supply,
    Tally,
    Target,
    Whole,
    at_most,
)
from rhun_desktop.model.hero import BagCounts, Hero, Motivations, ReserveNotes, Senses, Traits
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.keeper import KeeperBags, TableCounters
from rhun_desktop.model.line import AnyId, Time
from rhun_desktop.model.notebook import MomentNote, Page, PreparedMoment, TermsByStage
from rhun_desktop.model.portrait import Frame, Portrait
from rhun_desktop.model.table import CustomCounters, CustomPathways, CustomTokens, HeroIds, Minor, Suggestions
from rhun_desktop.model.words import (
    Capability,
    Choice,
    Decided,
    Event,
    Face,
    Outcome,
    Pathway,
    Scene,
    Stage,
    Training,
)

Part = Annotated[Literal["bag", "counters", "sheet"], Folded]
Tells = Literal["story", "bookkeeping", "set-up"]
NoteText = Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines, Filled]
ItemCount = Annotated[int, Field(ge=1, le=limits.ITEM_COUNT), Whole]
Settlement = Annotated[Literal["ours", "theirs", "both"], Folded]


class Action(BaseModel):
    """An action's `kind`, its name on the command line, is its class name in snake case."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]
    overwrites_hero: ClassVar[bool] = False
    # What its lines are. Only story and bookkeeping ever reach the players, so an action must ask for those.
    tells: ClassVar[Tells] = "set-up"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def brings_data(self) -> bool:
        """True if it adds sheets or definitions, which the rules do not look through."""
        values = list(self.__dict__.values())
        first_items = [value[0] for value in values if isinstance(value, tuple) and value]
        return any(isinstance(each, Saved) for each in values + first_items)


class HeroAction(Action):
    tells: ClassVar[Tells] = "bookkeeping"

    hero: Name


class Liftable(HeroAction):
    """An action with refusals that "Allow anyway" can lift."""

    override: bool = False


class Gain(Liftable):
    token: Id
    capability: Capability | None = None


class Prepare(HeroAction):
    tells = "story"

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
    tells = "story"


class _Terms(HeroAction):
    pathway: Pathway
    stage: Stage | None = None
    target: Target | None = None
    draws: Count = 0


class BeginPerformance(_Terms):
    purpose: Remark = ""


class AdjustPerformance(_Terms):
    purpose: Remark | None = None


class AddBonus(HeroAction):
    amount: Bonus


class UseAbility(Liftable):
    tells = "story"

    ability: Name
    pay: Annotated[tuple[Id, ...], at_most(limits.BAG)] | None = None


class UseItem(HeroAction):
    tells = "story"

    item: Name
    keep: bool = False
    count: ItemCount = 1
    stay: bool = False


class GiveItem(HeroAction):
    tells = "story"
    item: Name
    to: Name
    count: ItemCount = 1


class ChangeCounter(HeroAction):
    counter: Id
    by: Change


class Train(HeroAction):
    tells = "story"

    capability: Capability
    training: Training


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


class AwardRedraw(Liftable):
    tells = "story"

    trait: Name | None = None
    reason: Sentence | None = None


class AdvanceTime(Action):
    tells = "bookkeeping"


class ResolveMajorTime(Action):
    tells = "story"

    note: Sentence = ""
    private: bool = False


class EndScene(Action):
    tells = "bookkeeping"


class FullRest(Action):
    tells = "story"

    heroes: HeroIds | None = None


class JoinRest(Action):
    tells = "bookkeeping"

    heroes: HeroIds


class Recover(HeroAction):
    fatigue: Tally = 0


class CloseRest(Action):
    tells = "bookkeeping"


class StoryEvent(Action):
    tells = "story"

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
    abilities: Abilities | None = None
    items: Items | None = None
    reserve_notes: ReserveNotes | None = None
    away: bool | None = None
    portrait_frame: Frame | None = None


class SetCounter(HeroAction):
    counter: Id
    value: Tally


class SetBag(HeroAction):
    bag: BagCounts


class ConfirmSwaps(HeroAction):
    pass


class SetClock(Action):
    tells = "bookkeeping"

    day: Day | None = None
    scene: Scene | None = None
    minor: Minor | None = None
    major_due: Tally | None = None
    supply: Supply | None = None


class AddNote(Action):
    tells = "story"

    text: NoteText
    hero: Name | None = None
    private: bool = False


class RewordNote(Action):
    note: AnyId
    text: NoteText | None = None
    private: bool | None = None


class DeleteNote(Action):
    note: AnyId


class RenameTable(Action):
    tells = "bookkeeping"

    name: OptionalName


class SetHouseRules(Action):
    house_rules: HouseRules | None = None
    custom_tokens: CustomTokens | None = None
    custom_counters: CustomCounters | None = None
    custom_pathways: CustomPathways | None = None


class AddHero(Action):
    tells = "story"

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
    tells = "bookkeeping"
    overwrites_hero = True
    sheet: Hero
    custom_tokens: CustomTokens = ()
    custom_counters: CustomCounters = ()
    custom_pathways: CustomPathways = ()
    suggestions: Suggestions = ()
    keep: Annotated[tuple[Part, ...], at_most(20)] = ()
    if_present: Annotated[Literal["replace", "keep_both", "merge"], Folded] | None = None
    rows: dict[str, Settlement] = Field(default_factory=dict)
    clashes: Annotated[dict[Id, Settlement], FoldedKeys] = Field(default_factory=dict)


class SetMoment(Action):
    tells = "story"

    name: OptionalName | None = None
    stage: Stage | None = None
    target: Target | None = None
    draws: Count | None = None
    prepared: Name | None = None


class EndMoment(Action):
    tells = "story"


class HideTarget(Action):
    hidden: bool


class SetBags(Action):
    bags: KeeperBags


class DrawFrom(Action):
    tells = "story"

    bag: Id
    token: Id | None = None
    count: Annotated[int, Field(ge=1, le=limits.BAG), Whole] = 1


class PutBack(Action):
    tells = "bookkeeping"

    bag: Id


class SetTableCounters(Action):
    table_counters: TableCounters


class EditNotebook(Action):
    text: Notes


class AddPage(Action):
    page: Page


class EditPage(Action):
    page: Name
    title: Name | None = None
    page_kind: OptionalName | None = None  # `kind` is taken: it is the action's own name
    text: Notes | None = None
    portrait: Portrait | None = None


class DeletePage(Action):
    page: Name


class AddPrepared(Action):
    moment: PreparedMoment


class EditPrepared(Action):
    prepared: Name
    name: Name | None = None
    note: MomentNote | None = None
    terms: TermsByStage | None = None

    @property
    def brings_data(self) -> bool:
        return any(each.model_extra for each in (self.terms or {}).values())


class DeletePrepared(Action):
    prepared: Name


class NameEvening(Action):
    name: OptionalName
    at: Time | None = None
