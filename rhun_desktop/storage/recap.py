"""The journal as Markdown, by Day and Scene."""

import re
from collections.abc import Iterable
from itertools import groupby

from rhun_desktop.model.journal import MARKS, Entry

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]|^[-+=]|^\d+[.)]")


def recap(title: str, entries: Iterable[Entry]) -> str:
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
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
