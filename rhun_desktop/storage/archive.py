"""Moves a long journal's oldest Days to files beside the table, so that the table stays readable."""

from itertools import accumulate, takewhile
from pathlib import Path

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage import places
from rhun_desktop.storage.lines import as_json
from rhun_desktop.storage.writing import write_atomically
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.recap import line_by_line


def is_due(lines: int, size: int) -> bool:
    return lines > limits.ARCHIVE_AT_LINES or size > limits.ARCHIVE_AT_BYTES


def archived(journal: Journal, table: Table, file: Path) -> tuple[Journal, str]:
    """What remains once it is short enough, and a notice."""
    notices = []
    sizes = [len(as_json(line).encode()) for line in journal]
    while is_due(len(journal), sum(sizes := sizes[len(sizes) - len(journal) :])):
        # Counted from the start, so that another copy of the table makes the very same archive.
        fitting = takewhile(lambda size: size <= limits.ARCHIVE_AT_BYTES // 5, accumulate(sizes))
        cut = max(1, min(limits.ARCHIVE_AT_LINES // 5, sum(1 for _ in fitting)))
        journal, notice = move_oldest_days(journal, cut, table, file)
        notices.append(notice)
    return journal, " ".join(["The journal had grown long.", *notices]) if notices else ""


def move_oldest_days(journal: Journal, cut: int, table: Table, file: Path) -> tuple[Journal, str]:
    """What remains once `cut` lines and the rest of their last Day have gone, and a notice.

    The archives are written first, so a crash cannot lose lines.
    """
    day = journal[cut - 1].day
    if day != journal[-1].day:
        while journal[cut].day == day:
            cut += 1
    name = places.stem(file)
    days = f"Days {journal[0].day} to {day}"
    leaving = Diary(journal).lines(Selection())[:cut]
    ids = {line.id for line in leaving}
    public = [line for line in players_view(table, journal).journal if line.id in ids]
    ids -= {line.id for line in public}
    private = [_with_unknown_keys(line) for line in leaving if line.id in ids or _unknown_keys(line)]
    names = []
    for what, lines in (("journal", public), ("private journal", private)):
        if lines:
            text = line_by_line(f"{name}: {what}, {days}", lines).encode()
            path = places.free_path(file.parent, name, f"{what}, {days}", ".md", or_holding=text)
            write_atomically(path, text)
            names.append(path.name)
    notice = f"Its {days} are now in {listed(names)}, beside the table."
    return Journal(journal.lines[cut:], (*journal.archived, leaving[-1].id)), notice


def _unknown_keys(line: Line) -> list[str]:
    return [as_json(keys) for keys in (line.unknown, line.facts.unknown) if keys]


def _with_unknown_keys(line: Line) -> Line:
    return line.but(text=" ".join([line.text, *_unknown_keys(line)]))
