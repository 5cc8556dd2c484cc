"""Tokens, counters and Pathways that a table defines for itself, and its changes to the book's tokens."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, model_serializer

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Folded, Id, OneLine, Saved, ShortName, Worth, at_most, in_order
from rhun_desktop.model.tokens import Expiry, Token
from rhun_desktop.model.words import PATHWAYS, TRIGGERS, Loses, Pathway, Trigger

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
    return tuple(in_order(dict.fromkeys(pathways), PATHWAYS))


def _in_their_order(triggers: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    return tuple(trigger for trigger in TRIGGERS if trigger in triggers)


def _expiry(triggers: tuple[Trigger, ...], lose_all: bool) -> Expiry:
    when = "; ".join(TRIGGERS[each][0].lower() + TRIGGERS[each][1:] for each in triggers)
    return Expiry(triggers, lose_all, f"Lose {'all' if lose_all else 1}: {when}")


EXPIRY_KEYS = {"expires", "loses"}
Pathways = Annotated[tuple[Pathway, ...], at_most(20), AfterValidator(_each_once)]


class CustomToken(Saved):
    id: Id
    name: ShortName
    colour: Annotated[str, Folded, AfterValidator(_colour)] = "#4f7f9f"
    glyph: Glyph = "star"
    reserve: bool = True
    worth: Worth = 1
    pathways: Pathways = ()
    pathway_worth: Worth = 2
    back_worth: Worth | None = None
    expires: Trigger | None = None
    loses: Loses = "all"
    text: Annotated[str, Field(max_length=limits.TOKEN_TEXT), OneLine] = ""
    hidden: bool = False  # from the players. It is no part of the definition

    def as_token(self) -> Token:
        return Token(
            id=self.id,
            name=self.name,
            family="custom",
            colour=self.colour,
            glyph=self.glyph,
            use=self.text,
            pathways=self.pathways,
            expiry=_expiry((self.expires,), self.loses == "all") if self.expires else None,
            back="same" if self.back_worth is None else "plain",
            reserve=self.reserve,
            worth=self.worth,
            pathway_worth=self.pathway_worth,
            back_worth=self.back_worth,
        )


class CustomCounter(Saved):
    id: Id
    name: ShortName


class CustomPathway(Saved):
    id: Id
    name: ShortName


class TokenChange(Saved):
    """What a table plays differently about one of the book's tokens. A key that is left out is the book's."""

    worth: Worth | None = None
    pathway_worth: Worth | None = None
    pathways: Pathways | None = None
    expires: Annotated[tuple[Trigger, ...], at_most(20), AfterValidator(_in_their_order)] | None = None
    loses: Loses | None = None

    @model_serializer(mode="wrap")
    def _only_what_is_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {
            key: value for key, value in dump(self).items() if value is not None or key not in self.__dict__
        }

    @classmethod
    def whole(cls, token: Token) -> Self:
        """Every key, with the value that `token` has for it."""
        expires = token.expiry.triggers if token.expiry else ()
        loses: Loses = "one" if token.expiry and not token.expiry.lose_all else "all"
        return cls(
            worth=token.worth,
            pathway_worth=token.pathway_worth,
            pathways=token.pathways,
            expires=expires,
            loses=loses,
        )

    def departures(self, book: Token) -> dict[str, Any]:
        """The keys given that differ from the book's."""
        usual = self.whole(book).__dict__
        return {key: value for key, value in self.__dict__.items() if value not in (None, usual[key])}

    def applied_to(self, book: Token) -> Token:
        changes = self.departures(book)
        token = book._replace(
            changed=frozenset(changes), **{key: changes[key] for key in changes.keys() - EXPIRY_KEYS}
        )
        usual = book.expiry
        if not usual or EXPIRY_KEYS.isdisjoint(changes):
            return token
        now = self.whole(book).but(**changes)
        if not now.expires:
            return token._replace(expiry=None)
        # The book's exception goes with the book's own triggers.
        regardless = tuple(
            each for each in now.expires if each in usual.regardless or each not in usual.triggers
        )
        expiry = _expiry(now.expires, now.loses == "all")
        if regardless != now.expires:
            expiry = expiry._replace(
                exception=usual.exception, regardless=regardless, spared_by_spending=usual.spared_by_spending
            )
        return token._replace(expiry=expiry)
