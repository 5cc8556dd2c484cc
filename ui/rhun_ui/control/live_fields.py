"""A line or a number that is edited in place, and goes to the table without a button."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from rhun_desktop.model.faults import explain
from rhun_desktop.rules.actions import Action
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_text import HAND_IN_AFTER
from rhun_ui.widgets.fields import Field, Spin


class LiveLine(Field):
    """What cannot stand, such as an empty name, may be passed through while typing but not left."""

    def __init__(
        self,
        controller: Controller,
        name: str,
        most: int,
        edit: Callable[[str], Action],
        placeholder: str = "",
        at_the_end: bool = False,
    ) -> None:
        """What has effects elsewhere, as a page's title has on links, is handed in only `at_the_end`."""
        super().__init__(name, most=most, placeholder=placeholder)
        self._controller, self._edit = controller, edit
        self._owner = ""
        self._in_table = ""
        self._handing_in = False
        self._timer = QTimer(self, singleShot=True, interval=HAND_IN_AFTER)
        self._timer.timeout.connect(self._hand_in)
        if not at_the_end:
            self.textEdited.connect(lambda: self._timer.start())
        self.editingFinished.connect(self._finish)
        controller.typing.wanted.connect(self._finish)

    def isUndoAvailable(self) -> bool:
        return False  # Undo is always the table's

    def is_being_written(self) -> bool:
        return True  # also just after a pause has handed it in

    def show_text(self, owner: str, text: str) -> None:
        if (owner, text) != (self._owner, self._in_table):
            self._owner = owner
            self._in_table = text
            if not self._handing_in:
                self._put(text)

    def _put(self, text: str) -> None:
        self._timer.stop()
        self.setText(text)
        if not self.hasFocus():
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()
        if self.isModified() and (fault := self._hand_in()):
            self._put(self._in_table)
            self._controller.refused.emit(fault)

    def _hand_in(self) -> str:
        """Returns why not, if it cannot."""
        self._timer.stop()
        try:
            action = self._edit(self.text())
        except ValidationError as error:
            return explain(error, None)
        if refusal := self._controller.refusal(action):
            return refusal.reason
        self._handing_in = True
        self.setModified(False)
        try:
            self._controller.dispatch(action, typing=f"{self._owner} {self.accessibleName()}")
        finally:
            self._handing_in = False
        return ""


class LiveSpin(Spin):
    def __init__(
        self,
        controller: Controller,
        name: str,
        most: int,
        edit: Callable[[int], Action | list[Action]],
        **more: Any,
    ) -> None:
        super().__init__(name, 0, most, **more)
        self._controller, self._edit = controller, edit
        self.field = f"number {id(self)}"  # steps in a row on one field are one gesture
        self.setKeyboardTracking(False)
        self.valueChanged.connect(self._hand_in)
        controller.typing.wanted.connect(self._finish)

    def _finish(self) -> None:
        if self.hasFocus():
            self.interpretText()

    def _hand_in(self, number: int) -> None:
        edit = self._edit(number)
        self._controller.dispatch(*edit if isinstance(edit, list) else [edit], typing=self.field)
