"""Bringing in heroes, or another table's rules, from files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.stamps import Copy
from rhun_desktop.rules.actions import ImportHero
from rhun_desktop.rules.definitions import clashes
from rhun_desktop.rules.differences import rule_differences
from rhun_desktop.rules.importing import already_there, arrival
from rhun_desktop.sharing.exports import rules_alone
from rhun_desktop.sharing.meeting import following_host, kinship
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage import places
from rhun_desktop.storage.reading import read
from rhun_ui.control.controller import Controller
from rhun_ui.present.versions import what_came
from rhun_ui.table.import_dialog import ImportDialog, TakeRulesDialog
from rhun_ui.table.merge_dialog import MergeCopyDialog
from rhun_ui.widgets.dialog import RHUN_FILES, Dialog, choose_to_open, message

Ask = Callable[[], Dialog]


class Importer:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def choose_heroes(self) -> None:
        self._choose("Import a hero", lambda path: self.files([path]))

    def choose_rules(self) -> None:
        self._choose("Take the rules from a file", lambda path: self.files([path], heroes=False))

    def choose_own_hero(self) -> None:
        self._choose("The file from your WorldKeeper", self._take_own_hero)

    def _take_own_hero(self, path: Path) -> None:
        """At once, since it is one Undo, and what both sides changed waits beside the story."""
        controller = self._controller
        ours = controller.document.copy()
        try:
            theirs = read(path).copy
            if not (hero := ours.table.own_hero) or not theirs.table.find(hero.id):
                raise Refusal(f"{path.name} does not hold {ours.table.title}.")
            controller.bring_back(following_host(ours, theirs, hero.id), hero.id, ())
            said = f"From the table: {what_came(ours, controller.document.copy()) or 'nothing new'}."
            if (clock := controller.table.clock) != ours.table.clock:
                said += (
                    f" Your clock now agrees with the table’s: Day {clock.day}, {clock.scene.title()} Scene."
                )
            controller.said.emit(said)
        except (FileError, Refusal) as error:
            message(self._window, "Your hero stays as they are", str(error)).open()

    def files(self, paths: list[Path], heroes: bool = True) -> None:
        """A file without heroes offers its rules."""
        sources = {}
        faults = []
        for path in paths:
            try:
                copy = read(path).copy
            except FileError as error:
                faults.append(str(error))
            else:
                sources[path] = copy if heroes else Copy(rules_alone(players_view(copy.table)), Journal())
        if not faults:
            self._take(sources)
            return
        dialog = message(
            self._window, "Not everything can be imported", "\n\n".join(faults), "Cancel" if sources else "OK"
        )
        if sources:
            dialog.add_closing("Import the others", lambda: self._take(sources), primary=True)
        dialog.open()

    def _choose(self, title: str, then: Callable[[Path], object]) -> None:
        choose_to_open(self._window, title, self._controller.file.path.parent, RHUN_FILES, then)

    def _take(self, sources: dict[Path, Copy]) -> None:
        """Heroes who need no decision come in as one step. Then each question is asked in turn."""
        controller = self._controller
        table = self._controller.table
        plain: list[ImportHero] = []
        questions: list[Ask] = []
        told: list[object] = []
        origins: list[Copy] = []
        for path, copy in sources.items():
            source = copy.table
            kind = kinship(controller.document.copy(), copy)
            if kind == "copy" and source.id == table.id:
                questions.append(partial(MergeCopyDialog, self._window, controller, path, copy))
                continue
            came = []
            for action in (
                arrival(source, hero) for hero in source.heroes if kind != "host" or table.find(hero.id)
            ):
                if (
                    already_there(table, action.sheet)
                    or clashes(table, action)
                    or controller.refusal(*plain, action)
                ):
                    questions.append(partial(ImportDialog, self._window, controller, action, copy))
                else:
                    plain.append(action)
                    origins.append(copy)
                    came.append(action.sheet.name)
            differing = rule_differences(table, source, definitions=False)
            if not source.heroes or (came and differing and differing not in told):
                told.append(differing)
                questions.append(
                    partial(TakeRulesDialog, self._window, controller, source, places.stem(path), came)
                )
        if not plain or controller.dispatch(*plain):
            for action, origin in zip(plain, origins, strict=True):
                controller.document.adopt(origin, action.sheet.id)
            self._ask(questions)

    def _ask(self, questions: list[Ask]) -> None:
        if questions:
            dialog = questions[0]()
            dialog.finished.connect(lambda: self._ask(questions[1:]))
            dialog.open()
