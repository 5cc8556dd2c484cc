"""Writing the notebook, and preparing Moments. Every line about them is private."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from rhun_desktop.model import limits
from rhun_desktop.model.fields import replaced, unused_name, with_unknown_keys
from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.ids import find_entry, id_from, new_id
from rhun_desktop.model.notebook import Page, PreparedMoment, path_in
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.hiding import as_secret_as, with_targets_secret
from rhun_desktop.rules.refusal import Refusal

Written = TypeVar("Written", bound=Page | PreparedMoment)
_NOUNS: dict[type, str] = {Page: "page", PreparedMoment: "prepared Moment"}
_IMPORTED = {
    "pages": "page",
    "pictures": "picture",
    "prepared": "prepared Moment",
    "bags": "foe",
    "custom_tokens": "token",
    "custom_pathways": "Pathway",
}
_JOTTINGS = Page.model_construct(id=id_from("notes"), title="Notes")


def jotting_page(table: Table) -> Page:
    """The page for jotting at the table. Until something is written on it, it is not in the notebook."""
    by_title = (page for page in table.pages if page.address == _JOTTINGS.address)
    return next((page for page in table.pages if page.id == _JOTTINGS.id), None) or next(by_title, _JOTTINGS)


def free_title(wanted: str, folder: str, pages: Iterable[Page]) -> str:
    beside = (page.title for page in pages if page.folder.casefold() == folder.casefold())
    return unused_name(wanted, beside, limits.NAME)


def writing_on(table: Table, page: Page, **changes: Any) -> actions.Action:
    """The action that changes the page, or that adds it so changed if it is not in the notebook yet."""
    edit = actions.EditPage(page=page.id, **changes)
    return (
        edit if any(each.id == page.id for each in table.pages) else actions.AddPage(page=_edited(page, edit))
    )


def add_page(draft: Draft, action: actions.AddPage) -> None:
    draft.change(pages=_adding(draft, draft.table.pages, action.page, limits.PAGES))
    _refuse_if_too_large(draft.table)


def edit_page(draft: Draft, action: actions.EditPage) -> None:
    old = _page(draft, action.page)
    before, new = draft.table, _edited(old, action)
    draft.change(pages=_editing(draft, before.pages, old, new))
    if (new.folder, new.title) != (old.folder, old.title):
        from rhun_desktop.rules.renaming import with_links_kept  # which a table without pages never needs

        draft.table = with_links_kept(before, draft.table, old, draft.journal)
    if _size(new) > _size(old):
        _refuse_if_too_large(draft.table)


def _edited(page: Page, action: actions.EditPage) -> Page:
    changes = _changes(action, "page")
    return page.but(kind=changes.pop("page_kind", page.kind), **changes)


def _changes(action: actions.Action, *other_keys: str) -> dict[str, Any]:
    """A new preview is no longer that of the old picture."""
    changes = action.model_dump(exclude=set(other_keys), exclude_none=True)
    return {"full_size": ""} | changes if "portrait" in changes else changes


def delete_page(draft: Draft, action: actions.DeletePage) -> None:
    draft.change(pages=_deleting(draft, draft.table.pages, _page(draft, action.page)))


def add_picture(draft: Draft, action: actions.AddPicture) -> None:
    picture, pictures = action.picture, draft.table.pictures
    if any(each.path.casefold() == picture.path.casefold() for each in pictures):
        raise Refusal(f"There is already a picture called “{picture.path}”.")
    draft.change(pictures=(*pictures, picture.but(id=picture.id or new_id())))
    _refuse_if_too_large(draft.table)
    draft.say(f"The picture “{picture.name}” is added.", private=True)


def import_notes(draft: Draft, action: actions.ImportNotes) -> None:
    table = draft.table
    given = dict(action) | {"prepared": [as_secret_as(table, each) for each in action.prepared]}
    for field, entries in given.items():
        by_id = {each.id: each for each in (*getattr(table, field), *entries)}
        draft.change(**{field: tuple(by_id.values())} if entries else {})
    if draft.table != table:
        _refuse_if_too_large(draft.table)
        draft.say(f"Notes are imported: {brought_by(action)}.", private=True)


def brought_by(action: actions.ImportNotes) -> str:
    return listed(counted(len(entries), _IMPORTED[field]) for field, entries in action if entries)


def add_prepared(draft: Draft, action: actions.AddPrepared) -> None:
    _refuse_unknown_foes(draft.table, action.moment.foes)
    moment = as_secret_as(draft.table, action.moment)
    draft.change(prepared=_adding(draft, draft.table.prepared, moment, limits.PREPARED))
    _refuse_if_too_large(draft.table)


def edit_prepared(draft: Draft, action: actions.EditPrepared) -> None:
    old = prepared_moment(draft, action.prepared)
    _refuse_unknown_foes(draft.table, set(action.foes or ()) - set(old.foes))
    new = old.but(**_changes(action, "prepared", "terms"))
    if action.terms is not None:
        terms = {stage: with_unknown_keys(each, old.terms.get(stage)) for stage, each in action.terms.items()}
        new = new.but(terms=terms)
    new = as_secret_as(draft.table, new)
    if new.secret and not old.secret and draft.table.running is old:
        draft.table = with_targets_secret(draft.table)
    draft.change(prepared=_editing(draft, draft.table.prepared, old, new))
    if _size(new) > _size(old):
        _refuse_if_too_large(draft.table)


def delete_prepared(draft: Draft, action: actions.DeletePrepared) -> None:
    old = prepared_moment(draft, action.prepared)
    if draft.table.moment and draft.table.running is old:
        draft.change(moment=draft.table.moment.but(prepared=""))
    draft.change(prepared=_deleting(draft, draft.table.prepared, old))


def prepared_moment(draft: Draft, name: str) -> PreparedMoment:
    if found := find_entry(draft.table.prepared, name):
        return found
    raise Refusal(f"No Moment called “{name}” is prepared.")


def _page(draft: Draft, title: str) -> Page:
    pages = draft.table.pages
    if not (found := find_entry(pages, title)):
        raise Refusal(f"The notebook has no page called “{title}”.")
    namesakes = (
        [] if found.id == title.lower() else [each for each in pages if each.address[1] == found.address[1]]
    )
    if len(namesakes) > 1:
        ids = (f"{each.id} for {path_in(each.folder, each.title)}" for each in namesakes[:10])
        raise Refusal(f"{len(namesakes)} pages are called “{title}”. Give the id: {listed(ids, 'or')}.")
    return found


def _adding(draft: Draft, written: tuple[Written, ...], new: Written, most: int) -> tuple[Written, ...]:
    noun = _NOUNS[type(new)]
    if len(written) >= most:
        raise Refusal(f"A table keeps at most {most:,} {noun}s.")
    _refuse_twin(written, new)
    draft.say(f"The {noun} “{new.name}” is added.", private=True)
    return (*written, new if new.id else cast(Written, new.but(id=new_id())))


def _editing(draft: Draft, written: tuple[Written, ...], old: Written, new: Written) -> tuple[Written, ...]:
    noun = _NOUNS[type(new)]
    if _address(new) != _address(old):
        _refuse_twin(tuple(each for each in written if each is not old), new)
    if new.name != old.name:
        draft.say(f"A {noun} is renamed.", private=True)  # without the name, so that typing it is one line
    elif new != old:
        draft.say(f"The {noun} “{new.name}” is edited.", private=True)
    return replaced(written, old, new)


def _deleting(draft: Draft, written: tuple[Written, ...], old: Written) -> tuple[Written, ...]:
    draft.say(f"The {_NOUNS[type(old)]} “{old.name}” is deleted.", private=True)
    return tuple(each for each in written if each is not old)


def _refuse_twin(others: tuple[Written, ...], new: Written) -> None:
    if _address(new) in map(_address, others):
        raise Refusal(f"There is already a {_NOUNS[type(new)]} called “{new.name}”.")


def _address(written: Page | PreparedMoment) -> tuple[str, str]:
    return written.address if isinstance(written, Page) else ("", written.name.casefold())


def _refuse_unknown_foes(table: Table, foes: Iterable[str]) -> None:
    if unknown := set(foes) - {bag.id for bag in table.bags}:
        raise Refusal(f"There is no bag with the id “{min(unknown)}”.")


def _size(written: Page | PreparedMoment) -> int:
    """In the file, where a character may take four bytes."""
    if isinstance(written, PreparedMoment):
        return 4 * len(written.note) + len(written.portrait)
    characters = len(written.text) + len(written.front_matter) + limits.NAME * len(written.aliases)
    return 4 * characters + len(written.portrait)


def _refuse_if_too_large(table: Table) -> None:
    written = sum(map(_size, table.pages)) + sum(map(_size, table.prepared))
    if written + sum(len(each.preview) for each in table.pictures) > limits.NOTEBOOK_BYTES:
        most = limits.NOTEBOOK_BYTES // 10**6
        raise Refusal(f"The notebook’s texts and previews would pass their limit of {most} MB.")
