"""Moves a long journal's oldest Days to a file beside the table, so that the table stays readable."""

from pathlib import Path

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.journal import Entry, Journal, as_json
from rhun_desktop.model.table import Table
from rhun_desktop.rules.secrets import secret_line
from rhun_desktop.storage import places
from rhun_desktop.storage.writing import JOURNAL_JOIN, write_atomically


def room(table: Table) -> int:
    """The bytes that a journal may take, whatever these heroes come to hold."""
    left = limits.FILE_BYTES - limits.SHARED_BYTES - len(table.heroes) * limits.HERO_BYTES
    return min(limits.ARCHIVE_AT_BYTES, left - limits.ARCHIVE_AT_LINES * len(JOURNAL_JOIN))


def is_due(journal: Journal, table: Table) -> bool:
    return len(journal) > limits.ARCHIVE_AT_LINES or journal.size > room(table)


def surplus(journal: Journal, table: Table) -> int:
    """How many of the oldest lines must go, so that the rest fits with a fifth to spare."""
    if not is_due(journal, table):
        return 0
    cut = 0
    size = journal.size
    most = room(table) * 0.8
    while len(journal) - cut > limits.ARCHIVE_AT_LINES * 0.8 or size > most:
        size -= len(journal.lines[cut])
        cut += 1
    return cut


def move_oldest_days(journal: Journal, table: Table, file: Path) -> tuple[Journal, str]:
    """What remains, and a notice. The archives are written first, so a crash cannot lose lines."""
    from rhun_desktop.storage.recap import recap  # not at every start, which its patterns would slow

    cut = surplus(journal, table)
    # Go on to the end of that Day, unless it is the Day being played.
    day = journal[cut - 1].day
    if day != journal[-1].day:
        while journal[cut].day == day:
            cut += 1
    name = places.stem(file)
    days = f"Days {journal[0].day} to {day}"
    entries = [_with_unknown_keys(entry) for entry in Journal(journal.lines[:cut])]
    names = []
    is_secret = secret_line(table)
    for private, what in ((False, "journal"), (True, "private journal")):
        if lines := [entry for entry in entries if is_secret(entry) == private]:
            path = places.free_path(file.parent, name, f"{what}, {days}", ".md")
            write_atomically(path, recap(f"{name}: {days}{', private' * private}", lines).encode())
            names.append(path.name)
    return Journal(
        journal.lines[cut:]
    ), f"The journal had grown long. Its {days} are now in {listed(names)}, beside the table."


def _with_unknown_keys(entry: Entry) -> Entry:
    unknown = [keys for keys in (entry.model_extra, entry.facts.model_extra) if keys]
    return entry.but(text=" ".join([entry.text, *map(as_json, unknown)])) if unknown else entry
