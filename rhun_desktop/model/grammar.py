"""Counts, lists and long texts, as a sentence needs them."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(parts: Iterable[str], joint: str = "and") -> str:
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
