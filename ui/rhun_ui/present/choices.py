"""What a choice is worth before it is made: a Gain, a Pathway, or an ability after a short draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.grammar import how_many_times, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Pathway
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import trial
from rhun_desktop.rules.odds import forecast
from rhun_desktop.rules.refusal import Refusal
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import percent

_MOST_TRIED = 200  # uses of abilities. More would hold up a click

Prospect = Fraction | float  # the chance of the target, or without one the average total


class GainWorth(NamedTuple):
    before: Prospect
    after: Prospect

    @property
    def text(self) -> str:
        kind = "" if isinstance(self.after, Fraction) else "average "
        return f"{kind}{figure(self.before)} → {figure(self.after)}"

    @property
    def sentence(self) -> str:
        what = "chance of the target" if isinstance(self.after, Fraction) else "average total"
        return f"It takes the {what} from {figure(self.before)} to {figure(self.after)}."


def figure(prospect: Prospect) -> str:
    return percent(prospect) if isinstance(prospect, Fraction) else f"{prospect:.1f}"


def prospect(state: HeroState, hero: Hero, pathway: Pathway) -> Prospect:
    """Of the planned draw, made by `hero` with that Pathway."""
    odds = forecast(state.table, hero, pathway, state.to_draw)
    return odds.reaching(state.plan.target) if state.plan.target else odds.average


def gain_worths(state: HeroState) -> dict[str, GainWorth]:
    """By token, what one Gain of it would do for the tokens that are still to be drawn."""
    if not state.show_odds or state.landing or not state.to_draw:
        return {}
    hero, pathway = state.hero, state.plan.pathway
    before = prospect(state, hero, pathway)
    alike: dict[object, Prospect] = {}
    worths = {}
    for option in state.gain_options:
        if option.refused and not option.refused.liftable:
            continue
        if (kind := (option.potential, option.faces)) not in alike:
            after = trial(state.table, a.Gain(hero=hero.id, token=option.token, override=True))
            alike[kind] = prospect(state, after.heroes[0], pathway)
        worths[option.token] = GainWorth(before, alike[kind])
    return worths


def pathway_figure(state: HeroState, pathway: Pathway) -> str:
    if not state.show_odds or state.landing:
        return ""
    text = figure(prospect(state, state.hero, pathway))
    return text if state.plan.target else f"average {text}"


def saving_abilities(state: HeroState) -> tuple[Ability, ...]:
    """After a draw that falls short: abilities that the hero can pay for, and that reach the target together.

    If one is enough, it is the one with the smallest bonus.
    """
    hero = state.hero
    if state.landing or state.to_draw or not hero.has_total:
        return ()
    if not (short := hero.shortfall(state.ruleset.tokens)):
        return ()
    usable = [each for each in hero.abilities if each.bonus > 0 and _after_using(state.table, each)]
    if enough := [each for each in usable if each.bonus >= short]:
        return (min(enough, key=lambda each: each.bonus),)
    # One that takes any token of a family comes last, or it might take what another needs.
    usable.sort(key=lambda each: (bool(each.spends_any), -each.bonus))
    tried = islice(_ways(state.table, usable, short), _MOST_TRIED)
    return next((way for way in tried if sum(each.bonus for each in way) >= short), ())


def named_uses(abilities: Sequence[Ability]) -> str:
    uses = Counter(each.name for each in abilities)
    return listed(name if times == 1 else f"{name} {how_many_times(times)}" for name, times in uses.items())


def _ways(table: Table, abilities: list[Ability], short: int) -> Iterator[tuple[Ability, ...]]:
    """Every run of uses that can be paid for, each up to where it makes good what is `short`."""
    for place, ability in enumerate(abilities):
        after = _after_using(table, ability)
        yield (ability,) if after else ()
        if after and ability.bonus < short:
            yield from ((ability, *way) for way in _ways(after, abilities[place:], short - ability.bonus))


def _after_using(table: Table, ability: Ability) -> Table | None:
    try:
        return trial(table, a.UseAbility(hero=table.heroes[0].id, ability=ability.id))
    except Refusal:
        return None
