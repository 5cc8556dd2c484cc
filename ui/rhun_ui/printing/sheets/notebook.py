"""Pages and prepared Moments on paper, as they are read. Short ones share a sheet."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QPainter, QPalette

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import counted, in_reading_order, listed
from rhun_desktop.model.links import Named, directory_of, named_page
from rhun_desktop.model.notebook import Page, Picture, PreparedMoment
from rhun_desktop.model.table import Table
from rhun_ui.art.palettes import LIGHT
from rhun_ui.control.settings import PrintSetup
from rhun_ui.panels.notebook.typeset import ON_PAPER, Setting, Typeset
from rhun_ui.printing.page.ink import WHITE
from rhun_ui.printing.page.paper import Paper, Printout
from rhun_ui.printing.sheets.stationery import paint_footer, writing_area

_MM = 0.245  # to a pixel of the layout, which sets the text at about 10.5 points
_GAP = 26  # pixels between two that share a sheet
_OWN_PICTURE = 260


class _Part(NamedTuple):
    """Of one page's text, on one sheet."""

    written: int  # its place among them
    start: float  # within its text
    top: float  # on the sheet


def notebook(table: Table, chosen: Collection[str] | None, album: Path, setup: PrintSetup) -> Printout:
    """`chosen` has ids. Without it, all are printed."""
    pages = sorted(
        table.pages, key=lambda page: (in_reading_order(page.folder), in_reading_order(page.title))
    )
    both: list[Page | PreparedMoment] = [*pages, *table.prepared]
    written = [each for each in both if chosen is None or each.id in chosen]
    if not written:
        raise Refusal("The notebook has no page to print.")
    paper = Paper(setup.paper)
    area = writing_area(paper).adjusted(6, 4, -6, -2)
    size = area.size() / _MM
    colours = LIGHT._replace(raised=WHITE, wither_ground=WHITE) if setup.ink_saving else LIGHT
    setting = ON_PAPER._replace(colours=colours, room=(size * 0.9).toSize(), sharpness=2.5)

    @lru_cache(maxsize=8)
    def typeset(place: int) -> Typeset:
        return _typeset(table, written[place], setting, size)

    sheets: list[list[_Part]] = []
    top = size.height()
    for place in range(len(written)):
        document = typeset(place)
        count = document.pageCount()
        height = document.documentLayout().frameBoundingRect(document.rootFrame()).height()
        if count > 1 or top + height > size.height():
            sheets += [[_Part(place, number * size.height(), 0)] for number in range(count)]
            top = height - (count - 1) * size.height() + _GAP
        else:
            sheets[-1].append(_Part(place, 0, top))
            top += height + _GAP
    title = written[0].name if len(written) == 1 else f"{table.title}: notebook"
    labels = (f"{number} of {len(sheets)}" for number in range(1, len(sheets) + 1))
    painters = [
        partial(_paint, area, typeset, album, parts, title, label)
        for parts, label in zip(sheets, labels, strict=True)
    ]
    return Printout(title, paper, painters)


def _typeset(table: Table, written: Page | PreparedMoment, setting: Setting, size: QSizeF) -> Typeset:
    pictures = table.pictures
    if isinstance(written, PreparedMoment):
        own, text, about = Named(written.id, "", written.name), written.note, _terms(table, written)
    else:
        own, text = named_page(written), written.text
        also = f"also {', '.join(written.aliases)}" if written.aliases else ""
        about = ["  ·  ".join(filter(None, (written.kind, written.folder, also)))]
        if written.portrait:
            pictures += (
                Picture(
                    id=own.id,
                    path="own",
                    preview=written.portrait,
                    full_size=written.full_size,
                    width=_OWN_PICTURE,
                ),
            )

    def above(document: Typeset) -> str:
        has_picture = pictures is not table.pictures
        lines = "".join(f'<p><span class="address">{escape(line)}</span></p>' for line in about if line)
        picture = f"<p><img {document.picture_tag(own.id, None)}></p>" if has_picture else ""
        return f'<p class="h1" style="font-size: 30px; margin-top: 0">{escape(own.title)}</p>{lines}{picture}'

    front_matter = written.front_matter if isinstance(written, Page) else ""
    directory = directory_of(table.pages, table.pictures)
    document = Typeset(text, setting, directory, own, pictures, above, front_matter)
    document.setUseDesignMetrics(True)
    document.setPageSize(size)
    return document


def _terms(table: Table, moment: PreparedMoment) -> list[str]:
    lines = ["Prepared Moment, with secret targets" if moment.secret else "Prepared Moment"]
    for stage, terms in moment.terms.items():
        parts = (
            counted(terms.draws, "token") if terms.draws else "",
            "" if terms.target is None else f"target {terms.target}",
        )
        lines.append(f"{stage.title()}: {', '.join(filter(None, parts))}")
    for bag in (bag for bag in table.bags if bag.id in moment.foes):
        tokens = listed(f"{count} {table.tokens[token].name}" for token, count in bag.tokens.items())
        lines.append(f"Foe: {bag.name}, with {tokens or 'no tokens'}")
    return lines


def _paint(
    area: QRectF,
    typeset: Callable[[int], Typeset],
    album: Path,
    parts: list[_Part],
    title: str,
    label: str,
    painter: QPainter,
) -> None:
    for part in parts:
        document = typeset(part.written)
        while document.blurred:
            number, load = document.next_picture(album)
            document.sharpen(number, load())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.text))
        context.clip = QRectF(0, part.start, area.width() / _MM, area.height() / _MM)
        painter.save()
        painter.translate(area.topLeft())
        painter.scale(_MM, _MM)
        painter.translate(0, part.top - part.start)
        painter.setClipRect(context.clip)
        document.documentLayout().draw(painter, context)
        painter.restore()
    paint_footer(painter, area.adjusted(0, 0, 0, 4), f"{title[:60]}", label)
