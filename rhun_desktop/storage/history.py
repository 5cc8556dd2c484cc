"""Undo and Redo. A step is a snapshot of the table, so no rule needs an inverse."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from rhun_desktop.model.journal import Placed
from rhun_desktop.model.table import Table
from rhun_desktop.rules import real_bag

UNDO_STEPS = 2_000
KEPT_STEPS = 200  # from one evening to the next


class Step(NamedTuple):
    table: Table  # where undo, or redo, leads
    gesture: str = ""  # in the journal. None, for a change that another writer made
    heroes: tuple[str, ...] = ()
    overwrites_hero: bool = False
    private: bool = False
    lost: tuple[Placed, ...] = ()  # lines that another writer lost, and that this brings back
    wordings: tuple[Placed, ...] = ()  # notes, as they are where it leads
    by_hand: tuple[str, ...] = ()  # heroes whose real bag it confirmed or recounted
    real_bags: dict[str, dict[str, int]] | None = None  # what they hold, if a later confirmation was undone
    strikes: tuple[str, ...] = ()  # lines whose steps it rolls back, where it has no gesture to take back


class Steps(NamedTuple):
    undo: list[Step]
    redo: list[Step]


class History:
    def __init__(self) -> None:
        self.undo: deque[Step] = deque(maxlen=UNDO_STEPS)
        self.redo: list[Step] = []

    def add(self, step: Step) -> None:
        self.undo.append(step)
        self.redo.clear()

    def take_over(self, steps: Steps) -> None:
        self.undo.extend(steps.undo)
        self.redo = steps.redo

    def recent(self) -> Steps:
        return Steps(list(islice(reversed(self.undo), KEPT_STEPS))[::-1], self.redo[-KEPT_STEPS:])

    def undone(self, back: Step, now: Table) -> None:
        """The last step was undone, and has led to `now`. `back` leads back to where it was."""
        step = self.undo.pop()
        self.redo.append(back._replace(lost=(), real_bags=None))
        bags = real_bag.forgotten(back.table, now, step.by_hand, step.real_bags)
        if self.undo and bags:
            self.undo[-1] = self.undo[-1]._replace(real_bags=(self.undo[-1].real_bags or {}) | bags)

    def redone(self, back: Step) -> None:
        self.redo.pop()
        self.undo.append(back)
