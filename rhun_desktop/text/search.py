"""One search through all that is written: the notebook, the prepared Moments, every sheet and the diary."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from rhun_desktop.model.grammar import clipped, searchable
from rhun_desktop.model.hero import Hero, Motivations
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.text.diary import Diary, Selection, is_story
from rhun_desktop.text.links import mentions

MOST_LINES = 60
# Their lines only repeat a title.
_ON_WRITING = {each.kind for each in (a.AddPage, a.EditPage, a.AddPrepared, a.EditPrepared)}
_MARKS = re.compile(r"^#+ |\*+", re.MULTILINE)
_BEFORE, _EXCERPT = 40, 150  # characters


class Place(NamedTuple):
    book: Literal["page", "prepared", "sheet", "diary"]
    key: str  # its id, or that of the hero
    field: str = ""  # of a sheet
    entry: str = ""  # the id of an ability, an item or a Trait, or a kind of Motivation


class Found(NamedTuple):
    place: Place
    title: str
    text: str


def search(table: Table, journal: Journal, typed: str) -> list[Found]:
    """Whatever has all of the words. Of the diary's latest, the story comes before the bookkeeping."""
    words = searchable(typed).split()
    if not words:
        return []
    found = []
    for place, title, name, text in _writings(table):
        plain = searchable(f"{name}\n{text}")
        if all(word in plain for word in words):
            found.append(Found(place, title, _excerpt(text, searchable(text).find(words[0]))))
    diary = Diary(journal)
    matching = (
        line
        for _, line in diary.newest_first(Selection(words=typed))
        if not line.retraces and line.kind not in _ON_WRITING
    )
    lines = islice((line for line in matching if not diary.is_struck(line)), 20 * MOST_LINES)
    for line in sorted(lines, key=lambda line: not is_story(line))[:MOST_LINES]:
        excerpt = _excerpt(line.text, searchable(line.text).find(words[0]))
        found.append(Found(Place("diary", line.id), f"Diary, Day {line.day}", excerpt))
    return found


def mentioned_in(table: Table, journal: Journal, page: Page) -> list[Found]:
    """Wherever that page's title is written, apart from the page itself."""
    titles = tuple(each.title for each in table.pages)
    notes = (line for line in reversed(journal.standing()) if line.mark == "note")
    texts = [
        (place, title, text) for place, title, _, text in _writings(table) if place != Place("page", page.id)
    ]
    texts += [(Place("diary", note.id), f"Diary, Day {note.day}", note.text) for note in notes]
    links = ((place, title, text, mentions(text, page.title, titles)) for place, title, text in texts)
    return [Found(place, title, _excerpt(text, link.start)) for place, title, text, link in links if link]


def _writings(table: Table) -> Iterator[tuple[Place, str, str, str]]:
    """Each place, with a title for it, its own name, and its text."""
    for page in table.pages:
        yield Place("page", page.id), f"Notebook: {page.title}", f"{page.title} {page.kind}", page.text
    for moment in table.prepared:
        yield Place("prepared", moment.id), f"Prepared Moment: {moment.name}", moment.name, moment.note
    for hero in table.heroes:
        for field, entry, title, text in _on_sheet(table, hero):
            yield Place("sheet", hero.id, field, entry), f"{hero.name}: {title}", "", text


def _on_sheet(table: Table, hero: Hero) -> Iterator[tuple[str, str, str, str]]:
    yield "name", "", "Name", hero.name
    for kind in Motivations.model_fields:
        yield "motivations", kind, f"{kind.title()} Motivation", getattr(hero.motivations, kind)
    for trait in hero.traits:
        yield "traits", trait.id, "Traits", _joined(trait.name, trait.bonus)
    for ability in hero.abilities:
        yield "abilities", ability.id, "Abilities", _joined(ability.name, ability.kind, ability.text)
    for item in hero.items:
        yield "items", item.id, "Gear", _joined(item.prepared_as or item.name, item.note)
    for token, note in hero.reserve_notes.items():
        yield "reserve_notes", token, f"Where the {table.tokens[token].name} came from", note
    yield "notes", "", "Notes", hero.notes


def _joined(*texts: str) -> str:
    return " · ".join(filter(None, texts))


def _excerpt(text: str, at: int) -> str:
    """One line of the text without Markdown's marks, from a little before `at`."""
    start = text.rfind(" ", 0, at - _BEFORE) + 1 if at > _BEFORE else 0
    words = " ".join(_MARKS.sub("", text[start : max(start, at) + 2 * _EXCERPT]).split())
    return clipped(f"…{words}" if start else words, _EXCERPT)
