"""The menu bar. One record for each command holds its title, its shortcut and when it applies."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from PySide6 import QtGui
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenuBar, QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.rules.actions import Action
from rhun_ui.art.theme import font
from rhun_ui.widgets.controls import Menu, Run
from rhun_ui.widgets.text import literal, tip

Role = QAction.MenuRole
LINE = None

_TITLES = ("&File", "&Edit", "He&ro", "Ti&me", "&Table", "&View", "&Help")


class Command(NamedTuple):
    title: str
    run: Run
    keys: "tuple[QtGui.QKeySequence.StandardKey | str, ...]" = ()
    applies: Callable[[], object] = lambda: True
    ticked: Callable[[], bool] | None = None
    anywhere: bool = False  # its keys work in the side windows too
    pointed_at: Run | None = None
    plays: Callable[[], Sequence[Action]] | None = None  # so that what it will do can be told beforehand
    fill: Callable[[Menu], object] | None = None  # the menu that it opens
    listed: Callable[[], object] = lambda: True  # one for another kind of file takes no room
    role: Role = Role.NoRole  # its place on macOS, which would otherwise guess from the title


class Submenu(NamedTuple):
    title: str
    fill: Callable[[Menu], object]
    applies: Callable[[], object] = lambda: True


class Heading(NamedTuple):
    text: Callable[[], str]


MenuItems = list[Command | Submenu | Heading | None]


class MenuBar(QMenuBar):
    """It starts with its titles alone, so that the first picture need not wait for the commands."""

    left = Signal()  # a menu has closed
    commanded = Signal()  # just before a command runs

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._menus = {title.replace("&", ""): self.addMenu(title) for title in _TITLES}
        self._actions: list[tuple[str, QAction, Command | Submenu]] = []

        self._headings: list[tuple[QAction, Heading]] = []
        self.restyle()

    @property
    def filled(self) -> bool:
        return bool(self._actions)

    def restyle(self) -> None:
        self.setFont(font())

    def fill(self, by_menu: Mapping[str, MenuItems], unlisted: Sequence[Command]) -> None:
        for title, menu in self._menus.items():
            menu.aboutToShow.connect(self._before_showing)
            menu.aboutToHide.connect(self.left)
            for item in by_menu[title]:
                self._add(title, item)
        self._window.addActions([self._command(command) for command in unlisted])
        cast(QGuiApplication, QGuiApplication.instance()).focusWindowChanged.connect(self.refresh)
        self.refresh()

    def _add(self, title: str, item: Command | Submenu | Heading | None) -> None:
        menu = self._menus[title]
        if item is None:
            menu.addSeparator()
            return
        if isinstance(item, Heading):
            action = menu.addAction("")
            self._headings.append((action, item))
        else:
            action = (
                self._command(item)
                if isinstance(item, Command)
                else Menu(self._window, item.fill).menuAction()
            )
            action.setText(item.title)
            menu.addAction(action)
            self._actions.append((title, action, item))
        action.setMenuRole(item.role if isinstance(item, Command) else Role.NoRole)

    def refresh(self) -> None:
        """After every action, so that keys work. Ticks and headings can wait until a menu opens."""
        for _, action, item in self._actions:
            action.setVisible(not isinstance(item, Command) or bool(item.listed()))
            action.setEnabled(bool(item.applies()))

    def _before_showing(self) -> None:
        self.refresh()
        for action, heading in self._headings:
            action.setText(literal(clipped(heading.text(), 30)))
            action.setToolTip(tip(heading.text()))
            action.setEnabled(False)
        for _, action, item in self._actions:
            if isinstance(item, Command) and item.ticked:
                action.setChecked(item.ticked())

    def on_offer(self) -> Iterator[tuple[QAction, Command | Submenu]]:
        return ((action, item) for _, action, item in self._actions if item.applies())

    def shortcuts(self) -> Iterator[tuple[str, str, str]]:
        native = QtGui.QKeySequence.SequenceFormat.NativeText
        yield "Getting around", f"{QtGui.QKeySequence('Ctrl+1').toString(native)} to 9", "Open that hero"
        for menu, action, item in self._actions:
            if not action.shortcut().isEmpty():
                yield menu, action.shortcut().toString(native), item.title.replace("&", "").removesuffix("…")

    def _command(self, command: Command) -> QAction:
        action = QAction(self._window)
        standard = QtGui.QKeySequence.StandardKey
        keys = [
            QtGui.QKeySequence.keyBindings(key) if isinstance(key, standard) else [QtGui.QKeySequence(key)]
            for key in command.keys
        ]
        action.setShortcuts(list({key.toString(): key for group in keys for key in group}.values()))
        action.setCheckable(bool(command.ticked))
        if command.anywhere:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(command.keys[:1] in ((standard.Undo,), (standard.Redo,)))
        action.triggered.connect(self.commanded)
        action.triggered.connect(lambda: command.run())
        if command.pointed_at:
            action.hovered.connect(command.pointed_at)
        return action
