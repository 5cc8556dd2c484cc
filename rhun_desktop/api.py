"""What other programs may call. It deals in paths and plain JSON values, like the command line."""

import json
import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from rhun_desktop.model.stamps import completed
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.engine import parse
from rhun_desktop.rules.odds import pathway_called, whole_bag
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.sharing.meeting import kinship, met
from rhun_desktop.storage import places
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.locking import locked
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.rows import questions_in_words


def check(file: str | os.PathLike[str]) -> dict[str, Any]:
    """The table in `file` as the app would save it. Raises FileError."""
    saved: dict[str, Any] = json.loads(encode(*completed(read(Path(file)).copy)))
    return saved


def apply(file: str | os.PathLike[str], actions: Iterable[Mapping[str, Any]]) -> list[str]:
    """Apply all actions or none, save, and return the new journal lines. Raises Refusal or FileError."""
    numbered = {}
    for number, action in enumerate(actions, 1):
        try:
            numbered[f"Action {number}"] = parse(action)
        except Refusal as refused:
            raise Refusal(f"Action {number}: {refused}") from None
    return apply_to_file(Path(file), numbered)[0]


def odds(file: str | os.PathLike[str], hero: str, pathway: str, draws: int) -> dict[int, Fraction]:
    """Each possible total from the hero's whole bag, rising, with its chance. Raises Refusal or FileError."""
    return whole_bag(read(Path(file)).table, hero, pathway, draws)


def plan(
    file: str | os.PathLike[str], hero: str, pathway: str, draws: int, target: int
) -> list[dict[str, Any]]:
    """The best chance that each amount of Fatigue can buy, with its actions. Raises Refusal or FileError."""
    return planned(read(Path(file)).table, hero, pathway, draws, target)


def planned(table: Table, hero: str, pathway: str, draws: int, target: int) -> list[dict[str, Any]]:
    from rhun_desktop.rules import planner

    def plain(action: Action) -> dict[str, Any]:
        return {"action": action.kind, **action.model_dump(exclude_defaults=True)}

    buys = planner.plan(table, hero, pathway_called(table, pathway), draws, target, whole_bag=True)
    return [{**buy._asdict(), "actions": list(map(plain, buy.actions))} for buy in buys]


def apply_to_file(path: Path, actions: Mapping[str, Action]) -> tuple[list[str], str]:
    """Apply all of the actions or none. Each one's key names it in a refusal.

    Returns the new lines, and a notice if old ones were archived.
    """
    with locked(path):
        file = _to_change(path) if actions else TableFile.open(path)
        said = []
        for label, action in actions.items():
            try:
                said += [each.marked_text for each in file.document.play(action)]
            except Refusal as refused:
                hint = ' To allow it anyway, add "override": true.' if refused.liftable else ""
                raise Refusal(f"{label}: {refused}{hint}", refused.liftable) from None
        if actions:
            file.save()
    return said, file.archived


def merge_files(path: Path, other: Path) -> list[str]:
    """Merge `other` into the file. Returns a line for each thing that both sides changed."""
    theirs = read(other).copy
    with locked(path):
        file = _to_change(path)
        document = file.document
        ours = document.copy()
        try:
            both = met(ours, theirs)
        except Refusal as refused:
            raise Refusal(f"Cannot merge {other}: {refused}") from None
        if kinship(ours, theirs) == "hero":
            document.bring_back(both, theirs.table.heroes[0].id)
        else:
            if kinship(ours, theirs) == "copy":
                take_along(theirs.table, other, path)
            document.take_in(both)
        if document.copy() != ours:
            file.save()
    asked = {each.id for each in ours.table.questions}
    return [
        each.sentence for each in questions_in_words(document.table, document.journal) if each.id not in asked
    ]


def import_notes(path: Path, source: Path) -> list[str]:
    """Add the notes at `source` to the file. Returns a sentence for each thing that was left out."""
    from rhun_desktop.notes.importing import NotesImport

    with NotesImport([source], read(path).table, path) as coming:
        list(coming.read())  # before the lock is taken, since pictures take long
        with locked(path):
            file = _to_change(path)
            plan = coming.plan(file.document.table)
            is_changed = bool(file.document.play(plan.action))
            list(coming.put_pictures(plan))
            if is_changed:
                file.save()
    return plan.left_out


def export_notes(path: Path, target: Path) -> list[str]:
    """Returns a sentence for each picture that could go only as its preview."""
    from rhun_desktop.notes.exporting import NotesExport

    going = NotesExport(read(path).table, path)
    list(going.write(target))
    return going.notices


def _to_change(path: Path) -> TableFile:
    if places.is_backup(path):
        raise FileError(path, "Backups are never changed. Copy it to another folder first.", "save")
    return TableFile.open(path)
