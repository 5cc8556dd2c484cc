"""A page that gets another title or folder keeps every link to it, and every link on it."""

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.links import LINK_OR_CODE, directory_of, linkable, relinked, same
from rhun_desktop.model.mentions import mentions_in, traces_of
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.table import Table


def with_links_kept(before: Table, after: Table, old: Page, journal: Journal) -> Table:
    """Written links are written anew. Prose is nobody's to reword, so a mention is kept by an alias."""
    then, now = (directory_of(each.pages, each.pictures) for each in (before, after))
    new = now.by_id[old.id]
    names = {same(each) for each in (old.title, new.title, *old.aliases, *new.aliases)}
    names |= set(map(linkable, names))

    def kept(text: str, folder: str) -> str:
        """Most texts have none of these names. An address may spell one with % signs."""
        plain = same(text)
        return (
            relinked(text, then, now, folder, folder)
            if "%" in text or any(each in plain for each in names)
            else text
        )

    # In front matter a link stands within quotes. If the new title could end them, an alias keeps the link.
    ends_quotes = bool(set("'\"\\") & set(new.path))
    needs_alias = _is_mentioned(old, before, journal) or (
        ends_quotes and any(kept(each.front_matter, each.folder) != each.front_matter for each in after.pages)
    )
    pages = []
    for page in after.pages:
        is_it = page.id == old.id
        text = (
            relinked(page.text, then, now, old.folder, page.folder) if is_it else kept(page.text, page.folder)
        )
        page = page if text == page.text else page.but(text=text).checked()
        if page.front_matter and not ends_quotes:
            front_matter = kept(page.front_matter, page.folder)
            page = (
                page if front_matter == page.front_matter else page.but(front_matter=front_matter).checked()
            )
        if is_it and needs_alias and same(old.title) not in map(same, (page.title, *page.aliases)):
            others = (each for each in page.aliases if same(each) != same(page.title))
            page = page.but(aliases=(*others, old.title)[-limits.ALIASES :])
        pages.append(page)
    notes = ((each, kept(each.note, "")) for each in after.prepared)
    prepared = tuple(each if note == each.note else each.but(note=note).checked() for each, note in notes)
    return after.but(pages=tuple(pages), prepared=prepared)


def _is_mentioned(page: Page, table: Table, journal: Journal) -> bool:
    """By its title, outside any written link."""
    traces = traces_of(page.title)

    def has_title(text: str) -> bool:
        return bool(traces.search(searchable(text)))

    written = [(each.text, each.folder) for each in table.pages if each.id != page.id]
    written += [(each.note, "") for each in table.prepared]
    prose = [(LINK_OR_CODE.sub("\n", text), folder) for text, folder in written if has_title(text)]
    prose += [(line.text, "") for line in journal if line.mark == "note" and has_title(line.text)]
    directory = directory_of(table.pages, table.pictures)
    return any(
        mention.page.id == page.id and has_title(text[mention.start : mention.end])
        for text, folder in prose
        for mention in mentions_in(text, directory, folder)
    )
