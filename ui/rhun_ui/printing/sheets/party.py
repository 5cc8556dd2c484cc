"""The whole party on one page, for the WorldKeeper. The fewer the heroes, the more it says of each."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop import Refusal
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import COUNTERS
from rhun_ui.art.tokens import paint_token
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.daggers import RULING, dagger_note, short_expiry
from rhun_ui.printing.page.blocks import Block, paragraph, side_by_side, stacked
from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, PARCHMENT, hairline, line, panel, pips, tick_box
from rhun_ui.printing.page.paper import Paper, Printout
from rhun_ui.printing.page.text import CENTRE, Style, Text, dotted, measure, write
from rhun_ui.printing.sheets.stationery import (
    BODY,
    SMALL,
    STRONG,
    banner,
    day_and_scene,
    heading,
    paint_footer,
    writing_area,
)

_NAME = 38.0  # the width of the column of names
_DETAIL = Style(8, INK)
_COUNTER_NAMES = [name.split()[-1] for name in COUNTERS.values()]
_CAPTIONS = ("Composure", "Redraws", "Link", "Potential", "Reserve", *_COUNTER_NAMES)


def party_overview(table: Table, setup: PrintSetup) -> Printout:
    if not table.heroes:
        raise Refusal("This table has no hero to print an overview of.")
    paper = Paper(setup.paper)
    page = partial(_paint, table, writing_area(paper), setup.ink_saving)
    return Printout(f"{table.title} overview", paper, [page])


def _paint(table: Table, area: QRectF, ink_saving: bool, painter: QPainter) -> None:
    width = area.width()
    cell = (width - _NAME) / len(_CAPTIONS)
    columns = [(caption, _NAME + number * cell, cell) for number, caption in enumerate(_CAPTIONS)]
    title = banner(table.title, f"Party overview · {day_and_scene(table)}", width, ink_saving)
    top = stacked([title, _clock(table, width), heading("Heroes", width, *columns)])
    heroes = _heroes(table, width, area.height() - top.height, ink_saving)
    page = stacked([top, heroes])
    expiry = _expiry(table, width, ink_saving)
    if page.height + expiry.height <= area.height():
        page = stacked([page, expiry])
    if page.height + 21 <= area.height():
        page = stacked([page, _notes(width, area.height() - page.height)])
    page.paint_at(painter, area.left(), area.top())
    paint_footer(painter, area, dagger_note(table), "Redraws: held / Conviction")


def _clock(table: Table, width: float) -> Block:
    most = table.house_rules.redraw_supply
    supply = "no limit" if most is None else f"{table.supply} of {most}"

    def paint(painter: QPainter) -> None:
        third = width / 3
        write(painter, QRectF(0, 2.5, third, 6), "Minor Time", STRONG.but(colour=BRONZE))
        pips(painter, measure("Minor Time", STRONG) + 2, 5.5, table.clock.minor, MINORS_PER_MAJOR, 5)
        facts = {"Major Times due": str(table.clock.major_due), "Redraw supply": supply + RULING}
        for column, (lead, value) in enumerate(facts.items(), 1):
            Text(value, BODY, third, lead, BRONZE).paint_in(painter, QRectF(column * third, 2.5, third, 6))

    return Block(8.5, paint)


def _heroes(table: Table, width: float, room: float, ink_saving: bool) -> Block:
    """Every hero's numbers, and as many of their details as the page has room for."""
    details = [list(_details(table, hero)) for hero in table.heroes]
    row = min(8.0, room / len(table.heroes))
    most_details = max(map(len, details))
    for shown, lines in [(most_details, 3), *((shown, 1) for shown in range(most_details, -1, -1))]:
        if shown and len(table.heroes) * (row + _DETAIL.line) > room:
            continue
        blocks = []
        for hero, facts in zip(table.heroes, details, strict=True):
            blocks.append(_numbers(table, hero, width, row, ink_saving))
            texts = [Text(text, _DETAIL, width - 4, lead, BRONZE, lines) for lead, text in facts[:shown]]
            if texts:
                inner = stacked(map(paragraph, texts), 0.5)
                blocks.append(Block(inner.height + 3, partial(inner.paint_at, x=2, y=1.2)))
        heroes = stacked(blocks)
        if heroes.height <= room:
            break
    return heroes


def _details(table: Table, hero: Hero) -> Iterator[tuple[str, str]]:
    """Each line's label and text, with what a WorldKeeper needs most first."""
    ruleset = table.ruleset
    held = {key: count for key, count in hero.bag.items() if key not in ruleset.potential_kinds}
    expiring = [each for each in table.suggestions if each.hero == hero.id]
    trained = {key: level for key, level in hero.training.items() if level != "untrained"}
    facts = {
        "Holds:": [f"{count} {table.tokens[key].name}" for key, count in held.items()],
        "May expire:": [f"{each.count} {table.tokens[each.token].name}" for each in expiring],
        "Traits:": [trait.name + (" (R)" if trait.redraw else "") for trait in hero.traits],
        "Motivations:": [hero.motivations.original, hero.motivations.group, hero.motivations.ongoing],
        "Abilities:": [ability.name for ability in hero.abilities],
        "Training:": [f"{ruleset.name_of(key)} {level.title()}" for key, level in trained.items()],
        "Counters:": [f"{each.name} {hero.counters.get(each.id, 0)}" for each in table.custom_counters],
    }
    return ((lead, dotted(*items)) for lead, items in facts.items() if any(items))


def _numbers(table: Table, hero: Hero, width: float, height: float, ink_saving: bool) -> Block:
    cell = (width - _NAME) / len(_CAPTIONS)
    reserve = sum(count for key, count in hero.bag.items() if table.tokens[key].reserve)
    values = (hero.composure, f"{hero.redraws} / {hero.conviction}", None, table.potential(hero), reserve)

    def paint(painter: QPainter) -> None:
        if not ink_saving:
            panel(painter, QRectF(0, 0, width, height), PARCHMENT)
        style = Style(10.5, INK, bold=True, display=True, leading=1.05)
        write(painter, QRectF(2, 0, _NAME - 3, height), hero.name, style)
        for number, value in enumerate((*values, *(hero.counters[key] for key in COUNTERS))):
            box = QRectF(_NAME + number * cell, 0, cell, height)
            line(painter, box.left(), 0, box.left(), height, HAIRLINE, 0.15)
            if value is None:  # the Link
                tick_box(painter, box.center().x() - 1.6, height / 2, hero.link)
            else:
                write(painter, box.adjusted(0.5, 0, -0.5, 0), str(value), STRONG.but(align=CENTRE))
        for y in (0, height):
            hairline(painter, y, width)

    return Block(height, paint)


def _expiry(table: Table, width: float, ink_saving: bool) -> Block:
    half = width / 2

    def paint(token: Token, painter: QPainter) -> None:
        paint_token(painter, QRectF(0, 1, 6, 6), token, outline=ink_saving)
        text = Text(short_expiry(token), SMALL.but(colour=INK), half - 11, f"{token.name}:")
        text.paint_in(painter, QRectF(7.6, 1, text.width, 6))

    tokens = [token for token in table.tokens.values() if token.expiry and token.family != "custom"]
    rows = [Block(7.2, partial(paint, token)) for token in tokens]
    middle = (len(rows) + 1) // 2
    columns = side_by_side([stacked(rows[:middle]), stacked(rows[middle:])], half + 2)
    title = heading("Recommended expiry", width, note="Return it to Potential, remove it or keep it")
    return stacked([title, columns])


def _notes(width: float, height: float) -> Block:
    title = heading("Notes", width)
    ruled = Block(6.2, lambda painter: hairline(painter, 6.2, width))
    return stacked([title, *repeat(ruled, int((height - title.height) / ruled.height))])
