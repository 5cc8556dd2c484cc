"""The journal read as a story: its evenings, what stands out, and what was taken back or corrected."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rhun_desktop.model.evenings import Evening, EveningName, evenings_in
from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.journal import RETRACED, Journal, Withdrawn
from rhun_desktop.model.line import Line
from rhun_desktop.model.words import is_better
from rhun_desktop.rules.engine import ACTIONS

_DAY_SEARCH = re.compile(r"\bday ([0-9]{1,6})\b")


class Selection(NamedTuple):
    hero: str | None = None
    evening: Evening | None = None
    day: int | None = None
    words: str = ""
    bookkeeping: bool = True


def is_story(line: Line) -> bool:
    if line.changes or line.mark in RETRACED:  # a correction is told in the place of what it corrects
        return False
    if line.mark == "note" or line.is_result or line.facts.seedlings or line.facts.tally is not None:
        return True
    action = ACTIONS.get(line.kind)
    return bool(action and action.tells == "story") and not line.aside and line.mark != "correction"


class Diary:
    """Make a new one after the journal changes."""

    def __init__(self, journal: Journal, names: Sequence[EveningName] = ()) -> None:
        self.journal = journal.copy()
        self._names = names
        self._known: Sequence[Evening] = ()

    def continued(self, journal: Journal, names: Sequence[EveningName]) -> "Diary":
        """A new one, which need not work out the past evenings again if the journal has only grown."""
        diary = Diary(journal, names)
        if names == self._names and journal.lines[: len(self.journal)] == self.journal.lines:
            diary._known = self.evenings[:-1]
        return diary

    @cached_property
    def evenings(self) -> list[Evening]:
        return evenings_in(self.journal, self._names, self._known)

    def days(self, evening: Evening | None = None) -> list[int]:
        lines = self.journal.lines[evening.lines.start : evening.lines.stop] if evening else self.journal
        return sorted({line.day for line in lines})

    def is_struck(self, line: Line) -> bool:
        """Whether the bookkeeping shows it struck through: it is withdrawn, or has been corrected."""
        return self._withdrawn.has(line) or line.id in self._corrections

    def newest_first(self, selection: Selection) -> Iterator[tuple[int, Line]]:
        """Each line's number, and the line as it is told."""
        matches = search_for(selection.words)
        evening = selection.evening
        for number in reversed(evening.lines if evening else range(len(self.journal))):
            line = self.journal.lines[number]
            if selection.hero not in (None, *line.heroes) or selection.day not in (None, line.day):
                continue
            told = self._as_bookkeeping(line) if selection.bookkeeping else self.as_story(line)
            if told and matches(told):
                yield number, told

    def lines(self, selection: Selection) -> list[Line]:
        return [line for _, line in self.newest_first(selection)][::-1]

    def _as_bookkeeping(self, line: Line) -> Line:
        return line.but(text=self._quotes.get(line.retraces, line.text)) if line.retraces else line

    def as_story(self, line: Line) -> Line | None:
        """None if it is only bookkeeping, or no longer stands."""
        if line.facts.training:
            return line.but(mark="") if line.id in self._raised_trainings else None
        if not is_story(line) or self._withdrawn.has(line):
            return None
        corrected = self._corrections.get(line.id)
        return line.but(text=corrected.text, facts=corrected.facts) if corrected else line

    @cached_property
    def _withdrawn(self) -> Withdrawn:
        return self.journal.withdrawn()

    @cached_property
    def _raised_trainings(self) -> set[str]:
        """Of the lines that set one Training in one sitting, the last, if it ended higher than it began."""
        sittings: dict[object, list[Line]] = defaultdict(list)
        for evening in self.evenings:
            for line in self.journal.lines[evening.lines.start : evening.lines.stop]:
                if line.facts.training and not self._withdrawn.has(line):
                    sittings[evening.lines, line.day, line.scene, line.heroes, line.facts.capability].append(
                        line
                    )
        ends = (
            (lines[0].facts.training, lines[-1].facts.training, lines[-1].id) for lines in sittings.values()
        )
        return {line_id for first, last, line_id in ends if first and last and is_better(last[1], first[0])}

    @cached_property
    def _corrections(self) -> dict[str, Line]:
        return self.journal.corrections()

    @cached_property
    def _quotes(self) -> dict[str, str]:
        return self.journal.quotes()


def search_for(typed: str) -> Callable[[Line], bool]:
    """A line matches if it has all of the words. "Day 9" among them may also mean the Day of the line."""
    typed = searchable(typed)
    words = typed.split()
    days = {int(day) for day in _DAY_SEARCH.findall(typed)}
    other_words = _DAY_SEARCH.sub("", typed).split()

    def matches(line: Line) -> bool:
        text = searchable(line.marked_text) if words else ""
        if not all(word in text for word in other_words):
            return False
        return not days or line.day in days or any(int(day) in days for day in _DAY_SEARCH.findall(text))

    return matches
