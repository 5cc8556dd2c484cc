"""One page on which a table with real bags keeps the time and the Redraw supply."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from rhun_desktop.model.ruleset import MINORS_PER_MAJOR, MINORS_PER_REST, Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import SCENES
from rhun_desktop.text import statements as say
from rhun_ui.art.tokens import paint_glyph
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.card import Paragraph, quoted
from rhun_ui.printing.cards.card_body import body
from rhun_ui.printing.cards.daggers import dagger_note
from rhun_ui.printing.page.blocks import Block, stacked
from rhun_ui.printing.page.ink import BRONZE, INK, MUTED, PARCHMENT, WHITE, disc, panel, square
from rhun_ui.printing.page.paper import Paper, Printout
from rhun_ui.printing.page.text import CENTRE, Style, dotted, sizes, write
from rhun_ui.printing.sheets.stationery import banner, heading, paint_footer, writing_area

_SPACE, _PITCH = 25.4, 26.6  # a marker of the usual size lies on one
_ACROSS = 7
_ABOVE = 2.5  # between a heading and its spaces
_NARROWEST_TEXT = 70


class _Space(NamedTuple):
    caption: str = ""
    number: int | None = None
    glyph: str = ""  # with neither, it is a box for a pencil


class _Track(NamedTuple):
    title: str
    spaces: Sequence[_Space]
    rules: Sequence[Paragraph]


def time_track(table: Table, setup: PrintSetup) -> Printout:
    paper = Paper(setup.paper)
    area = writing_area(paper)
    tracks = list(_tracks(table.ruleset))
    subtitle = dotted(table.name, "Move one Time marker along each track")
    title = banner("Time track", subtitle, area.width(), setup.ink_saving)
    for points in sizes(9.5):
        blocks = [_block(track, Style(points, INK), area.width(), setup.ink_saving) for track in tracks]
        page = stacked([title, *blocks], 2)
        if page.height <= area.height():
            break

    def paint(painter: QPainter) -> None:
        page.paint_at(painter, area.left(), area.top())
        paint_footer(painter, area, dagger_note(table, str(tracks)), "The full book wins over this page")

    return Printout("Rhun time track", paper, [paint])


def _tracks(ruleset: Ruleset) -> Iterator[_Track]:
    def house_rule(key: str) -> Paragraph:
        return quoted(say.house_rule(ruleset, key))

    yield _Track(
        "Scene",
        [_Space("Day number"), *(_Space(scene.title(), glyph=scene) for scene in SCENES)],
        [quoted(say.NEW_DAY), house_rule("minor_time_carries")],
    )
    yield _Track(
        "Minor Times",
        [*(_Space(number=step) for step in range(MINORS_PER_MAJOR)), _Space("Major Time", MINORS_PER_MAJOR)],
        [
            quoted(say.MAJOR_TIME, say.COUNT_RESTARTS),
            quoted(say.LINK_ENDS),
            house_rule("major_time_ends_scene"),
        ],
    )
    yield _Track(
        "A Rest",
        [*(_Space(number=step) for step in range(MINORS_PER_REST)), _Space("Full Rest", MINORS_PER_REST)],
        [quoted(say.FULL_REST, say.house_rule(ruleset, "rest_counts_as_time"))],
    )
    if (supply := ruleset.house.redraw_supply) is not None:
        steps = [_Space("Each new Day" if left == supply else "", left) for left in range(supply, -1, -1)]
        yield _Track(
            "Redraws left in the supply",
            steps if len(steps) <= 2 * _ACROSS else [_Space("Left today")],
            [quoted(say.SUPPLY, say.SUPPLY_SHARED, say.house_rule(ruleset, "redraw_supply"))],
        )


def _block(track: _Track, style: Style, width: float, ink_saving: bool) -> Block:
    """The rules lie beside a short track, and under a long one."""

    def paint_spaces(painter: QPainter) -> None:
        for place, space in enumerate(track.spaces):
            row, column = divmod(place, _ACROSS)
            _paint_space(painter, QRectF(column * _PITCH, row * _PITCH, _SPACE, _SPACE), space, ink_saving)

    spaces = Block((len(track.spaces) - 1) // _ACROSS * _PITCH + _SPACE, paint_spaces)
    left = len(track.spaces) * _PITCH + 3
    is_beside = width - left >= _NARROWEST_TEXT
    rules = stacked(body(track.rules, style, width - left if is_beside else width, BRONZE, ink_saving), 1)

    def paint_both(painter: QPainter) -> None:
        spaces.paint_at(painter, 0, 0)
        rules.paint_at(painter, left, max(0, spaces.height - rules.height) / 2)

    content = [Block(max(spaces.height, rules.height), paint_both)] if is_beside else [spaces, rules]
    return stacked([heading(track.title, width), *content], _ABOVE)


def _paint_space(painter: QPainter, box: QRectF, space: _Space, ink_saving: bool) -> None:
    caption = QRectF(box.left() + 3, box.top() + 15.5, box.width() - 6, 4)
    if space.number is None and not space.glyph:
        panel(painter, box, WHITE, MUTED, 2, 0.3)
        caption.moveBottom(box.bottom() - 1)
    else:
        disc(painter, box.center(), _SPACE / 2, WHITE if ink_saving else PARCHMENT, BRONZE, 0.4)
    middle = square(box.center() - QPointF(0, 3 if space.caption else 0), 11)
    if space.glyph:
        paint_glyph(painter, middle, space.glyph, BRONZE)
    elif space.number is not None:
        write(painter, middle, str(space.number), Style(22, BRONZE, bold=True, align=CENTRE))
    write(painter, caption, space.caption, Style(8.5, INK, bold=True, align=CENTRE))
