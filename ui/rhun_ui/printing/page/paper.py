"""The paper, the limits of a job, and what a finished printout is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, get_args

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter

from rhun_ui.control.settings import Layout, PaperName

PAPERS: tuple[PaperName, ...] = get_args(PaperName)
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
ONE_SIDED: tuple[Layout, ...] = ("fold", "fronts")

NO_OFFSET: tuple[Layout, ...] = (*ONE_SIDED, "shop")
MM_PER_POINT = 25.4 / 72
EDGE = 5.4  # home printers cannot reach the last 5 mm, and a line has a width
SHOP_BLEED = 3.0
MOST_COPIES = 99
MOST_OF_A_KIND = 999

PrintedSide = Callable[[QPainter], None]

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


@dataclass(frozen=True)
class Paper:
    """A sheet of paper, upright or on its side."""

    name: PaperName
    sideways: bool = False
    own_size: tuple[float, float] | None = None  # in place of the named one

    @property
    def page_layout(self) -> QPageLayout:
        turned = QPageLayout.Orientation.Landscape if self.sideways else QPageLayout.Orientation.Portrait
        size = QPageSize(_SIZES[self.name])
        if self.own_size:
            exact = QPageSize.SizeMatchPolicy.ExactMatch
            size = QPageSize(QSizeF(*self.own_size), QPageSize.Unit.Millimeter, matchPolicy=exact)
        # Qt's default margins would shift every back against its front.
        return QPageLayout(size, turned, QMarginsF())

    @property
    def size(self) -> QSizeF:
        """Rounded to whole points like the PDF's page, so that backs mirror about its true middle."""
        return QSizeF(self.page_layout.fullRectPoints().size()) * MM_PER_POINT

    def inside(self, margin: float = EDGE) -> QRectF:
        size = self.size
        return QRectF(margin, margin, size.width() - 2 * margin, size.height() - 2 * margin)


@dataclass(frozen=True)
class Printout:
    """Each page is a function that paints it, so the preview paints only the one that it shows."""

    title: str
    paper: Paper
    pages: Sequence[PrintedSide]
    layout: Layout | None = None  # None: running pages, which a printer may put on either side

    @property
    def two_sided(self) -> bool:
        return self.layout is not None and self.layout not in ONE_SIDED

    @property
    def sheets(self) -> int:
        return len(self.pages) // 2 if self.two_sided else len(self.pages)

    def side(self, number: int) -> str:
        """What a page is: "front", "back", "not for paper", or "" in a one-sided printout."""
        if not self.two_sided:
            return ""
        if self.layout != "by-hand":
            return "back" if number % 2 else "front"
        if number == self.sheets:
            return "not for paper"  # the picture of how to turn the stack
        return "front" if number < self.sheets else "back"

    def only(self, side: str) -> Self:
        """Just the fronts or just the backs, for sheets that are turned by hand."""
        pages = [page for number, page in enumerate(self.pages) if self.side(number) == side]
        return replace(self, title=f"{self.title}, {side}s", pages=pages)
