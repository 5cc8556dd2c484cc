"""A table's reference cards: one for each token in its catalogue, then the rule cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Expiry, Token
from rhun_desktop.model.words import listed
from rhun_ui.printing import card_art
from rhun_ui.printing.card import Card, Part, Rule, Section, Side, Worth
from rhun_ui.printing.imposition import Die, Piece, impose
from rhun_ui.printing.ink import NIGHT, RULING
from rhun_ui.printing.paper import Document, Setup
from rhun_ui.printing.rule_cards import rule_cards

_OWN = "Made by this table"


def deck(table: Table) -> dict[str, Card]:
    """Every card by id, in the order in which they print."""
    tokens = table.tokens.values()
    cards = {token.id: _token_card(token, table) for token in tokens if token.family != "custom"}
    cards |= rule_cards(table)
    for token in tokens:
        if token.family == "custom":
            cards[unused_id(token.id, cards)] = _token_card(token, table)  # it may be called "time"
    note = ruling_note(table)
    return {key: Card(_noted(card.front, note), _noted(card.back, note)) for key, card in cards.items()}


def card_sheets(table: Table, counts: Mapping[str, int], setup: Setup) -> Document:
    pieces = []
    for key, card in deck(table).items():
        front = partial(card_art.paint, side=card.front, ink_saving=setup.ink_saving, cut_line=True)
        back = partial(card_art.paint, side=card.back, ink_saving=setup.ink_saving)
        pieces += [Piece(front, back)] * counts.get(key, 0)
    return impose("Cards", pieces, Die(card_art.SIZE, bleed="" if setup.ink_saving else NIGHT), setup)


def ruling_note(table: Table) -> str:
    changed = table.house_rules != HouseRules()
    return f"{RULING} Our ruling or your house rule" if changed else f"{RULING} Our ruling, not the book’s"


def expiry_text(expiry: Expiry) -> str:
    return ", ".join(filter(None, (expiry.advice, expiry.exception))) + "."


def _noted(side: Side, note: str) -> Side:
    texts = [part.text for part in side.parts if isinstance(part, Rule)]
    texts += [caption for part in side.parts if isinstance(part, Worth) for _, caption in part.values]
    if side.footnote:
        return side
    return replace(side, footnote=note) if any(RULING in text for text in texts) else side


def _token_card(token: Token, table: Table) -> Card:
    footnote = _OWN if token.family == "custom" else ""
    front = Side("token", token, token.name, _subtitle(token), tuple(_front(token, table)), footnote)
    return Card(front, replace(_back(token, table.house_rules), footnote=footnote))


def _subtitle(token: Token) -> str:
    if token.sense:
        return f"{token.colour_name.title()} {token.kind} · {token.theme}"
    if token.id == POTENTIAL:
        return "Not yet Reserve"
    if token.family == "custom":
        return token.kind
    return f"{token.kind} · {', '.join(pathway.title() for pathway in token.pathways)}"


def _front(token: Token, table: Table) -> Iterator[Part]:
    rules = table.house_rules
    # All of a custom card is the table's own, and its footnote says so.
    ours = "" if token.family == "custom" else RULING
    values = [(token.worth, f"Versatility{ours if token.id == POTENTIAL else ''}")]
    if token.pathways and token.pathway_worth != token.worth:
        pathways = listed((pathway.title() for pathway in token.pathways), "or")
        values.append((token.pathway_worth, f"with {pathways}"))
    yield Worth(tuple(values))
    if token.use:
        yield Rule("", token.use)
    if token.expiry:
        yield Section("Recommended expiry", expiry_text(token.expiry))
    if token.id == POTENTIAL:
        yield Rule("A new hero", f"starts with {rules.starting_potential}.{ours}")
        fate = "leaves the bag" if rules.spent_leaves_bag else "becomes Potential again"
        yield Rule("Spent Reserve", f"{fate}.{ours}")
    elif token.id in rules.potential_kinds:
        yield Rule("", "Serves as a kind of Potential.")
    limits = []
    if token.id in rules.potential_for:
        limits.append(f"takes one {table.tokens[rules.potential_kind(token.id)].name}")
    if token.id in rules.reserve_limit:
        limits.append(f"stops at {rules.reserve_limit[token.id]} held")
    if limits:
        yield Rule("Gain", f"{listed(limits)}.{ours}")


def _back(token: Token, rules: HouseRules) -> Side:
    ours = "" if token.family == "custom" else RULING
    title, subtitle = token.name, _subtitle(token)
    worth = token.worth_text() if token.back_worth is None else f"{token.back_worth} Versatility"
    if token.back_worth is None and len(token.pathways) > 1:
        worth = "Worth what the front is"  # a list of Pathways has no room here
    if token.corrupts:
        title, subtitle = "Corruption", f"The back of {token.name}"
        landing = f" Landing this way up counts.{ours}" if rules.random_face else ""
        lines = [Rule("Flipped:", f"take a Wither Seedling.{landing}"), Rule("", f"Worth {worth}.{ours}")]
    elif token.back == "plain":
        lines = [Rule("", f"A plain back.{ours}"), Rule("", f"{worth}.{ours}")]
    else:
        ours = ours if token.id == POTENTIAL else ""
        lines = [Rule("", f"The same on both sides.{ours}"), Rule("", f"{worth}.{ours}")]
    return Side("poster", token, title, subtitle, tuple(lines), face="back")
