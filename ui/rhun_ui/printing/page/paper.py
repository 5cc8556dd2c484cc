"""The paper, how it goes through the printer, and what a finished printout is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, get_args

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter

from rhun_ui.control.settings import Layout, PaperName

PAPERS: tuple[PaperName, ...] = get_args(PaperName)
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
ONE_SIDED: tuple[Layout, ...] = ("fold", "fronts")

MM_PER_POINT = 25.4 / 72
EDGE = 5.4  # home printers cannot reach the last 5 mm, and a line has a width
MOST_COPIES = 99
MOST_OF_A_KIND = 999

Page = Callable[[QPainter], None]

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


@dataclass(frozen=True)
class Stock:
    """A sheet of paper, upright or on its side."""

    paper: PaperName
    sideways: bool = False

    @property
    def page_layout(self) -> QPageLayout:
        turned = QPageLayout.Orientation.Landscape if self.sideways else QPageLayout.Orientation.Portrait
        # Qt's default margins would shift every back against its front.
        return QPageLayout(QPageSize(_SIZES[self.paper]), turned, QMarginsF())

    @property
    def size(self) -> QSizeF:
        """From whole points, as the PDF has it, so that its middle is our middle."""
        return QSizeF(self.page_layout.fullRectPoints().size()) * MM_PER_POINT

    def inside(self, margin: float = EDGE) -> QRectF:
        size = self.size
        return QRectF(margin, margin, size.width() - 2 * margin, size.height() - 2 * margin)


@dataclass(frozen=True)
class Printout:
    """Pages are painted only when asked for, so a preview of one costs no more than one."""

    title: str
    stock: Stock
    pages: Sequence[Page]
    layout: Layout | None = None  # None: running pages, which a printer may put on either side

    @property
    def two_sided(self) -> bool:
        return self.layout is not None and self.layout not in ONE_SIDED

    @property
    def sheets(self) -> int:
        return len(self.pages) // 2 if self.two_sided else len(self.pages)

    def side(self, number: int) -> str:
        """What a page of a two-sided printout is."""
        if self.layout == "by-hand":
            return "front" if number < self.sheets else "back" if number > self.sheets else "not for paper"
        return ("front", "back")[number % 2] if self.two_sided else ""

    def only(self, side: str) -> Self:
        """One pass through the printer, for sheets that are turned by hand."""
        pages = [page for number, page in enumerate(self.pages) if self.side(number) == side]
        return replace(self, title=f"{self.title}, {side}s", pages=pages)
