"""What differs between two tables, side by side."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtWidgets import QGridLayout

from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.text import Label, heading, hint

MOST_SHOWN = 150


class Compared(Protocol):
    @property
    def what(self) -> str: ...
    @property
    def before(self) -> str: ...
    @property
    def after(self) -> str: ...


def comparison(found: Sequence[Compared], titles: Sequence[str] = ()) -> QGridLayout:
    """Its first line has the titles."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(14))
    grid.setVerticalSpacing(px(6))
    for place, title in enumerate(titles):
        grid.addWidget(heading(title), 0, place)
    for line, difference in enumerate(found[:MOST_SHOWN], 1):
        for place, text in enumerate((difference.what, difference.before, difference.after)):
            label = Label(text, colour="" if place else colours().muted, wrap=True)
            grid.addWidget(label, line, place)
            grid.setColumnStretch(place, 1)
    if more := len(found[MOST_SHOWN:]):
        grid.addWidget(hint(f"And {more:,} more."), MOST_SHOWN + 1, 0, 1, 3)
    return grid
