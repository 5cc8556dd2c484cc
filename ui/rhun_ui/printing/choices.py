"""What to print and how. Only the choices that matter to it are shown."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.table import Table
from rhun_desktop.rules.secrets import public, secret_tokens
from rhun_ui.art.theme import px
from rhun_ui.printing import cutouts
from rhun_ui.printing.amounts import Amounts
from rhun_ui.printing.calibration import calibration_sheet
from rhun_ui.printing.deck import card_sheets, deck
from rhun_ui.printing.hero_sheet import hero_sheets
from rhun_ui.printing.paper import MOST_COPIES, MOST_OFFSET, Printout, Setup
from rhun_ui.printing.party import party_overview
from rhun_ui.widgets.fields import Check, Combo, Millimetres, Spin
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.text import Label, hint

# Each thing to print: its name, a word about it, and whether it needs a hero.
_KINDS = {
    "cards": ("Reference cards", "Poker size, 63 × 88 mm.", False),
    "set": ("Tokens: a full set", "To cut out, for a table that plays with real bags.", False),
    "bag": ("Tokens: one hero’s bag", "Exactly the tokens that the hero owns now.", True),
    "sheets": ("Hero sheets", "With room for a pencil.", True),
    "party": ("Party overview", "Every hero on one page, for the WorldKeeper.", True),
    "calibration": ("Calibration page", "Measures the offset that puts backs behind their fronts.", False),
}
_LAYOUTS = (
    ("Two, flip on long edge", "duplex-long"),
    ("Two, flip on short edge", "duplex-short"),
    ("One, fold over", "fold"),
)


def _labelled(text: str, control: QWidget) -> QWidget:
    label = Label(text)
    label.setFixedWidth(px(76))
    control.setMinimumWidth(px(100))
    return boxed(row(label, control, grow=control))


class Choices(QWidget):
    changed = Signal(bool)  # whether it is now another printout altogether

    def __init__(self, table: Table, hero_id: str | None, setup: Setup) -> None:
        super().__init__()
        self._whole, self._table, secret = table, public(table), secret_tokens(table)
        self._secrets = Check("Hidden bags’ tokens too")
        heroes = [(hero.name, hero.id) for hero in table.heroes]
        kinds = [(name, kind) for kind, (name, _, needs_hero) in _KINDS.items() if heroes or not needs_hero]
        self._kind = Combo("What to print", kinds, "sheets" if table.find(hero_id) else "cards")
        self._about = hint()
        self._bag_of = Combo("Whose bag", heroes, hero_id)
        self._sheet_of = Combo("Whose sheet", [("Every hero", None), *heroes], hero_id)
        self._paper = Combo("Paper", (("A4", "a4"), ("Letter", "letter")), setup.paper)
        self._layout = Combo("Sides", _LAYOUTS, setup.layout)
        self._right = Millimetres("Move the backs right", setup.offset[0], -MOST_OFFSET, MOST_OFFSET, 0.5)
        self._down = Millimetres("Move the backs down", setup.offset[1], -MOST_OFFSET, MOST_OFFSET, 0.5)
        self._diameter = Millimetres(
            "Token size", cutouts.DIAMETER, cutouts.SMALLEST_DIAMETER, cutouts.LARGEST_DIAMETER, 1
        )
        self._copies = Spin("Copies", 1, MOST_COPIES, 1)
        self._ink_saving = Check("Save ink", setup.ink_saving, about="Line art on white")
        table = self._table
        cards = {key: card.front.token for key, card in deck(table).items()}
        self._cards = Amounts("cards", cards, dict.fromkeys(cards, 1))
        self._tokens = Amounts("tokens", cutouts.token_kinds(table), cutouts.full_set(table))

        pieces = {"cards", "set", "bag"}
        self._offset = boxed(
            column(
                _labelled("Backs right", self._right),
                _labelled("Backs down", self._down),
                hint("If the backs miss their fronts, the calibration page gives these two."),
            )
        )
        self._shown_for = {
            _labelled("Hero", self._bag_of): {"bag"},
            _labelled("Hero", self._sheet_of): {"sheets"},
            _labelled("Paper", self._paper): set(_KINDS),
            _labelled("Sides", self._layout): {*pieces, "calibration"},
            self._offset: {*pieces, "calibration"},
            _labelled("Token size", self._diameter): {"set", "bag"},
            _labelled("Copies", self._copies): pieces,
            self._ink_saving: {*pieces, "sheets", "party"},
            self._secrets: {"cards", "set"} if secret else set(),
            self._cards: {"cards"},
            self._tokens: {"set"},
        }
        self.setLayout(column(self._kind, self._about, *self._shown_for, STRETCH))
        for combo in (self._kind, self._bag_of, self._sheet_of):
            combo.currentIndexChanged.connect(lambda: self._change(another=True))
        for signal in (
            *(combo.currentIndexChanged for combo in (self._paper, self._layout)),
            *(spin.valueChanged for spin in (self._right, self._down, self._diameter, self._copies)),
            self._ink_saving.toggled,
            self._secrets.toggled,
            self._cards.changed,
            self._tokens.changed,
        ):
            signal.connect(lambda: self._change(another=False))
        self._show_what_matters()
        self.setFocusProxy(self._kind)

    def setup(self) -> Setup:
        offset = (self._right.value(), self._down.value())
        return Setup(self._paper.value(), self._layout.value(), offset, self._ink_saving.isChecked())

    def printout(self) -> Printout:
        """Raises a Refusal if there is nothing to print."""
        table, setup, kind = self._table, self.setup(), self._kind.value()
        if kind == "calibration":
            return calibration_sheet(setup)
        if kind == "party":
            return party_overview(table, setup)
        if kind == "sheets":
            hero = table.find(self._sheet_of.value())
            return hero_sheets(table, (hero,) if hero else table.heroes, setup)
        if kind == "bag":
            counts = table.heroes[self._bag_of.currentIndex()].bag
        else:
            counts = (self._cards if kind == "cards" else self._tokens).counts()
        if kind != "bag" and self._secrets.isChecked():
            table = self._whole
            counts = (dict.fromkeys(deck(table), 1) if kind == "cards" else cutouts.full_set(table)) | counts
        counts = {key: count * self._copies.value() for key, count in counts.items()}
        if kind == "cards":
            return card_sheets(table, counts, setup)
        return cutouts.token_sheets(table, counts, self._diameter.value(), setup)

    def _change(self, another: bool) -> None:
        self._show_what_matters()
        self.changed.emit(another)

    def _show_what_matters(self) -> None:
        kind, folded = self._kind.value(), self._layout.value() == "fold"
        self._about.setText(_KINDS[kind][1])
        for widget, kinds in self._shown_for.items():
            show_if(widget, kind in kinds and not (folded and widget is self._offset))
