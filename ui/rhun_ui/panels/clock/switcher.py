"""The table's heroes as small portraits, each a click away. Those that do not fit are in a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.table import Table
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import row, show_if
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import set_tip


class Switcher(QWidget):
    def __init__(self, show_hero: Callable[[str | None], object]) -> None:
        super().__init__()
        self._show_hero = show_hero
        self._portraits: list[Portrait] = []
        self._shown: object = None
        self._ids: list[str] = []
        self._others: dict[str, str] = {}
        self._row = row(gap=2)
        self._more = MenuButton("+0", self._fill, small=True, arrow=False)
        self._table = Button("Table", partial(show_hero, None), "quiet", "The whole party (Esc).")
        self._table.setAccessibleName("Back to the table")
        self.setLayout(row(self._row, self._more, self._table, gap=3))

    def show_party(self, table: Table, current: str | None, room: int) -> None:
        faces = [(hero.id, hero.name, hero.portrait, hero.portrait_frame) for hero in table.heroes]
        if self._shown == (shown := (faces, current, room)):
            return
        self._shown = shown
        heroes = list(table.heroes if len(table.heroes) <= room else table.heroes[: room - 1])
        if (chosen := table.find(current)) and chosen not in heroes:
            heroes[-1] = chosen
        while len(self._portraits) < len(heroes):
            self._row.addWidget(portrait := Portrait(28))
            portrait.clicked.connect(partial(self._open, len(self._portraits)))
            self._portraits.append(portrait)
        for place, portrait in enumerate(self._portraits):
            show_if(portrait, place < len(heroes))
        for portrait, hero in zip(self._portraits, heroes, strict=False):
            portrait.show_hero(table, hero, ringed=hero.id == current)
            if portrait.accessibleName() != (name := f"Go to {hero.name}"):
                portrait.setAccessibleName(name)
                set_tip(portrait, hero.name)
        self._ids = [hero.id for hero in heroes]
        self._others = {hero.id: hero.name for hero in table.heroes if hero.id not in self._ids}
        self._more.set_text(f"+{len(self._others)}", "More heroes")
        show_if(self._more, self._others)
        self._table.set_kind("quiet" if current else "link")

    def _open(self, place: int, _: bool = False) -> None:
        self._show_hero(self._ids[place])

    def _fill(self, menu: Menu) -> None:
        for hero, name in self._others.items():
            menu.item(name, partial(self._show_hero, hero))
