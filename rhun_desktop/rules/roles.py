"""Whose file this is: a solo player's, a guest's or a WorldKeeper's."""

from collections.abc import Iterable

from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Role
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal

ROLES: dict[Role, str] = {
    "solo": "one hero, played alone",
    "guest": "one hero, at a table that somebody else runs",
    "keeper": "a WorldKeeper’s table",
}


def set_role(draft: Draft, action: actions.SetRole) -> None:
    if action.role != "keeper" and len(draft.table.heroes) != 1:
        raise Refusal("Only a file with one hero can be that hero’s own.")
    if action.role != draft.table.role:
        draft.change(role=action.role)
        draft.say(f"This file is now {ROLES[action.role]}.")


def became_keeper(before: Table, after: Table) -> bool:
    return after.role == "keeper" and before.role != "keeper"


def made_private(lines: Iterable[Line]) -> list[Line]:
    """The public notes among these, made private. A diary was not written for other players to read."""
    return [line.but(private=True) for line in lines if line.mark == "note" and not line.private]


def make_notes_private(draft: Draft) -> None:
    if notes := made_private(draft.journal):
        draft.reworded += notes
        draft.say("At a WorldKeeper’s table, the notes written so far are private.", aside=True, setup=True)
