"""Writing the notebook, and preparing Moments. Every line about them is private."""

from typing import Any, TypeVar, cast

from rhun_desktop.model import limits
from rhun_desktop.model.fields import replaced, with_unknown_keys
from rhun_desktop.model.ids import find_entry, id_from, new_id
from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.hiding import as_secret_as, with_targets_secret
from rhun_desktop.rules.refusal import Refusal

Written = TypeVar("Written", bound=Page | PreparedMoment)
_NOUNS: dict[type, str] = {Page: "page", PreparedMoment: "prepared Moment"}
_JOTTINGS = Page.model_construct(id=id_from("notes"), title="Notes")


def jotting_page(table: Table) -> Page:
    """The page for jotting at the table. Until something is written on it, it is not in the notebook."""
    return find_entry(table.pages, _JOTTINGS.id) or find_entry(table.pages, _JOTTINGS.title) or _JOTTINGS


def writing_on(table: Table, page: Page, **changes: Any) -> actions.Action:
    """The action that changes the page, or that adds it so changed if it is not in the notebook yet."""
    edit = actions.EditPage(page=page.id, **changes)
    return (
        edit if any(each.id == page.id for each in table.pages) else actions.AddPage(page=_edited(page, edit))
    )


def add_page(draft: Draft, action: actions.AddPage) -> None:
    draft.change(pages=_adding(draft, draft.table.pages, action.page, limits.PAGES))


def edit_page(draft: Draft, action: actions.EditPage) -> None:
    old = _page(draft, action.page)
    draft.change(pages=_editing(draft, draft.table.pages, old, _edited(old, action)))


def _edited(page: Page, action: actions.EditPage) -> Page:
    changes = action.model_dump(exclude={"page"}, exclude_none=True)
    return page.but(kind=changes.pop("page_kind", page.kind), **changes)


def delete_page(draft: Draft, action: actions.DeletePage) -> None:
    draft.change(pages=_deleting(draft, draft.table.pages, _page(draft, action.page)))


def add_prepared(draft: Draft, action: actions.AddPrepared) -> None:
    moment = as_secret_as(draft.table, action.moment)
    draft.change(prepared=_adding(draft, draft.table.prepared, moment, limits.PREPARED))


def edit_prepared(draft: Draft, action: actions.EditPrepared) -> None:
    old = prepared_moment(draft, action.prepared)
    new = old.but(**action.model_dump(include={"name", "note", "secret"}, exclude_none=True))
    if action.terms is not None:
        terms = {stage: with_unknown_keys(each, old.terms.get(stage)) for stage, each in action.terms.items()}
        new = new.but(terms=terms)
    new = as_secret_as(draft.table, new)
    if new.secret and not old.secret and draft.table.running is old:
        draft.table = with_targets_secret(draft.table)
    draft.change(prepared=_editing(draft, draft.table.prepared, old, new))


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
    if found := find_entry(draft.table.pages, title):
        return found
    raise Refusal(f"The notebook has no page called “{title}”.")


def _adding(draft: Draft, written: tuple[Written, ...], new: Written, most: int) -> tuple[Written, ...]:
    noun = _NOUNS[type(new)]
    if len(written) >= most:
        raise Refusal(f"A table keeps at most {most} {noun}s.")
    _refuse_twin(written, new)
    draft.say(f"The {noun} “{new.name}” is added.", private=True)
    return (*written, new if new.id else cast(Written, new.but(id=new_id())))


def _editing(draft: Draft, written: tuple[Written, ...], old: Written, new: Written) -> tuple[Written, ...]:
    noun = _NOUNS[type(new)]
    if new.name != old.name:
        _refuse_twin(tuple(each for each in written if each is not old), new)
        draft.say(f"A {noun} is renamed.", private=True)  # without the name, so that typing it is one line
    elif new != old:
        draft.say(f"The {noun} “{new.name}” is edited.", private=True)
    return replaced(written, old, new)


def _deleting(draft: Draft, written: tuple[Written, ...], old: Written) -> tuple[Written, ...]:
    draft.say(f"The {_NOUNS[type(old)]} “{old.name}” is deleted.", private=True)
    return tuple(each for each in written if each is not old)


def _refuse_twin(others: tuple[Written, ...], new: Written) -> None:
    if any(each.name.casefold() == new.name.casefold() for each in others):
        raise Refusal(f"There is already a {_NOUNS[type(new)]} called “{new.name}”.")
