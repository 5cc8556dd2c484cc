"""A page's Markdown as markdown-it's tokens, with the few changes that make it read as it was typed."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from rhun_desktop.model.links import LINK_OR_CODE, WIKILINK, Link
from rhun_desktop.text import front_matter

_WIKILINK = re.compile(WIKILINK)
_HEADING = re.compile(r"(?<=\S)#(?=[^\s#])")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
TIMES = re.compile(r"(?<=[A-Za-z0-9)])\*(?=[A-Za-z0-9(])")
_BLOCK_ID = re.compile(r"(?<=\|\n)\^[\w-]+$", re.MULTILINE)  # Obsidian's name for the table above it
_PIPE = re.compile(r"(?<!\\)\|")


def parsed(text: str) -> list[Token]:
    """Without the front matter. Each token's lines are still counted from the top of the text."""
    _, body = front_matter.split(text)
    lines_above = text.count("\n", 0, len(text) - len(body))
    body = _BLOCK_ID.sub("", LINK_OR_CODE.sub(_kept_in_one_cell, body))
    return _parser().parse("\n" * lines_above + body)


def parsed_line(text: str) -> list[Token]:
    return _parser().parseInline(text)[0].children or []


def plain_text(inline: Token) -> str:
    return "".join(" " if each.type.endswith("break") else each.content for each in inline.children or ())


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": False, "tasklists": True})
    parser.disable("reference")  # or a line such as "[Odo]: dead" would vanish
    parser.use(gfm_autolink_plugin)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("autolink", "br", _line_break)
    parser.core.ruler.after("block", "long_rows", _keep_long_rows)
    return parser


def _kept_in_one_cell(found: re.Match[str]) -> str:
    return _PIPE.sub(r"\\|", found[0]) if found["words"] is not None else found[0]


def _wikilink(state: StateInline, silent: bool) -> bool:
    if not (found := _WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        link = Link(found["target"].strip(), (found["words"] or "").replace("\\|", "|"), bool(found["shown"]))
        token = state.push("wikilink", "", 0)
        token.meta["link"], token.content = link, link.words or _HEADING.sub(" › ", link.target)
    state.pos = found.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """The asterisks of 2*d6*3 multiply."""
    if not TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    if not (found := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_break", "br", 0)
    state.pos = found.end()
    return True


def _keep_long_rows(state: StateCore) -> None:
    """A table drops the cells for which it has no heading. They go into the row's last cell instead."""
    lines = state.src.split("\n")
    cells: list[Token] = []
    for token in state.tokens:
        if token.type == "tr_open":
            cells = []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close" and cells[-1].map:
            typed = _PIPE.split(lines[cells[-1].map[0]].lstrip("> \t").removeprefix("|"))
            if beyond := [cell.strip() for cell in typed[len(cells) :] if cell.strip()]:
                cells[-1].content = " | ".join((cells[-1].content, *beyond))
