"""The table itself: its name, role and rules, and who sits at it."""

from typing import Annotated, Literal

from pydantic import Field

from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.fields import (
    Count,
    Folded,
    FoldedKeys,
    Id,
    OptionalName,
)
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.table import CustomCounters, CustomPathways, CustomTokens, Suggestions
from rhun_desktop.model.words import Role
from rhun_desktop.rules.actions.base import Action, HeroAction

Settlement = Annotated[Literal["ours", "theirs", "both"], Folded]


class RenameTable(Action):
    tells = "bookkeeping"

    name: OptionalName


class SetRole(Action):
    role: Role


class SetHouseRules(Action):
    house_rules: HouseRules | None = None
    custom_tokens: CustomTokens | None = None
    custom_counters: CustomCounters | None = None
    custom_pathways: CustomPathways | None = None


class AddToken(Action):
    token: CustomToken


class AddHero(Action):
    tells = "bookkeeping"

    sheet: Hero


class DuplicateHero(HeroAction):
    @property
    def brings_data(self) -> bool:
        return True


class MoveHero(HeroAction):
    position: Count


class RemoveHero(HeroAction):
    pass


class ImportHero(Action):
    tells = "bookkeeping"

    sheet: Hero
    custom_tokens: CustomTokens = ()
    custom_counters: CustomCounters = ()
    custom_pathways: CustomPathways = ()
    suggestions: Suggestions = ()
    if_present: Annotated[Literal["replace", "keep_both", "merge"], Folded] | None = None
    rows: dict[str, Settlement] = Field(default_factory=dict)
    clashes: Annotated[dict[Id, Settlement], FoldedKeys] = Field(default_factory=dict)


class Answer(Action):
    question: Id | None = None  # all of them
    choice: Annotated[Literal["keep", "other", "both"], Folded]
