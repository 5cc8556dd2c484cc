"""The rows of the rules editor: a house rule, one of the book's tokens, or the table's own definition."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.custom import CustomCounter, CustomPathway, CustomToken, TokenChange
from rhun_desktop.model.fields import slug, unused_id
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.house_rules import HouseRule, book_rules
from rhun_desktop.model.tokens import POTENTIAL, Catalogue, Token
from rhun_desktop.model.words import SENSES, TRAININGS
from rhun_desktop.rules.differences import token_terms
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.panels.rules.draft import RulesDraft
from rhun_ui.panels.rules.token_dialogs import BookTokenDialog, CustomTokenDialog
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field, Spin, small
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, clear, column, row, show_if
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.token_button import token_picture
from rhun_ui.widgets.updating import skip_if_same

Attempt = Callable[[Run], None]  # runs a change, and shows why if it is refused


class RuleEditor(Panel):
    """`words` is what a search looks through."""

    def __init__(self, draft: RulesDraft, attempt: Attempt, title: str, about: str = "") -> None:
        super().__init__(surface="raised")
        self.draft, self.attempt, self.title = draft, attempt, title
        self.words = f"{title} {about}"
        self.is_changed = False
        self._about = hint(about)
        self._usual = Label("", SMALL, colours().gold, wrap=True)
        self._back = Button("", lambda: attempt(self.go_back), "link", small=True)
        self._change = boxed(row(self._usual, self._back, grow=self._usual))
        self._text = column(Label(title, bold=True, wrap=True), self._about, gap=1)

    def lay_out(
        self, *controls: QWidget, below: QLayout | None = None, picture: QWidget | None = None
    ) -> None:
        top = row(*filter(None, [picture]), self._text, *controls, gap=9, grow=self._text)
        self.setLayout(column(top, *([] if below is None else [below]), self._change, gap=4, margin=8))

    def mark(self, changed: bool, usual: str, the_books: bool) -> None:
        self.is_changed = changed
        self._usual.setText(f"This table’s change. {'The book' if the_books else 'Our default'}: {usual}")
        back = "Back to the book" if the_books else "Back to the default"
        self._back.set_text(back, f"{back}: {self.title}")
        show_if(self._change, changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        raise NotImplementedError


class HouseRuleRow(RuleEditor):
    def __init__(self, draft: RulesDraft, attempt: Attempt, rule: HouseRule) -> None:
        wording = rule.wording
        about = f"The book: {wording.book}"
        if wording.left_open:
            about += f" Left open: {wording.left_open}"
        super().__init__(draft, attempt, wording.title, about)
        self.words += " ".join(("", *(wording.choices or ())))
        self._rule = rule
        self._controls: dict[str, Combo | Spin] = {}

        self._unset: Check | None = None
        least, most = rule.bounds or (0, 0)
        if wording.per:
            self._each = Flow(gap=5)
            for each in TRAININGS if wording.per == "training" else ():
                self._add(each, Spin(f"{self.title}: {each.title()}", 0, most, least, f"{each.title()}: "))
            self.lay_out(below=self._each)
            return
        control = (
            Combo(self.title, zip(wording.choices, (False, True), strict=True))
            if wording.choices
            else Spin(self.title, 0, most, least)
        )
        self._listen("", control)
        if wording.unset:
            self._unset = Check(wording.unset, name=f"{self.title}: {wording.unset}")
            self._unset.clicked.connect(lambda: attempt(self._read))
        controls = boxed(row(*filter(None, [self._unset]), control, grow=control))
        controls.setFixedWidth(px(260))
        self.lay_out(controls)

    def refresh(self) -> None:
        table = self.draft.table
        rule = self._rule
        value = getattr(table.house_rules, rule.key)
        usual = getattr(book_rules(), rule.key)
        if rule.wording.per == "token":
            self._list_tokens(table.ruleset.tokens)
        for key, control in self._controls.items():
            shown = value.get(key) if key else value
            if self._unset:
                self._unset.setChecked(value is None)
                control.setEnabled(value is not None)
                shown = (usual or 0) if value is None else value
            (control.show_value if isinstance(control, Combo) else control.show_number)(shown)
        self.mark(value != usual, rule.setting(book_rules(), table.tokens), rule.wording.the_books)

    def go_back(self) -> None:
        self.draft.set_rule(self._rule.key, getattr(book_rules(), self._rule.key))

    @skip_if_same
    def _list_tokens(self, tokens: Catalogue) -> None:
        self._controls = {}
        clear(self._each)
        kinds = [
            tokens[POTENTIAL],
            *(each for each in tokens.values() if not each.reserve and each.id != POTENTIAL),
        ]
        for token in (each for each in tokens.values() if each.reserve):
            if self._rule.bounds:
                self._add(
                    token.id, Spin(f"Most {token.name}", 0, self._rule.bounds[1], unset="No limit"), token
                )
            elif len(kinds) > 1:
                self._add(
                    token.id, Combo(f"{token.name} takes", ((each.name, each.id) for each in kinds)), token
                )

    def _add(self, key: str, control: Combo | Spin, token: Token | None = None) -> None:
        self._listen(key, control)
        if token:
            name = Label(clipped(token.name, 12), SMALL)
            name.setFixedWidth(px(72))
            self._each.addWidget(boxed(row(token_picture(token, 20), name, small(control, 88), 8, gap=4)))
        else:
            self._each.addWidget(control)

    def _listen(self, key: str, control: Combo | Spin) -> None:
        self._controls[key] = control
        signal = control.currentIndexChanged if isinstance(control, Combo) else control.valueChanged
        signal.connect(lambda: self.attempt(self._read))

    def _read(self) -> None:
        values = {
            key: each.value() if isinstance(each, Combo) else each.number()
            for key, each in self._controls.items()
        }
        given = (
            {key: value for key, value in values.items() if value is not None}
            if self._rule.wording.per
            else values[""]
        )
        self.draft.set_rule(self._rule.key, None if self._unset and self._unset.isChecked() else given)


class BookTokenRow(RuleEditor):
    def __init__(self, draft: RulesDraft, attempt: Attempt, book: Token) -> None:
        super().__init__(draft, attempt, book.name)
        self._book = book
        change = Button(
            "Change…", lambda: BookTokenDialog(self.window(), draft.table, book, self._put).open()
        )
        change.setAccessibleName(f"Change {book.name}")
        self.lay_out(change, picture=token_picture(book, 34))

    def refresh(self) -> None:
        ruleset = self.draft.table.ruleset
        book = self._book
        token = ruleset.tokens[book.id]
        self._about.setText(token_terms(ruleset, token))
        self.words = f"{book.name} {book.kind} token expiry Pathways {self._about.text()}"
        self.mark(bool(token.changed), token_terms(ruleset, book), the_books=True)

    def go_back(self) -> None:
        self._put(TokenChange())

    def _put(self, change: TokenChange) -> None:
        changes = self.draft.table.house_rules.token_changes | {self._book.id: change}
        self.draft.set_rule(
            "token_changes", {token: each for token, each in changes.items() if each != TokenChange()}
        )


class DefinitionRow(RuleEditor):
    def __init__(self, draft: RulesDraft, attempt: Attempt, field: str, item: Any) -> None:
        token = item.as_token() if isinstance(item, CustomToken) else None
        about = (
            f"{token.kind}. {token_terms(draft.table.ruleset, token)}"
            if token
            else f"A {NOUNS[field]} of this table’s own."
        )
        if token and item.hidden:
            about = f"Hidden from the players. {about}"
        super().__init__(draft, attempt, item.name, about)
        edit = Button("Edit…", lambda: define(self.window(), draft, field, item))
        delete = Button("Delete", partial(attempt, partial(draft.put, field, item.id, None)))
        edit.setAccessibleName(f"Edit {item.name}")
        delete.setAccessibleName(f"Delete {item.name}")
        self.lay_out(edit, delete, picture=token_picture(token, 34) if token else None)
        self._change.hide()
        self.is_changed = True

    def refresh(self) -> None:
        """It is built anew when its definition changes."""


NOUNS = {"custom_pathways": "Pathway", "custom_tokens": "token", "custom_counters": "counter"}


def define(parent: QWidget, draft: RulesDraft, field: str, item: Any = None) -> None:
    """Open the dialog for a new definition, or for this one."""
    if field == "custom_tokens":
        CustomTokenDialog(parent, draft.table, item, lambda token: draft.put(field, token.id, token)).open()
        return
    dialog = Dialog(parent, f"Edit {item.name}" if item else f"A new {NOUNS[field]}", 400)
    name = Field("Name", item.name if item else "", limits.SHORT_NAME, "Name")
    kind = CustomPathway if field == "custom_pathways" else CustomCounter

    def save() -> None:
        taken = (*draft.table.ruleset.pathways, *SENSES) if kind is CustomPathway else draft.table.counters
        made = (
            item.but(name=name.text()).checked()
            if item
            else kind(id=unused_id(slug(name.text()) or NOUNS[field].lower(), taken), name=name.text())
        )
        draft.put(field, made.id, made)

    about = (
        "It can be trained, drawn with, and given to tokens."
        if kind is CustomPathway
        else "It appears on every hero, beside Fatigue and Wear."
    )
    dialog.set_body(column(name, hint(about), STRETCH))
    dialog.add_cancel()
    dialog.add_button("OK", save, primary=True)
    dialog.open()
    name.setFocus()
