"""The terms on which a hero draws, or means to."""

from typing import NamedTuple

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.words import Pathway, Stage
from rhun_desktop.rules import actions as a

USUAL_DRAWS = 3
MOST_DRAWS = 20  # at one click


class Plan(NamedTuple):
    pathway: Pathway
    stage: Stage | None = None
    target: int | None = None
    draws: int = USUAL_DRAWS
    purpose: str = ""

    @classmethod
    def of(cls, performance: Performance) -> "Plan":
        draws = performance.draws or max(1, len(performance.drawn))
        return cls(
            performance.pathway, performance.stage, performance.target or None, draws, performance.purpose
        )

    def beginning(self, hero: Hero) -> tuple[a.Action, ...]:
        """What must come before anything that needs an open Performance."""
        return () if hero.performance else (a.BeginPerformance(hero=hero.id, **self._asdict()),)

    def still_to_draw(self, hero: Hero) -> int:
        out = len(hero.performance.drawn) if hero.performance else 0
        return min(sum(hero.undrawn().values()), MOST_DRAWS, max(0, self.draws - out))
