"""Buttons, menus and fields, each with an accessible name."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, Qt
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
    QWidgetAction,
)

from rhun_desktop.model.grammar import clipped
from rhun_ui.art.theme import BODY, SMALL, font, px
from rhun_ui.widgets.layout import release_focus
from rhun_ui.widgets.text import heading, literal, tip

Run = Callable[[], object]


class Button(QPushButton):
    """`kind` is "", "primary", "quiet", "link", "alert", "good", or "held" for what needs an override."""

    def __init__(
        self, text: str = "", run: Run | None = None, kind: str = "", about: str = "", small: bool = False
    ) -> None:
        super().__init__()
        self._kind, self.may_repeat = kind, False
        self.setProperty("kind", kind)
        self.setProperty("small", small)
        self.setFont(font(SMALL if small else BODY, bold=kind == "primary"))
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_text(text)
        self.setToolTip(tip(about))
        if run:
            self.clicked.connect(lambda: run())

    def set_text(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    def set_kind(self, kind: str) -> None:
        if kind != self._kind:
            self._kind = kind
            self.setProperty("kind", kind)
            self.style().polish(self)
            self.update()

    def set_enabled(self, enabled: bool) -> None:
        if not enabled and self.isEnabled():
            release_focus(self)
        self.setEnabled(enabled)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.may_repeat = True
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have slid this button under the pointer, or changed what it does.
        if self.may_repeat:
            super().mouseDoubleClickEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.may_repeat = False
        super().leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Menu(QMenu):
    def __init__(self, parent: QWidget, fill: Callable[["Menu"], object] | None = None) -> None:
        """`fill` runs each time the menu opens, so that it never shows stale state."""
        super().__init__(parent)
        self.setToolTipsVisible(True)
        self.setFont(font())
        self._fill = fill
        if fill:
            self.aboutToShow.connect(self._refill)

    def _refill(self) -> None:
        self.clear()
        if self._fill:
            self._fill(self)

    def section(self, title: str) -> None:
        label = heading(clipped(title, 40))
        label.setContentsMargins(px(10), px(6), px(10), px(2))
        self.show_text(label)

    def show_text(self, label: QWidget) -> None:
        action = QWidgetAction(self)
        action.setDefaultWidget(label)
        action.setEnabled(False)
        self.addAction(action)
        label.setEnabled(True)

    def item(
        self, text: str, run: Run, about: str = "", icon: QIcon | None = None, enabled: bool = True
    ) -> QAction:
        action = self.addAction(literal(clipped(text, 80)))
        action.setToolTip(tip(about or text))
        action.setEnabled(enabled)
        if icon:
            action.setIcon(icon)
            action.setIconVisibleInMenu(True)
        action.triggered.connect(lambda: run())
        return action


def pop_up(at: QWidget, fill: Callable[[Menu], object], inside: bool = False) -> None:
    menu = Menu(at.window())
    fill(menu)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at.mapToGlobal(at.rect().center() if inside else QPoint(0, at.height())))


class MenuButton(Button):
    def __init__(
        self,
        text: str,
        fill: Callable[[Menu], object],
        about: str = "",
        small: bool = False,
        arrow: bool = True,
    ) -> None:
        super().__init__(text, about=about, small=small)
        if text:
            self.setProperty("arrow", arrow)
        else:
            self.setProperty("arrow", "alone")
            self.setFixedWidth(px(26))
        self.setMenu(Menu(self, fill))


class PassUndo(QObject):
    """Lets Undo and Redo through a field to the table, unless an edit is `pending` there."""

    def __init__(self, field: QWidget, pending: Callable[[], bool] = lambda: False) -> None:
        super().__init__(field)
        self._pending = pending
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        return any(map(event.matches, keys)) and not self._pending()


class Spin(QSpinBox):
    def __init__(
        self, name: str, value: int, most: int, least: int = 0, prefix: str = "", unset: str = ""
    ) -> None:
        """With `unset`, one step below `least` stands for no value."""
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(least - bool(unset), most)
        self.setSpecialValueText(unset)
        self.setPrefix(prefix)
        self.setValue(value)

    def number(self) -> int | None:
        return None if self.specialValueText() and self.value() == self.minimum() else self.value()

    def show_number(self, number: int | None) -> None:
        if number != self.number():
            with QSignalBlocker(self):
                self.setValue(self.minimum() if number is None else number)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change the numbers that pass under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.findChild(PassUndo):  # not before, since a filter slows every event
            PassUndo(self)
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self.selectAll()

    def validate(self, text: str, position: int) -> Any:
        return (
            (QValidator.State.Acceptable, text, position)
            if self._is_cleared(text)
            else super().validate(text, position)
        )

    def valueFromText(self, text: str) -> int:
        return self.minimum() if self._is_cleared(text) else super().valueFromText(text)

    def _is_cleared(self, text: str) -> bool:
        """Deleting the number leaves no value, where there may be none."""
        return bool(self.specialValueText()) and text.strip() in ("", self.prefix().strip())


class Combo(QComboBox):
    def __init__(self, name: str, options: Iterable[tuple[str, Any]], chosen: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.set_options(options, chosen)

    def set_options(self, options: Iterable[tuple[str, Any]], chosen: Any = None) -> None:
        with QSignalBlocker(self):
            self.clear()
            self._values = []
            for text, value in options:
                self.addItem(clipped(text, 90))
                self._values.append(value)
        self.show_value(chosen)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Check(QCheckBox):
    def __init__(self, text: str, checked: bool = False, name: str = "", about: str = "") -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)
        self.setFont(font())
        self.setToolTip(tip(about))
        self.setChecked(checked)


class Field(QLineEdit):
    def __init__(self, name: str, text: str = "", most: int = 200, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(font())
        # Qt counts an emoji as two, and must never cut a text that the file allows.
        self.setMaxLength(max(most, len(text.encode("utf-16-le")) // 2))
        self.setPlaceholderText(placeholder)
        self.setText(text)
        PassUndo(self, self.isUndoAvailable)
