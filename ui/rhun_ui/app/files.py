"""Starting, opening, recovering and leaving tables."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.journal import Journal, as_gesture
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Role
from rhun_desktop.rules.actions import AddHero
from rhun_desktop.rules.engine import play
from rhun_desktop.storage import places
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.errors import TooNew
from rhun_desktop.storage.history import newest_version
from rhun_desktop.storage.reading import Loaded, read
from rhun_desktop.storage.shelf import copy_of, shelf
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.place import Place
from rhun_seeds import LESSON, SAMPLE
from rhun_ui.control.current import CurrentTable
from rhun_ui.control.settings import Settings
from rhun_ui.present.versions import time_text
from rhun_ui.widgets.dialog import RHUN_FILES, choose_to_open, choose_to_save, message


class Files:
    def __init__(self, window: QWidget, current: CurrentTable, settings: Settings) -> None:
        self._window, self._current, self._settings = window, current, settings

    def open_first(self, file: Path | None, sample: bool) -> None:
        """What the command line asks for, or else the last table. Raises FileError."""
        if sample:
            self._current.switch_to(_sample())
        elif file:
            self._current.switch_to(TableFile.open(file))
        elif last := self._settings.last_file:
            self._current.switch_to(TableFile.open(Path(last)), self._settings.open_hero)

    def save_now(self) -> None:
        if (
            (controller := self._current.controller)
            and self._current.saver
            and self._current.saver.save_now()
        ):
            controller.said.emit(f"Saved in {controller.file.path}.")

    def new_hero(self) -> None:
        from rhun_ui.panels.sheet.new_hero import NewHeroDialog

        dialog: NewHeroDialog = NewHeroDialog(
            self._window,
            Table(heroes=()),
            lambda action: self._create_hero(action, dialog.role),
            asks_role=True,
        )
        dialog.open()

    def new_table(self) -> None:
        self._switch_to(lambda: TableFile.create(Copy(Table(heroes=()), Journal())))

    def choose_rules(self, take: Callable[[Path], object]) -> None:
        """Start a new table, and then `take` the rules of the file that was chosen."""

        def start(path: Path) -> None:
            self._current.switch_to(TableFile.create(Copy(Table(heroes=()), Journal())))
            take(path)

        choose_to_open(
            self._window,
            "Start with the rules of a file",
            places.documents(),
            RHUN_FILES,
            lambda path: self.leave(lambda: start(path)),
        )

    def open_sample(self) -> None:
        self.leave(self._open_sample)

    def _open_sample(self) -> None:
        self._current.switch_to(_sample())
        self.begin_the_adventure()

    def begin_the_adventure(self) -> None:
        """In the sample that has just been opened."""
        if controller := self._current.controller:
            with suppress(FileError, OSError):  # it has its previews, and its own save reports such a fault
                controller.file.path.parent.mkdir(parents=True, exist_ok=True)
                take_along(controller.table, SAMPLE, controller.file.path)
            for page in controller.table.pages[:1]:
                controller.sought.emit(Place("beside", page.id), "")

    def open_lesson(self) -> None:
        """Where it was left, or else from its start."""
        self.leave(self._open_lesson)

    def _open_lesson(self) -> None:
        settings = self._settings
        files = shelf(map(Path, settings.recent)) if settings.lesson and not settings.is_lesson_over else []
        if left := next(
            (each.path for each in files if each.table and each.table.id == settings.lesson), None
        ):
            self._open(left)
            return
        file = TableFile.create(read(LESSON).copy)
        settings.lesson, settings.has_looked, settings.hero_page = file.document.table.id, False, "Play"
        self._current.switch_to(file)

    def choose(self) -> None:
        choose_to_open(self._window, "Open a hero or a table", places.documents(), RHUN_FILES, self.open)

    def open(self, path: Path) -> None:
        self.leave(lambda: self._open(path))  # saved first, in case it is this very file

    def open_when_free(self, path: Path) -> None:
        """For a file that the system sends. An open dialog is about the present table, so it goes first."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QDialog):
            dialog.finished.connect(
                lambda: QTimer.singleShot(0, self._window, lambda: self.open_when_free(path))
            )
        else:
            self.open(path)

    def close(self) -> None:
        self._switch_to(lambda: None)

    def open_copy(self) -> None:
        """Go on in a second file, with the same hero and journal."""
        if controller := self._current.controller:
            self.leave(lambda: self._open_copy_of(controller.file.path))

    def trash_open_table(self) -> None:
        if controller := self._current.controller:
            self.leave(lambda: self._trash(controller.file.path))

    def _open_copy_of(self, path: Path) -> None:
        try:
            self._open(copy_of(path))
        except FileError as error:
            message(self._window, "The copy was not made", str(error)).open()

    def _trash(self, path: Path) -> None:
        from rhun_ui.app.shelving import move_to_trash

        self._current.switch_to(None)
        try:
            message(self._window, "Moved to the trash", move_to_trash(path, self._settings)).open()
        except FileError as error:
            message(self._window, "That did not work", str(error)).open()

    def choose_save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if controller := self._current.controller:
            suggested = places.free_path(controller.file.path.parent, controller.table.title)
            choose_to_save(
                self._window,
                "Save as",
                suggested,
                RHUN_FILES,
                places.SUFFIX[1:],
                lambda path: self._save_as(path, then),
            )

    def leave(self, then: Callable[[], object]) -> None:
        if self.may_leave(then):
            then()

    def may_leave(self, later: Callable[[], object]) -> bool:
        """Save the open table. If the user must know or decide something first, `later` runs after that."""
        controller, saver = self._current.controller, self._current.saver
        if not controller or not saver:
            return True
        before = controller.file.path
        if not self._current.save_to_leave():
            saver.record_now()
            is_kept = not controller.file.history_fault
            outlook = "They are kept on this computer, and come back when you open the table here again."
            if not is_kept:
                outlook = "Save the table somewhere else, or its latest changes will be lost."
            text = f"{saver.failure}\n\n{outlook}"
            dialog = message(self._window, "Your changes are not saved", text, "Keep playing")
            dialog.add_closing("Leave anyway" if is_kept else "Lose the changes", later)
            dialog.add_closing("Save As…", lambda: self.choose_save_as(later), primary=True)
        elif (copy := controller.file.path) != before:
            text = (
                f"{before.name} was changed outside this window. Your changes are in {copy.name}, beside it."
            )
            dialog = message(self._window, "Both versions are kept", text, "Keep playing")
            dialog.add_closing("Go on", later, primary=True)
        else:
            return True
        dialog.open()
        return False

    def _open(self, path: Path) -> None:
        try:
            file = TableFile.open(path)
        except FileError as error:
            self.offer_version(error)
        else:
            self._current.switch_to(file)

    def _switch_to(self, make: Callable[[], TableFile | None]) -> None:
        self.leave(lambda: self._current.switch_to(make()))

    def _create_hero(self, action: AddHero, role: Role) -> None:
        played = play(Table(heroes=(), role=role), action)
        if (saver := self._current.saver) and not saver.save_now():
            raise Refusal(f"The open table must be saved first. {saver.failure}")
        self._switch_to(lambda: TableFile.create(Copy(played.table, Journal(as_gesture(played.lines)))))

    def _save_as(self, path: Path, then: Callable[[], object]) -> None:
        if not (controller := self._current.controller) or not (saver := self._current.saver):
            return
        saver.wait()
        try:
            controller.file.save_as(path)
        except FileError as error:
            message(self._window, "The table was not saved there", str(error)).open()
            return
        saver.moved()
        controller.said.emit(f"Saved as {path}.")
        then()

    def offer_version(self, error: FileError) -> None:
        newest = None if isinstance(error, TooNew) else newest_version(error.path)
        text = str(error)
        if newest:
            at, copy = newest
            text += (
                f"\n\nIts newest version on this computer is from {time_text(at)}: "
                f"Day {copy.table.clock.day}, with "
                f"{listed(hero.name for hero in copy.table.heroes) or 'no heroes'}. It opens as a new "
                "file, and this one is left as it is."
            )
        dialog = message(self._window, "That file cannot be opened", text, "Not now" if newest else "OK")
        if newest:
            dialog.add_closing("Open that version", lambda: self._recover(error.path, copy), primary=True)
        dialog.open()

    def _recover(self, damaged: Path, copy: Copy) -> None:
        """It stays the same table, so that a good copy which turns up later can be merged."""
        folder = damaged.parent if os.path.isdir(damaged.parent) else places.documents()
        path = places.free_path(folder, places.stem(damaged), "recovered")
        with suppress(FileError):  # the table matters more, and has its previews
            take_along(copy.table, damaged, path)
        self._switch_to(lambda: TableFile(path, Loaded(copy.table, copy.journal, stamps=copy.stamps)))


def _sample() -> TableFile:
    return TableFile.create(read(SAMPLE).copy)
