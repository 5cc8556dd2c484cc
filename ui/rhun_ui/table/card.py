"""One hero on the WorldKeeper's table."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import EditHero
from rhun_ui.art.theme import SMALL, colours
from rhun_ui.control.controller import Controller
from rhun_ui.panels import menus
from rhun_ui.panels.counters import Counters
from rhun_ui.table.well import Well
from rhun_ui.widgets.controls import Button, Menu, MenuButton, pop_up
from rhun_ui.widgets.layout import Panel, column, row, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import RIGHT, Elided, Label, tip
from rhun_ui.widgets.token_button import TokenButton


def doing(table: Table, hero: Hero) -> str:
    """The hero's open Performance in a few words."""
    if not (performance := hero.performance):
        return ""
    stage = f", {performance.stage.title()}" if performance.stage else ""
    total = f"{len(performance.drawn)} drawn · {performance.versatility(table.tokens)} Versatility"
    pathway = table.ruleset.name_of(performance.pathway)
    return f"{pathway}{stage} · {total if performance.drawn else 'about to draw'}"


class HeroCard(Panel):
    opened = Signal(str)

    def __init__(self, controller: Controller, hero: Hero, fill_more: Callable[[Menu, Hero], None]) -> None:
        super().__init__()
        self._controller, self.hero = controller, hero
        self._shown: tuple[object, ...] = ()
        self._portrait = Portrait(42, clickable=False)
        self._name, self._status = Elided("", 17, bold=True, display=True), Elided("", SMALL, colours().muted)
        self._link = Button(
            "Link", lambda: pop_up(self._link, self._filler(menus.fill_link)), "good", menus.LINK_RULE, True
        )
        self._more = MenuButton(
            "",
            self._filler(lambda menu, _, hero: fill_more(menu, hero)),
            "Edit, export, move or remove.",
            True,
        )
        self._well = Well()
        self._well.chosen.connect(self._open_token)
        self._counters = Counters(controller, 6)
        self._redraws, self._traits = Pips("Redraws", 14), Elided("", SMALL, colours().gold)
        self._redraws.setToolTip(tip(menus.REDRAW_RULE))
        self._redraws.valueChanged.connect(self._set_redraws)
        self._traits.setAlignment(RIGHT)
        self._buttons = {
            "Award": MenuButton("Award", self._filler(menus.fill_awards), small=True),
            "Gain": MenuButton("Gain", self._filler(menus.fill_gains), small=True),
            "Spend": MenuButton("Spend", self._filler(menus.fill_spends), small=True),
            "Record": MenuButton(
                "Record", self._filler(menus.fill_records), "A Performance with the real bag.", True
            ),
            "Open": Button("Open", self._open, small=True),
        }
        names = column(
            row(self._name, self._link, self._buttons["Record"], self._more, gap=4, grow=self._name),
            self._status,
            gap=0,
        )
        redraws = row(
            Label("Redraws", SMALL, colours().muted), self._redraws, self._traits, gap=4, grow=self._traits
        )
        buttons = row(*(self._buttons[verb] for verb in ("Award", "Gain", "Spend", "Open")), gap=4)
        top = row(self._portrait, names, gap=8)
        self.setLayout(
            column(top, self._well, self._counters, redraws, buttons, gap=5, margin=9, grow=self._well)
        )

    def show_hero(self, hero: Hero) -> None:
        table = self._controller.table
        if (shown := (hero, table.ruleset)) == self._shown:
            return
        if not self._shown or hero.name != self.hero.name:
            self._name_controls(hero.name)
        self._shown, self.hero = shown, hero
        self._portrait.show_hero(hero.name, hero.portrait)
        self._name.setText(hero.name)
        tags = [
            counted(sum(hero.bag.values()), "token"),
            *["Real bag"] * hero.real_bag,
            *["Example"] * hero.example,
        ]
        self._status.setText(doing(table, hero) or " · ".join(tags))
        self._status.set_colour(colours().gold if hero.performance else colours().muted)
        self.set_surface("lit" if hero.performance else "panel")
        show_if(self._link, hero.link)
        show_if(self._buttons["Record"], hero.real_bag)
        self._well.show_bag(table.ruleset, hero.bag)
        self._counters.show_hero(hero)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._traits.setText(
            " · ".join(f"{trait.name} R" for trait in hero.traits if trait.redraw and not trait.used)
        )

    def focus_open(self) -> None:
        self._buttons["Open"].setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open()

    def _name_controls(self, name: str) -> None:
        self.setAccessibleName(name)
        self._more.setAccessibleName(f"More for {name}")
        self._link.setAccessibleName(f"{name} has a Link")
        self._redraws.setAccessibleName(f"{name}’s Redraws")
        for verb, button in self._buttons.items():
            button.setAccessibleName(f"{verb}: {name}")

    def _filler(self, fill: Callable[[Menu, Controller, Hero], None]) -> Callable[[Menu], None]:
        return lambda menu: fill(menu, self._controller, self.hero)

    def _open(self) -> None:
        self.opened.emit(self.hero.id)

    def _open_token(self, button: TokenButton) -> None:
        pop_up(button, lambda menu: menus.fill_token(menu, self._controller, self.hero, button.shown.token))

    def _set_redraws(self, redraws: int) -> None:
        self._controller.dispatch(EditHero(hero=self.hero.id, redraws=redraws))
