"""One line of the journal. Its text is for people: whatever the app must know later is a field."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Average,
    Change,
    Count,
    Day,
    Folded,
    Id,
    Lines,
    OptionalName,
    Remark,
    Tally,
    Target,
    Total,
    at_most,
)
from rhun_desktop.model.ids import OptionalId
from rhun_desktop.model.words import Face, Outcome, Scene, Stage, Training

Mark = Annotated[Literal["", "override", "correction", "undone", "redone", "note"], Folded]
MARKS: dict[Mark, str] = {
    "override": "Allowed anyway",
    "correction": "Correction",
    "undone": "Undone",
    "redone": "Redone",
    "note": "Note",
}


def _written_time(value: Any) -> Any:
    try:
        time = value if isinstance(value, datetime) else datetime.fromisoformat(value.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (AttributeError, ValueError, OverflowError):
        raise ValueError("must be a time such as 2027-03-14T19:30:00Z") from None


Time = Annotated[datetime, BeforeValidator(_written_time)]
AnyId = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME)]
UnknownKeys = SkipJsonSchema[dict[str, Any] | None]


# These two are dataclasses, unlike the other saved values: a long journal then takes a third of the memory.
@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """What a line is about, as far as that is known."""

    pathway: Id | None = None
    stage: Stage | None = None
    target: Target | None = None
    tokens: Annotated[tuple[Id, ...], at_most(limits.BAG)] = ()  # by slot
    faces: Annotated[tuple[Face, ...], at_most(limits.BAG)] = ()  # empty if all lie front up
    total: Total | None = None
    outcome: Outcome | None = None
    purpose: Remark = ""
    promised: Average | None = None  # the total that the bag gave on average
    seedlings: Count = 0  # gained
    earned: Change = 0  # Redraws, or below 0 those given back
    spent: Count = 0  # Redraws
    ability: OptionalName = ""  # that was used
    award: OptionalId = ""  # the token that was awarded, or the Trait that earned a Redraw
    bag: Id | None = None  # one of the WorldKeeper's
    moment: OptionalName | None = None  # the name of the open Moment, which may be empty
    # The Moment that it belongs to, or "" for none. Left out, it is whichever was open as it was written.
    moment_id: OptionalId | None = None
    counter: OptionalId = ""  # one of the table's
    capability: Id | None = None  # whose Training it sets
    training: tuple[Training, Training] | None = None  # before and after
    tally: dict[Stage, tuple[Tally, Tally]] | None = None  # successes and failures, as a Moment ends
    unknown: UnknownKeys = field(default=None, repr=False)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


NO_FACTS = Facts()


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    id: AnyId = ""
    day: Day = 1
    scene: Scene = "morning"
    heroes: Annotated[tuple[AnyId, ...], at_most(limits.HEROES)] = ()
    mark: Mark = ""
    text: Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines]
    at: Time | None = None
    kind: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=limits.ID)] = (
        ""  # the action that wrote it
    )
    facts: Facts = NO_FACTS
    private: bool = False
    aside: bool = False  # bookkeeping that followed from the line before
    setup: bool = False  # on the WorldKeeper's set-up, although its action's other lines are not
    began_with: AnyId = ""  # the first line of its gesture, unless it is that line
    retraces: AnyId = ""  # the gesture that it undoes or redoes
    changes: AnyId = ""  # the note that it rewords or deletes, or the result that it corrects
    strikes: Annotated[tuple[AnyId, ...], at_most(limits.JOURNAL_LINES)] = ()  # lines that leave the story
    edited: Time | None = None  # when it was last reworded
    unknown: UnknownKeys = field(default=None, repr=False)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def gesture(self) -> str:
        """A gesture goes by the id of its first line."""
        return self.began_with or self.id

    @property
    def marked_text(self) -> str:
        return f"{MARKS[self.mark]}: {self.text}" if self.mark else self.text

    @property
    def is_result(self) -> bool:
        return self.facts.outcome in ("success", "failure")
