"""Opening the dialogs that import and export notes. They are loaded only then."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.dialog import choose_folder, choose_to_open

_NOTES = "Notes (*.md *.markdown *.zip);;All files (*)"


def import_notes(parent: QWidget, controller: Controller, paths: list[Path]) -> None:
    from rhun_ui.panels.notebook.import_dialog import ImportNotesDialog

    ImportNotesDialog(parent, controller, paths).open()


def export_notes(parent: QWidget, controller: Controller) -> None:
    from rhun_ui.panels.notebook.export_dialog import ExportNotesDialog

    ExportNotesDialog(parent, controller).open()


def fill_import(menu: Menu, parent: QWidget, controller: Controller) -> None:
    """A chooser takes a file or a folder, never either, so there are two."""

    def take(path: Path) -> None:
        import_notes(parent, controller, [path])

    about = "Markdown, as Obsidian and others write it, or an adventure. Or drop it on the window."
    menu.item("Import a folder…", lambda: choose_folder(parent, "Import notes", Path.home(), take), about)
    menu.item(
        "Import a file or a zip…",
        lambda: choose_to_open(parent, "Import notes", Path.home(), _NOTES, take),
        about,
    )
