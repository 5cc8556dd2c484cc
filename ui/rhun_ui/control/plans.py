"""What each hero means to draw. It belongs to the window until the Performance begins."""

from typing import Any

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import TRAININGS
from rhun_ui.present.plan import USUAL_DRAWS, Plan

_Choices = dict[str, dict[str, Any]]  # by hero


class Plans:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._habits: _Choices = {}  # the Pathway and the tokens, which last
        self._for_now: _Choices = {}  # a stage and a target, until the Scene ends or a Moment begins
        self._for_next: _Choices = {}  # for the next Performance only, over the Moment's terms
        self.picked: dict[str, int] = {}  # by hero, the drawn token that was clicked
        self.replacing: str | None = None  # the hero who is about to record a Redraw from a real bag
        for hero in table.heroes:
            for performance in hero.performances()[:1]:
                self._habits[hero.id] = {"pathway": performance.pathway}
                if not performance.stage:  # or its tokens may have been a Moment's
                    self._habits[hero.id]["draws"] = Plan.of(performance).draws

    def of(self, hero: Hero) -> Plan:
        """The open Performance's terms. Else what was chosen, over the Moment's."""
        if hero.performance:
            return Plan.of(hero.performance)
        pathways = self._table.ruleset.pathways
        terms = self._habits.get(hero.id, {}) | self._for_now.get(hero.id, {})
        if terms.get("pathway") not in pathways:
            terms["pathway"] = max(pathways, key=lambda each: TRAININGS.index(hero.trained(each)))
        if moment := self._table.moment:
            terms |= {"stage": moment.stage, "target": moment.target or None}
            terms |= {"draws": moment.draws} if moment.draws else {}
        return Plan(**terms | self._for_next.get(hero.id, {}))

    def usual_draws(self, hero: Hero) -> int:
        """How many tokens the hero draws where no Moment says."""
        return int(self._habits.get(hero.id, {}).get("draws", USUAL_DRAWS))

    def change(self, hero: Hero, **changes: Any) -> None:
        for key, value in changes.items():
            self._lasting(key).setdefault(hero.id, {})[key] = value

    def follow(self, table: Table) -> None:
        before = self._table
        self._table = table
        if _occasion(before) != _occasion(table):
            self._for_now.clear()
        if _moment_terms(before) != _moment_terms(table):
            self._for_next = {
                hero: {"purpose": each.get("purpose", "")} for hero, each in self._for_next.items()
            }
        if before.target_hidden and not table.target_hidden:  # a secret target must not return in the open
            for terms in (*self._for_now.values(), *self._for_next.values()):
                terms.pop("target", None)
        performing = {hero.id for hero in table.heroes if hero.performance}
        self.picked = {hero: slot for hero, slot in self.picked.items() if hero in performing}
        self.replacing = self.replacing if self.replacing in performing else None
        for hero in table.heroes:
            earlier = before.find(hero.id)
            if hero.performance:
                self.change(hero, pathway=hero.performance.pathway)
            elif earlier and hero.fresh_result and hero.last_result is not earlier.last_result:
                self._for_next.pop(hero.id, None)

    def _lasting(self, key: str) -> _Choices:
        moment = self._table.moment
        if key == "pathway" or (key == "draws" and not (moment and moment.draws)):
            return self._habits
        return self._for_next if moment or key == "purpose" else self._for_now


def _occasion(table: Table) -> object:
    return table.clock.day, table.clock.scene, table.moment is None


def _moment_terms(table: Table) -> object:
    return table.moment and (table.moment.stage, table.moment.target, table.moment.draws)
