"""What each hero means to draw. It belongs to the window until the Performance begins."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import TRAININGS, Pathway, Stage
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
        self.follow(table)

    def of(self, hero: Hero) -> Plan:
        """The open Performance's terms, else the last ones, else the hero's best Pathway."""
        if plan := self._plans.get(hero.id):
            return plan
        return Plan(max(self._table.ruleset.pathways, key=lambda each: TRAININGS.index(hero.trained(each))))

    def change(self, hero: Hero, **changes: Any) -> None:
        self._plans[hero.id] = replace(self.of(hero), **changes)

    def follow(self, table: Table) -> None:
        self._table = table
        for hero in table.heroes:
            if now := hero.performance:
                draws = now.draws or max(1, len(now.drawn))
                self._plans[hero.id] = Plan(now.pathway, now.stage, now.target or None, draws)
