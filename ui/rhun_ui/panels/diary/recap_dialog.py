"""A recap to read, edit, copy, or save as Markdown or PDF."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QPageSize, QPdfWriter
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.evenings import Evening, falls_in
from rhun_desktop.model.journal import Journal
from rhun_desktop.rules.actions import NameEvening
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.writing import write_atomically
from rhun_desktop.text.diary import Diary, Selection, is_story
from rhun_desktop.text.recap import in_parts, recap
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine
from rhun_ui.panels.diary.recap_lines import RecapLines
from rhun_ui.panels.notebook.reader import Reader
from rhun_ui.panels.notebook.typeset import ON_PAPER, Typeset, on_screen
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.dialog import Dialog, choose_to_save
from rhun_ui.widgets.fields import Check, Combo
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if, show_only
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import hint

_PREVIEW = 40_000  # characters


class RecapDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        hero_id: str | None = None,
        evening: Evening | None = None,
    ) -> None:
        """It starts on that evening, or else on the last that has a story."""
        super().__init__(parent, "Recap", 980, 640)
        self._controller = controller
        self._read_journal()
        self._evenings: list[Evening] = []
        heroes = controller.table.heroes
        self._evening = Combo("Evening", ())
        self._evening.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._name = LiveLine(
            controller, "Name of the evening", limits.NAME, self._naming, "Name this evening"
        )
        self._hero = Combo("About", [("Everyone", None), *((hero.name, hero.id) for hero in heroes)], hero_id)
        self._bookkeeping = Check("The bookkeeping too", about="Every line, as a list.")
        self._private = Check("Private lines too", about="Then it is not for the players.")
        self._state = hint()
        self._preview = Reader("The recap")
        self._lines = RecapLines(controller)
        self._mode = Tabs("Read or edit", ("Read", "Edit"), pills=True)
        self._chat = Button("Copy for a chat", self._copy_part, about="In parts that a chat accepts.")
        self._parts: list[str] = []
        self._copied = 0  # of those
        parts = (
            self._mode,
            self._evening,
            self._name,
            self._hero,
            self._bookkeeping,
            self._private,
            self._state,
        )
        choices = boxed(column(*parts, STRETCH))
        choices.setFixedWidth(px(310))
        self.set_body(
            row(pages := column(self._preview, self._lines), choices, gap=14, grow=pages), scrolls=False
        )
        show_if(self._hero, not controller.table.own_hero)
        self.add_aside("Save as Markdown…", partial(self._choose_file, "Markdown", "md", str.encode))
        self.add_aside("Save as PDF…", partial(self._choose_file, "PDF", "pdf", _as_pdf))
        self.add_cancel("Close")
        self.put_last(self._chat)
        self._chat.setDefault(False)
        copy = Button("Copy", self._copy, "primary", "All of it, to paste into a mail or a document.")
        self.put_last(copy)
        copy.setDefault(False)  # Enter ends the evening's name
        self._list_evenings(evening, or_all=False)
        for signal in (
            self._evening.currentIndexChanged,
            self._hero.currentIndexChanged,
            self._mode.currentChanged,
        ):
            signal.connect(self._show)
        controller.changed.connect(self._read_journal)
        self.finished.connect(self._lines.note.hand_in)
        for signal in (self._bookkeeping.toggled, self._private.toggled, controller.changed):
            signal.connect(self._list_again)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that a click on a button ends typing the name
        self._preview.setFocus()
        announce(self, "Recap.")  # Orca names the tabs instead of the window

    def _read_journal(self) -> None:
        self._whole = self._controller.document.journal.copy()
        self._public = players_view(self._controller.table, self._whole).journal

    @property
    def _journal(self) -> Journal:
        return self._whole if self._private.isChecked() else self._public

    @property
    def _chosen(self) -> Evening | None:
        place = self._evening.currentIndex()
        return self._evenings[place] if place < len(self._evenings) else None

    def _list_again(self) -> None:
        self._list_evenings(self._chosen, or_all=True)

    def _list_evenings(self, chosen: Evening | None, or_all: bool) -> None:
        """An evening of preparation alone has nothing to tell."""
        journal = self._journal
        evenings = reversed(Diary(journal, self._controller.table.evenings).evenings)
        everything = self._bookkeeping.isChecked()
        self._evenings = [
            each for each in evenings if everything or any(is_story(journal[n]) for n in each.lines)
        ]
        place = len(self._evenings) if or_all and not chosen else 0
        if chosen and (began := chosen.began):
            same = (n for n, each in enumerate(self._evenings) if falls_in(began, journal, each.lines))
            place = next(same, 0)
        titles = [*(each.title for each in self._evenings), "Every evening"]
        self._evening.set_options(((title, number) for number, title in enumerate(titles)), place)
        self._show()

    def _markdown(self) -> str:
        table = self._controller.table
        selection = Selection(self._hero.value(), self._chosen, bookkeeping=self._bookkeeping.isChecked())
        return recap(
            table if self._private.isChecked() else players_view(table).table, self._journal, selection
        )

    def _show(self) -> None:
        chosen = self._chosen
        if chosen:
            self._name.show_text(str(chosen.began), chosen.name)
        show_if(self._name, chosen and chosen.began)
        text = self._markdown()
        self._preview.show_document(Typeset(text[:_PREVIEW], on_screen()))
        self._parts, self._copied = in_parts(text), 0
        self._name_part()
        is_editing = self._mode.currentIndex() == 1
        show_only({self._preview: not is_editing, self._lines: is_editing})
        if is_editing:
            self._lines.show_lines(self._whole, self._lines_of(chosen), self._public)
        state = (
            "It has secrets in it." if self._private.isChecked() else "It has only what the players may know."
        )
        if len(text) > _PREVIEW:
            state += " This is its beginning. What you copy or save has all of it."
        self._state.setText(state if self._evenings else "There is no story to tell yet.")

    def _lines_of(self, evening: Evening | None) -> range:
        """In the whole journal, where the private lines are."""
        began = evening.began if evening else None
        same = (
            each.lines
            for each in Diary(self._whole).evenings
            if began and falls_in(began, self._whole, each.lines)
        )
        return next(same, range(len(self._whole)))

    def _name_part(self) -> None:
        which = f"Copy part {self._copied + 1} of {len(self._parts)}"
        self._chat.set_text(which if len(self._parts) > 1 else "Copy for a chat")

    def _copy_part(self) -> None:
        self._lines.note.hand_in()
        QGuiApplication.clipboard().setText(self._parts[self._copied])
        self._copied = (self._copied + 1) % len(self._parts)
        self._name_part()
        self._say(
            f"Part {self._copied} is copied. Paste it, then copy the next."
            if self._copied
            else "The recap is copied, to its end."
        )

    def _naming(self, name: str) -> NameEvening:
        return NameEvening(name=name, at=self._chosen.began if self._chosen else None)

    def _copy(self) -> None:
        self._lines.note.hand_in()
        data = QMimeData()
        data.setText(self._markdown())
        data.setHtml(Typeset(data.text(), ON_PAPER).toHtml())
        QGuiApplication.clipboard().setMimeData(data)
        self._say("The recap is copied.")

    def _choose_file(self, kind: str, suffix: str, as_bytes: Callable[[str], bytes]) -> None:
        self._lines.note.hand_in()
        file = self._controller.file.path
        name = self._chosen.name if self._chosen else ""
        suggested = places.free_path(file.parent, name or places.stem(file), "recap", f".{suffix}")
        choose_to_save(
            self, "Save the recap", suggested, f"{kind} (*.{suffix})", suffix, partial(self._save, as_bytes)
        )

    def _save(self, as_bytes: Callable[[str], bytes], path: Path) -> None:
        try:
            if path.name.endswith(places.SUFFIX) or places.is_same(path, self._controller.file.path):
                raise FileError(
                    path, "A recap must not take the place of a table. Choose another name.", "save"
                )
            write_atomically(path, as_bytes(self._markdown()))
        except FileError as error:
            self.complain(str(error))
        else:
            self._say(f"The recap is saved as {path}.")

    def _say(self, sentence: str) -> None:
        self.complain("")
        self._state.setText(sentence)
        announce(self, sentence)


def _as_pdf(markdown: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    is_american = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_american else QPageSize.PageSizeId.A4)
    writer.setResolution(96)  # as a screen has, since the sizes are in pixels
    writer.setTitle("Recap")
    Typeset(markdown, ON_PAPER).print_(writer)
    return bytes(buffer.data().data())
