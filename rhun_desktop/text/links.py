"""A page's title, wherever it is written, is a link to that page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rhun_desktop.model.grammar import searchable

_WORD = re.compile(
    r"[^\W_]+(?:[\xad\u200b-\u200d\u0300-\u036f]+[^\W_]*)*"
)  # with its accents and unseen marks
_BETWEEN = 3  # characters between two words of a title, such as ", " or "’"


class Link(NamedTuple):
    start: int
    end: int
    title: str


def links_in(text: str, titles: tuple[str, ...]) -> Iterator[Link]:
    """Whole words, whatever their case or accents. Where two titles fit, the longer is meant."""
    starting = _by_first_word(titles)
    words = list(_WORD.finditer(text)) if starting else []
    plain = [searchable(word[0]) for word in words]
    end = 0
    for place, word in enumerate(words):
        for wanted, title in starting.get(plain[place], ()) if word.start() >= end else ():
            last = words[min(place + len(wanted), len(words)) - 1]
            is_whole = (
                "\n" not in text[word.start() : last.end()]
                and last.end() - word.start() <= len(title) + _BETWEEN
            )
            if plain[place : place + len(wanted)] == wanted and is_whole:
                end = last.end()
                yield Link(word.start(), end, title)
                break


def mentions(text: str, title: str, titles: tuple[str, ...]) -> Link | None:
    """The first link to that page."""
    plain = searchable(text)
    if not all(word in plain for word in _words(title)):  # most texts are ruled out this quickly
        return None
    return next((link for link in links_in(text, titles) if link.title == title), None)


def _words(title: str) -> list[str]:
    return [searchable(word) for word in _WORD.findall(title)]


@lru_cache(maxsize=4)
def _by_first_word(titles: tuple[str, ...]) -> dict[str, list[tuple[list[str], str]]]:
    starting: dict[str, list[tuple[list[str], str]]] = {}
    for title in sorted(titles, key=lambda title: -len(_words(title))):
        if words := _words(title):
            starting.setdefault(words[0], []).append((words, title))
    return starting
