"""Round two-sided tokens and markers to cut out, for playing with real bags."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import Face
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_ui.art.tokens import paint_token
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page.imposition import Die, Piece, impose
from rhun_ui.printing.page.ink import (
    INK,
    LINK,
    PARCHMENT,
    REDRAW_BLUE,
    WHITE,
    blend,
    deep,
    disc,
    emblem,
    panel,
    square,
)
from rhun_ui.printing.page.paper import MOST_OF_A_KIND, Printout
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, fitted, write

DIAMETER = 25.0
SMALLEST_DIAMETER, LARGEST_DIAMETER = 15.0, 50.0
MARKERS = {"redraw": emblem("Redraw", REDRAW_BLUE, "star"), "seedling": emblem("Seedling", "#5d5a2a", "leaf")}

_SET_HEROES = 4  # for a table that has none yet
_SET_RESERVE = 6
_SET_SEEDLINGS = 3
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


def markers(table: Table) -> dict[str, int]:
    """A Redraw for each that the heroes can hold, and some Seedlings for each hero."""
    heroes = table.heroes or (Hero(name="Anyone"),) * _SET_HEROES
    seedlings = sum(max(_SET_SEEDLINGS, hero.counters["wither_seedlings"]) for hero in heroes)
    counts = (sum(hero.conviction for hero in heroes), seedlings)
    return {key: min(count, MOST_OF_A_KIND) for key, count in zip(MARKERS, counts, strict=True)}


def sheets(
    title: str, kinds: Mapping[str, Token], counts: Mapping[str, int], diameter: float, setup: PrintSetup
) -> Printout:
    pieces = []
    for key, token in kinds.items():
        side = partial(_paint, token=token, diameter=diameter, ink_saving=setup.ink_saving)
        pieces += [Piece(partial(side, face="front"), partial(side, face="back"))] * counts.get(key, 0)
    return impose(title, pieces, Die(QSizeF(diameter, diameter), gap=2 * _BLEED + 0.6), setup)


def _paint(painter: QPainter, token: Token, face: Face, diameter: float, ink_saving: bool) -> None:
    box = QRectF(0, 0, diameter, diameter)
    if face == "back" and not ink_saving:
        # The scissors follow the front, so the back's edge runs on a little.
        disc(painter, box.center(), diameter / 2 + _BLEED, blend(token.colour, "#000000", 0.62))
    paint_token(painter, box, token, face, ink_saving)
    corrupt = face == "back" and token.corrupts
    named = partial(_paint_name, painter, box.center(), token=token, diameter=diameter, ink_saving=ink_saving)
    if diameter >= DIAMETER:  # on a smaller token a legible name would cover the glyph
        named(token.side_name(face))
    if corrupt:  # in grey, only this tells one Thread's back from another's
        named(token.name, above=True)
    if token is not LINK and token not in MARKERS.values():
        _paint_worth(painter, box, token, face, ink_saving)


def _paint_worth(painter: QPainter, box: QRectF, token: Token, face: Face, ink_saving: bool) -> None:
    """As on its card: the plain worth on white, and on the right its worth with its own Pathway."""
    scale = max(box.width() / DIAMETER, 0.84)
    radius = 2.2 * scale
    accent = deep(token.colour)
    worths = dict.fromkeys(token.versatility(pathway, face) for pathway in (None, *token.pathways))
    for side, worth in zip((-1, 1), worths, strict=False):
        centre = box.center() + QPointF(side * (box.width() * 0.47 - radius), 0)
        solid = side > 0 and not ink_saving
        disc(painter, centre, radius, accent if solid else WHITE, WHITE if solid else accent, 0.25)
        figure = Style(8.5 * scale, WHITE if solid else INK, bold=True, align=CENTRE)
        write(painter, square(centre, 2 * radius), str(worth).replace("-", "−"), figure)


def _paint_name(
    painter: QPainter,
    centre: QPointF,
    name: str,
    token: Token,
    diameter: float,
    ink_saving: bool,
    above: bool = False,
) -> None:
    style = Style(SMALLEST * max(1, diameter / DIAMETER), INK, align=CENTRE, leading=1.15)
    drop = min(diameter * 0.26, diameter * 0.39 - style.line)
    chord = 2 * math.sqrt((diameter / 2) ** 2 - (drop + style.line) ** 2)
    text = fitted(name, style, chord - 0.6)
    width = text.used + 1.6
    plate = QRectF(
        centre.x() - width / 2, centre.y() + (-drop - style.line if above else drop), width, style.line
    )
    panel(painter, plate, WHITE if ink_saving else PARCHMENT, deep(token.colour), style.line / 2)
    text.paint_in(painter, QRectF(centre.x() - text.width / 2, plate.top(), text.width, plate.height()))
