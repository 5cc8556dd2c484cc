"""Where the user types or chooses. The wheel only ever scrolls."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6 import QtGui, QtWidgets
from PySide6.QtCore import QEvent, QModelIndex, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QStandardItemModel,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QSpinBox,
    QTabBar,
    QWidget,
)

from rhun_desktop.model.grammar import clipped, searchable
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.layout import show_if
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import literal, set_tip
from rhun_ui.widgets.text_box import KeepEnter, fit_before_cursor

_LONG_LIST = 10
_CHANGE = re.compile(r"(\d{0,7}) ?([-+−]) ?(\d{0,7})")
Control = TypeVar("Control", bound=QWidget)


def small(control: Control, width: int = 0) -> Control:
    control.setProperty("small", True)
    control.setFont(font(SMALL))
    if width:
        control.setFixedWidth(px(width))
    return control


class PassUndo(QObject):
    """Lets Undo and Redo through a field to the table, unless an edit is `pending` there."""

    def __init__(self, field: QWidget, pending: Callable[[], bool] = lambda: False) -> None:
        super().__init__(field)
        self._pending = pending
        field.installEventFilter(self)

    @classmethod
    def join(cls, field: QWidget, pending: Callable[[], bool] = lambda: False) -> None:
        """As the field takes the focus. Not before, since a filter slows every event."""
        if not field.findChild(cls):
            cls(field, pending)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = (QtGui.QKeySequence.StandardKey.Undo, QtGui.QKeySequence.StandardKey.Redo)
        return any(map(event.matches, keys)) and not self._pending()


def _amount(change: re.Match[str]) -> int:
    return int(change[3] or 0) * (1 if change[2] == "+" else -1)


class Spin(QSpinBox):
    def __init__(
        self, name: str, value: int, most: int, least: int = 0, prefix: str = "", unset: str = ""
    ) -> None:
        """With `unset`, one step below `least` stands for no value.

        Where no value is negative, a sign makes what is typed a change: "-20" takes 20 away.
        """
        self._is_signed = least < 0
        self.typed_change: int | None = None  # if the value came from typing one
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(least - bool(unset), most)
        self.setSpecialValueText(unset)
        self.setPrefix(prefix)
        self.setValue(value)
        self._settled = self.value()  # what a typed change counts from
        self.valueChanged.connect(self._settle_unless_typed)
        self.editingFinished.connect(self._settle)
        self.lineEdit().textEdited.connect(self._note_change)

    def number(self) -> int | None:
        return None if self.specialValueText() and self.value() == self.minimum() else self.value()

    def show_number(self, number: int | None) -> None:
        if number != self.number():
            with QSignalBlocker(self):
                self.setValue(self.minimum() if number is None else number)
            self._settle()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        PassUndo.join(self)
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # once the click has placed the cursor
        else:
            self.selectAll()

    def validate(self, text: str, position: int) -> Any:
        if change := self._change_in(text):
            return QValidator.State.Acceptable if change[3] else QValidator.State.Intermediate, text, position
        if self._is_cleared(text):
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> int:
        if change := self._change_in(text):
            return max(self.minimum(), min(self.maximum(), int(change[1] or self._settled) + _amount(change)))
        return self.minimum() if self._is_cleared(text) else super().valueFromText(text)

    def stepBy(self, steps: int) -> None:
        self.typed_change = None
        super().stepBy(steps)

    def _note_change(self, text: str) -> None:
        change = self._change_in(text)
        self.typed_change = (
            int(change[1] or self._settled) + _amount(change) - self._settled if change else None
        )

    def _change_in(self, text: str) -> re.Match[str] | None:
        return (
            None
            if self._is_signed
            else _CHANGE.fullmatch(text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip())
        )

    def _settle(self) -> None:
        self._settled = self.value()

    def _settle_unless_typed(self) -> None:
        if not self.lineEdit().isModified():
            self._settle()

    def _is_cleared(self, text: str) -> bool:
        """Deleting the number leaves no value, where there may be none."""
        return bool(self.specialValueText()) and text.strip() in ("", self.prefix().strip())


class Millimetres(QDoubleSpinBox):
    """It takes a point or a comma in any locale. Qt would read the other one as a thousands mark."""

    def __init__(self, name: str, value: float, least: float, most: float, step: float) -> None:
        super().__init__(decimals=1, minimum=least, maximum=most, singleStep=step, suffix=" mm")
        self.setValue(value)
        self.setAccessibleName(name)
        self.setFont(font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def validate(self, text: str, position: int) -> Any:
        return super().validate(self._local(text), position)

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._local(text))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _local(self, text: str) -> str:
        return re.sub("[.,]", self.locale().decimalPoint(), text)


class _Options(QStandardItemModel):
    def match(self, start: Any, role: int, value: Any, *_: Any) -> list[QModelIndex]:
        """What Qt asks as the user types the start of an option."""
        rows = [*range(max(0, start.row()), self.rowCount()), *range(start.row())]
        places = (self.index(row, 0) for row in rows)
        return [
            each for each in places if searchable(str(each.data(role))).startswith(searchable(str(value)))
        ]


class Combo(QComboBox):
    def __init__(self, name: str, options: Iterable[tuple[str, Any]], chosen: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._label: QLabel | None = None
        self.setModel(_Options(self))
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_options(options, chosen)

    def set_options(self, options: Iterable[tuple[str, Any]], chosen: Any = None) -> None:
        self._options = list(options)
        self._values = [value for _, value in self._options]
        with QSignalBlocker(self):
            self.clear()
            self.addItems([clipped(text, 90) for text, _ in self._options])
        self.show_value(chosen)

    def update_options(self, options: list[tuple[str, Any]]) -> None:
        """The choice stays if it is still among them."""
        if options != self._options:
            self.set_options(options, self.value())

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def show_value(self, value: Any) -> None:
        if (place := self._values.index(value) if value in self._values else 0) != self.currentIndex():
            with QSignalBlocker(self):
                self.setCurrentIndex(place)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    if sys.platform == "linux":  # where Qt gives a reader the value for a name, and no word of a change

        def focusInEvent(self, event: QFocusEvent) -> None:
            if not self._label:
                self._label = QLabel(self.parentWidget(), textFormat=Qt.TextFormat.PlainText)
                self._label.hide()
                self._label.setBuddy(self)
                self.destroyed.connect(self._label.deleteLater)
            self._label.setText(literal(self.accessibleName()))
            super().focusInEvent(event)

        def keyPressEvent(self, event: QKeyEvent) -> None:
            before = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                announce(self, f"{self.accessibleName()}: {self.currentText()}.")


class Check(QCheckBox):
    def __init__(self, text: str, checked: bool = False, name: str = "", about: str = "") -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)
        self.setFont(font())
        set_tip(self, about)
        keyboard_focus_only(self)
        self.setChecked(checked)


class _Fitting(QValidator):
    def __init__(self, field: QWidget, most: int) -> None:
        super().__init__(field)
        self._field = field
        self._most = most

    def validate(self, text: str, position: int) -> Any:
        if len(text) > self._most:
            text, position = fit_before_cursor(self._field, text, position, self._most)
        return QValidator.State.Acceptable, text, position


class Field(QLineEdit):
    def __init__(self, name: str, text: str = "", most: int = 200, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setValidator(_Fitting(self, max(most, len(text))))
        self.textEdited.connect(lambda: self.setModified(True))  # which fitting a text resets
        self.setPlaceholderText(placeholder)
        self.setText(text)

    def is_being_written(self) -> bool:
        return bool(self.text())

    def focusInEvent(self, event: QFocusEvent) -> None:
        PassUndo.join(self, self.isUndoAvailable)
        KeepEnter.join(self, self.is_being_written)
        super().focusInEvent(event)


class Filter(Field):
    """It narrows a list as the user types, and takes room only above a long one."""

    def __init__(self, name: str) -> None:
        super().__init__(name, placeholder="Filter")

    def offer_for(self, entries: int) -> None:
        show_if(self, entries > _LONG_LIST or self.text())

    def passes(self, *texts: str) -> bool:
        words = searchable(self.text()).split()
        return not words or all(word in searchable(" ".join(texts)) for word in words)


class _NoWheel(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()  # so that it goes on to whatever can scroll
            return True
        return False


def ignore_wheel(widget: QWidget) -> None:
    """For Qt's own controls, here or anywhere inside."""
    for each in (widget, *widget.findChildren(QWidget)):
        if isinstance(each, QAbstractSpinBox | QComboBox | QTabBar | QtWidgets.QSlider):
            each.installEventFilter(_NoWheel(each))
