"""The parts of a hero's sheet that hold numbers, with room for a pencil. Without a hero they are blank."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_desktop.model.words import SENSES, TRAININGS, Capability
from rhun_desktop.rules.reserve import fatigue_cost, gain_cost
from rhun_desktop.text import statements as say
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.cards.daggers import RULING, change_dagger, short_worth
from rhun_ui.printing.page.blocks import Block, side_by_side, stacked
from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, PARCHMENT, WHITE, hairline, panel, pips, tick_box
from rhun_ui.printing.page.text import CENTRE, Style, fitted, write
from rhun_ui.printing.sheets.stationery import BODY, SMALL, STRONG, heading

_BOX_HEIGHT = 14.5
_GAP = 2.4
_PER_ROW = 5
_ROW = 7.2
_MOST_PIPS = 8


def boxes(table: Table, hero: Hero | None, width: float, ink_saving: bool) -> Iterator[Block]:
    pitch = (width + _GAP) / _PER_ROW
    box = partial(_box, width=pitch - _GAP, ink_saving=ink_saving)
    link = box("Link", "")

    def paint_link(painter: QPainter) -> None:
        link.paint(painter)
        tick_box(painter, 2.4, _GAP + 9.4, bool(hero and hero.link), 4.6)
        write(painter, QRectF(8.6, _GAP + 6, pitch - _GAP - 9.6, 7), "until a Major Time resolves", SMALL)

    as_pips = hero and 0 < hero.conviction <= _MOST_PIPS
    redraws = box("Redraws", f"{hero.redraws} of {hero.conviction}" if hero and not as_pips else "")

    def paint_redraws(painter: QPainter) -> None:
        redraws.paint(painter)
        if hero and as_pips:
            step = min(6.4, (pitch - _GAP - 3) / hero.conviction)
            pips(painter, 1.5, _GAP + 9.4, hero.redraws, hero.conviction, step)

    cells = [
        box("Conviction", str(hero.conviction) if hero else ""),
        box("Composure", str(hero.composure) if hero else ""),
        Block(redraws.height, paint_redraws),
        Block(link.height, paint_link),
        box("Tokens in all", str(sum(hero.bag.values())) if hero else ""),
        *(box(name, str(hero.counters.get(key, 0)) if hero else "") for key, name in table.counters.items()),
    ]
    for first in range(0, len(cells), _PER_ROW):
        yield side_by_side(cells[first : first + _PER_ROW], pitch)


def _box(label: str, value: str, width: float, ink_saving: bool) -> Block:
    caption = fitted(label, Style(8, BRONZE, bold=True, leading=1.1), width - 4.4)
    if not caption.whole:
        caption = fitted(label, caption.style, width - 4.4, 9)
    extra = caption.height - caption.style.line

    def paint(painter: QPainter) -> None:
        fill = WHITE if ink_saving else PARCHMENT
        panel(painter, QRectF(0, _GAP, width, _BOX_HEIGHT + extra), fill, HAIRLINE, 1.6)
        caption.paint(painter, 2.2, _GAP + 1.4)
        write(painter, QRectF(2.2, _GAP + 5.6 + extra, width - 4.4, 7.6), value, Style(15, INK, bold=True))

    return Block(_GAP + _BOX_HEIGHT + extra, paint)


def training(table: Table, hero: Hero | None, width: float) -> Block:
    row = partial(_training_row, table.ruleset, hero, width)
    threads = {token.sense: token.name for token in table.tokens.values() if token.sense}
    rows = [
        heading("Training", width, ("Gain Fatigue", width - 18, 18)),
        *(row(pathway, name) for pathway, name in table.ruleset.pathways.items()),
        heading("Senses", width, note=f"Tick for access. Trained as Threads unless set.{RULING}"),
        *(row(sense, f"{sense.title()} · {threads[sense]}") for sense in SENSES),
    ]
    return stacked(rows)


def _training_row(ruleset: Ruleset, hero: Hero | None, width: float, key: Capability, name: str) -> Block:
    level = hero.trained(key) if hero else "untrained"
    height = (13 * _ROW - 8) / 12  # so that this column ends level with the bag

    def paint(painter: QPainter) -> None:
        indent = 5 if key in SENSES else 0
        if key in SENSES:
            tick_box(painter, 0.1, height / 2, bool(hero and key in hero.senses))
        write(painter, QRectF(indent, 0, 31 - indent, height), name, BODY)
        pips(painter, 32, height / 2, TRAININGS.index(level), len(TRAININGS) - 1, 4.2)
        hairline(painter, height, width)
        if hero:
            write(painter, QRectF(51, 0, width - 69, height), level.title(), SMALL.but(points=8))
            dagger = change_dagger(say.gain_fatigue(ruleset, level).source != "Book")
            cost = f"{fatigue_cost(ruleset, hero, key)}{dagger}"
            write(painter, QRectF(width - 18, 0, 18, height), cost, BODY.but(align=CENTRE))

    return Block(height, paint)


def training_key(ruleset: Ruleset, width: float) -> Block:
    """For a blank sheet: what the circles mean, and what a Gain then costs."""

    def paint(painter: QPainter) -> None:
        step = (width - 22) / len(TRAININGS)
        write(
            painter,
            QRectF(0, 2, 21, 7),
            "Training, and a Gain’s Fatigue",
            SMALL.but(colour=BRONZE, bold=True),
        )
        for rank, level in enumerate(TRAININGS):
            left = 22 + rank * step
            dagger = change_dagger(say.gain_fatigue(ruleset, level).source != "Book")
            pips(painter, left, 5.5, rank, len(TRAININGS) - 1, 2.8)
            words = f"{level.title()} {ruleset.gain_fatigue[level]}{dagger}"
            write(painter, QRectF(left + 12.2, 2, step - 12.4, 7), words, BODY.but(points=8))

    return Block(8.5, paint)


def bag_heading(title: str, width: float) -> Block:
    return heading(title, width, (f"Gain Fatigue{RULING}", width - 39.5, 21), ("Held", width - 18, 18))


def bag(table: Table, hero: Hero | None, width: float, ink_saving: bool) -> Block:
    tokens = [token for token in table.tokens.values() if token.family != "custom"]
    tokens.sort(key=lambda token: token.id != POTENTIAL)
    rows = [token_row(table.ruleset, hero, token, width, ink_saving) for token in tokens]
    return stacked([bag_heading("Hero Bag", width), *rows])


def token_row(ruleset: Ruleset, hero: Hero | None, token: Token, width: float, ink_saving: bool) -> Block:
    held = hero.holds(token.id) if hero else 0
    room = width - 33 - 7.6
    name = fitted(token.name, Style(8.5, INK, bold=True, leading=1.1), room)
    if not name.whole:
        name = fitted(token.name, name.style, room, 6)
    worth = fitted(short_worth(ruleset, token), SMALL.but(leading=1.1), room, 9)
    height = max(_ROW, name.height + worth.height + 1)

    def paint(painter: QPainter) -> None:
        paint_token(painter, QRectF(0, height / 2 - 3.1, 6.2, 6.2), token, outline=ink_saving)
        top = (height - name.height - worth.height) / 2
        name.paint(painter, 7.6, top)
        worth.paint(painter, 7.6, top + name.height)
        if hero and token.reserve:
            cost = gain_cost(ruleset, hero, token)
            write(painter, QRectF(width - 33, 0, 8, height), str(cost), BODY.but(align=CENTRE))
        box = QRectF(width - 18, height / 2 - 2.8, 18, 5.6)
        panel(painter, box, WHITE, HAIRLINE, 1)
        if held:
            write(painter, box.adjusted(1.8, 0, 0, 0), str(held), STRONG.but(points=10.5))
        hairline(painter, height, width - 19.5)

    return Block(height, paint)
