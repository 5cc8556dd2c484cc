"""Text that is edited in place. A pause in typing hands it to the table, and Undo is always the table's."""

import time
from collections.abc import Callable
from itertools import takewhile

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit

from rhun_desktop.rules.actions import Action
from rhun_ui.controller import Controller
from rhun_ui.theme import font
from rhun_ui.widgets.controls import PassUndo

HAND_IN_AFTER = 400
PAUSE = 1.2  # seconds without a key, after which typing is a new step to undo


class LiveText(QPlainTextEdit):
    def __init__(
        self, controller: Controller, name: str, most: int, edit: Callable[[str, str], Action]
    ) -> None:
        """`edit` makes the action from a hero's id and the text."""
        super().__init__()
        self._controller, self._most, self._edit = controller, most, edit
        self._hero_id, self._in_table, self._handing_in = "", "", False
        self._last_key, self._after_pause = 0.0, False
        self._timer = QTimer(self, singleShot=True, interval=HAND_IN_AFTER)
        self._timer.timeout.connect(self._hand_in)
        self.setAccessibleName(name)
        self.setFont(font())
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        PassUndo(self)
        self.textChanged.connect(self._typed)
        controller.collect_typing.connect(self._collect)

    def show_text(self, hero_id: str, text: str) -> None:
        if (hero_id, text) == (self._hero_id, self._in_table):
            return
        self._hero_id, self._in_table = hero_id, text
        # The table may have trimmed what we gave it; showing that would move the cursor.
        if not self._handing_in:
            self._timer.stop()
            before = self.toPlainText()
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self.hasFocus():  # after an undo, go on typing where the text changed
                pairs = zip(reversed(before), reversed(text), strict=False)
                same_end = "".join(new for _, new in takewhile(lambda pair: pair[0] == pair[1], pairs))
                cursor = self.textCursor()
                cursor.setPosition(
                    self.document().characterCount() - 1 - len(same_end.encode("utf-16-le")) // 2
                )
                self.setTextCursor(cursor)

    def _typed(self) -> None:
        if (extra := len(self.toPlainText()) - self._most) > 0:
            cursor = self.textCursor()
            cursor.movePosition(cursor.MoveOperation.PreviousCharacter, cursor.MoveMode.KeepAnchor, extra)
            with QSignalBlocker(self):
                cursor.removeSelectedText()
            self._controller.refused.emit(
                f"{self.accessibleName()} can hold {self._most:,} characters. The rest was left out."
            )
        now = time.monotonic()
        if not self._timer.isActive():
            self._after_pause = now - self._last_key > PAUSE
            self._timer.start()
        self._last_key = now

    def _collect(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._hand_in()

    def _hand_in(self) -> None:
        self._handing_in = True
        try:
            action = self._edit(self._hero_id, self.toPlainText()[: self._most])
            self._controller.dispatch(
                action, typing=f"{self._hero_id} {self.accessibleName()}", after_pause=self._after_pause
            )
        finally:
            self._handing_in = False
