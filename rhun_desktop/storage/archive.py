"""Moves a long journal's oldest Days to a file beside the table, so that the table stays readable."""

from pathlib import Path

from rhun_desktop.model import limits
from rhun_desktop.model.journal import Journal
from rhun_desktop.storage import places
from rhun_desktop.storage.recap import recap
from rhun_desktop.storage.writing import write_atomically


def is_due(journal: Journal) -> bool:
    return len(journal) > limits.ARCHIVE_AT_LINES or journal.size > limits.ARCHIVE_AT_BYTES


def move_oldest_days(journal: Journal, file: Path) -> Journal:
    """The journal that remains. The archive is written first, so a crash cannot lose lines."""
    cut, size = 0, journal.size
    while len(journal) - cut > limits.ARCHIVE_AT_LINES * 0.8 or size > limits.ARCHIVE_AT_BYTES * 0.8:
        size -= len(journal.lines[cut])
        cut += 1
    # Go on to the end of that Day, unless it is the Day being played.
    day = journal[cut - 1].day
    if day != journal[-1].day:
        while journal[cut].day == day:
            cut += 1
    name, days = places.stem(file), f"Days {journal[0].day} to {day}"
    text = recap(f"{name}: {days}", Journal(journal.lines[:cut]))
    write_atomically(places.free_path(file.parent, name, f"journal, {days}", ".md"), text.encode())
    return Journal(journal.lines[cut:])
