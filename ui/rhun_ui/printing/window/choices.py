"""What to print and how. Only the choices that matter to it are shown."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.secrets import public, secret_tokens
from rhun_ui.art.theme import px
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.cards.ability_cards import ability_sheets
from rhun_ui.printing.cards.deck import card_sheets, deck
from rhun_ui.printing.page.calibration import calibration_sheet
from rhun_ui.printing.page.paper import MOST_COPIES, MOST_OFFSET, ONE_SIDED, Printout, Setup
from rhun_ui.printing.sheets.hero_sheet import blank_sheet, hero_sheets
from rhun_ui.printing.sheets.party import party_overview
from rhun_ui.printing.sheets.rules_aid import rules_aid
from rhun_ui.printing.window.amounts import Amounts
from rhun_ui.widgets.fields import Check, Combo, Millimetres, Spin
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.text import Label, hint

_WORTHS = "The left number is a token’s worth, and the right its worth with its own Pathway."
# Each thing to print: its name, and a word about it.
_KINDS = {
    "cards": ("Reference cards", "Poker size, 63 × 88 mm."),
    "abilities": ("Ability cards", "One for each ability, with its cost."),
    "set": ("Tokens: a full set", f"To cut out, for a table that plays with real bags. {_WORTHS}"),
    "bag": ("Tokens: one hero’s bag", f"Exactly the tokens that the hero owns now. {_WORTHS}"),
    "markers": ("Redraw and Seedling markers", "To cut out and hand over. They never go into a bag."),
    "sheets": ("Hero sheets", "With room for a pencil."),
    "blank": ("Blank hero sheet", "To fill in by hand."),
    "party": ("Party overview", "Every hero on one page, for the WorldKeeper."),
    "aid": ("Rules aid", "The rules on one page, with this table’s house rules."),
    "calibration": ("Calibration page", "Measures the offset that puts backs behind their fronts."),
}
_LAYOUTS = (
    ("Two, flip on long edge", "duplex-long"),
    ("Two, flip on short edge", "duplex-short"),
    ("Two, turned by hand", "by-hand"),
    ("One, fold over", "fold"),
    ("One, fronts only", "fronts"),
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
        self._whole = table
        self._table = public(table)
        secret = secret_tokens(table)
        self._secrets = Check("Hidden bags’ tokens too")
        heroes = [(hero.name, hero.id) for hero in table.heroes]
        able = [(hero.name, hero.id) for hero in table.heroes if hero.abilities]
        needs = {"abilities": able, "bag": heroes, "sheets": heroes, "party": heroes}
        kinds = [(name, kind) for kind, (name, _) in _KINDS.items() if needs.get(kind, True)]
        self._kind = Combo("What to print", kinds, "sheets" if table.find(hero_id) else "cards")
        self._about = hint()
        self._bag_of = Combo("Whose bag", heroes, hero_id)
        self._sheet_of = Combo("Whose sheet", [("Every hero", None), *heroes], hero_id)
        self._abilities_of = Combo("Whose abilities", [("Every hero", None), *able], hero_id)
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
        self._markers = Amounts("markers", cutouts.MARKERS, cutouts.markers(table))

        pieces = {"cards", "abilities", "set", "bag", "markers"}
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
            _labelled("Hero", self._abilities_of): {"abilities"},
            _labelled("Paper", self._paper): set(_KINDS),
            _labelled("Sides", self._layout): {*pieces, "calibration"},
            self._offset: {*pieces, "calibration"},
            _labelled("Token size", self._diameter): {"set", "bag", "markers"},
            _labelled("Copies", self._copies): pieces,
            self._ink_saving: set(_KINDS) - {"calibration"},
            self._secrets: {"cards", "set"} if secret else set(),
            self._cards: {"cards"},
            self._tokens: {"set"},
            self._markers: {"markers"},
        }
        self.setLayout(column(self._kind, self._about, *self._shown_for, STRETCH))
        for combo in (self._kind, self._bag_of, self._sheet_of, self._abilities_of):
            combo.currentIndexChanged.connect(lambda: self._change(another=True))
        for signal in (
            *(combo.currentIndexChanged for combo in (self._paper, self._layout)),
            *(spin.valueChanged for spin in (self._right, self._down, self._diameter, self._copies)),
            self._ink_saving.toggled,
            self._secrets.toggled,
            self._cards.changed,
            self._tokens.changed,
            self._markers.changed,
        ):
            signal.connect(lambda: self._change(another=False))
        self._show_what_matters()
        self.setFocusProxy(self._kind)

    def setup(self) -> Setup:
        offset = (self._right.value(), self._down.value())
        return Setup(self._paper.value(), self._layout.value(), offset, self._ink_saving.isChecked())

    def printout(self) -> Printout:
        """Raises a Refusal if there is nothing to print."""
        table = self._table
        setup = self.setup()
        kind = self._kind.value()
        if kind == "calibration":
            return calibration_sheet(setup)
        if kind == "party":
            return party_overview(table, setup)
        if kind == "aid":
            return rules_aid(table, setup)
        if kind == "blank":
            return blank_sheet(table, setup)
        if kind == "sheets":
            return hero_sheets(table, self._heroes(self._sheet_of), setup)
        if kind == "abilities":
            return ability_sheets(table, self._heroes(self._abilities_of), self._copies.value(), setup)
        if kind == "bag":
            counts = table.heroes[self._bag_of.currentIndex()].bag
        else:
            counts = {"cards": self._cards, "set": self._tokens, "markers": self._markers}[kind].counts()
        if kind in ("cards", "set") and self._secrets.isChecked():
            table = self._whole
            counts = (dict.fromkeys(deck(table), 1) if kind == "cards" else cutouts.full_set(table)) | counts
        counts = {key: count * self._copies.value() for key, count in counts.items()}
        if kind == "cards":
            return card_sheets(table, counts, setup)
        if kind == "markers":
            return cutouts.marker_sheets(counts, self._diameter.value(), setup)
        return cutouts.token_sheets(table, counts, self._diameter.value(), setup)

    def _heroes(self, whose: Combo) -> Sequence[Hero]:
        hero = self._table.find(whose.value())
        return (hero,) if hero else self._table.heroes

    def _change(self, another: bool) -> None:
        self._show_what_matters()
        self.changed.emit(another)

    def _show_what_matters(self) -> None:
        kind = self._kind.value()
        one_sided = self._layout.value() in ONE_SIDED
        self._about.setText(_KINDS[kind][1])
        for widget, kinds in self._shown_for.items():
            show_if(widget, kind in kinds and not (one_sided and widget is self._offset))
