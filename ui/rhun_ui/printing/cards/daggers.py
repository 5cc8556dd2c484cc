"""The daggers that follow whatever is not the book's word, and the note that explains them."""

from rhun_desktop.model.custom import EXPIRY_KEYS
from rhun_desktop.model.house_rules import book_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL, Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.tokens import WORTH_KEYS, bonus_pathways, expiry_text, source_of, worth_text

RULING = "†"  # our ruling, or a house rule
TABLES_CHANGE = "‡"  # the book gives it, but this table has changed it


def change_dagger(changed: object) -> str:
    return TABLES_CHANGE if changed else ""


def token_dagger(token: Token, *keys: str) -> str:
    """The dagger for these fields of a token. A custom token needs none: its footnote says whose it is."""
    if token.changed & set(keys):
        return TABLES_CHANGE
    return RULING if source_of(token) == "House rule" else ""


def face_worths(ruleset: Ruleset, token: Token, face: Face) -> list[tuple[int, str]]:
    """A face's plain worth, and that with its own Pathway if it differs. Each comes with its dagger."""
    # The book describes no back but a Thread's, and gives that no worth.
    ruling = RULING if face == "back" and token.back != "same" and token.family != "custom" else ""
    if face == "back" and token.back_worth is not None:
        return [(token.back_worth, ruling)]
    if not bonus_pathways(ruleset, token):  # a bonus that the table took away is a change too
        return [(token.worth, token_dagger(token, *WORTH_KEYS) or ruling)]
    return [
        (token.worth, token_dagger(token, "worth") or ruling),
        (token.pathway_worth, token_dagger(token, "pathway_worth", "pathways") or ruling),
    ]


def short_worth(ruleset: Ruleset, token: Token) -> str:
    """A token's worth in few words, with its dagger."""
    worth = worth_text(ruleset, token)
    if token.id == POTENTIAL:
        return worth + RULING
    return worth.replace(" Versatility, or", ", or") + change_dagger(token.changed & WORTH_KEYS)


def short_expiry(token: Token) -> str:
    """When a token expires, with its dagger."""
    return (token.expiry.sentence(RULING) if token.expiry else expiry_text(None)) + token_dagger(
        token, *EXPIRY_KEYS
    )


def dagger_note(table: Table, text: str | None = None) -> str:
    """Explains the daggers in `text`, or without one all that the table's pages can have."""
    house = table.house_rules
    book = book_rules()
    if text is None:
        tokens_changed = any(token.changed for token in table.ruleset.reserve)
        text = RULING + change_dagger(tokens_changed or house.gain_fatigue != book.gain_fatigue)
    if TABLES_CHANGE in text:
        change = f"{TABLES_CHANGE} This table’s change"
        return f"{RULING} Ruling or house rule  {change}" if RULING in text else change
    if RULING not in text:
        return ""
    if house.but(gain_fatigue=book.gain_fatigue, token_changes={}) == book:
        return f"{RULING} Our ruling, not the book’s"
    return f"{RULING} Our ruling or your house rule"
