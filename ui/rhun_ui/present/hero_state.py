"""All that a view of one hero depends on, as one value."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.gains import GainOption, gain_options
from rhun_desktop.rules.odds import best_redraw, forecast, redraw_chances
from rhun_ui.present.plan import Plan

_EMPTY = Table(heroes=())


def table_for(table: Table, hero: Hero) -> Table:
    """The rules, the Moment and this hero alone, so that it stays equal while other heroes act."""
    return _EMPTY.but(
        house_rules=table.house_rules,
        custom_tokens=table.custom_tokens,
        custom_counters=table.custom_counters,
        custom_pathways=table.custom_pathways,
        moment=table.moment,
        heroes=(hero,),
    )


@dataclass(frozen=True)
class HeroState:
    table: Table  # from `table_for`
    plan: Plan
    landing: Hero | None = None  # while tokens are in the air: the hero with those that have landed
    picked: int | None = None  # the drawn token that was clicked
    replacing: bool = False  # the next token recorded from a real bag is a Redraw's
    show_odds: bool = False

    @property
    def hero(self) -> Hero:
        return self.table.heroes[0]

    @property
    def ruleset(self) -> Ruleset:
        return self.table.ruleset

    @property
    def seen(self) -> Hero:
        """The hero as far as the screen may tell, without giving a draw's result away."""
        return self.landing or self.hero

    @property
    def yet_to_act(self) -> bool:
        return bool(self.table.moment and not self.table.moment.has_acted(self.hero.id))

    @property
    def beginning(self) -> tuple[Action, ...]:
        return self.plan.beginning(self.hero)

    @cached_property
    def to_draw(self) -> int:
        return self.plan.still_to_draw(self.hero)

    @cached_property
    def gain_options(self) -> list[GainOption]:
        return list(gain_options(self.table, self.hero, self.plan.pathway))

    @cached_property
    def redraw_chances(self) -> dict[int, Fraction]:
        """By slot, the chance of the target after a Redraw. Empty unless the draw falls short."""
        if self.landing or not self.show_odds or not self.hero.shortfall(self.ruleset.tokens):
            return {}
        return redraw_chances(self.table, self.hero, self.to_draw)

    @cached_property
    def redraw_helps(self) -> bool:
        """Whether any Redraw does better than just drawing the tokens that are still to come."""
        now = self.hero.performance
        if not now or now.target is None or not self.redraw_chances:
            return False
        without = forecast(self.table, self.hero, now.pathway, self.to_draw).reaching(now.target)
        return max(self.redraw_chances.values()) > without

    @cached_property
    def best_slot(self) -> int | None:
        now = self.hero.performance
        return best_redraw(self.table, now, self.redraw_chances) if now else None

    @property
    def slot(self) -> int | None:
        """The drawn token that a Redraw, a flip or spending would take."""
        now = self.hero.performance
        if now and self.picked is not None and self.picked < len(now.drawn):
            return self.picked
        return self.best_slot
