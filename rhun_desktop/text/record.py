"""A record of draws: how they fell against what the bag promised, and what came of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rhun_desktop.model.line import Line
from rhun_desktop.model.words import Pathway
from rhun_desktop.text.diary import Diary, Selection


class Luck(NamedTuple):
    """One draw."""

    total: int
    promised: float
    succeeded: bool


class Record(NamedTuple):
    draws: tuple[Luck, ...]  # oldest first
    # Successes and Performances. A result told from a real bag has no Pathway.
    by_pathway: dict[Pathway | None, tuple[int, int]]
    earned: int
    spent: int


def record_of(diary: Diary, selection: Selection) -> Record:
    """Whatever was undone is left out, and a corrected outcome counts as corrected."""
    results = [line for line in diary.lines(selection._replace(bookkeeping=False)) if line.is_result]
    tried = Counter(line.facts.pathway for line in results)
    won = Counter(line.facts.pathway for line in results if line.facts.outcome == "success")
    lines = diary.lines(selection._replace(bookkeeping=True))
    counted = [
        line.facts for line in lines if (line.facts.earned or line.facts.spent) and not diary.is_struck(line)
    ]
    return Record(
        tuple(_luck(results)),
        {pathway: (won[pathway], count) for pathway, count in tried.most_common()},
        max(0, sum(facts.earned for facts in counted)),
        sum(facts.spent for facts in counted),
    )


def _luck(results: list[Line]) -> Iterable[Luck]:
    for facts in (line.facts for line in results):
        if facts.total is not None and facts.promised is not None:
            yield Luck(facts.total, facts.promised, facts.outcome == "success")
