"""Exporting one hero, all of them, or the table's rules."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop import FileError
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.line import Line
from rhun_desktop.sharing.exports import hero_alone, notes_about, rules_alone
from rhun_desktop.sharing.view import PlayersView, players_view
from rhun_desktop.storage import places
from rhun_desktop.storage.writing import encode, write_atomically
from rhun_desktop.table_file import keep_before_overwriting
from rhun_ui.art.theme import font
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.dialog import RHUN_FILES, Dialog, choose_folder, choose_to_save, message
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import Label, tip


class _NotesDialog(Dialog):
    def __init__(self, parent: QWidget, notes: list[Line], then: Callable[[list[Line]], object]) -> None:
        super().__init__(parent, "These notes would go along", 620, 420)
        self._list = QListWidget()
        self._list.setAccessibleName("Notes that go along")
        self._list.setFont(font())
        self._list.setWordWrap(True)
        self._items = [
            QListWidgetItem(f"Day {note.day}: {clipped(' '.join(note.text.split()), 300)}", self._list)
            for note in notes
        ]
        for item, note in zip(self._items, notes, strict=True):
            item.setCheckState(Qt.CheckState.Checked)
            item.setToolTip(tip(note.text))
        about = Label("Untick any that the player should not read. Private notes never go along.", wrap=True)
        self.set_body(column(about, self._list), scrolls=False)
        self.add_cancel()
        self.add_closing("Leave them all out", lambda: then(notes))
        unticked = (
            note
            for note, item in zip(notes, self._items, strict=True)
            if item.checkState() != Qt.CheckState.Checked
        )
        self.add_closing("Export…", lambda: then(list(unticked)), primary=True)


class Exporter:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller
        self._folder = controller.file.path.parent

    def hero(self, hero_id: str) -> None:
        if hero := self._controller.table.find(hero_id):
            self._after_notes(
                [hero],
                lambda left_out: self._choose(
                    f"Export {hero.name}",
                    hero.name,
                    lambda path: self._write_heroes({hero_id: path}, left_out, path),
                ),
            )

    def own_hero(self) -> None:
        """For the WorldKeeper, who gets the sheet and none of the diary's notes."""
        if hero := self._controller.table.own_hero:
            notes = notes_about(self._view(), [hero.id])
            name = f"{hero.name} for the WorldKeeper"
            self._choose(
                f"Send {hero.name}", name, lambda path: self._write_heroes({hero.id: path}, notes, path)
            )

    def everyone(self) -> None:
        def into(folder: Path, left_out: list[Line]) -> None:
            self._write_heroes(
                dict.fromkeys(hero.id for hero in self._controller.table.heroes), left_out, folder
            )

        heroes = self._controller.table.heroes
        self._after_notes(
            heroes,
            lambda left_out: choose_folder(
                self._window,
                "Export every hero into a folder",
                self._folder,
                lambda folder: into(folder, left_out),
            ),
        )

    def rules(self) -> None:
        def write(path: Path) -> None:
            if self._write(path, encode(rules_alone(players_view(self._controller.table)))):
                self._controller.said.emit(f"The rules are saved as {path}.")

        self._choose("Save the rules", f"{self._controller.table.title} rules", write)

    def _after_notes(self, heroes: Sequence[Hero], then: Callable[[list[Line]], object]) -> None:
        if notes := notes_about(self._view(), [hero.id for hero in heroes]):
            _NotesDialog(self._window, notes, then).open()
        else:
            then([])

    def _choose(self, title: str, name: str, then: Callable[[Path], object]) -> None:
        choose_to_save(
            self._window, title, places.free_path(self._folder, name), RHUN_FILES, places.SUFFIX[1:], then
        )

    def _view(self) -> PlayersView:
        return players_view(self._controller.table, self._controller.document.journal)

    def _write_heroes(self, paths: Mapping[str, Path | None], left_out: list[Line], where: Path) -> None:
        """A hero without a path gets a new file in `where`."""
        copy = self._controller.document.copy()
        heroes = [hero for hero in copy.table.heroes if hero.id in paths]
        note_ids = {note.id for note in left_out}
        for hero in heroes:
            path = paths[hero.id] or places.free_path(where, hero.name)
            if not self._write(path, encode(*hero_alone(copy, hero.id, note_ids))):
                return
        who = f"{heroes[0].name} is" if len(heroes) == 1 else f"{len(heroes)} heroes are"
        self._controller.said.emit(f"{who} exported to {where}.")

    def _write(self, path: Path, data: bytes) -> bool:
        try:
            if places.is_same(path, self._controller.file.path):
                raise FileError(path, "That is the table’s own file. Choose another name.", "export to")
            keep_before_overwriting(path)
            write_atomically(path, data)
        except FileError as error:
            message(self._window, "That was not exported", str(error)).open()
            return False
        return True
