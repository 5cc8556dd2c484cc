"""Forms that both a new hero's page and the editing dialogs use."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop import FileError, Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.tokens import Catalogue
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import px
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import choose_to_open
from rhun_ui.widgets.fields import Check, Field, Spin
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, column, row, show_if
from rhun_ui.widgets.pictures import portrait_from
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import Elided, Label, hint
from rhun_ui.widgets.token_button import token_picture

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"


class IdentityForm(QWidget):
    failed = Signal(str)

    def __init__(self, hero: Hero, named: bool = True) -> None:
        super().__init__()
        self._portrait = hero.portrait
        self.name = Field("Name", hero.name if named else "", limits.NAME, "Your hero’s name")
        self.name.textChanged.connect(self._show_portrait)
        self._picture = Portrait(72, clickable=False)
        choose = Button("Choose a portrait…", self._choose, small=True)
        self._remove = Button("Remove", lambda: self._set_portrait(""), "quiet", small=True)
        self._conviction = Spin("Conviction", hero.conviction, limits.CONVICTION)
        self._composure = Spin("Composure", hero.composure, limits.CONVICTION)
        self._real_bag = Check(
            "Draws from a real bag", hero.real_bag, about="The app records draws instead of making them."
        )
        totals = Flow(
            boxed(row(Label("Conviction"), self._conviction)),
            boxed(row(Label("Composure"), self._composure)),
            gap=14,
        )
        top = row(self._picture, column(self.name, row(choose, self._remove, STRETCH)), gap=12)
        note = hint(told(say.REDRAW_CAP, say.TOTALS))
        self.setLayout(column(top, totals, note, self._real_bag, gap=9))
        self._show_portrait()

    def values(self) -> dict[str, Any]:
        if not self.name.text().strip():
            self.name.setFocus()
            raise Refusal("Give the hero a name.")
        return {
            "name": self.name.text(),
            "portrait": self._portrait,
            "conviction": self._conviction.value(),
            "composure": self._composure.value(),
            "real_bag": self._real_bag.isChecked(),
        }

    def _choose(self) -> None:
        choose_to_open(self, "Choose a portrait", Path.home(), _PICTURES, self._load)

    def _load(self, path: Path) -> None:
        try:
            self._set_portrait(portrait_from(path))
        except FileError as error:
            self.failed.emit(str(error))

    def _set_portrait(self, portrait: str) -> None:
        self._portrait = portrait
        self.failed.emit("")
        self._show_portrait()

    def _show_portrait(self) -> None:
        self._picture.show_hero(self.name.text(), self._portrait)
        show_if(self._remove, self._portrait)


class BagForm(QWidget):
    def __init__(self, tokens: Catalogue, bag: dict[str, int]) -> None:
        super().__init__()
        self._counts: dict[str, Spin] = {}
        self._total = hint()
        ordered = sorted(tokens.values(), key=lambda token: token.family != "potential")
        halves = (column(gap=4), column(gap=4))
        for place, token in enumerate(ordered):
            count = self._counts[token.id] = Spin(
                f"{token.name} in the bag", bag.get(token.id, 0), limits.BAG
            )
            count.valueChanged.connect(self._add_up)
            name = Elided(token.name)
            name.setMinimumWidth(px(82))
            halves[2 * place >= len(ordered)].addLayout(row(token_picture(token, 26), name, count, grow=name))
        for half in halves:
            half.addStretch(1)
        self.setLayout(column(row(*map(boxed, halves), gap=20), self._total))
        self._add_up()

    def bag(self) -> dict[str, int]:
        return {token: count.value() for token, count in self._counts.items()}

    def _add_up(self) -> None:
        self._total.setText(f"{counted(sum(self.bag().values()), 'token')} in all")
