"""From what is wanted to the printout. The print window and the command line both come through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rhun_desktop.model.table import Table
from rhun_desktop.sharing.view import players_view
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.cards.ability_cards import ability_sheets
from rhun_ui.printing.cards.deck import card_sheets, deck
from rhun_ui.printing.page.calibration import calibration_sheet
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.sheets.hero_sheet import blank_sheet, hero_sheets
from rhun_ui.printing.sheets.party import party_overview
from rhun_ui.printing.sheets.rules_aid import rules_aid

Kind = Literal[
    "cards", "abilities", "tokens", "bag", "markers", "sheets", "blank", "party", "aid", "calibration"
]


@dataclass(frozen=True)
class Request:
    """What to print. Each kind ignores the fields that mean nothing to it."""

    kind: Kind
    setup: PrintSetup
    hero_id: str | None = None  # None is every hero, but a bag needs one
    counts: Mapping[str, int] = field(default_factory=dict)  # by id, in place of `usual_counts`
    copies: int = 1
    diameter: float = cutouts.DIAMETER
    secrets: bool = False  # also the tokens that only hidden bags hold


def printable(table: Table, secrets: bool = False) -> Table:
    """The table as the players may know it, or with `secrets` all of it."""
    return table if secrets else players_view(table).table


def usual_counts(kind: Kind, table: Table) -> dict[str, int]:
    """How many of each card, token or marker make a full set, by id."""
    if kind == "cards":
        return dict.fromkeys(deck(table), 1)
    if kind == "tokens":
        return cutouts.full_set(table)
    return cutouts.markers(table) if kind == "markers" else {}


def make_printout(request: Request, table: Table) -> Printout:
    """Raises a Refusal if there is nothing to print, or too much."""
    table = printable(table, request.secrets)
    setup = request.setup
    hero = table.find(request.hero_id)
    heroes = (hero,) if hero else table.heroes
    usual = hero.bag if hero and request.kind == "bag" else usual_counts(request.kind, table)
    counts = {key: request.counts.get(key, count) * request.copies for key, count in usual.items()}
    match request.kind:
        case "cards":
            return card_sheets(table, counts, setup)
        case "abilities":
            return ability_sheets(table, heroes, request.copies, setup)
        case "tokens" | "bag":
            return cutouts.sheets("Tokens", cutouts.token_kinds(table), counts, request.diameter, setup)
        case "markers":
            return cutouts.sheets("Markers", cutouts.MARKERS, counts, request.diameter, setup)
        case "sheets":
            return hero_sheets(table, heroes, setup)
        case "blank":
            return blank_sheet(table, setup)
        case "party":
            return party_overview(table, setup)
        case "aid":
            return rules_aid(table, setup)
        case "calibration":
            return calibration_sheet(setup)
