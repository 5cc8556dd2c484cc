"""What an import of notes will bring, before it does."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.notebook import path_in
from rhun_desktop.model.table import Table
from rhun_desktop.notes.importing import NotesImport
from rhun_desktop.notes.plan import Plan
from rhun_desktop.rules.notebook import brought_by
from rhun_ui.art.theme import font
from rhun_ui.control.controller import Controller
from rhun_ui.control.progress import Progress, Steps
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.layout import STRETCH, column, show_only
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Label, heading


def _listing(name: str) -> QListWidget:
    listing = QListWidget()
    listing.setWordWrap(True)
    listing.setAccessibleName(name)
    listing.setFont(font())
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return listing


class ImportNotesDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, paths: list[Path]) -> None:
        super().__init__(parent, f"Import {paths[0].name if len(paths) == 1 else 'notes'}", 640, 520)
        self._controller = controller
        self._notes: NotesImport | None = None
        self._planned: tuple[Table, Plan] | None = None
        self._summary = Label("Reading…", 15, wrap=True)
        self._progress = Progress("Files done")
        self._progress.failed.connect(self._fail)
        self._coming, self._left_out = _listing("What will come"), _listing("What is left out")
        self._left_out_title = heading("Left out")
        body = column(
            self._summary, self._progress, self._coming, self._left_out_title, self._left_out, STRETCH
        )
        body.setStretchFactor(self._coming, 2000)
        body.setStretchFactor(self._left_out, 1000)
        self.set_body(body, scrolls=False)
        show_only(dict.fromkeys((self._coming, self._left_out_title, self._left_out), False))
        self.add_cancel()
        self._import = Button("Import", self._put_pictures, "primary")
        self._import.set_enabled(False)
        self.put_last(self._import)
        self._progress.start(self._read(paths), self._show_plan)

    def done(self, result: int) -> None:
        self._progress.stop()
        if self._notes:
            self._notes.close()
        super().done(result)

    def _read(self, paths: list[Path]) -> Steps:
        self._notes = NotesImport(paths, self._controller.table, self._controller.file.path)
        yield from self._notes.read()
        self._plan()

    def _plan(self) -> Plan:
        """For the table as it is now, since a merge may change it at any time."""
        assert self._notes
        table = self._controller.table
        if not self._planned or self._planned[0] is not table:
            self._planned = table, self._notes.plan(table)
        return self._planned[1]

    def _show_plan(self) -> None:
        plan = self._plan()
        action, here = plan.action, {page.id for page in self._controller.table.pages}
        brought = brought_by(action)
        said = f"It brings {brought}. One Undo takes it all back." if brought else "It brings nothing new."
        if plan.unchanged:
            said += f" Here already: {counted(plan.unchanged, 'page')}."
        self._summary.setText(said)
        announce(self, said)
        self._coming.addItems(
            [
                path_in(each.folder, each.title) + (" (brought up to date)" if each.id in here else "")
                for each in action.pages
            ]
        )
        self._coming.addItems([f"Prepared Moment: {each.name}" for each in action.prepared])
        self._left_out.addItems(plan.left_out)
        show_only(
            {
                self._coming: self._coming.count(),
                self._left_out_title: plan.left_out,
                self._left_out: plan.left_out,
            }
        )
        if refusal := self._controller.refusal(action):
            self.complain(refusal.reason)
        else:
            self._import.set_enabled(bool(brought or plan.full_sizes))
            self._import.setFocus()

    def _fail(self, fault: str) -> None:
        self._summary.setText("Nothing is imported.")
        self.complain(fault)

    def _put_pictures(self) -> None:
        assert self._notes
        self._import.set_enabled(False)
        self._progress.start(self._notes.put_pictures(self._plan()), lambda: self.submit(self._play))

    def _play(self) -> None:
        action = self._plan().action
        self._controller.play(action)
        # An empty page would open to be written, where Undo does not reach the table.
        if page := next((each for each in action.pages if each.text.strip() or each.front_matter), None):
            self._controller.open_page(page.id)
