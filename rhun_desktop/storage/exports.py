"""A hero's own file, with the lines of the journal that are theirs to see."""

from collections.abc import Collection

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Entry, Journal, as_json, entry_in
from rhun_desktop.model.table import Table
from rhun_desktop.rules.secrets import secret_line
from rhun_desktop.rules.travel import alone
from rhun_desktop.storage.writing import encode


def notes_that_travel(table: Table, journal: Journal, heroes: Collection[Hero]) -> list[Entry]:
    notes = Journal(line for line in journal.lines if b'"mark": "note"' in line)
    return list({line: entry_in(line) for hero in heroes for line in _about(table, notes, hero)}.values())


def hero_file(table: Table, journal: Journal, hero: Hero, left_out: Collection[Entry] = ()) -> bytes:
    """A note that is left out is also left out where Undo quotes it."""

    def goes(entry: Entry) -> bool:
        quotes = entry.mark in ("undone", "redone") and any(note.text in entry.text for note in left_out)
        return not quotes and entry not in left_out

    return encode(alone(table, hero), [line for line in _about(table, journal, hero) if goes(entry_in(line))])


def _about(table: Table, journal: Journal, hero: Hero) -> list[bytes]:
    is_secret = secret_line(table)
    quoted = as_json(hero.id).encode()
    lines = (line for line in journal.lines if quoted in line)
    return [line for line in lines if hero.id in (entry := entry_in(line)).heroes and not is_secret(entry)]
