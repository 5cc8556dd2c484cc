"""The cards for Link, Gain, Redraws, time and Performances, as the table plays them."""

from functools import partial

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.house_rules import book_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Trigger
from rhun_desktop.text import statements as say
from rhun_desktop.text.tokens import WORTH_KEYS, expiring
from rhun_ui.printing.cards.card import (
    LINK,
    REDRAW_BLUE,
    TIME,
    Card,
    CardPart,
    Paragraph,
    Scale,
    Side,
    emblem,
    quoted,
)
from rhun_ui.printing.cards.daggers import change_dagger

_GAIN = emblem("Gain", "#a8742a", "flame")
_REDRAWS = emblem("Redraws", REDRAW_BLUE, "star")
_PERFORMANCES = emblem("Performances", "#8c3b2e", "crown")


def rule_cards(ruleset: Ruleset) -> dict[str, Card]:
    return {
        "link": _link(),
        "gain": _gain(ruleset),
        "redraws": _redraws(ruleset),
        "time": _time(ruleset),
        "performances": _performances(ruleset),
    }


def _side(token: Token, subtitle: str, *parts: CardPart) -> Side:
    return Side("rules", token, token.name, subtitle, parts)


def _link() -> Card:
    front = _side(
        LINK,
        "The way to the Threads",
        quoted(say.LINK),
        quoted(say.LINK_OPENS),
        quoted(say.LINK_AWARDED, say.LINK_FREE),
        quoted(say.LINK_ENDS),
        quoted(say.LINK_NO_SHIELD, say.LINK_UNSHARED),
    )
    until = Paragraph("", f"Keep this side up while linked. {say.LINK_ENDS.text}")
    return Card(front, Side("poster", LINK, "Linked", "You may Gain Threads", (until,), face="back"))


def _gain(ruleset: Ruleset) -> Card:
    costs = tuple(
        (training.title() + change_dagger(say.gain_fatigue(ruleset, training).source != "Book"), cost)
        for training, cost in ruleset.gain_fatigue.items()
    )
    scale = Scale(("Training", "Fatigue"), costs)
    front = _side(_GAIN, "What it costs", quoted(say.GAIN), scale, quoted(say.NO_CHECK))
    back = _side(
        _GAIN,
        "Which Training counts",
        quoted(say.ASPECT_TRAINING),
        quoted(say.SANCTION_TRAINING),
        quoted(say.THREAD_TRAINING),
        *map(quoted, say.changed_tokens(ruleset, "pathways")),
        quoted(say.AWARDED_RESERVE),
        quoted(say.house_rule(ruleset, "spent_leaves_bag")),
    )
    return Card(front, back)


def _redraws(ruleset: Ruleset) -> Card:
    house_rule = partial(say.house_rule, ruleset)
    plays_by_the_book = ruleset.house.redraw_mastery == book_rules().redraw_mastery
    awards = tuple((stage.title(), earned) for stage, earned in ruleset.failure_award.items())
    scale = Scale(("Stage", "Redraws"), awards)
    front = _side(
        _REDRAWS,
        "Earning them",
        quoted(say.FAILURE),
        scale,
        *map(quoted, (say.AWARD, say.TRAIT, say.REDRAW_CAP)),
    )
    back = _side(
        _REDRAWS,
        "Spending them",
        quoted(say.REDRAW),
        quoted(say.REDRAW_LIMIT if plays_by_the_book else house_rule("redraw_mastery")),
        quoted(house_rule("replaced_goes_back")),
        quoted(say.REDRAWS_KEEP),
        quoted(house_rule("redraw_supply"), house_rule("all_awards_use_supply"), say.SUPPLY_SHARED),
    )
    return Card(front, back)


def _time(ruleset: Ruleset) -> Card:
    house_rule = partial(say.house_rule, ruleset)
    front = _side(
        TIME,
        "How it passes",
        quoted(say.MINOR_TIME),
        quoted(say.MAJOR_TIME, house_rule("major_time_ends_scene")),
        quoted(say.THE_SCENES, house_rule("minor_time_carries")),
        quoted(say.FULL_REST, house_rule("rest_counts_as_time")),
        quoted(say.NEW_DAY),
    )

    def at_risk(trigger: Trigger) -> str:
        tokens = (token for token in expiring(ruleset, trigger) if token.family != "custom")
        names = listed(token.name + change_dagger("expires" in token.changed) for token in tokens)
        return names or "Nothing"

    expiry = [
        Paragraph("Major Time:", f"{at_risk('major_time')}."),
        Paragraph("End of a Scene:", f"{at_risk('scene_end')}."),
        Paragraph("Full Rest:", f"{at_risk('full_rest')}."),
    ]
    if expiring(ruleset, "new_day"):
        expiry.append(Paragraph("A new Day:", f"{at_risk('new_day')}."))
    expiry.append(Paragraph("Other Reserve", "and the exceptions: see each token’s card."))
    return Card(front, _side(TIME, "What may expire", *expiry, quoted(say.EXPIRY), quoted(say.LINK_ENDS)))


def _performances(ruleset: Ruleset) -> Card:
    front = _side(
        _PERFORMANCES,
        "Drawing",
        quoted(say.PERFORMANCE),
        quoted(say.WORTH, *say.changed_tokens(ruleset, *WORTH_KEYS)),
        quoted(say.house_rule(ruleset, "potential_worth")),
        quoted(say.DECLARING),
        quoted(say.BONUS),
        quoted(say.TOKENS_RETURN),
    )
    back = _side(
        _PERFORMANCES,
        "After the draw",
        quoted(say.REDRAW),
        quoted(say.CORRUPTION, say.LOOKING),
        quoted(say.SPENT_WHILE_DRAWN),
        quoted(say.failure_award(ruleset)),
    )
    return Card(front, back)
