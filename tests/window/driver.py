"""Plays the app as a person would: controls are found by the name that a screen reader speaks."""

import json
import re

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QTabBar,
    QWidget,
)

from rhun_desktop.storage.reading import read_bytes
from rhun_ui.widgets.text import Elided
from rhun_ui.widgets.token_button import TokenButton

LEFT = Qt.MouseButton.LeftButton
_TOOL = re.compile(
    r"(?:Award|Gain|Spend|Use|Open|Redraw|Tokens|Target|More of the draw): (.+)"
    r"|More for (.+)|Award (.+) a Redraw for .*"
)


def named(within, name, kind=QWidget):
    """Visible widgets with this accessible name. A final * stands for any ending."""
    found = [each for each in within.findChildren(kind) if each.isVisible() and not isinstance(each, Elided)]
    if name.endswith("*"):
        return [each for each in found if each.accessibleName().startswith(name[:-1])]
    return [each for each in found if each.accessibleName() == name]


def controls(within, *kinds):
    """Those that can be seen, tokens aside."""
    found = (each for each in within.findChildren(QWidget) if isinstance(each, kinds))
    return [
        each for each in found if not isinstance(each, TokenButton) and not each.visibleRegion().isEmpty()
    ]


def menu_of(window, action):
    """Not QAction.menu, after which older PySide takes the menu for deleted."""
    return next((menu for menu in window.findChildren(QMenu) if menu.menuAction() is action), None)


def words(within):
    return " ".join(label.text() for label in within.findChildren(QLabel) if label.isVisible())


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def controller(self):
        return self.window.current.controller

    @property
    def table(self):
        return self.controller.table

    @property
    def file(self):
        return self.controller.file.path

    @property
    def view(self):
        return self.window.screens.play.hero_view.play

    @property
    def dialog(self):
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return QApplication.activeModalWidget() or (dialogs[-1] if dialogs else None)

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def words(self):
        return words(self.front)

    @property
    def journal(self):
        return [entry.marked_text for entry in self.controller.document.journal]

    def hero(self, name="Ana"):
        return next(hero for hero in self.table.heroes if hero.name == name)

    def row(self, name):
        return self.window.screens.play.table_view.rows[self.hero(name).id]

    def choose_hero(self, name):
        """At the table, a click on their row brings a hero's tools."""
        view = self.window.screens.play and self.window.screens.play.table_view
        if view and view.isVisible() and any(hero.name == name for hero in self.table.heroes):
            self.click(self.row(name), across=0.02)

    def bag_tokens(self):
        return [each for each in self.view.bag.findChildren(TokenButton) if each.isVisible()]

    def on_disk(self):
        return json.loads(read_bytes(self.file))

    def wait_saved(self):
        self.qtbot.waitUntil(lambda: not self.window.current.saver.pending, timeout=5000)

    def settle(self):
        for _ in range(3):  # layouts ask for paints, and paints can ask for layouts
            QApplication.processEvents()

    def find(self, name, within=None, kind=QWidget):
        self.settle()
        if tool := _TOOL.fullmatch(name):
            self.choose_hero(tool[tool.lastindex])
        found = named(within or self.front, name, kind)
        assert found, f"nothing is called {name!r}"
        return found[0]

    def wait_for(self, name):
        """What is worked out between the keys, such as a party's chances."""
        self.qtbot.waitUntil(lambda: bool(named(self.front, name)))
        return self.find(name)

    def click(self, target, within=None, across=0.5):
        widget = self.find(target, within) if isinstance(target, str) else target
        assert widget.isEnabled(), f"{target} is disabled: {widget.toolTip()}"
        parent = widget.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
            parent = parent.parentWidget()
        QTest.mouseClick(widget, LEFT, pos=QPoint(int(widget.width() * across), widget.height() // 2))
        self.settle()

    def double_click(self, widget):
        """Both clicks go to the window, so the second lands on whatever is under the pointer by then."""
        spot, handle = widget.mapTo(self.window, widget.rect().center()), self.window.windowHandle()
        QTest.mouseMove(handle, spot)
        for _ in range(2):
            QTest.mouseClick(handle, LEFT, pos=spot, delay=20)
            self.settle()

    def point_at(self, name):
        widget = self.find(name)
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, widget.rect().center()))
        self.settle()

    def tick(self, name, within=None):
        box = self.find(name, within)
        self.click(box, across=10 / box.width())

    def pick(self, start):
        """Click the item of the open menu whose text begins so."""
        menu = QApplication.activePopupWidget()
        assert menu, "no menu is open"
        texts = {
            action.text().replace("&&", "\0").replace("&", "").replace("\0", "&"): action
            for action in menu.actions()
        }
        action = next((action for text, action in texts.items() if text.startswith(start)), None)
        assert action and action.isEnabled(), f"{start!r} is not on offer among {list(texts)}"
        menu.setActiveAction(action)
        if not menu_of(self.window, action):  # a submenu has opened already
            QTest.keyClick(menu, Qt.Key.Key_Return)
        self.settle()

    def choose(self, button, item, within=None):
        self.click(button, within)
        self.pick(item)

    def rarely(self, item):
        """One of the Performance's rarer steps, such as a stage or one more token."""
        self.choose("More for this Performance", item)

    def menu(self, title, *items):
        bar = self.window.menuBar()
        action = next(each for each in bar.actions() if each.text().replace("&", "") == title)
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(action).center())
        for item in items:
            self.pick(item)

    def tab(self, title):
        for bar in (each for each in self.front.findChildren(QTabBar) if each.isVisible()):
            for place in range(bar.count()):
                if bar.tabText(place).split(" · ")[0] == title:
                    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
                    return self.settle()
        raise AssertionError(f"no tab is called {title!r}")

    def press(self, *keys):
        for key in keys:
            if not QApplication.activePopupWidget() and not self.front.isActiveWindow():
                self.front.activateWindow()
                self.settle()
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.front
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, name, text, within=None):
        field = self.find(name, within)
        field.window().activateWindow()
        field.setFocus()
        self.settle()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        return field

    def enter(self, name, text, within=None):
        QTest.keyClick(self.type(name, text, within), Qt.Key.Key_Return)
        self.settle()

    def select(self, name, text, within=None):
        combo = self.find(name, within)
        place = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0, text
        while combo.currentIndex() != place:
            QTest.keyClick(combo, Qt.Key.Key_Down if combo.currentIndex() < place else Qt.Key.Key_Up)
        self.settle()

    def give_path(self, path):
        chooser = self.dialog
        assert isinstance(chooser, QFileDialog)
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()
        self.settle()


def drop(app, *paths, onto=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(onto or app.window, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(onto or app.window, QDropEvent(QPointF(9, 9), *rest))
    app.settle()
