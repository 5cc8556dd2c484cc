"""Each rule in our own words, once. The reference, the tooltips and the printed cards all quote these."""

from typing import Literal, NamedTuple

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.house_rules import book_rules, house_rules
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR, MINORS_PER_REST, Ruleset
from rhun_desktop.model.tokens import PATHWAY_WORTH, USUAL_WORTH
from rhun_desktop.model.words import COUNTERS, SCENES, Stage, Training

Source = Literal["Book", "Our ruling", "House rule", "This table"]
_WHOSE = {"Our ruling": "our ruling", "House rule": "house rule", "This table": "this table’s change"}


class Statement(NamedTuple):
    source: Source
    lead: str  # the first words, which a card sets in bold
    rest: str

    @property
    def text(self) -> str:
        return f"{self.lead} {self.rest}".strip()


def told(*statements: Statement) -> str:
    """The statements as running text. Each that is not the book's says in brackets whose it is."""
    return " ".join(
        each.text if each.source == "Book" else f"{each.text.removesuffix('.')} ({_WHOSE[each.source]})."
        for each in statements
    )


def _book(lead: str, rest: str) -> Statement:
    return Statement("Book", lead, rest)


def _ruling(lead: str, rest: str) -> Statement:
    return Statement("Our ruling", lead, rest)


def house_rule(ruleset: Ruleset, key: str) -> Statement:
    rule = house_rules()[key]
    title = rule.wording.title
    setting = rule.setting(ruleset.house, ruleset.tokens)
    if rule.wording.choices:
        return Statement("House rule", title, f"{setting[0].lower()}{setting[1:]}.")
    return Statement("This table" if rule.wording.the_books else "House rule", f"{title}:", f"{setting}.")


# Words

HERO_BAG = _book("The Hero Bag", "holds the two-sided tokens that a hero draws.")
POTENTIAL = _book("Potential", "is a token in the bag that has yet to become Reserve.")
RESERVE = _book(
    "Reserve", "is what a hero has built up: Aspects, Sanctions and Threads, to draw or to spend."
)
PATHWAY = _book("A Pathway", "is a way of acting, such as Prowess or Lore.")
TRAINING = _book("Training", "runs from Untrained to Exemplar. The better it is, the less a Gain costs.")
VERSATILITY = _book("Versatility", "is what drawn tokens are worth in a Performance.")
COMPOSURE = _ruling("Composure", "is only noted: our excerpts name it, but do not say what it does.")
FATIGUE = _book("Fatigue", "is the price of a Gain.")
WORLDKEEPER = _book("The WorldKeeper", "runs the game for the table.")

# Tokens

WORTH = _book(
    "Each drawn Reserve token", f"counts {USUAL_WORTH} Versatility, or {PATHWAY_WORTH} with its own Pathway."
)
CORRUPTION = _book("Flipping a Thread", "brings a Wither Seedling.")
A_THREAD = _book("Gaining it needs a Link.", "Flipping it brings a Wither Seedling.")
LOOKING = _ruling("Looking at a back", "is free: only a deliberate flip in play counts.")
ONE_SEEDLING = _ruling(
    "A drawn Thread", "gives one Seedling a Performance at most, even if it is then redrawn."
)
FLIP_IN_BAG = _ruling("A Thread in the bag", "gives a Seedling at each flip, and then lies front up again.")
ONLY_COUNTED = _ruling(listed(COUNTERS.values()), "are only counted: they have no limit or effect.")
UNDEFINED = _ruling(
    "Abilities, Keywords, Threadcraft, Channels, Invocations and Devotions",
    "are whatever the players enter: the app only keeps the books. The sample’s are our own examples.",
)
KEEPER_DRAWS = _ruling(
    "The WorldKeeper’s draws,", "for a Major Time, Vel or a foe, mean what the table says."
)


# Reserve

GAIN = _book("A Gain", "turns one Potential into a Reserve token, or makes a preparation.")
NO_CHECK = _book("No check", "is made, and a Gain brings no Wear, Impact or Exertion.")
ASPECT_TRAINING = _ruling("An Aspect", "is gained with its Pathway.")
SANCTION_TRAINING = _ruling("A Sanction", "is gained with Divinity or Devotion, as you choose.")
THREAD_TRAINING = _ruling(
    "A Thread", "is gained with its Sense, or with Threads if the Sense has no Training of its own."
)
CUSTOM_TRAINING = _ruling("A custom token", "is gained with the best of its Pathways, or else as Untrained.")
ALL_SENSES = _ruling("A hero", "has all five Senses until the sheet says otherwise.")
NEEDS_POTENTIAL = _ruling("Without a Potential", "in the bag there is no Gain of Reserve.")
AWARDED_RESERVE = _ruling("Awarded Reserve", "needs no Fatigue or Link, but still takes a Potential.")
PREPARATION = _ruling("A preparation", "costs its Fatigue and stays on the sheet until it is used.")

LINK = _book("A Link", "is made by a Gain with Threads. It costs Fatigue but no Potential.")
LINK_OPENS = _book(
    "While linked,", "each further, paid Gain can bring a Thread, through a Sense open to you."
)
LINK_AWARDED = _book("The WorldKeeper", "may award a Link, which brings no Thread.")
LINK_FREE = _ruling("An awarded Link", "is free.")
LINK_ENDS = _book("A Link ends", "once the next Major Time draw is resolved.")
LINK_NO_SHIELD = _book("A Link is no shield", "against Corruption.")
LINK_UNSHARED = _ruling("A Link", "serves only its holder.")
ONE_LINK = _ruling("A linked hero", "cannot link again.")


def gain_fatigue(ruleset: Ruleset, training: Training | None = None) -> Statement:
    costs = {training: ruleset.gain_fatigue[training]} if training else ruleset.gain_fatigue
    source: Source = "Book" if costs.items() <= book_rules().gain_fatigue.items() else "This table"
    if training:
        return Statement(source, f"{training.title()}:", f"a Gain costs {costs[training]} Fatigue.")
    scale = ", ".join(f"{each.title()} {cost}" for each, cost in costs.items())
    return Statement(source, "Training", f"sets a Gain’s Fatigue: {scale}.")


def changed_tokens(ruleset: Ruleset, *keys: str) -> list[Statement]:
    """A caveat to a general rule, if the table has changed any of these keys of a token."""
    names = listed(token.name for token in ruleset.reserve if token.changed & set(keys))
    return [Statement("This table", "Different here:", f"{names}.")] if names else []


# Performances

PERFORMANCE = _ruling(
    "In a Performance",
    "you choose a Pathway and draw as many tokens as the table asks for, keeping them out of the bag.",
)
DECLARING = _ruling("The Versatility", "is added up, and a person declares success or failure.")
TOKENS_RETURN = _ruling("Drawing spends nothing:", "the tokens go back when the Performance ends.")
ONE_PERFORMANCE = _ruling("Each hero", "can have one Performance open, for as long as it takes.")
BONUS = _ruling("A bonus", "is added once, to the total Versatility.")
ALWAYS_ON = _ruling("An ability that is always on", "adds its bonus to every Performance of its Pathways.")
MOMENT = _ruling(
    "A Moment", "gives everyone its stage, target and tokens, and ends when the table says or the Scene does."
)
CANCELLING = _ruling("Cancelling", "earns nothing and undoes nothing.")
WHICH_COPY = _ruling(
    "Spending and expiry", "take a drawn copy first, then a replaced one, then one from the bag."
)
SPENT_WHILE_DRAWN = _ruling(
    "A drawn token that is spent",
    "still counts, but cannot be flipped or redrawn. What it becomes stays out until the Performance ends.",
)

# Redraws

FOR_A_MOTIVATION = "a costly Motivation"
AWARD_REASONS = (
    "accepting a complication",
    "protecting another",
    "meaningful Wear or Impact",
    FOR_A_MOTIVATION,
    "a dramatic turn",
)
REDRAW = _book("A Redraw", "swaps one drawn token for a new one, which is final.")
REDRAW_LIMIT = _book("One Redraw", "is the limit in a Performance, unless another rule raises it.")
REDRAW_CAP = _book("Conviction", "is the most Redraws that a hero can hold; more are lost.")
REDRAWS_KEEP = _book("Held Redraws", "outlast Scenes and Rests.")
REDRAWS_OUTLAST_DAY = _ruling("Held Redraws", "outlast the Day too.")
AWARD = _book("The WorldKeeper", f"may give 1 Redraw for {listed(AWARD_REASONS, 'or')}.")
TRAIT = _book("A Trait marked R", "that causes real trouble may earn 1 Redraw a Scene.")
R_OR_BONUS = _book("The R", "takes the place of a Conviction or Composure bonus.")
SUPPLY = _book("The supply", "limits failure awards and refills each Day.")
SUPPLY_SHARED = _ruling("All heroes", "share one supply.")
NO_TOP_UP = _book("A new Day", "does not top up the heroes.")
REDRAW_NEEDS_TOKEN = _ruling("A Redraw", "needs a token left to draw.")
TOTALS = _ruling("Conviction and Composure", "are entered as totals: a Trait’s bonus is only noted.")
CORRECTED_SUPPLY = _ruling("A corrected outcome", "changes the supply only on the Day of that result.")
GUEST_SUPPLY = _ruling(
    "A guest’s file", "cannot know the table’s supply: it awards in full, and you enter what the supply had."
)
LOWER_CONVICTION = _ruling("Lowering Conviction", "drops the Redraws above it.")
SUPPLY_LOSES = _ruling("The supply", "loses only what a hero keeps, and spent Redraws do not return to it.")
TRAIT_NOT_USED_UP = _ruling("A Trait", "whose award was lost is not used up.")
FAILURE = _book("A failed Performance in a Moment", "earns Redraws, by its stage:")


def failure_award(ruleset: Ruleset, stage: Stage | None = None) -> Statement:
    stages = {stage: ruleset.failure_award[stage]} if stage else ruleset.failure_award
    awards = listed(f"{counted(earned, 'Redraw')} in {each.title()}" for each, earned in stages.items())
    return _book(FAILURE.lead, f"earns {awards}, within Conviction and the supply.")


# Time

MINOR_TIME = _book("A Minor Time", "is one step of the story within a Scene.")
MAJOR_TIME = _book("A Major Time", f"comes with every {MINORS_PER_MAJOR} Minor Times in a Scene.")
THE_SCENES = _book("The Scenes", f"are {listed(scene.title() for scene in SCENES)}.")
FULL_REST = _book("A Full Rest", f"is {MINORS_PER_REST} Minor Times of recovery.")
EXPIRY = _book("Expiry is advice.", "The WorldKeeper decides: back to Potential, out of the bag, or kept.")
STAYS_DUE = _ruling("A Major Time", "stays due, while play goes on, until someone marks its draw resolved.")
COUNT_RESTARTS = _ruling("The count", "then starts again.")
CALLED = _ruling("The WorldKeeper", "can also call a Major Time at once, which restarts the Minor count.")
NEW_DAY = _ruling("A new Day", "begins when Night ends.")
REST_FOR_SOME = _ruling("A Rest", "can be for some heroes only, and by itself recovers nothing.")
AWAY = _ruling("A hero who sits out", "takes no Rest, and loses no Reserve or Link as time passes.")
SUGGESTED = _ruling(
    "Expiry",
    "is suggested in the tray, and nothing is lost until someone returns, removes or keeps it. Tokens gained "
    "after a suggestion are safe from it. A repeated “lose 1” adds 1; a repeated “lose all” counts again.",
)
EXPIRY_DETAILS = _ruling(
    "Balance",
    "fades by 1. Chaos and Cora are suggested when a Major Time is resolved, but not the Chaos of a hero who "
    "spent some since the last one.",
)

# Corrections

BY_HAND = _ruling("Every number", "can be corrected by hand, and the journal marks that.")
ALLOW_ANYWAY = _ruling(
    "Allow anyway",
    "lifts a refusal that another rule could lift (no Link, no Sense, a capacity, a second Redraw, a Trait "
    "used or without an R, an ability used up, for another Pathway or short of a counter). "
    "It waives no cost, and the journal marks it.",
)
