"""Round two-sided tokens and markers to cut out, for playing with real bags."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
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
from rhun_ui.printing.cards.card import LINK, REDRAW_BLUE, emblem
from rhun_ui.printing.page.imposition import Cut, Piece, place_on_sheets
from rhun_ui.printing.page.ink import INK, PARCHMENT, WHITE, blend, deep, disc, panel, square
from rhun_ui.printing.page.paper import MOST_OF_A_KIND, Printout
from rhun_ui.printing.page.text import CENTRE, SMALLEST, Style, fitted, write

DIAMETER = 25.0
SMALLEST_DIAMETER, LARGEST_DIAMETER = 15.0, 50.0
MARKERS = {"redraw": emblem("Redraw", REDRAW_BLUE, "star"), "seedling": emblem("Seedling", "#5d5a2a", "leaf")}

_USUAL_PARTY = 4  # for a table that has none yet
_LEAST_OF_A_KIND = 6
_SEEDLINGS_A_HERO = 3
_BLEED = 1.0  # how far a back's colour runs on past the cut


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


def sheets(
    title: str, kinds: Mapping[str, Token], counts: Mapping[str, int], diameter: float, setup: PrintSetup
) -> Printout:
    pieces = []
    for key, token in kinds.items():
        paint = _Cutout(token, diameter, setup.ink_saving).paint
        pieces += [Piece(partial(paint, "front"), partial(paint, "back"))] * counts.get(key, 0)
    return place_on_sheets(title, pieces, Cut(QSizeF(diameter, diameter), gap=2 * _BLEED + 0.6), setup)


@dataclass(frozen=True)
class _Cutout:
    token: Token
    diameter: float
    ink_saving: bool

    def paint(self, face: Face, painter: QPainter) -> None:
        token = self.token
        box = QRectF(0, 0, self.diameter, self.diameter)
        if face == "back" and not self.ink_saving:  # the scissors follow the front, and may miss this edge
            disc(painter, box.center(), self.diameter / 2 + _BLEED, blend(token.colour, "#000000", 0.62))
        paint_token(painter, box, token, face, self.ink_saving)
        if self.diameter >= DIAMETER:  # on a smaller token a legible name would cover the glyph
            self._paint_name(painter, token.side_name(face))
        if face == "back" and token.corrupts:  # in grey, only this tells one Thread's back from another's
            self._paint_name(painter, token.name, above=True)
        if token is not LINK and token not in MARKERS.values():
            self._paint_worths(painter, box.center(), face)

    def _paint_worths(self, painter: QPainter, middle: QPointF, face: Face) -> None:
        """As on its card: the plain worth on white, and on the right its worth with its own Pathway."""
        scale = max(self.diameter / DIAMETER, 0.84)
        radius = 2.2 * scale
        accent = deep(self.token.colour)
        worths = dict.fromkeys(self.token.versatility(each, face) for each in (None, *self.token.pathways))
        for side, worth in zip((-1, 1), worths, strict=False):
            centre = middle + QPointF(side * (self.diameter * 0.47 - radius), 0)
            solid = side > 0 and not self.ink_saving
            disc(painter, centre, radius, accent if solid else WHITE, WHITE if solid else accent, 0.25)
            figure = Style(8.5 * scale, WHITE if solid else INK, bold=True, align=CENTRE)
            write(painter, square(centre, 2 * radius), str(worth).replace("-", "−"), figure)

    def _paint_name(self, painter: QPainter, name: str, above: bool = False) -> None:
        radius = self.diameter / 2
        style = Style(SMALLEST * max(1, self.diameter / DIAMETER), INK, align=CENTRE, leading=1.15)
        from_middle = min(self.diameter * 0.26, self.diameter * 0.39 - style.line)
        chord = 2 * math.sqrt(radius**2 - (from_middle + style.line) ** 2)
        text = fitted(name, style, chord - 0.6)
        width = text.longest_line + 1.6
        top = radius - from_middle - style.line if above else radius + from_middle
        plate = QRectF(radius - width / 2, top, width, style.line)
        fill = WHITE if self.ink_saving else PARCHMENT
        panel(painter, plate, fill, deep(self.token.colour), style.line / 2)
        text.paint_in(painter, QRectF(radius - text.width / 2, top, text.width, style.line))
