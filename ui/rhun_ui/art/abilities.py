"""What tells one ability from another at a glance, on the Sheet and on paper."""

import zlib
from typing import NamedTuple

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_ui.art.portraits import TINTS
from rhun_ui.art.tokens import mix

# For what has no picture of its own. None of these means anything else on paper.
NEUTRAL_GLYPHS = ("gem", "key", "leaf", "shield")


class AbilityLook(NamedTuple):
    token: Token | None  # the first that it spends
    ground: str  # dark, for pale letters


def ability_look(ruleset: Ruleset, ability: Ability) -> AbilityLook:
    token = next((ruleset.tokens[each] for each in ability.spends), None)
    if token:
        return AbilityLook(token, mix(token.colour, "#000000", 0.62).name())
    return AbilityLook(None, TINTS[zlib.crc32(ability.name.encode()) % len(TINTS)])
