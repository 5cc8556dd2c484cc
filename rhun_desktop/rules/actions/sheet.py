"""Using and changing what is on a hero's sheet."""

from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Abilities, Items
from rhun_desktop.model.fields import (
    Change,
    Count,
    Folded,
    FoldedKeys,
    Id,
    Name,
    Sentence,
    Tally,
    Whole,
    at_most,
)
from rhun_desktop.model.hero import BagCounts, Hero, Traits
from rhun_desktop.model.rows import splits
from rhun_desktop.model.words import (
    Capability,
    Training,
)
from rhun_desktop.rules.actions.base import HeroAction, Liftable

ItemCount = Annotated[int, Field(ge=1, le=limits.ITEM_COUNT), Whole]
SheetList = Annotated[Literal["traits", "abilities", "items"], Folded]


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


class FulfilMotivation(HeroAction):
    tells = "story"

    motivation: Annotated[Literal["original", "group", "ongoing"], Folded]
    next: Sentence = ""


class Train(HeroAction):
    tells = "story"

    capability: Capability
    training: Training


# Each field of a hero is a key, unless play or an action of its own sets it.
_NOT_BY_HAND = {"id", "example", "counters", "left_as", *splits(Hero)["bag"].fields}
_KEYS: dict[str, Any] = {
    name: (Annotated[field.annotation, *field.metadata, Field()] | None, None)
    for name, field in Hero.model_fields.items()
    if name not in _NOT_BY_HAND
}
_EveryField = create_model("_EveryField", __base__=HeroAction, **_KEYS)


class EditHero(_EveryField):  # type: ignore[valid-type, misc]
    # These differ from the sheet's: a Training may be null, and an id that is left out stays so for now.
    training: Annotated[dict[Capability, Training | None], FoldedKeys] | None = None
    traits: Traits | None = None
    abilities: Abilities | None = None
    items: Items | None = None


class _OnList(HeroAction):
    list: SheetList


class AddEntry(_OnList):
    entry: dict[str, Any]

    @property
    def brings_data(self) -> bool:
        return True


class EditEntry(_OnList):
    entry: Name
    changes: dict[str, Any]

    @property
    def brings_data(self) -> bool:
        return True


class MoveEntry(_OnList):
    entry: Name
    position: Count


class DeleteEntry(_OnList):
    entry: Name


class SetCounter(HeroAction):
    counter: Id
    value: Tally


class SetBag(HeroAction):
    bag: BagCounts


class ConfirmSwaps(HeroAction):
    pass
