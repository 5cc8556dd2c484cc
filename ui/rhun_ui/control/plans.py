"""What each hero means to draw. It belongs to the window until the Performance begins."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import TRAININGS, Pathway, Scene, Stage
from rhun_desktop.rules.actions import Action, AdjustPerformance, BeginPerformance


@dataclass(frozen=True)
class Plan:
    pathway: Pathway
    stage: Stage | None = None
    target: int | None = None
    draws: int = 3

    def beginning(self, hero: Hero) -> tuple[Action, ...]:
        """What must come before anything that needs an open Performance."""
        return () if hero.performance else (BeginPerformance(hero=hero.id, **asdict(self)),)

    def adjusting(self, hero: Hero) -> Action:
        return AdjustPerformance(hero=hero.id, **asdict(self))


class Plans:
    def __init__(self, table: Table) -> None:
        self._plans: dict[str, Plan] = {}
        self._staged_in: dict[str, tuple[int, Scene]] = {}
        self._table = table
        self.follow(table)

    def of(self, hero: Hero) -> Plan:
        """The open Performance's terms, else the last ones, else the hero's best Pathway.

        A stage lasts only for the Scene in which it was chosen.
        """
        if plan := self._plans.get(hero.id):
            stale = not hero.performance and self._staged_in.get(hero.id) != _scene(self._table)
            return replace(plan, stage=None) if stale else plan
        return Plan(max(self._table.ruleset.pathways, key=lambda each: TRAININGS.index(hero.trained(each))))

    def change(self, hero: Hero, **changes: Any) -> None:
        self._plans[hero.id] = replace(self.of(hero), **changes)
        self._staged_in[hero.id] = _scene(self._table)

    def follow(self, table: Table) -> None:
        before, self._table = self._table, table
        for hero in table.heroes:
            if now := hero.performance:
                was = earlier.performance if (earlier := before.find(hero.id)) else None
                if was and was.stage != now.stage:
                    self._staged_in[hero.id] = _scene(table)
                draws = now.draws or max(1, len(now.drawn))
                self._plans[hero.id] = Plan(now.pathway, now.stage, now.target or None, draws)


def _scene(table: Table) -> tuple[int, Scene]:
    return table.clock.day, table.clock.scene
