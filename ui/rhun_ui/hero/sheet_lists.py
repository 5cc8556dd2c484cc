"""Lists on the sheet that are edited in place, and two of them: Traits and gear."""

from typing import Any, ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Item
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.ids import find_entry
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.actions import EditHero
from rhun_desktop.rules.entries import LISTS
from rhun_desktop.rules.gear import recounting
from rhun_desktop.text import statements as say
from rhun_desktop.text.place import Place
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.sheet.using import fill_giving
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import Check, Filter
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, show_if
from rhun_ui.widgets.text import heading, hint, set_tip
from rhun_ui.widgets.updating import WidgetList


class Section(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._hero_id = ""

    @property
    def hero(self) -> Hero:
        hero = self.controller.table.find(self._hero_id)
        assert hero
        return hero

    def show_hero(self, hero: Hero) -> None:
        self._hero_id = hero.id

    def edit(self, **changes: Any) -> EditHero:
        return EditHero(hero=self._hero_id, **changes)

    def field_for(self, place: Place) -> QWidget | None:
        """The one in which that is written, if it is in this section."""
        return None


class ListRow(Panel):
    """One entry. It sends only what it changes, by the entry's id."""

    def __init__(self, owner: "EditedList", entry_id: str, surface: str = "") -> None:
        super().__init__(surface=surface)
        self.owner = owner
        self.entry_id = entry_id
        self.controller = owner.controller
        self.name = LiveLine(owner.controller, owner.kind.noun.capitalize(), limits.NAME, self.renaming)
        self.name.setMinimumWidth(px(70))
        self.more = MenuButton("", self.fill_menu, small=True, arrow=False)

    @property
    def key(self) -> str:
        return f"{self.owner.hero.id} {self.owner.field} {self.entry_id}"

    @property
    def entry(self) -> Any:
        return find_entry(self.owner.entries, self.entry_id)

    @property
    def _address(self) -> dict[str, Any]:
        return {"hero": self.owner.hero.id, "list": self.owner.field, "entry": self.entry_id}

    def show_entry(self, entry: Any) -> None:
        self.name.show_text(self.key, entry.name)
        self.more.setAccessibleName(f"More for {entry.name}")

    def changing(self, **changes: Any) -> a.Action:
        return a.EditEntry(**self._address, changes=changes)

    def change(self, **changes: Any) -> None:
        self.controller.dispatch(self.changing(**changes))

    def renaming(self, name: str) -> a.Action:
        return self.changing(name=name)

    def fill_menu(self, menu: Menu) -> None:
        place = self.owner.entries.index(self.entry)
        for title, to in (("Move up", place - 1), ("Move down", place + 1)):
            if 0 <= to < len(self.owner.entries):
                offer_item(menu, self.controller, title, a.MoveEntry(**self._address, position=to))
        offer_item(menu, self.controller, "Remove", a.DeleteEntry(**self._address))


class EditedList(Section):
    field: ClassVar[a.SheetList]
    shown_at_first: ClassVar[int] = 20  # the longest lists take a second to build in full

    def __init__(self, controller: Controller, title: str, about: str) -> None:
        super().__init__(controller)
        self.kind = LISTS[self.field]
        rows = column(gap=4)
        self._rows = WidgetList(self.new_row, rows)
        self._empty = hint(about)
        self._add = Button("Add", self.add, "link", about, small=True)
        self._most_shown = self.shown_at_first
        self._all = Button("", self._show_all, "link", small=True)
        self._add.setAccessibleName(f"Add to {title}")
        self._filter = Filter(f"Filter {title}")
        self._filter.textChanged.connect(lambda: self.show_hero(self.hero))
        self.top = row(heading(title), STRETCH, self._add)
        self.setLayout(column(self.top, self._filter, rows, self._all, self._empty, gap=3))

    @property
    def entries(self) -> tuple[Any, ...]:
        return tuple(getattr(self.hero, self.field))

    def new_row(self, entry_id: str) -> ListRow:
        raise NotImplementedError

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        entries = self.entries
        self._filter.offer_for(len(entries))
        found = [each for each in entries if self._is_wanted(each)]
        shown = found[: self._most_shown]
        for line, entry in zip(self._rows.match(each.id for each in shown), shown, strict=True):
            line.show_entry(entry)
        self._all.set_text(f"Show all {len(found)}", f"Show all {len(found)} {self.field}")
        show_if(self._all, len(shown) < len(found))
        show_if(self._empty, not entries)
        self._add.set_enabled(len(entries) < self.kind.most)

    def _is_wanted(self, entry: Any) -> bool:
        """One that is being renamed stays, whatever the filter says."""
        line = self._rows.by_key.get(entry.id)
        words = (getattr(entry, key, "") for key in ("name", "note", "kind", "text"))
        return self._filter.passes(*words) or bool(line and line.isAncestorOf(self.focusWidget() or self))

    def _show_all(self) -> None:
        self._most_shown = self.kind.most
        self.show_hero(self.hero)

    def field_for(self, place: Place) -> QWidget | None:
        if place.field != self.field:
            return None
        self._filter.clear()
        self._show_all()
        return next((line.name for line in self._rows if line.entry_id == place.entry), None)

    def add(self) -> None:
        name = unused_name(f"New {self.kind.noun}", (each.name for each in self.entries), limits.NAME)
        if self.controller.dispatch(a.AddEntry(hero=self.hero.id, list=self.field, entry={"name": name})):
            self._filter.clear()
            self._show_all()
            *_, line = self._rows
            line.name.setFocus()
            line.name.selectAll()
            QTimer.singleShot(30, line, lambda: scroll_to(line))  # once it has been laid out


class _TraitRow(ListRow):
    def __init__(self, owner: EditedList, entry_id: str) -> None:
        super().__init__(owner, entry_id)
        self._redraw = Check("R, for a Redraw", name="Carries an R", about=told(say.TRAIT, say.R_OR_BONUS))
        self._bonus = LiveLine(
            self.controller, "Bonus", limits.NAME, lambda text: self.changing(bonus=text), "or a bonus"
        )
        self._used = Check("Used", name="Used this Scene", about="It has earned its Redraw this Scene.")
        self._redraw.clicked.connect(self._set_redraw)
        self._used.clicked.connect(self._set_used)
        self._noted = hint("Only noted. Count it in Conviction or Composure yourself.")
        marks = row(self._redraw, self._bonus, self._used, gap=8, grow=self._bonus)
        self.setLayout(column(row(self.name, self.more, gap=3, grow=self.name), marks, self._noted, 4, gap=2))

    def show_entry(self, entry: Trait) -> None:
        super().show_entry(entry)
        self._redraw.setChecked(entry.redraw)
        self._used.setChecked(entry.used)
        self._bonus.show_text(self.key, entry.bonus)
        show_if(self._bonus, not entry.redraw)
        show_if(self._used, entry.redraw)
        show_if(self._noted, entry.bonus)

    def _set_redraw(self, on: bool) -> None:
        self.change(redraw=on, bonus="")

    def _set_used(self, on: bool) -> None:
        self.change(used=on)


class TraitList(EditedList):
    field = "traits"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Traits", told(say.TRAIT))

    def new_row(self, entry_id: str) -> ListRow:
        return _TraitRow(self, entry_id)


class _GearRow(ListRow):
    def __init__(self, owner: EditedList, entry_id: str) -> None:
        super().__init__(owner, entry_id)
        self._count = LiveSpin(
            self.controller,
            "How many",
            limits.ITEM_COUNT,
            lambda count: recounting(owner.hero, self.entry, count),
            prefix="×",
        )
        self._count.setFixedWidth(px(78))
        set_tip(self._count, "Type a number, or a change such as -20 or +5.")
        self._note = LiveLine(
            self.controller, "Note on it", limits.REMARK, lambda text: self.changing(note=text)
        )
        self._note.setProperty("bare", True)
        self._note.setFont(font(SMALL))
        self.setLayout(
            column(row(self.name, self._count, self.more, gap=3, grow=self.name), self._note, gap=0)
        )

    def show_entry(self, entry: Item) -> None:
        super().show_entry(entry)
        self._count.show_number(entry.count)
        self._note.show_text(self.key, entry.note)
        self._note.setPlaceholderText("A preparation. Add a note" if entry.preparation else "Add a note")

    def renaming(self, name: str) -> a.Action:
        return self.changing(name=name, prepared_as="")

    def fill_menu(self, menu: Menu) -> None:
        prepared = self.entry.preparation
        mark = menu.item("A preparation", lambda: self.change(preparation=not prepared))
        mark.setCheckable(True)
        mark.setChecked(prepared)
        fill_giving(menu, self.controller, self.owner.hero, self.entry)
        super().fill_menu(menu)


class GearList(EditedList):
    field = "items"

    def __init__(self, controller: Controller) -> None:
        super().__init__(
            controller, "Gear and preparations", "What the hero carries. Each gets a Use button in play."
        )

    def new_row(self, entry_id: str) -> ListRow:
        return _GearRow(self, entry_id)
