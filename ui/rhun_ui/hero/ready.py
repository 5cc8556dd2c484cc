"""The gear and preparations that a hero has ready in play."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.abilities import Item
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import hero_at
from rhun_ui.art.theme import colours
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.sheet.using import fill_giving, may_be_kept, using_up
from rhun_ui.present.offer import Offer
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column, row, show_only
from rhun_ui.widgets.text import Elided, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class _Line(QWidget):
    def __init__(self, controller: Controller, hero_id: str) -> None:
        super().__init__()
        self._controller = controller
        self._hero_id = hero_id
        self._name = Elided()
        self._more = MenuButton("Use…", self._fill, small=True, arrow=False)
        self._use = ActionButton(controller, small=True)
        self.setLayout(row(self._name, self._more, self._use, gap=3, grow=self._name))

    @property
    def _hero(self) -> Hero:
        return hero_at(self._controller.table, self._hero_id)

    @skip_if_same
    def show_item(self, item: Item) -> None:
        c = colours()
        self._item = item
        self._name.setText(item.name)
        self._name.set_colour((c.gold if item.preparation else c.text) if item.count else c.muted)
        set_tip(
            self._name,
            "A preparation." if item.preparation else "",
            item.note or item.prepared_as,
            title=item.name,
        )
        is_single = may_be_kept(item)
        if is_single:
            self._more.set_text("Use…", f"Use {item.name}")
        else:
            self._more.set_text(f"×{item.count}", f"{item.name}, {item.count} left")
        self._more.set_kind("" if is_single else "quiet")
        self._use.set_text("Use up" if item.count == 1 else "Use", f"Use {item.name}")
        self._use.show_offer(Offer((using_up(self._hero, item),), "One fewer."))
        show_only({self._use: item.count and not is_single, self._more: item.count != 1 or is_single})

    def _fill(self, menu: Menu) -> None:
        from rhun_ui.panels.sheet.dialogs import AmountDialog

        controller, hero = self._controller, self._hero
        item = self._item
        if item.count:
            keeping = a.UseItem(hero=hero.id, item=item.id, keep=True)
            offer_item(menu, controller, "Use it, and keep it", keeping)
        if item.count == 1:
            offer_item(menu, controller, "Use it up", using_up(hero, item))
        menu.item("Change the amount…", lambda: AmountDialog(self, controller, hero, item).open())
        fill_giving(menu, controller, hero, item)
        if not item.count:
            deleting = a.DeleteEntry(hero=hero.id, list="items", entry=item.id)
            offer_item(menu, controller, "Take it off the sheet", deleting)


class ReadyList(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._hero: Hero | None = None
        self._filter = Filter("Filter the gear")
        self._filter.textChanged.connect(self._refresh)
        lines = column(gap=3)
        self._lines: WidgetList[tuple[str, str], _Line] = WidgetList(
            lambda key: _Line(controller, key[0]), lines
        )
        self.setLayout(column(self._filter, lines, gap=3))

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        self._filter.offer_for(len(hero.items))
        self._refresh()

    def _refresh(self) -> None:
        if hero := self._hero:
            items = [each for each in hero.items if self._filter.passes(each.name, each.note)]
            for line, item in zip(
                self._lines.match((hero.id, each.id) for each in items), items, strict=True
            ):
                line.show_item(item)
