"""The Gains that are open to a hero, and which of them are worth their Fatigue."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL
from rhun_desktop.model.words import Pathway
from rhun_desktop.rules.actions import Gain
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.engine import SYSTEM_DICE
from rhun_desktop.rules.odds import Faces, faces_of
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import check_gain, gain_cost


class GainOption(NamedTuple):
    token: str
    fatigue: int
    faces: Faces
    potential: str  # the kind that it uses up
    potential_faces: Faces
    refused: Refusal | None

    @property
    def can_help(self) -> bool:
        return not self.refused and not _is_at_least(self.potential_faces, self.faces)

    @property
    def cannot_hurt(self) -> bool:
        return _is_at_least(self.faces, self.potential_faces)

    def is_as_good_as(self, other: "GainOption") -> bool:
        """In every draw, and at no more cost."""
        is_alike = self.potential == other.potential
        return is_alike and self.fatigue <= other.fatigue and _is_at_least(self.faces, other.faces)


def gain_options(table: Table, hero: Hero, pathway: Pathway) -> Iterator[GainOption]:
    """One for each Reserve token."""
    ruleset = table.ruleset
    draft = Draft(table, Journal(), SYSTEM_DICE, Gain(hero=hero.id, token=POTENTIAL))  # only to be refused
    for token in ruleset.reserve:
        potential, refused = ruleset.potential_of(token).id, None
        try:
            check_gain(draft, hero, token)
        except Refusal as refusal:
            refused = refusal.with_traceback(None)
        yield GainOption(
            token.id,
            gain_cost(ruleset, hero, token),
            faces_of(table, token.id, pathway),
            potential,
            faces_of(table, potential, pathway),
            refused,
        )


def best_first(options: Iterable[GainOption]) -> list[GainOption]:
    """Those that can help. Each comes after all that are as good as it."""
    return sorted(
        (each for each in options if each.can_help), key=lambda each: (-sum(each.faces), each.fatigue)
    )


def best_gain(options: Iterable[GainOption], rise: Mapping[str, Fraction | float]) -> GainOption | None:
    """The cheapest of those that bring the greatest `rise`, if any brings one."""
    helping = (each for each in best_first(options) if rise.get(each.token, 0) > 0)
    return max(helping, key=lambda each: (rise[each.token], -each.fatigue), default=None)


def _is_at_least(faces: Faces, others: Faces) -> bool:
    return all(one >= other for one, other in zip(faces, others, strict=True))
