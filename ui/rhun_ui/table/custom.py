"""Defining custom tokens and counters. Nothing reaches the table until the house rules are saved."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.custom import GLYPHS, CustomCounter, CustomToken
from rhun_desktop.model.fields import slug, unused_id
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.terms import COUNTERS, TRIGGERS
from rhun_desktop.rules.actions import SetHouseRules
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field, Spin, ignore_wheel
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, clear, column, discard, form, row
from rhun_ui.widgets.text import Elided, Label, hint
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


class TokenDialog(Dialog):
    def __init__(self, parent: "CustomTokens", ruleset: Ruleset, token: CustomToken | None) -> None:
        super().__init__(parent, f"Edit {token.name}" if token else "A new token", 600)
        self._list, self._original = parent, token
        self._start = start = token or CustomToken(id="new", name="New")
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
        self._loses = Combo("Loses", (("Lose all", "all"), ("Lose 1", "one")), start.loses)
        self._text = Field("What it is for", start.text, limits.TOKEN_TEXT)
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
        self._list.put(self._original, self._token().checked())


class CustomTokens(QWidget):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self.tokens = controller, controller.table.custom_tokens
        self._rows = column()
        about = hint(
            "The full game has tokens that our excerpts do not describe. Define them here, and they work "
            "in bags, draws, odds and print."
        )
        add = Button("Add a token…", lambda: TokenDialog(self, self._controller.table.ruleset, None).open())
        self.setLayout(column(about, self._rows, row(add, STRETCH), STRETCH, gap=9, margin=8))
        self._set(self.tokens)

    def put(self, original: CustomToken | None, token: CustomToken) -> None:
        if original:
            tokens = tuple(token if each is original else each for each in self.tokens)
        else:
            taken = [*self._controller.table.tokens, *(each.id for each in self.tokens)]
            tokens = (*self.tokens, token.but(id=unused_id(slug(token.name) or "token", taken)))
        if refusal := self._controller.refusal(SetHouseRules(custom_tokens=tokens)):
            raise refusal
        self._set(tokens)

    def _delete(self, token: CustomToken) -> None:
        at_table = tuple(each for each in self._controller.table.custom_tokens if each.id != token.id)
        refusal = self._controller.refusal(SetHouseRules(custom_tokens=at_table))
        self.failed.emit(refusal.reason if refusal else "")
        if not refusal:
            self._set(tuple(each for each in self.tokens if each is not token))

    def _edit(self, token: CustomToken) -> None:
        TokenDialog(self, self._controller.table.ruleset, token).open()

    def _set(self, tokens: tuple[CustomToken, ...]) -> None:
        self.tokens = tokens
        clear(self._rows)
        for custom in tokens:
            token = custom.as_token()
            edit, delete = (
                Button("Edit…", partial(self._edit, custom)),
                Button("Delete", partial(self._delete, custom)),
            )
            edit.setAccessibleName(f"Edit {token.name}")
            delete.setAccessibleName(f"Delete {token.name}")
            words = column(
                Elided(token.name, bold=True),
                hint(" ".join(token_facts(self._controller.table.ruleset, token))),
                gap=0,
            )
            self._rows.addWidget(
                Panel(
                    row(token_picture(token, 44), words, edit, delete, gap=9, margin=8, grow=words), "raised"
                )
            )
        self.changed.emit()


class CustomCounters(QWidget):
    failed = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._fields: dict[Field, CustomCounter | None] = {}
        self._rows = column()
        about = hint(
            "A counter appears on every hero beside Fatigue and Wear. Use one for anything that your "
            "table tracks."
        )
        self.setLayout(
            column(
                about,
                self._rows,
                row(Button("Add a counter", self._add_new), STRETCH),
                STRETCH,
                gap=9,
                margin=8,
            )
        )
        for counter in controller.table.custom_counters:
            self._add(counter)

    def counters(self) -> tuple[CustomCounter, ...]:
        taken, counters = [*COUNTERS, *self._controller.table.counters], []
        for field, counter in self._fields.items():
            if counter:
                counters.append(counter.but(name=field.text()).checked())
            elif field.text().strip():
                taken.append(unused_id(slug(field.text()) or "counter", taken))
                counters.append(CustomCounter(id=taken[-1], name=field.text()))
        return tuple(counters)

    def _add_new(self) -> None:
        self._add(None).setFocus()

    def _add(self, counter: CustomCounter | None) -> Field:
        field = Field("Counter name", counter.name if counter else "", limits.SHORT_NAME, "Name")
        field.setMaximumWidth(px(320))
        delete = Button("Delete", partial(self._delete, field))
        delete.setAccessibleName(f"Delete {counter.name if counter else 'the new counter'}")
        self._fields[field] = counter
        self._rows.addWidget(boxed(row(field, delete, STRETCH, grow=field)))
        return field

    def _delete(self, field: Field) -> None:
        at_table = tuple(
            each for each in self._controller.table.custom_counters if each != self._fields[field]
        )
        refusal = self._controller.refusal(SetHouseRules(custom_counters=at_table))
        self.failed.emit(refusal.reason if refusal else "")
        if not refusal and (line := field.parentWidget()):
            del self._fields[field]
            discard(line)
