"""What lies in the middle of the player screen. All of it comes from the players' view."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import PATHWAYS
from rhun_desktop.sharing.view import PlayersView
from rhun_ui.present.draw import ShownDraw, doing, foe_draw, shown_draw
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.plan import Plan


class StagedDraw(NamedTuple):
    key: tuple[str, str]
    caption: str
    draw: ShownDraw
    is_over: bool = False


def states_of(table: Table, landing: Callable[[Hero], Hero | None]) -> list[HeroState]:
    plans = {hero.id: Plan.of(hero.performance) for hero in table.present if hero.performance}
    return [
        HeroState(table_for(table, hero), plans.get(hero.id, Plan(PATHWAYS[0])), landing(hero))
        for hero in table.present
    ]


def staged_draws(view: PlayersView, states: list[HeroState]) -> list[StagedDraw]:
    """Every draw that is open. While no hero has one, the last result stays."""
    heroes = [_of_hero(state) for state in states if state.hero.performance]
    last = next((line for line in reversed(view.journal.lines) if line.is_result), None)
    if last and not heroes:
        done = (each for each in states if each.hero.id in last.heroes and each.hero.fresh_result)
        heroes = [_of_hero(state) for state in done if not state.yet_to_act]
    return [*_of_keeper(view.table), *heroes]


def _of_hero(state: HeroState) -> StagedDraw:
    hero = state.hero
    performance = hero.performance or hero.last_performance
    what = (performance and performance.purpose) or (doing(state) if hero.performance else "")
    draw = shown_draw(state, hero.name, brief=True, playable=False)
    told = draw.standing
    if hero.real_bag:  # its tokens may never be recorded
        draw = draw._replace(places=0)
    if hero.real_bag and hero.performance and not draw.tokens:
        told = told._replace(total="", title="Drawing from a real bag", detail="")
    elif state.landing or (hero.performance and not draw.tokens):  # the total waits for the last token
        told = told._replace(total="", title="", detail="")
    elif not told.total:  # the outcome is all there is, so it takes the total's place
        told = told._replace(total=told.title, title=told.detail, detail="")
    caption = f"{hero.name}: {what}" if what else hero.name
    return StagedDraw(("hero", hero.id), caption, draw._replace(standing=told), not hero.performance)


def _of_keeper(table: Table) -> Iterator[StagedDraw]:
    due = table.clock.major_due
    for bag in table.bags:
        if bag.major_time and due and bag.fresh_draws():
            yield StagedDraw(
                ("Major Time", bag.id), "A Major Time", foe_draw(bag, table.ruleset, for_major_time=True)
            )
        elif bag.drawn and not bag.past and not (bag.major_time and due):
            yield StagedDraw(("foe", bag.id), bag.name, foe_draw(bag, table.ruleset))
