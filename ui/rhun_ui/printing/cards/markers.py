"""Markers, which lie on the table and never go into a bag: Redraws, counters and time."""

from typing import NamedTuple

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import COUNTERS
from rhun_ui.art.abilities import NEUTRAL_GLYPHS
from rhun_ui.art.portraits import TINTS
from rhun_ui.printing.cards.card import REDRAW_BLUE, TIME, emblem
from rhun_ui.printing.page.paper import MOST_OF_A_KIND

USUAL_PARTY = 4  # for a table that has none yet

_TIME_TRACKS = 4  # on the time track's page, each with a marker
# Each counter's colour, and how many a hero gets.
_COUNTERS = {
    "fatigue": ("#a8701c", 4),
    "wear": ("#62636b", 2),
    "impact": ("#a33a2a", 2),
    "exertion": ("#4f6b35", 2),
}
_SEEDLINGS_A_HERO, _OTHERS_A_HERO = 3, 2


class Marker(NamedTuple):
    token: Token
    usual: int  # how many are in a set
    counts: bool = False  # its back stands for several


def markers(table: Table) -> dict[str, Marker]:
    """By id. There is a Redraw for each that the heroes can hold."""
    heroes = table.heroes or (Hero(name="Anyone"),) * USUAL_PARTY

    def counter(name: str, colour: str, glyph: str, each: int) -> Marker:
        return Marker(emblem(name, colour, glyph), each * len(heroes), counts=True)

    redraws = min(sum(hero.conviction for hero in heroes), MOST_OF_A_KIND)
    found = {
        "redraw": Marker(emblem("Redraw", REDRAW_BLUE, "star"), redraws),
        "seedling": counter("Seedling", "#4a2460", "wither_seedlings", _SEEDLINGS_A_HERO),
        **{key: counter(COUNTERS[key], colour, key, each) for key, (colour, each) in _COUNTERS.items()},
        "time": Marker(TIME, _TIME_TRACKS),
    }
    for place, own in enumerate(table.custom_counters):
        look = TINTS[place % len(TINTS)], NEUTRAL_GLYPHS[place % len(NEUTRAL_GLYPHS)]
        found[unused_id(own.id, found)] = counter(own.name, *look, _OTHERS_A_HERO)
    return found
