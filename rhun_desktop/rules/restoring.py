"""Going back to an earlier version: of the whole table, of one hero or of one page."""

from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions, engine, importing, real_bag
from rhun_desktop.rules.draft import hero_at, new_line
from rhun_desktop.rules.hiding import keeping_secrets
from rhun_desktop.rules.notebook import free_title
from rhun_desktop.rules.notes import rolled_back
from rhun_desktop.rules.roles import became_keeper, made_private


def restored(now: Copy, version: Copy, only: Key, how: str) -> tuple[engine.Played, Journal]:
    """`only` is a hero's key, a page's, or () for all. The journal is today's, with any lines it lost."""
    then = {line.id for line in version.journal}
    since = [line for line in now.journal if line.id not in then]
    older = keeping_secrets(now.table, version.table, since)
    journal = now.journal
    if not only:
        role = "keeper" if older.role == "keeper" else now.table.role
        what, table = "The table", older.but(id=now.table.id, role=role).checked()
        journal = _with_lost_lines(journal, version.journal)
    elif only[0] == "heroes":
        hero = hero_at(older, only[1])
        what, table = hero.name, engine.play(now.table, importing.from_version(now.table, older, hero)).table
        since = [line for line in since if line.heroes == (hero.id,)]
    else:
        table, since = _with_page(now.table, older, only[1]), []
        what = next(f"The page “{page.title}”" for page in table.pages if page.id == only[1])
    heroes = only[1:] if only[:1] == ("heroes",) else ()
    line = new_line(
        table,
        f"{what} is {how}.",
        heroes,
        "correction",
        setup=True,
        private=only[:1] == ("pages",),
        strikes=rolled_back(since, journal),
    )
    private = made_private(journal) if became_keeper(now.table, table) else []
    return engine.Played(real_bag.carried_over(now.table, table), (line,), tuple(private)), journal


def _with_lost_lines(journal: Journal, version: Journal) -> Journal:
    """A note that comes back may have been deleted for a reason, so it is private."""
    here = {line.id: line for line in journal}
    lost: dict[str, Line] = {
        note.id: note for note in made_private(line for line in version if line.id not in here)
    }
    return journal.joined(
        Journal((here.get(line.id) or lost.get(line.id, line) for line in version), version.archived)
    )


def _with_page(table: Table, older: Table, page_id: str) -> Table:
    page = find_entry(older.pages, page_id)
    assert page
    others = [each for each in table.pages if each.id != page.id]
    page = page.but(title=free_title(page.title, page.folder, others))
    known = {each.id for each in table.pictures}
    table = table.but(pictures=(*table.pictures, *(each for each in older.pictures if each.id not in known)))
    if len(others) == len(table.pages):
        return engine.play(table, actions.AddPage(page=page)).table
    return table.but(pages=tuple(page if each.id == page.id else each for each in table.pages))
