"""Adding, changing, moving and deleting one Trait, ability or item."""

from typing import Any, NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability, Item
from rhun_desktop.model.fields import replaced
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.ids import Entry, find_entry, new_id
from rhun_desktop.rules import actions
from rhun_desktop.rules.corrections import correct
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


class ListKind(NamedTuple):
    model: type[Entry]
    noun: str
    most: int


LISTS: dict[actions.SheetList, ListKind] = {
    "traits": ListKind(Trait, "Trait", limits.TRAITS),
    "abilities": ListKind(Ability, "ability", limits.ABILITIES),
    "items": ListKind(Item, "item", limits.ITEMS),
}


def add_entry(draft: Draft, action: actions.AddEntry) -> None:
    hero = draft.hero(action.hero)
    kind = LISTS[action.list]
    entries = getattr(hero, action.list)
    if len(entries) >= kind.most:
        raise Refusal(f"The list is full: it holds {kind.most}.")
    entry = kind.model.model_validate(action.entry)
    _put(draft, hero, action.list, (*entries, entry.but(id=entry.id or new_id())))


def edit_entry(draft: Draft, action: actions.EditEntry) -> None:
    hero, entries, old = _found(draft, action)
    if strays := action.changes.keys() - (type(old).model_fields.keys() - {"id"}):
        raise Refusal(f"“{min(strays)}” is not a key that can be changed there.")
    _put(draft, hero, action.list, replaced(entries, old, old.but(**action.changes).checked()))


def move_entry(draft: Draft, action: actions.MoveEntry) -> None:
    hero, entries, entry = _found(draft, action)
    if action.position >= len(entries):
        raise Refusal(f"{entry.name} cannot move past the end of the list.")
    others = [each for each in entries if each is not entry]
    _put(draft, hero, action.list, (*others[: action.position], entry, *others[action.position :]))


def delete_entry(draft: Draft, action: actions.DeleteEntry) -> None:
    hero, entries, entry = _found(draft, action)
    _put(draft, hero, action.list, tuple(each for each in entries if each is not entry))


def _found(
    draft: Draft, action: actions.EditEntry | actions.MoveEntry | actions.DeleteEntry
) -> tuple[Hero, tuple[Any, ...], Any]:
    hero = draft.hero(action.hero)
    entries = getattr(hero, action.list)
    if not (entry := find_entry(entries, action.entry)):
        raise Refusal(f"{hero.name} has no {LISTS[action.list].noun} called “{action.entry}”.")
    return hero, entries, entry


def _put(draft: Draft, hero: Hero, field: str, entries: tuple[Any, ...]) -> None:
    correct(draft, hero, hero.but(**{field: entries}).checked())
