"""Defining a token of the table's own, and changing one of the book's."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLayout, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.custom import GLYPHS, CustomToken, TokenChange
from rhun_desktop.model.fields import slug, unused_id, with_unknown_keys
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import TRIGGERS
from rhun_desktop.text.tokens import expiry_text
from rhun_ui.art.theme import px
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field, Spin, ignore_wheel
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, clear, column, form, row
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.token_button import token_icon, token_picture

_COLOURS = {
    "Steel": "#4f7f9f",
    "Ember": "#d9541e",
    "Gold": "#d9b23a",
    "Moss": "#4f7d3a",
    "Sea": "#1d8a9a",
    "Dusk": "#5a4aa8",
    "Rose": "#d06a8c",
    "Bone": "#ddd3b8",
    "Ash": "#4a4a52",
}


_LOSES = (("Lose all", "all"), ("Lose 1", "one"))


def _unlike(others: Sequence[CustomToken]) -> CustomToken:
    """A new token, with the colour and the glyph that are used the least."""
    colour = min(_COLOURS.values(), key=[each.colour for each in others].count)
    glyph = min(GLYPHS, key=[each.glyph for each in others].count)
    return CustomToken(id="new", name="New", colour=colour, glyph=glyph)


class CustomTokenDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        table: Table,
        token: CustomToken | None,
        save: Callable[[CustomToken], object],
        reserve: bool = True,
    ) -> None:
        super().__init__(parent, f"Edit {token.name}" if token else "A new token", 600)
        self._table = table
        self._save = save
        self._is_new = not token
        ruleset = table.ruleset
        start = token or _unlike(table.custom_tokens).but(reserve=reserve)
        self._start = start
        self._name = Field("Name", token.name if token else "", limits.SHORT_NAME)
        self._colour = Combo("Colour", ())
        self._glyph = Combo("Glyph", ((glyph.title(), glyph) for glyph in GLYPHS), start.glyph)
        for place, glyph in enumerate(GLYPHS):
            self._glyph.setItemIcon(place, token_icon(start.but(glyph=glyph).as_token()))
        self._reserve = Combo(
            "Kind", (("Reserve: gained and spent", True), ("Plain: only drawn", False)), start.reserve
        )
        self._worth = Spin("Front worth", start.worth, limits.WORTH, -limits.WORTH)
        self._pathway_worth = Spin(
            "Worth with its Pathways", start.pathway_worth, limits.WORTH, -limits.WORTH
        )
        self._own_back = Check(
            "Has its own worth", start.back_worth is not None, "The back has its own worth"
        )
        self._back = Spin("Back worth", start.back_worth or 0, limits.WORTH, -limits.WORTH)
        self._pathways = {
            each: Check(name, each in start.pathways) for each, name in ruleset.pathways.items()
        }
        self._expires = Combo(
            "Expires", [("Never", None), *((text, key) for key, text in TRIGGERS.items())], start.expires
        )
        self._loses = Combo("Loses", _LOSES, start.loses)
        self._text = Field("What it is for", start.text, limits.TOKEN_TEXT)
        self._hidden = Check(
            "Hidden from the players",
            start.hidden,
            about=f"{PRIVATE} A hero or an open bag that holds it still shows it.",
        )
        self._preview = row(gap=10)
        self._set_colour(start.colour)
        lines = (
            ("Name", row(self._name)),
            ("Look", row(self._colour, Button("Other colour…", self._pick_colour), self._glyph, STRETCH)),
            ("Kind", row(self._reserve, STRETCH)),
            ("Front", row(self._worth, Label("or, with its Pathways"), self._pathway_worth, STRETCH)),
            ("Pathways", row(boxed(Flow(*self._pathways.values(), gap=2)))),
            ("Back", row(self._own_back, self._back, STRETCH)),
            ("Expires", row(self._expires, self._loses, grow=self._expires)),
            ("Used for", row(self._text)),
            ("Secret", row(self._hidden, STRETCH)),
        )
        self._expires.setMinimumWidth(px(160))
        for signal in (
            self._colour.currentIndexChanged,
            self._glyph.currentIndexChanged,
            self._own_back.toggled,
            self._expires.currentIndexChanged,
        ):
            signal.connect(self._show_preview)
        self.set_body(
            column(self._preview, form(*((Label(title), field) for title, field in lines)), STRETCH, gap=10)
        )
        self.add_cancel()
        self.add_button("OK", self._finish, primary=True)
        self._name.setFocus()

    def _token(self) -> CustomToken:
        return self._start.but(
            name=self._name.text(),
            colour=self._colour.value(),
            glyph=self._glyph.value(),
            reserve=self._reserve.value(),
            worth=self._worth.value(),
            pathways=tuple(pathway for pathway, check in self._pathways.items() if check.isChecked()),
            pathway_worth=self._pathway_worth.value(),
            back_worth=self._back.value() if self._own_back.isChecked() else None,
            expires=self._expires.value(),
            loses=self._loses.value(),
            text=self._text.text(),
            hidden=self._hidden.isChecked(),
        )

    def _show_preview(self) -> None:
        clear(self._preview)
        self._back.setEnabled(self._own_back.isChecked())
        self._loses.setEnabled(self._expires.value() is not None)
        token = self._token().as_token()
        self._preview.addLayout(
            row(STRETCH, token_picture(token, 72), token_picture(token, 72, "back"), STRETCH, gap=12)
        )

    def _pick_colour(self) -> None:
        picker = QColorDialog(QColor(self._colour.value()), self)
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.colorSelected.connect(lambda colour: self._set_colour(colour.name()))
        ignore_wheel(picker)
        picker.open()

    def _set_colour(self, colour: str) -> None:
        self._colour.set_options(
            (_COLOURS if colour in _COLOURS.values() else _COLOURS | {"Other": colour}).items(), colour
        )
        self._show_preview()

    def _finish(self) -> None:
        token = self._token()
        if self._is_new:
            token = token.but(id=unused_id(slug(token.name) or "token", self._table.tokens))
        self._save(token.checked())


class BookTokenDialog(Dialog):
    def __init__(
        self, parent: QWidget, table: Table, book: Token, save: Callable[[TokenChange], object]
    ) -> None:
        super().__init__(parent, f"Change {book.name}", 720)
        ruleset = table.ruleset
        self._book = book
        self._save = save
        self._kept = table.house_rules.token_changes.get(book.id, TokenChange())
        self._worth = Spin("Worth", 0, limits.WORTH, -limits.WORTH)
        self._pathway_worth = Spin("Worth with its Pathways", 0, limits.WORTH, -limits.WORTH)
        self._pathways = {each: Check(name) for each, name in ruleset.pathways.items()}
        self._expires = {trigger: Check(text) for trigger, text in TRIGGERS.items()}
        self._loses = Combo("Loses", _LOSES)
        usual = TokenChange.whole(book)
        lines: tuple[tuple[str, QWidget | QLayout, object], ...] = (
            ("Worth", row(self._worth, STRETCH), usual.worth),
            ("With its Pathways", row(self._pathway_worth, STRETCH), usual.pathway_worth),
            (
                "Pathways",
                boxed(Flow(*self._pathways.values(), gap=2)),
                listed(map(ruleset.name_of, book.pathways)),
            ),
            ("Expires", column(*self._expires.values(), gap=0), expiry_text(book.expiry)),
            ("Then loses", row(self._loses, STRETCH), "all" if usual.loses == "all" else 1),
        )
        fields = []
        for title, control, value in lines:
            note = hint(f"The book: {value}")
            note.setFixedWidth(px(150))
            fields.append((Label(title), row(control, note, gap=12, grow=control)))
        self.set_body(
            column(form(*fields), hint("With nothing ticked under Expires, it never does."), STRETCH)
        )
        self.add_aside("Back to the book", lambda: self._show(book))
        self.add_cancel()
        self.add_button("OK", self._finish, primary=True)
        self._show(ruleset.tokens[book.id])

    def _show(self, token: Token) -> None:
        self._worth.setValue(token.worth)
        self._pathway_worth.setValue(token.pathway_worth)
        self._loses.show_value(TokenChange.whole(token if token.expiry else self._book).loses)
        for pathway, check in self._pathways.items():
            check.setChecked(pathway in token.pathways)
        for trigger, check in self._expires.items():
            check.setChecked(bool(token.expiry and trigger in token.expiry.triggers))

    def _finish(self) -> None:
        given = TokenChange(
            worth=self._worth.value(),
            pathway_worth=self._pathway_worth.value(),
            pathways=tuple(each for each, check in self._pathways.items() if check.isChecked()),
            expires=tuple(each for each, check in self._expires.items() if check.isChecked()),
            loses=self._loses.value(),
        )
        self._save(with_unknown_keys(TokenChange(**given.departures(self._book)), self._kept))
