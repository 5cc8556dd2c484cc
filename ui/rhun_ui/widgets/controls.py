"""Buttons and menus, each with an accessible name."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QMouseEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QPushButton,
    QTabBar,
    QWidget,
    QWidgetAction,
)

from rhun_desktop.model.grammar import clipped, searchable
from rhun_ui.art.theme import BODY, SMALL, font, px
from rhun_ui.widgets.focus import keyboard_focus_only, release_focus
from rhun_ui.widgets.layout import set_look
from rhun_ui.widgets.text import heading, literal, set_tip, tip

Run = Callable[[], object]

_TYPING_PAUSE = 1.0


class Button(QPushButton):
    """`kind` is "", "primary", "quiet", "link", "alert", "good", or "held" for what needs an override."""

    def __init__(
        self, text: str = "", run: Run | None = None, kind: str = "", about: str = "", small: bool = False
    ) -> None:
        super().__init__()
        self.may_repeat = False
        self.once = False  # a double click is taken for a slip
        self.setProperty("kind", kind)
        self.setProperty("small", small)
        self.setFont(font(SMALL if small else BODY, bold=kind == "primary"))
        self.setAutoDefault(False)
        keyboard_focus_only(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_text(text)
        set_tip(self, about)
        if run:
            self.clicked.connect(lambda: run())

    def set_text(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    def set_kind(self, kind: str) -> None:
        set_look(self, "kind", kind)

    def set_enabled(self, enabled: bool) -> None:
        if not enabled and self.isEnabled():
            release_focus(self)
        self.setEnabled(enabled)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.may_repeat = True
        release_focus(self)  # which it may have from the keyboard
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have slid this button under the pointer, or changed what it does.
        if self.may_repeat and not self.once:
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
        self.plays: dict[
            QAction, tuple[Any, ...]
        ] = {}  # the actions of those items that are known to have any
        self._typed = ""
        self._typed_at = 0.0
        if fill:
            self.aboutToShow.connect(self._refill)

    def _refill(self) -> None:
        self.clear()
        self.plays = {}
        if self._fill:
            self._fill(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing the start of an item, or of a word in it, goes to that item."""
        now = time.monotonic()
        letter = event.text()
        typed = self._typed if now - self._typed_at < _TYPING_PAUSE else ""
        if not letter.isprintable() or not (typed + letter).strip():
            self._typed = ""
            super().keyPressEvent(event)
            return
        self._typed = typed + searchable(letter)
        self._typed_at = now
        items = [each for each in self.actions() if each.isEnabled() and each.text()]
        found = _typed_item(items, self._typed)
        if len(self._typed) > 1 and len(set(self._typed)) == 1:  # the same letter again goes on to the next
            after = items.index(self.activeAction()) + 1 if self.activeAction() in items else 0
            found = found or _typed_item(items[after:] + items[:after], self._typed[0])
        if found:
            self.setActiveAction(found)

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
        self, text: str, run: Run, about: str = "", icon: QPixmap | None = None, enabled: bool = True
    ) -> QAction:
        action = QAction(literal(clipped(text, 80)), self)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take a hero called Quito for Quit
        self.addAction(action)
        action.setToolTip(tip(about or text))
        action.setEnabled(enabled)
        if icon:
            action.setIcon(icon)
            action.setIconVisibleInMenu(True)
        action.triggered.connect(lambda: run())
        return action


def _typed_item(items: list[QAction], typed: str) -> QAction | None:
    """The first that starts so, or else the first with a word that does."""
    titles = {each: searchable(each.text().partition(" · ")[0]) for each in items}
    starts = [each for each in items if titles[each].startswith(typed)]
    words = [each for each in items if f" {typed}" in titles[each]]
    return next(iter(starts + words), None)


def pop_up(at: QWidget, fill: Callable[[Menu], object], inside: bool = False) -> None:
    menu = Menu(at.window())
    fill(menu)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at.mapToGlobal(at.rect().center() if inside else QPoint(0, at.height())))


def close_menus() -> None:
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QMenu) and widget.isVisible():
            widget.close()


class MenuButton(Button):
    def __init__(
        self,
        text: str,
        fill: Callable[[Menu], object],
        about: str = "",
        small: bool = False,
        arrow: bool = True,
    ) -> None:
        """Without a text it shows only an arrow, or without that either three dots."""
        super().__init__(text, about=about, small=small)
        if text:
            self.setProperty("arrow", arrow)
        else:
            self.setProperty("arrow", "alone" if arrow else "more")
            self.setFixedWidth(px(26))
        self.setMenu(Menu(self, fill))


class Tabs(QTabBar):
    """`pills` sets them in a rounded track, for the pages of a view."""

    opened = Signal()  # by a click. Arrow keys only pass over a tab, and must keep the focus

    def __init__(self, name: str, titles: Sequence[str] = (), pills: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("pills", pills)
        self.setFont(font(SMALL if pills else BODY))
        self.setUsesScrollButtons(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.set_titles(titles)

    def set_titles(self, titles: Sequence[str]) -> None:
        with QSignalBlocker(self):
            while self.count():
                self.removeTab(0)
            for title in titles:
                self.addTab(title)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.opened.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
