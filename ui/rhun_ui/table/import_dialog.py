"""Importing a hero who is already at the table, or whose custom tokens differ from ours."""

from typing import Literal

from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules.actions import ImportHero
from rhun_desktop.rules.travel import already_there, clashes, what_differs
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import SMALL
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.comparison import comparison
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


class ImportDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller, action: ImportHero) -> None:
        super().__init__(parent, controller, f"Import {action.sheet.name}", 600)
        self._action = action
        self._choices: dict[str, Combo] = {}
        table, body = controller.table, column(gap=9)
        if present := already_there(table, action.sheet):
            found = what_differs(table, present, action)
            verdict = "This is what differs." if found else "The two sheets are the same."
            body.addWidget(Label(f"{present.name} is already at the table. {verdict}", wrap=True))
            body.addLayout(comparison(found, ("What", "At this table", "In the file") if found else ()))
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
        body.addWidget(hint("The table keeps its own clock and house rules."))
        body.addStretch(1)
        self.set_body(body)
        self.add_cancel()
        if present:
            self.add_button("Keep both", lambda: self._import("keep_both"))
        self.add_button(
            "Replace" if present else "Import",
            lambda: self._import("replace" if present else None),
            primary=True,
        )

    def _import(self, if_present: Literal["replace", "keep_both"] | None) -> None:
        for choice in self._choices.values():
            if not choice.value():
                choice.setFocus()
                raise Refusal("First choose from the list above what becomes of each token that differs.")
        chosen = {token: choice.value() for token, choice in self._choices.items()}
        self.play(self._action.model_copy(update={"if_present": if_present, "clashes": chosen}))


def _definition(ruleset: Ruleset, title: str, custom: CustomToken) -> QLayout:
    token = custom.as_token()
    back = [] if token.back_worth is None else [f"Its back is worth {token.back_worth}."]
    facts = Label(
        " ".join(filter(None, [f"{token.name}.", *token_facts(ruleset, token), *back])), SMALL, wrap=True
    )
    return column(heading(title), row(token_picture(token, 40), facts, grow=facts), STRETCH)
