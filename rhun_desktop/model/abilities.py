"""What a player enters for their hero: abilities and gear. The app only keeps the books for them."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Bonus,
    Change,
    Counts,
    FoldedKeys,
    Id,
    Lines,
    Name,
    NamedOnce,
    OptionalName,
    Remark,
    Saved,
    Sentence,
    Whole,
    at_most,
)
from rhun_desktop.model.terms import OncePer

# The book names these as what Reserve is spent on.
ABILITY_KINDS = ("Ability", "Keyword", "Threadcraft", "Channel", "Invocation", "Devotion")


def _few(amounts: dict[str, int]) -> dict[str, int]:
    given = {key: amount for key, amount in amounts.items() if amount}
    if len(given) > limits.ABILITY_COSTS:
        raise ValueError(f"has {len(given)} entries; the limit is {limits.ABILITY_COSTS}")
    return given


class Ability(Saved):
    name: Name
    kind: OptionalName = ""
    text: Annotated[str, Field(max_length=limits.ABILITY_TEXT), Lines] = ""
    spends: Annotated[Counts, AfterValidator(_few)] = Field(default_factory=dict)
    counters: Annotated[dict[Id, Change], FoldedKeys, AfterValidator(_few)] = Field(default_factory=dict)
    bonus: Bonus = 0
    once_per: OncePer | None = None
    used: bool = False
    example: bool = False  # ours, from the sample table


class Item(Saved):
    name: Name
    count: Annotated[int, Field(ge=1, le=limits.ITEM_COUNT), Whole] = 1
    preparation: bool = False
    note: Remark = ""
    prepared_as: Sentence = ""  # the preparation's own words, where its name had to differ


Abilities = Annotated[tuple[Ability, ...], at_most(limits.ABILITIES), NamedOnce]
Items = Annotated[tuple[Item, ...], at_most(limits.ITEMS), NamedOnce]
