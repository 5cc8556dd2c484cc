"""The controls on a hero's card for a draw that is under way, or made from a real bag."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.terms import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.performance import flip_gives_seedling, pointless_flip, suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, font
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.sheet.menus import fill_bonus, fill_records
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.focus import release_focus


class Ending:
    """They join the end of a card's row. It is built late, since the first picture seldom needs it."""

    def __init__(self, controller: Controller, layout: QBoxLayout, hero: Hero) -> None:
        self._controller, self._hero = controller, hero
        self._slot: int | None = None
        self._redraw = ActionButton(controller, small=True)
        self._outcomes: dict[Outcome, ActionButton] = {
            "failure": ActionButton(controller, small=True),
            "success": ActionButton(controller, small=True),
        }
        self._redrew = Check("Redrew", about="Tick this first if the player spent a Redraw.")
        self._redrew.setFont(font(SMALL))
        self._redrew.clicked.connect(lambda: self._offer_outcomes(suggest=False))
        self._more = MenuButton("", self._fill_more, small=True, arrow=False)
        for part in (self._redraw, self._redrew, self._more, *self._outcomes.values()):
            part.hide()
            layout.addWidget(part, 2 * isinstance(part, ActionButton))
            part.ensurePolished()

    def offer(self, hero: Hero, slot: int | None, to_draw: int) -> dict[QWidget, object]:
        """Returns which of them to show."""
        before = self._hero
        self._hero = hero
        self._slot = slot
        now = hero.performance
        real = hero.real_bag
        declaring = real or (now and now.drawn)
        if redrawing := now and declaring and (real or not to_draw):
            self._redraw.set_text("Redraw", f"Redraw: {hero.name}")
            self._redraw.offer(a.Redraw(hero=hero.id, slot=slot), about=told(say.REDRAW))
        if not hero.redraws:
            release_focus(self._redrew)
        self._redrew.setEnabled(hero.redraws > 0)
        if not hero.redraws or hero.last_result is not before.last_result:
            self._redrew.setChecked(False)
        if declaring:
            self._offer_outcomes(suggest=not to_draw and self._controller.reveal.landed(hero) is hero)
        self._redrew.setAccessibleName(f"Redrew: {hero.name}")
        self._more.setAccessibleName(f"More of the draw: {hero.name}")
        return {
            self._redraw: redrawing,
            self._redrew: real and not now,
            self._more: now or (real and not self._controller.table.moment),
            **dict.fromkeys(self._outcomes.values(), declaring),
        }

    def _offer_outcomes(self, suggest: bool) -> None:
        table = self._controller.table
        hero = self._hero
        redraws = int(self._redrew.isChecked())
        now = hero.performance
        stage = self._controller.plans.of(hero).stage
        likely = suggested_outcome(now, table.tokens) if now and now.drawn and suggest else None
        for outcome, button in self._outcomes.items():
            button.set_text(outcome.title(), f"{outcome.title()}: {hero.name}")
            button.offer(
                a.FinishPerformance(hero=hero.id, outcome=outcome)
                if now
                else a.RecordPerformance(hero=hero.id, outcome=outcome, stage=stage, redraws=redraws),
                about=told(say.failure_award(table.ruleset, stage)) if stage and outcome == "failure" else "",
                check=False,
                primary=outcome == likely,
            )
            button.once = True

    def _fill_more(self, menu: Menu) -> None:
        controller, hero = self._controller, self._hero
        controller.reveal.finish()
        if not (now := hero.performance):
            fill_records(menu, controller, hero)
            return
        if not hero.real_bag:
            offer_item(menu, controller, "Draw one more", a.Draw(hero=hero.id))
        if self._slot is not None:
            drawn = now.drawn[self._slot]
            token = controller.table.tokens[drawn.token]
            if not pointless_flip(token):
                cost = " · gain Wither Seedling" * flip_gives_seedling(token.corrupts, drawn)
                offer_item(
                    menu, controller, f"Flip {token.name}{cost}", a.Flip(hero=hero.id, slot=self._slot)
                )
            offer_item(
                menu,
                controller,
                f"Spend {token.name}",
                a.Spend(hero=hero.id, token=token.id, slot=self._slot),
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
