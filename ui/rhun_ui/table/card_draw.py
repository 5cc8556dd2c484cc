"""A Performance played on a hero's card: the tokens, and the row of buttons for what comes next."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.terms import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.odds import best_redraw
from rhun_desktop.rules.performance import flip_gives_seedling, pointless_flip, suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.control.plans import MOST_DRAWS, Plan
from rhun_ui.panels.drawn_row import DrawnRow
from rhun_ui.panels.felt import Felt, Total, standing
from rhun_ui.panels.menus import fill_bonus, fill_records
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Check, Combo, Spin, small
from rhun_ui.widgets.focus import release_focus
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_only
from rhun_ui.widgets.text import CENTRE, Elided


class CardFelt(Felt):
    def __init__(self, controller: Controller) -> None:
        super().__init__(stitched=False)
        self._controller = controller
        self.drawn = DrawnRow(72, "Click to choose it for a Redraw.")
        self._total, self._title, self._detail = (
            Total(24),
            Elided("", 13, bold=True),
            Elided("", 11.5, DARK.muted),
        )
        for label in (self._title, self._detail):
            label.setAlignment(CENTRE)
        self._words = boxed(column(STRETCH, self._total, self._title, self._detail, STRETCH, gap=0))
        self._words.setMinimumWidth(px(74))
        self.setLayout(row(self.drawn, self._words, gap=0, margin=2, grow=self.drawn))
        self.setSizePolicy(self.sizePolicy().Policy.Expanding, self.sizePolicy().Policy.Expanding)

    def show_hero(self, hero: Hero, slot: int | None, chances: dict[int, Fraction]) -> None:
        controller, ruleset = self._controller, self._controller.table.ruleset
        seen, now = controller.reveal.landed(hero), hero.performance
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
        self._title.setText(
            f"of {now.target}" if now and now.target and stands.title.startswith("of ") else stands.title
        )
        self._detail.setText(
            f"{signed(now.bonus)} bonus"
            if now and now.bonus and hero.has_total
            else ""
            if now
            else stands.detail
        )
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
        self._controller, self._hero_id = controller, ""
        self._last_result: object = None
        self.picked: int | None = None
        self.slot: int | None = None
        self.chances: dict[int, Fraction] = {}
        self._pathway, self._draws = small(Combo("Pathway", ())), small(Spin("Tokens", 3, MOST_DRAWS, 1), 48)
        self._pathway.setMinimumWidth(px(80))
        self._pathway.currentIndexChanged.connect(
            lambda: controller.replan(self._hero, pathway=self._pathway.value())
        )
        self._draws.valueChanged.connect(lambda draws: controller.replan(self._hero, draws=draws))
        self._draw, self._redraw, self._failure, self._success = (
            ActionButton(controller, small=True) for _ in range(4)
        )
        self._redrew = Check("Redrew", about="Tick this first if the player spent a Redraw.")
        self._redrew.setFont(font(SMALL))
        self._redrew.clicked.connect(lambda: self._offer_again())
        self._more = MenuButton("", self._fill_more, small=True, arrow=False)
        layout = row(
            self._pathway,
            self._draws,
            self._draw,
            self._redraw,
            self._redrew,
            self._more,
            self._failure,
            self._success,
            gap=4,
        )
        for part in (self._draw, self._redraw, self._failure, self._success):
            layout.setStretchFactor(part, 2)
        layout.setStretchFactor(self._pathway, 4)
        self.setLayout(layout)

    @property
    def _hero(self) -> Hero:
        hero = self._controller.table.find(self._hero_id)
        assert hero
        return hero

    def weigh(self, hero: Hero) -> None:
        """Work out which token a Redraw would take, and the chances that go with each."""
        table, now = self._controller.table, hero.performance
        if not now or (self.picked or 0) >= len(now.drawn):
            self.picked = None
        chances = (
            self._controller.redraw_chances(hero) if self._controller.reveal.landed(hero) is hero else {}
        )
        self.chances = chances if any(chances.values()) else {}
        self.slot = best_redraw(table, now, chances) if now and self.picked is None else self.picked

    def show_hero(self, hero: Hero, plan: Plan, acted: bool) -> None:
        self._hero_id, table, now, name = hero.id, self._controller.table, hero.performance, hero.name
        to_draw, in_app = plan.still_to_draw(hero), not hero.real_bag
        choosing, declaring = in_app and not (now and now.drawn), bool(now and now.drawn) or not in_app
        if choosing:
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
        if redrawing := now and declaring and not (in_app and to_draw):
            self._redraw.set_text("Redraw", f"Redraw: {name}")
            self._redraw.offer(a.Redraw(hero=hero.id, slot=self.slot), about=told(say.REDRAW))
        if not hero.redraws:
            release_focus(self._redrew)
        self._redrew.setEnabled(hero.redraws > 0)
        self._redrew.setChecked(
            self._redrew.isChecked() and hero.redraws > 0 and hero.last_result is self._last_result
        )
        self._last_result = hero.last_result
        if declaring:
            self._offer_outcomes(hero, suggest=not to_draw and self._controller.reveal.landed(hero) is hero)
        for control, title in (
            (self._pathway, "Pathway"),
            (self._draws, "Tokens"),
            (self._redrew, "Redrew"),
            (self._more, "More of the draw"),
        ):
            control.setAccessibleName(f"{title}: {name}")
        shown: dict[QWidget, object] = {
            self._pathway: choosing,
            self._draws: choosing and not (table.moment and table.moment.draws),
            self._draw: in_app and (choosing or to_draw),
            self._redraw: redrawing,
            self._redrew: not in_app and not now,
            self._more: now or (not in_app and not table.moment),
            self._failure: declaring,
            self._success: declaring,
        }
        show_only(shown)

    def _offer_outcomes(self, hero: Hero, suggest: bool) -> None:
        now, stage = hero.performance, self._controller.plans.of(hero).stage
        likely = (
            suggested_outcome(now, self._controller.table.tokens) if now and now.drawn and suggest else None
        )
        buttons: dict[Outcome, ActionButton] = {"failure": self._failure, "success": self._success}
        for outcome, button in buttons.items():
            redraws = int(self._redrew.isChecked())
            earns = (
                told(say.failure_award(self._controller.table.ruleset, stage))
                if stage and outcome == "failure"
                else ""
            )
            button.set_text(outcome.title(), f"{outcome.title()}: {hero.name}")
            button.offer(
                a.FinishPerformance(hero=hero.id, outcome=outcome)
                if now
                else a.RecordPerformance(hero=hero.id, outcome=outcome, stage=stage, redraws=redraws),
                about=earns,
                check=False,
                primary=outcome == likely,
            )
            button.once = True

    def _offer_again(self) -> None:
        self._offer_outcomes(self._hero, suggest=False)

    def _fill_more(self, menu: Menu) -> None:
        controller, hero = self._controller, self._hero
        controller.reveal.finish()
        if not (now := hero.performance):
            fill_records(menu, controller, hero)
            return
        if not hero.real_bag:
            offer_item(menu, controller, "Draw one more", a.Draw(hero=hero.id))
        if self.slot is not None:
            drawn = now.drawn[self.slot]
            token = controller.table.tokens[drawn.token]
            if not pointless_flip(token):
                cost = " · gain Wither Seedling" * flip_gives_seedling(token.corrupts, drawn)
                offer_item(menu, controller, f"Flip {token.name}{cost}", a.Flip(hero=hero.id, slot=self.slot))
            offer_item(
                menu, controller, f"Spend {token.name}", a.Spend(hero=hero.id, token=token.id, slot=self.slot)
            )
        offer_item(
            menu,
            controller,
            "Cancel the Performance",
            a.FinishPerformance(hero=hero.id, outcome="cancelled"),
            about=told(say.CANCELLING),
        )
        menu.section("A bonus")
        fill_bonus(menu, controller, hero)
