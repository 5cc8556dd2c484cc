"""What the sheets share: type styles, margins, the banner, headings and the footer."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_ui.art.portraits import decoded, framed
from rhun_ui.printing.page.blocks import Block
from rhun_ui.printing.page.ink import BRONZE, GOLD, INK, MUTED, NIGHT, PARCHMENT, blend, disc, line, panel
from rhun_ui.printing.page.paper import Paper
from rhun_ui.printing.page.text import CENTRE, RIGHT, SMALLEST, Style, fitted, measure, write

BODY = Style(9, INK)
STRONG = Style(9, INK, bold=True)
SMALL = Style(SMALLEST, MUTED)
BANNER = 23.0  # its height

_MARGIN = 12
_FOOTER = 5


def writing_area(paper: Paper) -> QRectF:
    return paper.inside(_MARGIN).adjusted(0, 0, 0, 2 - _FOOTER)


def day_and_scene(table: Table) -> str:
    return f"Day {table.clock.day}, {table.clock.scene.title()} Scene"


def banner(title: str, subtitle: str, width: float, ink_saving: bool, hero: Hero | None = None) -> Block:
    bright, trim = (INK, BRONZE) if ink_saving else (PARCHMENT, GOLD)

    def paint(painter: QPainter) -> None:
        box = QRectF(0, 0, width, BANNER)
        if not ink_saving:
            panel(painter, box, blend(NIGHT, BRONZE, 0.08), radius=2.6)
        panel(painter, box if ink_saving else box.adjusted(1, 1, -1, -1), edge=trim, radius=1.8, width=0.3)
        left = 6.0
        if hero:
            _paint_portrait(painter, QRectF(3.5, 3, BANNER - 6, BANNER - 6), hero, trim)
            left = BANNER + 1.5
        room = width - left - 26
        name = Style(22, bright, bold=True, display=True, leading=1.1)
        write(painter, QRectF(left, 3, room, 11.4), title, name)
        write(painter, QRectF(left, 14.6, room, 4.4), subtitle, Style(8.5, trim))
        mark = Style(12, trim, bold=True, display=True, spaced=True, align=RIGHT)
        write(painter, QRectF(width - 25, 0, 19, BANNER), "RHUN", mark)

    return Block(BANNER, paint)


def _paint_portrait(painter: QPainter, box: QRectF, hero: Hero, trim: str) -> None:
    image = decoded(hero.portrait)
    if image.isNull():
        write(painter, box, hero.name[0].upper(), Style(22, trim, display=True, align=CENTRE))
    else:
        middle = framed(image.size(), hero.portrait_frame)
        window = QPainterPath()
        window.addEllipse(box)
        painter.save()
        painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
        painter.drawImage(box, image, middle)
        painter.restore()
    disc(painter, box.center(), box.width() / 2, edge=trim, width=0.5)


def heading(title: str, width: float, *columns: tuple[str, float, float], note: str = "") -> Block:
    """A section's title over a rule. Each of `columns` is a caption with its left edge and width."""

    def paint(painter: QPainter) -> None:
        style = Style(11, BRONZE, bold=True, display=True)
        fitted(title, style, width).paint(painter, 0, 2.7)
        for caption, left, room in columns:
            write(painter, QRectF(left, 4, room, 3), caption, SMALL.but(align=CENTRE))
        if note:
            left = measure(title, style) + 3
            write(painter, QRectF(left, 4, width - left, 3), note, SMALL.but(align=RIGHT))
        line(painter, 0, 7.85, width, 7.85, BRONZE, 0.3)

    return Block(8, paint, keep_with_next=True)


def paint_footer(painter: QPainter, area: QRectF, note: str, label: str) -> None:
    box = QRectF(area.bottomLeft() + QPointF(0, _FOOTER - 3), area.bottomRight() + QPointF(0, _FOOTER))
    write(painter, box, note, Style(SMALLEST, MUTED, italic=True))
    write(painter, box.adjusted(measure(note, SMALL) + 6, 0, 0, 0), label, SMALL.but(align=RIGHT))
