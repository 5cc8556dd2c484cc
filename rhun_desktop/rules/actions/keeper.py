"""The WorldKeeper's Moments, bags and counters."""

from typing import Annotated

from pydantic import Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    Id,
    Name,
    OptionalName,
    Tally,
    Target,
    Whole,
)
from rhun_desktop.model.hero import BagCounts
from rhun_desktop.model.keeper import KeeperBag, KeeperBags, TableCounter, TableCounters
from rhun_desktop.model.words import (
    Pathway,
    Stage,
)
from rhun_desktop.rules.actions.base import Action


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


class AddBag(Action):
    bag: KeeperBag


class EditBag(Action):
    bag: Id
    name: Name | None = None
    tokens: BagCounts | None = None
    hidden: bool | None = None
    major_time: bool | None = None
    pathway: Pathway | None = None


class DuplicateBag(Action):
    bag: Id


class DeleteBag(Action):
    bag: Id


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


class AddTableCounter(Action):
    counter: TableCounter


class EditTableCounter(Action):
    counter: Name
    name: Name | None = None
    count: Tally | None = None
    hidden: bool | None = None


class DeleteTableCounter(Action):
    counter: Name
