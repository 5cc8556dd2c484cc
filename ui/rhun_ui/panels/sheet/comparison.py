"""What differs between two sheets or two tables, side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from rhun_desktop.rules.differences import Difference
from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.text import Label, heading


def comparison(found: Sequence[Difference], titles: Sequence[str] = ()) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(14))
    grid.setVerticalSpacing(px(4))
    for place, title in enumerate(titles):
        grid.addWidget(heading(title), 0, place)
    for line, difference in enumerate(found, 1):
        for place, text in enumerate((difference.what, difference.before, difference.after)):
            label = Label(text, colour="" if place else colours().muted, wrap=True)
            grid.addWidget(label, line, place)
            grid.setColumnStretch(place, 1)
    return grid
