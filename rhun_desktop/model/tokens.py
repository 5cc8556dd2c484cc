"""The catalogue's rows: the twelve Reserve tokens and Potential."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rhun_desktop.model.words import Capability, Face, Pathway, Sense, Trigger

Family = Literal["aspect", "sanction", "thread", "potential", "custom"]
Back = Literal["same", "plain", "corruption"]

POTENTIAL = "potential"

USUAL_WORTH = 1
PATHWAY_WORTH = 2


class Expiry(NamedTuple):
    triggers: tuple[Trigger, ...]
    lose_all: bool
    advice: str  # {ours} follows a number that the book does not give
    exception: str = ""
    regardless: tuple[Trigger, ...] = ()  # the triggers to which the exception does not apply
    spared_by_spending: bool = False  # the file keeps this as the hero's `spent_chaos`

    def sentence(self, ours: str = " (our ruling)") -> str:
        advice = self.advice.format(ours=ours)
        return f"{advice}, {self.exception}." if self.exception else f"{advice}."


class Token(NamedTuple):
    id: str
    name: str
    family: Family
    colour: str
    glyph: str
    use: str
    pathways: tuple[Pathway, ...] = ()
    expiry: Expiry | None = None
    back: Back = "same"
    reserve: bool = True
    worth: int = USUAL_WORTH
    pathway_worth: int = PATHWAY_WORTH
    back_worth: int | None = None  # None: what the front is worth
    sense: Sense | None = None
    theme: str = ""
    colour_name: str = ""
    changed: frozenset[str] = frozenset()  # the keys of a TokenChange in which it departs from the book

    @property
    def corrupts(self) -> bool:
        return self.back == "corruption"

    @property
    def kind(self) -> str:
        if self.family == "custom":
            return "Custom Reserve" if self.reserve else "Plain token"
        return self.family.title()

    def versatility(self, pathway: Pathway | None, face: Face = "front") -> int:
        if face == "back" and self.back_worth is not None:
            return self.back_worth
        return self.pathway_worth if pathway in self.pathways else self.worth

    @property
    def capabilities(self) -> tuple[Capability, ...]:
        """The Sense or Pathways with which this token can be gained."""
        return (self.sense,) if self.sense else self.pathways

    def side_name(self, face: Face) -> str:
        return "Corruption" if face == "back" and self.corrupts else self.name


Catalogue = Mapping[str, Token]


def _aspect(name: str, colour: str, pathway: Pathway, use: str, expiry: Expiry) -> Token:
    return Token(name.lower(), name, "aspect", colour, name.lower(), use, (pathway,), expiry)


def _sanction(name: str, colour: str, back: Back, use: str, expiry: Expiry) -> Token:
    pathways: tuple[Pathway, ...] = ("divinity", "devotion")
    return Token(name.lower(), name, "sanction", colour, name.lower(), use, pathways, expiry, back)


def _thread(name: str, colour: tuple[str, str], theme: str, sense: Sense, use: str, expiry: Expiry) -> Token:
    return Token(
        id=name.lower(),
        name=name,
        family="thread",
        colour=colour[1],
        glyph=name.lower(),
        use=use,
        pathways=("threads",),
        expiry=expiry,
        back="corruption",
        sense=sense,
        theme=theme,
        colour_name=colour[0],
    )


RESERVE = (
    _aspect(
        "Momentum",
        "#c8672c",
        "prowess",
        "A body already in motion. Use it to keep an opponent on the back foot or to go one stride further.",
        Expiry(("full_rest",), True, "Lose all when you take a Full Rest"),
    ),
    _aspect(
        "Connections",
        "#b8477c",
        "influence",
        "The people who know you and owe you. Use it to win someone over, get help or be let in.",
        Expiry(
            ("left_social_space",),
            True,
            "Lose all when you move on from their Settlement, Faction Space or Social Arc",
        ),
    ),
    _aspect(
        "Stories",
        "#1f8f8c",
        "lore",
        "What you have heard, read or pieced together. Use it to see how things fit and to choose well.",
        Expiry(
            ("situation_changed",),
            True,
            "Lose all at a big change to their Obstacle, Mystery, Region or Objective",
        ),
    ),
    _aspect(
        "Resources",
        "#7d8136",
        "skill",
        "The right gear, packed ahead of time. Use it to make, mend or rig what the job needs.",
        Expiry(
            ("undertaking_ended",), True, "Lose all when their Expedition, Project or Major Obstacle is over"
        ),
    ),
    _sanction(
        "Order",
        "#e9e2cb",
        "plain",
        "The divine power that makes things hold. Call on it to steady, purify, bind or lay down the law.",
        Expiry(
            ("order_violated",), False, "Lose 1, perhaps, for a grave breach of Order. Otherwise it keeps"
        ),
    ),
    _sanction(
        "Balance",
        "#92b4c4",
        "same",
        "The divine power that weighs both sides. Call on it to even out, turn back or make peace.",
        Expiry(
            ("balance_lost",),
            False,
            "Lose 1{ours}, perhaps, if it is long unused or the story tips far",
        ),
    ),
    _sanction(
        "Chaos",
        "#7c2537",
        "plain",
        "The divine power that unmakes. Call on it to warp, devour or shatter, and expect a price.",
        Expiry(
            ("major_time",),
            False,
            "Lose 1 at every Major Time",
            "unless escalated or spent",
            spared_by_spending=True,
        ),
    ),
    _thread(
        "Dalo",
        ("red", "#cf3a36"),
        "Domain",
        "touch",
        "The Thread of mastery over matter. Work it to grip, press, mould or pin what is around you.",
        Expiry(
            ("left_conflict",),
            True,
            "Lose all when you move on from its Conflict, Territory or controlled situation",
        ),
    ),
    _thread(
        "Jatu",
        ("green", "#2c9655"),
        "Guidance",
        "sight",
        "The Thread of the way ahead. Work it to track down what is hidden or to see what is coming.",
        Expiry(("journey_resolved",), True, "Lose all when its Journey, Discovery or Decision Point is over"),
    ),
    _thread(
        "Sere",
        ("yellow", "#e8c23c"),
        "Harmony",
        "sound",
        "The Thread of things that ring together. Work it to bring them into step or jar them apart.",
        Expiry(("scene_end",), True, "Lose all when the Scene ends", "unless reinforced"),
    ),
    _thread(
        "Cora",
        ("blue", "#2f72c9"),
        "Adaptation",
        "taste",
        "The Thread of bending to endure. Work it to change, mimic or weather whatever the world sends.",
        Expiry(
            ("conditions_stabilized", "major_time"),
            True,
            "Lose all once conditions settle, or at the next Major Time",
            "unless under pressure",
            regardless=("conditions_stabilized",),
        ),
    ),
    _thread(
        "Nari",
        ("violet", "#8a4fcb"),
        "Abundance",
        "smell",
        "The Thread of teeming life. Work it to make things sprout, swell and become many.",
        Expiry(("full_rest",), True, "Lose all when you take a Full Rest", "unless cultivated"),
    ),
)

_POTENTIAL = Token(
    id=POTENTIAL,
    name="Potential",
    family="potential",
    colour="#5b5145",
    glyph=POTENTIAL,
    use="What the hero could yet become. A Gain turns one into a Reserve token.",
    reserve=False,
)

BUILT_IN = {token.id: token for token in (*RESERVE, _POTENTIAL)}
