"""A Moment gives everyone its terms and collects the results. How it ends is for the table to say."""

from typing import Any

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.keeper import Moment, MomentResult
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import STAGES, Outcome, Stage
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def set_moment(draft: Draft, action: actions.SetMoment) -> None:
    before = draft.table.moment
    given = action.model_dump(exclude_none=True)
    if "target" in action.model_fields_set:  # null clears it
        given["target"] = action.target
    old = before or Moment()
    moment = old.but(**given)
    draft.change(moment=moment)
    if not before:
        name = f": {moment.name}" if moment.name else ""
        draft.say(f"A Moment begins{name}, in {moment.stage.title()}.")
    elif moment.stage != before.stage:
        draft.say(f"{_title(moment)} moves to {moment.stage.title()}.")
        _mention_undeclared(draft, "it counts for the stage that it began in")
    elif moment.name != before.name:
        draft.say(f"The Moment is called {moment.name}." if moment.name else "The Moment is unnamed.")
    if (moment.target, moment.draws) != (old.target, old.draws):
        target = "no target" if moment.target is None else f"target {moment.target}"
        draws = f" and {counted(moment.draws, 'token')}" if moment.draws else ""
        draft.say(f"{_title(moment)} has {target}{draws}.", aside=True, private=draft.table.target_hidden)


def end_moment(draft: Draft, _: actions.EndMoment) -> None:
    if not (moment := draft.table.moment):
        raise Refusal("No Moment is open.")
    draft.change(moment=None)
    tallies = "; ".join(f"{stage.title()} {text}" for stage in STAGES if (text := tally_text(moment, stage)))
    draft.say(f"{_title(moment)} ends: {tallies}." if tallies else f"{_title(moment)} ends.")
    _mention_undeclared(draft, "the tally leaves it out")


def _mention_undeclared(draft: Draft, consequence: str) -> None:
    for hero in draft.table.present:
        if hero.performance and hero.performance.stage:
            draft.say(f"{hero.name}’s Performance is still open: {consequence}.", hero, aside=True)


def hide_target(draft: Draft, action: actions.HideTarget) -> None:
    if action.hidden != draft.table.target_hidden:
        draft.change(target_hidden=action.hidden)
        draft.say(f"Targets are now {'kept from' if action.hidden else 'shown to'} the players.")


def terms_of(table: Table, action: actions.Action, *keys: str) -> dict[str, Any]:
    """These keys of the action. The open Moment fills in any left out, unless the stage is given as null."""
    terms = {key: getattr(action, key) for key in keys}
    given = action.model_fields_set
    if not table.moment or ("stage" in given and not terms["stage"]):
        return terms
    return terms | {key: getattr(table.moment, key) for key in keys if key not in given}


def note_result(draft: Draft, hero: Hero, stage: Stage | None, outcome: Outcome) -> None:
    if (moment := draft.table.moment) and stage and outcome != "cancelled":
        results = (*moment.results, MomentResult(hero=hero.id, stage=stage, outcome=outcome))
        draft.change(moment=moment.but(results=results[-limits.MOMENT_RESULTS :]))


def yet_to_act(table: Table) -> list[Hero]:
    return [hero for hero in table.present if table.moment and not table.moment.has_acted(hero.id)]


def tally_text(moment: Moment, stage: Stage) -> str:
    tally = moment.tally(stage)
    plurals = {"success": "successes", "failure": "failures"}
    return ", ".join(counted(tally[word], word, plural) for word, plural in plurals.items() if tally[word])


def _title(moment: Moment) -> str:
    return moment.name or "The Moment"
