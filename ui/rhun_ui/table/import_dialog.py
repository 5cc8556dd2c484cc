"""The questions that an import can raise: which sheet, which token, and whose rules."""

from typing import Literal

from pydantic import ValidationError
from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.faults import explain
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import ImportHero
from rhun_desktop.rules.definitions import clashes
from rhun_desktop.rules.differences import rule_differences
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.importing import (
    already_there,
    taking_rules,
    with_only,
)
from rhun_desktop.sharing.meeting import kinship, met, passed_over, with_hero
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import SMALL
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.comparison import comparison
from rhun_ui.table.merge_dialog import Preview
from rhun_ui.widgets.fields import Combo
from rhun_ui.widgets.layout import STRETCH, column, row
from rhun_ui.widgets.text import Label, heading, hint
from rhun_ui.widgets.token_button import token_picture

_SETTLEMENTS = (
    ("Choose…", None),
    ("Use this table’s", "ours"),
    ("Use the file’s, for everyone", "theirs"),
    ("Keep both as separate tokens", "both"),
)
_AGAIN = "The table has seen all of this file before. Where it still differs, tick what you want after all."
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
    def __init__(self, parent: QWidget, controller: Controller, action: ImportHero, source: Copy) -> None:
        super().__init__(parent, controller, f"Import {action.sheet.name}", 760)
        self._choices: dict[str, Combo] = {}
        self._source = source
        table = controller.table
        body = column(gap=9)
        present = already_there(table, action.sheet)
        self._is_host = kinship(controller.document.copy(), source) == "host"
        self._action = action = with_only(action, action.sheet.tokens_named()) if present else action
        self._preview: Preview | None = None
        self._is_again = False
        if present:
            try:
                here, both = controller.document.copy(), self._merged({})
                again = passed_over(here, both, source, action.sheet)
                self._is_again = bool(again)
                said = f"{present.name} is here already. This is what the file would change."
                body.addWidget(Label(_AGAIN if again else said, wrap=True))
                self._preview = Preview(here, again or both, may_leave_out=True, ticked=not again)
                body.addWidget(self._preview)
            except Refusal as refusal:
                body.addWidget(Label(refusal.reason, wrap=True))
        for ours, theirs in () if self._is_host else clashes(table, action):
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
        if not self._is_host and (differing := rule_differences(table, source.table, definitions=False)):
            body.addWidget(Label("The hero was played under other house rules", bold=True, wrap=True))
            body.addLayout(comparison(differing, _COLUMNS))
        about = "The table keeps its own clock, house rules and journal. The file’s diary stays in it."
        if self._is_host:
            about = "The clock and the rules follow the table’s. Your own pages and diary stay."
        body.addWidget(hint(about))
        body.addStretch(1)
        self.set_body(body)
        self.add_cancel()
        if present:
            self.add_button("Keep both, as a second hero", lambda: self._seat("keep_both"))
            self.add_button(
                "Update my hero" if self._is_host else "Bring back",
                lambda: self._bring_back(present.id),
                primary=True,
            )
        else:
            self.add_button("Import", self._seat, primary=True)

    def _clashes(self) -> dict[str, str]:
        for choice in self._choices.values():
            if not choice.value():
                choice.setFocus()
                raise Refusal("First choose from the list above what becomes of each token that differs.")
        return {token: choice.value() for token, choice in self._choices.items()}

    def _merged(self, clashes: dict[str, str]) -> Copy:
        ours = self.controller.document.copy()
        return (
            met(ours, self._source)
            if self._is_host
            else with_hero(ours, self._source, self._action.sheet, clashes)
        )

    def _bring_back(self, hero_id: str) -> None:
        ours, both = self.controller.document.copy(), self._merged(self._clashes())
        again = passed_over(ours, both, self._source, self._action.sheet) if self._is_again else None
        self.controller.bring_back(again or both, hero_id, self._preview.left_out if self._preview else ())

    def _seat(self, if_present: Literal["keep_both"] | None = None) -> None:
        self.play(self._action.model_copy(update={"if_present": if_present, "clashes": self._clashes()}))
        if not if_present:
            self.controller.document.adopt(self._source, self._action.sheet.id)


def _definition(ruleset: Ruleset, title: str, custom: CustomToken) -> QLayout:
    token = custom.as_token()
    back = [] if token.back_worth is None else [f"Its back is worth {token.back_worth}."]
    facts = Label(
        " ".join(filter(None, [f"{token.name}.", *token_facts(ruleset, token), *back])), SMALL, wrap=True
    )
    return column(heading(title), row(token_picture(token, 40), facts, grow=facts), STRETCH)
