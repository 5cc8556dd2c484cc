"""A hero's abilities on the sheet: each with its kind, cost, bonus and text."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import ABILITY_KINDS, Ability
from rhun_desktop.model.grammar import signed
from rhun_desktop.model.hero import added
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules.actions import EditHero
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.live_text import LiveText
from rhun_ui.hero.sheet_lists import EditedList, ListRow
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.fields import Check, Combo, small
from rhun_ui.widgets.layout import Flow, column, row, show_if
from rhun_ui.widgets.text import Label
from rhun_ui.widgets.token_button import token_icon, token_picture
from rhun_ui.widgets.updating import WidgetList

_HOW_OFTEN = (("Any time", None), ("Once a Scene", "scene"), ("Once a Rest", "rest"), ("Once a Day", "day"))


class _Cost(QWidget):
    def __init__(self, amount: LiveSpin, *label: QWidget) -> None:
        super().__init__()
        self.amount = small(amount, 52)
        amount.setToolTip("At 0 it leaves the cost. A counter’s change may be below 0.")
        self.setLayout(row(*label, amount, 4, gap=4))


class _AbilityRow(ListRow):
    def __init__(self, owner: EditedList, place: int) -> None:
        super().__init__(owner, place, "raised")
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
        self._once = Combo("How often", _HOW_OFTEN)
        self._used = Check("Used", name="Has been used")
        small(self._once, 118)
        self._once.currentIndexChanged.connect(self._set_once)
        self._used.clicked.connect(self._set_used)
        self._add_cost = MenuButton(
            "Add a cost", self._fill_costs, "Reserve that it spends, or a counter that it changes.", True
        )
        costs = Flow(gap=4)
        self._costs = WidgetList(self._new_cost, costs)
        self._text = LiveText(
            controller, "What it does", limits.ABILITY_TEXT, lambda text: self.changing(text=text)
        )
        self._text.setPlaceholderText("What it does, in your own words")
        self._text.grow_with_text(1, 12)
        self._example = Label("Our example, not the book’s.", 11.5, colours().muted)
        top = row(self.name, row(self._kind, kinds, gap=1), self.more, gap=4, grow=self.name)
        terms = Flow(self._add_cost, self._bonus, self._once, self._used, gap=4)
        self.setLayout(column(top, costs, terms, self._text, self._example, gap=4, margin=7))

    @property
    def _ability(self) -> Ability:
        return self.owner.hero.abilities[self.place]

    def _with_bonus(self, bonus: int) -> EditHero:
        return self.changing(bonus=bonus)

    def renaming(self, name: str) -> EditHero:
        return self.changing(name=name, example=False)

    def show_entry(self, entry: Ability) -> None:
        super().show_entry(entry)
        self._kind.show_text(self.key, entry.kind)
        self._text.show_text(self.key, entry.text)
        self._bonus.show_number(entry.bonus)
        self._once.show_value(entry.once_per)
        self._used.setChecked(entry.used)
        show_if(self._used, entry.once_per)
        show_if(self._example, entry.example)
        ruleset = self.controller.table.ruleset
        costs = [(field, key, ruleset) for field in ("spends", "counters") for key in getattr(entry, field)]
        for cost, (field, key, _) in zip(self._costs.match(costs), costs, strict=True):
            cost.amount.show_number(getattr(entry, field)[key])

    def _new_cost(self, cost: tuple[str, str, Ruleset]) -> _Cost:
        field, key, ruleset = cost
        edit = partial(self._costing, field, key)
        if field == "spends":
            token = ruleset.tokens[key]
            amount = LiveSpin(self.controller, f"{token.name} spent", limits.BAG, edit)
            return _Cost(amount, token_picture(token, 20), Label(token.name, SMALL))
        name = ruleset.counters[key]
        amount = LiveSpin(self.controller, f"Change of {name}", limits.COUNTER, edit, least=-limits.COUNTER)
        return _Cost(amount, Label(name, SMALL))

    def _costing(self, field: str, key: str, amount: int) -> EditHero:
        return self.changing(**{field: {**getattr(self._ability, field), key: amount}})

    def _add(self, field: str, key: str, amount: int) -> None:
        self.change(**{field: added(getattr(self._ability, field), key, amount)})

    def _fill_costs(self, menu: Menu) -> None:
        ruleset = self.controller.table.ruleset
        ability = self._ability
        menu.section("Spends")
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

    def _set_once(self) -> None:
        self.change(once_per=self._once.value(), used=False)

    def _set_used(self, used: bool) -> None:
        self.change(used=used)


class AbilityList(EditedList):
    field = "abilities"
    noun = "ability"
    most = limits.ABILITIES

    def __init__(self, controller: Controller) -> None:
        about = "Enter your Keywords, Threadcraft, Invocations and the like. One click then pays for each."
        super().__init__(controller, "Abilities", about)

    def new_row(self, place: int) -> ListRow:
        return _AbilityRow(self, place)
