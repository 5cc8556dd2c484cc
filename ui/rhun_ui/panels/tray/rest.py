"""The tray's card for a Rest: all of it with one answer, or only its Fatigue beside the other cards."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.clock import ending_rest, may_join_rest
from rhun_ui.art.theme import SMALL, colours, font
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.tray.cards import card_title
from rhun_ui.present.rest import finishing
from rhun_ui.present.tray import (
    Tired,
    WaitingRest,
    WaitingWholeRest,
)
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import Check, Spin, small
from rhun_ui.widgets.layout import Flow, Panel, column, row, show_if, show_only
from rhun_ui.widgets.text import Elided, Label, hint, literal, set_tip
from rhun_ui.widgets.token_button import token_icon
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_NO_MORE_TIME = "The clock does not move again."


class _Recovery(QWidget):
    def __init__(self, rested: bool) -> None:
        """For one who has `rested` fully, it starts at 0."""
        super().__init__()
        self._rested = rested
        self._fatigue = 0
        self._name = Elided("", SMALL)
        self._now = Label("", SMALL, colours().muted)
        self.left = small(Spin("", 0, limits.COUNTER), 54)
        self.setLayout(row(self._name, self._now, self.left, gap=4, grow=self._name))

    @skip_if_same
    def show_hero(self, hero: Tired) -> None:
        if not self._rested and self._fatigue == self.left.value():  # a number that was typed stays
            self.left.setValue(hero.fatigue)
        self._fatigue = hero.fatigue
        self._name.setText(hero.name)
        self._now.setText(f"{hero.fatigue} →")
        self.left.setAccessibleName(f"{hero.name}’s Fatigue after the Rest")
        self.left.setAccessibleDescription(f"It is {hero.fatigue} now.")


class RestCard(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(surface="raised")
        self._controller = controller
        lines = column(gap=3)
        self._lines: WidgetList[str, _Recovery] = WidgetList(lambda _: _Recovery(rested=False), lines)
        done = Button("Done", self._finish, about="Sets the Fatigue shown.", small=True)
        done.setAccessibleName("Done with the Rest")
        done.setObjectName("finish rest")
        name = card_title("Full Rest")
        self._advice = hint()
        self._to_zero = Button(
            "All to 0", self._recover_fully, about="Everyone here recovers fully.", small=True
        )
        self._join = MenuButton("Who else rests?", partial(_fill_joiners, controller), _NO_MORE_TIME, True)
        self._new_day = Button("", partial(self._finish, a.EndScene()), "primary", small=True)
        self._new_day.once = True
        top = row(name, self._to_zero, done, gap=4, grow=name)
        self.setLayout(column(top, self._advice, lines, self._join, self._new_day, gap=3, margin=8))

    @skip_if_same
    def show_card(self, card: WaitingRest) -> None:
        lines = self._lines.match(each.hero for each in card.tired)
        for line, hero in zip(lines, card.tired, strict=True):
            line.show_hero(hero)
        self._advice.setText(card.advice)
        self._new_day.set_text(f"Begin Day {card.next_day}")
        show_if(self._to_zero, card.tired)
        show_if(self._join, card.others_may_join)
        show_if(self._new_day, card.next_day)

    def _finish(self, *then: a.Action) -> None:
        fatigue = {hero: line.left.value() for hero, line in self._lines.by_key.items()}
        self._controller.dispatch(*ending_rest(self._controller.table, fatigue), *then)

    def _recover_fully(self) -> None:
        self._controller.dispatch(*(a.Recover(hero=hero) for hero in self._lines.by_key))


class WholeRestCard(Panel):
    one_by_one = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(surface="alert")
        self._controller = controller
        self._major_times = Label("", SMALL, wrap=True)
        self._about_tokens = hint("Ticked tokens go back to Potential:")
        ticks, lines = Flow(gap=0), column(gap=3)
        self._ticks = WidgetList(_new_tick, ticks)
        self._lines: WidgetList[str, _Recovery] = WidgetList(lambda _: _Recovery(rested=True), lines)
        self._about_fatigue = hint("Fatigue left after it:")
        set_tip(
            self._about_fatigue, "Our excerpts do not say how much a Rest recovers. We suggest all of it."
        )
        self._join = MenuButton("Who else rests?", partial(_fill_joiners, controller), _NO_MORE_TIME, True)
        self._new_day = Button("", partial(self._finish, new_day=True), "primary", small=True)
        self._done = Button("Finish the Rest", partial(self._finish, new_day=False), small=True)
        self._done.setObjectName("finish rest")
        self._new_day.once = self._done.once = True
        about = "To write what happened, to remove tokens, or to keep only some."
        apart = Button("One by one", self.one_by_one.emit, "quiet", about, small=True)
        parts = (self._major_times, self._about_tokens, ticks, self._about_fatigue, lines)
        buttons = Flow(self._new_day, self._done, apart, self._join, gap=4)
        self.setLayout(column(card_title("Full Rest"), *parts, 2, buttons, gap=3, margin=8))

    @skip_if_same
    def show_card(self, card: WaitingWholeRest) -> None:
        self._only, whole, tired = card.only, card.whole, card.rest.tired
        self._major_times.setText(whole.major_times)
        for tick, each in zip(
            self._ticks.match(each.key for each in whole.expiring), whole.expiring, strict=True
        ):
            tick.setText(literal(clipped(each.text, 32)))
            tick.setAccessibleName(f"Return {each.text}")
            tick.setIcon(token_icon(each.token))
        for line, hero in zip(self._lines.match(each.hero for each in tired), tired, strict=True):
            line.show_hero(hero)
        self._new_day.set_text(f"Finish, and begin Day {whole.next_day}")
        self._done.set_kind("" if whole.next_day else "primary")
        show_only(
            {
                self._major_times: whole.major_times,
                self._about_tokens: whole.expiring,
                self._about_fatigue: tired,
                self._join: card.rest.others_may_join,
                self._new_day: whole.next_day,
            }
        )

    def _finish(self, new_day: bool) -> None:
        fatigue = {hero: line.left.value() for hero, line in self._lines.by_key.items()}
        kept = {key for key, tick in self._ticks.by_key.items() if not tick.isChecked()}
        self._controller.dispatch(*finishing(self._controller.table, self._only, fatigue, kept, new_day))


def _new_tick(_: str) -> Check:
    tick = Check("", True)
    tick.setFont(font(SMALL))
    return tick


def _fill_joiners(controller: Controller, menu: Menu) -> None:
    heroes = may_join_rest(controller.table)
    for hero in heroes:
        offer_item(menu, controller, hero.name, a.JoinRest(heroes=(hero.id,)))
    if len(heroes) > 1:
        offer_item(menu, controller, "Everyone else", a.JoinRest(heroes=tuple(hero.id for hero in heroes)))
