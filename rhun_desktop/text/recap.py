"""The journal as Markdown: an evening's story as prose, or else line by line."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import MARKS, Line
from rhun_desktop.model.table import Table
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.markdown import literal, literal_lines
from rhun_desktop.text.story import frames_a_moment, paragraphs

CHAT_MESSAGE = 2_000  # characters


def recap(table: Table, journal: Journal, selection: Selection) -> str:
    diary = Diary(journal, table.evenings)
    chosen = selection.evening
    if selection.bookkeeping:
        return line_by_line(
            f"{table.title}: {chosen.title}" if chosen else table.title, diary.lines(selection)
        )
    if chosen:
        parts = [f"# {literal(chosen.name or table.title)}", f"*{chosen.when}*"]
        parts += _story(table, diary, selection, level=2)
    else:
        parts = [f"# {literal(table.title)}"]
        for evening in diary.evenings:
            if story := _story(table, diary, selection._replace(evening=evening), level=3):
                parts += [f"## {literal(evening.title)}", *story]
    return "\n\n".join(parts) + "\n"


def _story(table: Table, diary: Diary, selection: Selection, level: int) -> list[str]:
    lines = diary.lines(selection._replace(hero=None))
    wanted = (line for line in lines if selection.hero in (None, *line.heroes) or frames_a_moment(line))
    return paragraphs(table, wanted, level)


def line_by_line(title: str, told: Iterable[Line]) -> str:
    lines = [f"# {literal(title)}"]
    for day, of_day in groupby(told, lambda line: line.day):
        lines += ["", f"## Day {day}"]
        for scene, of_scene in groupby(of_day, lambda line: line.scene):
            lines += ["", f"### {scene.title()}", "", *map(_bullet, of_scene)]
    return "\n".join(lines) + "\n"


def _bullet(line: Line) -> str:
    text = literal_lines(line.text, indent="  ")
    return f"- **{MARKS[line.mark]}:** {text}" if line.mark else f"- {text}"


def in_parts(markdown: str, most: int = CHAT_MESSAGE) -> list[str]:
    """Split between paragraphs. A heading stays with what follows it."""
    parts = [""]
    for piece in _pieces(markdown, most):
        joined = f"{parts[-1]}\n\n{piece}".lstrip()
        parts[-1:] = [joined] if _length(joined) <= most else [parts[-1], piece]
    return parts


def _pieces(markdown: str, most: int) -> Iterator[str]:
    """Only a paragraph that is too long by itself is split: after a line, a sentence or a word."""
    for paragraph in re.findall(r"(?:#.*\n\n)*(?:.+\n?)+", markdown):
        paragraph = paragraph.strip()
        while _length(paragraph) > most:
            start = paragraph.encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")
            ends = (start.rfind(each, len(start) // 2) + 1 for each in ("\n", ". ", " "))
            cut = next(filter(None, ends), len(start))
            yield paragraph[:cut].strip()
            paragraph = paragraph[cut:].strip()
        yield paragraph


def _length(text: str) -> int:
    """Some chats count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2
