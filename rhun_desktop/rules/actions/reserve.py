"""Gains, Links and spending."""

from rhun_desktop.model.fields import (
    Count,
    Id,
    Remark,
    Sentence,
)
from rhun_desktop.model.words import (
    Capability,
)
from rhun_desktop.rules.actions.base import HeroAction, Liftable


class Gain(Liftable):
    token: Id
    capability: Capability | None = None


class Prepare(Liftable):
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


class NoteReserve(HeroAction):
    token: Id
    note: Remark
