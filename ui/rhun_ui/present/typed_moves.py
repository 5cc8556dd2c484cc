"""Moves that are typed with their numbers, such as "wear +2" or "lore 3 vs 4", and what any move will do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted, searchable, signed
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.refusal import Refusal
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import outlook
from rhun_ui.present.plan import MOST_DRAWS

_COUNTER = re.compile(r"(?P<name>\D+?) ?(?P<sign>[-+=]?) ?(?P<number>\d{1,6})")
_DRAW = re.compile(r"(?P<name>\D+?) (?P<draws>\d{1,2})(?: ?(?:vs?\.?|to|against|/) ?(?P<target>\d{1,3}))?")


class TypedMove(NamedTuple):
    title: str
    detail: str
    actions: tuple[a.Action, ...]
    terms: Mapping[str, Any] = {}  # of the Performance, to be set first


def fits(typed: str, title: str) -> bool:
    """Each typed word begins a word of the title."""
    words = re.findall(r"\w+", searchable(title))
    return all(any(word.startswith(each) for word in words) for each in searchable(typed).split())


def typed_moves(state: HeroState, typed: str) -> Iterator[TypedMove]:
    typed = " ".join(searchable(typed).split())
    if found := _COUNTER.fullmatch(typed):
        number = int(found["number"]) * (-1 if found["sign"] == "-" else 1)
        for counter, name in state.ruleset.counters.items():
            if fits(found["name"], name) and abs(number) <= limits.COUNTER:
                yield _counting(state, counter, name, number, is_change=found["sign"] in ("+", "-"))
    if (found := _DRAW.fullmatch(typed)) and 0 < int(found["draws"]) <= MOST_DRAWS:
        terms = {"draws": int(found["draws"])} | (
            {"target": int(found["target"])} if int(found["target"] or 0) else {}
        )
        for pathway, name in state.ruleset.pathways.items():
            if fits(found["name"], name):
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
