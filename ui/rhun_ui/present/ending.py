"""The tally of a Moment that has just ended."""

from datetime import UTC, datetime

from rhun_desktop.model.evenings import BETWEEN_EVENINGS
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Facts
from rhun_desktop.rules import actions as a

_GOING_ON = {
    each.kind for each in (a.BeginPerformance, a.RecordPerformance, a.SetMoment, a.AdvanceTime, a.FullRest)
}


def just_ended(journal: Journal) -> Facts | None:
    """Until play goes on, or the evening is over."""
    scenes = set()
    for line in reversed(journal.standing()):
        scenes.add((line.day, line.scene))
        if line.kind in _GOING_ON or not line.at or datetime.now(UTC) - line.at > BETWEEN_EVENINGS:
            return None
        if line.facts.tally is not None and not line.changes:
            # One that ended with its Scene stays for the start of the next.
            is_fresh = len(scenes) <= (2 if line.kind == a.EndScene.kind else 1)
            return journal.corrections().get(line.id, line).facts if is_fresh and line.facts.tally else None
    return None
