"""What to print and how. Only the choices that matter to it are shown."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import in_reading_order
from rhun_desktop.model.notebook import path_in
from rhun_desktop.model.table import Table
from rhun_ui.art.theme import px
from rhun_ui.control.settings import MOST_OFFSET, Layout, PrintSetup
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.cards.ability_cards import BLANK
from rhun_ui.printing.cards.deck import deck
from rhun_ui.printing.cards.markers import markers
from rhun_ui.printing.page.paper import MOST_COPIES, NO_OFFSET
from rhun_ui.printing.request import CUT_OUT, Kind, Request, printable, usual_counts
from rhun_ui.printing.window.amounts import Amounts
from rhun_ui.widgets.fields import Check, Combo, Millimetres, Spin
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.text import Label, hint

_MOST_PAGES = 500
_ABOUT_LAYOUT = {
    "shop": "Each face has a page or a picture of its own, with bleed.",
    "deck": "Save the pictures, and import them as a Custom Deck with Unique Backs and Back is Hidden.",
}
_WORTHS = "The left number is a token’s worth, and the right its worth with its own Pathway."
# Each thing to print: its name, and a word about it.
_KINDS: dict[Kind, tuple[str, str]] = {
    "cards": ("Reference cards", "Poker size, 63 × 88 mm."),
    "abilities": ("Ability cards", "One for each ability, with its cost."),
    "blank_cards": ("Blank ability cards", "To fill in by hand."),
    "tokens": ("Tokens: a full set", f"To cut out, for a table that plays with real bags. {_WORTHS}"),
    "bag": ("Tokens: one hero’s bag", f"Exactly the tokens that the hero owns now. {_WORTHS}"),
    "markers": ("Markers", "For Redraws, counters and the time track. They never go into a bag."),
    "track": (
        "Time track",
        "One page for Scenes, Minor Times, a Rest and the Redraw supply. Print Markers for it.",
    ),
    "sheets": ("Hero sheets", "With room for a pencil."),
    "blank": ("Blank hero sheet", "To fill in by hand."),
    "party": ("Party overview", "Every hero on one page, for the WorldKeeper."),
    "aid": ("Rules aid", "The rules on one page, with this table’s house rules."),
    "notebook": ("Notebook", "Pages and prepared Moments as they are read, with all their secrets."),
    "calibration": ("Calibration page", "Measures the offset that puts backs behind their fronts."),
}
_LAYOUTS = (
    ("Two, flip on long edge", "duplex-long"),
    ("Two, flip on short edge", "duplex-short"),
    ("Two, turned by hand", "by-hand"),
    ("One, fold over", "fold"),
    ("One, fronts only", "fronts"),
    ("For a print shop", "shop"),
    ("For Tabletop Simulator", "deck"),
)


_SHAPES = (("Round", "round"), ("Square: straight cuts", "square"), ("Hexagon: straight cuts", "hex"))


def _labelled(text: str, control: QWidget) -> QWidget:
    label = Label(text)
    label.setFixedWidth(px(76))
    control.setMinimumWidth(px(100))
    return boxed(row(label, control, grow=control))


def _groups_of_pages(table: Table) -> list[tuple[str, frozenset[str]]]:
    """All, each folder and each one. A group that is too large to lay out at once is not on offer."""
    by_title: dict[str, set[str]] = defaultdict(set)
    for page in table.pages:
        for group in ("All", *([f"The folder {page.folder}"] if page.folder else [])):
            by_title[group].add(page.id)
    for moment in table.prepared:
        for group in ("All", "The prepared Moments"):
            by_title[group].add(moment.id)
    groups = [(title, frozenset(ids)) for title, ids in by_title.items() if 1 < len(ids) <= _MOST_PAGES]
    singles = [(path_in(each.folder, each.title), frozenset([each.id])) for each in table.pages]
    singles.sort(key=lambda each: in_reading_order(each[0]))
    return [*groups, *singles, *((each.name, frozenset([each.id])) for each in table.prepared)]


class Choices(QWidget):
    changed = Signal(bool)  # True for another kind or hero, which the preview shows from its first page

    def __init__(
        self, table: Table, hero_id: str | None, setup: PrintSetup, pages: str | None, album: Path
    ) -> None:
        """With `pages` it starts on the notebook: on the one with that id, or else on all."""
        super().__init__()
        self._album = album
        groups = _groups_of_pages(table)
        self._pages = Combo("Which pages", groups, frozenset([pages]) if pages else None)
        self._pages.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        secrets_for = {"cards", "tokens"} if printable(table).custom_tokens != table.custom_tokens else set()
        table = printable(table)
        self._secrets = Check("Hidden bags’ tokens too")
        heroes = [(hero.name, hero.id) for hero in table.heroes]
        with_abilities = [(hero.name, hero.id) for hero in table.heroes if hero.abilities]
        needs = {
            "abilities": with_abilities,
            "bag": heroes,
            "sheets": heroes,
            "party": heroes,
            "notebook": groups,
        }
        kinds = [(name, kind) for kind, (name, _) in _KINDS.items() if needs.get(kind, True)]
        usual = "sheets" if table.find(hero_id) else "cards"
        self._kind = Combo("What to print", kinds, "notebook" if groups and pages is not None else usual)
        self._about = hint()
        self._whose = {
            "bag": Combo("Whose bag", heroes, hero_id),
            "sheets": Combo("Whose sheet", [("Every hero", None), *heroes], hero_id),
            "abilities": Combo("Whose abilities", [("Every hero", None), *with_abilities], hero_id),
        }
        self._paper = Combo("Paper", (("A4", "a4"), ("Letter", "letter")), setup.paper)
        self._layout = Combo("Sides", _LAYOUTS, setup.layout)
        self._right = Millimetres("Move the backs right", setup.offset[0], -MOST_OFFSET, MOST_OFFSET, 0.5)
        self._down = Millimetres("Move the backs down", setup.offset[1], -MOST_OFFSET, MOST_OFFSET, 0.5)
        self._diameter = Millimetres(
            "Token size", cutouts.DIAMETER, cutouts.SMALLEST_DIAMETER, cutouts.LARGEST_DIAMETER, 1
        )
        self._shape = Combo("Shape", _SHAPES)
        self._copies = Spin("Copies", 1, MOST_COPIES, 1)
        self._ink_saving = Check("Save ink", setup.ink_saving, about="Line art on white")
        cards = {key: card.front.token for key, card in deck(table).items()}
        marker_tokens = {key: marker.token for key, marker in markers(table).items()}
        self._amounts = {
            "cards": Amounts("cards", cards, usual_counts("cards", table)),
            "blank_cards": Amounts("blank cards", {"ability": BLANK}, usual_counts("blank_cards", table)),
            "tokens": Amounts("tokens", cutouts.token_kinds(table), usual_counts("tokens", table)),
            "markers": Amounts("markers", marker_tokens, usual_counts("markers", table)),
        }

        self._paper_row = _labelled("Paper", self._paper)
        self._offset = boxed(
            column(
                _labelled("Backs right", self._right),
                _labelled("Backs down", self._down),
                hint("If the backs miss their fronts, the calibration page gives these two."),
            )
        )
        self._shown_for: dict[QWidget, Collection[str]] = {
            **{_labelled("Hero", combo): {kind} for kind, combo in self._whose.items()},
            _labelled("Pages", self._pages): {"notebook"},
            self._paper_row: set(_KINDS),
            _labelled("Sides", self._layout): {*CUT_OUT, "calibration"},
            self._offset: {*CUT_OUT, "calibration"},
            _labelled("Shape", self._shape): {"tokens", "bag", "markers"},
            _labelled("Token size", self._diameter): {"tokens", "bag", "markers"},
            _labelled("Copies", self._copies): CUT_OUT,
            self._ink_saving: set(_KINDS) - {"calibration"},
            self._secrets: secrets_for,
            **{amounts: {kind} for kind, amounts in self._amounts.items()},
        }
        self.setLayout(column(self._kind, self._about, *self._shown_for, STRETCH))
        for combo in (self._kind, self._pages, *self._whose.values()):
            combo.currentIndexChanged.connect(lambda: self._change(from_start=True))
        for signal in (
            *(combo.currentIndexChanged for combo in (self._paper, self._layout, self._shape)),
            *(spin.valueChanged for spin in (self._right, self._down, self._diameter, self._copies)),
            self._ink_saving.toggled,
            self._secrets.toggled,
            *(amounts.changed for amounts in self._amounts.values()),
        ):
            signal.connect(lambda: self._change(from_start=False))
        self._show_what_matters()
        self.setFocusProxy(self._kind)

    @property
    def wants_deck(self) -> bool:
        return bool(self._layout.value() == "deck")

    def request(self) -> Request:
        kind = self._kind.value()
        offset = (self._right.value(), self._down.value())
        layout: Layout = "shop" if self.wants_deck else self._layout.value()
        return Request(
            kind,
            PrintSetup(self._paper.value(), layout, offset, self._ink_saving.isChecked()),
            hero_id=self._whose[kind].value() if kind in self._whose else None,
            counts=self._amounts[kind].counts() if kind in self._amounts else {},
            copies=self._copies.value(),
            diameter=self._diameter.value(),
            shape=self._shape.value(),
            deck=self.wants_deck and kind in CUT_OUT,
            # The box keeps its tick while it is hidden, and a hero's sheet must not tell secrets.
            secrets=self._secrets.isChecked() and kind in self._shown_for[self._secrets],
            pages=self._pages.value(),
            album=self._album,
        )

    def _change(self, from_start: bool) -> None:
        self._show_what_matters()
        self.changed.emit(from_start)

    def _show_what_matters(self) -> None:
        kind = self._kind.value()
        layout = self._layout.value()
        about_layout = _ABOUT_LAYOUT.get(layout, "") if kind in CUT_OUT else ""
        self._about.setText(f"{_KINDS[kind][1]} {about_layout}".strip())
        needless = {self._offset: layout in (*NO_OFFSET, "deck"), self._paper_row: bool(about_layout)}
        for widget, kinds in self._shown_for.items():
            show_if(widget, kind in kinds and not needless.get(widget))
