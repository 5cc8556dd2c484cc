"""A table: the heroes and all that they share. One is a snapshot of a whole game, less its journal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomPathway, CustomToken
from rhun_desktop.model.evenings import EveningName
from rhun_desktop.model.fields import (
    Day,
    Id,
    Name,
    OptionalName,
    Saved,
    Supply,
    Tally,
    Whole,
    at_most,
    refuse_repeats,
    slug,
    unused_id,
)
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.ids import OptionalId, WithIds, find_entry, id_from
from rhun_desktop.model.keeper import KeeperBags, Moment, TableCounters
from rhun_desktop.model.notebook import Pages, Pictures, PreparedMoment, PreparedMoments
from rhun_desktop.model.questions import Questions
from rhun_desktop.model.rows import OneRow
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR, Ruleset, ruleset_of
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Catalogue
from rhun_desktop.model.words import COUNTERS, PATHWAYS, SENSES, Role, Scene, Trigger


def _each_once(ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))


Minor = Annotated[int, Field(ge=0, le=MINORS_PER_MAJOR - 1), Whole]
HeroIds = Annotated[tuple[Name, ...], at_most(limits.HEROES), AfterValidator(_each_once)]
CustomTokens = Annotated[tuple[CustomToken, ...], at_most(limits.CUSTOM_TOKENS)]
CustomPathways = Annotated[tuple[CustomPathway, ...], at_most(limits.CUSTOM_PATHWAYS)]
CustomCounters = Annotated[tuple[CustomCounter, ...], at_most(limits.CUSTOM_COUNTERS)]


class Clock(Saved):
    day: Day = 1
    scene: Scene = "morning"
    minor: Minor = 0
    major_due: Tally = 0


class Suggestion(Saved):
    hero: Name
    token: Id
    count: Annotated[int, Field(ge=1, le=limits.BAG), Whole]
    trigger: Trigger | None = None

    @property
    def id(self) -> str:
        return f"{self.hero}\t{self.token}"  # neither can hold a tab


Suggestions = Annotated[tuple[Suggestion, ...], at_most(limits.HEROES * (limits.CUSTOM_TOKENS + 12))]


class Rest(Saved):
    """The Full Rest just taken. It is kept while heroes can still join it or set their Fatigue."""

    heroes: HeroIds = ()
    tired: HeroIds = ()  # who has yet to say what it did for their Fatigue
    joinable: bool = True  # until the clock moves


TO_BE_MENDED = object()  # as the context of validation, it lets through a table whose parts do not fit yet


class Table(Saved):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: OptionalId = ""  # given as it is read or first saved
    exported_from: OptionalId = Field(default="", alias="from")  # the id of that table
    role: Role = "keeper"
    name: OptionalName = ""
    house_rules: HouseRules = Field(default_factory=HouseRules)
    custom_tokens: CustomTokens = ()
    custom_counters: CustomCounters = ()
    custom_pathways: CustomPathways = ()
    clock: Annotated[Clock, OneRow("clock")] = Field(default_factory=Clock)
    supply: Supply | None = Field(default=None, validate_default=True)
    heroes: Annotated[tuple[Hero, ...], at_most(limits.HEROES)]
    suggestions: Suggestions = ()
    rest: Rest | None = None
    moment: Moment | None = None
    target_hidden: bool = False  # from the players
    bags: KeeperBags = ()
    table_counters: Annotated[TableCounters, WithIds] = ()
    prepared: PreparedMoments = ()  # private, as are the pages
    pages: Pages = ()
    pictures: Pictures = ()
    evenings: Annotated[tuple[EveningName, ...], at_most(limits.EVENINGS)] = ()
    questions: Questions = ()

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.house_rules, self.custom_tokens, self.custom_counters, self.custom_pathways)

    @property
    def tokens(self) -> Catalogue:
        return self.ruleset.tokens

    @property
    def counters(self) -> Mapping[str, str]:
        return self.ruleset.counters

    @property
    def title(self) -> str:
        return self.name or (self.own_hero.name if self.own_hero else "Our table")

    @property
    def present(self) -> list[Hero]:
        return [hero for hero in self.heroes if not hero.away]

    @property
    def own_hero(self) -> Hero | None:
        """The hero whose file this is. A WorldKeeper's table is no hero's, however few sit at it."""
        return self.heroes[0] if self.heroes and self.role != "keeper" else None

    @property
    def notes_are_private(self) -> bool:
        """Those that do not say."""
        return self.role == "keeper"

    @property
    def full_supply(self) -> int | None:
        """None is no limit. A guest's file cannot know what the table's supply holds."""
        return None if self.role == "guest" else self.house_rules.redraw_supply

    def find(self, hero_id: str | None) -> Hero | None:
        return next((hero for hero in self.heroes if hero.id == hero_id), None)

    @property
    def running(self) -> PreparedMoment | None:
        """What was prepared for the open Moment."""
        return (
            find_entry(self.prepared, self.moment.prepared) if self.moment and self.moment.prepared else None
        )

    def potential(self, hero: Hero) -> int:
        return sum(hero.holds(kind) for kind in self.ruleset.potential_kinds)

    @field_validator("supply")
    @classmethod
    def _full_unless_given(cls, supply: int | None, info: ValidationInfo) -> int | None:
        rules: HouseRules | None = info.data.get("house_rules")
        if info.data.get("role") == "guest":
            return None
        if rules and (supply is None or rules.redraw_supply is None):
            return rules.redraw_supply
        return supply

    @field_validator("pages", "pictures", "evenings", mode="wrap")
    @classmethod
    def _unless_unchanged(
        cls, entries: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        """There may be thousands, and few actions touch them."""
        before = info.context
        is_same = isinstance(before, Table) and entries is getattr(before, info.field_name or "")
        return entries if is_same else check(entries)

    @field_validator("moment")
    @classmethod
    def _with_id(cls, moment: Moment | None) -> Moment | None:
        return moment.but(id=id_from(moment.name)) if moment and not moment.id else moment

    @field_validator("heroes")
    @classmethod
    def _fill_in(cls, heroes: tuple[Hero, ...], info: ValidationInfo) -> tuple[Hero, ...]:
        rules = info.data.get("house_rules") or HouseRules()
        taken = [hero.id for hero in heroes if hero.id]
        refuse_repeats(taken, "the id ")
        filled = []
        for hero in heroes:
            missing: dict[str, Any] = {}
            if not hero.id:
                missing["id"] = unused_id(slug(hero.name) or "hero", taken)
                taken.append(missing["id"])
            if "bag" not in hero.model_fields_set:
                missing["bag"] = {POTENTIAL: rules.starting_potential} if rules.starting_potential else {}
            if "conviction" not in hero.model_fields_set:
                missing["conviction"] = rules.starting_conviction
            filled.append(hero.but(**missing) if missing else hero)
        return tuple(filled)

    @model_validator(mode="after")
    def _hangs_together(self, info: ValidationInfo) -> Self:
        before = info.context
        if before is TO_BE_MENDED:
            return self
        if isinstance(before, Table) and before.ruleset is self.ruleset and before.bags == self.bags:
            known = set(map(id, before.heroes))
            faults = [*self._hero_faults(hero for hero in self.heroes if id(hero) not in known)]
        else:
            faults = [*self._definition_faults(), *self._hero_faults(self.heroes)]
        faults += self._tray_faults()
        if self.role != "keeper" and len(self.heroes) > 1:
            faults.append("Only a WorldKeeper’s table has more than one hero")
        if faults:
            raise ValueError(faults[0])
        return self

    def _definition_faults(self) -> Iterator[str]:
        defined = (
            ("token", {token.id: token.name for token in BUILT_IN.values()}, self.custom_tokens),
            ("counter", COUNTERS, self.custom_counters),
            ("Pathway or Sense", {each: each for each in (*PATHWAYS, *SENSES)}, self.custom_pathways),
        )
        for what, built_in, custom in defined:
            ids = set(built_in)
            names = {name.casefold() for name in built_in.values()}
            for item in custom:
                if item.id.casefold() in ids:
                    yield f"There is already a {what} called “{item.id}”"
                if item.name.casefold() in names:
                    yield f"There is already a {what} called “{item.name}”"
                ids.add(item.id.casefold())
                names.add(item.name.casefold())
        tokens = self.tokens
        rules = self.house_rules
        for token in (*rules.potential_for, *rules.reserve_limit):
            if token not in tokens or not tokens[token].reserve:
                yield f"The house rules name “{token}”, which is not a Reserve token"
        for each in tokens.values():
            for pathway in sorted(set(each.pathways) - self.ruleset.pathways.keys()):
                yield f"Token “{each.name}”, pathways: there is no Pathway called “{pathway}”"
        for bag in self.bags:
            for token in sorted(bag.tokens.keys() - tokens.keys()):
                yield f"Bag “{bag.name}”, tokens: there is no token called “{token}”"
            if bag.pathway and bag.pathway not in self.ruleset.pathways:
                yield f"Bag “{bag.name}”, pathway: there is no Pathway called “{bag.pathway}”"
        for kind in rules.potential_for.values():
            if kind not in tokens or tokens[kind].reserve:
                yield f"The house rules use “{kind}” as a kind of Potential, but it is not a plain token"

    def _hero_faults(self, heroes: Iterable[Hero]) -> Iterator[str]:
        tokens = self.tokens
        for hero in heroes:
            who = f"Hero “{hero.name}”"
            for token in sorted(hero.tokens_named() - tokens.keys()):
                places: dict[str, Mapping[str, object]] = {
                    "bag": hero.bag,
                    "swaps": hero.swaps,
                    "reserve_notes": hero.reserve_notes,
                }
                places |= {f"ability “{each.name}”": each.spends for each in hero.abilities}
                where = next((place for place, named in places.items() if token in named), "performance")
                yield f"{who}, {where}: there is no token called “{clipped(token, 40)}”"
            for counter in sorted(hero.counters_named() - self.counters.keys()):
                yield f"{who}, counters: there is no counter called “{clipped(counter, 40)}”"
            for pathway in sorted(hero.pathways_named() - self.ruleset.pathways.keys()):
                users = [f"ability “{each.name}”" for each in hero.abilities if pathway in each.pathways]
                if pathway in hero.training and pathway not in SENSES:
                    users.append("training")
                where = users[-1] if users else "performance"
                yield f"{who}, {where}: there is no Pathway called “{pathway}”"
            for ability in hero.abilities:
                for token in ability.spends:
                    if token in tokens and not tokens[token].reserve:
                        yield f"{who}, ability “{ability.name}”: {tokens[token].name} is not Reserve to spend"
            if hero.redraws > hero.conviction:
                yield f"{who}, redraws: {hero.redraws} is more than a Conviction of {hero.conviction} allows"
            for token, out in hero.out().items():
                if token in tokens and out > hero.holds(token):
                    yield (
                        f"{who}, performance: {out} {tokens[token].name} drawn or set aside, "
                        f"but the bag has only {hero.holds(token)}"
                    )

    def _tray_faults(self) -> Iterator[str]:
        seen = set()
        heroes = {hero.id: hero for hero in self.heroes}
        tokens = self.tokens
        for suggestion in self.suggestions:
            hero = heroes.get(suggestion.hero)
            token = tokens.get(suggestion.token)
            if not hero:
                yield f"Suggestions: there is no hero with the id “{suggestion.hero}”"
            elif not token or token.id == POTENTIAL:
                yield f"Suggestions: “{suggestion.token}” is not a token that can expire"
            elif suggestion.count > hero.holds(token.id):
                yield (
                    f"Suggestions: {suggestion.count} {token.name} in question, "
                    f"but “{hero.name}” holds {hero.holds(token.id)}"
                )
            elif (hero.id, token.id) in seen:
                yield f"Suggestions: “{hero.name}” has two for {token.name}"
            seen.add((suggestion.hero, suggestion.token))
        if self.rest:
            for hero_id in (*self.rest.heroes, *self.rest.tired):
                if hero_id not in heroes:
                    yield f"Rest: there is no hero with the id “{hero_id}”"
