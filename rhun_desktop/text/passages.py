"""One paragraph, quote, list or table of a text, cut down to the words that it shows."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markdown_it.token import Token

from rhun_desktop.model.links import Link, directory_of
from rhun_desktop.model.table import Table
from rhun_desktop.text.parsing import parsed, plain_text
from rhun_desktop.text.rendering import CALLOUT, html_of, is_callout

_BLOCKS = ("paragraph_open", "blockquote_open", "bullet_list_open", "ordered_list_open", "table_open")
_STRESS = ("em", "strong", "s", "br", "code")
_ASIDE = re.compile(r"%%.*?(%%|\Z)|<!--.*?(-->|\Z)", re.DOTALL)  # comments, which other editors hide


class Passage(NamedTuple):
    html: str = ""
    words: str = ""


@lru_cache(maxsize=2)
def passages_in(text: str) -> list[range]:
    """The lines of each. A callout is none, since people keep their secrets there."""
    tokens = parsed(_without_comments(text))
    starts = (place for place, token in enumerate(tokens) if token.type in _BLOCKS and not token.level)
    return [range(*tokens[place].map or (0,)) for place in starts if not is_callout(tokens, place)]


def passage_at(table: Table, text: str, line: int, folder: str = "") -> Passage:
    """Nothing, if that line is in none."""
    lines = next((each for each in passages_in(text) if line in each), None)
    tokens = parsed(_without_comments(text))
    start = next((n for n, each in enumerate(tokens) if lines and each.map and each.map[0] == lines[0]), None)
    if start is None:
        return Passage()
    kept = list(_without_callouts(tokens[start : _end_of(tokens, start)]))
    kept = kept[1:-1] if kept[0].type == "blockquote_open" else kept  # it stands alone, and needs no bar
    inline = [each for each in kept if each.type == "inline"]
    if stray := next((each for each in inline if CALLOUT.search(each.content)), None):
        return passage_at(table, _up_to_a_callout(text, (stray.map or [0])[0]), min(lines or [0]), folder)
    for each in inline:
        each.children = list(_shown(table, each.children or [], folder))
    words = " ".join(" ".join(map(plain_text, inline)).split())
    return Passage(html_of(kept), words) if words else Passage()


def _without_comments(text: str) -> str:
    """Each line keeps its number."""
    return _ASIDE.sub(lambda found: "\n" * found[0].count("\n"), text)


def _up_to_a_callout(text: str, line: int) -> str:
    """A `[!secret]` that begins no quote is no callout, but it was meant as one: the passage ends there."""
    *above, rest = _without_comments(text).split("\n", line)
    return "\n".join((*above, CALLOUT.split(rest, 1)[0]))


def _end_of(tokens: list[Token], start: int) -> int:
    return 1 + next(n for n in range(start + 1, len(tokens)) if tokens[n].level == tokens[start].level)


def _without_callouts(tokens: list[Token]) -> Iterator[Token]:
    place = 0
    while place < len(tokens):
        if is_callout(tokens, place):
            place = _end_of(tokens, place)
        else:
            yield tokens[place]
            place += 1


def _shown(table: Table, tokens: list[Token], folder: str) -> Iterator[Token]:
    for token in tokens:
        if token.type == "wikilink" and not token.meta["link"].is_shown:
            yield Token("text", "", 0, content=_called(table, token.meta["link"], folder))
        elif token.type == "text" or token.tag in _STRESS:
            yield token


def _called(table: Table, link: Link, folder: str) -> str:
    """By its words, or by the players' title for its page, or else without its folder and heading."""
    found = directory_of(table.pages, table.pictures).follow(link, folder)
    page = next((each for each in table.pages if found and each.id == found.named.id), None)
    return link.words or (page and page.shown_as) or link.target.partition("#")[0].rpartition("/")[2]
