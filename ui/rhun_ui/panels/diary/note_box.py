"""Writing a note for the journal, or rewording one. What is typed here is never thrown away unasked."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.line import Line
from rhun_desktop.rules.actions import Action, AddNote, RewordNote
from rhun_ui.art.theme import font, px
from rhun_ui.control.controller import Controller
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Check, PassUndo
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.text import set_tip
from rhun_ui.widgets.text_box import TextBox


class _Text(TextBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.sent.emit()


class NoteBox(QWidget):
    added = Signal()

    def __init__(self, controller: Controller, is_slim: bool = False, is_for_recap: bool = False) -> None:
        """One that `is_slim` shows its buttons only while it is written in. The recap's is public."""
        super().__init__()
        self._controller, self._is_slim, self._is_for_recap = controller, is_slim, is_for_recap
        self._after: Line | None = None  # the line that a new note follows, if not the last
        self.hero: str | None = None  # whom a new note is about
        self._rewording: str | None = None  # a note's id
        self._usually_private = False
        self._text = _Text("Note")
        self._text.setFont(font(15, display=True))
        set_tip(self._text, "Enter adds it to the journal, and Shift+Enter starts a new line.")
        self._text.setFixedHeight(px(62))
        self._text.sent.connect(self.hand_in)
        self.setFocusProxy(self._text)
        PassUndo(self._text, self._text.document().isUndoAvailable)
        self._private = Check("Private", about=PRIVATE)
        self._private.clicked.connect(lambda: self._text.setFocus())  # so that Enter still adds the note
        self._add = Button("", self.hand_in, "primary")
        self._cancel = Button("Cancel", self._reset, "quiet")
        self._buttons = boxed(row(self._private, STRETCH, self._cancel, self._add))
        self.setLayout(column(self._text, self._buttons, gap=5))
        self._text.textChanged.connect(self._show_buttons)
        controller.typing.leaving.connect(self.hand_in)
        controller.changed.connect(self._follow_role)
        self._reset()

    def reword(self, note_id: str) -> None:
        self.hand_in()
        if not (note := self._controller.document.journal.find(note_id)):
            return
        self._rewording, self._after = note_id, None
        self._text.setPlainText(note.text)
        self._private.setChecked(note.private)
        self._show_buttons()
        self._text.setFocus()
        self._text.moveCursor(self._text.textCursor().MoveOperation.End)

    def write_after(self, line: Line) -> None:
        """What has been typed so far goes there too."""
        if self._rewording:
            self.hand_in()
        self.place_after(line)
        self._text.setFocus()

    def place_after(self, line: Line) -> None:
        self._after = line
        self._show_buttons()

    def hand_in(self) -> None:
        if self._text.hasFocus():
            QGuiApplication.inputMethod().commit()
        controller = self._controller
        text = self._text.toPlainText().strip()
        private = self._private.isChecked() and not self._is_for_recap
        if not one_line(text):
            return
        # One that is too long for a line of the journal goes on in the next.
        parts = [text[at : at + limits.JOURNAL_TEXT] for at in range(0, len(text), limits.JOURNAL_TEXT)]
        hero = self.hero if controller.table.find(self.hero) else None
        actions: list[Action] = []
        if self._rewording and controller.document.journal.find(self._rewording):
            actions.append(RewordNote(note=self._rewording, text=parts.pop(0), private=private))
        after = self._after.id if self._after and controller.document.journal.find(self._after.id) else None
        actions += [
            AddNote(text=part, hero=hero, private=private, after=after) for part in parts if one_line(part)
        ]
        if controller.dispatch(*actions):
            self._reset()
            self.added.emit()

    def _follow_role(self) -> None:
        """A note that is half written when the file becomes a table turns private, as the others do."""
        if self._usually_private != self._controller.table.notes_are_private:
            self._usually_private = self._controller.table.notes_are_private
            if self._usually_private or not self._text.toPlainText():
                self._private.setChecked(self._usually_private)

    def _reset(self) -> None:
        self._rewording = self._after = None
        self._usually_private = self._controller.table.notes_are_private
        self._text.setPlainText("")
        self._private.setChecked(self._usually_private)
        self._show_buttons()

    def _show_buttons(self) -> None:
        self._add.set_text(
            "Save the note" if self._rewording else "Add the paragraph" if self._is_for_recap else "Add note"
        )
        show_if(self._private, not self._is_for_recap)
        self._text.setPlaceholderText(
            f"Write after “{clipped(self._after.text, 40)}”" if self._after else "What happens?"
        )
        show_if(self._cancel, self._rewording or (self._after and not self._is_for_recap))
        show_if(
            self._buttons,
            not self._is_slim or self._rewording or self._after or not self._text.document().isEmpty(),
        )
