"""Which tokens to cut out, and those and the markers as pieces, for playing with real bags."""

from collections.abc import Mapping
from functools import partial

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_ui.printing.cards.card import LINK
from rhun_ui.printing.cards.cutout_art import CutoutArt
from rhun_ui.printing.cards.daggers import dagger_note
from rhun_ui.printing.cards.markers import USUAL_PARTY, markers
from rhun_ui.printing.page.pieces import Cut, Piece, Pieces

DIAMETER = 25.0
SMALLEST_DIAMETER, LARGEST_DIAMETER = 15.0, 50.0

_LEAST_OF_A_KIND = 6


def token_kinds(table: Table) -> dict[str, Token]:
    """All that can be cut out, by id: the catalogue and the Link marker."""
    return {**table.tokens, unused_id(LINK.id, table.tokens): LINK}


def full_set(table: Table) -> dict[str, int]:
    """Enough for every bag as it stands, to turn it all back to Potential, and to gain some of anything."""
    start = table.house_rules.starting_potential
    bags = [max(start, sum(hero.bag.values())) for hero in table.heroes] or [start] * USUAL_PARTY
    counts = {}
    for key, token in token_kinds(table).items():
        held = sum(hero.holds(key) for hero in table.heroes)
        counts[key] = len(bags) if token is LINK else max(_LEAST_OF_A_KIND, held)
    return counts | {POTENTIAL: sum(bags)}


def token_pieces(table: Table, counts: Mapping[str, int], cut: Cut, ink_saving: bool) -> Pieces:
    arts = {
        key: CutoutArt(table.ruleset, token, cut, ink_saving, has_worth=token is not LINK)
        for key, token in token_kinds(table).items()
        if counts.get(key)
    }
    numbers = "".join(
        number for art in arts.values() for number in art.numbers("front") + art.numbers("back")
    )
    return Pieces("Tokens", _pieces(arts, counts), cut, dagger_note(table, numbers))


def marker_pieces(table: Table, counts: Mapping[str, int], cut: Cut, ink_saving: bool) -> Pieces:
    arts = {
        key: CutoutArt(table.ruleset, marker.token, cut, ink_saving, has_worth=False, counts=marker.counts)
        for key, marker in markers(table).items()
    }
    return Pieces("Markers", _pieces(arts, counts), cut)


def _pieces(arts: Mapping[str, CutoutArt], counts: Mapping[str, int]) -> list[Piece]:
    found = []
    for key, art in arts.items():
        piece = Piece(key, partial(art.paint, "front"), partial(art.paint, "back"), art.bleed)
        found += [piece] * counts.get(key, 0)
    return found
