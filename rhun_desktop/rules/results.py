"""How a Performance ends, and putting that right afterwards."""

from rhun_desktop.model import limits
from rhun_desktop.model.fields import replaced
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
from rhun_desktop.rules.moment import ending_text, terms_of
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
    facts = Facts(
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
    _conclude(draft, draft.put(hero, performance=None), action.outcome, facts, performance)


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
    moment = draft.table.moment if stage else None
    draft.say(_result_text(hero, facts), hero, facts=facts.but(moment=moment.name) if moment else facts)
    earned = award_failure(draft, hero, stage) if outcome == "failure" and stage else 0
    result = Result(outcome=outcome, stage=stage, earned=earned, total=facts.total, performance=performance)
    draft.put(draft.hero(hero.id), last_result=result)
    if moment and stage:
        results = (*moment.results, MomentResult(hero=hero.id, stage=stage, outcome=outcome, earned=earned))
        draft.change(moment=moment.but(results=results[-limits.MOMENT_RESULTS :]))


def _result_text(hero: Hero, facts: Facts) -> str:
    verb = "succeeds" if facts.outcome == "success" else "fails"
    stage = f" in {facts.stage.title()}" if facts.stage else ""
    total = "" if facts.total is None else f" with {facts.total} Versatility"
    return f"{hero.name} {verb}{stage}{total}{purpose_text(facts.purpose)}."


def correct_outcome(draft: Draft, action: actions.CorrectOutcome) -> None:
    hero = draft.hero(action.hero)
    last, counted_as = _meant(draft.table, hero, action.stage)
    result = last or counted_as
    if not result:
        where = f"in {action.stage.title()} of an open Moment" if action.stage else "to correct"
        raise Refusal(f"{hero.name} has no result {where}.")
    if result.outcome == action.outcome:
        raise Refusal(f"That Performance of {hero.name}’s is already a {action.outcome}.")
    _retell(draft, hero, result, action.outcome)
    earned = 0
    if action.outcome == "success":
        take_back(draft, hero, result.earned)
    elif result.stage:
        earned = award_failure(draft, hero, result.stage)
    if last:
        draft.put(draft.hero(hero.id), last_result=last.but(outcome=action.outcome, earned=earned))
    if counted_as and (moment := draft.table.moment):
        corrected = counted_as.but(outcome=action.outcome, earned=earned)
        draft.change(moment=moment.but(results=replaced(moment.results, counted_as, corrected)))


def correcting(table: Table, journal: Journal, line: Line) -> actions.CorrectOutcome | None:
    """The action that turns the result on this line round, if it is still one that can be corrected."""
    hero = table.find(line.heroes[0]) if line.heroes else None
    if not hero:
        return None
    for stage in (None, line.facts.stage):
        last, counted_as = _meant(table, hero, stage)
        result = last or counted_as
        if result and (found := _line_of(journal, hero, result)) and found.id == line.id:
            return actions.CorrectOutcome(hero=hero.id, outcome=OPPOSITE[result.outcome], stage=stage)
    return None


def _meant(table: Table, hero: Hero, stage: Stage | None) -> tuple[Result | None, MomentResult | None]:
    """The result that a correction is about, as the hero and as the Moment keep it. Either may have none."""
    last = hero.last_result
    latest = table.moment.latest(hero.id) if table.moment else None
    same = last and latest and (last.stage, last.outcome) == (latest.stage, latest.outcome)
    if not stage:
        return last, latest if same else None
    in_stage = table.moment.latest(hero.id, stage) if table.moment else None
    return last if same and in_stage is latest else None, in_stage


def _line_of(journal: Journal, hero: Hero, result: Result | MomentResult) -> Line | None:
    """The line that first told this result, with the facts as they stand now."""
    corrections = journal.corrections()
    for line in reversed(journal.standing()):
        if line.is_result and line.heroes == (hero.id,) and not line.changes:
            facts = corrections.get(line.id, line).facts
            other_total = isinstance(result, Result) and result.total != facts.total
            if (facts.stage, facts.outcome) == (result.stage, result.outcome) and not other_total:
                return line.but(facts=facts)
    return None


def _retell(draft: Draft, hero: Hero, result: Result | MomentResult, outcome: Decided) -> None:
    """Say the result anew. The diary tells that in place of the old line."""
    line = _line_of(draft.journal, hero, result)
    facts = (line.facts if line else Facts(stage=result.stage)).but(outcome=outcome, unknown=None)
    if isinstance(result, Result) and result.performance:
        facts = facts.but(total=result.total, purpose=result.performance.purpose)
    draft.say(
        _result_text(hero, facts), hero, mark="correction", facts=facts, changes=line.id if line else ""
    )
    if line and facts.stage and facts.moment is not None:
        _recount_ended_moment(draft, line, facts.stage, outcome)


def _recount_ended_moment(draft: Draft, result: Line, stage: Stage, outcome: Decided) -> None:
    ending = None
    for line in reversed(draft.journal.standing()):
        if line.id == result.id:
            break
        if line.facts.tally is not None and not line.changes:
            ending = line
    if not ending:
        return
    facts = draft.journal.corrections().get(ending.id, ending).facts
    tally = facts.tally or {}
    successes, failures = tally.get(stage, (0, 0))
    step = 1 if outcome == "success" else -1
    if min(successes + step, failures - step) >= 0:
        facts = facts.but(tally=tally | {stage: (successes + step, failures - step)}, unknown=None)
        draft.say(ending_text(facts), mark="correction", facts=facts, changes=ending.id)
