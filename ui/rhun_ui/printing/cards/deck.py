"""A table's reference cards: one for each token in its catalogue, then the rule cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rhun_desktop.model.custom import EXPIRY_KEYS
from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_desktop.text import statements as say
from rhun_desktop.text.tokens import WORTH_KEYS, bonus_pathways, expiry_text, gain_limits, worth_text
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards import card_art
from rhun_ui.printing.cards.card import Card, Medallions, Paragraph, Part, Section, Side, quoted
from rhun_ui.printing.cards.daggers import RULING, dagger_note, token_dagger
from rhun_ui.printing.cards.rule_cards import rule_cards
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.page.text import dotted


def deck(table: Table) -> dict[str, Card]:
    """Every card by id, in the order in which they print."""
    tokens = table.tokens.values()
    cards = {token.id: _token_card(table.ruleset, token) for token in tokens if token.family != "custom"}
    cards |= rule_cards(table.ruleset)
    for token in tokens:
        if token.family == "custom":
            cards[unused_id(token.id, cards)] = _token_card(table.ruleset, token)  # it may be called "time"
    return {key: Card(*(_footnoted(side, table) for side in card)) for key, card in cards.items()}


def card_sheets(table: Table, counts: Mapping[str, int], setup: PrintSetup) -> Printout:
    cards = [card for key, card in deck(table).items() for _ in range(counts.get(key, 0))]
    return card_art.sheets("Cards", cards, setup)


def _footnoted(side: Side, table: Table) -> Side:
    return replace(side, footnote=side.footnote or dagger_note(table, str(side.parts)))


def _token_card(ruleset: Ruleset, token: Token) -> Card:
    footnote = "Made by this table" if token.family == "custom" else ""
    parts = tuple(_front(ruleset, token))
    front = Side("token", token, token.name, _subtitle(ruleset, token), parts, footnote)
    return Card(front, replace(_back(ruleset, token), footnote=footnote))


def _subtitle(ruleset: Ruleset, token: Token) -> str:
    if token.sense:
        return f"{token.colour_name.title()} {token.kind} · {token.theme}"
    if token.id == POTENTIAL:
        return "Not yet Reserve"
    if token.family == "custom":
        return token.kind
    return dotted(token.kind, ", ".join(map(ruleset.name_of, token.pathways)))


def _front(ruleset: Ruleset, token: Token) -> Iterator[Part]:
    pathways = bonus_pathways(ruleset, token)
    lost_bonus = () if pathways else WORTH_KEYS  # a bonus that the table took away is a change too
    values = [(token.worth, f"Versatility{token_dagger(token, 'worth', *lost_bonus)}")]
    if pathways:
        dagger = token_dagger(token, "pathway_worth", "pathways")
        values.append((token.pathway_worth, f"with {pathways}{dagger}"))
    yield Medallions(tuple(values))
    if token.use:
        yield Paragraph("", token.use)
    if token.expiry or token.changed:
        yield Section("Recommended expiry", expiry_text(token.expiry) + token_dagger(token, *EXPIRY_KEYS))
    if token.id == POTENTIAL:
        yield quoted(say.house_rule(ruleset, "starting_potential"))
        yield quoted(say.house_rule(ruleset, "spent_leaves_bag"))
    elif token.id in ruleset.potential_kinds:
        yield Paragraph("", "Serves as a kind of Potential.")
    if limits := gain_limits(ruleset, token):
        yield Paragraph(limits.lead, limits.rest) if token.family == "custom" else quoted(limits)


def _back(ruleset: Ruleset, token: Token) -> Side:
    ruling = "" if token.family == "custom" else RULING
    subtitle = _subtitle(ruleset, token)
    worth = worth_text(ruleset, token) if token.back_worth is None else f"{token.back_worth} Versatility"
    if token.back_worth is None and len(token.pathways) > 1:
        worth = "Worth what the front is"  # a list of Pathways has no room here
    if token.corrupts:
        subtitle = f"The back of {token.name}"
        landing = f" Landing this way up counts.{ruling}" if ruleset.house.random_face else ""
        lines = [
            Paragraph(say.CORRUPTION.lead, say.CORRUPTION.rest + landing),
            Paragraph("", f"Worth {worth}.{ruling}"),
        ]
    elif token.back == "plain":
        lines = [Paragraph("", f"A plain back.{ruling}"), Paragraph("", f"{worth}.{ruling}")]
    else:
        lines = [
            Paragraph("", f"The same on both sides.{token_dagger(token)}"),
            Paragraph("", f"{worth}.{token_dagger(token, *WORTH_KEYS)}"),
        ]
    return Side("poster", token, token.side_name("back"), subtitle, tuple(lines), face="back")
