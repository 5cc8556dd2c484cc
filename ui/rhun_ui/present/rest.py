"""A Rest with all that follows from it, and one answer to the whole."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.clock import ending_rest, links_of, rest_offers_new_day
from rhun_desktop.rules.engine import trial
from rhun_desktop.rules.refusal import Refusal

_MOST_MAJOR_TIMES = 9  # more are answered one by one


class Expiring(NamedTuple):
    key: str  # of its suggestion
    token: Token
    text: str


class WholeRest(NamedTuple):
    major_times: str
    expiring: tuple[Expiring, ...]
    next_day: int | None


def whole_rest(table: Table, only: str | None) -> WholeRest | None:
    """None if it cannot be answered at once."""
    if not table.rest or table.clock.major_due > _MOST_MAJOR_TIMES:
        return None
    try:
        after = trial(table, *_major_times(table))
    except Refusal:
        return None
    expiring = []
    for each in _own(after, only):
        hero, token = after.find(each.hero), after.tokens[each.token]
        whose = f"{hero.name}’s " if hero and not only else ""
        expiring.append(Expiring(each.id, token, f"{whose}{each.count} {token.name}"))
    return WholeRest(
        _in_words(table), tuple(expiring), table.clock.day + 1 if rest_offers_new_day(table) else None
    )


def finishing(
    table: Table, only: str | None, fatigue: Mapping[str, int], kept: Collection[str], new_day: bool
) -> list[a.Action]:
    """Every Major Time is resolved, and each token goes back to Potential unless it is `kept`."""
    actions = _major_times(table)
    after = trial(table, *actions)
    actions += [
        a.Settle(hero=each.hero, token=each.token, choice="keep" if each.id in kept else "return")
        for each in _own(after, only)
    ]
    actions += ending_rest(after, fatigue) if after.rest else []
    return [*actions, a.EndScene()] if new_day and rest_offers_new_day(after) else actions


def _own(table: Table, only: str | None) -> list[Suggestion]:
    return [each for each in table.suggestions if only in (None, each.hero)]


def _major_times(table: Table) -> list[a.Action]:
    """One that has a bag is drawn for, unless that has been done."""
    bag = next((bag for bag in table.bags if bag.major_time), None)
    actions: list[a.Action] = []
    for number in range(table.clock.major_due):
        if bag and (number or not bag.fresh_draws()):
            actions.append(a.DrawFrom(bag=bag.id))
        actions.append(a.ResolveMajorTime())
    return actions


def _in_words(table: Table) -> str:
    if not (due := table.clock.major_due):
        return ""
    bag = next((bag for bag in table.bags if bag.major_time), None)
    linked = [hero for hero in table.present if hero.link]
    words = f"{counted(due, 'Major Time')} {'passes' if due == 1 else 'pass'}"
    words += f", with a draw from {bag.name}" if bag else ""
    return f"{words}. That ends {links_of(linked)}." if linked else f"{words}."
