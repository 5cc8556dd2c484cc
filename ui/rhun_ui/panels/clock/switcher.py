"""The table's heroes as small portraits, each a click away. Those that do not fit are in a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import row, show_if
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import set_tip
from rhun_ui.widgets.updating import WidgetList


class Switcher(QWidget):
    def __init__(self, show_hero: Callable[[str | None], object]) -> None:
        super().__init__()
        self._show_hero = show_hero
        self._others: list[Hero] = []
        portraits = row(gap=2)
        self._portraits = WidgetList(self._new_portrait, portraits)
        self._more = MenuButton("+0", self._fill, small=True, arrow=False)
        self._table = Button("Table", partial(show_hero, None), "quiet", "The whole party (Esc).")
        self._table.setAccessibleName("Back to the table")
        self.setLayout(row(portraits, self._more, self._table, gap=3))

    def show_party(self, table: Table, current: str | None, room: int) -> None:
        heroes = list(table.heroes if len(table.heroes) <= room else table.heroes[: room - 1])
        chosen = table.find(current)
        if chosen and chosen not in heroes:
            heroes[-1] = chosen
        for portrait, hero in zip(self._portraits.match(hero.id for hero in heroes), heroes, strict=True):
            portrait.show_hero(table, hero, ringed=hero is chosen)
            portrait.setAccessibleName(f"Go to {hero.name}")
            set_tip(portrait, hero.name)
        self._others = [hero for hero in table.heroes if hero.id not in self._portraits.by_key]
        self._more.set_text(f"+{len(self._others)}", "More heroes")
        show_if(self._more, self._others)

    def _new_portrait(self, hero_id: str) -> PortraitButton:
        portrait = PortraitButton(28)
        portrait.clicked.connect(lambda: self._show_hero(hero_id))
        return portrait

    def _fill(self, menu: Menu) -> None:
        for hero in self._others:
            menu.item(hero.name, partial(self._show_hero, hero.id))
