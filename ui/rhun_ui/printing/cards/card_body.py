"""The text of a card, set at a given size."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from rhun_desktop.model.tokens import Token
from rhun_ui.art.tokens import paint_token
from rhun_ui.printing.cards.card import Blanks, CardPart, CardSection, Coins, Medallions, Paragraph, Scale
from rhun_ui.printing.page.blocks import Block, paragraph, stacked
from rhun_ui.printing.page.ink import HAIRLINE, WHITE, blend, disc, line, square
from rhun_ui.printing.page.text import CENTRE, RIGHT, SMALLEST, Style, Text, measure, write

_MEDALLION = 6.6
_HANDWRITING = 7.2  # the height of a line of it


def body(
    parts: Sequence[CardPart],
    style: Style,
    width: float,
    accent: str,
    ink_saving: bool,
    most: int | None = None,
) -> list[Block]:
    """`most` limits the lines of each paragraph."""
    blocks = []
    for part in parts:
        match part:
            case Paragraph(lead, text):
                blocks.append(paragraph(Text(text, style, width, lead, accent, most)))
            case CardSection(heading, text):
                title = Text(heading, Style(style.points, accent, bold=True, leading=style.leading), width)
                blocks.append(stacked([paragraph(title), paragraph(Text(text, style, width, most=most))]))
            case Medallions():
                blocks.append(_medallions(part, style, width, accent, ink_saving))
            case Coins(tokens):
                blocks.append(_coins(tokens, ink_saving))
            case Scale():
                blocks.append(_scale(part, style, width, accent))
            case Blanks(leads):
                blocks.append(
                    stacked(_blank(lead, style.but(colour=accent, bold=True), width) for lead in leads)
                )
    return blocks


def _blank(lead: str, style: Style, width: float) -> Block:
    def paint(painter: QPainter) -> None:
        write(painter, QRectF(0, _HANDWRITING - style.line, width, style.line), lead, style)
        line(
            painter, measure(lead, style) + 1 if lead else 0, _HANDWRITING, width, _HANDWRITING, HAIRLINE, 0.2
        )

    return Block(_HANDWRITING, paint)


def _medallions(part: Medallions, style: Style, width: float, accent: str, ink_saving: bool) -> Block:
    caption = Style(min(style.points, 8), style.colour, bold=True, leading=1.12)
    indent = _MEDALLION + 1.2
    cells = []
    x = 0.0
    for value, words in part.values:
        text = Text(words, caption, width - x - indent)
        if text.lines > 2:
            text = Text(words, Style(SMALLEST, style.colour, leading=1.1), text.width)
        cells.append((x, value, text))
        x += indent + measure(words, caption) + 2.4
    height = max(_MEDALLION, *(text.height for _, _, text in cells))

    is_centred = style.align == CENTRE
    used = cells[-1][0] + indent + cells[-1][2].longest_line

    def paint(painter: QPainter) -> None:
        painter.translate((width - used) / 2 if is_centred else 0, 0)
        for number, (left, value, text) in enumerate(cells):
            centre = QPointF(left + _MEDALLION / 2, height / 2)
            solid = number > 0 and not ink_saving
            disc(painter, centre, _MEDALLION / 2 - 0.2, accent if solid else WHITE, accent, 0.35)
            figure = Style(11.5, WHITE if solid else accent, bold=True, align=CENTRE)
            write(painter, square(centre, _MEDALLION - 1), str(value), figure)
            text.paint_in(painter, QRectF(left + indent, 0, text.width, height))
        if not is_centred:
            line(painter, 0, height + 1.3, width, height + 1.3, blend(accent, WHITE, 0.6), 0.2)

    return Block(height if is_centred else height + 1.3, paint)


def _coins(tokens: Sequence[Token], ink_saving: bool) -> Block:
    def paint(painter: QPainter) -> None:
        for place, token in enumerate(tokens):
            box = QRectF(place * (_MEDALLION + 0.6), 0, _MEDALLION, _MEDALLION)
            paint_token(painter, box, token, outline=ink_saving)

    return Block(_MEDALLION, paint)


def _scale(scale: Scale, style: Style, width: float, accent: str) -> Block:
    def row(name: str, value: str, left: Style, right: Style, rule: str) -> Block:
        height = left.line * 1.28

        def paint(painter: QPainter) -> None:
            write(painter, QRectF(0, 0, width - 15, height), name, left)
            write(painter, QRectF(width - 15, 0, 15, height), value, right)
            line(painter, 0, height, width, height, rule, 0.15)

        return Block(height, paint)

    head = Style(max(SMALLEST, style.points - 0.5), accent, bold=True)
    figure = Style(style.points + 1, style.colour, bold=True, align=RIGHT)
    rows = [row(name, str(value), style, figure, HAIRLINE) for name, value in scale.rows]
    return stacked([row(*scale.heading, head, head.but(align=RIGHT), accent), *rows])
