"""What a hero's three pages have in common."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_ui.art.theme import px

GAP, RESERVE = 8, 314
FOUR_COLUMNS, TWO_COLUMNS = 1230, 670


def first_column(width: int) -> int:
    """In a narrower window the Reserve moves into it, and in the narrowest it is all there is."""
    if width >= px(FOUR_COLUMNS):
        return px(250) + min(px(90), max(0, width - px(1264)) // 7)
    return px(RESERVE) if width >= px(TWO_COLUMNS) else width


class Page(QWidget):
    """It leaves its top left `corner` to the hero's name and the tabs, which thus never move."""

    corner = QSize(0, 0)

    def panels(self) -> list[QWidget]:
        raise NotImplementedError

    def show_hero(self, hero: Hero) -> None:
        raise NotImplementedError

    def arrange(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
