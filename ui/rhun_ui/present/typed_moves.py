"""Moves that are typed with their numbers, such as "wear +2" or "lore 3 vs 4", and what any move will do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped, counted, searchable, signed
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.refusal import Refusal
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import outlook
from rhun_ui.present.plan import MOST_DRAWS

_COUNTER = re.compile(r"(?P<name>\D+?) ?(?P<sign>[-+=]?) ?(?P<number>\d{1,6})")
_AMOUNT = re.compile(
    r"(?:(?P<verb>gain|take|add|spend|lose) )?(?P<sign>[-+]?)(?P<number>\d{1,6}) (?P<name>\D+)"
)
_DRAW = re.compile(
    r"(?P<words>\D+?)(?: (?P<draws>\d{1,2}))?(?: (?:vs?\.?|to|against|/) ?(?P<target>\d{1,3}))?",
    re.IGNORECASE,
)
_FILLERS = ("the", "a", "my")
_VERBS = ("draw", "roll", "with")
_MOST_AT_ONCE = 9  # Gains, or tokens spent


class TypedMove(NamedTuple):
    title: str
    detail: str
    actions: tuple[a.Action, ...]
    terms: Mapping[str, Any] = {}  # of the Performance, to be set first


def fit(typed: str, title: str) -> int:
    """2 if the title has each typed word, 1 if each begins a word of it, else 0. Quotations aside."""
    words = re.findall(r"\w+", searchable(re.sub("“.*”", "", title)))
    wanted = [each for each in searchable(typed).split() if each not in _FILLERS]
    if wanted and all(each in words or each.removesuffix("s") in words for each in wanted):
        return 2
    return int(bool(wanted) and all(any(word.startswith(each) for word in words) for each in wanted))


def typed_moves(state: HeroState, typed: str) -> Iterator[TypedMove]:
    typed = " ".join(typed.split())
    if found := _COUNTER.fullmatch(searchable(typed)):
        number = int(found["number"]) * (-1 if found["sign"] == "-" else 1)
        yield from _counters(state, found["name"], number, is_change=found["sign"] in ("+", "-"))
    if found := _AMOUNT.fullmatch(searchable(typed)):
        is_less = found["sign"] == "-" or found["verb"] in ("spend", "lose")
        number = int(found["number"]) * (-1 if is_less else 1)
        yield from _counters(state, found["name"], number, is_change=True)
        yield from _tokens(state, found["name"], number)
    if found := _DRAW.fullmatch(typed):
        yield from _draws(state, found["words"].split(), int(found["draws"] or 0), int(found["target"] or 0))


def _counters(state: HeroState, typed: str, number: int, is_change: bool) -> Iterator[TypedMove]:
    for counter, name in state.ruleset.counters.items():
        if fit(typed, name) and abs(number) <= limits.COUNTER:
            yield _counting(state, counter, name, number, is_change)


def _tokens(state: HeroState, typed: str, number: int) -> Iterator[TypedMove]:
    for token in state.ruleset.reserve:
        if fit(typed, token.name) and 0 < abs(number) <= _MOST_AT_ONCE:
            actions = ((a.Gain if number > 0 else a.Spend)(hero=state.hero.id, token=token.id),) * abs(number)
            title = f"{'Gain' if number > 0 else 'Spend'} {abs(number)} {token.name}"
            yield TypedMove(title, what_it_does(state.table, actions), actions)


def _draws(state: HeroState, words: list[str], draws: int, target: int) -> Iterator[TypedMove]:
    """Such as "climb the wall with prowess 3 vs 4". A Pathway's name alone is only a search."""
    if draws > MOST_DRAWS or not (draws or target or (words[1:] and words[0].lower() in _VERBS)):
        return
    purpose = words[:-2] if words[1:] and words[-2].lower() in _VERBS else words[:-1]
    given = {"draws": draws, "target": target, "purpose": clipped(" ".join(purpose), limits.REMARK)}
    terms = {key: value for key, value in given.items() if value}
    for pathway, name in state.ruleset.pathways.items():
        if fit(words[-1], name) or (words[-1].lower() in _VERBS and pathway == state.plan.pathway):
            yield _drawing(state, name, {**terms, "pathway": pathway})


def what_it_does(table: Table, actions: Sequence[a.Action]) -> str:
    """As the journal would tell it. Nothing that is drawn is told beforehand."""
    if any(isinstance(each, a.Draw | a.Redraw | a.DrawFrom) for each in actions):
        return ""
    try:
        return " ".join(line.text for line in play(table, *actions).lines) or "It would change nothing."
    except Refusal as refusal:
        return refusal.reason


def _counting(state: HeroState, counter: str, name: str, number: int, is_change: bool) -> TypedMove:
    hero = state.hero.id
    action = (
        a.ChangeCounter(hero=hero, counter=counter, by=number)
        if is_change
        else a.SetCounter(hero=hero, counter=counter, value=number)
    )
    title = f"{name} {signed(number)}" if is_change else f"Set {name} to {number}"
    return TypedMove(title, what_it_does(state.table, [action]), (action,))


def _drawing(state: HeroState, name: str, terms: dict[str, Any]) -> TypedMove:
    hero = state.hero
    planned = HeroState(state.table, state.plan._replace(**terms), show_odds=state.show_odds)
    target = f" to reach {planned.plan.target}" if planned.plan.target else ""
    title = f"{name}: {counted(planned.plan.draws, 'token')}{target}"
    if hero.performance or hero.real_bag:
        return TypedMove(title, "Sets the terms of the Performance.", (), terms)
    odds = outlook(planned) if state.show_odds else None
    drawing = (*planned.beginning, a.Draw(hero=hero.id, count=max(1, planned.to_draw)))
    return TypedMove(title, f"Draws now. {odds.spoken if odds else ''}", drawing, terms)
