"""A Moment gives everyone its terms and collects the results. How it ends is for the table to say."""

from typing import Any

from rhun_desktop.model.fields import replaced
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.line import NO_FACTS, Facts
from rhun_desktop.model.notebook import Played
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
    draft.change(moment=moment)
    if not before or moment.target != old.target:
        moment = moment.but(secret=_keeps_secret(draft.table, moment))
        draft.change(moment=moment)
    if not before or moment.stage != before.stage:
        put_draws_behind(draft)
    if not before and (prepared := draft.table.running):
        _refill(draft, prepared.foes)
    title = _title(moment.name)
    facts = Facts(moment=moment.name, moment_id=moment.id, stage=moment.stage)
    if not before:
        name = f": {moment.name}" if moment.name else ""
        draft.say(f"A Moment begins{name}, in {moment.stage.title()}.", facts=facts)
    elif moment.stage != before.stage:
        draft.say(f"{title} moves to {moment.stage.title()}.", facts=facts)
        _mention_undeclared(draft, moment, "it counts for the stage that it began in")
    elif moment.name != before.name:
        said = f"The Moment is called {moment.name}." if moment.name else "The Moment is unnamed."
        draft.say(said, facts=facts)
    if (moment.target, moment.draws) != (old.target, old.draws):
        target = "no target" if moment.target is None else f"target {moment.target}"
        draws = f" and {counted(moment.draws, 'token')}" if moment.draws else ""
        draft.say(
            f"{title} has {target}{draws}.", aside=True, setup=True, private=targets_are_secret(draft.table)
        )


def _refill(draft: Draft, foes: tuple[str, ...]) -> None:
    """They may still have tokens out from the last time."""
    full = {"drawn": (), "past_draws": 0, "past": False}
    if any(bag.drawn and bag.id in foes for bag in draft.table.bags):
        draft.change(bags=tuple(bag.but(**full) if bag.id in foes else bag for bag in draft.table.bags))


def _keeps_secret(table: Table, moment: Moment) -> bool:
    """Whether the target that the Moment has just been given is a secret."""
    return bool(table.running and table.running.secret) or (table.target_hidden and moment.target is not None)


def _as_prepared(draft: Draft, action: actions.SetMoment) -> Moment:
    """The Moment before the action's own keys, with the terms prepared for a stage that it enters."""
    before = draft.table.moment
    moment = before or Moment(id=new_id())
    prepared = draft.table.running
    if action.prepared:
        if before:
            raise Refusal(f"{_title(before.name)} is still open. End it first.")
        prepared = prepared_moment(draft, action.prepared)
        moment = moment.but(name=prepared.name, prepared=prepared.id)
    stage = action.stage or moment.stage
    enters = not before or stage != before.stage
    terms = prepared.terms.get(stage) if prepared and enters else None
    return moment.but(target=terms.target, draws=terms.draws) if terms else moment


def end_moment(draft: Draft, _: actions.EndMoment) -> None:
    if not (moment := draft.table.moment):
        raise Refusal("No Moment is open.")
    if prepared := draft.table.running:
        successes = sum(each.outcome == "success" for each in moment.results)
        played = Played(
            day=draft.table.clock.day, successes=successes, failures=len(moment.results) - successes
        )
        draft.change(prepared=replaced(draft.table.prepared, prepared, prepared.but(played=played)))
    draft.change(moment=None)
    put_results_behind(draft, only_staged=True)
    put_draws_behind(draft)
    facts = Facts(moment=moment.name, moment_id=moment.id, tally=moment.tally())
    draft.say(ending_text(facts), facts=facts)
    _mention_undeclared(draft, moment, "the tally leaves it out")


def put_results_behind(draft: Draft, only_staged: bool = False) -> None:
    for hero in draft.table.heroes:
        result = hero.fresh_result
        if result and (result.stage or not only_staged):
            draft.put(hero, last_result=result.but(past=True))


def put_draws_behind(draft: Draft) -> None:
    """Play has moved on, so what was drawn from the WorldKeeper's bags is no longer news."""
    if any(bag.drawn and not bag.past for bag in draft.table.bags):
        draft.change(bags=tuple(bag.but(past=bool(bag.drawn)) for bag in draft.table.bags))


def whereabouts(table: Table, performance: Performance | None) -> Facts:
    """Where the story tells a line about this Performance: in its own Moment and stage, or apart."""
    if performance and performance.stage and performance.moment:
        return Facts(moment_id=performance.moment, stage=performance.stage)
    return Facts(moment_id="") if performance and table.moment else NO_FACTS


def ending_text(facts: Facts) -> str:
    title = _title(facts.moment or "")
    tallies = "; ".join(f"{stage.title()} {tally_text(*both)}" for stage, both in (facts.tally or {}).items())
    return f"{title} ends: {tallies}." if tallies else f"{title} ends."


def _mention_undeclared(draft: Draft, moment: Moment, consequence: str) -> None:
    for hero in draft.table.present:
        if hero.performance and hero.performance.stage and hero.performance.moment == moment.id:
            draft.say(f"{hero.name}’s Performance is still open: {consequence}.", hero, aside=True)


def follows_moment(table: Table, performance: Performance) -> bool:
    moment = table.moment
    own = (performance.moment, performance.stage, performance.target)
    return bool(moment and own == (moment.id, moment.stage, moment.target))


def changing_terms(table: Table, **terms: Any) -> list[actions.Action]:
    """The actions that change the Moment's target or tokens, also for the draws that are open in it."""
    changes: list[actions.Action] = [actions.SetMoment(**terms)]
    for hero in table.heroes:
        if (now := hero.performance) and follows_moment(table, now):
            changes.append(actions.AdjustPerformance(hero=hero.id, **terms))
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
