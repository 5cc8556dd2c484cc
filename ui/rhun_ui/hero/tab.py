"""What a hero's three pages have in common: a row of columns, of which the first lies under the tabs."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSpacerItem, QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.text.place import Place
from rhun_ui.art.theme import px
from rhun_ui.widgets.layout import Panel, column, row

GAP, HEADER = 8, 34
THREE_COLUMNS, TWO_COLUMNS = 1230, 670


def first_column_width(width: int) -> int:
    """In a narrower window the story moves into it, and in the narrowest it is all there is."""
    if width >= px(THREE_COLUMNS):
        return px(244) + min(px(190), max(0, width - px(1264)) // 5)
    return px(290) if width >= px(TWO_COLUMNS) else width


def take_given_size(widget: QWidget) -> None:
    """The page decides how large it is, whatever it holds: its contents scroll."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


class HeroTab(QWidget):
    """It leaves its top left corner free for the tabs, which thus never move."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._corner = QSpacerItem(0, 0)
        self.first_column = column(gap=0)
        self.first_column.addSpacerItem(self._corner)
        self.columns = row(self.first_column, gap=GAP)
        self.setLayout(self.columns)
        take_given_size(self)

    def panels(self) -> list[QWidget]:
        """Those that F6 stops at, column by column: every panel that has an accessible name."""
        named = [panel for panel in self.findChildren(Panel) if panel.accessibleName()]
        return sorted(named, key=lambda panel: (panel.mapTo(self, QPoint()).x(), panel.y()))

    def show_hero(self, hero: Hero) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        """As the page is opened."""
        self.setFocus()

    def go_to(self, place: Place, words: str) -> None:
        """Put the cursor where a search has found these words, if the page has a field for them."""

    def fit(self) -> None:
        """Choose the columns for the present width."""
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        fixed = QSizePolicy.Policy.Fixed
        self._corner.changeSize(first_column_width(self.width()), px(HEADER + GAP), fixed, fixed)
        self.first_column.invalidate()
        self.fit()
