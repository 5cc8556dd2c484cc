"""What there is to say about one token at one table."""

from collections.abc import Iterator
from functools import lru_cache

from rhun_desktop.model.custom import EXPIRY_KEYS
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import POTENTIAL, Expiry, Token
from rhun_desktop.model.words import TRIGGERS, Event, Trigger
from rhun_desktop.text.statements import Source, Statement, told

WORTH_KEYS = {"worth", "pathway_worth", "pathways"}
# What a flip brings, for the rim of a token. The second is for where the first has no room.
SHORT_CORRUPTION = ("+1 Wither Seedling", "+1 Seedling")
# A Thread's card has more rules to hold than the others, so it says less of what the token is for.
_CARD_USES = {
    "dalo": "Work it to grip, press, mould or pin what is around you.",
    "jatu": "Work it to track down what is hidden or to see what is coming.",
    "sere": "Work it to bring things into step or jar them apart.",
    "cora": "Work it to change, mimic or weather whatever the world sends.",
    "nari": "Work it to make things sprout, swell and become many.",
}


def source_of(token: Token) -> Source:
    """Who sets this token's numbers."""
    if token.family == "custom" or token.changed:
        return "This table"
    return "House rule" if token.id == POTENTIAL else "Book"


def bonus_pathways(ruleset: Ruleset, token: Token) -> str:
    """The names of the Pathways that change the token's worth, or "" if none does."""
    return listed(map(ruleset.name_of, token.pathways), "or") if token.pathway_worth != token.worth else ""


def worth_text(ruleset: Ruleset, token: Token) -> str:
    pathways = bonus_pathways(ruleset, token)
    return f"{token.worth} Versatility" + (f", or {token.pathway_worth} with {pathways}" if pathways else "")


def short_use(token: Token) -> str:
    return _CARD_USES.get(token.id, token.use)


def expiry_text(expiry: Expiry | None) -> str:
    return expiry.sentence() if expiry else "Never."


def gain_text(ruleset: Ruleset, token: Token) -> str:
    return f"Turn one {ruleset.potential_of(token).name} into {token.name}."


def return_text(ruleset: Ruleset, *tokens: Token) -> str:
    kinds = dict.fromkeys(ruleset.potential_of(token).name for token in tokens)
    return f"Turn it back into {listed(kinds, 'or')}."


def gain_limits(ruleset: Ruleset, token: Token) -> Statement | None:
    """What the house rules add to a Gain of this token."""
    parts = []
    if token.id in ruleset.house.potential_for:
        parts.append(f"takes one {ruleset.potential_of(token).name}")
    if (most := ruleset.house.reserve_limit.get(token.id)) is not None:
        parts.append(f"stops at {most} held")
    return Statement("House rule", "Gain", f"{listed(parts)}.") if parts else None


def expiring(ruleset: Ruleset, trigger: Trigger) -> list[Token]:
    return [token for token in ruleset.tokens.values() if token.expiry and trigger in token.expiry.triggers]


@lru_cache(maxsize=128)
def token_facts(ruleset: Ruleset, token: Token) -> tuple[str, ...]:
    return tuple(filter(None, _facts(ruleset, token)))


def _facts(ruleset: Ruleset, token: Token) -> Iterator[str]:
    worth = f"{worth_text(ruleset, token)}."
    if token.id == POTENTIAL:
        yield told(Statement("House rule", "", worth))
    else:
        yield told(Statement("This table" if token.changed & WORTH_KEYS else "Book", f"{token.kind}:", worth))
    yield token.use
    if token.sense:
        colour = token.colour_name.title()
        yield f"{colour}, for {token.theme}, gained through {token.sense.title()}. Its back is Corruption."
    if token.changed & EXPIRY_KEYS:
        yield told(Statement("This table", "Suggested expiry:", expiry_text(token.expiry)))
    elif token.expiry:
        yield f"Suggested expiry: {expiry_text(token.expiry)}"
    if limits := gain_limits(ruleset, token):
        yield told(limits)


def event_text(ruleset: Ruleset, event: Event) -> str:
    names = listed(token.name for token in expiring(ruleset, event))
    return f"{TRIGGERS[event]} · {names}" if names else TRIGGERS[event]
