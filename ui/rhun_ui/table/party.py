"""What can be done about who is at the table. The dialogs behind it load when they are first opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.sheet.menus import fill_correction
from rhun_ui.widgets.controls import Menu


class Party:
    def __init__(self, window: QWidget, controller: Controller, open_sheet: Callable[[str], object]) -> None:
        self._window, self._controller, self._open_sheet = window, controller, open_sheet

    def add(self) -> None:
        from rhun_ui.panels.sheet.new_hero import NewHeroDialog

        NewHeroDialog(self._window, self._controller.table, self._controller.play).open()

    def fill_add_menu(self, menu: Menu) -> None:
        menu.item("Make a hero…", self.add)
        menu.item("Import a player’s file…", self.choose_import)

    def fill_hero_menu(self, menu: Menu, hero: Hero) -> None:
        from rhun_ui.panels.sheet.dialogs import BagDialog

        window, controller = self._window, self._controller
        fill_correction(menu, controller, hero)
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
        offer_item(menu, controller, "Duplicate", a.DuplicateHero(hero=hero.id))
        place = [each.id for each in controller.table.heroes].index(hero.id)
        if place:
            offer_item(menu, controller, "Move earlier", a.MoveHero(hero=hero.id, position=place - 1))
        if place + 1 < len(controller.table.heroes):
            offer_item(menu, controller, "Move later", a.MoveHero(hero=hero.id, position=place + 1))
        menu.addSeparator()
        about = "Undo brings the hero back, and a backup is made first."
        offer_item(menu, controller, "Remove from the table", a.RemoveHero(hero=hero.id), about=about)

    def choose_export(self, hero: Hero) -> None:
        from rhun_ui.table.exporting import Exporter

        Exporter(self._window, self._controller).hero(hero.id)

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
