"""The cards for Link, Gain, Redraws and time, as the table plays them."""

from rhun_desktop.model.house_rules import HouseRules
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import (
    AWARD_REASONS,
    FAILURE_AWARD,
    GAIN_FATIGUE,
    MINORS_PER_MAJOR,
    MINORS_PER_REST,
    SCENES,
    TRAININGS,
    Trigger,
    listed,
)
from rhun_ui.printing.card import Card, Part, Rule, Scale, Side
from rhun_ui.printing.ink import LINK, RULING, emblem

_GAIN = emblem("Gain", "#a8742a", "flame")
_REDRAWS = emblem("Redraws", "#55609c", "star")
_TIME = emblem("Time", "#3f6b80", "morning")


def rule_cards(table: Table) -> dict[str, Card]:
    rules = table.house_rules
    return {"link": _link(), "gain": _gain(rules), "redraws": _redraws(rules), "time": _time(table)}


def _side(token: Token, subtitle: str, *parts: Part) -> Side:
    return Side("rules", token, token.name, subtitle, parts)


def _link() -> Card:
    front = _side(
        LINK,
        "The way to the Threads",
        Rule("Make one", "with a Gain using Threads. Pay its Fatigue; no Potential changes."),
        Rule("While linked,", "a second, paid Gain brings a Thread, through a Sense open to you."),
        Rule("An awarded Link", f"brings no Thread with it. It is free.{RULING}"),
        Rule("It ends", "once the next Major Time draw is resolved. A new one costs again."),
        Rule("It is no shield", f"against Corruption. It serves only its holder.{RULING}"),
    )
    until = Rule("", "Keep this side up until the next Major Time draw is resolved.")
    return Card(front, Side("poster", LINK, "Linked", "You may Gain Threads", (until,), face="back"))


def _gain(rules: HouseRules) -> Card:
    front = _side(
        _GAIN,
        "What it costs",
        Rule("", "Turn one Potential into a Reserve token, or make a preparation."),
        Scale(("Training", "Fatigue"), tuple((name.title(), cost) for name, cost in GAIN_FATIGUE.items())),
        Rule("No check", "is made, and you take no Wear, Impact or Exertion."),
    )
    fate = "leaves the bag" if rules.spent_leaves_bag else "becomes Potential again"
    back = _side(
        _GAIN,
        "Which Training counts",
        Rule("An Aspect:", f"its Pathway.{RULING}"),
        Rule("A Sanction:", f"Divinity or Devotion, as you choose.{RULING}"),
        Rule("A Thread:", f"its Sense, which uses Threads unless it has a Training of its own.{RULING}"),
        Rule("A Link:", "Threads."),
        Rule("Awarded Reserve", f"costs no Fatigue but still takes a Potential.{RULING}"),
        Rule("Spent Reserve", f"{fate}.{RULING}"),
    )
    return Card(front, back)


def _redraws(rules: HouseRules) -> Card:
    front = _side(
        _REDRAWS,
        "Earning them",
        Scale(("A failed Moment in", "Earns"), tuple((name.title(), n) for name, n in FAILURE_AWARD.items())),
        Rule("The WorldKeeper", f"may give 1 for {listed(AWARD_REASONS, 'or')}."),
        Rule("An R Trait", "that causes real trouble may earn 1, once a Scene."),
        Rule("Hold", "up to your Conviction; more are lost."),
    )
    if rules.redraw_supply is None:
        supply = f"has no limit.{RULING}"
    else:
        pays = "every award" if rules.all_awards_use_supply else "failure awards only"
        supply = f"refills each Day. The table shares {rules.redraw_supply}, for {pays}.{RULING}"
    replaced = "goes back in first" if rules.replaced_goes_back else "stays out until the Performance ends"
    back = _side(
        _REDRAWS,
        "Spending them",
        Rule("Spend 1", "to swap a drawn token for a fresh draw. You must keep the new one."),
        Rule("Per Performance:", _mastery(rules)),
        Rule("The old token", f"{replaced}.{RULING}"),
        Rule("Held Redraws", f"outlast Scenes and Rests. They outlast the Day too.{RULING}"),
        Rule("The supply", supply),
    )
    return Card(front, back)


def _mastery(rules: HouseRules) -> str:
    allowed = set(rules.redraw_mastery.values())
    if allowed == {1}:
        return f"1, unless a rule gives more. Training adds none.{RULING}"
    if len(allowed) == 1:
        return f"{allowed.pop()}, whatever your Training.{RULING}"
    return (
        ", ".join(f"{name.title()}\N{NO-BREAK SPACE}{rules.redraw_mastery[name]}" for name in TRAININGS)
        + f".{RULING}"
    )


def _time(table: Table) -> Card:
    rules = table.house_rules
    ends = "ends" if rules.major_time_ends_scene else "does not end"
    count = "carries over" if rules.minor_time_carries else "restarts"
    rest = "count" if rules.rest_counts_as_time else "do not count"
    front = _side(
        _TIME,
        "How it passes",
        Rule("Minor Time:", "one step that matters."),
        Rule(
            "Major Time:",
            f"the world moves, after {MINORS_PER_MAJOR} Minor Times in a Scene. It {ends} the Scene.{RULING}",
        ),
        Rule(
            "Scenes:",
            f"{listed(scene.title() for scene in SCENES)}. A new one {count} the Minor count.{RULING}",
        ),
        Rule(
            "Full Rest:",
            f"{MINORS_PER_REST} Minor Times of recovery. They {rest} toward Major Time.{RULING}",
        ),
        Rule("A new Day", f"begins when Night ends.{RULING}"),
    )

    def at_risk(trigger: Trigger) -> str:
        tokens = (token for token in table.tokens.values() if token.family != "custom")
        return listed(token.name for token in tokens if token.expiry and trigger in token.expiry.triggers)

    back = _side(
        _TIME,
        "What may expire",
        Rule("Major Time:", f"{at_risk('major_time')}. Every Link ends."),
        Rule("End of a Scene:", f"{at_risk('scene_end')}."),
        Rule("Full Rest:", f"{at_risk('full_rest')}."),
        Rule("Other Reserve", "and the exceptions: see each token’s card."),
        Rule("Expiry is advice.", "The WorldKeeper decides: back to Potential, out of the bag, or kept."),
    )
    return Card(front, back)
