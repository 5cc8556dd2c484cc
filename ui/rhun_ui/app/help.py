"""The rules reference and the shortcut sheet."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextEdit, QWidget

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.table import Table
from rhun_desktop.text.glossary import GLOSSARY, meaning
from rhun_desktop.text.reference import PREFACE, reference
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import hint

Topic = tuple[str, str, str]  # topic, label, text

_LABELS = 135

KEYS_EVERYWHERE = (
    ("Getting around", "Tab, Shift+Tab", "The next or previous control"),
    ("Getting around", "Space", "Press a button, turn a token over to look, or choose a drawn token"),
    ("Getting around", "Arrow keys", "Move within a bag, or change a counter, pips, a number or a tab"),
    ("Getting around", "Esc", "Back to the table, or with one hero out of the field"),
    ("Getting around", "Menu key", "All that can be done with the token in focus"),
)


class Reading(QTextEdit):
    """With a caret, so that a screen reader can go through it line by line."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByKeyboard | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        self.setAccessibleName(name)
        self.setFont(font())
        self.setTabChangesFocus(True)


class LookUp(Dialog):
    """Lines by topic, narrowed as the user types."""

    def __init__(self, parent: QWidget, title: str, preface: str, lines: Iterable[Topic]) -> None:
        super().__init__(parent, title, 720, 600)
        self._lines = list(lines)
        self._search = Field(f"Search: {title}", placeholder="Search")
        self._search.textChanged.connect(self._show)
        self._text = Reading(title)
        self._text.setTabStopDistance(px(_LABELS))
        self.set_body(column(hint(preface), self._search, self._text), scrolls=False)
        self.add_cancel("Close")
        self._show()
        self._search.setFocus()

    def _show(self) -> None:
        c = colours()
        words = searchable(self._search.text()).split()
        tones = {"Book": c.good, "Our ruling": c.alert}
        found = [line for line in self._lines if all(word in searchable(" ".join(line)) for word in words)]
        title = f"font-family: '{font(display=True).family()}'; font-size: {px(18)}px; font-weight: bold"
        hanging = (
            f"white-space: pre-wrap; margin: {px(6)}px 0 0 {px(_LABELS)}px; text-indent: -{px(_LABELS)}px"
        )
        html = ""
        for topic, lines in groupby(found, lambda line: line[0]):
            html += f'<p style="{title}; margin: {px(12)}px 0 0 0">{escape(topic)}</p>'
            for _, label, text in lines:
                style = f"color: {tones.get(label, c.gold)}; font-weight: bold"
                html += (
                    f'<p style="{hanging}"><span style="{style}">{escape(label)} </span>\t{escape(text)}</p>'
                )
        self._text.setHtml(html or "<p>Nothing matches. Try fewer words.</p>")


class RulesReference(LookUp):
    def __init__(self, parent: QWidget, table: Table) -> None:
        glossary = [("Glossary", term, meaning(term)) for term in GLOSSARY]
        super().__init__(parent, "Rules reference", PREFACE, [*glossary, *reference(table.ruleset)])


class ShortcutSheet(LookUp):
    def __init__(self, parent: QWidget, shortcuts: Iterable[Topic]) -> None:
        preface = "On the table, the Hero menu acts on the hero whose row is lit, and names them."
        super().__init__(parent, "Keyboard shortcuts", preface, (*KEYS_EVERYWHERE, *shortcuts))
