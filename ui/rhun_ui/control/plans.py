"""What each hero means to draw. It belongs to the window until the Performance begins."""

from typing import Any

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import TRAININGS, Scene
from rhun_ui.present.plan import Plan


class Plans:
    def __init__(self, table: Table) -> None:
        self._table = table
        # By hero: the terms of last time, and what was chosen since.
        self._kept: dict[str, dict[str, Any]] = {}
        self._chosen: dict[str, dict[str, Any]] = {}  # for the next Performance only, over the Moment's terms
        self._staged_in: dict[str, tuple[int, Scene]] = {}
        for hero in table.heroes:
            self._keep(hero, next(iter(hero.performances()), None))

    def of(self, hero: Hero) -> Plan:
        """The open Performance's terms. Else the last ones, or the Moment's, with what was chosen since."""
        if hero.performance:
            return Plan.of(hero.performance)
        table = self._table
        pathways = self._table.ruleset.pathways
        terms = dict(self._kept.get(hero.id, {}))
        if terms.get("pathway") not in pathways:
            terms["pathway"] = max(pathways, key=lambda each: TRAININGS.index(hero.trained(each)))
        if moment := table.moment:
            terms |= {"stage": moment.stage, "target": moment.target or None}
            terms |= {"draws": moment.draws} if moment.draws else {}
        elif self._staged_in.get(hero.id) != _scene(table):
            terms["stage"] = None  # it lasts only for the Scene in which it was chosen
        return Plan(**terms | self._chosen.get(hero.id, {}))

    def change(self, hero: Hero, **changes: Any) -> None:
        for key, value in changes.items():
            once = key == "purpose" or (self._table.moment and key != "pathway")
            (self._chosen if once else self._kept).setdefault(hero.id, {})[key] = value
        if "stage" in changes and not self._table.moment:
            self._staged_in[hero.id] = _scene(self._table)

    def follow(self, table: Table) -> None:
        before = self._table
        self._table = table
        if before.target_hidden and not table.target_hidden:  # a secret target must not return in the open
            for terms in (*self._kept.values(), *self._chosen.values()):
                terms.pop("target", None)
        if _moment(before) != _moment(table):
            self._chosen = {hero: {"purpose": each.get("purpose", "")} for hero, each in self._chosen.items()}
            self._staged_in.clear()
        for hero in table.heroes:
            earlier = before.find(hero.id)
            was, now = earlier and earlier.performance, hero.performance
            if now is not was:
                self._keep(hero, now)
                if was and now and was.stage != now.stage and not table.moment:
                    self._staged_in[hero.id] = _scene(table)
            if earlier and hero.last_result and hero.last_result is not earlier.last_result:
                self._chosen.pop(hero.id, None)

    def _keep(self, hero: Hero, performance: Performance | None) -> None:
        if performance:
            terms = Plan.of(performance)._asdict()
            keys = ("pathway", "draws") if self._table.moment else ("pathway", "stage", "target", "draws")
            if performance.secret and not self._table.target_hidden:
                terms["target"] = None
            self._kept.setdefault(hero.id, {}).update({key: terms[key] for key in keys})


def _scene(table: Table) -> tuple[int, Scene]:
    return table.clock.day, table.clock.scene


def _moment(table: Table) -> object:
    return table.moment and (table.moment.stage, table.moment.target, table.moment.draws)
