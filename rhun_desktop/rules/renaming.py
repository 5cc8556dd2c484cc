"""A page that gets another title or folder keeps every link to it, and every link on it."""

from collections.abc import Iterable

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.links import LINK_OR_CODE, Directory, directory_of, relinked, same
from rhun_desktop.model.mentions import mentions_in, stems
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.table import Table


def with_links_kept(before: Table, after: Table, old: Page, journal: Journal) -> Table:
    """Written links are written anew. Prose is nobody's to reword, so a mention is kept by an alias."""
    then, now = (directory_of(each.pages, each.pictures) for each in (before, after))
    is_mentioned = _is_mentioned(old, then, _prose(before, old, journal))
    pages = []
    for page in after.pages:
        is_it = page.id == old.id
        text = relinked(page.text, then, now, old.folder if is_it else page.folder, page.folder)
        page = page if text == page.text else page.but(text=text).checked()
        if is_it and is_mentioned and same(old.title) not in map(same, (page.title, *page.aliases)):
            others = (each for each in page.aliases if same(each) != same(page.title))
            page = page.but(aliases=(*others, old.title)[-limits.ALIASES :])
        pages.append(page)
    notes = ((each, relinked(each.note, then, now, "", "")) for each in after.prepared)
    prepared = tuple(each if note == each.note else each.but(note=note).checked() for each, note in notes)
    return after.but(pages=tuple(pages), prepared=prepared)


def _prose(table: Table, old: Page, journal: Journal) -> Iterable[tuple[str, str]]:
    """Each text, with its folder."""
    yield from ((LINK_OR_CODE.sub("\n", each.text), each.folder) for each in table.pages if each.id != old.id)
    yield from ((LINK_OR_CODE.sub("\n", each.note), "") for each in table.prepared)
    yield from ((line.text, "") for line in journal if line.mark == "note")


def _is_mentioned(page: Page, directory: Directory, texts: Iterable[tuple[str, str]]) -> bool:
    pieces = stems(page.title)

    def has_title(text: str) -> bool:
        plain = searchable(text)
        return all(piece in plain for piece in pieces)

    return any(
        mention.page.id == page.id and has_title(text[mention.start : mention.end])
        for text, folder in texts
        if has_title(text)
        for mention in mentions_in(text, directory, folder)
    )
