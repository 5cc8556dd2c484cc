"""Which tokens and markers to cut out, for playing with real bags."""

from collections.abc import Mapping
from functools import partial

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_ui.printing.cards.card import LINK, REDRAW_BLUE, emblem
from rhun_ui.printing.cards.cutout_art import CutoutArt
from rhun_ui.printing.page.paper import MOST_OF_A_KIND
from rhun_ui.printing.page.pieces import Cut, Piece, Pieces

DIAMETER = 25.0
SMALLEST_DIAMETER, LARGEST_DIAMETER = 15.0, 50.0
MARKERS = {
    "redraw": emblem("Redraw", REDRAW_BLUE, "star"),
    "seedling": emblem("Seedling", "#4a2460", "wither_seedlings"),
}

_USUAL_PARTY = 4  # for a table that has none yet
_LEAST_OF_A_KIND = 6
_SEEDLINGS_A_HERO = 3


def token_kinds(table: Table) -> dict[str, Token]:
    """All that can be cut out, by id: the catalogue and the Link marker."""
    return {**table.tokens, unused_id(LINK.id, table.tokens): LINK}


def full_set(table: Table) -> dict[str, int]:
    """Enough for every bag as it stands, to turn it all back to Potential, and to gain some of anything."""
    start = table.house_rules.starting_potential
    bags = [max(start, sum(hero.bag.values())) for hero in table.heroes] or [start] * _USUAL_PARTY
    counts = {}
    for key, token in token_kinds(table).items():
        held = sum(hero.holds(key) for hero in table.heroes)
        counts[key] = len(bags) if token is LINK else max(_LEAST_OF_A_KIND, held)
    return counts | {POTENTIAL: sum(bags)}


def markers(table: Table) -> dict[str, int]:
    """A Redraw for each that the heroes can hold, and some Seedlings for each hero."""
    heroes = table.heroes or (Hero(name="Anyone"),) * _USUAL_PARTY
    seedlings = sum(max(_SEEDLINGS_A_HERO, hero.counters["wither_seedlings"]) for hero in heroes)
    redraws = sum(hero.conviction for hero in heroes)
    return {"redraw": min(redraws, MOST_OF_A_KIND), "seedling": min(seedlings, MOST_OF_A_KIND)}


def pieces(
    title: str,
    ruleset: Ruleset,
    kinds: Mapping[str, Token],
    counts: Mapping[str, int],
    cut: Cut,
    ink_saving: bool,
) -> Pieces:
    found = []
    for key, token in kinds.items():
        is_marker = token is LINK or token in MARKERS.values()
        art = CutoutArt(ruleset, token, cut, ink_saving, has_worth=not is_marker)
        found += [
            Piece(key, partial(art.paint, "front"), partial(art.paint, "back"), art.bleed)
        ] * counts.get(key, 0)
    return Pieces(title, found, cut)
