"""The whole party on one page, for the WorldKeeper. The fewer the heroes, the more it says of each."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop import Refusal
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import COUNTERS
from rhun_desktop.text.tokens import expiry_text
from rhun_ui.art.tokens import paint_token
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.deck import ruling_note
from rhun_ui.printing.page.blocks import Block, beside, paragraph, stacked
from rhun_ui.printing.page.ink import BRONZE, HAIRLINE, INK, PARCHMENT, RULING, line, panel, pips, tick_box
from rhun_ui.printing.page.paper import Printout, Stock
from rhun_ui.printing.page.text import CENTRE, Style, Text, measure, write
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

_NAME = 38.0
_DETAIL = Style(8, INK)
_CAPTIONS = (
    "Composure",
    "Redraws",
    "Link",
    "Potential",
    "Reserve",
    *(name.split()[-1] for name in COUNTERS.values()),
)


def party_overview(table: Table, setup: PrintSetup) -> Printout:
    if not table.heroes:
        raise Refusal("This table has no hero to print an overview of.")
    stock = Stock(setup.paper)
    return Printout(
        f"{table.title} overview", stock, [partial(_paint, table, writing_area(stock), setup.ink_saving)]
    )


def _paint(table: Table, area: QRectF, ink_saving: bool, painter: QPainter) -> None:
    width = area.width()
    cell = (width - _NAME) / len(_CAPTIONS)
    subtitle = f"Party overview · {when(table)}"
    columns = [(caption, _NAME + number * cell, cell) for number, caption in enumerate(_CAPTIONS)]
    top = stacked(
        [
            banner(table.title, subtitle, width, ink_saving),
            _clock(table, width),
            heading("Heroes", width, *columns),
        ]
    )
    heroes = _heroes(table, width, area.height() - top.height, ink_saving)
    page = stacked([top, heroes])
    expiry = _expiry(table, width, ink_saving)
    if page.height + expiry.height <= area.height():
        page = stacked([page, expiry])
    if page.height + 21 <= area.height():
        page = stacked([page, _notes(width, area.height() - page.height)])
    page.paint_at(painter, area.left(), area.top())
    paint_footer(painter, area, ruling_note(table), "Redraws: held / Conviction")


def _clock(table: Table, width: float) -> Block:
    clock = table.clock
    most = table.house_rules.redraw_supply
    supply = "no limit" if most is None else f"{table.supply} of {most}"

    def paint(painter: QPainter) -> None:
        third = width / 3
        write(painter, QRectF(0, 2.5, third, 6), "Minor Time", STRONG.but(colour=BRONZE))
        pips(painter, measure("Minor Time", STRONG) + 2, 5.5, clock.minor, MINORS_PER_MAJOR, 5)
        for column, lead, value in (
            (1, "Major Times due", str(clock.major_due)),
            (2, "Redraw supply", supply + RULING),
        ):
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
    """What a WorldKeeper needs most comes first."""
    kinds = table.ruleset.potential_kinds
    motivations = hero.motivations
    trained = [
        f"{table.ruleset.name_of(name)} {level.title()}"
        for name, level in hero.training.items()
        if level != "untrained"
    ]
    facts = {
        "Holds:": [
            f"{count} {table.tokens[key].name}" for key, count in hero.bag.items() if key not in kinds
        ],
        "May expire:": [
            f"{each.count} {table.tokens[each.token].name}"
            for each in table.suggestions
            if each.hero == hero.id
        ],
        "Traits:": [trait.name + (" (R)" if trait.redraw else "") for trait in hero.traits],
        "Motivations:": [
            text for text in (motivations.original, motivations.group, motivations.ongoing) if text
        ],
        "Abilities:": [ability.name for ability in hero.abilities],
        "Training:": trained,
        "Counters:": [f"{each.name} {hero.counters.get(each.id, 0)}" for each in table.custom_counters],
    }
    return ((lead, " · ".join(items)) for lead, items in facts.items() if items)


def _numbers(table: Table, hero: Hero, width: float, height: float, ink_saving: bool) -> Block:
    cell = (width - _NAME) / len(_CAPTIONS)
    reserve = sum(count for key, count in hero.bag.items() if table.tokens[key].reserve)
    values = (hero.composure, f"{hero.redraws} / {hero.conviction}", None, table.potential(hero), reserve)

    def paint(painter: QPainter) -> None:
        if not ink_saving:
            panel(painter, QRectF(0, 0, width, height), PARCHMENT)
        write(
            painter,
            QRectF(2, 0, _NAME - 3, height),
            hero.name,
            Style(10.5, INK, bold=True, display=True, leading=1.05),
        )
        for number, value in enumerate((*values, *(hero.counters[key] for key in COUNTERS))):
            box = QRectF(_NAME + number * cell, 0, cell, height)
            line(painter, box.left(), 0, box.left(), height, HAIRLINE, 0.15)
            if value is None:
                tick_box(painter, box.center().x() - 1.6, height / 2, hero.link)
            else:
                write(painter, box.adjusted(0.5, 0, -0.5, 0), str(value), STRONG.but(align=CENTRE))
        for y in (0, height):
            line(painter, 0, y, width, y, HAIRLINE, 0.15)

    return Block(height, paint)


def _expiry(table: Table, width: float, ink_saving: bool) -> Block:
    half = width / 2
    rows = []
    for token in table.tokens.values():
        if token.expiry and token.family != "custom":
            text = Text(expiry_text(token.expiry), SMALL.but(colour=INK), half - 11, f"{token.name}:")

            def paint(painter: QPainter, text: Text = text, key: str = token.id) -> None:
                paint_token(painter, QRectF(0, 1, 6, 6), table.tokens[key], outline=ink_saving)
                text.paint_in(painter, QRectF(7.6, 1, text.width, 6))

            rows.append(Block(7.2, paint))
    middle = (len(rows) + 1) // 2
    columns = beside([stacked(rows[:middle]), stacked(rows[middle:])], half + 2)
    return stacked(
        [heading("Recommended expiry", width, note="Return it to Potential, remove it or keep it"), columns]
    )


def _notes(width: float, height: float) -> Block:
    title = heading("Notes", width)
    ruled = Block(6.2, lambda painter: line(painter, 0, 6.2, width, 6.2, HAIRLINE, 0.15))
    return stacked([title, *[ruled] * int((height - title.height) / ruled.height)])
