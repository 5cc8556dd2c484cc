"""A hero's sheet: one page as a rule, and more when there is more to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from rhun_ui.printing.cards.daggers import dagger_note
from rhun_ui.printing.page.blocks import Block, paginated, paragraph, side_by_side, stacked
from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, hairline, line, tick_box
from rhun_ui.printing.page.paper import Paper, PrintedSide, Printout
from rhun_ui.printing.page.text import RIGHT, Style, Text, dotted, write
from rhun_ui.printing.sheets import hero_numbers, stationery
from rhun_ui.printing.sheets.stationery import BODY, SMALL, STRONG, banner, heading

_PITCHES = (6.2, 5.4, 4.6)  # from one ruled line to the next; the first suits handwriting
_GUTTER = 7.0  # between the two columns
_HEADER = 9.0  # the height of the hero's name on later pages


_ABILITY_KEY = "Name, cost and what it does"
_USED = "Tick one with a limit when it is used."


class _Content(NamedTuple):
    """Blocks across the whole width of a page, then up to two columns."""

    across: list[Block]
    columns: list[list[Block]]


def hero_sheets(table: Table, heroes: Sequence[Hero], setup: PrintSetup) -> Printout:
    if not heroes:
        raise Refusal("This table has no hero to print a sheet for.")
    paper = Paper(setup.paper)
    area = stationery.writing_area(paper)
    pages: list[PrintedSide] = []
    for hero in heroes:
        numbers = list(_numbers(table, hero, area, setup.ink_saving))
        layouts = {}
        for pitch in _PITCHES:  # the widest ruling that needs no more pages than the narrowest
            words = list(_words(table, hero, _half(area), pitch))
            layouts[pitch] = _paginate(numbers, words, area, bool(hero.notes.strip()))
            if len(layouts[pitch]) == 1:
                break
        pitch, contents = min(layouts.items(), key=lambda layout: len(layout[1]))
        pages += _pages(table, hero.name, area, contents, pitch)
    return Printout(heroes[0].name if len(heroes) == 1 else table.title, paper, pages)


def blank_sheet(table: Table, setup: PrintSetup) -> Printout:
    """For a hero yet to be made, with this table's Pathways, tokens and counters."""
    paper = Paper(setup.paper)
    area = stationery.writing_area(paper)
    numbers = list(_numbers(table, None, area, setup.ink_saving))
    # As many lines as the page has room for.
    wordings = (list(_blank_words(_half(area), lines)) for lines in range(8, 0, -1))
    layouts = (_paginate(numbers, words, area, has_notes=False) for words in wordings)
    contents = min(layouts, key=lambda each: (len(each), not _opens_with_heading(each[-1])))
    return Printout("Rhun hero sheet", paper, _pages(table, "", area, contents, _PITCHES[0]))


def _half(area: QRectF) -> float:
    return (area.width() - _GUTTER) / 2


def _opens_with_heading(content: _Content) -> bool:
    return all(column[0].keep_with_next for column in content.columns if column)


def _paginate(across: list[Block], words: list[Block], area: QRectF, has_notes: bool) -> list[_Content]:
    later = area.height() - _HEADER
    numbers = paginated(across, [area.height()], later)
    room = (area.height() if len(numbers) == 1 else later) - stacked(numbers[-1]).height
    columns = paginated(words, [room, room], later)
    last_starts_page = len(columns) > 1 and len(columns) % 2 == 1
    notes_heading = words[-2]  # if there are no notes, one ruled line follows it
    if not has_notes and last_starts_page and columns[-1][0] is notes_heading:
        columns.pop()  # an empty Notes section is not worth a page of its own
    contents = [_Content(each, []) for each in numbers[:-1]] + [_Content(numbers[-1], columns[:2])]
    return contents + [_Content([], columns[first : first + 2]) for first in range(2, len(columns), 2)]


def _pages(
    table: Table, name: str, area: QRectF, contents: list[_Content], pitch: float
) -> list[PrintedSide]:
    def paint(number: int, content: _Content, painter: QPainter) -> None:
        top = area.top()
        if number > 1:
            style = Style(14, INK, bold=True, display=True)
            write(painter, QRectF(area.left(), top, area.width(), 7), name, style)
            line(painter, area.left(), top + 8, area.right(), top + 8, BRONZE, 0.3)
            top += _HEADER
        across = stacked(content.across)
        across.paint_at(painter, area.left(), top)
        top += across.height
        for side in (0, 1):
            left = area.left() + side * (_half(area) + _GUTTER)
            column = stacked(content.columns[side] if side < len(content.columns) else [])
            column.paint_at(painter, left, top)
            # The last page is ruled to its end, for more notes.
            if number == len(contents) and side >= len(content.columns) - 1:
                y = top + column.height + pitch
                while y <= area.bottom():
                    line(painter, left, y, left + _half(area), y, HAIRLINE, 0.15)
                    y += pitch
        note = dagger_note(table) if number == 1 else ""
        stationery.paint_footer(painter, area, note, f"Page {number} of {len(contents)}")

    return [partial(paint, number, content) for number, content in enumerate(contents, 1)]


def _numbers(table: Table, hero: Hero | None, area: QRectF, ink_saving: bool) -> Iterator[Block]:
    width = area.width()
    half = _half(area)
    if hero:
        yield banner(hero.name, dotted(table.name, stationery.day_and_scene(table)), width, ink_saving, hero)
    else:  # on white, for a pencil
        yield banner("", "Hero’s name", width, ink_saving=True)
    yield from hero_numbers.boxes(table, hero, width, ink_saving)
    bag = hero_numbers.bag(table, hero, half, ink_saving)
    yield side_by_side([hero_numbers.training(table, hero, half), bag], half + _GUTTER)
    if not hero:
        yield hero_numbers.training_key(table.ruleset, width)
    if custom := [token for token in table.tokens.values() if token.family == "custom"]:
        titles = [hero_numbers.bag_heading("Custom tokens", half)]
        if len(custom) > 1:
            titles.append(hero_numbers.bag_heading("", half))
        yield Block(titles[0].height, side_by_side(titles, half + _GUTTER).paint, keep_with_next=True)
        rows = [hero_numbers.token_row(table.ruleset, hero, token, half, ink_saving) for token in custom]
        for first in range(0, len(rows), 2):
            yield side_by_side(rows[first : first + 2], half + _GUTTER)


def _words(table: Table, hero: Hero, width: float, pitch: float) -> Iterator[Block]:
    blank = list(_ruled("", width, pitch))
    abilities = [_ability(table, ability, width) for ability in hero.abilities]
    yield from _section("Abilities", abilities or blank * 4, width, _USED if abilities else _ABILITY_KEY)
    yield from _section("Gear and preparations", list(_gear(table, hero, width)) or blank * 3, width)
    traits = [_trait(trait, width, pitch) for trait in hero.traits]
    if pitch == _PITCHES[0] or not traits:
        traits += blank  # for a Trait yet to come
    yield from _section("Traits", traits, width, "Tick an R when it has earned its Redraw this Scene.")
    yield from _story(hero.motivations, hero.notes, width, pitch)


def _section(title: str, rows: list[Block], width: float, note: str = "") -> Iterator[Block]:
    """It begins with at least three rows in a column, and has its title again in the next."""
    again = heading(f"{title}, continued", width)
    yield heading(title, width, note=note)
    for place, row in enumerate(rows):
        yield replace(row, keep_with_next=place < min(2, len(rows) - 1), continued=again)


def _blank_words(width: float, lines: int) -> Iterator[Block]:
    blank = list(_ruled("", width, _PITCHES[0]))
    yield heading("Abilities", width, note=_ABILITY_KEY)
    yield from blank * (lines + 2)
    yield heading("Gear and preparations", width)
    yield from blank * lines
    yield heading("Traits", width, note="Mark an R Trait, and tick it once a Scene.")
    yield from blank * min(lines, 4)
    yield from _story(Motivations(), "", width, _PITCHES[0])


def _story(motivations: Motivations, notes: str, width: float, pitch: float) -> Iterator[Block]:
    kinds = Motivations.model_fields
    rows = [row for kind in kinds for row in _ruled(getattr(motivations, kind), width, pitch, kind.title())]
    yield from _section("Motivations", rows, width)
    # One blank line parts paragraphs; a thousand would only waste paper.
    lines = re.sub(r"\n\s*\n", "\n\n", notes.strip()).split("\n")
    yield from _section("Notes", [row for words in lines for row in _ruled(words, width, pitch)], width)


def _gear(table: Table, hero: Hero, width: float) -> Iterator[Block]:
    for item in hero.items:
        note = f"Prepared. {item.note}".rstrip() if item.preparation else item.note
        yield _entry(f"{item.name} ×{item.count}", note, width)
    for token, note in hero.reserve_notes.items():
        yield _entry(f"{table.tokens[token].name}, from:", note, width)


def _ability(table: Table, ability: Ability, width: float) -> Block:
    example = "our example" if ability.example else ""
    parts = (ability.kind, *ability_terms(table.ruleset, ability), example)
    terms = dotted(*(part.replace(" ", "\N{NO-BREAK SPACE}") if len(part) < 30 else part for part in parts))
    words = _entry(ability.name, terms, width, " ".join(ability.text.split()), 5 if ability.once_per else 0)

    def paint(painter: QPainter) -> None:
        words.paint(painter)
        if ability.once_per:
            tick_box(painter, width - 3.4, 3.2, not ability.uses_left)

    return Block(words.height, paint)


def _entry(lead: str, rest: str, width: float, below: str = "", margin: float = 0) -> Block:
    text = paragraph(Text(rest, BODY, width - margin, lead, INK))
    if below:
        text = stacked([text, paragraph(Text(below, SMALL.but(points=8), width))])

    def paint(painter: QPainter) -> None:
        text.paint_at(painter, 0, 1)
        hairline(painter, text.height + 1.8, width)

    return Block(text.height + 1.8, paint)


def _trait(trait: Trait, width: float, pitch: float) -> Block:
    text = Text(dotted(trait.name, trait.bonus), BODY, width - 11)
    height = text.height + pitch - BODY.line

    def paint(painter: QPainter) -> None:
        text.paint(painter, 0, pitch - BODY.line - 0.4)
        if trait.redraw:
            write(painter, QRectF(width - 10, pitch - 4.4, 5, 4), "R", STRONG.but(colour=BRONZE, align=RIGHT))
            tick_box(painter, width - 3.4, pitch - 2.4, trait.used)
        hairline(painter, height, width)

    return Block(height, paint)


def _ruled(words: str, width: float, pitch: float, label: str = "") -> Iterator[Block]:
    """A block for each line, so that a page can end anywhere."""
    indent = 14 if label else 0
    text = Text(words, BODY, width - indent)

    def paint(number: int, painter: QPainter) -> None:
        top = pitch - BODY.line - 0.4
        if label and not number:
            write(painter, QRectF(0, top, indent, BODY.line), label, SMALL.but(points=8))
        text.paint_line(number, painter, indent, top)
        hairline(painter, pitch, width)

    for number in range(text.lines):
        yield Block(pitch, partial(paint, number))
