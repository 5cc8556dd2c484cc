"""Ids. An entry keeps its id for good, whatever it is renamed to."""

import hashlib
import random
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Folded, OneLine, Saved, refuse_repeats, unused_id, with_unknown_keys
from rhun_desktop.model.grammar import find_named

_DIGITS = 12

OptionalId = Annotated[str, Field(max_length=limits.ID), Folded, OneLine]


class Entry(Saved):
    """One of a list, such as an item or a page. Each kind also has a `name`."""

    id: OptionalId = ""  # filled in as it joins its list


AnyEntry = TypeVar("AnyEntry", bound=Entry)


# Seeded by the system once. A call to it for each id would wait for the thread that saves.
_DICE = random.Random()


def new_id() -> str:
    return _DICE.randbytes(_DIGITS // 2).hex()


def id_from(text: str) -> str:
    """The same on every computer. It is a digest, so that a name which is changed later does not live on."""
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]


def name_of(entry: Any) -> str:
    return str(entry.name)


def find_entry(entries: Iterable[AnyEntry], id_or_name: str) -> AnyEntry | None:
    listed: list[Any] = list(entries)
    wanted = id_or_name.lower()
    return next((each for each in listed if each.id == wanted), None) or find_named(listed, id_or_name)


def in_place_of(old: Iterable[AnyEntry], given: Iterable[AnyEntry]) -> tuple[AnyEntry, ...]:
    """A list that replaces `old`. An entry without an id takes that of its namesake there, or a new one."""
    given = tuple(given)
    earlier = {each.id: each for each in old}
    taken = {each.id for each in given}
    by_name = {name_of(each).casefold(): each.id for each in earlier.values() if each.id not in taken}
    filled = (
        each if each.id else each.but(id=by_name.get(name_of(each).casefold()) or new_id()) for each in given
    )
    return tuple(with_unknown_keys(each, earlier.get(each.id)) for each in filled)


def _with_ids(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    given = [each.id for each in entries if each.id]
    taken = set(given)
    if len(taken) < len(given):
        refuse_repeats(given, "the id ")
    filled = list(entries)
    for place, entry in enumerate(entries):
        if not entry.id:
            wanted = id_from(name_of(entry).casefold())
            filled[place] = entry.but(id=unused_id(wanted, taken) if wanted in taken else wanted)
            taken.add(filled[place].id)
    return tuple(filled)


# For a list in a file, where two computers must agree on the ids that it leaves out.
WithIds = AfterValidator(_with_ids)
