"""The journal window: filter, search, add a note, export a recap."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from rhun_desktop import FileError
from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.journal import Entry, Journal
from rhun_desktop.rules.actions import AddNote
from rhun_desktop.storage import places
from rhun_desktop.storage.recap import recap
from rhun_desktop.storage.writing import write_atomically
from rhun_ui.art.theme import colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog, choose_to_save
from rhun_ui.widgets.fields import Combo, Field
from rhun_ui.widgets.layout import column, row
from rhun_ui.widgets.text import hint

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class JournalModel(QAbstractTableModel):
    """The newest entry is the first row. Only rows in view are decoded."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._journal, self._seen, self._filter = Journal(), 0, ("", "")
        self._numbers: list[int] = []

    def show_journal(self, journal: Journal, hero: str | None, words: str) -> None:
        if journal is not self._journal or self._filter != (hero or "", words):
            self.beginResetModel()
            self._journal, self._filter, self._numbers = (
                journal,
                (hero or "", words),
                journal.matching(hero, words),
            )
            self.endResetModel()
        elif new := journal.matching(hero, words, self._seen):
            self.beginInsertRows(_TOP, 0, len(new) - 1)
            self._numbers += new
            self.endInsertRows()
        elif self._numbers:  # typing rewrites the newest line
            self.dataChanged.emit(self.index(0, 0), self.index(0, 1))
        self._seen = len(journal)

    def shared_entries(self) -> list[Entry]:
        return [entry for number in self._numbers if not (entry := self._journal[number]).private]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._numbers)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 2

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole):
            return None
        entry, c = self._journal[self._numbers[-1 - index.row()]], colours()
        if role == Qt.ItemDataRole.DisplayRole:
            text = f"{'Private · ' * entry.private}{entry.marked_text}"
            return text if index.column() else f"Day {entry.day}, {entry.scene.title()} Scene"
        marked = {"": c.text, "note": c.good, "override": c.alert, "correction": c.gold}.get(
            entry.mark, c.muted
        )
        return QColor(marked if index.column() else c.muted)


class JournalWindow(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Journal", 680, 560)
        self._controller = controller
        self._heroes: list[tuple[str, str | None]] = []
        self._hero, self._search = Combo("Show hero", ()), Field("Search the journal", placeholder="Search")
        self._note = Field("Note", most=limits.JOURNAL_TEXT, placeholder="Write a note")
        self._count = hint()
        self._model, self._view = JournalModel(self), QTableView()
        self._set_up_view()
        self._hero.currentIndexChanged.connect(self._refresh)
        self._search.textChanged.connect(self._refresh)
        self._note.returnPressed.connect(self.add_note)
        note = row(self._note, Button("Add note", self.add_note))
        self.set_body(
            column(row(self._hero, self._search, grow=self._search), self._view, self._count, note),
            scrolls=False,
        )
        self.add_aside("Export recap…", self._choose_export).setToolTip(
            "Save the lines shown, but no private ones, as Markdown."
        )
        self.add_cancel("Close")
        controller.changed.connect(self._refresh)
        self._refresh()

    def _set_up_view(self) -> None:
        view = self._view
        view.setModel(self._model)
        view.setAccessibleName("Journal, newest first")
        view.setFont(font())
        view.setShowGrid(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(px(26))
        view.horizontalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        view.setColumnWidth(0, px(160))
        view.verticalScrollBar().valueChanged.connect(self._fit_rows)
        view.verticalScrollBar().rangeChanged.connect(self._fit_rows)
        view.horizontalHeader().sectionResized.connect(self._fit_rows)

    def _fit_rows(self) -> None:
        """Wrap the rows in view. Measuring all of them would take seconds."""
        first = max(0, self._view.rowAt(0))
        for line in range(first, min(self._model.rowCount(), first + self._view.height() // px(20) + 1)):
            self._view.resizeRowToContents(line)

    def _refresh(self) -> None:
        heroes = [("Everyone", None), *((hero.name, hero.id) for hero in self._controller.table.heroes)]
        if heroes != self._heroes:
            self._hero.set_options(heroes, self._hero.value() if self._heroes else None)
            self._heroes = heroes
        journal = self._controller.document.journal
        self._model.show_journal(journal, self._hero.value(), self._search.text())
        shown = self._model.rowCount()
        empty = (
            "No line matches." if len(journal) else "Nothing yet. Everything that you play is written here."
        )
        self._count.setText(f"{counted(shown, 'line')}, newest first" if shown else empty)
        self._fit_rows()

    def add_note(self) -> None:
        QGuiApplication.inputMethod().commit()
        text = one_line(self._note.text())
        if text and self._controller.dispatch(
            AddNote(text=text[: limits.JOURNAL_TEXT], hero=self._hero.value())
        ):
            self._note.setText("")

    def _choose_export(self) -> None:
        file = self._controller.document.file.path
        suggested = places.free_path(file.parent, places.stem(file), "recap", ".md")
        choose_to_save(self, "Export a recap", suggested, "Markdown (*.md)", "md", self._export)

    def _export(self, path: Path) -> None:
        try:
            if path.name.endswith(places.SUFFIX) or self._controller.document.file.is_at(path):
                raise FileError(
                    path, "A recap must not take the place of a table. Choose another name.", "export to"
                )
            write_atomically(path, recap(self._controller.table.title, self._model.shared_entries()).encode())
        except FileError as error:
            self.complain(str(error))
        else:
            self.complain("")
            self._count.setText(f"The recap is saved as {path}.")
