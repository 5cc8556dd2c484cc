"""A page's title, wherever it is written, is a link to that page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rhun_desktop.model.grammar import searchable

_WORD = re.compile(
    r"[^\W_]+(?:[\xad\u200b-\u200d\u0300-\u036f]+[^\W_]*)*"
)  # with its accents and unseen marks
_SLACK = 3  # characters that may be written beyond those of the title, such as a second space


class Link(NamedTuple):
    start: int
    end: int
    title: str


def links_in(text: str, titles: tuple[str, ...]) -> Iterator[Link]:
    """Whole words, whatever their case or accents. Where two titles fit, the longer is meant."""
    by_words, lengths = _index(titles)
    words = list(_WORD.finditer(text)) if titles else []
    plain = [searchable(word[0]) for word in words]
    end = 0
    for place, first in enumerate(words):
        for length in lengths.get(plain[place], ()):
            title = by_words.get(tuple(plain[place : place + length]))
            last = words[place : place + length][-1]
            written = text[first.start() : last.end()]
            if title and first.start() >= end and "\n" not in written and len(written) <= len(title) + _SLACK:
                end = last.end()
                yield Link(first.start(), end, title)


def mentions(text: str, title: str, titles: tuple[str, ...]) -> Link | None:
    """The first link to that page."""
    words = r"[\W_]+".join(map(re.escape, _words(title)))
    if not re.search(rf"{words}(?![^\W_])", searchable(text)):  # most texts are ruled out this quickly
        return None
    return next((link for link in links_in(text, titles) if link.title == title), None)


def _words(title: str) -> list[str]:
    return [searchable(word) for word in _WORD.findall(title)]


@lru_cache(maxsize=4)
def _index(titles: tuple[str, ...]) -> tuple[dict[tuple[str, ...], str], dict[str, list[int]]]:
    """The titles by their words, and by a first word how many words may follow from it, the most first."""
    by_words = {tuple(_words(title)): title for title in titles if _words(title)}
    lengths = defaultdict(set)
    for words in by_words:
        lengths[words[0]].add(len(words))
    return by_words, {first: sorted(counts, reverse=True) for first, counts in lengths.items()}
