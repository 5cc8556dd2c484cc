"""A card for each of a hero's abilities. A long text runs on to the back, and then to another card."""

import zlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rhun_desktop import Refusal
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import slug
from rhun_desktop.model.grammar import how_many_times, listed, signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules.abilities import any_costs
from rhun_desktop.rules.differences import counter_changes
from rhun_ui.art.abilities import NEUTRAL_GLYPHS, ability_look
from rhun_ui.printing.cards import card_art
from rhun_ui.printing.cards.card import Blanks, Card, CardPart, Coins, Paragraph, Side, emblem
from rhun_ui.printing.page.ink import BRONZE
from rhun_ui.printing.page.pieces import Pieces
from rhun_ui.printing.page.text import dotted

# By the kinds that the book names.
_KIND_GLYPHS = {
    "keyword": "sword",
    "threadcraft": "moon",
    "channel": "bolt",
    "invocation": "flame",
    "devotion": "heart",
}
BLANK = emblem("Ability", BRONZE, "gem")
_USED_GREY = "#55535a"
_MOST_COINS = 7


def ability_pieces(table: Table, heroes: Sequence[Hero], copies: int, ink_saving: bool) -> Pieces:
    cards = [
        (slug(f"{hero.name[:12]} {ability.name}") or "ability", card, copies)
        for hero in heroes
        for ability in hero.abilities
        for card in _cards(table.ruleset, hero, ability)
    ]
    if not cards:
        raise Refusal("There are no abilities to print. Enter them on a hero’s Sheet.")
    return card_art.card_pieces("Ability cards", cards, ink_saving)


def blank_pieces(count: int, ink_saving: bool) -> Pieces:
    """Ability cards to fill in by hand."""
    blanks = Blanks(("Name", "Hero", "Cost", "Limit", "Effect", "", "", ""))
    front = Side("rules", BLANK, BLANK.name, "Turn it over when used up", (blanks,), is_ability=True)
    back = _used(replace(front, subtitle=""), "it can be used again")
    return card_art.card_pieces("Blank ability cards", [("ability", Card(front, back), count)], ink_saving)


def _emblem(ruleset: Ruleset, ability: Ability) -> Token:
    """As on the Sheet: the token that it spends, or else a colour that follows from its name."""
    token, ground = ability_look(ruleset, ability)
    if token:
        return emblem(ability.name, token.colour, token.glyph)
    any_glyph = NEUTRAL_GLYPHS[zlib.adler32(ability.name.encode()) % len(NEUTRAL_GLYPHS)]
    return emblem(ability.name, ground, _KIND_GLYPHS.get(ability.kind.casefold(), any_glyph))


def _cards(ruleset: Ruleset, hero: Hero, ability: Ability) -> list[Card]:
    footnote = "Our example, not from the book" if ability.example else ""
    terms = tuple(_terms(ruleset, ability))
    subtitle = dotted(ability.kind, hero.name)
    index = _KIND_GLYPHS.get(ability.kind.casefold(), "")
    token = _emblem(ruleset, ability)
    first = Side("token", token, ability.name, subtitle, terms, footnote, is_ability=True, index=index)
    lines = [line for line in ability.text.splitlines() if line.strip()]
    sides = list(_run_on(first, "\N{LINE SEPARATOR}".join(lines)))
    if len(sides) % 2:
        sides.append(_back(first, ability))
    return [Card(front, back) for front, back in zip(sides[::2], sides[1::2], strict=True)]


def _back(front: Side, ability: Ability) -> Side:
    if not ability.once_per or ability.passive:
        return replace(front, form="poster", parts=())
    return _used(front, f"the next {ability.once_per.title()}")


def _used(front: Side, until: str) -> Side:
    advice = Paragraph("", f"Keep this side up until {until}.")
    grey = front.token._replace(colour=_USED_GREY)
    return replace(front, form="poster", token=grey, parts=(advice,), stamp="USED")


def _terms(ruleset: Ruleset, ability: Ability) -> Iterator[CardPart]:
    spends = [f"{count} {ruleset.tokens[token].name}" for token, count in ability.spends.items()]
    if 0 < sum(ability.spends.values()) <= _MOST_COINS and not ability.passive:
        yield Coins(tuple(ruleset.tokens[token] for token in Counter(ability.spends).elements()))
    if ability.passive:
        yield Paragraph("Always on.", "")
    else:
        yield Paragraph("Cost:", f"{listed([*spends, *any_costs(ability)]) or 'no Reserve'}.")
    changes = [f"{signed(ability.bonus)} Versatility"] if ability.bonus else []
    changes += counter_changes(ruleset, ability)
    if changes:
        yield Paragraph("Effect:", f"{listed(changes)}.")
    if ability.pathways:
        yield Paragraph("Only with", f"{listed(map(ruleset.name_of, ability.pathways), 'or')}.")
    if ability.once_per and not ability.passive:
        often = f"{how_many_times(ability.uses)} a {ability.once_per.title()}"
        yield Paragraph(f"{often[0].upper()}{often[1:]}.", "")


def _run_on(side: Side, text: str) -> Iterator[Side]:
    """`side` with as much of the text as it has room for, then more sides for the rest."""

    def saying(words: str) -> Side:
        return replace(side, parts=(*side.parts, Paragraph("", words))) if words else side

    if not text or card_art.has_room(saying(text)):
        yield saying(text)
        return
    ends = range(1, len(text))
    fits = bisect(ends, False, key=lambda end: not card_art.has_room(saying(text[:end] + " …")))
    last_space = text.rfind(" ", 0, fits + 1)
    end = last_space if last_space > fits / 2 else fits
    if not side.parts:
        end = max(end, 1)  # or the text would never run out
    yield saying(text[:end] + " …")
    yield from _run_on(replace(side, form="rules", subtitle="Continued", parts=()), text[end:].lstrip())
