"""Counts, lists and long texts as a sentence needs them, and text as a search compares it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Protocol, TypeVar

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_QUOTES = "‘’‚‛“”„‟‹›«»′″ʼ´"
# Letters that Unicode does not split into a plain letter and an accent.
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def how_many_times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(parts: Iterable[str], joint: str = "and") -> str:
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def searchable(text: str) -> str:
    """Text as a search compares it: without case, accents or unseen marks, and with plain punctuation."""
    text = text.casefold()
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain_letter(found[0]), text)
    return text.replace('"', "'").replace("`", "'")


@cache
def _plain_letter(letter: str) -> str:
    if unicodedata.category(letter) == "Pd" or letter == "−":
        return "-"
    if unicodedata.category(letter) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(letter, ""):
        return ""
    parts = "'" if letter in _QUOTES else unicodedata.normalize("NFKD", letter).casefold()
    return "".join(_STROKED.get(part, part) for part in parts if not unicodedata.combining(part))


def find_named(items: Iterable[Named], name: str) -> Named | None:
    """The one of that name, whatever its case; else the only one that a search would take for it."""
    close = [item for item in items if searchable(item.name) == searchable(name)]
    exact = [item for item in close if item.name.casefold() == name.casefold()]
    if exact:
        return exact[0]
    return close[0] if len(close) == 1 else None


def in_reading_order(name: str) -> list[tuple[str, int]]:
    """A key to sort by, with which Evening 2 comes before Evening 10."""
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d{0,9})", searchable(name))]
