"""Adding, exporting, importing, moving and removing heroes."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop import FileError
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.travel import alone, already_there, arrival, clashes
from rhun_desktop.storage import places
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.save_file import SaveFile
from rhun_desktop.storage.writing import encode
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.dialog import RHUN_FILES, choose_to_open, choose_to_save, message


class Party:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def add(self) -> None:
        from rhun_ui.panels.new_hero import NewHeroDialog

        NewHeroDialog(self._window, self._controller.table, self._controller.play).open()

    def fill_add_menu(self, menu: Menu) -> None:
        menu.item("Make a hero…", self.add)
        menu.item("Import a player’s file…", self.choose_import)

    def fill_hero_menu(self, menu: Menu, hero: Hero) -> None:
        from rhun_ui.panels.editors import BagDialog, HeroDialog, TraitsDialog

        window, controller = self._window, self._controller
        menu.item("Edit name, portrait and Conviction…", lambda: HeroDialog(window, controller, hero).open())
        menu.item("Edit Traits…", lambda: TraitsDialog(window, controller, hero).open())
        menu.item("Recount the bag…", lambda: BagDialog(window, controller, hero).open())
        switch = "Draw in the app" if hero.real_bag else "Use a real bag"
        offer_item(menu, controller, switch, a.EditHero(hero=hero.id, real_bag=not hero.real_bag))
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
        suggested = places.free_path(self._controller.document.file.path.parent, hero.name)
        title, suffix = f"Export {hero.name}", places.SUFFIX[1:]
        choose_to_save(
            self._window,
            title,
            suggested,
            RHUN_FILES,
            suffix,
            lambda path: self.export(hero.id, path),
        )

    def export(self, hero_id: str, path: Path) -> None:
        self._controller.collect_typing.emit()
        document = self._controller.document
        if not (hero := document.table.find(hero_id)):
            return
        own = document.journal.shared_with(hero.id)
        try:
            if document.file.is_at(path):
                raise FileError(path, "That is the table’s own file. Choose another name.", "export to")
            SaveFile.replacing(path).write(encode(alone(document.table, hero), own.lines))
        except FileError as error:
            message(self._window, "The hero was not exported", str(error)).open()
        else:
            self._controller.said.emit(f"{hero.name} is exported to {path}.")

    def choose_import(self) -> None:
        folder = self._controller.document.file.path.parent
        choose_to_open(
            self._window, "Import a hero", folder, RHUN_FILES, lambda path: self.import_files([path])
        )

    def import_files(self, paths: list[Path]) -> None:
        arrivals, faults = [], []
        for path in paths:
            try:
                source = read(path).table
            except FileError as error:
                faults.append(str(error))
                continue
            arrivals += [arrival(source, hero) for hero in source.heroes]
            faults += [f"{path.name} holds no hero."] * (not source.heroes)
        if faults:
            dialog = message(
                self._window,
                "Not everything can be imported",
                "\n\n".join(faults),
                "Cancel" if arrivals else "OK",
            )
            if arrivals:
                dialog.add_closing("Import the others", lambda: self._import(arrivals), primary=True)
            dialog.open()
        else:
            self._import(arrivals)

    def _import(self, arrivals: list[a.ImportHero]) -> None:
        """Those that need no decision come in as one step. Then each of the others asks in turn."""
        plain: list[a.ImportHero] = []
        doubtful, table = [], self._controller.table
        for action in arrivals:
            if (
                already_there(table, action.sheet)
                or clashes(table, action)
                or self._controller.refusal(*plain, action)
            ):
                doubtful.append(action)
            else:
                plain.append(action)
        if plain and not self._controller.dispatch(*plain):
            return
        self._ask(doubtful)

    def _ask(self, doubtful: list[a.ImportHero]) -> None:
        from rhun_ui.table.import_dialog import ImportDialog

        if doubtful:
            dialog = ImportDialog(self._window, self._controller, doubtful[0])
            dialog.finished.connect(lambda: self._ask(doubtful[1:]))
            dialog.open()
