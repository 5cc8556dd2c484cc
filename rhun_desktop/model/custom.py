"""Tokens and counters that a table defines for itself."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Folded, Id, OneLine, Saved, ShortName, Worth, at_most
from rhun_desktop.model.terms import PATHWAYS, TRIGGERS, Pathway, Trigger
from rhun_desktop.model.tokens import Expiry, Token

_Glyph = Literal[
    "star", "flame", "moon", "sword", "shield", "crown", "key", "skull", "leaf", "gem", "bolt", "heart"
]
Glyph = Annotated[_Glyph, Folded]
GLYPHS: tuple[Glyph, ...] = get_args(_Glyph)


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-f]{6}", text):
        raise ValueError("must be a colour such as #3a7bd5")
    return text


def _each_once(pathways: tuple[Pathway, ...]) -> tuple[Pathway, ...]:
    return tuple(pathway for pathway in PATHWAYS if pathway in pathways)


class CustomToken(Saved):
    id: Id
    name: ShortName
    colour: Annotated[str, Folded, AfterValidator(_colour)] = "#4f7f9f"
    glyph: Glyph = "star"
    reserve: bool = True
    worth: Worth = 1
    pathways: Annotated[tuple[Pathway, ...], at_most(20), AfterValidator(_each_once)] = ()
    pathway_worth: Worth = 2
    back_worth: Worth | None = None
    expires: Trigger | None = None
    loses: Annotated[Literal["all", "one"], Folded] = "all"
    text: Annotated[str, Field(max_length=limits.TOKEN_TEXT), OneLine] = ""

    def as_token(self) -> Token:
        expiry = None
        if self.expires:
            advice = f"{TRIGGERS[self.expires]}: lose {'all' if self.loses == 'all' else 1}"
            expiry = Expiry((self.expires,), self.loses == "all", advice)
        return Token(
            id=self.id,
            name=self.name,
            family="custom",
            colour=self.colour,
            glyph=self.glyph,
            use=self.text,
            pathways=self.pathways,
            expiry=expiry,
            back="same" if self.back_worth is None else "plain",
            reserve=self.reserve,
            worth=self.worth,
            pathway_worth=self.pathway_worth,
            back_worth=self.back_worth,
        )


class CustomCounter(Saved):
    id: Id
    name: ShortName
