"""A Performance played on a hero's card: the tokens, and the row of buttons for what comes next."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.odds import best_redraw
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.control.plans import MOST_DRAWS, Plan
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, Total, standing
from rhun_ui.table.card_ending import Ending
from rhun_ui.widgets.fields import Combo, Spin, small
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_only
from rhun_ui.widgets.text import CENTRE, Elided


class CardFelt(Felt):
    def __init__(self, controller: Controller) -> None:
        super().__init__(stitched=False)
        self._controller = controller
        self.drawn = DrawnRow(72, "Click to choose it for a Redraw.")
        self._total = Total(24)
        self._title = Elided("", 13, bold=True)
        self._detail = Elided("", 11.5, DARK.muted)
        for label in (self._title, self._detail):
            label.setAlignment(CENTRE)
        self._words = boxed(column(STRETCH, self._total, self._title, self._detail, STRETCH, gap=0))
        self._words.setMinimumWidth(px(74))
        self.setLayout(row(self.drawn, self._words, gap=0, margin=2, grow=self.drawn))
        self.setSizePolicy(self.sizePolicy().Policy.Expanding, self.sizePolicy().Policy.Expanding)

    def show_hero(self, hero: Hero, slot: int | None, chances: dict[int, Fraction]) -> None:
        controller = self._controller
        ruleset = self._controller.table.ruleset
        seen = controller.reveal.landed(hero)
        now = hero.performance
        if now:
            planned = len(now.drawn) + controller.plans.of(hero).still_to_draw(hero)
            best = best_redraw(controller.table, now, chances)
            self.drawn.show_draw(
                ruleset, seen.performance, planned, slot if seen is hero else None, chances, best
            )
        else:
            self.drawn.show_draw(ruleset, hero.last_performance, playable=False)
        stands = standing(ruleset, seen, None)
        self.show_outcome(stands.outcome)
        self._total.setText(stands.total)
        self._total.setAccessibleName(f"{hero.name}: {stands.spoken}")
        brief = stands.in_brief(hero)
        self._title.setText(brief.title)
        self._detail.setText(brief.detail)
        for label in (self._total, self._title):
            label.set_colour(stands.colour)
        show_only(
            {
                self._total: stands.total,
                self._detail: self._detail.text(),
                self.drawn: now or self.drawn.buttons,
            }
        )


class DrawRow(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._hero_id = ""
        self._ending: Ending | None = None
        self.picked: int | None = None
        self.slot: int | None = None
        self.chances: dict[int, Fraction] = {}
        self._pathway = small(Combo("Pathway", ()))
        self._draws = small(Spin("Tokens", 3, MOST_DRAWS, 1), 48)
        self._pathway.setMinimumWidth(px(80))
        self._pathway.currentIndexChanged.connect(
            lambda: controller.replan(self._hero, pathway=self._pathway.value())
        )
        self._draws.valueChanged.connect(lambda draws: controller.replan(self._hero, draws=draws))
        self._draw = ActionButton(controller, small=True)
        self._layout = row(self._pathway, self._draws, gap=4)
        self._layout.setStretchFactor(self._pathway, 4)
        self._layout.addWidget(self._draw, 2)
        self.setLayout(self._layout)

    @property
    def _hero(self) -> Hero:
        hero = self._controller.table.find(self._hero_id)
        assert hero
        return hero

    def weigh(self, hero: Hero) -> None:
        """Work out which token a Redraw would take, and the chances that go with each."""
        table = self._controller.table
        now = hero.performance
        if not now or (self.picked or 0) >= len(now.drawn):
            self.picked = None
        chances = (
            self._controller.redraw_chances(hero) if self._controller.reveal.landed(hero) is hero else {}
        )
        self.chances = chances if any(chances.values()) else {}
        self.slot = best_redraw(table, now, chances) if now and self.picked is None else self.picked

    def show_hero(self, hero: Hero, plan: Plan, acted: bool) -> None:
        self._hero_id = hero.id
        table = self._controller.table
        now = hero.performance
        name = hero.name
        to_draw = plan.still_to_draw(hero)
        in_app = not hero.real_bag
        if choosing := in_app and not (now and now.drawn):
            options = [
                (f"{title} · {hero.trained(each).title()}", each)
                for each, title in table.ruleset.pathways.items()
            ]
            self._pathway.update_options(options)
            self._pathway.show_value(plan.pathway)
            self._draws.show_number(plan.draws)
        self._draw.set_text(f"Draw {to_draw}" if to_draw else "Draw", f"Draw: {name}")
        self._draw.offer(
            *plan.beginning(hero),
            a.Draw(hero=hero.id, count=max(1, to_draw)),
            check=not to_draw and choosing,
            primary=bool(table.moment and not acted),
        )
        self._pathway.setAccessibleName(f"Pathway: {name}")
        self._draws.setAccessibleName(f"Tokens: {name}")
        ending = self.ending(hero) if now or not in_app else self._ending
        shown: dict[QWidget, object] = {
            self._pathway: choosing,
            self._draws: choosing and not (table.moment and table.moment.draws),
            self._draw: in_app and (choosing or to_draw),
        }
        show_only(shown | (ending.offer(hero, self.slot, to_draw) if ending else {}))

    def ending(self, hero: Hero) -> Ending:
        self._ending = self._ending or Ending(self._controller, self._layout, hero)
        return self._ending
