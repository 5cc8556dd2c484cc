"""The Table menu, and the keys that move between its heroes."""

from functools import partial

from rhun_desktop.rules import actions as a
from rhun_desktop.rules.roles import ROLES
from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, MenuItems, Submenu
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.notebook.in_and_out import export_notes, fill_import
from rhun_ui.widgets.controls import Menu

_ABOUT_ROLES = {
    "solo": "It has a Redraw supply of its own.",
    "guest": "The WorldKeeper keeps the Redraw supply.",
    "keeper": "Your notes become private, and new ones are private unless you say otherwise.",
}


class TableCommands(MenuCommands):
    def items(self) -> MenuItems:
        side = self._side
        return [
            self._in_play("Show the &table", lambda: self._screen.show_hero(None)),
            Submenu(
                "&Open a hero", self._fill_heroes, lambda: self._playing() and self._controller.table.heroes
            ),
            LINE,
            self._in_play("&Add a hero…", lambda: self._screen.party.add(), "Ctrl+Shift+I"),
            Command(
                "Seat severa&l…",
                lambda: self._screen.party.seat_several(),
                applies=self._is_keeper,
                listed=self._is_keeper,
            ),
            self._in_play("&Import a hero…", lambda: self._screen.party.choose_import(), "Ctrl+I"),
            self._in_play("&Export all heroes…", lambda: self._screen.party.choose_export_all()),
            LINE,
            self._for_who_runs(
                "Foes, &bags and counters", lambda: self._screen.show_beside("Foes"), "Ctrl+K"
            ),
            self._in_play("&Notebook", lambda: self._screen.show_notebook(), "Ctrl+Shift+K"),
            Submenu(
                "I&mport notes",
                lambda menu: fill_import(menu, self._window, self._controller),
                self._playing,
            ),
            self._in_play("Ex&port notes…", lambda: export_notes(self._window, self._controller)),
            self._in_play("Re&cap of an evening…", side.recap),
            LINE,
            self._in_play("&House rules…", side.house_rules, "Ctrl+Shift+H"),
            self._in_play("Ta&ke rules from a file…", lambda: self._screen.party.choose_rules()),
            self._in_play("&Save the rules as a file…", lambda: self._screen.party.choose_rules_export()),
            self._in_play("&Rename the table…", side.rename),
            Submenu("This &file is", self._fill_roles, self._playing),
        ]

    def unlisted(self) -> list[Command]:
        heroes = (Command("", partial(self._open_hero, place), (f"Ctrl+{place + 1}",)) for place in range(9))
        turning = (
            Command("", partial(self._retrace, step), (key,))
            for step, key in ((-1, "Alt+Left"), (1, "Alt+Right"))
        )
        return [*heroes, *turning, self._in_play("", self._escape, "Esc")]

    def _retrace(self, step: int) -> None:
        if self._playing() and self._screen.in_notebook and self._screen.notebook:
            self._screen.notebook.retrace(step)

    def _fill_heroes(self, menu: Menu) -> None:
        for hero in self._controller.table.heroes:
            menu.item(hero.name, partial(self._screen.show_hero, hero.id))

    def _fill_roles(self, menu: Menu) -> None:
        for role, words in ROLES.items():
            title = words[0].upper() + words[1:]
            item = offer_item(menu, self._controller, title, a.SetRole(role=role), about=_ABOUT_ROLES[role])
            item.setCheckable(True)
            item.setChecked(role == self._controller.table.role)
            item.triggered.connect(self._show_own_hero)

    def _show_own_hero(self) -> None:
        if hero := self._controller.table.own_hero:
            self._screen.show_hero(hero.id)

    def _open_hero(self, place: int) -> None:
        heroes = self._controller.table.heroes if self._playing() else ()
        if place < len(heroes):
            self._screen.show_hero(heroes[place].id)

    def _escape(self) -> None:
        if self._playing() and self._screen.in_notebook:
            self._screen.back_to_play()
        elif self._playing() and not self._controller.table.own_hero:
            self._screen.show_hero(None)
        elif self._playing():
            self._screen.setFocus()
