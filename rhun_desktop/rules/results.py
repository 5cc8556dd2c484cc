"""How a Performance ends, and putting that right afterwards."""

from itertools import takewhile
from typing import Any

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.keeper import MomentResult
from rhun_desktop.model.line import Facts, Line
from rhun_desktop.model.performance import Performance, Result
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Catalogue
from rhun_desktop.model.words import Decided, Outcome, Stage
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.moment import ending_text, terms_of, whereabouts
from rhun_desktop.rules.performance import idle, performing, purpose_text
from rhun_desktop.rules.redraws import award_failure, pay_redraws, take_back
from rhun_desktop.rules.refusal import Refusal

OPPOSITE: dict[Outcome | None, Decided] = {"success": "failure", "failure": "success"}


def suggested_outcome(hero: Hero, tokens: Catalogue) -> Outcome | None:
    """Success or failure by the total, or None without a target. A person still declares the outcome."""
    if not hero.performance or not hero.performance.target:
        return None
    return "failure" if hero.shortfall(tokens) else "success"


def finish(draft: Draft, action: actions.FinishPerformance) -> None:
    hero, performance = performing(draft, action.hero)
    faces = tuple(drawn.face for drawn in performance.drawn)
    average = performance.average
    facts = whereabouts(draft.table, performance).but(
        pathway=performance.pathway,
        stage=performance.stage,
        target=None if performance.secret or draft.table.target_hidden else performance.target,
        tokens=tuple(drawn.token for drawn in performance.drawn),
        faces=faces if "back" in faces else (),
        total=hero.versatility(draft.table.tokens) if hero.has_total else None,
        outcome=action.outcome,
        purpose=performance.purpose,
        promised=None if average is None else round(average * len(faces) + hero.bonus, 2),
    )
    _conclude(draft, draft.put(hero, performance=None), action.outcome, facts, performance.but(drawn_from={}))


def record(draft: Draft, action: actions.RecordPerformance) -> None:
    """A whole Performance, played with a real bag and told afterwards."""
    hero = idle(draft, action.hero)
    if action.redraws:
        hero = pay_redraws(draft, hero, action.redraws, 0, None)
        spent = counted(action.redraws, "Redraw")
        draft.say(
            f"{hero.name} spends {spent}: {hero.redraws} left.",
            hero,
            aside=True,
            facts=Facts(spent=action.redraws),
        )
    facts = Facts(outcome=action.outcome, **terms_of(draft.table, action, "stage"))
    if moment := draft.table.moment:
        facts = facts.but(moment_id=moment.id if facts.stage else "")
    _conclude(draft, hero, action.outcome, facts, None)


def _conclude(
    draft: Draft, hero: Hero, outcome: Outcome, facts: Facts, performance: Performance | None
) -> None:
    if outcome == "cancelled":
        had_bonus = performance and performance.bonus
        lost = " Its bonus is lost, and what was spent stays spent." if had_bonus else ""
        draft.say(f"{hero.name}’s Performance is cancelled.{lost}", hero, facts=facts)
        return
    stage = facts.stage
    moment = draft.table.moment
    if moment and moment.id != facts.moment_id:
        moment = None
    if moment and len(moment.results) >= limits.MOMENT_RESULTS:
        raise Refusal(f"A Moment holds at most {limits.MOMENT_RESULTS:,} results. End this one first.")
    if facts.moment_id:
        facts = facts.but(moment=moment.name if moment else _name_of(draft.journal, facts.moment_id))
    line = draft.say(_result_text(hero, facts), hero, facts=facts)
    earned = award_failure(draft, hero, stage) if outcome == "failure" and stage else 0
    both: dict[str, Any] = {
        "outcome": outcome,
        "stage": stage,
        "earned": earned,
        "line": line.id,
        "day": line.day,
    }
    result = Result(**both, moment=facts.moment_id or "", total=facts.total, performance=performance)
    draft.put(draft.hero(hero.id), last_result=result)
    if moment:
        draft.change(moment=moment.but(results=(*moment.results, MomentResult(**both, hero=hero.id))))


def _name_of(journal: Journal, moment_id: str) -> str | None:
    """That of a Moment which has ended."""
    own = (line.facts for line in reversed(journal.lines) if line.facts.moment_id == moment_id)
    return next((facts.moment for facts in own if facts.moment is not None), None)


def _result_text(hero: Hero, facts: Facts) -> str:
    verb = "succeeds" if facts.outcome == "success" else "fails"
    stage = f" in {facts.stage.title()}" if facts.stage else ""
    total = "" if facts.total is None else f" with {facts.total} Versatility"
    return f"{hero.name} {verb}{stage}{total}{purpose_text(facts.purpose)}."


def correct_outcome(draft: Draft, action: actions.CorrectOutcome) -> None:
    hero = draft.hero(action.hero)
    if not (result := _meant(draft.table, hero, action.stage)):
        where = f"in {action.stage.title()} of an open Moment" if action.stage else "to correct"
        raise Refusal(f"{hero.name} has no result {where}.")
    if result.outcome == action.outcome:
        raise Refusal(f"That Performance of {hero.name}’s is already a {action.outcome}.")
    _retell(draft, hero, result, action.outcome)
    is_today = result.day in (None, draft.table.clock.day)  # another Day had another supply
    earned = 0
    if action.outcome == "success":
        take_back(draft, hero, result.earned, to_supply=is_today)
    elif result.stage:
        earned = award_failure(draft, hero, result.stage, from_supply=is_today)
    _amend(draft, hero.id, result, outcome=action.outcome, earned=earned)


def limit_award(draft: Draft, action: actions.LimitAward) -> None:
    """A guest's failure earns in full, until the player says what the table's supply really had."""
    hero = draft.hero(action.hero)
    result = hero.last_result
    if draft.table.role != "guest":
        raise Refusal("This file keeps the Redraw supply itself.")
    if not result or result.earned <= action.supply:
        raise Refusal(f"{hero.name}’s last result did not earn more than {action.supply}.")
    had = f"only {counted(action.supply, 'Redraw')}" if action.supply else "no Redraws"
    draft.say(f"The table’s supply had {had}.", hero, mark="correction")
    take_back(draft, hero, result.earned - action.supply, to_supply=False)
    _amend(draft, hero.id, result, earned=action.supply)


def correcting(table: Table, line: Line) -> actions.CorrectOutcome | None:
    """The action that turns the result on this line round, if it is still one that can be corrected."""
    hero = table.find(line.heroes[0]) if line.heroes else None
    for stage in (None, line.facts.stage):
        if hero and (result := _meant(table, hero, stage)) and result.line == (line.changes or line.id):
            return actions.CorrectOutcome(hero=hero.id, outcome=OPPOSITE[result.outcome], stage=stage)
    return None


def _meant(table: Table, hero: Hero, stage: Stage | None) -> Result | MomentResult | None:
    if not stage:
        return hero.last_result
    return table.moment.latest(hero.id, stage) if table.moment else None


def _amend(draft: Draft, hero_id: str, result: Result | MomentResult, **changes: Any) -> None:
    """Change the result as the hero keeps it, and as the open Moment does."""

    def is_it(kept: Result | MomentResult) -> bool:
        return kept is result or bool(kept.line and kept.line == result.line)

    hero = draft.hero(hero_id)
    if hero.last_result and is_it(hero.last_result):
        draft.put(hero, last_result=hero.last_result.but(**changes))
    if moment := draft.table.moment:
        results = tuple(each.but(**changes) if is_it(each) else each for each in moment.results)
        draft.change(moment=moment.but(results=results))


def _retell(draft: Draft, hero: Hero, result: Result | MomentResult, outcome: Decided) -> None:
    """Say the result anew. The diary tells that in place of the old line."""
    line = draft.journal.find(result.line)
    facts = (line.facts if line else Facts(stage=result.stage)).but(outcome=outcome, unknown=None)
    if isinstance(result, Result) and result.performance:
        facts = facts.but(total=result.total, purpose=result.performance.purpose)
    draft.say(_result_text(hero, facts), hero, mark="correction", facts=facts, changes=result.line)
    if facts.stage and facts.moment_id:
        _recount_ended_moment(draft, result.line, facts, facts.stage)


def _recount_ended_moment(draft: Draft, result_line: str, result: Facts, stage: Stage) -> None:
    """A result that was declared after its Moment's end is in no tally."""
    withdrawn = draft.journal.withdrawn()
    since = takewhile(lambda line: line.id != result_line, reversed(draft.journal.lines))
    own = (line for line in since if line.facts.moment_id == result.moment_id and not withdrawn.has(line))
    if not (
        ending := next((line for line in own if line.facts.tally is not None and not line.changes), None)
    ):
        return
    facts = draft.journal.corrections().get(ending.id, ending).facts
    tally = facts.tally or {}
    successes, failures = tally.get(stage, (0, 0))
    step = 1 if result.outcome == "success" else -1
    if min(successes + step, failures - step) >= 0:
        facts = facts.but(tally=tally | {stage: (successes + step, failures - step)}, unknown=None)
        draft.say(ending_text(facts), mark="correction", facts=facts, changes=ending.id)
