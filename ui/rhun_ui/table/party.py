"""What can be done about who is at the table. The dialogs behind it load when they are first opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.sheet.menus import fill_correction, fill_link
from rhun_ui.widgets.controls import Menu, Run
from rhun_ui.widgets.dialog import message


class OwnFile(NamedTuple):
    """What becomes of Add, Duplicate and Remove where a hero has a file of their own."""

    new_hero: Run
    open_copy: Run
    trash: Run


class Party:
    def __init__(
        self, window: QWidget, controller: Controller, open_sheet: Callable[[str], object], own_file: OwnFile
    ) -> None:
        self._window, self._controller, self._open_sheet = window, controller, open_sheet
        self._own_file = own_file

    def add(self) -> None:
        self._controller.note_use("Add hero")
        self._file_or_table("the new hero", self._own_file.new_hero, self._seat_new_hero)

    def _seat_new_hero(self) -> None:
        from rhun_ui.panels.sheet.new_hero import NewHeroDialog

        NewHeroDialog(self._window, self._controller.table, self._controller.play).open()

    def seat_several(self) -> None:
        from rhun_ui.table.new_party import NewPartyDialog

        NewPartyDialog(self._window, self._controller).open()

    def _duplicate(self, hero: Hero) -> None:
        seat = partial(self._controller.dispatch, a.DuplicateHero(hero=hero.id))
        self._file_or_table("the copy", self._own_file.open_copy, seat)

    def _file_or_table(self, who: str, in_own_file: Run, at_this_table: Run) -> None:
        """Only a solo player is asked."""
        table = self._controller.table
        if not table.own_hero:
            at_this_table()
            return
        text = (
            f"In a second file, {who} is played apart from {table.title}. At a table, the two share one "
            "file, one clock and one journal, as a WorldKeeper’s heroes do, and your notes become private."
        )
        dialog = message(self._window, "A second file, or a table?", text, "Cancel")
        dialog.add_closing("A table", at_this_table)
        dialog.add_closing("A second file", in_own_file, primary=True)
        dialog.open()

    def fill_add_menu(self, menu: Menu) -> None:
        menu.item("Make a hero…", self.add)
        if self._controller.table.role == "keeper":
            menu.item("Seat several…", self.seat_several)
        menu.item("Import a player’s file…", self.choose_import)

    def fill_hero_menu(self, menu: Menu, hero: Hero) -> None:
        from rhun_ui.panels.sheet.dialogs import BagDialog

        window, controller = self._window, self._controller
        fill_correction(menu, controller, hero)
        if hero.link:
            fill_link(menu, controller, hero)
        menu.item("Open the sheet", lambda: self._open_sheet(hero.id))
        menu.item("Recount the bag…", lambda: BagDialog(window, controller, hero).open())
        switch = "Draw in the app" if hero.real_bag else "Use a real bag"
        offer_item(menu, controller, switch, a.EditHero(hero=hero.id, real_bag=not hero.real_bag))
        offer_item(
            menu,
            controller,
            "Join the evening" if hero.away else "Sit out",
            a.EditHero(hero=hero.id, away=not hero.away),
            about=told(say.AWAY),
        )
        menu.addSeparator()
        menu.item(
            "Export…", lambda: self.choose_export(hero), "A file that a player can open and play alone."
        )
        menu.item("Duplicate", lambda: self._duplicate(hero))
        place = [each.id for each in controller.table.heroes].index(hero.id)
        if place:
            offer_item(menu, controller, "Move earlier", a.MoveHero(hero=hero.id, position=place - 1))
        if place + 1 < len(controller.table.heroes):
            offer_item(menu, controller, "Move later", a.MoveHero(hero=hero.id, position=place + 1))
        menu.addSeparator()
        if controller.table.own_hero:
            menu.item("Move to the trash", self._own_file.trash, "The file goes to your computer’s trash.")
        else:
            about = "Undo brings the hero back, and so does Earlier versions."
            offer_item(menu, controller, "Remove from the table", a.RemoveHero(hero=hero.id), about=about)

    def choose_export(self, hero: Hero) -> None:
        from rhun_ui.table.exporting import Exporter

        Exporter(self._window, self._controller).hero(hero.id)

    def send_own_hero(self) -> None:
        from rhun_ui.table.exporting import Exporter

        Exporter(self._window, self._controller).own_hero()

    def take_own_hero_back(self) -> None:
        from rhun_ui.table.importing import Importer

        Importer(self._window, self._controller).choose_own_hero()

    def choose_export_all(self) -> None:
        from rhun_ui.table.exporting import Exporter

        Exporter(self._window, self._controller).everyone()

    def choose_rules_export(self) -> None:
        from rhun_ui.table.exporting import Exporter

        Exporter(self._window, self._controller).rules()

    def choose_import(self) -> None:
        from rhun_ui.table.importing import Importer

        Importer(self._window, self._controller).choose_heroes()

    def choose_rules(self) -> None:
        from rhun_ui.table.importing import Importer

        Importer(self._window, self._controller).choose_rules()

    def take_rules(self, path: Path) -> None:
        from rhun_ui.table.importing import Importer

        Importer(self._window, self._controller).files([path], heroes=False)

    def import_files(self, paths: list[Path]) -> None:
        from rhun_ui.table.importing import Importer

        Importer(self._window, self._controller).files(paths)
