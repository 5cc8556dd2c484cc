"""A token as it appears in a bag or on the felt."""

from typing import NamedTuple

from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face


class ShownToken(NamedTuple):
    token: Token
    face: Face = "front"
    worth: int | None = None
    copies: int | None = None
    caption: str = ""
    state: str = ""  # said after the name: "spent", "redrawn"
    faded: bool = False
    selected: bool = False
    tag: str = ""  # a short label across the foot of the token
    tag_stressed: bool = False
    text_size: float = 11.5  # the least, for the caption and the badges
    facts: tuple[str, ...] = ()  # for the tooltip

    def spoken(self) -> str:
        face = "Corruption" if self.face == "back" and self.token.corrupts else self.face
        worth = "" if self.worth is None else f"{face}, {self.worth} Versatility"
        count = "" if self.copies is None else f"{self.copies} held"
        chosen = "chosen" if self.selected and self.worth is not None else ""
        return ", ".join(filter(None, (self.token.name, worth, count, self.state, chosen)))
