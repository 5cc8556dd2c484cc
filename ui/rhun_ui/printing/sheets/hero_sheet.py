"""A hero's sheet: one page as a rule, and more when there is more to say."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop import Refusal
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.hero import Hero, Motivations, Trait
from rhun_desktop.model.table import Table
from rhun_desktop.rules.differences import ability_terms
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.deck import ruling_note
from rhun_ui.printing.page.blocks import Block, beside, paginated, paragraph, stacked
from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, line, tick_box
from rhun_ui.printing.page.paper import Page, Printout, Stock
from rhun_ui.printing.page.text import RIGHT, Style, Text, write
from rhun_ui.printing.sheets import hero_numbers
from rhun_ui.printing.sheets.stationery import (
    BODY,
    SMALL,
    STRONG,
    banner,
    heading,
    paint_footer,
    when,
    writing_area,
)

_LINES = (6.2, 5.4, 4.6)  # the first is wide enough for handwriting
_GUTTER = 7.0
_RUNNING_HEAD = 9.0


class _Leaf(NamedTuple):
    """One page: blocks across its whole width, then up to two columns."""

    across: list[Block]
    columns: list[list[Block]]


def hero_sheets(table: Table, heroes: Sequence[Hero], setup: PrintSetup) -> Printout:
    if not heroes:
        raise Refusal("This table has no hero to print a sheet for.")
    stock = Stock(setup.paper)
    area = writing_area(stock)
    pages: list[Page] = []
    for hero in heroes:
        numbers = list(_numbers(table, hero, area.width(), setup.ink_saving))
        layouts = {}
        for pitch in _LINES:  # the widest ruling that needs no more pages than the narrowest
            words = list(_words(table, hero, (area.width() - _GUTTER) / 2, pitch))
            layouts[pitch] = _leaves(numbers, words, area, bool(hero.notes.strip()))
            if len(layouts[pitch]) == 1:
                break
        pitch, leaves = min(layouts.items(), key=lambda layout: len(layout[1]))
        pages += _pages(table, hero.name, area, leaves, pitch)
    return Printout(heroes[0].name if len(heroes) == 1 else table.title, stock, pages)


def blank_sheet(table: Table, setup: PrintSetup) -> Printout:
    """For a hero yet to be made, with this table's Pathways, tokens and counters."""
    stock = Stock(setup.paper)
    pitch = _LINES[0]
    area = writing_area(stock)
    numbers = list(_numbers(table, None, area.width(), setup.ink_saving))
    # As many lines as the page has room for.
    layouts = (
        _leaves(
            numbers, list(_blank_words((area.width() - _GUTTER) / 2, pitch, lines)), area, has_notes=False
        )
        for lines in range(8, 0, -1)
    )
    leaves = min(layouts, key=lambda each: (len(each), not _opens_with_heading(each[-1])))
    return Printout("Rhun hero sheet", stock, _pages(table, "", area, leaves, pitch))


def _opens_with_heading(leaf: _Leaf) -> bool:
    return all(column[0].keep_with_next for column in leaf.columns if column)


def _leaves(across: list[Block], words: list[Block], area: QRectF, has_notes: bool) -> list[_Leaf]:
    later = area.height() - _RUNNING_HEAD
    numbers = paginated(across, [area.height()], later)
    room = (area.height() if len(numbers) == 1 else later) - stacked(numbers[-1]).height
    columns = paginated(words, [room, room], later)
    if not has_notes and len(columns) % 2 and len(columns) > 1 and columns[-1][0] is words[-2]:
        columns.pop()  # an empty Notes section is not worth a page of its own
    leaves = [_Leaf(each, []) for each in numbers[:-1]] + [_Leaf(numbers[-1], columns[:2])]
    return leaves + [_Leaf([], columns[first : first + 2]) for first in range(2, len(columns), 2)]


def _pages(table: Table, name: str, area: QRectF, leaves: list[_Leaf], pitch: float) -> list[Page]:
    return [
        partial(_paint_page, table, name, area, leaf, pitch, number, len(leaves))
        for number, leaf in enumerate(leaves, 1)
    ]


def _paint_page(
    table: Table,
    name: str,
    area: QRectF,
    leaf: _Leaf,
    pitch: float,
    number: int,
    pages: int,
    painter: QPainter,
) -> None:
    width = area.width()
    top = area.top()
    half = (area.width() - _GUTTER) / 2
    if number > 1:
        write(painter, QRectF(area.left(), top, width, 7), name, Style(14, INK, bold=True, display=True))
        line(painter, area.left(), top + 8, area.right(), top + 8, BRONZE, 0.3)
        top += _RUNNING_HEAD
    across = stacked(leaf.across)
    across.paint_at(painter, area.left(), top)
    for side, blocks in enumerate([*leaf.columns, [], []][:2]):
        left = area.left() + side * (half + _GUTTER)
        column = stacked(blocks)
        column.paint_at(painter, left, y := top + across.height)
        y += column.height
        while number == pages and side >= len(leaf.columns) - 1 and (y := y + pitch) <= area.bottom():
            line(painter, left, y, left + half, y, HAIRLINE, 0.15)
    paint_footer(painter, area, ruling_note(table) if number == 1 else "", f"Page {number} of {pages}")


def _numbers(table: Table, hero: Hero | None, width: float, ink_saving: bool) -> Iterator[Block]:
    half = (width - _GUTTER) / 2
    if hero:
        yield banner(hero.name, " · ".join(filter(None, (table.name, when(table)))), width, ink_saving, hero)
    else:  # on white, for a pencil
        yield banner("", "Hero’s name", width, ink_saving=True)
    yield from hero_numbers.boxes(table, hero, width, ink_saving)
    bag = hero_numbers.bag(table, hero, half, ink_saving)
    yield beside([hero_numbers.training(table, hero, half), bag], half + _GUTTER)
    if custom := [token for token in table.tokens.values() if token.family == "custom"]:
        titles = [hero_numbers.bag_heading(title, half) for title in ("Custom tokens", "")[: len(custom)]]
        yield Block(titles[0].height, beside(titles, half + _GUTTER).paint, keep_with_next=True)
        rows = [hero_numbers.token_row(table.ruleset, hero, token, half, ink_saving) for token in custom]
        for first in range(0, len(rows), 2):
            yield beside(rows[first : first + 2], half + _GUTTER)


def _words(table: Table, hero: Hero, width: float, pitch: float) -> Iterator[Block]:
    yield from _belongings(table, hero, width)
    yield heading("Traits", width, note="Tick an R when it has earned its Redraw this Scene.")
    # A line is left blank for a Trait yet to come.
    yield from (
        _trait(trait, width, pitch)
        for trait in (*hero.traits, *[None] * (pitch == _LINES[0] or not hero.traits))
    )
    yield heading("Motivations", width)
    for kind in Motivations.model_fields:
        yield from _ruled(getattr(hero.motivations, kind), width, pitch, kind.title())
    yield heading("Notes", width)
    # One blank line parts paragraphs; a thousand would only waste paper.
    for words in re.sub(r"\n\s*\n", "\n\n", hero.notes.strip()).split("\n"):
        yield from _ruled(words, width, pitch)


def _blank_words(width: float, pitch: float, lines: int) -> Iterator[Block]:
    blank = list(_ruled("", width, pitch))
    yield heading("Abilities", width, note="Name, cost and what it does")
    yield from blank * (lines + 2)
    yield heading("Gear and preparations", width)
    yield from blank * lines
    yield heading("Traits", width, note="Mark an R Trait, and tick it once a Scene.")
    yield from blank * min(lines, 4)
    yield heading("Motivations", width)
    for kind in Motivations.model_fields:
        yield from _ruled("", width, pitch, kind.title())
    yield heading("Notes", width)
    yield from blank


def _belongings(table: Table, hero: Hero, width: float) -> Iterator[Block]:
    """A hero who has none of a kind gives it no room."""
    if hero.abilities:
        yield heading("Abilities", width, note="Tick one with a limit when it is used.")
        yield from (_ability(table, ability, width) for ability in hero.abilities)
    if hero.items or hero.reserve_notes:
        yield heading("Gear and preparations", width)
    for item in hero.items:
        yield _entry(
            f"{item.name} ×{item.count}",
            " ".join(filter(None, ("Prepared." * item.preparation, item.note))),
            width,
        )
    for token, note in hero.reserve_notes.items():
        yield _entry(f"{table.tokens[token].name}, from:", note, width)


def _ability(table: Table, ability: Ability, width: float) -> Block:
    terms = " · ".join(
        filter(None, (ability.kind, *ability_terms(table.ruleset, ability), "our example" * ability.example))
    )
    words = _entry(ability.name, terms, width, " ".join(ability.text.split()), 5 if ability.once_per else 0)

    def paint(painter: QPainter) -> None:
        words.paint(painter)
        if ability.once_per:
            tick_box(painter, width - 3.4, 3.2, ability.used)

    return Block(words.height, paint)


def _entry(lead: str, rest: str, width: float, below: str = "", margin: float = 0) -> Block:
    parts = [
        paragraph(Text(rest, BODY, width - margin, lead, INK)),
        *[paragraph(Text(below, SMALL.but(8), width))] * bool(below),
    ]
    text = stacked(parts)

    def paint(painter: QPainter) -> None:
        text.paint_at(painter, 0, 1)
        line(painter, 0, text.height + 1.8, width, text.height + 1.8, HAIRLINE, 0.15)

    return Block(text.height + 1.8, paint)


def _trait(trait: Trait | None, width: float, pitch: float) -> Block:
    words = " · ".join(filter(None, (trait.name, trait.bonus))) if trait else ""
    text = Text(words, BODY, width - 11)
    height = text.height + pitch - BODY.line

    def paint(painter: QPainter) -> None:
        text.paint(painter, 0, pitch - BODY.line - 0.4)
        if trait and trait.redraw:
            write(painter, QRectF(width - 10, pitch - 4.4, 5, 4), "R", STRONG.but(colour=BRONZE, align=RIGHT))
            tick_box(painter, width - 3.4, pitch - 2.4, trait.used)
        line(painter, 0, height, width, height, HAIRLINE, 0.15)

    return Block(height, paint)


def _ruled(words: str, width: float, pitch: float, label: str = "") -> Iterator[Block]:
    """A block for each line, so that a page can end anywhere."""
    indent = 14 if label else 0
    text = Text(words, BODY, width - indent)

    def paint(number: int, painter: QPainter) -> None:
        top = pitch - BODY.line - 0.4
        if label and not number:
            write(painter, QRectF(0, top, indent, BODY.line), label, SMALL.but(8))
        text.paint_line(number, painter, indent, top)
        line(painter, 0, pitch, width, pitch, HAIRLINE, 0.15)

    for number in range(text.lines):
        yield Block(pitch, partial(paint, number))
