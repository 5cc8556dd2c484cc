"""The rulings that a table can change, and the catalogue of tokens that follows from them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.fields import Count, Counts, FoldedKeys, Key, Saved, Small, Supply, Worth
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, RESERVE, Token
from rhun_desktop.model.words import TRAININGS, Training

Catalogue = Mapping[str, Token]


def _for_each_training(given: dict[Training, int]) -> dict[Training, int]:
    return {training: given.get(training, 1) for training in TRAININGS}


def _other_kinds(given: dict[str, str]) -> dict[str, str]:
    return {token: kind for token, kind in given.items() if kind != POTENTIAL}


class HouseRules(Saved):
    potential_worth: Worth = 0
    corruption_worth: Worth = 0
    plain_back_worth: Worth | None = None
    random_face: bool = False
    potential_for: Annotated[dict[Key, Key], FoldedKeys, AfterValidator(_other_kinds)] = Field(
        default_factory=dict
    )
    reserve_limit: Counts = Field(default_factory=dict)
    spent_leaves_bag: bool = False
    starting_potential: Count = 10
    starting_conviction: Small = 3
    redraw_supply: Supply | None = 12
    all_awards_use_supply: bool = False
    replaced_goes_back: bool = False
    redraw_mastery: Annotated[dict[Training, Small], FoldedKeys, AfterValidator(_for_each_training)] = Field(
        default_factory=lambda: _for_each_training({})
    )
    major_time_ends_scene: bool = False
    minor_time_carries: bool = False
    rest_counts_as_time: bool = True

    def potential_kind(self, token: str) -> str:
        """The token that a Gain of `token` uses up, and that it returns to."""
        return self.potential_for.get(token, POTENTIAL)

    @property
    def potential_kinds(self) -> set[str]:
        return {POTENTIAL, *self.potential_for.values()}


@lru_cache(maxsize=16)
def catalogue(
    potential: int, corruption: int, plain: int | None, custom: tuple[CustomToken, ...]
) -> Catalogue:
    """Every token by id, in the order in which the app shows them."""
    back_worth = {"same": None, "plain": plain, "corruption": corruption}
    tokens = [
        *(replace(token, back_worth=back_worth[token.back]) for token in RESERVE),
        *(token.as_token() for token in custom),
        replace(BUILT_IN[POTENTIAL], worth=potential),
    ]
    return {token.id: token for token in tokens}
