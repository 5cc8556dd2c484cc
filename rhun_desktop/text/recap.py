"""The journal as Markdown, by Day and Scene."""

import re
from collections.abc import Iterable
from itertools import groupby

from rhun_desktop.model.entry import MARKS, Entry
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.text.diary import Diary, Selection

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]|!$|^[-+=:]|^\d+[.)]")
# A backslash would break an address, so each goes in angle brackets, less the punctuation that follows it.
# A mail address needs that only for an underscore, and Markdown allows it only in ASCII.
_ADDRESS = re.compile(
    r"((?:https?://|www\.)(?:[^\s<>()\\]|\([^\s<>()\\]*\))+(?<![.,:;!?'\"’”])"
    r"|(?<![\w.+-])(?a:[\w.+-]*_[\w.+-]*@[a-z\d-]+(?:\.[a-z\d-]+)+)(?!\w))",
    re.IGNORECASE,
)


def recap(table: Table, journal: Journal, selection: Selection) -> str:
    evening = selection.evening
    title = f"{table.title}: {evening.title}" if evening and evening.date else table.title
    return line_by_line(title, Diary(journal).entries(selection))


def line_by_line(title: str, entries: Iterable[Entry]) -> str:
    lines = [f"# {_literal(title)}"]
    for day, of_day in groupby(entries, lambda entry: entry.day):
        lines += ["", f"## Day {day}"]
        for scene, of_scene in groupby(of_day, lambda entry: entry.scene):
            lines += ["", f"### {scene.title()}", "", *map(_bullet, of_scene)]
    return "\n".join(lines) + "\n"


def _bullet(entry: Entry) -> str:
    text = "  \n  ".join(_literal(line.strip()) for line in entry.text.split("\n") if line.strip())
    return f"- **{MARKS[entry.mark]}:** {text}" if entry.mark else f"- {text}"


def _literal(text: str) -> str:
    """Markdown that shows `text` as it is. Splitting puts the addresses at the odd places."""
    parts = _ADDRESS.split(text)
    return "".join(_link(part) if place % 2 else _escaped(part) for place, part in enumerate(parts))


def _link(address: str) -> str:
    return f"[{_escaped(address)}](<http://{address}>)" if address[:4].lower() == "www." else f"<{address}>"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
