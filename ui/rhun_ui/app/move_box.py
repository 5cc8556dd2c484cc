"""One box for all that the menus offer, for moves typed with their numbers, and for whatever is written."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.rules.actions import Action, AddNote
from rhun_desktop.text.place import Place
from rhun_desktop.text.search import MOST_LINES, MOST_PLACES, Found, search
from rhun_ui.app.menu_bar import Command, MenuBar
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.panels.notebook.found import FoundList
from rhun_ui.present.typed_moves import TypedMove, fit, typed_moves, what_it_does
from rhun_ui.widgets.controls import Menu, Run
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import hint

_AFTER_TYPING = 120
_MOST_MOVES = 6
_HOW = "Try “gain mom”, “wear +2”, “lore 3 vs 4” or “rest”, or any words that are written somewhere."


class _MenuItem(NamedTuple):
    title: str
    action: QAction
    plays: Sequence[Action] = ()

    @property
    def name(self) -> str:
        """Without its price."""
        return self.title.partition(" · ")[0]


def _title(action: QAction) -> str:
    return re.sub("&(.)", r"\1", action.text())


class MoveBox(Dialog):
    def __init__(self, parent: QWidget, screen: TableScreen, bar: MenuBar) -> None:
        super().__init__(parent, "Search or type a move", 720, 520)
        self._screen, self._controller, self._bar = screen, screen.controller, bar
        self._runs: list[Run] = []  # of the moves, which come first in the list
        self._words = Field("Search for", placeholder="A move, a name, any words")
        self._about = hint(_HOW)
        self._list = FoundList("Found")
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_TYPING)
        self._timer.timeout.connect(self._search)
        self._words.textChanged.connect(lambda: self._timer.start())
        self._words.returnPressed.connect(self._choose_first)
        self._list.chosen.connect(self._choose)
        self.set_body(column(self._words, self._about, self._list), scrolls=False)
        self.add_cancel("Close")
        self._words.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._words.hasFocus():
            self._search()
            self._list.setFocus()
        else:
            super().keyPressEvent(event)

    @cached_property
    def _menu_items(self) -> list[_MenuItem]:
        """Each menu is filled as if it were opened, so the box offers exactly what they do."""
        items = []
        in_the_bar = {_title(action) for action, _ in self._bar.on_offer()}
        for action, command in self._bar.on_offer():
            if command.fill:
                menu = Menu(self.parentWidget() or self)
                self.destroyed.connect(menu.deleteLater)
                command.fill(menu)
                usable = (each for each in menu.actions() if each.isEnabled() and each.text())
                within = (each for each in usable if _title(each) not in in_the_bar)
                start = _title(action).removesuffix("…")
                items += [
                    _MenuItem(f"{start}: {_title(each)}", each, menu.plays.get(each, ())) for each in within
                ]
            elif isinstance(command, Command):
                items.append(_MenuItem(_title(action), action, command.plays() if command.plays else ()))
        return items

    def _moves(self, typed: str) -> Iterator[tuple[str, str, Run]]:
        """The title of each, what it will do, and how to do it."""
        if hero := self._screen.current_hero():
            for move in typed_moves(self._controller.state_of(hero), typed):
                yield move.title, move.detail, partial(self._play, hero.id, move)
        fitting = (each for each in self._menu_items if fit(typed, each.name))
        ranked = sorted(fitting, key=lambda each: (-fit(typed, each.name), not each.plays, len(each.name)))
        for item in ranked[:_MOST_MOVES]:
            said = what_it_does(self._controller.table, item.plays) if item.plays else ""
            keys = item.action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield item.title, said or f"From the menu. {keys}".strip(), item.action.trigger

    def _write(self, words: str) -> None:
        hero = self._screen.hero_id
        self._controller.dispatch(AddNote(text=clipped(words, limits.JOURNAL_TEXT), hero=hero))

    def _search(self) -> None:
        self._timer.stop()
        words = self._words.text().strip()
        moves = list(self._moves(words)) if words else []
        found = search(self._controller.table, self._controller.document.journal, words)
        is_unknown = words and not moves and not found
        if is_unknown and len(words.split()) > 2:
            moves = [("Write it in the story", words, partial(self._write, words))]
        self._runs = [run for *_, run in moves]
        listed = [
            Found(Place("move", str(place)), title, said) for place, (title, said, _) in enumerate(moves)
        ]
        self._list.show_found(listed + found)
        self._list.setCurrentRow(0)
        said = f"Found in {counted(len(found), 'place')}." if found else f"Not found. {_HOW}"
        if sum(each.place.book != "diary" for each in found) == MOST_PLACES:
            said += " There may be more: add a word."
        if sum(each.place.book == "diary" for each in found) == MOST_LINES:
            said += f" Of the diary, these are the latest {MOST_LINES}."
        self._about.setText("Enter does the first of these." if moves else said if words else _HOW)
        announce(self, f"Enter: {moves[0][0]}. {moves[0][1]}" if moves else self._about.text())

    def _choose_first(self) -> None:
        self._search()
        self._list.choose()

    def _choose(self, found: Found) -> None:
        self.accept()
        if found.place.book == "move":
            self._runs[int(found.place.key)]()
        else:
            words = self._words.text()
            is_title = found.place.book in ("page", "prepared") and fit(words, found.title.partition(": ")[2])
            self._controller.sought.emit(found.place, "" if is_title else words)

    def _play(self, hero_id: str, move: TypedMove) -> None:
        if move.terms and (hero := self._controller.table.find(hero_id)):
            self._controller.replan(hero, **move.terms)
        if move.actions:
            self._controller.dispatch(*move.actions)
