"""The editor for all that a table can change: by group, by search, or only what it has changed."""

from functools import partial

from pydantic import ValidationError
from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.faults import explain
from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.house_rules import TOPICS, book_rules, house_rules
from rhun_desktop.model.tokens import RESERVE
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.rules.draft import RulesDraft
from rhun_ui.panels.rules.rows import NOUNS, BookTokenRow, DefinitionRow, HouseRuleRow, RuleEditor, define
from rhun_ui.widgets.controls import Button, Run, Tabs
from rhun_ui.widgets.fields import Check, Field
from rhun_ui.widgets.layout import STRETCH, boxed, clear, column, row, scrolled, show_if
from rhun_ui.widgets.text import heading, hint
from rhun_ui.widgets.updating import skip_if_same

_BOOK_TOKENS, _OWN = "Worth and expiry", "Your own"
_ADDING = "add a new own custom pathways tokens counters"
_GROUPS = (*TOPICS, _BOOK_TOKENS, _OWN)


class HouseRulesDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "House rules", 880, 640)
        self._draft = draft = RulesDraft(controller.table, self)
        self._search = Field("Search the rules", placeholder="Search")
        self._only = Check("Only what this table has changed")
        self._tabs = Tabs("Group of rules", _GROUPS)
        self._rows: dict[str, list[RuleEditor]] = {group: [] for group in _GROUPS}
        for rule in sorted(house_rules().values(), key=lambda rule: not rule.wording.the_books):
            if rule.wording.per != "book token":
                self._rows[rule.wording.topic].append(HouseRuleRow(draft, self._attempt, rule))
        self._rows[_BOOK_TOKENS] = [BookTokenRow(draft, self._attempt, token) for token in RESERVE]
        self._headings = {group: heading(group) for group in _GROUPS}
        self._own = column(gap=5)
        self._nothing = hint()

        adders = (
            Button(f"Add a {noun}…", partial(define, self, draft, field)) for field, noun in NOUNS.items()
        )
        self._adders = boxed(
            column(
                hint("The full game has Pathways, tokens and counters that our excerpts do not."),
                row(*adders, STRETCH),
            )
        )
        listing = column(gap=5)
        for group, rows in self._rows.items():
            for part in (self._headings[group], *rows):
                listing.addWidget(part)
        about = hint(
            "Where your book differs, change it here. What our excerpts leave open starts as our ruling."
        )
        self._area = scrolled(column(self._adders, listing, self._own, self._nothing, STRETCH, gap=5))
        self.finish(
            column(about, row(self._search, self._only, grow=self._search), self._tabs, self._area),
            "Save",
            draft.action,
            scrolls=False,
        )
        reset = self.add_aside(
            "Reset the rules",
            partial(self._attempt, lambda: draft.change(house_rules=book_rules().checked())),
        )
        reset.setToolTip("Your own Pathways, tokens and counters stay.")
        draft.changed.connect(self._refresh)
        for signal in (self._search.textChanged, self._only.toggled, self._tabs.currentChanged):
            signal.connect(self._filter)
        self._tabs.tabBarClicked.connect(self._show_group)
        self._refresh()

    def _attempt(self, change: Run) -> None:
        try:
            change()
        except Refusal as refusal:
            self.complain(refusal.reason)
        except ValidationError as error:
            self.complain(explain(error, None))
        else:
            self.complain("")

    def _refresh(self) -> None:
        table = self._draft.table
        self._list_own([(field, item) for field in NOUNS for item in getattr(table, field)])
        for line in (line for rows in self._rows.values() for line in rows):
            line.refresh()
        self._filter()

    @skip_if_same
    def _list_own(self, defined: list[tuple[str, object]]) -> None:
        clear(self._own)
        self._rows[_OWN] = [DefinitionRow(self._draft, self._attempt, *each) for each in defined]
        for line in self._rows[_OWN]:
            self._own.addWidget(line)

    def _show_group(self) -> None:
        self._search.clear()
        self._only.setChecked(False)

    def _filter(self) -> None:
        """A search, or the view of changes, looks through every group."""
        words = searchable(self._search.text()).split()
        only = self._only.isChecked()
        across = bool(words) or only
        chosen = _GROUPS[self._tabs.currentIndex()]
        found = False
        for group, rows in self._rows.items():
            shown = [
                line
                for line in rows
                if (across or group == chosen)
                and (line.is_changed or not only or line.isAncestorOf(self.focusWidget() or self))
                and all(word in searchable(line.words) for word in words)
            ]
            for line in rows:
                show_if(line, line in shown)
            show_if(self._headings[group], across and shown)
            found |= bool(shown)
        adding = bool(words) and not only and all(word in _ADDING for word in words)
        found |= adding
        show_if(self._adders, adding or (not across and chosen == _OWN))
        self._nothing.setText(
            "Nothing matches." if words else "This table plays by the book and our rulings."
        )
        show_if(self._nothing, across and not found)
