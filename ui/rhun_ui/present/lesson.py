"""Learn to play. The next step follows from the table and its journal, so nothing can lose the place."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Outcome, Pathway
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.results import suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told

_TARGET = 4
_ASPECT, _THREAD = "momentum", "jatu"
ARRANGED = (
    "The draws of this lesson are arranged. A rule marked “our ruling” or “house rule” is not the book’s."
)
_A_MOMENT = "A Moment is a scene of several draws, in three stages. Only there does a failure earn something."


class Task(NamedTuple):
    do: str
    why: str
    control: str = ""  # the object name of the one to point at


class Step(NamedTuple):
    number: int
    title: str
    task: Task


class _Now(NamedTuple):
    table: Table
    hero: Hero
    kinds: set[str]  # of the journal's standing lines


def _look(_: _Now) -> Task:
    why = "The grey ones are Potential: blanks. The others are Reserve, which scores what its badge says."
    do = "Wren must cross the pass before dark. Click Order, the white token in the bag, to see its back."
    return Task(do, f"{told(say.HERO_BAG)} {why} {told(say.LOOKING)}", "bag")


def _gain(now: _Now) -> Task:
    why = "So you trade weariness for a better bag. The button shows the price, which Training lowers."
    do = "Wren breaks into a run. Press the button under Momentum to Gain one."
    return _room(now) or Task(do, f"{told(say.GAIN, say.FATIGUE)} {why}", f"gain {_ASPECT}")


def _draw(now: _Now) -> Task:
    if _has_drawn(now):
        why = f"The badges add up to the total, called Versatility. {told(say.DECLARING, say.TOKENS_RETURN)}"
        return Task("That clears the stream. Press Success.", why, "success")
    why = f"To try something is a Performance. {told(say.PATHWAY, say.WORTH)} Momentum’s own is Prowess."
    return Task("A stream is in the way. Press Draw to leap it, with Prowess.", why, "draw")


def _fail(now: _Now) -> Task:
    moment, performance = now.table.moment, now.hero.performance
    if performance and not (moment and performance.stage):
        return _finish(now)
    if not moment:
        return Task("A rope bridge sways ahead, and this time it matters. Press Moment.", _A_MOMENT, "moment")
    if not moment.target and not performance:
        why = (
            "A target is the total that a draw should reach. The WorldKeeper sets it; playing alone, you do."
        )
        return Task(f"Set the Moment’s target to {_TARGET}.", why, "moment target")
    why = f"{told(say.failure_award(now.table.ruleset))} Conviction is how many Wren can hold."
    if _has_drawn(now):
        return Task("A plank gives way. Press Failure: it is worth something.", why, "failure")
    return Task(
        "Press Draw to step onto the bridge.",
        "Beside the bag you can see the chance before you draw.",
        "draw",
    )


def _redraw(now: _Now) -> Task:
    if a.Redraw.kind in now.kinds and (task := _tidy(now)):
        return task
    if not now.hero.redraws:
        return _fail(now)
    if _has_drawn(now):
        why = f"{told(say.REDRAW, say.REDRAW_LIMIT)} The token best to replace is already chosen."
        return Task(
            "Not quite enough, but do not give up. Press Redraw to swap the chosen token.", why, "redraw"
        )
    why = f"That failure earned a Redraw: see the pips at the left. {told(say.REDRAWS_KEEP)}"
    return Task("Wren hangs on, and tries again. Press Draw.", why, "draw")


def _link(now: _Now) -> Task:
    if not now.hero.link:
        why = "Threads are the Reserve of magic. A Link opens the way: it costs Fatigue, and adds no token."
        return _tidy(now) or Task("Fog hides the path. Press Link, above the Threads.", why, "link")
    why = f"{told(say.LINK_OPENS)} Its back is Corruption: safe to look at, not to flip in play."
    do = "Wren’s Sense is Sight. Press the button under Jatu to Gain that Thread."
    return _tidy(now) or _room(now) or Task(do, why, f"gain {_THREAD}")


def _pass_time(now: _Now) -> Task:
    if now.table.clock.major_due:
        return _tidy(now) or (_rest(now) if _is_resting(now.table) else _resolve())
    do = "The climb is long. Press + Minor Time until all three pips have filled."
    return _tidy(now) or Task(do, told(say.MINOR_TIME, say.MAJOR_TIME), "minor time")


def _rest(now: _Now) -> Task:
    if _is_resting(now.table):
        why = f"{told(say.EXPIRY)} We suggest that a Rest takes all Fatigue away."
        return Task("Momentum does not outlast a Rest. Press Finish the Rest.", why, "finish rest")
    why = (
        f"{told(say.FULL_REST)} Point at the button first, and the foot of the window says what it may cost."
    )
    return _tidy(now) or Task("There is a hut at the top. Press Full Rest.", why, "full rest")


def _write(_: _Now) -> Task:
    why = "Your words and your results make up the story, and all of it is saved by itself."
    return Task(
        "What does Wren see from the pass? Write a line beside the game, and press Enter.", why, "note"
    )


def _resolve() -> Task:
    why = f"The WorldKeeper would now draw for the world. Here, nothing happens. {told(say.LINK_ENDS)}"
    return Task("A Major Time is due, when the world takes its turn. Press Mark resolved.", why, "resolve")


def _room(now: _Now) -> Task | None:
    if now.table.potential(now.hero):
        return None
    return Task(
        "No Potential is left. Point at a Reserve token, and Spend it.", told(say.NEEDS_POTENTIAL), "reserve"
    )


def _tidy(now: _Now) -> Task | None:
    if now.hero.performance:
        return _finish(now)
    if now.table.moment:
        return Task("The bridge is behind Wren. Press End Moment.", told(say.MOMENT), "end moment")
    return None


def _finish(now: _Now) -> Task:
    if not _has_drawn(now):
        return Task("A draw is open. Press Draw to go on with it.", told(say.PERFORMANCE), "draw")
    outcome: Outcome = suggested_outcome(now.hero, now.table.tokens) or "success"
    return Task(f"Press {outcome.title()} to end the draw.", told(say.DECLARING, say.TOKENS_RETURN), outcome)


def _has_drawn(now: _Now) -> bool:
    return bool(now.hero.performance and now.hero.performance.drawn)


def _is_resting(table: Table) -> bool:
    return bool(table.rest and table.rest.tired)


_STEPS: dict[str, Callable[[_Now], Task]] = {
    "The Hero Bag": _look,
    "A Gain": _gain,
    "A draw": _draw,
    "Failing in a Moment": _fail,
    "A Redraw": _redraw,
    "A Link and a Thread": _link,
    "Time": _pass_time,
    "A Rest": _rest,
    "Your story": _write,
}
STEPS = len(_STEPS)
_LOST = Task("The lesson needs Wren playing alone, with a bag in the app. Press Undo to go back.", "", "undo")
THE_END = Task(
    "That is the game. From here on, the draws are real.",
    f"{told(say.GAIN, say.LINK_OPENS, say.REDRAW)} {say.FAILURE.lead} earns them. "
    "The app only counts Fatigue: what it does to a hero is for your rulebook and your table. "
    "Plan…, beside the Reserve, shows what it can buy.",
)


def next_step(table: Table, journal: Journal, has_looked: bool) -> Step | None:
    """None once all is done."""
    hero = table.own_hero
    if not hero or table.role != "solo" or hero.real_bag or hero.away or not hero.bag:
        return Step(0, "Learn to play", _LOST)
    lines = journal.standing()
    kinds = {line.kind for line in lines}
    is_under_way = hero.performance or table.moment
    done = {
        _look: has_looked,
        _gain: a.Gain.kind in kinds,
        _draw: any(line.is_result for line in lines),
        _fail: any(line.facts.outcome == "failure" and line.facts.stage for line in lines),
        _redraw: a.Redraw.kind in kinds and (a.EstablishLink.kind in kinds or not is_under_way),
        _link: any(table.tokens[token].sense for token in hero.bag),
        _pass_time: a.ResolveMajorTime.kind in kinds,
        _rest: a.FullRest.kind in kinds and not _is_resting(table),
        _write: any(line.mark == "note" for line in lines),
    }
    for number, (title, task) in enumerate(_STEPS.items(), 1):
        if not done[task]:
            return Step(number, title, task(_Now(table, hero, kinds)))
    return None


def arranged(actions: Sequence[a.Action], table: Table, pathway: Pathway, step: Step) -> Iterator[a.Action]:
    """The same actions, with the tokens that the step needs: good ones, poor ones, or just too few."""
    hero = table.heroes[0]
    rising = sorted(
        Counter(hero.undrawn()).elements(), key=lambda each: table.tokens[each].versatility(pathway)
    )
    task = _STEPS.get(step.title)
    from_the_top = 0 if task is _fail else 1 if task is _redraw else 2
    for action in actions:
        if isinstance(action, a.Draw) and not action.token and action.count <= len(rising):
            best = min(from_the_top, action.count)
            tokens = [rising.pop(-1 if place < best else 0) for place in range(action.count)]
            yield from (a.Draw(hero=hero.id, token=token) for token in tokens)
        elif isinstance(action, a.Redraw) and not action.token and rising:
            yield action.model_copy(update={"token": rising[-1]})
        else:
            yield action
