"""The rules in our own words, with the book's rules kept apart from our rulings."""

from typing import Literal, NamedTuple

from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules.house_notes import HOUSE_RULES, setting_text

Source = Literal["Book", "Our ruling", "House rule", "This table"]

PREFACE = (
    "We have only two excerpts of the Rhun rulebook. Lines marked Book restate them. Our ruling and House "
    "rule mark what we decided where they are silent; a table can change a house rule. The full book wins "
    "over both."
)


class Rule(NamedTuple):
    topic: str
    source: Source
    text: str


_BOOK = {
    "Tokens": (
        "Drawn Reserve counts 1 Versatility, or 2 in a Performance with its own Pathway.",
        "Turning a Thread to its Corruption side earns the hero a Wither Seedling.",
    ),
    "Reserve": (
        "A Gain exchanges one Potential for a Reserve token, so the bag stays the same size. It needs no "
        "check.",
        "Training sets a Gain’s Fatigue: Untrained 3, Trained 2, Adept 1, Master and Exemplar 0. "
        "A Gain never brings Wear, Impact or Exertion. It can yield a preparation in place of Reserve.",
        "A Gain with Threads makes a Link, at the usual Fatigue and without using Potential. A linked hero "
        "who has access to a Sense can then pay for a second Gain to get that Sense’s Thread.",
        "A Link from the WorldKeeper comes without a Thread. Any Link is gone once the next Major Time "
        "draw is resolved, and none protects against Corruption.",
    ),
    "Redraws": (
        "A Redraw swaps one drawn token for a new one, which is final. "
        "The limit is one per Performance unless some other rule raises it.",
        "Conviction caps the Redraws that a hero holds, and the excess is lost. They survive Scenes and "
        "Rests.",
        "Failing a Moment earns 1 Redraw in Prepare, 2 in Advance and 3 in Breakthrough, within "
        "Conviction and the supply. Each Day renews the supply but does not top up the heroes.",
        "The WorldKeeper can award a Redraw for taking on a complication, shielding someone, serious Wear or "
        "Impact, a Motivation that costs something, a dramatic turn, or an R Trait that causes real trouble.",
        "A Trait earns one Redraw a Scene at most. Its R takes the place of a Conviction or Composure bonus.",
    ),
    "Time": (
        "A Day has three Scenes: Morning, Day and Night. Every third Minor Time in a Scene brings a Major "
        "Time. Five Minor Times of recovery make a Full Rest.",
        "Expiry is advice. The WorldKeeper decides whether the Reserve is removed or becomes Potential "
        "again.",
    ),
}

_RULINGS = {
    "Tokens": (
        "Looking at a back is free; only a deliberate flip in play counts. A drawn Thread gives one "
        "Seedling per Performance at most, and redrawing it does not take that back. A Thread in the bag "
        "gives one each time.",
        "Fatigue, Wear, Impact, Exertion and Wither Seedlings are only counted. Vel, Keywords, "
        "Threadcraft and Invocations are left to the players and their notes.",
    ),
    "Reserve": (
        "An Aspect is gained with its Pathway, a Sanction with the better of Divinity and Devotion (or "
        "the other, by choice), and a Thread with its Sense. A Sense uses the Threads Training unless it "
        "has its own.",
        "A hero has all five Senses until the sheet says otherwise.",
        "A Gain needs a Potential in the bag. Awarded Reserve needs one too, but costs no Fatigue and "
        "needs no Link.",
        "A preparation costs its Fatigue and is noted in the journal.",
        "A linked hero cannot link again. The book has yet to say how a Link is shared, so it serves only "
        "its holder.",
        "A custom Reserve token is gained with the best of its Pathways, or as Untrained if it has none.",
    ),
    "Performances": (
        "Choose a Pathway and draw as many tokens as the table asks for, without putting any back. The "
        "app adds up Versatility, and a person declares success or failure. Then all the tokens go back.",
        "Each hero can have one Performance open, for as long as it takes. Cancelling earns and undoes "
        "nothing.",
        "Spending and expiry take a drawn copy first, then a replaced one, then one from the bag. A spent "
        "token keeps its value but cannot be flipped or redrawn, and the Potential that it becomes stays "
        "out until the end.",
    ),
    "Redraws": (
        "A Redraw needs a token left to draw. Held Redraws last from Day to Day.",
        "Conviction and Composure are entered as totals. Lowering Conviction drops the Redraws above it.",
        "The supply loses only what a hero keeps, and spent Redraws do not return to it. "
        "A Trait whose award was lost is not used up.",
    ),
    "Time": (
        "A Major Time stays due, while play goes on, until someone marks its draw resolved. Only then do "
        "Links end.",
        "Ending the Night begins the next Day. A Rest can be for some heroes only, and by itself recovers "
        "nothing.",
        "Expiry is suggested in the tray, and nothing is lost until someone returns, removes or keeps it. "
        "Tokens gained after a suggestion are safe from it. A repeated “lose 1” adds 1; a repeated “lose "
        "all” counts again.",
        "Balance fades by 1. Chaos and Cora are suggested when a Major Time is resolved, "
        "but not the Chaos of a hero who spent some since the last one.",
    ),
    "Corrections": (
        "Every number can be corrected by hand. Where another rule could lift a refusal (no Link, no "
        "Sense, a capacity, a second Redraw, a Trait used or without an R), Allow anyway lifts it but "
        "waives no cost. The journal marks both.",
    ),
}


def reference(table: Table) -> list[Rule]:
    """Every rule by topic, with the house rules as this table plays them."""
    rules: list[Rule] = []
    for topic, rulings in _RULINGS.items():
        rules += [Rule(topic, "Book", text) for text in _BOOK.get(topic, ())]
        if topic == "Tokens":
            rules += [_token_rule(token) for token in table.tokens.values() if token.family != "potential"]
        rules += [Rule(topic, "Our ruling", text) for text in rulings]
        for note in HOUSE_RULES:
            if note.topic == topic:
                rules.append(Rule(topic, "House rule", f"{note.title}: {setting_text(note, table)}."))
    return rules


def _token_rule(token: Token) -> Rule:
    sense = f", {token.colour_name}, {token.theme}, {token.sense.title()}" if token.sense else ""
    text = f"{token.name} ({token.kind}{sense}): {token.worth_text()}. {token.use}".strip()
    if expiry := token.expiry:
        text += f" Suggested expiry: {expiry.advice}{f', {expiry.exception}' if expiry.exception else ''}."
    return Rule("Tokens", "This table" if token.family == "custom" else "Book", text)
