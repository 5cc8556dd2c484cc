"""One step of a plan, as the Plan window tells it."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.engine import trial
from rhun_desktop.rules.odds import forecast
from rhun_desktop.rules.planner import Buy
from rhun_desktop.rules.redraw_odds import chance_with_redraw
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import expiry_text
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import MOST_HANDS, percent


class Bought(NamedTuple):
    token: Token | None  # None for a Link
    title: str
    expiry: str


class ShownBuy(NamedTuple):
    headline: str
    with_redraw: str
    bought: list[Bought]
    pathways: list[tuple[str, str]]  # the others, each with what becomes of its chance


def shown_buy(state: HeroState, buy: Buy) -> ShownBuy:
    table, plan, target = state.table, state.plan, state.plan.target or 0
    after = trial(table, *buy.actions)
    hero = after.heroes[0]
    counts = Counter(each.token for each in buy.actions if isinstance(each, a.Gain))
    has_link = any(isinstance(each, a.EstablishLink) for each in buy.actions)
    bought = [Bought(None, "A Link", told(say.LINK_ENDS))] if has_link else []
    for token in (table.tokens[each] for each in counts):
        expiry = f"Suggested expiry: {expiry_text(token.expiry)}"
        bought.append(Bought(token, f"{counts[token.id]} × {token.name}", expiry))
    pathways = []
    for pathway, name in state.ruleset.pathways.items():
        was, now = (
            forecast(table, each, pathway, state.to_draw).reaching(target) for each in (state.hero, hero)
        )
        if pathway != plan.pathway:
            pathways.append((name, percent(now) if was == now else f"{percent(was)} → {percent(now)}"))
    redraw: Fraction | None = None
    if not (hero.performance and hero.performance.drawn):
        redraw = chance_with_redraw(after, hero, plan.pathway, state.to_draw, target, MOST_HANDS)
    none_held = "" if hero.redraws else f", but {hero.name} holds none"
    return ShownBuy(
        f"{percent(buy.chance)} for {buy.fatigue or 'no'} Fatigue",
        "" if redraw is None else f"{percent(redraw)} with a Redraw{none_held}",
        bought,
        pathways,
    )
