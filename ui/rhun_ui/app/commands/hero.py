"""The Hero menu."""

from collections.abc import Callable
from functools import partial

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import Outcome
from rhun_ui.app.commands.base import NO_HERO, MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, Heading, MenuItems, Submenu
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import TabName
from rhun_ui.panels.sheet import menus
from rhun_ui.panels.sheet.dialogs import BagDialog
from rhun_ui.panels.sheet.using import fill_uses
from rhun_ui.present import moves
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.widgets.controls import Menu, pop_up
from rhun_ui.widgets.pictures import pasted_picture


class HeroCommands(MenuCommands):
    def items(self) -> MenuItems:
        window = self._window
        return [
            Heading(self._hero_name),
            self._for_hero("&Draw", partial(self._draw, moves.draw), "Ctrl+D"),
            self._for_hero("Draw &one", partial(self._draw, moves.draw_one), "Ctrl+Shift+D"),
            self._for_hero("&Redraw the chosen token", self._redraw, "Ctrl+R"),
            self._moving("F&lip the chosen token", moves.flip, "Ctrl+L"),
            self._declaring("&Success", "success", "Ctrl+Return", "Ctrl+Enter"),
            self._declaring("&Failure", "failure", "Ctrl+Shift+Return", "Ctrl+Shift+Enter"),
            self._declaring("&Cancel the Performance", "cancelled"),
            LINE,
            self._hero_menu("&Gain…", menus.fill_gains, "Ctrl+G"),
            self._hero_menu("S&pend…", menus.fill_spends, "Ctrl+Shift+G"),
            self._hero_menu("&Use…", fill_uses, "F5"),
            self._hero_menu("&Award…", menus.fill_awards, "Ctrl+Shift+R"),
            LINE,
            self._turning_to("Pla&y", "Play", "F2"),
            self._turning_to("Sh&eet", "Sheet", "F3"),
            self._turning_to("&Journal", "Journal", "F4"),
            LINE,
            self._for_hero(
                "Recount the &bag…",
                lambda hero: BagDialog(window, self._controller, hero).open(),
                "Ctrl+B",
            ),
            self._in_play("Pas&te a portrait", self._paste_portrait, "Ctrl+V"),
            self._for_hero("E&xport…", lambda hero: self._screen.party.choose_export(hero)),
            self._for_guest("Se&nd my hero to the WorldKeeper…", lambda: self._screen.party.send_own_hero()),
            self._for_guest("Ta&ke my hero back…", lambda: self._screen.party.take_own_hero_back()),
            Submenu("&More", self._fill_more, lambda: self._playing() and self._screen.current_hero()),
        ]

    def _hero_name(self) -> str:
        hero = self._screen.current_hero() if self._playing() else None
        return hero.name if hero else "No hero chosen"

    def _turning_to(self, title: str, tab: TabName, key: str) -> Command:
        def turn() -> None:
            hero = self._screen.last_hero
            self._screen.show_hero(hero.id if hero else None, tab)
            if not hero and tab != "Play":
                self._controller.refused.emit(NO_HERO)

        return self._in_play(title, turn, key)

    def _hero_menu(self, title: str, fill: Callable[[Menu, Controller, Hero], None], key: str) -> Command:
        def fill_for(hero: Hero, menu: Menu) -> None:
            menu.section(hero.name)
            fill(menu, self._controller, hero)

        def show(hero: Hero) -> None:
            pop_up(self._window.focusWidget() or self._window, partial(fill_for, hero), inside=True)

        def fill_for_current(menu: Menu) -> None:
            if hero := self._screen.current_hero():
                fill(menu, self._controller, hero)

        return self._for_hero(title, show, key)._replace(fill=fill_for_current)

    def _moving(self, title: str, move: Callable[[HeroState], Offer], *keys: str) -> Command:
        return self._for_hero(title, lambda hero: self._controller.make_move(hero.id, move), *keys)

    def _declaring(self, title: str, outcome: Outcome, *keys: str) -> Command:
        return self._moving(title, lambda state: moves.declare(state, outcome), *keys)

    def _draw(self, move: Callable[[HeroState], Offer], hero: Hero) -> None:
        if hero.real_bag:
            self._screen.open_recorder(hero.id)
        else:
            self._controller.make_move(hero.id, move)

    def _redraw(self, hero: Hero) -> None:
        state = self._controller.state_of(hero)
        if moves.needs_replacement(state) and moves.redraw(state).enabled:
            self._controller.expect_replacement(hero.id, not state.replacing)
            self._screen.open_recorder(hero.id)
        else:
            self._controller.make_move(hero.id, moves.redraw)

    def _paste_portrait(self) -> None:
        self._screen.give_portrait(self._screen.current_hero(), pasted_picture)

    def _fill_more(self, menu: Menu) -> None:
        if hero := self._screen.current_hero():
            self._screen.party.fill_hero_menu(menu, hero)
