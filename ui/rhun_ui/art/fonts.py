"""Typefaces: the first of each list that the computer has."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from rhun_resources import FONTS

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
def carried() -> list[str]:
    """The families that a download brings with it, which this makes known to Qt."""
    loaded = [QFontDatabase.addApplicationFont(str(file)) for file in sorted(FONTS.glob("*.ttf"))]
    return sorted({name for each in loaded for name in QFontDatabase.applicationFontFamilies(each)[:1]})


@cache
def family(display: bool = False) -> str:
    carried()
    found = (name for name in (_DISPLAY if display else _TEXT) if QFontDatabase.hasFamily(name))
    return next(found, None) or QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()


def typeface(pixels: int, bold: bool = False, display: bool = False) -> QFont:
    font = QFont(family(display))
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    font.setFeature(QFont.Tag("lnum"), 1)  # old-style figures look like letters in "Day 1"
    return font


@cache
def fixed_family() -> str:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
