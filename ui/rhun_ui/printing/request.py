"""From what is wanted to the printout. The print window and the command line both come through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from rhun_desktop.model.table import Table
from rhun_desktop.sharing.view import players_view
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.cards.ability_cards import ability_pieces, blank_pieces
from rhun_ui.printing.cards.deck import deck, deck_pieces
from rhun_ui.printing.cards.markers import markers
from rhun_ui.printing.page import pictures
from rhun_ui.printing.page.calibration import calibration_sheet
from rhun_ui.printing.page.imposition import place_on_sheets
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.page.pieces import Cut, Pieces, Shape
from rhun_ui.printing.sheets.hero_sheet import blank_sheet, hero_sheets
from rhun_ui.printing.sheets.party import party_overview
from rhun_ui.printing.sheets.rules_aid import rules_aid
from rhun_ui.printing.sheets.time_track import time_track

Kind = Literal[
    "cards",
    "abilities",
    "blank_cards",
    "tokens",
    "bag",
    "markers",
    "sheets",
    "blank",
    "party",
    "aid",
    "track",
    "notebook",
    "calibration",
]

CUT_OUT: tuple[Kind, ...] = ("cards", "abilities", "blank_cards", "tokens", "bag", "markers")


@dataclass(frozen=True)
class Request:
    """What to print. Each kind ignores the fields that mean nothing to it."""

    kind: Kind
    setup: PrintSetup
    hero_id: str | None = None  # None is every hero, but a bag needs one
    counts: Mapping[str, int] = field(default_factory=dict)  # by id, in place of `usual_counts`
    copies: int = 1
    diameter: float = cutouts.DIAMETER
    shape: Shape = "round"
    deck: bool = False  # sheets for Tabletop Simulator, whatever the layout
    secrets: bool = False  # also the tokens that only hidden bags hold
    pages: frozenset[str] | None = None  # of the notebook, by id. None is all
    album: Path = Path()  # where their pictures lie


def printable(table: Table, secrets: bool = False) -> Table:
    """The table as the players may know it, or with `secrets` all of it."""
    return table if secrets else players_view(table).table


def usual_counts(kind: Kind, table: Table) -> dict[str, int]:
    """How many of each card, token or marker make a full set, by id."""
    if kind == "cards":
        return dict.fromkeys(deck(table), 1)
    if kind == "blank_cards":
        return {"ability": 9}  # one sheet
    if kind == "tokens":
        return cutouts.full_set(table)
    return {key: marker.usual for key, marker in markers(table).items()} if kind == "markers" else {}


def make_pieces(request: Request, table: Table) -> Pieces:
    """For a kind that is among `CUT_OUT`."""
    table = printable(table, request.secrets)
    ink_saving = request.setup.ink_saving
    hero = table.find(request.hero_id)
    if request.kind == "abilities":
        return ability_pieces(table, (hero,) if hero else table.heroes, request.copies, ink_saving)
    usual = hero.bag if hero and request.kind == "bag" else usual_counts(request.kind, table)
    counts = {key: request.counts.get(key, count) * request.copies for key, count in usual.items()}
    if request.kind == "cards":
        return deck_pieces(table, counts, ink_saving)
    if request.kind == "blank_cards":
        return blank_pieces(counts["ability"], ink_saving)
    make = cutouts.marker_pieces if request.kind == "markers" else cutouts.token_pieces
    return make(table, counts, Cut.across(request.diameter, request.shape), ink_saving)


def make_pictures(request: Request, table: Table) -> list[pictures.Picture]:
    """Raises a Refusal if there is nothing to picture, or too much."""
    pieces = make_pieces(request, table)
    if request.deck:
        return pictures.deck_sheets(pieces)
    return pictures.shop_faces(pieces) if request.setup.layout == "shop" else pictures.faces(pieces)


def make_printout(request: Request, table: Table) -> Printout:
    """Raises a Refusal if there is nothing to print, or too much."""
    setup = request.setup
    if request.kind in CUT_OUT:
        pieces = make_pieces(request, table)
        return pictures.deck_preview(pieces) if request.deck else place_on_sheets(pieces, setup)
    if request.kind == "notebook":  # which is for whoever wrote it
        from rhun_ui.printing.sheets.notebook import notebook

        return notebook(table, request.pages, request.album, setup)
    table = printable(table, request.secrets)
    hero = table.find(request.hero_id)
    match request.kind:
        case "sheets":
            return hero_sheets(table, (hero,) if hero else table.heroes, setup)
        case "blank":
            return blank_sheet(table, setup)
        case "party":
            return party_overview(table, setup)
        case "aid":
            return rules_aid(table, setup)
        case "track":
            return time_track(table, setup)
        case _:
            return calibration_sheet(setup)
