"""The open Moment: its terms, set once for everyone, and how each stage has gone."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.words import STAGES, Stage
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.moment import changing_terms, tally_text, yet_to_act
from rhun_desktop.rules.results import OPPOSITE
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.clock.secret import SecretCheck
from rhun_ui.present.moves import CORRECTING
from rhun_ui.present.offer import Offer
from rhun_ui.present.plan import MOST_DRAWS
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import Flow, Group, Panel, boxed, column, keep_place, row, show_if
from rhun_ui.widgets.text import Elided, set_tip


class MomentStrip(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(surface="gold")
        self.setAccessibleName("Moment")
        self._controller = controller

        self.name = LiveLine(
            controller,
            "Name of the Moment",
            limits.NAME,
            lambda name: a.SetMoment(name=name),
            "Name this Moment",
        )
        self.name.setProperty("bare", True)
        self.name.setFixedHeight(px(25))
        self._waiting = Elided("", SMALL, colours().muted)
        self._stages = {stage: Button("", partial(self._go_to, stage), "stage") for stage in STAGES}
        for button in self._stages.values():
            button.setCheckable(True)
            button.setFont(font(12))
            button.setProperty("snug", True)
            button.setFixedWidth(px(136))
        self._target = LiveSpin(
            controller,
            "The Moment’s target",
            limits.TARGET,
            lambda n: changing_terms(controller.table, target=n or None),
            least=1,
            prefix="Target ",
            unset="No target",
        )
        self._draws = LiveSpin(
            controller,
            "The Moment’s tokens",
            MOST_DRAWS,
            lambda n: changing_terms(controller.table, draws=n),
            least=1,
            prefix="Tokens ",
            unset="Tokens vary",
        )
        set_tip(self._draws, "How many tokens everyone draws. Without a number, each hero chooses.")
        for spin in (self._target, self._draws):
            spin.setFixedWidth(px(104))
        self._hide = SecretCheck(controller)
        end = ActionButton(controller, "End Moment")
        end.setObjectName("end moment")
        self._target.setObjectName("moment target")
        end.show_offer(Offer((a.EndMoment(),), told(say.MOMENT)))
        self._words = boxed(column(self.name, row(3, self._waiting, gap=0), gap=0))
        self._results = MenuButton("", self._fill_results, "Correct a result in the tally.", arrow=False)
        self._results.setAccessibleName("Correct a result")
        keep_place(self._results)
        stages = boxed(row(*self._stages.values(), self._results, gap=4))
        self.setLayout(
            Flow(
                self._words, stages, Group(self._draws, self._target, self._hide, end), margin=5, spread=True
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.setFixedWidth(max(px(120), min(px(560), self.width() - px(912))))
        self.name.setFont(font(17 if self._words.width() > px(170) else 14, True, True))

    def show_moment(self, moment: Moment) -> None:
        table = self._controller.table
        self.name.show_text("moment", moment.name)
        waiting = listed(hero.name for hero in yet_to_act(table))
        self._waiting.setText(
            f"Yet to act: {waiting}" if waiting else f"Everyone has acted in {moment.stage.title()}"
        )
        tallies = moment.tally()
        show_if(self._results, tallies)
        show_if(self._waiting, not table.own_hero)
        self._hide.refresh()
        for stage, button in self._stages.items():
            tally = tally_text(*tallies.get(stage, ()))
            name = f"Stage {stage.title()}, {tally or 'no results'}"
            button.set_text(f"{stage.title()}\n{tally}".strip(), name)
            button.setChecked(stage == moment.stage)
            set_tip(button, told(say.failure_award(table.ruleset, stage)))
        # Typing over a secret target must not show its first digits.
        stays_secret = table.target_hidden or bool(table.running and table.running.secret)
        self._target.setKeyboardTracking(stays_secret or not moment.secret)
        if self._target.prefix() != (
            prefix := "Secret " if moment.secret and not stays_secret else "Target "
        ):
            self._target.setPrefix(prefix)
        self._target.show_number(moment.target or None)
        self._draws.show_number(moment.draws or None)

    def _fill_results(self, menu: Menu) -> None:
        table = self._controller.table
        moment = table.moment or Moment()
        for stage in moment.tally():
            menu.section(stage.title())
            for hero in table.heroes:
                if result := moment.latest(hero.id, stage):
                    action = a.CorrectOutcome(hero=hero.id, outcome=OPPOSITE[result.outcome], stage=stage)
                    text = f"{hero.name}: {result.outcome} → {action.outcome}"
                    offer_item(menu, self._controller, text, action, about=CORRECTING)

    def _go_to(self, stage: Stage) -> None:
        self._controller.dispatch(a.SetMoment(stage=stage))
