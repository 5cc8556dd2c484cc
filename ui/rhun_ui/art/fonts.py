"""Typefaces: the first of each list that the computer has."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

_TEXT = (
    "Lato",
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "Ubuntu",
    "Cantarell",
    "Liberation Sans",
    "DejaVu Sans",
)
_DISPLAY = ("Vollkorn", "Palatino Linotype", "Palatino", "Georgia", "Noto Serif", "P052", "DejaVu Serif")


@cache
def family(display: bool = False) -> str:
    found = (name for name in (_DISPLAY if display else _TEXT) if QFontDatabase.hasFamily(name))
    return next(found, None) or QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()


def typeface(pixels: int, bold: bool = False, display: bool = False) -> QFont:
    font = QFont(family(display))
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    font.setFeature(QFont.Tag("lnum"), 1)  # old-style figures look like letters in "Day 1"
    return font
