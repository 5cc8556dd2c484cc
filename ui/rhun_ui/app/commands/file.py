"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from rhun_desktop.storage import places
from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, MenuItems, Role, Submenu
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.folder import show_folder

StandardKey = QKeySequence.StandardKey


class FileCommands(MenuCommands):
    def items(self) -> MenuItems:
        window, files = self._window, self._files
        return [
            Command("&New hero, in a file of their own…", files.new_hero, (StandardKey.New,)),
            Command("New &table", files.new_table, ("Ctrl+Shift+N",)),
            Command("New table &with the rules of a file…", self._new_table_with_rules),
            Command("&Open…", files.choose, (StandardKey.Open,)),
            Submenu("Open &recent", self._fill_recent, lambda: self._settings.recent),
            Command("Try the sa&mple", files.open_sample),
            LINE,
            self._in_play("&Save now", files.save_now, StandardKey.Save),
            self._in_play("Save &As…", files.choose_save_as, StandardKey.SaveAs, "Ctrl+Shift+S"),
            self._in_play("Earlier &versions…", self._side.versions),
            self._in_play("Show the file’s &folder", self._show_folder),
            LINE,
            Command("&Print…", self._print, (StandardKey.Print,)),
            LINE,
            Command(
                "&Close",
                lambda: (self._side.in_front() or files).close(),
                ("Ctrl+W",),
                lambda: self._playing() or self._side.in_front(),
                anywhere=True,
            ),
            Command("&Quit", window.close, ("Ctrl+Q",), role=Role.QuitRole),
        ]

    def _print(self) -> None:
        notebook = self._screen.notebook if self._playing() and self._screen.in_notebook else None
        self._side.print(notebook.place.key if notebook else None)

    def _fill_recent(self, menu: Menu) -> None:
        for path in map(Path, self._settings.recent):
            menu.item(places.stem(path), partial(self._files.open, path), str(path))

    def _new_table_with_rules(self) -> None:
        self._files.choose_rules(lambda path: self._screen.party.take_rules(path))

    def _show_folder(self) -> None:
        self._controller.said.emit(show_folder(self._controller.file.path.parent))
