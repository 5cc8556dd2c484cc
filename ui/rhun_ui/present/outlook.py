"""The odds of a draw, in words."""

from fractions import Fraction
from typing import NamedTuple

from rhun_desktop.model.grammar import counted
from rhun_desktop.rules.odds import Forecast, forecast_with_risk, redraw_forecast
from rhun_desktop.rules.redraw_odds import chance_with_redraw
from rhun_ui.present.hero_state import HeroState

MOST_HANDS = 1000  # more would hold up a click, so that figure is then left out


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    rounded = round(100 * chance.numerator / chance.denominator)
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


class Outlook(NamedTuple):
    forecast: Forecast
    target: int | None
    when: str
    with_redraw: Fraction | None = None

    @property
    def words(self) -> tuple[str, str, str]:
        totals = self.forecast.totals
        if self.target is not None:
            return percent(self.forecast.reaching(self.target)), f"to reach {self.target}", self.when
        if len(totals) > 1:
            return f"{self.forecast.average:.1f}", "on average", self.when
        return str(*totals), "for certain", self.when

    @property
    def risk(self) -> str:
        return f"{percent(self.forecast.seedling)} risk of a Seedling" if self.forecast.seedling else ""

    @property
    def spoken(self) -> str:
        redraw = "" if self.with_redraw is None else f", or {percent(self.with_redraw)} with a Redraw"
        return f"Odds: {' '.join(self.words)}{redraw}. {self.risk}".strip()


def outlook(state: HeroState) -> Outlook | None:
    """The odds that matter now: of the tokens still to come, or else of the best Redraw."""
    table, hero, plan = state.table, state.hero, state.plan
    if not hero.undrawn():
        return None
    if not state.to_draw and state.best_slot is not None and any(state.redraw_chances.values()):
        return Outlook(redraw_forecast(table, hero, state.best_slot), plan.target, "with the best Redraw")
    draws = state.to_draw or 1
    some_are_out = hero.performance and hero.performance.drawn
    when = f"with {draws} more" if some_are_out else f"with {counted(draws, 'token')}"
    return Outlook(
        forecast_with_risk(table, hero, plan.pathway, draws), plan.target, when, _with_redraw(state)
    )


def _with_redraw(state: HeroState) -> Fraction | None:
    """Before the draw, while a Redraw is held that the Performance would allow."""
    hero, plan = state.hero, state.plan
    used = hero.performance.redraws_used if hero.performance else 0
    allowed = state.ruleset.house.redraw_mastery[hero.trained(plan.pathway)] > used
    if not plan.target or not hero.redraws or not allowed or (hero.performance and hero.performance.drawn):
        return None
    return chance_with_redraw(state.table, hero, plan.pathway, state.to_draw, plan.target, MOST_HANDS)
