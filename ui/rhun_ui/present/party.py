"""A hero in a few words, for their row at the table and their seat on the player screen."""

from rhun_desktop.model.grammar import counted
from rhun_desktop.rules.odds import best_pathway
from rhun_ui.present.choices import figure, prospect
from rhun_ui.present.draw import ShownDraw, doing, shown_draw, standing
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import percent


def condition(state: HeroState) -> str:
    hero = state.seen
    counts = {name: hero.counters.get(key) for key, name in state.ruleset.counters.items()}
    parts = [f"{name}\N{NO-BREAK SPACE}{count}" for name, count in counts.items() if count]
    return " · ".join([*parts, "Link"] if hero.link else parts)


def has_draw_to_show(state: HeroState) -> bool:
    """One that is open, or their result in this stage of the Moment."""
    hero = state.hero
    now = hero.performance
    has_acted = state.table.moment and not state.yet_to_act and hero.fresh_result
    return not hero.away and bool(now.drawn if now else has_acted and not hero.real_bag)


def draw_in_row(state: HeroState) -> ShownDraw:
    """An open draw covers the row's Pathway, so it names that itself."""
    draw = shown_draw(state, state.hero.name, brief=True)
    if not state.hero.performance or draw.standing.detail:
        return draw
    what = state.ruleset.name_of(state.plan.pathway) if state.table.moment else doing(state)
    return draw._replace(standing=draw.standing._replace(detail=what))


def prospects(state: HeroState) -> tuple[str, str]:
    """What stands in a row while no draw does, and the outcome that it tells of, if any."""
    hero, plan = state.hero, state.plan
    if hero.away:
        return "Sitting out", ""
    if hero.fresh_result and not hero.performance and not state.yet_to_act:
        ended = standing(state, brief=True)
        text = f"{ended.title} with {ended.total}" if ended.total else ended.title
        return f"{text}, {ended.detail}" if hero.fresh_result.earned else text, ended.outcome
    if state.table.potential(hero) == sum(hero.bag.values()) > 0 and not hero.real_bag:
        return "Only Potential: Gain first", ""
    has_odds = state.show_odds and state.to_draw
    if hero.real_bag and has_odds and plan.target:
        pathway, chance = best_pathway(state.table, hero, state.to_draw, plan.target)
        return f"Real bag · {state.ruleset.name_of(pathway)} {percent(chance)}", ""
    if hero.real_bag:
        return "Draws from a real bag", ""
    if has_odds and plan.target:
        return f"{figure(prospect(state, hero, plan.pathway))} to reach {plan.target}", ""
    return f"{counted(sum(hero.bag.values()), 'token')} in the bag", ""
