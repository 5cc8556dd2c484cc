"""Earlier versions: of the table, of one hero or of one page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop import FileError
from rhun_desktop.model.ids import find_entry, new_id
from rhun_desktop.model.rows import Key, rows_of
from rhun_desktop.model.stamps import Copy, entries_along
from rhun_desktop.storage import places
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.history import State
from rhun_desktop.storage.reading import parse
from rhun_desktop.storage.writing import VERSION, encode, write_atomically
from rhun_desktop.table_file import keep_before_overwriting
from rhun_ui.art.theme import font
from rhun_ui.control.background import Background
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.comparison import comparison
from rhun_ui.present.versions import differences, subjects, time_text, timeline
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import RHUN_FILES, Dialog, choose_to_save
from rhun_ui.widgets.fields import Combo
from rhun_ui.widgets.layout import Flow, clear, column, row, scrolled, show_if
from rhun_ui.widgets.text import Label, hint, tip
from rhun_ui.widgets.text_box import TextBox

_COLUMNS = ("", "Then", "Now")
_ABOUT = (
    "Undo reverses a restore, and the journal keeps your notes. These versions are on this computer only."
)


class VersionsDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, subject: Key = ()) -> None:
        super().__init__(parent, "Earlier versions", 1080, 600)
        self._controller = controller
        self._history = controller.file.recorder.history
        self._about = hint(_ABOUT)
        try:
            self._states = controller.file.recorder.timeline()
        except FileError as error:
            self._states = []
            self._about.setText(str(error))
        self._listed: list[State] = []
        self._loading: State | None = None
        self._version: Copy | None = None
        self._loader = Background(self, self._loaded)
        options = ((each.title, each.key) for each in subjects(self._states, controller.document.copy()))
        self._subject = Combo("Versions of", options, subject)
        self._subject.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._list = QListWidget()
        self._list.setAccessibleName("Versions")
        self._list.setFont(font())
        self._list.setUniformItemSizes(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._changes = column(gap=8)
        self._text = TextBox("Its text then")
        self._text.setReadOnly(True)
        version = column(scrolled(self._changes), self._text, grow=self._text)
        sides = row(column(self._subject, self._list), version, gap=14)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        self.set_body(column(sides, self._about, grow=sides), scrolls=False)
        self._save = self.add_aside("Save as a file…", self._choose_file)
        self.add_cancel("Close")
        self._restore = self.add_button("Restore", lambda: self._bring(self._subject.value()), primary=True)
        self._subject.currentIndexChanged.connect(self._fill_list)
        self._list.currentItemChanged.connect(self._choose)
        controller.changed.connect(self._show)
        self._fill_list()

    @property
    def _chosen(self) -> State | None:
        return self._listed[self._list.currentIndex().row()] if self._list.currentItem() else None

    def _fill_list(self) -> None:
        self._list.clear()
        found = timeline(self._states, self._subject.value())
        self._listed = [state for state, _ in found]
        for _, text in found:
            QListWidgetItem(text, self._list).setToolTip(tip(text))
        # The newest is the table as it is now, unless it is of something that has been deleted.
        is_here = not self._subject.value() or self._subject.value() in rows_of(self._controller.table)
        self._list.setCurrentRow(min(is_here, len(found) - 1))
        self._show()

    def _choose(self) -> None:
        self._version = None
        self._show()
        if (state := self._chosen) and not self._loader.is_busy:
            self._loading = state
            self._loader.start(partial(self._history.load, state.id))

    def _loaded(self, outcome: Copy | Exception) -> None:
        if self._loading is not self._chosen:
            self._choose()
        elif isinstance(outcome, FileError):
            self.complain(str(outcome))
        elif isinstance(outcome, Exception):
            raise outcome
        else:
            self._version = outcome
            self._show()

    def _show(self) -> None:
        clear(self._changes)
        version, subject = self._version, self._subject.value()
        for button in (self._save, self._restore):
            button.set_enabled(bool(version))
        what = {"heroes": "this hero", "pages": "this page"}[subject[0]] if subject else "the whole table"
        self._restore.set_text(f"Restore {what}")
        written = _writing(version, subject) if version and subject else ""
        self._text.setPlainText(written)
        show_if(self._text, written)
        if not version:
            self._changes.addWidget(hint("Looking…" if self._chosen else "There is no earlier version yet."))
        else:
            self._compare(version, subject)
        self._changes.addStretch(1)

    def _compare(self, version: Copy, subject: Key) -> None:
        found = [
            each
            for each in differences(version, self._controller.document.copy())
            if each.key[: len(subject)] == subject
        ]
        if not found:
            self._changes.addWidget(Label("It is the same now.", wrap=True))
            return
        self._changes.addLayout(comparison(found, _COLUMNS))
        if not subject:
            owners = dict.fromkeys(key for each in found for key in entries_along(each.key)[:1])
            heroes = (version.table.find(key[1]) for key in owners if key[0] == "heroes")
            buttons = [
                Button(
                    f"Restore only {hero.name}",
                    partial(self.submit, partial(self._bring, ("heroes", hero.id))),
                    small=True,
                )
                for hero in heroes
                if hero
            ]
            self._changes.addLayout(Flow(*buttons))

    def _bring(self, only: Key) -> None:
        if self._version and (state := self._chosen):
            self._controller.restore(self._version, f"restored to the version of {time_text(state.at)}", only)

    def _choose_file(self) -> None:
        if self._version and (state := self._chosen):
            own = self._controller.file.path
            suggested = places.free_path(own.parent, places.stem(own), "earlier")
            saving = partial(self._write, state, self._version)
            choose_to_save(self, "Save that version", suggested, RHUN_FILES, places.SUFFIX[1:], saving)

    def _write(self, state: State, version: Copy, path: Path) -> None:
        """A file of an older format is saved as it was, so that an earlier release can open it."""
        try:
            if places.is_same(path, self._controller.file.path):
                raise FileError(path, "That is the table’s own file. Choose another name.", "save")
            data = self._history.original(state.id)
            if not data or parse(data, path).version == VERSION:
                data = encode(version.table.but(id=new_id()), version.journal)
            keep_before_overwriting(path)
            take_along(version.table, self._controller.file.path, path)
            write_atomically(path, data)
        except FileError as error:
            self.complain(str(error))
        else:
            self._about.setText(f"That version is saved as {path}.")


def _writing(version: Copy, subject: Key) -> str:
    if subject[0] == "pages":
        return page.text if (page := find_entry(version.table.pages, subject[1])) else ""
    return hero.notes if (hero := version.table.find(subject[1])) else ""
