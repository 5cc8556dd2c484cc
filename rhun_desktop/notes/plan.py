"""What an import would change: nothing comes twice, and nothing that was changed here is overwritten."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.fields import printable, unused_name
from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.links import Directory, directory_of, relinked
from rhun_desktop.model.notebook import Page, Picture, PreparedMoment, path_in
from rhun_desktop.model.table import Table
from rhun_desktop.notes.files import Adventure, page_digest
from rhun_desktop.rules import definitions
from rhun_desktop.rules.actions import ImportNotes


class Read(NamedTuple):
    pages: list[Page]
    pictures: list[Picture]
    directory: Directory  # as the notes' own links know them
    adventure: Adventure
    exported: dict[str, str]  # by id, the digest of each page as an export wrote it


class Plan(NamedTuple):
    action: ImportNotes
    unchanged: int  # pages that are here already
    left_out: list[str]  # a sentence for each
    full_sizes: set[str]


def planned(table: Table, read: Read, left_out: list[tuple[str, str]]) -> Plan:
    placed = _placed_pages(table, read.pages)
    pictures = _placed_pictures(table, read.pictures)
    ids = {theirs.id: ours.id for theirs, ours in zip(read.pages, placed, strict=True)}
    ids |= {theirs.id: ours.id for theirs, ours in zip(read.pictures, pictures, strict=True)}
    before = Directory(each._replace(id=ids[each.id]) for each in read.directory.by_id.values())
    all_pages = {each.id: each for each in (*placed, *table.pages)}
    all_pictures = {each.id: each for each in (*table.pictures, *pictures)}
    after = directory_of(tuple(all_pages.values()), tuple(all_pictures.values()))

    here = {page.id: page for page in table.pages}
    pages, left_out = [], list(left_out)
    for page in placed:
        text = relinked(page.text, before, after, before.by_id[page.id].folder, page.folder)
        page = page.but(text=text) if len(text) <= limits.NOTES else page
        theirs, ours = page_digest(page), here.get(page.id)
        # What the two last had in common.
        shared = (ours.imported, read.exported.get(page.id)) if ours else ()
        if ours and theirs in (page_digest(ours), *shared):
            continue
        if ours and page_digest(ours) not in shared:
            left_out.append(
                (path_in(page.folder, page.title), "The page was changed here too, and stays as it is.")
            )
        else:
            pages.append((ours or page).but(**_what_comes(page), imported=theirs))
    unchanged = len(placed) - len(pages)
    known = {each.id: each for each in table.pictures}
    prepared = (each.but(note=relinked(each.note, before, after, "", "")) for each in read.adventure.prepared)
    action = _with_moments(table, read.adventure.but(prepared=tuple(prepared))).model_copy(
        update={
            "pages": tuple(pages),
            "pictures": tuple(each for each in pictures if each != known.get(each.id)),
        }
    )
    sentences = dict.fromkeys(f"{printable(name, 200)} is left out. {why}" for name, why in left_out)
    full_sizes = {each.full_size for entries in (placed, pictures, action.prepared) for each in entries}
    return Plan(action, unchanged, list(sentences), full_sizes)


def _what_comes(page: Page) -> dict[str, object]:
    return {
        key: getattr(page, key)
        for key in ("shown_as", "kind", "aliases", "text", "portrait", "full_size", "front_matter")
    }


def _placed_pages(table: Table, pages: list[Page]) -> list[Page]:
    """Each with the id, title and folder of the page that it is here, or else with a title that is free."""
    known = _known(table, pages)
    taken: dict[str, set[str]] = defaultdict(set)
    for folder, title in (each.address for each in table.pages):
        taken[folder].add(title)
    placed = []
    for page in pages:
        if ours := known.get(page.id):
            placed.append(page.but(id=ours.id, title=ours.title, folder=ours.folder))
            continue
        folder, title = page.address
        placed.append(
            page.but(title=unused_name(page.title, taken[folder], limits.NAME))
            if title in taken[folder]
            else page
        )
        taken[folder].add(placed[-1].address[1])
    return placed


def _known(table: Table, pages: list[Page]) -> dict[str, Page]:
    """By the id of a page that comes, the one that it is here, although its file may have been moved."""
    free = {each.id: each for each in table.pages}
    known = {each.id: free.pop(each.id) for each in pages if each.id in free}
    if not free or len(known) == len(pages):
        return known
    digests = {each.id: page_digest(each) for each in (*pages, *free.values()) if each.id not in known}

    def pair(theirs: Callable[[Page], object], ours: Callable[[Page], object]) -> None:
        waiting = {ours(each): each for each in free.values()}
        for page in (each for each in pages if each.id not in known):
            if (key := theirs(page)) and (found := waiting.pop(key, None)):
                known[page.id] = free.pop(found.id)

    pair(lambda each: (each.address, digests[each.id]), lambda each: (each.address, digests[each.id]))
    pair(lambda each: (each.address, digests[each.id]), lambda each: (each.address, each.imported))
    pair(lambda each: (each.address[1], digests[each.id]), lambda each: (each.address[1], digests[each.id]))
    pair(lambda each: (each.address[1], digests[each.id]), lambda each: (each.address[1], each.imported))
    if 2 * len(known) >= len(pages):  # these are the same notes, so less will do to know the rest
        pair(lambda each: each.text.strip() and digests[each.id], lambda each: each.imported)
        pair(lambda each: each.address, lambda each: each.imported and each.address)
    return known


def _placed_pictures(table: Table, pictures: list[Picture]) -> list[Picture]:
    by_id = {each.id: each for each in table.pictures}
    by_path = {each.path.casefold(): each for each in table.pictures}
    placed = []
    for picture in pictures:
        namesake = by_path.get(picture.path.casefold())
        if ours := by_id.get(picture.id):
            picture = ours if ours.full_size == picture.full_size else picture.but(path=ours.path)
        elif namesake and namesake.full_size == picture.full_size:
            picture = namesake
        elif namesake:
            start, dot, ending = picture.path.rpartition(".")
            picture = picture.but(path=f"{start[: limits.FOLDER]}-{picture.id[:6]}{dot}{ending[:10]}")
        placed.append(by_path.setdefault(picture.path.casefold(), picture) if not ours else picture)
    return placed


def _with_moments(table: Table, adventure: Adventure) -> ImportNotes:
    """The prepared Moments that are not here yet, their foes, and the definitions that those need."""
    known = {each.id for each in table.prepared}
    coming = [each for each in adventure.prepared if each.id not in known]
    foes = {foe for each in coming for foe in each.foes} - {bag.id for bag in table.bags}
    bags = [bag for bag in adventure.bags if bag.id in foes]
    theirs = needed_by(bags, adventure)
    both = definitions.merged(
        table, theirs, {each.id: "both" for each in theirs.custom_tokens}, related=False
    )
    prepared: list[PreparedMoment] = []
    for moment in coming:
        names = (each.name for each in (*table.prepared, *prepared))
        prepared.append(moment.but(name=unused_name(moment.name, names, limits.NAME)))
    return ImportNotes(
        prepared=tuple(prepared),
        bags=tuple(map(both.bag, theirs.bags)),
        custom_tokens=both.table.custom_tokens[len(table.custom_tokens) :],
        custom_pathways=both.table.custom_pathways[len(table.custom_pathways) :],
    )


def needed_by(bags: list[KeeperBag], source: definitions.Definitions) -> Adventure:
    """The bags, full again, with the definitions that they name."""
    held = {token for bag in bags for token in bag.tokens}
    tokens = tuple(each for each in source.custom_tokens if each.id in held)
    pathways = {bag.pathway for bag in bags}.union(*(each.pathways for each in tokens))
    return Adventure(
        bags=tuple(bag.but(drawn=(), past_draws=0, past=False, major_time=False) for bag in bags),
        custom_tokens=tokens,
        custom_pathways=tuple(each for each in source.custom_pathways if each.id in pathways),
    )
