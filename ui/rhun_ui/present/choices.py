"""What a choice is worth before it is made: a Gain, a Pathway, or an ability after a short draw."""

from fractions import Fraction
from typing import NamedTuple

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import Pathway
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import refusal, trial
from rhun_desktop.rules.odds import forecast
from rhun_desktop.rules.refusal import Refusal
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import percent

Prospect = Fraction | float  # the chance of the target, or without one the average total


class GainWorth(NamedTuple):
    before: Prospect
    after: Prospect

    @property
    def text(self) -> str:
        return f"{figure(self.before)} → {figure(self.after)}"

    @property
    def legend(self) -> str:
        what = "chance" if isinstance(self.after, Fraction) else "average"
        return f"Your {what} now → after one Gain"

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
    ruleset = state.ruleset
    pathway = state.plan.pathway
    before = prospect(state, state.hero, pathway)
    alike: dict[object, Prospect] = {}
    worths = {}
    for token in ruleset.reserve:
        back = token.versatility(pathway, "back") if ruleset.house.random_face else None
        kind = (ruleset.potential_of(token).id, token.versatility(pathway), back)
        if kind not in alike:
            try:
                after = trial(state.table, a.Gain(hero=state.hero.id, token=token.id, override=True))
            except Refusal:
                continue
            alike[kind] = prospect(state, after.heroes[0], pathway)
        worths[token.id] = GainWorth(before, alike[kind])
    return worths


def pathway_figure(state: HeroState, pathway: Pathway) -> str:
    if not state.show_odds or state.landing:
        return ""
    text = figure(prospect(state, state.hero, pathway))
    return text if state.plan.target else f"average {text}"


def saving_ability(state: HeroState) -> Ability | None:
    """After a draw that falls short: the smallest bonus that is enough, and that the hero can pay for."""
    hero = state.hero
    if state.landing or state.to_draw or not hero.has_total:
        return None
    if not (short := hero.shortfall(state.ruleset.tokens)):
        return None
    enough = (each for each in hero.abilities if each.bonus >= short)
    for ability in sorted(enough, key=lambda each: each.bonus):
        if not refusal(state.table, a.UseAbility(hero=hero.id, ability=ability.name)):
            return ability
    return None
