"""The rulings that a table can change. Each field is the whole record: type, range, default and wording."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args, get_type_hints

from pydantic import AfterValidator, Field

from rhun_desktop.model.custom import TokenChange
from rhun_desktop.model.fields import (
    Count,
    Counts,
    FoldedKeys,
    Id,
    Saved,
    Small,
    Supply,
    Worth,
    bounds,
    in_order,
)
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.tokens import POTENTIAL, RESERVE, Catalogue
from rhun_desktop.model.words import TRAININGS, Training

Topic = Literal["Tokens", "Reserve", "Redraws", "Time"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


class Wording(NamedTuple):
    topic: Topic
    title: str
    book: str  # what the excerpts do say
    left_open: str = ""
    choices: tuple[str, str] | None = None  # of a yes-or-no rule, each going on from the title: off, then on
    unset: str = ""  # what no value means
    per: Literal["training", "token", "book token"] | None = None  # it has a value for each of these
    the_books: bool = False  # its default is the book's own word, and no ruling of ours


def _for_each_training(given: dict[Training, int]) -> dict[Training, int]:
    return {training: given.get(training, 1) for training in TRAININGS}


def _other_kinds(given: dict[str, str]) -> dict[str, str]:
    return {token: kind for token, kind in given.items() if kind != POTENTIAL}


def _book_unless_given(given: dict[Training, int]) -> dict[Training, int]:
    book: dict[Training, int] = {"untrained": 3, "trained": 2, "adept": 1, "master": 0, "exemplar": 0}
    return book | given


def _of_the_books_tokens(given: dict[str, TokenChange]) -> dict[str, TokenChange]:
    book = [token.id for token in RESERVE]
    if others := given.keys() - book:
        raise ValueError(f"names “{min(others)}”, which is not one of the book’s Reserve tokens")
    return in_order(given, book)


class HouseRules(Saved):
    potential_worth: Annotated[
        Worth,
        Wording(
            topic="Tokens",
            title="Worth of Potential",
            book="Drawn Reserve gives Versatility.",
            left_open="What a drawn Potential is worth.",
        ),
    ] = 0
    corruption_worth: Annotated[
        Worth,
        Wording(
            topic="Tokens",
            title="Worth of a Corruption face",
            book="A flipped Thread gives a Wither Seedling.",
            left_open="Whether it still adds Versatility.",
        ),
    ] = 0
    plain_back_worth: Annotated[
        Worth | None,
        Wording(
            topic="Tokens",
            title="Worth of the backs of Order and Chaos",
            book="Only their fronts are described.",
            left_open="What their backs show and are worth.",
            unset="As the front",
        ),
    ] = None
    random_face: Annotated[
        bool,
        Wording(
            topic="Tokens",
            title="Drawn tokens land",
            book="Tokens have two sides, and flipping a Thread is a risk.",
            left_open="How a token comes to be flipped. A Thread that lands on Corruption counts as flipped.",
            choices=("Front up", "On a random face"),
        ),
    ] = False
    potential_for: Annotated[
        dict[Id, Id],
        FoldedKeys,
        AfterValidator(_other_kinds),
        Wording(
            topic="Reserve",
            title="Kinds of Potential",
            book="A Gain uses up “the appropriate” Potential.",
            left_open="Whether there is more than one kind. Any plain custom token can serve as a kind.",
            unset="One kind",
            per="token",
        ),
    ] = Field(default_factory=dict)
    reserve_limit: Annotated[
        Counts,
        Wording(
            topic="Reserve",
            title="Reserve capacity",
            book="A Gain must respect capacity rules.",
            left_open="What those capacities are.",
            unset="No limit",
            per="token",
        ),
    ] = Field(default_factory=dict)
    spent_leaves_bag: Annotated[
        bool,
        Wording(
            topic="Reserve",
            title="Spent Reserve",
            book="Some Reserve can be spent for an effect.",
            left_open="Where the token goes.",
            choices=("Returns to Potential", "Leaves the bag"),
        ),
    ] = False
    starting_potential: Annotated[
        Count,
        Wording(
            topic="Reserve",
            title="A new hero’s Potential",
            book="A Hero Bag holds Potential.",
            left_open="How much a hero starts with.",
        ),
    ] = 10
    starting_conviction: Annotated[
        Small,
        Wording(
            topic="Redraws",
            title="A new hero’s Conviction",
            book="Conviction is the most Redraws that a hero can hold.",
            left_open="How much a hero starts with.",
        ),
    ] = 3
    redraw_supply: Annotated[
        Supply | None,
        Wording(
            topic="Redraws",
            title="Redraw supply each Day",
            book="The supply limits failure awards and refreshes each Day.",
            left_open="How big it is. The whole table shares it.",
            unset="No limit",
        ),
    ] = 12
    all_awards_use_supply: Annotated[
        bool,
        Wording(
            topic="Redraws",
            title="The supply pays for",
            book="Failure awards come out of the supply.",
            left_open="Whether the WorldKeeper’s awards do too.",
            choices=("Failure awards only", "All awards"),
        ),
    ] = False
    replaced_goes_back: Annotated[
        bool,
        Wording(
            topic="Redraws",
            title="A replaced token",
            book="A Redraw replaces one drawn token.",
            left_open="Whether that token can come straight out again.",
            choices=("Stays out until the Performance ends", "Goes back in first"),
        ),
    ] = False
    redraw_mastery: Annotated[
        dict[Training, Small],
        FoldedKeys,
        AfterValidator(_for_each_training),
        Wording(
            topic="Redraws",
            title="Redraws per Performance",
            book="One, unless another rule allows more. Training sets a hero’s influence over a Redraw.",
            left_open="What each Training in the Performance’s Pathway allows.",
            per="training",
        ),
    ] = Field(default_factory=lambda: _for_each_training({}))
    major_time_ends_scene: Annotated[
        bool,
        Wording(
            topic="Time",
            title="A resolved Major Time",
            book="Minor Times in a Scene add up to a Major Time.",
            left_open="Whether the Scene goes on afterwards.",
            choices=("Does not end the Scene", "Ends the Scene"),
        ),
    ] = False
    minor_time_carries: Annotated[
        bool,
        Wording(
            topic="Time",
            title="A new Scene",
            book="Minor Times are steps within a Scene.",
            left_open="What becomes of one or two left over.",
            choices=("Restarts the Minor count", "Carries the Minor count"),
        ),
    ] = False
    rest_counts_as_time: Annotated[
        bool,
        Wording(
            topic="Time",
            title="A Rest’s steps",
            book="A Full Rest is Minor Times spent recovering.",
            left_open="Whether they bring a Major Time.",
            choices=("Do not count", "Count toward Major Time"),
        ),
    ] = True
    gain_fatigue: Annotated[
        dict[Training, Small],
        FoldedKeys,
        AfterValidator(_book_unless_given),
        Wording(
            topic="Reserve",
            title="Fatigue of a Gain",
            book="Training sets what a Gain, a Link or a preparation costs.",
            per="training",
            the_books=True,
        ),
    ] = Field(default_factory=lambda: _book_unless_given({}))
    token_changes: Annotated[
        dict[Id, TokenChange],
        FoldedKeys,
        AfterValidator(_of_the_books_tokens),
        Wording(
            topic="Tokens",
            title="The book’s tokens",
            book="Each has a worth, Pathways and a recommended expiry.",
            unset="As in the book",
            per="book token",
            the_books=True,
        ),
    ] = Field(default_factory=dict)


class HouseRule(NamedTuple):
    """Describes one field of HouseRules, for the code that lists or edits them all."""

    key: str
    wording: Wording
    bounds: tuple[int, int] | None  # the least and the most that its numbers may be

    def setting(self, house: HouseRules, tokens: Catalogue) -> str:
        """The value that `house` gives this rule, in words."""
        value = getattr(house, self.key)
        wording = self.wording
        if wording.choices:
            return wording.choices[value]
        if value is None or value == {}:
            return wording.unset
        if wording.per == "book token":
            changed = listed(token.name for token in tokens.values() if token.changed)
            return f"Changed for {changed}" if changed else wording.unset
        if wording.per == "token":
            names = {token.id: token.name for token in tokens.values()}
            return ", ".join(f"{names[token]}: {names.get(item, item)}" for token, item in value.items())
        if wording.per == "training":
            numbers = set(value.values())
            if len(numbers) == 1:
                return f"{numbers.pop()}, whatever the Training"
            return ", ".join(f"{each.title()}\N{NO-BREAK SPACE}{number}" for each, number in value.items())
        return str(value)


@cache
def house_rules() -> Mapping[str, HouseRule]:
    hints = get_type_hints(HouseRules, include_extras=True)
    return {
        key: HouseRule(key, hints[key].__metadata__[-1], bounds(hints[key]))
        for key in HouseRules.model_fields
    }


@cache
def book_rules() -> HouseRules:
    """The book's numbers and our rulings, with nothing changed."""
    return HouseRules()
