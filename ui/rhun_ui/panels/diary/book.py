"""Rows of the journal to read, what can be done with the chosen one, and a box to write in."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.line import Line
from rhun_desktop.model.links import Named
from rhun_desktop.rules.actions import DeleteNote, MoveAward, StrikeLine
from rhun_desktop.rules.awards import is_award
from rhun_desktop.rules.results import correcting
from rhun_desktop.text.diary import Diary
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.diary.lines import DiaryList
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.present.moves import CORRECTING, correction_text
from rhun_ui.present.offer import Offer
from rhun_ui.present.story import ShownLine
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import Flow, boxed, clear, column, show_if
from rhun_ui.widgets.text import hint

_MOST_LINKS = 4
_STRIKING = "Takes it out of the story, and out of all that players get. The table stays as it is."
_TOO_OLD = "Only a hero’s last result can be corrected, or their latest in a stage of the open Moment."


class Book(QWidget):
    """Whoever shows it finds a place for its `note`."""

    unfolded = Signal()
    followed = Signal(str)  # a link, to the page with this id

    def __init__(self, controller: Controller, name: str, note: NoteBox) -> None:
        super().__init__()
        self._controller, self.note = controller, note
        self._diary: Diary | None = None
        self.open_folds: set[str] = set()
        self.list = DiaryList(name)
        self._empty = hint()
        self._buttons = Flow(gap=3)
        self._tools = boxed(self._buttons)
        self._tools.hide()
        self.setLayout(column(self._empty, self.list, self._tools, gap=4, grow=self.list))
        self.list.selectionModel().selectionChanged.connect(self._offer_changes)
        self.list.activated.connect(self._open)
        self.list.clicked.connect(self._unfold)
        self.list.followed.connect(self.followed)

    def show_rows(self, diary: Diary, rows: Sequence[ShownLine], to_end: bool, nothing: str) -> None:
        self._diary = diary
        self.list.show_rows(list(rows), to_end)
        self._empty.setText(nothing)
        show_if(self._empty, not rows)
        self._offer_changes()

    def _chosen(self) -> Line | None:
        row = self.list.chosen
        return self._diary.journal.find(row.line) if self._diary and row and row.line else None

    def _offer_changes(self) -> None:
        row, line = self.list.chosen, self._chosen()
        buttons = self._buttons_for(row, line) if row and line and row.style != "folded" else []
        if buttons or not self._tools.isHidden():
            clear(self._buttons)
            for button in buttons:
                self._buttons.addWidget(button)
                button.show()
        show_if(self._tools, buttons)

    def _buttons_for(self, row: ShownLine, line: Line) -> list[Button]:
        buttons = [Button("Write after it", lambda: self.note.write_after(line), small=True)]
        if line.mark == "note":
            buttons += [
                Button("Reword", self._open, small=True),
                self._offering("Delete", Offer((DeleteNote(note=line.id),))),
            ]
            return buttons + list(
                map(self._link, islice(dict.fromkeys(each.page for each in row.links), _MOST_LINKS))
            )
        if line.retraces or (self._diary and self._diary.journal.withdrawn().has(line)):
            return buttons
        if line.is_result:
            action = correcting(self._controller.table, line)
            tried = Offer((action,), CORRECTING) if action else Offer(why_not=_TOO_OLD)
            buttons.append(self._offering(correction_text(action.outcome) if action else "Correct it", tried))
        if is_award(line) and len(self._controller.table.heroes) > 1:
            about = "For an award that went to the wrong hero."
            buttons.append(MenuButton("Move it to", partial(self._fill_heroes, line), about, small=True))
        return [*buttons, self._offering("Leave out", Offer((StrikeLine(line=line.id),), _STRIKING))]

    def _fill_heroes(self, award: Line, menu: Menu) -> None:
        for hero in self._controller.table.heroes:
            if hero.id not in award.heroes:
                menu.item(hero.name, partial(self._controller.dispatch, MoveAward(line=award.id, to=hero.id)))

    def _offering(self, text: str, offer: Offer) -> ActionButton:
        button = ActionButton(self._controller, text, small=True)
        button.show_offer(offer)
        return button

    def _link(self, page: Named) -> Button:
        """So that the keyboard can follow a note's links too."""
        link = Button(clipped(page.title, 16), lambda: self.followed.emit(page.id), "link", small=True)
        link.setAccessibleName(f"Open the page {page.title}")
        return link

    def _unfold(self) -> None:
        if (row := self.list.chosen) and row.style == "folded":
            self.open_folds.add(row.line)
            self.unfolded.emit()
            self.list.choose(row.line)

    def _open(self) -> None:
        if (line := self._chosen()) and line.mark == "note":
            self.note.reword(line.id)
        else:
            self._unfold()
