"""A hero's abilities on the sheet: each with its kind, cost, bonus and text."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import ABILITY_KINDS, Ability
from rhun_desktop.model.grammar import clipped, listed, signed
from rhun_desktop.model.hero import added
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.words import FAMILIES
from rhun_desktop.rules.actions import Action
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.live_text import LiveText
from rhun_ui.hero.ability_card import AbilityCard
from rhun_ui.hero.copy_abilities import CopyAbilitiesDialog
from rhun_ui.hero.sheet_lists import EditedList, EntryCard, ListRow
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import Check, Combo, small
from rhun_ui.widgets.layout import Flow, boxed, column, row, show_only
from rhun_ui.widgets.text import Label
from rhun_ui.widgets.token_button import token_icon, token_picture
from rhun_ui.widgets.updating import WidgetList

_HOW_OFTEN = (("a Scene", "scene"), ("a Rest", "rest"), ("a Day", "day"), ("No limit", None))

_COSTS = ("spends", "spends_any", "counters")


class _Cost(QWidget):
    def __init__(self, amount: LiveSpin, *label: QWidget) -> None:
        super().__init__()
        self.amount = small(amount, 52)
        amount.setToolTip("At 0 it leaves the cost. A counter’s change may be below 0.")
        self.setLayout(row(*label, amount, 4, gap=4))


class _AbilityRow(ListRow):
    def __init__(self, owner: EditedList, entry_id: str) -> None:
        super().__init__(owner, entry_id)
        controller = self.controller
        self.name.setFont(font(bold=True))
        self._kind = LiveLine(controller, "Kind", limits.NAME, lambda kind: self.changing(kind=kind), "Kind")
        self._kind.setFixedWidth(px(92))
        kinds = MenuButton("", self._fill_kinds, "The kinds that the book names.", True)
        kinds.setAccessibleName("The book’s kinds")
        self._bonus = LiveSpin(
            controller,
            "Bonus Versatility",
            limits.BONUS,
            self._with_bonus,
            least=-limits.BONUS,
            prefix="Bonus ",
        )
        small(self._bonus, 88)
        self._uses = small(
            LiveSpin(controller, "Uses", limits.ABILITY_USES, self._with_uses, least=1, prefix="Uses "), 76
        )
        self._once = small(Combo("How often", _HOW_OFTEN), 84)
        self._left = small(
            LiveSpin(controller, "Uses left", limits.ABILITY_USES, self._with_left, prefix="Left "), 72
        )
        self._pathways = MenuButton("Pathways", self._fill_pathways, "It works only with these.", True)
        self._passive = Check("Always on", about=told(say.ALWAYS_ON))
        self._once.currentIndexChanged.connect(self._set_once)
        self._passive.clicked.connect(lambda on: self.change(passive=on))
        self._add_term = MenuButton(
            "Add a term", self._fill_terms, "A bonus, a limit or a Pathway.", True, arrow=False
        )
        self._add_cost = MenuButton(
            "Add a cost",
            self._fill_costs,
            "Reserve that it spends, or a counter that it changes.",
            True,
            arrow=False,
        )
        for adder in (self._add_cost, self._add_term):
            adder.set_kind("link")
        costs = Flow(gap=4)
        self._costs = WidgetList(self._new_cost, costs)
        self._text = LiveText(
            controller, "What it does", limits.ABILITY_TEXT, lambda text: self.changing(text=text)
        )
        self._text.setPlaceholderText("What it does, in your own words")
        self._text.grow_with_text(1, 12)
        self._example = Label("Our example, not the book’s.", 11.5, colours().muted)
        top = row(self.name, row(self._kind, kinds, gap=1), self.more, self.done, gap=4, grow=self.name)
        self._limit = boxed(row(self._uses, self._once, self._left, gap=3))
        terms = Flow(
            self._bonus, self._passive, self._pathways, self._limit, self._add_cost, self._add_term, gap=4
        )
        self.setLayout(column(top, costs, terms, self._text, self._example, gap=4, margin=7))

    @property
    def _ability(self) -> Ability:
        return cast(Ability, self.entry)

    def _with_bonus(self, bonus: int) -> Action:
        return self.changing(bonus=bonus)

    def _with_uses(self, uses: int) -> Action:
        return self._counting(uses, self._ability.uses - self._ability.uses_left)

    def _with_left(self, left: int) -> Action:
        return self._counting(self._ability.uses, max(0, self._ability.uses - left))

    def _counting(self, uses: int, spent: int) -> Action:
        return self.changing(uses=uses, uses_spent=min(uses, spent))

    def renaming(self, name: str) -> Action:
        return self.changing(name=name, example=False)

    def show_entry(self, entry: Ability) -> None:
        super().show_entry(entry)
        self._kind.show_text(self.key, entry.kind)
        self._text.show_text(self.key, entry.text)
        self._bonus.show_number(entry.bonus)
        self._once.show_value(entry.once_per)
        self._uses.show_number(entry.uses)
        self._left.show_number(entry.uses_left)
        self._passive.setChecked(entry.passive)
        ruleset = self.controller.table.ruleset
        pathways = f"With {listed(map(ruleset.name_of, entry.pathways), 'or')}"
        self._pathways.set_text(clipped(pathways, 34), pathways)
        show_only(
            {
                self._bonus: entry.bonus or self._bonus.hasFocus(),
                self._limit: entry.once_per,
                self._left: entry.uses_left < entry.uses or self._left.hasFocus(),
                self._passive: entry.passive,
                self._pathways: entry.pathways,
                self._add_cost: not entry.passive,
                self._example: entry.example,
            }
        )
        costs = [(field, key, ruleset) for field in _COSTS for key in getattr(entry, field)]
        for cost, (field, key, _) in zip(self._costs.match(costs), costs, strict=True):
            cost.amount.show_number(getattr(entry, field)[key])

    def _new_cost(self, cost: tuple[str, str, Ruleset]) -> _Cost:
        field, key, ruleset = cost
        edit = partial(self._costing, field, key)
        if field == "spends":
            token = ruleset.tokens[key]
            amount = LiveSpin(self.controller, f"{token.name} spent", limits.BAG, edit)
            return _Cost(amount, token_picture(token, 20), Label(token.name, SMALL))
        if field == "spends_any":
            amount = LiveSpin(self.controller, f"Any {key.title()} spent", limits.BAG, edit)
            return _Cost(amount, Label(f"Any {key.title()}", SMALL))
        name = ruleset.counters[key]
        amount = LiveSpin(self.controller, f"Change of {name}", limits.COUNTER, edit, least=-limits.COUNTER)
        return _Cost(amount, Label(name, SMALL))

    def _costing(self, field: str, key: str, amount: int) -> Action:
        return self.changing(**{field: {**getattr(self._ability, field), key: amount}})

    def _add(self, field: str, key: str, amount: int) -> None:
        self.change(**{field: added(getattr(self._ability, field), key, amount)})

    def _fill_costs(self, menu: Menu) -> None:
        ruleset = self.controller.table.ruleset
        ability = self._ability
        menu.section("Spends")
        for family in FAMILIES:
            menu.item(f"Any {family.title()}", partial(self._add, "spends_any", family, 1))
        for token in ruleset.reserve:
            room = token.id in ability.spends or len(ability.spends) < limits.ABILITY_COSTS
            menu.item(
                token.name, partial(self._add, "spends", token.id, 1), icon=token_icon(token), enabled=room
            )
        for title, amount in (("Adds", 1), ("Recovers", -1)):
            menu.section(title)
            for counter, name in ruleset.counters.items():
                room = counter in ability.counters or len(ability.counters) < limits.ABILITY_COSTS
                menu.item(
                    f"{name} {signed(amount)}", partial(self._add, "counters", counter, amount), enabled=room
                )

    def _fill_kinds(self, menu: Menu) -> None:
        for kind in ABILITY_KINDS:
            menu.item(kind, partial(self.change, kind=kind))

    def _fill_terms(self, menu: Menu) -> None:
        ability = self._ability
        if not ability.bonus:
            menu.item("A bonus to Versatility", partial(self.change, bonus=1), told(say.BONUS))
        if not ability.once_per and not ability.passive:
            menu.item("A limit on its uses", partial(self.change, once_per="scene"))
            if not any(getattr(ability, field) for field in _COSTS):
                menu.item(
                    "Always on",
                    partial(self.change, passive=True, bonus=ability.bonus or 1),
                    told(say.ALWAYS_ON),
                )
        menu.section("Only with")
        self._fill_pathways(menu)

    def _fill_pathways(self, menu: Menu) -> None:
        chosen = self._ability.pathways
        for pathway, name in self.controller.table.ruleset.pathways.items():
            item = menu.item(name, partial(self.change, pathways=tuple({*chosen} ^ {pathway})))
            item.setCheckable(True)
            item.setChecked(pathway in chosen)

    def _set_once(self) -> None:
        period = self._once.value()
        self.change(once_per=period, uses_spent=0, uses=self._ability.uses if period else 1)


class AbilityList(EditedList):
    field = "abilities"
    shown_at_first = 12

    def __init__(self, controller: Controller) -> None:
        about = "Enter your Keywords, Threadcraft, Invocations and the like. One click then pays for each."
        super().__init__(controller, "Abilities", about)
        copy = Button("Copy…", self._copy, "link", "From another hero, or from any Rhun file.", small=True)
        copy.setAccessibleName("Copy abilities…")
        self.top.insertWidget(2, copy)
        self.grid.setSpacing(px(6))

    def _copy(self) -> None:
        CopyAbilitiesDialog(self, self.controller, self.hero).open()

    def new_row(self, entry_id: str) -> ListRow:
        return _AbilityRow(self, entry_id)

    def new_card(self) -> EntryCard:
        return AbilityCard(self.controller)

    @property
    def columns(self) -> int:
        return max(1, min(4, self.width() // px(196)))
