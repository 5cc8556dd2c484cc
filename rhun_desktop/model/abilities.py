"""What a player enters for their hero: abilities and gear. The app only keeps the books for them."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.custom import Pathways
from rhun_desktop.model.fields import (
    Bonus,
    Change,
    Count,
    Counts,
    FoldedKeys,
    Id,
    Lines,
    Name,
    NamedOnce,
    OptionalName,
    Remark,
    Sentence,
    Whole,
    at_most,
    in_order,
)
from rhun_desktop.model.ids import Entry
from rhun_desktop.model.words import FAMILIES, OncePer, Pathway, ReserveFamily

# The book names these as what Reserve is spent on.
ABILITY_KINDS = ("Ability", "Keyword", "Threadcraft", "Channel", "Invocation", "Devotion")


def _few(amounts: dict[str, int]) -> dict[str, int]:
    given = {key: amount for key, amount in amounts.items() if amount}
    if len(given) > limits.ABILITY_COSTS:
        raise ValueError(f"has {len(given)} entries; the limit is {limits.ABILITY_COSTS}")
    return given


def _by_family(amounts: dict[str, int]) -> dict[str, int]:
    return in_order({family: amount for family, amount in amounts.items() if amount}, FAMILIES)


class Ability(Entry):
    name: Name
    kind: OptionalName = ""
    text: Annotated[str, Field(max_length=limits.ABILITY_TEXT), Lines] = ""
    spends: Annotated[Counts, AfterValidator(_few)] = Field(default_factory=dict)
    counters: Annotated[dict[Id, Change], FoldedKeys, AfterValidator(_few)] = Field(default_factory=dict)
    bonus: Bonus = 0
    once_per: OncePer | None = None
    example: bool = False  # ours, from the sample table
    uses: Annotated[int, Field(ge=1, le=limits.ABILITY_USES), Whole] = 1  # for each `once_per`
    uses_spent: Annotated[int, Field(ge=0, le=limits.ABILITY_USES), Whole] = 0
    pathways: Pathways = ()  # if any, the only ones that it is for
    passive: bool = False  # its bonus always counts, and it is never used
    spends_any: Annotated[dict[ReserveFamily, Count], FoldedKeys, AfterValidator(_by_family)] = Field(
        default_factory=dict
    )

    @property
    def uses_left(self) -> int:
        return max(0, self.uses - self.uses_spent)

    def suits(self, pathway: Pathway) -> bool:
        return not self.pathways or pathway in self.pathways

    def renewed(self) -> Self:
        return self.but(uses_spent=0)


class Item(Entry):
    name: Name
    count: Annotated[int, Field(ge=0, le=limits.ITEM_COUNT), Whole] = 1
    preparation: bool = False
    note: Remark = ""
    prepared_as: Sentence = ""  # the preparation's own words, where its name had to differ


Abilities = Annotated[tuple[Ability, ...], at_most(limits.ABILITIES), NamedOnce]
Items = Annotated[tuple[Item, ...], at_most(limits.ITEMS), NamedOnce]
