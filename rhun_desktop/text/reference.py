"""All of the rules by topic, with the book's kept apart from our rulings."""

from typing import NamedTuple, get_args

from rhun_desktop.model.custom import EXPIRY_KEYS
from rhun_desktop.model.house_rules import house_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import POTENTIAL
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import Source, Statement
from rhun_desktop.text.tokens import WORTH_KEYS, source_of, token_facts

PREFACE = (
    "We have only two excerpts of the Rhun rulebook. Lines marked Book restate them. Our ruling and House "
    "rule mark what we decided where they are silent; a table can change a house rule. The full book wins "
    "over both."
)


class Passage(NamedTuple):
    topic: str
    source: Source
    text: str


def reference(ruleset: Ruleset) -> list[Passage]:
    passages = []
    for topic, paragraphs in _paragraphs(ruleset).items():
        house = [
            [say.house_rule(ruleset, key)]
            for key, rule in house_rules().items()
            if rule.wording.topic == topic and not rule.wording.the_books
        ]
        for source in get_args(Source):
            for paragraph in (*paragraphs, *house):
                if text := " ".join(each.text for each in paragraph if each.source == source):
                    passages.append(Passage(topic, source, text))
    return passages


def _paragraphs(ruleset: Ruleset) -> dict[str, list[list[Statement]]]:
    tokens = (
        [Statement(source_of(token), f"{token.name}.", " ".join(token_facts(ruleset, token)))]
        for token in ruleset.tokens.values()
        if token.id != POTENTIAL
    )
    return {
        "Tokens": [
            [say.WORTH, *say.changed_tokens(ruleset, *WORTH_KEYS)],
            [say.CORRUPTION],
            *tokens,
            [say.LOOKING, say.ONE_SEEDLING, say.FLIP_IN_BAG],
            [say.ONLY_COUNTED],
            [say.UNDEFINED, say.KEEPER_DRAWS],
        ],
        "Reserve": [
            [say.GAIN, say.NO_CHECK],
            [say.gain_fatigue(ruleset)],
            [say.LINK, say.LINK_OPENS],
            [say.LINK_AWARDED, say.LINK_ENDS, say.LINK_NO_SHIELD],
            [say.ASPECT_TRAINING, say.SANCTION_TRAINING, say.THREAD_TRAINING, say.CUSTOM_TRAINING],
            say.changed_tokens(ruleset, "pathways"),
            [say.ALL_SENSES],
            [say.NEEDS_POTENTIAL, say.AWARDED_RESERVE],
            [say.PREPARATION],
            [say.LINK_FREE, say.ONE_LINK, say.LINK_UNSHARED],
        ],
        "Performances": [
            [say.PERFORMANCE, say.DECLARING, say.TOKENS_RETURN],
            [say.ONE_PERFORMANCE, say.CANCELLING, say.BONUS, say.ALWAYS_ON],
            [say.MOMENT],
            [say.WHICH_COPY, say.SPENT_WHILE_DRAWN],
        ],
        "Redraws": [
            [say.REDRAW, say.REDRAW_LIMIT],
            [say.REDRAW_CAP, say.REDRAWS_KEEP],
            [say.failure_award(ruleset), say.SUPPLY, say.NO_TOP_UP],
            [say.AWARD],
            [say.TRAIT, say.R_OR_BONUS],
            [say.REDRAW_NEEDS_TOKEN, say.REDRAWS_OUTLAST_DAY],
            [say.TOTALS, say.LOWER_CONVICTION],
            [say.SUPPLY_SHARED, say.SUPPLY_LOSES, say.TRAIT_NOT_USED_UP],
            [say.CORRECTED_SUPPLY, say.GUEST_SUPPLY],
        ],
        "Time": [
            [say.THE_SCENES, say.MINOR_TIME, say.MAJOR_TIME, say.FULL_REST],
            [say.EXPIRY],
            [say.STAYS_DUE, say.CALLED],
            [say.NEW_DAY, say.REST_FOR_SOME],
            [say.AWAY],
            [say.SUGGESTED],
            [say.EXPIRY_DETAILS, *say.changed_tokens(ruleset, *EXPIRY_KEYS)],
        ],
        "Corrections": [[say.BY_HAND], [say.ALLOW_ANYWAY]],
    }
