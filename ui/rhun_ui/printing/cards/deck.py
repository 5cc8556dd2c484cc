"""A table's reference cards: one for each token in its catalogue, then the rule cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rhun_desktop.model.custom import EXPIRY_KEYS
from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.house_rules import book_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_desktop.text import statements as say
from rhun_desktop.text.tokens import (
    WORTH_KEYS,
    bonus_pathways,
    expiry_text,
    gain_limits,
    source_of,
    worth_text,
)
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards import card_art
from rhun_ui.printing.cards.card import Card, Medallions, Paragraph, Part, Section, Side, quoted
from rhun_ui.printing.cards.rule_cards import rule_cards
from rhun_ui.printing.page.ink import RULING, TABLES_CHANGE
from rhun_ui.printing.page.paper import Printout

_OWN = "Made by this table"


def deck(table: Table) -> dict[str, Card]:
    """Every card by id, in the order in which they print."""
    tokens = table.tokens.values()
    cards = {token.id: _token_card(table.ruleset, token) for token in tokens if token.family != "custom"}
    cards |= rule_cards(table.ruleset)
    for token in tokens:
        if token.family == "custom":
            cards[unused_id(token.id, cards)] = _token_card(table.ruleset, token)  # it may be called "time"
    return {key: Card(_noted(card.front, table), _noted(card.back, table)) for key, card in cards.items()}


def card_sheets(table: Table, counts: Mapping[str, int], setup: PrintSetup) -> Printout:
    cards = [card for key, card in deck(table).items() for _ in range(counts.get(key, 0))]
    return card_art.sheets("Cards", cards, setup)


def ruling_note(table: Table, ruling: bool = True, change: bool | None = None) -> str:
    """What the marks mean. It names the table's changes if there are any, unless `change` says otherwise."""
    house = table.house_rules
    book = book_rules()
    if change is None:
        change = house.gain_fatigue != book.gain_fatigue or any(
            token.changed for token in table.ruleset.reserve
        )
    if change:
        return f"{RULING} Ruling or house rule  " * ruling + f"{TABLES_CHANGE} This table’s change"
    housed = house.but(gain_fatigue=book.gain_fatigue, token_changes={}) != book
    return f"{RULING} Our ruling or your house rule" if housed else f"{RULING} Our ruling, not the book’s"


def _noted(side: Side, table: Table) -> Side:
    ruling, change = (mark in str(side.parts) for mark in (RULING, TABLES_CHANGE))
    return (
        side
        if side.footnote or not (ruling or change)
        else replace(side, footnote=ruling_note(table, ruling, change))
    )


def _token_card(ruleset: Ruleset, token: Token) -> Card:
    footnote = _OWN if token.family == "custom" else ""
    front = Side(
        "token", token, token.name, _subtitle(ruleset, token), tuple(_front(ruleset, token)), footnote
    )
    return Card(front, replace(_back(ruleset, token), footnote=footnote))


def _subtitle(ruleset: Ruleset, token: Token) -> str:
    if token.sense:
        return f"{token.colour_name.title()} {token.kind} · {token.theme}"
    if token.id == POTENTIAL:
        return "Not yet Reserve"
    if token.family == "custom":
        return token.kind
    return " · ".join(filter(None, (token.kind, ", ".join(map(ruleset.name_of, token.pathways)))))


def _front(ruleset: Ruleset, token: Token) -> Iterator[Part]:
    lost_bonus = () if bonus_pathways(ruleset, token) else WORTH_KEYS
    values = [(token.worth, f"Versatility{marked(token, 'worth', *lost_bonus)}")]
    if pathways := bonus_pathways(ruleset, token):
        values.append((token.pathway_worth, f"with {pathways}{marked(token, 'pathway_worth', 'pathways')}"))
    yield Medallions(tuple(values))
    if token.use:
        yield Paragraph("", token.use)
    if token.expiry or token.changed:
        yield Section("Recommended expiry", expiry_text(token.expiry) + marked(token, *EXPIRY_KEYS))
    if token.id == POTENTIAL:
        yield quoted(say.house_rule(ruleset, "starting_potential"))
        yield quoted(say.house_rule(ruleset, "spent_leaves_bag"))
    elif token.id in ruleset.potential_kinds:
        yield Paragraph("", "Serves as a kind of Potential.")
    if limits := gain_limits(ruleset, token):
        yield Paragraph(limits.lead, limits.rest) if token.family == "custom" else quoted(limits)


def marked(token: Token, *keys: str) -> str:
    """All of a custom card is the table's own, and its footnote says so."""
    return TABLES_CHANGE if token.changed & set(keys) else RULING * (source_of(token) == "House rule")


def marked_worth(ruleset: Ruleset, token: Token) -> str:
    """In few words, for a list."""
    worth = worth_text(ruleset, token)
    if token.id == POTENTIAL:
        return worth + RULING
    return worth.replace(" Versatility, or", ", or") + TABLES_CHANGE * bool(token.changed & WORTH_KEYS)


def _back(ruleset: Ruleset, token: Token) -> Side:
    ours = "" if token.family == "custom" else RULING
    subtitle = _subtitle(ruleset, token)
    worth = worth_text(ruleset, token) if token.back_worth is None else f"{token.back_worth} Versatility"
    if token.back_worth is None and len(token.pathways) > 1:
        worth = "Worth what the front is"  # a list of Pathways has no room here
    if token.corrupts:
        subtitle = f"The back of {token.name}"
        landing = f" Landing this way up counts.{ours}" if ruleset.house.random_face else ""
        lines = [
            Paragraph(say.CORRUPTION.lead, say.CORRUPTION.rest + landing),
            Paragraph("", f"Worth {worth}.{ours}"),
        ]
    elif token.back == "plain":
        lines = [Paragraph("", f"A plain back.{ours}"), Paragraph("", f"{worth}.{ours}")]
    else:
        lines = [
            Paragraph("", f"The same on both sides.{marked(token)}"),
            Paragraph("", f"{worth}.{marked(token, *WORTH_KEYS)}"),
        ]
    return Side("poster", token, token.side_name("back"), subtitle, tuple(lines), face="back")
