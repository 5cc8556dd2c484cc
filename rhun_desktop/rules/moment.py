"""A Moment gives everyone its terms and collects the results. How it ends is for the table to say."""

from typing import Any

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.line import Facts
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.hiding import targets_are_secret
from rhun_desktop.rules.notebook import prepared_moment
from rhun_desktop.rules.refusal import Refusal


def set_moment(draft: Draft, action: actions.SetMoment) -> None:
    before = draft.table.moment
    old = before or Moment()
    moment = _as_prepared(draft, action).but(**action.model_dump(exclude={"prepared"}, exclude_none=True))
    if "target" in action.model_fields_set:  # null clears it
        moment = moment.but(target=action.target)
    if moment.target != old.target:
        moment = moment.but(secret=draft.table.target_hidden)
    draft.change(moment=moment)
    title = _title(moment.name)
    facts = Facts(moment=moment.name, stage=moment.stage)
    if not before:
        name = f": {moment.name}" if moment.name else ""
        draft.say(f"A Moment begins{name}, in {moment.stage.title()}.", facts=facts)
    elif moment.stage != before.stage:
        draft.say(f"{title} moves to {moment.stage.title()}.", facts=facts)
        _mention_undeclared(draft, "it counts for the stage that it began in")
    elif moment.name != before.name:
        said = f"The Moment is called {moment.name}." if moment.name else "The Moment is unnamed."
        draft.say(said, facts=facts)
    if (moment.target, moment.draws) != (old.target, old.draws):
        target = "no target" if moment.target is None else f"target {moment.target}"
        draws = f" and {counted(moment.draws, 'token')}" if moment.draws else ""
        draft.say(
            f"{title} has {target}{draws}.", aside=True, setup=True, private=targets_are_secret(draft.table)
        )


def _as_prepared(draft: Draft, action: actions.SetMoment) -> Moment:
    """The Moment before the action's own keys, with the terms prepared for a stage that it enters."""
    before = draft.table.moment
    moment = before or Moment()
    prepared = draft.table.running
    if action.prepared:
        if before:
            raise Refusal(f"{_title(before.name)} is still open. End it first.")
        prepared = prepared_moment(draft, action.prepared)
        moment = Moment(name=prepared.name, prepared=prepared.name)
    stage = action.stage or moment.stage
    enters = not before or stage != before.stage
    terms = prepared.terms.get(stage) if prepared and enters else None
    return moment.but(target=terms.target, draws=terms.draws) if terms else moment


def end_moment(draft: Draft, _: actions.EndMoment) -> None:
    if not (moment := draft.table.moment):
        raise Refusal("No Moment is open.")
    draft.change(moment=None)
    put_results_behind(draft, only_staged=True)
    facts = Facts(moment=moment.name, tally=moment.tally())
    draft.say(ending_text(facts), facts=facts)
    _mention_undeclared(draft, "the tally leaves it out")


def put_results_behind(draft: Draft, only_staged: bool = False) -> None:
    for hero in draft.table.heroes:
        result = hero.fresh_result
        if result and (result.stage or not only_staged):
            draft.put(hero, last_result=result.but(past=True))


def ending_text(facts: Facts) -> str:
    title = _title(facts.moment or "")
    tallies = "; ".join(f"{stage.title()} {tally_text(*both)}" for stage, both in (facts.tally or {}).items())
    return f"{title} ends: {tallies}." if tallies else f"{title} ends."


def _mention_undeclared(draft: Draft, consequence: str) -> None:
    for hero in draft.table.present:
        if hero.performance and hero.performance.stage:
            draft.say(f"{hero.name}’s Performance is still open: {consequence}.", hero, aside=True)


def follows_moment(table: Table, performance: Performance) -> bool:
    return bool(
        table.moment and (performance.stage, performance.target) == (table.moment.stage, table.moment.target)
    )


def changing_terms(table: Table, **terms: Any) -> list[actions.Action]:
    """The actions that change the Moment's target or tokens, also for the draws that are open in it."""
    changes: list[actions.Action] = [actions.SetMoment(**terms)]
    for hero in table.heroes:
        if (now := hero.performance) and follows_moment(table, now):
            kept = now.model_dump(include={"pathway", "stage", "target", "draws"})
            changes.append(actions.AdjustPerformance(hero=hero.id, **kept | terms))
    return changes


def terms_of(table: Table, action: actions.Action, *keys: str) -> dict[str, Any]:
    """These keys of the action. The open Moment fills in any left out, unless the stage is given as null."""
    terms = {key: getattr(action, key) for key in keys}
    given = action.model_fields_set
    if not table.moment or ("stage" in given and not terms["stage"]):
        return terms
    return terms | {key: getattr(table.moment, key) for key in keys if key not in given}


def yet_to_act(table: Table) -> list[Hero]:
    return [hero for hero in table.present if table.moment and not table.moment.has_acted(hero.id)]


def tally_text(successes: int = 0, failures: int = 0) -> str:
    parts = [counted(successes, "success", "successes")] if successes else []
    if failures:
        parts.append(counted(failures, "failure"))
    return ", ".join(parts)


def _title(name: str) -> str:
    return name or "The Moment"
