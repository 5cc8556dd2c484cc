"""The editor for a table's house rules, custom tokens and custom counters."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLayout, QTabWidget, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.house_rules import TOPICS, HouseRule, HouseRules, Wording, house_rules
from rhun_desktop.model.terms import TRAININGS
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, RESERVE
from rhun_desktop.rules.actions import SetHouseRules
from rhun_ui.art.theme import font, px
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.table.custom import CustomCounters, CustomTokens
from rhun_ui.widgets.fields import Combo, Spin, ignore_wheel
from rhun_ui.widgets.layout import Flow, boxed, clear, column, row, scrolled
from rhun_ui.widgets.text import Elided, Label, heading, hint
from rhun_ui.widgets.token_button import token_picture


class HouseRulesDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "House rules", 860, 620)
        self._read: dict[str, Callable[[], Any]] = {}
        self._rules, self._per_token = column(gap=9, margin=8), column(gap=9, margin=8)
        self._tokens, self._counters = CustomTokens(controller), CustomCounters(controller)
        self._tokens.changed.connect(self._tokens_changed)
        tabs = QTabWidget()
        tabs.tabBar().setAccessibleName("Part of the house rules")
        ignore_wheel(tabs)
        tabs.tabBar().setFont(font())
        tabs.addTab(scrolled(self._rules), "Rules")
        tabs.addTab(scrolled(self._per_token), "Potential and capacity")
        tabs.addTab(scrolled(self._tokens), "Custom tokens")
        tabs.addTab(scrolled(self._counters), "Custom counters")
        for part in (self._tokens, self._counters):
            part.failed.connect(self.complain)
        self._show(controller.table.house_rules)
        self.finish(column(tabs), "Save", self._action, scrolls=False)
        self.add_aside("Reset the rules", lambda: self._show(HouseRules())).setToolTip(
            "Custom tokens and counters stay."
        )

    def _action(self) -> SetHouseRules:
        rules = HouseRules.model_validate({key: read() for key, read in self._read.items()})
        return SetHouseRules(
            house_rules=rules, custom_tokens=self._tokens.tokens, custom_counters=self._counters.counters()
        )

    def _show(self, rules: HouseRules) -> None:
        clear(self._rules)
        self._rules.addWidget(
            hint(
                "Our excerpts of the book leave these open. The defaults are our rulings, not the book’s "
                "rules."
            )
        )
        topic = ""
        for rule in sorted(house_rules().values(), key=lambda rule: TOPICS.index(rule.wording.topic)):
            if rule.wording.per == "token":
                continue
            if rule.wording.topic != topic:
                self._rules.addWidget(heading(topic := rule.wording.topic))
            control, words = self._control(rule, getattr(rules, rule.key)), _words(rule.wording)
            self._rules.addLayout(
                column(words, control) if rule.wording.per else row(words, control, gap=16, grow=words)
            )
        self._rules.addStretch(1)
        self._show_per_token(rules.potential_for, rules.reserve_limit)

    def _control(self, rule: HouseRule, value: Any) -> QWidget:
        key, note, (least, most) = rule.key, rule.wording, rule.bounds or (0, 0)
        if note.per == "training":
            spins = {
                each: Spin(f"{note.title}: {each.title()}", value[each], most, least, f"{each.title()}: ")
                for each in TRAININGS
            }
            self._read[key] = lambda: {training: spin.value() for training, spin in spins.items()}
            return boxed(Flow(*spins.values()))
        control: Combo | Spin
        if note.choices:
            control = Combo(note.title, zip(note.choices, (False, True), strict=True), value)
            self._read[key] = control.value
        else:
            control = spin = Spin(note.title, value or 0, most, least)
            self._read[key] = spin.value
            if note.unset:
                kind = Combo(
                    f"{note.title}: kind", ((note.unset, False), ("A number", True)), value is not None
                )
                kind.currentIndexChanged.connect(lambda: spin.setEnabled(kind.value()))
                spin.setEnabled(value is not None)
                self._read[key] = lambda: spin.value() if kind.value() else None
                both = boxed(row(kind, spin, grow=kind))
                both.setFixedWidth(px(250))
                return both
        control.setFixedWidth(px(250))
        return control

    def _tokens_changed(self) -> None:
        self._show_per_token(self._read["potential_for"](), self._read["reserve_limit"]())

    def _show_per_token(self, potential_for: dict[str, str], reserve_limit: dict[str, int]) -> None:
        clear(self._per_token)
        for note in (rule.wording for rule in house_rules().values() if rule.wording.per == "token"):
            self._per_token.addLayout(_words(note))
        custom = [CustomToken.as_token(token) for token in self._tokens.tokens]
        kinds = [(token.name, token.id) for token in (BUILT_IN[POTENTIAL], *custom) if not token.reserve]
        takes: dict[str, Combo] = {}
        most: dict[str, Spin] = {}
        grid = QGridLayout()
        grid.setSpacing(px(4))
        for place, title in enumerate(("Token", "A Gain takes", "Most that a hero may hold")):
            grid.addWidget(heading(title), 0, place)
            grid.setColumnStretch(place, 1)
        for line, token in enumerate((token for token in (*RESERVE, *custom) if token.reserve), 1):
            takes[token.id] = Combo(f"{token.name} takes", kinds, potential_for.get(token.id))
            most[token.id] = Spin(
                f"Most {token.name}", reserve_limit.get(token.id, -1), limits.BAG, unset="No limit"
            )
            name = Elided(token.name)
            grid.addLayout(row(token_picture(token, 24), name, grow=name), line, 0)
            grid.addWidget(takes[token.id], line, 1)
            grid.addWidget(most[token.id], line, 2)
        self._per_token.addLayout(grid)
        self._per_token.addStretch(1)
        self._read["potential_for"] = lambda: {token: combo.value() for token, combo in takes.items()}
        self._read["reserve_limit"] = lambda: {
            token: spin.value() for token, spin in most.items() if spin.value() >= 0
        }


def _words(note: Wording) -> QLayout:
    return column(
        Label(note.title, bold=True, wrap=True),
        hint(f"The book: {note.book} Left open: {note.left_open}"),
        gap=1,
    )
