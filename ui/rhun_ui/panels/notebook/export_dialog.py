"""Choosing the pages and the prepared Moments to export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model.grammar import in_reading_order
from rhun_desktop.model.notebook import path_in
from rhun_desktop.notes.exporting import NotesExport
from rhun_desktop.storage import places
from rhun_ui.art.theme import font
from rhun_ui.control.controller import Controller
from rhun_ui.control.progress import Progress
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog, choose_folder, message
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column, row
from rhun_ui.widgets.text import hint

_ABOUT = (
    "Each page becomes a Markdown file, with its pictures. A prepared Moment takes its foes and their tokens "
    "along. It has your secrets in it, but no hero and nothing from the journal."
)
_TICKED = Qt.CheckState.Checked


class ExportNotesDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Export notes", 600, 560)
        self._controller = controller
        table = controller.table
        pages = sorted(
            ((path_in(each.folder, each.title), each.id) for each in table.pages),
            key=lambda each: in_reading_order(each[0]),
        )
        self._list = QListWidget()
        self._list.setUniformItemSizes(True)
        self._list.setAccessibleName("What to export")
        self._list.setFont(font())
        self._items: dict[str, QListWidgetItem] = {}
        for text, key in (*pages, *((f"Prepared Moment: {each.name}", each.id) for each in table.prepared)):
            self._items[key] = QListWidgetItem(text, self._list)
            self._items[key].setCheckState(_TICKED)
        self._filter = Filter("Filter what to export")
        self._count = hint()
        ticks = [
            Button(
                name, partial(self._tick_shown, state), "link", "Of those that the filter shows.", small=True
            )
            for name, state in (("Tick all", _TICKED), ("Tick none", Qt.CheckState.Unchecked))
        ]
        self._progress = Progress("Files written")
        self._progress.failed.connect(self._fail)
        choosing = row(self._count, *ticks, grow=self._count)
        self.set_body(column(hint(_ABOUT), self._filter, self._list, choosing, self._progress), scrolls=False)
        self._filter.offer_for(len(self._items))
        self.add_cancel()
        self._buttons_to_save = [
            Button("Save as a zip…", partial(self._choose, ".zip")),
            Button("Save as a folder…", partial(self._choose, ""), "primary"),
        ]
        for button in self._buttons_to_save:
            self.put_last(button)
        self._filter.textChanged.connect(self._narrow)
        self._list.itemChanged.connect(self._show_count)
        self._show_count()

    def done(self, result: int) -> None:
        self._progress.stop()
        super().done(result)

    @property
    def _chosen(self) -> set[str]:
        return {key for key, item in self._items.items() if item.checkState() == _TICKED}

    def _narrow(self) -> None:
        for item in self._items.values():
            item.setHidden(not self._filter.passes(item.text()))

    def _tick_shown(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self._list):
            for item in self._items.values():
                if not item.isHidden():
                    item.setCheckState(state)
        self._show_count()

    def _show_count(self) -> None:
        chosen = len(self._chosen)
        self._count.setText(
            f"{chosen:,} of {len(self._items):,} will go." if self._items else "The notebook is empty."
        )
        for button in self._buttons_to_save:
            button.set_enabled(bool(chosen))

    def _choose(self, ending: str) -> None:
        choose_folder(
            self, "Where the notes go", self._controller.file.path.parent, partial(self._write, ending)
        )

    def _write(self, ending: str, folder: Path) -> None:
        """Under a new name within that folder, so that nothing is overwritten."""
        table = self._controller.table
        path = places.free_path(folder, f"{table.title} notes", suffix=ending)
        going = NotesExport(table, self._controller.file.path, self._chosen)
        self.complain("")
        for button in self._buttons_to_save:
            button.set_enabled(False)
        self._progress.start(going.write(path), partial(self._finish, path, going.notices))

    def _fail(self, fault: str) -> None:
        self.complain(fault)
        self._show_count()

    def _finish(self, path: Path, notices: list[str]) -> None:
        said = f"The notes are exported to {path}."
        self._controller.said.emit(said)
        self.accept()
        if notices:
            message(self.parentWidget(), "Some pictures are small", "\n\n".join((said, *notices[:20]))).open()
