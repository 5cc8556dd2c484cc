"""Lists on the sheet, of which one entry at a time opens to be edited, and two of them: Traits and gear."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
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
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.sheet.using import fill_giving
from rhun_ui.widgets.card import Card
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import Check, Filter
from rhun_ui.widgets.focus import scroll_to
from rhun_ui.widgets.layout import STRETCH, Panel, column, fill_grid, grid, row, show_if
from rhun_ui.widgets.text import Label, heading, hint, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same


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
    """One entry, open to be edited. It sends only what it changes, by the entry's id."""

    def __init__(self, owner: "EditedList", entry_id: str) -> None:
        super().__init__(surface="raised")
        self.owner = owner
        self.entry_id = entry_id
        self.controller = owner.controller
        self.name = LiveLine(owner.controller, owner.kind.noun.capitalize(), limits.NAME, self.renaming)
        self.name.setMinimumWidth(px(70))
        self.more = MenuButton("", self.fill_menu, small=True, arrow=False)
        self.done = Button("Done", lambda: owner.open(None), small=True)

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


class EntryCard(Card):
    """One entry, as it is read."""

    def show_entry(self, entry: Any) -> None:
        self.setAccessibleName(f"Edit {entry.name}")


class _EntryLine(EntryCard):
    def __init__(self, words: Callable[[Any], tuple[str, str]]) -> None:
        """`words` gives what stands at the right of an entry, and what under it."""
        super().__init__()
        self._words = words
        self.setProperty("flat", True)
        self._name = Label("", 15, display=True, wrap=True)
        self._aside, self._under = Label("", SMALL, colours().muted), hint()
        self.setLayout(column(row(self._name, self._aside, grow=self._name), self._under, gap=0, margin=1))

    @skip_if_same
    def show_entry(self, entry: Any) -> None:
        super().show_entry(entry)
        aside, under = self._words(entry)
        self._name.setText(entry.name)
        self._aside.setText(aside)
        self._under.setText(under)
        show_if(self._under, under)
        self.setAccessibleDescription(f"{aside} {under}")


class EditedList(Section):
    field: ClassVar[a.SheetList]
    shown_at_first: ClassVar[int] = 20  # the longest lists take a second to build in full

    def __init__(self, controller: Controller, title: str, about: str) -> None:
        super().__init__(controller)
        self.kind = LISTS[self.field]
        self._open: str | None = None  # an entry's id
        self._hero_shown = ""
        self.grid = grid(gap=2)
        self._rows: WidgetList[tuple[str, bool], ListRow | EntryCard] = WidgetList(self._new_entry)
        self._empty = hint(about)
        self._add = Button("Add", self.add, "link", about, small=True)
        self._most_shown = self.shown_at_first
        self._all = Button("", self._show_all, "link", small=True)
        self._add.setAccessibleName(f"Add to {title}")
        self._filter = Filter(f"Filter {title}")
        self._filter.textChanged.connect(lambda: self.show_hero(self.hero))
        self.top = row(heading(title), STRETCH, self._add)
        self.setLayout(column(self.top, self._filter, self.grid, self._all, self._empty, gap=3))

    @property
    def entries(self) -> tuple[Any, ...]:
        return tuple(getattr(self.hero, self.field))

    def new_row(self, entry_id: str) -> ListRow:
        raise NotImplementedError

    def new_card(self) -> EntryCard:
        raise NotImplementedError

    @property
    def columns(self) -> int:
        return 1

    def open(self, entry_id: str | None) -> QWidget | None:
        """Returns the field of its name, which has the focus. None only closes the one that is open."""
        self.controller.typing.collect()
        closed, self._open = self._open, entry_id
        self.show_hero(self.hero)
        line = self._rows.by_key.get((entry_id, True) if entry_id else (closed or "", False))
        field = line.name if isinstance(line, ListRow) else line
        if line and field:
            field.setFocus()
            QTimer.singleShot(30, line, lambda: scroll_to(line))  # once it has been laid out
        return field

    def _new_entry(self, key: tuple[str, bool]) -> ListRow | EntryCard:
        entry_id, is_open = key
        if is_open:
            return self.new_row(entry_id)
        card = self.new_card()
        card.clicked.connect(lambda: self.open(entry_id))
        return card

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place((list(self._rows), self.columns))

    @skip_if_same
    def _place(self, rows_and_columns: tuple[list[ListRow | EntryCard], int]) -> None:
        """The one that is open has a line to itself."""
        rows, columns = rows_and_columns
        fill_grid(self.grid, [], columns, widen_last=False)
        place = 0
        for each in rows:
            span = columns if isinstance(each, ListRow) else 1
            place += -place % span
            self.grid.addWidget(each, *divmod(place, columns), 1, span)
            each.show()
            place += span

    def show_hero(self, hero: Hero) -> None:
        if hero.id != self._hero_shown:
            self._hero_shown, self._open = hero.id, None
        super().show_hero(hero)
        entries = self.entries
        self._filter.offer_for(len(entries))
        found = [each for each in entries if self._is_wanted(each)]
        shown = found[: self._most_shown]
        lines = self._rows.match((each.id, each.id == self._open) for each in shown)
        self._place((lines, self.columns))
        for line, entry in zip(lines, shown, strict=True):
            line.show_entry(entry)
        self._all.set_text(f"Show all {len(found)}", f"Show all {len(found)} {self.field}")
        show_if(self._all, len(shown) < len(found))
        show_if(self._empty, not entries)
        self._add.set_enabled(len(entries) < self.kind.most)

    def _is_wanted(self, entry: Any) -> bool:
        """The one that is open stays, whatever the filter says."""
        words = (getattr(entry, key, "") for key in ("name", "note", "kind", "text"))
        return self._filter.passes(*words) or entry.id == self._open

    def _show_all(self) -> None:
        self._most_shown = self.kind.most
        self.show_hero(self.hero)

    def field_for(self, place: Place) -> QWidget | None:
        if place.field != self.field:
            return None
        self._filter.clear()
        self._show_all()
        return self.open(place.entry)

    def add(self) -> None:
        name = unused_name(f"New {self.kind.noun}", (each.name for each in self.entries), limits.NAME)
        if self.controller.dispatch(a.AddEntry(hero=self.hero.id, list=self.field, entry={"name": name})):
            self._filter.clear()
            self._show_all()
            if isinstance(field := self.open(self.entries[-1].id), LiveLine):
                field.selectAll()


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
        self.setLayout(
            column(
                row(self.name, self.more, self.done, gap=3, grow=self.name),
                marks,
                self._noted,
                gap=2,
                margin=5,
            )
        )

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

    def new_card(self) -> EntryCard:
        return _EntryLine(
            lambda trait: (("R, used" if trait.used else "R") if trait.redraw else "", trait.bonus)
        )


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
        self._note.setFont(font(SMALL))
        self.setLayout(
            column(
                row(self.name, self.more, self.done, gap=3, grow=self.name),
                row(self._count, self._note, grow=self._note),
                gap=3,
                margin=5,
            )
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
        super().__init__(controller, "Gear", "What the hero carries. Each gets a Use button in play.")

    def new_row(self, entry_id: str) -> ListRow:
        return _GearRow(self, entry_id)

    def new_card(self) -> EntryCard:
        return _EntryLine(_about_item)


def _about_item(item: Item) -> tuple[str, str]:
    parts = ("prepared" if item.preparation else "", "" if item.count == 1 else f"×{item.count}")
    return " ".join(filter(None, parts)), item.note
