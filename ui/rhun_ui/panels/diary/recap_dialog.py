"""Choosing what goes into a recap, and saving it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop import FileError
from rhun_desktop.model.evenings import Evening
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage import places
from rhun_desktop.storage.writing import write_atomically
from rhun_desktop.text.diary import Diary, Selection
from rhun_desktop.text.recap import recap
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog, choose_to_save
from rhun_ui.widgets.fields import Check, Combo
from rhun_ui.widgets.layout import STRETCH, column
from rhun_ui.widgets.text import hint


class RecapDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: Controller, hero_id: str | None, evening: Evening | None
    ) -> None:
        """It starts on that evening, or else on the last."""
        super().__init__(parent, "Export a recap", 420)
        self._controller = controller
        self._diary = Diary(controller.document.journal)
        evenings = self._diary.evenings[::-1]
        heroes = controller.table.heroes
        chosen = evening if evening in evenings else next(iter(evenings), None)
        self._evening = Combo(
            "Evening", [*((each.title, each) for each in evenings), ("Every evening", None)], chosen
        )
        self._hero = Combo("About", [("Everyone", None), *((hero.name, hero.id) for hero in heroes)], hero_id)
        self._bookkeeping = Check("The bookkeeping too")
        self._private = Check("Private lines too")
        self._count = hint()
        self.set_body(
            column(self._evening, self._hero, self._bookkeeping, self._private, self._count, STRETCH)
        )
        self._hero.setVisible(len(heroes) > 1)
        self.add_cancel()
        self.put_last(Button("Save…", self._choose_file, "primary"))
        for signal in (
            self._evening.currentIndexChanged,
            self._hero.currentIndexChanged,
            self._bookkeeping.toggled,
            self._private.toggled,
        ):
            signal.connect(self._show_count)
        self._show_count()

    def _chosen(self) -> tuple[Table, Journal, Selection]:
        """The evening is cut out last, since what is hidden or undone may be so only by a later line."""
        table = self._controller.table
        journal = self._diary.journal
        if not self._private.isChecked():
            table, journal = players_view(table, journal)
        if evening := self._evening.value():
            ids = {self._diary.journal[number].id for number in evening.lines}
            numbers = [number for number, line in enumerate(journal) if line.id in ids]
            evening = evening._replace(lines=range(numbers[0], numbers[-1] + 1) if numbers else range(0))
        return (
            table,
            journal,
            Selection(self._hero.value(), evening, bookkeeping=self._bookkeeping.isChecked()),
        )

    def _show_count(self) -> None:
        _, journal, selection = self._chosen()
        lines = counted(len(Diary(journal).entries(selection)), "line")
        self._count.setText(f"{lines}, as Markdown, by Day and Scene.")

    def _choose_file(self) -> None:
        file = self._controller.document.file.path
        suggested = places.free_path(file.parent, places.stem(file), "recap", ".md")
        choose_to_save(
            self,
            "Export a recap",
            suggested,
            "Markdown (*.md)",
            "md",
            lambda path: self.submit(lambda: self._save(path)),
        )

    def _save(self, path: Path) -> None:
        if path.name.endswith(places.SUFFIX) or self._controller.document.file.is_at(path):
            raise FileError(
                path, "A recap must not take the place of a table. Choose another name.", "export to"
            )
        write_atomically(path, recap(*self._chosen()).encode())
        self._controller.said.emit(f"The recap is saved as {path}.")
