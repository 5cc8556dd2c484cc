"""What passing time would cost, found by playing it on a copy of the table."""

from typing import NamedTuple

from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.engine import trial

InQuestion = dict[tuple[str, str], int]  # by hero and token
_MOST_TRIED = 50  # Major Times. Only a clock that was set by hand has more due


class Price(NamedTuple):
    at_once: InQuestion
    major_times: int  # that it brings
    already_due: int  # Major Times that were waiting, and that will come down on the same Reserve
    at_major_times: InQuestion  # once all of those are resolved
    links: tuple[str, ...]  # the heroes whose Link they end
    ends_moment: bool

    def of(self, hero_id: str) -> dict[str, int]:
        """By token, all that would be in question for this hero."""
        both = self.at_once | self.at_major_times
        return {token: count for (hero, token), count in both.items() if hero == hero_id}


def price_of(table: Table, action: actions.Action) -> Price:
    """Raises a Refusal."""
    after = trial(table, action)
    major_times = after.clock.major_due - table.clock.major_due
    already_due = table.clock.major_due if major_times or isinstance(action, actions.FullRest) else 0
    resolved = trial(after, *[actions.ResolveMajorTime()] * min(major_times + already_due, _MOST_TRIED))
    links = tuple(
        was.id for was, now in zip(table.heroes, resolved.heroes, strict=True) if was.link > now.link
    )
    ends_moment = bool(table.moment and not resolved.moment)
    return Price(
        _raised(table, after), major_times, already_due, _raised(after, resolved), links, ends_moment
    )


def _raised(before: Table, after: Table) -> InQuestion:
    waiting = {(each.hero, each.token): each.count for each in before.suggestions}
    counts = {(each.hero, each.token): each.count for each in after.suggestions}
    return {key: count for key, count in counts.items() if count > waiting.get(key, 0)}
