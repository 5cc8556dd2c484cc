"""The rules on one page, as this table plays them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.house_rules import book_rules, house_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.text import statements as say
from rhun_ui.art.tokens import paint_token
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.card import CardPart, Paragraph, quoted
from rhun_ui.printing.cards.card_body import body
from rhun_ui.printing.cards.daggers import dagger_note, short_expiry, short_worth
from rhun_ui.printing.cards.rule_cards import rule_cards
from rhun_ui.printing.page.blocks import Block, paginated, paragraph, side_by_side, stacked
from rhun_ui.printing.page.ink import INK
from rhun_ui.printing.page.paper import Paper, Printout
from rhun_ui.printing.page.text import SMALLEST, Style, Text, dotted, sizes
from rhun_ui.printing.sheets.stationery import BANNER, banner, heading, paint_footer, writing_area

_COLUMNS = 3
_GUTTER = 5.0
_BELOW_BANNER = 2.0
_ICON = 6.0
_LONGEST_RULE = 220  # letters: one that names forty tokens would push the others off the page


def rules_aid(table: Table, setup: PrintSetup) -> Printout:
    paper = Paper(setup.paper)
    area = writing_area(paper)
    width = (area.width() - (_COLUMNS - 1) * _GUTTER) / _COLUMNS
    height = area.height() - BANNER - _BELOW_BANNER
    tokens = sorted(table.tokens.values(), key=lambda token: token.family == "custom")
    # Sections stay whole while the type is large. At its smallest, the last tokens are left to their cards.
    tries = [(points, len(tokens), True) for points in sizes(10, 8.5)]
    tries += [(points, len(tokens), False) for points in sizes(9)]
    tries += [(SMALLEST, shown, False) for shown in range(len(tokens) - 1, -1, -1)]
    for points, shown, whole in tries:
        style = Style(points, INK, leading=1.16)
        sections = list(_section_blocks(table.ruleset, tokens[:shown], style, width, setup.ink_saving))
        blocks = map(stacked, sections) if whole else chain(*sections)
        columns = [stacked(each) for each in paginated(blocks, [height], height)]
        if len(columns) <= _COLUMNS and all(each.height <= height for each in columns):
            break
    subtitle = dotted(table.name, "An unofficial aid, from two excerpts of the rulebook")
    title = banner("The rules in short", subtitle, area.width(), setup.ink_saving)
    page = stacked([title, side_by_side(columns, width + _GUTTER)], _BELOW_BANNER)

    def paint(painter: QPainter) -> None:
        page.paint_at(painter, area.left(), area.top())
        paint_footer(painter, area, dagger_note(table), "The full book wins over this page")

    return Printout("Rhun rules aid", paper, [paint])


def _section_blocks(
    ruleset: Ruleset, tokens: Sequence[Token], style: Style, width: float, ink_saving: bool
) -> Iterator[list[Block]]:
    blocks_of = partial(body, style=style, width=width, accent=INK, ink_saving=ink_saving)
    for title, parts in _sections(ruleset).items():
        if parts:
            yield [heading(title, width), *map(_spaced, blocks_of(parts))]
    rows = [_token(ruleset, token, style, width, ink_saving) for token in tokens]
    if left_out := len(ruleset.tokens) - len(tokens):
        rows += blocks_of([Paragraph(f"{counted(left_out, 'more token')}:", "see the cards.")])
    yield [heading("Tokens", width, note="Worth, and suggested expiry"), *map(_spaced, rows)]


def _sections(ruleset: Ruleset) -> dict[str, list[CardPart]]:
    cards = rule_cards(ruleset)
    keys = [key for key in house_rules() if getattr(ruleset.house, key) != getattr(book_rules(), key)]
    changed = [say.house_rule(ruleset, key) for key in keys]
    house: list[CardPart] = [
        quoted(each._replace(rest=clipped(each.rest, _LONGEST_RULE))) for each in changed
    ]
    sections: dict[str, Sequence[CardPart]] = {
        "A Performance": [*cards["performances"].front.parts, quoted(say.CORRUPTION)],
        "Redraws": [*cards["redraws"].back.parts, *cards["redraws"].front.parts],
        "Gain": [*cards["gain"].front.parts, *cards["gain"].back.parts],
        "Link": cards["link"].front.parts,
        "Time": [*cards["time"].front.parts, quoted(say.EXPIRY)],
    }
    others = {title: [part for part in parts if part not in house] for title, parts in sections.items()}
    return {"At this table": house} | others


def _spaced(block: Block) -> Block:
    return Block(block.height + 1.2, lambda painter: block.paint_at(painter, 0, 1.2))


def _token(ruleset: Ruleset, token: Token, style: Style, width: float, ink_saving: bool) -> Block:
    words = f"{short_worth(ruleset, token)}."
    if token.expiry:
        words += f" {short_expiry(token)}"
    text = paragraph(Text(words, style, width - _ICON - 1.6, f"{token.name}:"))

    def paint(painter: QPainter) -> None:
        paint_token(painter, QRectF(0, 0, _ICON, _ICON), token, outline=ink_saving)
        text.paint_at(painter, _ICON + 1.6, 0)

    return Block(max(_ICON, text.height), paint)
