"""Choosing what goes into a recap, and saving it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop import FileError
from rhun_desktop.model.diary import Diary, Selection
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.rules.secrets import secret_line
from rhun_desktop.storage import places
from rhun_desktop.storage.recap import recap
from rhun_desktop.storage.writing import write_atomically
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog, choose_to_save
from rhun_ui.widgets.fields import Check, Combo
from rhun_ui.widgets.layout import STRETCH, column
from rhun_ui.widgets.text import hint


class RecapDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: Controller, hero_id: str | None, first_line: int | None
    ) -> None:
        """It starts on the evening that begins at `first_line`, or else on the last."""
        super().__init__(parent, "Export a recap", 420)
        self._controller = controller
        self._diary = Diary(Journal(controller.document.journal.lines))
        evenings = self._diary.evenings[::-1]
        heroes = controller.table.heroes
        chosen = next(
            (each for each in evenings if each.lines.start == first_line), next(iter(evenings), None)
        )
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

    def _entries(self) -> list[Entry]:
        selection = Selection(
            self._hero.value(), self._evening.value(), bookkeeping=self._bookkeeping.isChecked()
        )
        is_secret = secret_line(self._controller.table)
        return [
            each
            for each in self._diary.entries(selection)
            if self._private.isChecked() or not is_secret(each)
        ]

    def _show_count(self) -> None:
        self._count.setText(f"{counted(len(self._entries()), 'line')}, as Markdown, by Day and Scene.")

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
        evening = self._evening.value()
        title = self._controller.table.title
        write_atomically(
            path,
            recap(
                f"{title}: {evening.title}" if evening and evening.date else title, self._entries()
            ).encode(),
        )
        self._controller.said.emit(f"The recap is saved as {path}.")
