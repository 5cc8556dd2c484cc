"""What a card says, apart from how it is drawn."""

from dataclasses import dataclass
from typing import Literal

from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face


@dataclass(frozen=True)
class Worth:
    """Numbers on medallions, each with a caption."""

    values: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Rule:
    lead: str
    text: str


@dataclass(frozen=True)
class Section:
    """A paragraph under a small heading."""

    heading: str
    text: str


@dataclass(frozen=True)
class Scale:
    """A small table of names and numbers."""

    heading: tuple[str, str]
    rows: tuple[tuple[str, int], ...]


Part = Worth | Rule | Section | Scale


@dataclass(frozen=True)
class Side:
    # "token": art above the text. "rules": mostly text. "poster": all art, with a caption.
    form: Literal["token", "rules", "poster"]
    token: Token
    title: str
    subtitle: str
    parts: tuple[Part, ...]
    footnote: str = ""
    face: Face = "front"


@dataclass(frozen=True)
class Card:
    front: Side
    back: Side
