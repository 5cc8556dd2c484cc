"""A table's reference cards: one for each token in its catalogue, then the rule cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rhun_desktop.model.fields import unused_id
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_desktop.model.words import Face
from rhun_desktop.text import statements as say
from rhun_desktop.text.tokens import bonus_pathways, gain_limits, short_use
from rhun_ui.printing.cards import card_art
from rhun_ui.printing.cards.card import Card, CardPart, CardSection, Medallions, Paragraph, Side, quoted
from rhun_ui.printing.cards.daggers import RULING, dagger_note, face_worths, short_expiry
from rhun_ui.printing.cards.rule_cards import rule_cards
from rhun_ui.printing.page.pieces import Pieces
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


def deck_pieces(table: Table, counts: Mapping[str, int], ink_saving: bool) -> Pieces:
    cards = [(key, card, counts.get(key, 0)) for key, card in deck(table).items()]
    return card_art.card_pieces("Cards", cards, ink_saving)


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


def _worths(ruleset: Ruleset, token: Token, face: Face) -> Medallions:
    captions = ("Versatility", f"with {bonus_pathways(ruleset, token)}")
    pairs = zip(face_worths(ruleset, token, face), captions, strict=False)
    return Medallions(tuple((worth, caption + dagger) for (worth, dagger), caption in pairs))


def _front(ruleset: Ruleset, token: Token) -> Iterator[CardPart]:
    yield _worths(ruleset, token, "front")
    if token.use:
        yield Paragraph("", short_use(token))
    if token.corrupts:
        yield quoted(say.A_THREAD)
    if token.expiry or token.changed:
        whose = "" if token.family == "custom" else f" of {token.name}"  # "Lose all" is not the whole bag
        yield CardSection(f"Recommended expiry{whose}", short_expiry(token))
    if token.id == POTENTIAL:
        yield quoted(say.house_rule(ruleset, "starting_potential"))
        yield quoted(say.house_rule(ruleset, "spent_leaves_bag"))
    elif token.id in ruleset.potential_kinds:
        yield Paragraph("", "Serves as a kind of Potential.")
    if limits := gain_limits(ruleset, token):
        yield Paragraph(limits.lead, limits.rest) if token.family == "custom" else quoted(limits)


def _back(ruleset: Ruleset, token: Token) -> Side:
    worths = _worths(ruleset, token, "back")
    if not token.corrupts:
        subtitle = "Its plain side" if token.back == "plain" else _subtitle(ruleset, token)
        return Side("poster", token, token.name, subtitle, (worths,), face="back")
    landing = f" Landing this way up counts.{RULING}" if ruleset.house.random_face else ""
    parts = (worths, Paragraph(f"{say.CORRUPTION.lead}\N{LINE SEPARATOR}", say.CORRUPTION.rest + landing))
    return Side("poster", token, token.side_name("back"), f"The back of {token.name}", parts, face="back")
