"""Round two-sided tokens to cut out, for playing with real bags."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import Face
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.imposition import Die, Piece, impose
from rhun_ui.printing.ink import INK, LINK, PARCHMENT, WHITE, blend, deep, disc, panel
from rhun_ui.printing.paper import Printout, Setup
from rhun_ui.printing.text import CENTRE, SMALLEST, Style, fitted

DIAMETER = 25.0
SMALLEST_DIAMETER, LARGEST_DIAMETER = 15.0, 50.0

_SET_HEROES = 4  # for a table that has none yet
_SET_RESERVE = 6
_BLEED = 1.0


def token_kinds(table: Table) -> dict[str, Token]:
    """All that can be cut out, by id: the catalogue and the Link marker."""
    return {**table.tokens, unused_id(LINK.id, table.tokens): LINK}


def full_set(table: Table) -> dict[str, int]:
    """Enough for every bag as it stands, to turn it all back to Potential, and to gain some of anything."""
    start = table.house_rules.starting_potential
    bags = [max(start, sum(hero.bag.values())) for hero in table.heroes] or [start] * _SET_HEROES
    counts = {}
    for key, token in token_kinds(table).items():
        held = sum(hero.holds(key) for hero in table.heroes)
        counts[key] = (
            sum(bags) if key == POTENTIAL else len(bags) if token is LINK else max(_SET_RESERVE, held)
        )
    return counts


def token_sheets(table: Table, counts: Mapping[str, int], diameter: float, setup: Setup) -> Printout:
    pieces = []
    for key, token in token_kinds(table).items():
        side = partial(_paint, token=token, diameter=diameter, ink_saving=setup.ink_saving)
        pieces += [Piece(partial(side, face="front"), partial(side, face="back"))] * counts.get(key, 0)
    return impose("Tokens", pieces, Die(QSizeF(diameter, diameter), gap=2 * _BLEED + 0.6), setup)


def _paint(painter: QPainter, token: Token, face: Face, diameter: float, ink_saving: bool) -> None:
    box = QRectF(0, 0, diameter, diameter)
    if face == "back" and not ink_saving:
        # The scissors follow the front, so the back's edge runs on a little.
        disc(painter, box.center(), diameter / 2 + _BLEED, blend(token.colour, "#000000", 0.62))
    paint_token(painter, box, token, face, ink_saving)
    if diameter >= DIAMETER:  # on a smaller token a legible name would cover the glyph
        corrupt = face == "back" and token.corrupts
        _paint_name(
            painter, box.center(), "Corruption" if corrupt else token.name, token, diameter, ink_saving
        )
        if corrupt:  # in grey, only this tells one Thread's back from another's
            _paint_name(painter, box.center(), token.name, token, diameter, ink_saving, above=True)


def _paint_name(
    painter: QPainter,
    centre: QPointF,
    name: str,
    token: Token,
    diameter: float,
    ink_saving: bool,
    above: bool = False,
) -> None:
    style = Style(SMALLEST * diameter / DIAMETER, INK, align=CENTRE, leading=1.15)
    drop = diameter * 0.26
    chord = 2 * math.sqrt((diameter / 2) ** 2 - (drop + style.line) ** 2)
    text = fitted(name, style, chord - 0.6)
    width = text.used + 1.6
    plate = QRectF(
        centre.x() - width / 2, centre.y() + (-drop - style.line if above else drop), width, style.line
    )
    panel(painter, plate, WHITE if ink_saving else PARCHMENT, deep(token.colour), style.line / 2)
    text.paint_in(painter, QRectF(centre.x() - text.width / 2, plate.top(), text.width, plate.height()))
