"""Time, Rests and expiry."""

from rhun_desktop.model.fields import (
    Count,
    Day,
    Id,
    Sentence,
    Supply,
    Tally,
)
from rhun_desktop.model.table import HeroIds, Minor
from rhun_desktop.model.words import (
    Choice,
    Event,
    Scene,
)
from rhun_desktop.rules.actions.base import Action, HeroAction


class AdvanceTime(Action):
    tells = "bookkeeping"


class CallMajorTime(Action):
    tells = "bookkeeping"


class ResolveMajorTime(Action):
    tells = "story"

    note: Sentence = ""
    private: bool | None = None  # by the role


class EndScene(Action):
    tells = "bookkeeping"


class FullRest(Action):
    tells = "story"

    heroes: HeroIds | None = None


class JoinRest(Action):
    tells = "bookkeeping"

    heroes: HeroIds


class Recover(HeroAction):
    fatigue: Tally = 0


class CloseRest(Action):
    tells = "bookkeeping"


class StoryEvent(Action):
    tells = "story"

    event: Event
    heroes: HeroIds | None = None


class Settle(HeroAction):
    token: Id
    choice: Choice
    count: Count | None = None


class SetClock(Action):
    tells = "bookkeeping"

    day: Day | None = None
    scene: Scene | None = None
    minor: Minor | None = None
    major_due: Tally | None = None
    supply: Supply | None = None
