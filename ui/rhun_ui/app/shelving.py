"""Renaming, copying and throwing away a hero or a table that is not open."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFile
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import EditHero, RenameTable
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage.album import album_of
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.shelf import Shelved, copy_of
from rhun_desktop.table_file import TableFile
from rhun_ui.control.settings import Settings
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.dialog import Dialog, message
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.folder import show_folder
from rhun_ui.widgets.layout import column


def move_to_trash(path: Path, settings: Settings) -> str:
    """Returns a sentence that says so. Its history stays. Raises FileError."""
    if not QFile(str(path)).moveToTrash():
        raise FileError(
            path, "Its folder has no trash, or may not be changed. It is left as it is.", "remove"
        )
    settings.forget(path)
    said = f"{path.name} is in your computer’s trash, until you empty that."
    if os.path.isdir(album := album_of(path)):
        is_moved = QFile(str(album)).moveToTrash()
        said += f" Its folder {album.name} {'is there too' if is_moved else 'could not be moved, and stays'}."
    return said


class Shelving:
    def __init__(self, window: QWidget, settings: Settings, changed: Callable[[str], object]) -> None:
        """`changed` gets a sentence, which may be empty, after each change to the shelf."""
        self._window = window
        self._settings = settings
        self._changed = changed

    def fill_menu(self, menu: Menu, shelved: Shelved) -> None:
        path = shelved.path
        if table := shelved.table:
            menu.item("Rename…", lambda: self._ask_name(path, table))
        menu.item("Make a copy", lambda: self._attempt(lambda: self._copy(path)))
        menu.item("Show its folder", lambda: self._changed(show_folder(path.parent)))
        menu.addSeparator()
        menu.item("Move to the trash", lambda: self._attempt(lambda: move_to_trash(path, self._settings)))

    def _attempt(self, change: Callable[[], str]) -> None:
        try:
            self._changed(change())
        except FileError as error:
            message(self._window, "That did not work", str(error)).open()

    def _copy(self, path: Path) -> str:
        copy = copy_of(path)
        self._settings.note_recent(copy)
        return f"The copy is {copy.name}."

    def _ask_name(self, path: Path, table: Table) -> None:
        dialog = Dialog(self._window, f"Rename {table.title}", 380)
        name = Field("Name", table.title, limits.NAME)
        dialog.set_body(column(name))
        dialog.add_cancel()
        dialog.add_button("Rename", lambda: self._rename(path, name.text()), primary=True)
        dialog.open()
        name.setFocus()
        name.selectAll()

    def _rename(self, path: Path, name: str) -> None:
        if not name.strip():
            raise Refusal("Type a name first.")
        file = TableFile.open(path)
        document = file.document
        table = document.table
        hero = table.own_hero
        document.play(
            EditHero(hero=hero.id, name=name) if hero and not table.name else RenameTable(name=name)
        )
        if file.unsaved:
            file.save()
        file.follow_title()
        self._settings.forget(path)
        self._settings.note_recent(file.path)
        self._changed("")
