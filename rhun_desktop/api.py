"""What other programs may call. It deals in paths and plain JSON values, like the command line."""

import json
import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from rhun_desktop.document import apply_to_file
from rhun_desktop.rules.engine import parse
from rhun_desktop.rules.odds import whole_bag
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode


def check(file: str | os.PathLike[str]) -> dict[str, Any]:
    """The table in `file` as the app would save it. Raises FileError."""
    contents = read(Path(file))
    saved: dict[str, Any] = json.loads(encode(contents.table, contents.journal.lines))
    return saved


def apply(file: str | os.PathLike[str], actions: Iterable[Mapping[str, Any]]) -> list[str]:
    """Apply all actions or none, save, and return the new journal lines. Raises Refusal or FileError."""
    numbered = {}
    for number, action in enumerate(actions, 1):
        try:
            numbered[f"Action {number}"] = parse(action)
        except Refusal as refused:
            raise Refusal(f"Action {number}: {refused}") from None
    return apply_to_file(Path(file), numbered)


def odds(file: str | os.PathLike[str], hero: str, pathway: str, draws: int) -> dict[int, Fraction]:
    """Each possible total from the hero's whole bag, rising, with its chance. Raises Refusal or FileError."""
    return whole_bag(read(Path(file)).table, hero, pathway, draws)
