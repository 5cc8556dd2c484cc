"""An ability as a card on the Sheet. It is as tall as its words."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.rules.differences import ability_terms
from rhun_ui.art.abilities import ability_look
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.hero.sheet_lists import EntryCard
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_only
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_PICTURE = 40


class AbilityCard(EntryCard):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ground = DARK.raised
        self._picture = QLabel()
        self._name = Label("", 16, DARK.text, bold=True, display=True, wrap=True)
        self._kind = Label("", SMALL, "#d6d0c2", wrap=True)
        self._terms = Label("", SMALL + 0.5, colours().gold, bold=True, wrap=True)
        self._text = Label("", 14, display=True, wrap=True)
        self._example = hint("Our example, not the book’s.")
        names = column(STRETCH, self._name, self._kind, STRETCH, gap=0)
        self._head = boxed(row(self._picture, names, gap=7, margin=7, grow=names))
        self._head.setMinimumHeight(px(_PICTURE + 14))
        body = column(self._terms, self._text, STRETCH, self._example, gap=5, margin=8)
        self.setLayout(column(self._head, body, gap=0, grow=body))
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)

    def show_entry(self, entry: Ability) -> None:
        self._show((self._controller.table.ruleset, entry))

    @skip_if_same
    def _show(self, rules_and_ability: tuple[Ruleset, Ability]) -> None:
        ruleset, ability = rules_and_ability
        super().show_entry(ability)
        token, self._ground = ability_look(ruleset, ability)
        if token:
            self._picture.setPixmap(token_pixmap(token, "front", px(_PICTURE), self.devicePixelRatioF()))
        terms = " · ".join(ability_terms(ruleset, ability))
        for label, text in (
            (self._name, ability.name),
            (self._kind, ability.kind),
            (self._terms, terms),
            (self._text, ability.text),
        ):
            label.setText(text)
        show_only(
            {
                self._picture: token,
                self._kind: ability.kind,
                self._terms: terms,
                self._text: ability.text,
                self._example: ability.example,
            }
        )
        self.setAccessibleDescription(f"{terms}. {ability.text}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._ground))
            painter.drawRoundedRect(QRectF(self._head.geometry()), px(7), px(7))
