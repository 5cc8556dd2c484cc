"""A page's title or alias, wherever it is written, is a link to that page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.links import Directory, Named, nearness, same

# These scripts have no spaces between words, or join a particle to them, so each sign counts as a word.
_SIGNS = "\u0e01-\u0e5b\u3041-\u3096\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_LETTER = rf"[^\W_{_SIGNS}{_KATAKANA}]"
_WORD = (  # compiled only for a table that has pages, since that takes a while
    rf"(?:(?<!\d)[-+−–](?=\d))?{_LETTER}+(?:[\xad\u200b-\u200d\u0300-\u036f]+{_LETTER}*)*"
    rf"|[{_KATAKANA}\u3099\u309a]+|[{_SIGNS}][\u3099\u309a]?"
)
_UNSPACED = f"[{_SIGNS}{_KATAKANA}]"
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"), ("ves", "fe"))
_SLACK = 4  # characters that may be written beyond those of the name, such as a second space or a plural


class Mention(NamedTuple):
    start: int
    end: int
    page: Named


_ByWords = dict[tuple[str, ...], list[tuple[str, Named]]]


def mentions_in(text: str, directory: Directory, folder: str = "") -> Iterator[Mention]:
    """Whole words, whatever their case. The longer name is meant, and then the one that is spelled so."""
    by_words, lengths = _index(directory)
    words = list(re.finditer(_WORD, text)) if by_words else []
    forms = [_forms(word[0]) for word in words]
    end = 0
    for place, first in enumerate(words):
        for length in (*lengths.get(forms[place][0], ()), 1) if first.start() >= end else ():
            *start, last = forms[place : place + length]
            keys = [(*(each[0] for each in start), form) for form in last]
            if not (names := next(filter(None, map(by_words.get, keys)), None)):
                continue
            written = text[first.start() : words[place + len(start)].end()]
            name, page = min(names, key=partial(_fit, written, folder)) if names[1:] else names[0]
            if "\n" not in written and len(written) <= len(name) + _SLACK:
                end = first.start() + len(written)
                yield Mention(first.start(), end, page)
                break


def traces_of(name: str) -> re.Pattern[str]:
    """The searchable form of any mention has this in it. With it, most texts are ruled out quickly."""
    *start, last = [searchable(word) for word in re.findall(_WORD, name)] or [""]
    stem = re.sub("(?<=..)(y|an|fe?)$", "", last)  # which a plural keeps
    return re.compile(
        r"[\W_]*".join(map(re.escape, (*start, stem))) + (r"(?!\d)" if last[-1:].isdigit() else "")
    )


def _fit(written: str, folder: str, called: tuple[str, Named]) -> tuple[object, ...]:
    name, page = called
    return not same(written).startswith(same(name)), name != page.title, nearness(page, folder)


@lru_cache(maxsize=50_000)
def _forms(word: str) -> tuple[str, ...]:
    """As names are compared, and then each word that it may be the plural of."""
    plain = same(word) if re.match(_UNSPACED, word) else searchable(word)
    singulars = (plain.removesuffix(many) + one for many, one in _PLURALS if plain.endswith(many))
    return plain, *(each for each in singulars if len(each) > 2)


@lru_cache(maxsize=3)
def _index(directory: Directory) -> tuple[_ByWords, dict[str, list[int]]]:
    """The names by their words, and by a first word how many words a longer name has, the most first."""
    by_words: _ByWords = defaultdict(list)
    lengths = defaultdict(set)
    for page in directory.by_id.values():
        for name in () if page.is_picture else (page.title, *page.aliases):
            if words := tuple(_forms(word)[0] for word in re.findall(_WORD, name)):
                by_words[words].append((name, page))
                lengths[words[0]].add(len(words))
    return dict(by_words), {first: sorted(counts - {1}, reverse=True) for first, counts in lengths.items()}
