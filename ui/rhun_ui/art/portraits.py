"""The square of a portrait that shows, and a colour for a hero who has none."""

import base64
import re
import zlib
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.table import Table

# Neighbours differ the most.
TINTS = (
    "#5d3a73",
    "#2d5f7c",
    "#8a4524",
    "#38692f",
    "#8a2f52",
    "#6f6220",
    "#37468f",
    "#1f6b62",
    "#7a2a26",
    "#55585f",
    "#7d3a86",
    "#6b4d38",
)
_BEST = 9  # the others are for large tables


@lru_cache(maxsize=40)
def decoded(portrait: str) -> QImage:
    return QImage.fromData(base64.b64decode(portrait)) if portrait else QImage()


def framed(size: QSize, frame: Frame) -> QRectF:
    left, top, side = frame.square_in(size.width(), size.height())
    return QRectF(left, top, side, side)


def tint_of(table: Table, hero_id: str) -> str:
    """By seat, from a colour that differs from table to table."""
    ids = [hero.id for hero in table.heroes] or [hero_id]
    seat = ids.index(hero_id) if hero_id in ids else len(ids)
    return TINTS[(zlib.crc32(ids[0].encode()) + seat) % _BEST if seat < _BEST else seat % len(TINTS)]


def initials_of(table: Table, hero: Hero) -> str:
    """The first letter, and a second character where another hero has the same first."""
    others = [_letters(each.name) for each in table.heroes if each.id != hero.id]
    first, *rest = _letters(hero.name)
    rivals = [letters[1:] for letters in others if letters[0] == first]
    if not rivals:
        return first
    for place, letter in enumerate(rest):
        if not any(letter in letters[: place + 1] for letters in rivals):
            return first + letter
    ids = [each.id for each in table.heroes]
    return f"{first}{ids.index(hero.id) + 1}" if hero.id in ids else first


@lru_cache(maxsize=100)
def _letters(name: str) -> list[str]:
    """In the order in which they tell names apart: each word's first, then the others."""
    words = re.findall(r"[^\W_]+", name) or ["?"]
    return [*(word[0].upper() for word in words), *(letter.lower() for word in words for letter in word[1:])]
