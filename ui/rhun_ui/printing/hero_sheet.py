"""A hero's sheet: one page as a rule, and more when there is more to say."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop import Refusal
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.table import Table
from rhun_desktop.text import statements as say
from rhun_ui.printing import hero_numbers
from rhun_ui.printing.blocks import Block, beside, paginated, stacked
from rhun_ui.printing.deck import ruling_note
from rhun_ui.printing.ink import BRONZE, HAIRLINE, INK, line, tick_box
from rhun_ui.printing.paper import Page, Printout, Setup, Stock
from rhun_ui.printing.stationery import BODY, SMALL, STRONG, banner, heading, paint_footer, when, writing_area
from rhun_ui.printing.text import RIGHT, Style, Text, write

_LINE = 6.2  # wide enough for handwriting
_GUTTER = 7.0
_RUNNING_HEAD = 9.0


def hero_sheets(table: Table, heroes: Sequence[Hero], setup: Setup) -> Printout:
    if not heroes:
        raise Refusal("This table has no hero to print a sheet for.")
    stock = Stock(setup.paper)
    area = writing_area(stock)
    pages: list[Page] = []
    for hero in heroes:
        blocks = list(_blocks(table, hero, area.width(), setup.ink_saving))
        shares = paginated(blocks, area.height(), area.height() - _RUNNING_HEAD)
        if not hero.notes.strip() and shares[-1][0] is blocks[-2]:
            shares.pop()  # an empty Notes section is not worth a page of its own
        for number, share in enumerate(shares, 1):
            pages.append(partial(_paint_page, table, hero, area, share, number, len(shares)))
    return Printout(heroes[0].name if len(heroes) == 1 else table.title, stock, pages)


def _paint_page(
    table: Table, hero: Hero, area: QRectF, blocks: list[Block], number: int, pages: int, painter: QPainter
) -> None:
    width, y = area.width(), area.top()
    if number > 1:
        write(painter, QRectF(area.left(), y, width, 7), hero.name, Style(14, INK, bold=True, display=True))
        line(painter, area.left(), y + 8, area.right(), y + 8, BRONZE, 0.3)
        y += _RUNNING_HEAD
    column = stacked(blocks)
    column.paint_at(painter, area.left(), y)
    if number == pages:
        y += column.height
        while (y := y + _LINE) <= area.bottom():
            line(painter, area.left(), y, area.right(), y, HAIRLINE, 0.15)
    paint_footer(painter, area, ruling_note(table) if number == 1 else "", f"Page {number} of {pages}")


def _blocks(table: Table, hero: Hero, width: float, ink_saving: bool) -> Iterator[Block]:
    half = (width - _GUTTER) / 2
    subtitle = " · ".join(filter(None, (table.name, when(table))))
    yield banner(hero.name, subtitle, width, ink_saving, hero)
    yield from hero_numbers.boxes(table, hero, width, ink_saving)
    tokens = table.tokens.values()
    bag = hero_numbers.bag(table, hero, half, ink_saving)
    yield beside([hero_numbers.training(table, hero, half), bag], half + _GUTTER)
    if custom := [token for token in tokens if token.family == "custom"]:
        titles = [hero_numbers.bag_heading(title, half) for title in ("Custom tokens", "")[: len(custom)]]
        yield Block(titles[0].height, beside(titles, half + _GUTTER).paint, keep_with_next=True)
        yield from _in_pairs(
            [hero_numbers.token_row(table.ruleset, hero, token, half, ink_saving) for token in custom], half
        )
    yield heading("Traits", width, note=f"{say.TRAIT.text} Tick it then.")
    # At least one line is left blank for a Trait yet to come.
    traits = [*hero.traits, *[None] * (2 - len(hero.traits) % 2)]
    yield from _in_pairs([_trait(trait, half) for trait in traits], half)
    yield heading("Motivations", width)
    motivations = hero.motivations
    yield from _ruled(motivations.original, width, "Original")
    yield from _ruled(motivations.group, width, "Group")
    yield from _ruled(motivations.ongoing, width, "Ongoing")
    yield heading("Notes", width)
    # One blank line parts paragraphs; a thousand would only waste paper.
    for words in re.sub(r"\n\s*\n", "\n\n", hero.notes.strip()).split("\n"):
        yield from _ruled(words, width)


def _in_pairs(blocks: list[Block], half: float) -> Iterator[Block]:
    for first in range(0, len(blocks), 2):
        yield beside(blocks[first : first + 2], half + _GUTTER)


def _trait(trait: Trait | None, width: float) -> Block:
    words = " · ".join(filter(None, (trait.name, trait.bonus))) if trait else ""
    text = Text(words, BODY, width - 11)
    height = text.height + _LINE - BODY.line

    def paint(painter: QPainter) -> None:
        text.paint(painter, 0, _LINE - BODY.line - 0.4)
        if trait and trait.redraw:
            write(painter, QRectF(width - 10, 1.8, 5, 4), "R", STRONG.but(colour=BRONZE, align=RIGHT))
            tick_box(painter, width - 3.4, 3.8, trait.used)
        line(painter, 0, height, width, height, HAIRLINE, 0.15)

    return Block(height, paint)


def _ruled(words: str, width: float, label: str = "") -> Iterator[Block]:
    """A block for each line, so that a page can end anywhere."""
    indent = 17 if label else 0
    text = Text(words, BODY, width - indent)

    def paint(number: int, painter: QPainter) -> None:
        top = _LINE - BODY.line - 0.4
        if label and not number:
            write(painter, QRectF(0, top, indent, BODY.line), label, SMALL.but(8))
        text.paint_line(number, painter, indent, top)
        line(painter, 0, _LINE, width, _LINE, HAIRLINE, 0.15)

    for number in range(text.lines):
        yield Block(_LINE, partial(paint, number))
