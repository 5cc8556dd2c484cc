"""What a card says, apart from how it is drawn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.statements import Statement
from rhun_ui.printing.cards.daggers import RULING, TABLES_CHANGE


def emblem(name: str, colour: str, glyph: str) -> Token:
    """Something drawn like a token that is not in the catalogue."""
    return Token(name.lower(), name, "custom", colour, glyph, "")


GAME = "RHUN"
TIME = emblem("Time", "#3f6b80", "morning")
LINK = emblem("Link", "#2f8069", "link")
REDRAW_BLUE = "#55609c"


@dataclass(frozen=True)
class Medallions:
    """Numbers on medallions, each with a caption."""

    values: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Coins:
    """Small tokens in a row, for a cost."""

    tokens: tuple[Token, ...]


@dataclass(frozen=True)
class Paragraph:
    lead: str  # the opening words, in bold
    text: str


def quoted(first: Statement, *more: Statement) -> Paragraph:
    """Rules as a paragraph, with a dagger after each that is not the book's."""
    daggers = {"Book": "", "This table": TABLES_CHANGE}
    parts = [(first.rest, first.source), *((each.text, each.source) for each in more)]
    return Paragraph(first.lead, " ".join(text + daggers.get(source, RULING) for text, source in parts))


@dataclass(frozen=True)
class CardSection:
    """A paragraph under a small heading."""

    heading: str
    text: str


@dataclass(frozen=True)
class Scale:
    """A small table of names and numbers."""

    heading: tuple[str, str]
    rows: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Blanks:
    """A line for a pencil after each of these words."""

    leads: tuple[str, ...]


CardPart = Medallions | Coins | Paragraph | CardSection | Scale | Blanks


@dataclass(frozen=True)
class Side:
    # "token": art above the text. "rules": mostly text. "poster": mostly art, above a few centred words.
    form: Literal["token", "rules", "poster"]
    token: Token
    title: str
    subtitle: str
    parts: tuple[CardPart, ...]
    footnote: str = ""
    face: Face = "front"
    is_ability: bool = False  # its emblem is a lozenge, so that nobody takes it for a token
    index: str = ""  # the glyph in its corner, if not the token's
    stamp: str = ""  # a word across the art


class Card(NamedTuple):
    front: Side
    back: Side
