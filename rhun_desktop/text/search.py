"""One search through all that is written: the notebook, the prepared Moments, every sheet and the diary."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from rhun_desktop.model.grammar import clipped, searchable
from rhun_desktop.model.hero import Hero, Motivations
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.links import LINK_OR_CODE, Directory, directory_of, written_links
from rhun_desktop.model.mentions import mentions_in, traces_of
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.text.diary import Diary, Selection, is_story
from rhun_desktop.text.place import Place

MOST_LINES = 60
MOST_PLACES = 200
# Their lines only repeat a title.
_ON_WRITING = {each.kind for each in (a.AddPage, a.EditPage, a.AddPrepared, a.EditPrepared)}
_MARKS = re.compile(
    r"^[-|: ]+$|^[ >]*(?:#+ |\[!\w+\][-+]?)?|\*\*+|(?<!\w)\*|\*(?!\w)|~~"
    r"|!?\[\[(?:[^\[\]|\n]*\|)?|\]\]|\]\([^()\s]*\)",
    re.MULTILINE,
)
_STRESS = "*_~"  # it may stand between words or within one, and a search looks past it
_BEFORE, _EXCERPT = 10, 150  # characters


class Found(NamedTuple):
    place: Place
    title: str
    text: str
    words: str = ""  # to look for there, where they are not the ones that were typed


class _Writing(NamedTuple):
    place: Place
    title: str  # for the list of what was found
    name: str  # its own
    text: str
    folder: str = ""


# By place, the text that was last searched there, and the form in which it is compared.
_compared: dict[Place, tuple[str, str]] = {}


def search(table: Table, journal: Journal, typed: str) -> list[Found]:
    """Whatever has all of the words. Of the diary's latest, the story comes before the bookkeeping."""
    words = _plain(typed).split()
    if not words:
        return []
    hits = []
    for writing in _writings(table):
        name, text = _plain(writing.name), _plain_text(writing)
        if all(word in name or word in text for word in words):
            hits.append(
                (not writing.name.casefold().startswith(typed.casefold()), words[0] not in name, writing)
            )
    hits.sort(key=lambda hit: hit[:2])  # what is called so comes first
    found = [
        Found(writing.place, writing.title, _excerpt(writing.text, _plain_text(writing).find(words[0])))
        for *_, writing in hits[:MOST_PLACES]
    ]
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


def span_of(typed: str, text: str) -> tuple[int, int] | None:
    """The start and the end of the first place that has these words as typed, or else one of them."""
    letters = [_plain(letter) for letter in text]
    origins = [place for place, plain in enumerate(letters) for _ in plain]
    words = [re.escape(word) for word in _plain(typed).split()]
    for wanted in (r"\s*".join(words), *words) if words else ():
        if found := re.search(wanted, "".join(letters)):
            return origins[found.start()], origins[found.end() - 1] + 1
    return None


def mentioned_in(table: Table, journal: Journal, page: Page) -> Iterator[Found | None]:
    """Wherever a link or a name leads to that page. None is a place without one, at which to take a break."""
    directory = directory_of(table.pages, table.pictures)
    names = [traces_of(name) for name in (page.title, *page.aliases)]
    notes = (line for line in reversed(journal.standing()) if line.mark == "note")
    diary = (_Writing(Place("diary", note.id), f"Diary, Day {note.day}", "", note.text) for note in notes)
    for writing in chain(_writings(table), diary):
        plain = _plain_text(writing)
        may_have = any(each.search(plain) for each in names) or ("%" in plain and "](" in plain)
        yield _mention_of(page, writing, directory) if may_have and writing.place.key != page.id else None


def _mention_of(page: Page, writing: _Writing, directory: Directory) -> Found | None:
    text = prose = writing.text
    if writing.place.book in ("page", "prepared"):
        for written, link in written_links(text):
            if (found := directory.follow(link, writing.folder)) and found.named.id == page.id:
                return Found(*writing[:2], _excerpt(text, written.start()), link.words or link.target)
        prose = LINK_OR_CODE.sub(lambda written: "\n" * len(written[0]), text)
    for start, end, named in mentions_in(prose, directory, writing.folder):
        if named.id == page.id:
            return Found(*writing[:2], _excerpt(text, start), text[start:end])
    return None


def _plain(text: str) -> str:
    text = searchable(text)
    for mark in _STRESS:
        text = text.replace(mark, "")
    return text


def _plain_text(writing: _Writing) -> str:
    """Remembered, since few texts of a large notebook change between two searches."""
    text, plain = _compared.get(writing.place, ("", ""))
    if text != writing.text:
        _compared[writing.place] = text, plain = writing.text, _plain(writing.text)
    return plain


def _writings(table: Table) -> Iterator[_Writing]:
    for page in table.pages:
        names = " ".join((page.title, page.kind, *page.aliases))
        title = f"{page.folder or 'Notebook'}: {page.title}"
        yield _Writing(Place("page", page.id), title, names, page.all_text, page.folder)
    for moment in table.prepared:
        yield _Writing(
            Place("prepared", moment.id), f"Prepared Moment: {moment.name}", moment.name, moment.note
        )
    for hero in table.heroes:
        for field, entry, title, text in _on_sheet(table, hero):
            yield _Writing(Place("sheet", hero.id, field, entry), f"{hero.name}: {title}", "", text)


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
    start = text.rfind(" ", max(0, at - 2 * _BEFORE), at - _BEFORE) + 1 if at > 2 * _BEFORE else 0
    start = start or (at - _BEFORE if at > 2 * _BEFORE else 0)
    words = " ".join(_MARKS.sub("", text[start : max(start, at) + 2 * _EXCERPT]).split())
    return clipped(f"…{words}" if start else words, _EXCERPT)
