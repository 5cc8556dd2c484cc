"""The questions that an import can raise: which sheet, which token, and whose rules."""

from functools import partial
from typing import Literal

from pydantic import ValidationError
from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.faults import explain
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import ImportHero
from rhun_desktop.rules.definitions import clashes
from rhun_desktop.rules.differences import rule_differences
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.importing import (
    RowToSettle,
    already_there,
    returning,
    rows_to_settle,
    taking_rules,
)
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import SMALL, px
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.comparison import comparison
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Combo, small
from rhun_ui.widgets.layout import STRETCH, Panel, column, row
from rhun_ui.widgets.text import Label, heading, hint
from rhun_ui.widgets.token_button import token_picture

_SETTLEMENTS = (
    ("Choose…", None),
    ("Use this table’s", "ours"),
    ("Use the file’s, for everyone", "theirs"),
    ("Keep both as separate tokens", "both"),
)
_SIDES = (("Keep this table’s", "ours"), ("Take the file’s", "theirs"))
_CHOICE = 140  # its width
_COLUMNS = ("", "At this table", "In the file")


class TakeRulesDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, source: Table, file: str, came: list[str]
    ) -> None:
        """`came` names the heroes who have just been imported from there."""
        super().__init__(parent, controller, "Other house rules" if came else f"The rules of {file}", 760)
        try:
            after = play(controller.table, taking_rules(controller.table, source)).table
            found = rule_differences(controller.table, after)
            words = "This is what would change." if found else "They are the same as this table’s."
        except (Refusal, ValidationError) as fault:
            found = []
            words = f"They cannot be taken. {fault if isinstance(fault, Refusal) else explain(fault, None)}"
        if came:
            found = found or rule_differences(controller.table, source, definitions=False)
            words = f"Imported: {listed(came)}. That file’s rules differ from this table’s."
        self.set_body(
            column(Label(words, wrap=True), comparison(found, _COLUMNS if found else ()), STRETCH, gap=9)
        )
        keep = self.add_cancel("Keep this table’s rules" if found else "Close")
        if found:
            self.add_button(
                "Take these rules",
                lambda: self.play(taking_rules(controller.table, source)),
                primary=not came,
            )
        if came:
            keep.setFocus()


class ImportDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, action: ImportHero, source: Table) -> None:
        super().__init__(parent, controller, f"Import {action.sheet.name}", 760)
        self._choices: dict[str, Combo] = {}
        self._sides: dict[str, Combo] = {}
        table = controller.table
        body = column(gap=9)
        present = already_there(table, action.sheet)
        self._action = action = returning(table, action) if present else action
        if present:
            self._compare(body, present.name, rows_to_settle(table, controller.document.journal, action))
        for ours, theirs in clashes(table, action):
            choice = self._choices[theirs.id] = Combo(f"Which {ours.name}", _SETTLEMENTS)
            title = Label(f"The file defines {ours.name} differently", bold=True, wrap=True)
            body.addLayout(
                column(
                    6,
                    title,
                    row(
                        _definition(table.ruleset, "At this table", ours),
                        _definition(table.ruleset, "In the file", theirs),
                    ),
                    choice,
                )
            )
        if differing := rule_differences(table, source, definitions=False):
            body.addWidget(Label("The hero was played under other house rules", bold=True, wrap=True))
            body.addLayout(comparison(differing, _COLUMNS))
        body.addWidget(
            hint("The table keeps its own clock, house rules and journal. The file’s diary stays in it.")
        )
        body.addStretch(1)
        self.set_body(body)
        self.add_cancel()
        if present:
            self.add_button("Keep both, as a second hero", lambda: self._import("keep_both"))
        self.add_button(
            "Bring back" if present else "Import",
            lambda: self._import("merge" if present else None),
            primary=True,
        )

    def _compare(self, body: QVBoxLayout, name: str, rows: list[RowToSettle]) -> None:
        asked = [each for each in rows if not each.side]
        verdict = (
            "Each change was made on one side only, and is kept." if rows else "The two sheets are the same."
        )
        if asked:
            verdict = "Choose what stays where both sides may have changed."
        body.addWidget(Label(f"{name} is already at the table. {verdict}", wrap=True))
        if asked:
            body.addWidget(Panel(self._questions(asked), "alert"))
        for side, title in (
            ("theirs", "Changed in the file, and taken"),
            ("ours", "Changed at this table, and kept"),
        ):
            if found := [difference for each in rows if each.side == side for difference in each.found]:
                top = Label(title, 16, bold=True, display=True)
                lines = comparison(found, _COLUMNS)
                lines.setColumnMinimumWidth(3, px(_CHOICE + 14) if asked else 0)  # in line with the questions
                body.addWidget(Panel(column(top, lines, margin=9), "raised"))

    def _questions(self, asked: list[RowToSettle]) -> QLayout:
        lines = comparison([difference for each in asked for difference in each.found], _COLUMNS)
        line = 1
        for each in (each for each in asked if each.found):
            options = (*_SIDES, (each.keeping_both, "both")) if each.keeping_both else _SIDES
            what = "The bag" if each.row == "bag" else each.found[0].what
            self._sides[each.row] = small(Combo(f"Which stays: {what}", options, options[-1][1]), _CHOICE)
            lines.addWidget(self._sides[each.row], line, 3, len(each.found), 1)
            line += len(each.found)
        top = row(Label("To choose", 16, bold=True, display=True), STRETCH)
        for text, side in _SIDES if len(self._sides) > 2 else ():
            top.addWidget(Button(f"{text} in all", partial(self._choose_all, side), small=True))
        return column(top, lines, margin=9)

    def _choose_all(self, side: str) -> None:
        for choice in self._sides.values():
            choice.show_value(side)

    def _import(self, if_present: Literal["merge", "keep_both"] | None) -> None:
        for choice in self._choices.values():
            if not choice.value():
                choice.setFocus()
                raise Refusal("First choose from the list above what becomes of each token that differs.")
        chosen = {token: choice.value() for token, choice in self._choices.items()}
        action = self._action.model_copy(update={"if_present": if_present, "clashes": chosen})
        # Keeping a token apart may set the sheets apart in a row that was not asked about.
        rows = rows_to_settle(self.controller.table, self.controller.document.journal, action)
        answers = {
            each.row: self._sides[each.row].value() if each.row in self._sides else each.side or "theirs"
            for each in rows
        }
        self.play(action.model_copy(update={"rows": answers}))


def _definition(ruleset: Ruleset, title: str, custom: CustomToken) -> QLayout:
    token = custom.as_token()
    back = [] if token.back_worth is None else [f"Its back is worth {token.back_worth}."]
    facts = Label(
        " ".join(filter(None, [f"{token.name}.", *token_facts(ruleset, token), *back])), SMALL, wrap=True
    )
    return column(heading(title), row(token_picture(token, 40), facts, grow=facts), STRETCH)
