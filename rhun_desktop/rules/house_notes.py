"""Each house rule in words: what the book says, and what it leaves open."""

from typing import NamedTuple

from rhun_desktop.model.table import Table


class HouseNote(NamedTuple):
    key: str  # the field of HouseRules
    topic: str
    title: str
    book: str
    left_open: str
    choices: tuple[str, str] | None = None  # for a yes-or-no rule: off, then on
    unset: str = ""  # what no value means


HOUSE_RULES = (
    HouseNote(
        *("potential_worth", "Tokens", "Worth of Potential"),
        "Reserve is worth 1, or 2 with its Pathway.",
        "What a drawn Potential is worth.",
    ),
    HouseNote(
        *("corruption_worth", "Tokens", "Worth of a Corruption face"),
        "A flipped Thread gives a Wither Seedling.",
        "Whether it still adds Versatility.",
    ),
    HouseNote(
        *("plain_back_worth", "Tokens", "Worth of the backs of Order and Chaos"),
        "Only their fronts are described.",
        "What their backs show and are worth.",
        unset="As the front",
    ),
    HouseNote(
        *("random_face", "Tokens", "Drawn tokens land"),
        "Tokens have two sides, and flipping a Thread is a risk.",
        "How a token comes to be flipped. A Thread that lands on Corruption counts as flipped.",
        ("Front up", "On a random face"),
    ),
    HouseNote(
        *("spent_leaves_bag", "Reserve", "Spent Reserve"),
        "Some Reserve can be spent for an effect.",
        "Where the token goes.",
        ("Returns to Potential", "Leaves the bag"),
    ),
    HouseNote(
        *("starting_potential", "Reserve", "A new hero’s Potential"),
        "A Hero Bag holds Potential.",
        "How much a hero starts with.",
    ),
    HouseNote(
        *("potential_for", "Reserve", "Kinds of Potential"),
        "A Gain uses up “the appropriate” Potential.",
        "Whether there is more than one kind. Any plain custom token can serve as a kind.",
        unset="One kind",
    ),
    HouseNote(
        *("reserve_limit", "Reserve", "Reserve capacity"),
        "A Gain must respect capacity rules.",
        "What those capacities are.",
        unset="No limit",
    ),
    HouseNote(
        *("starting_conviction", "Redraws", "A new hero’s Conviction"),
        "Conviction is the most Redraws that a hero can hold.",
        "How much a hero starts with.",
    ),
    HouseNote(
        *("redraw_supply", "Redraws", "Redraw supply each Day"),
        "The supply limits failure awards and refreshes each Day.",
        "How big it is. The whole table shares it.",
        unset="No limit",
    ),
    HouseNote(
        *("all_awards_use_supply", "Redraws", "The supply pays for"),
        "Failure awards come out of the supply.",
        "Whether the WorldKeeper’s awards do too.",
        ("Failure awards only", "All awards"),
    ),
    HouseNote(
        *("replaced_goes_back", "Redraws", "A replaced token"),
        "A Redraw replaces one drawn token.",
        "Whether that token can come straight out again.",
        ("Stays out until the end", "Goes back first"),
    ),
    HouseNote(
        *("redraw_mastery", "Redraws", "Redraws per Performance"),
        "One, unless another rule allows more. Training sets a hero’s influence over a Redraw.",
        "What each Training in the Performance’s Pathway allows.",
    ),
    HouseNote(
        *("major_time_ends_scene", "Time", "A resolved Major Time"),
        "Three Minor Times in a Scene bring a Major Time.",
        "Whether the Scene goes on afterwards.",
        ("Does not end the Scene", "Ends the Scene"),
    ),
    HouseNote(
        *("minor_time_carries", "Time", "A new Scene"),
        "Minor Times are steps within a Scene.",
        "What becomes of one or two left over.",
        ("Restarts the Minor count", "Carries the Minor count"),
    ),
    HouseNote(
        *("rest_counts_as_time", "Time", "A Rest’s five steps"),
        "A Full Rest is five Minor Times spent recovering.",
        "Whether they bring a Major Time.",
        ("Do not count", "Count toward Major Time"),
    ),
)


def setting_text(note: HouseNote, table: Table) -> str:
    """How the table plays this rule."""
    value = getattr(table.house_rules, note.key)
    if note.choices:
        return note.choices[value]
    if value is None or value == {}:
        return note.unset
    if not isinstance(value, dict):
        return str(value)
    names = {token.id: token.name for token in table.tokens.values()}
    return ", ".join(f"{names.get(key, key.title())}: {names.get(item, item)}" for key, item in value.items())
