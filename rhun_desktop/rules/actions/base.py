"""What every action has."""

import re
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from rhun_desktop.model.fields import (
    Name,
    Saved,
)

Tells = Literal["story", "bookkeeping", "set-up"]


class Action(BaseModel):
    """An action's `kind`, its name on the command line, is its class name in snake case."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]
    # What its lines are. Only story and bookkeeping ever reach the players, so an action must ask for those.
    tells: ClassVar[Tells] = "set-up"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def brings_data(self) -> bool:
        """True if it adds sheets or definitions, which the rules do not look through."""
        values = list(self.__dict__.values())
        first_items = [value[0] for value in values if isinstance(value, tuple) and value]
        return any(isinstance(each, Saved) for each in values + first_items)


class HeroAction(Action):
    tells: ClassVar[Tells] = "bookkeeping"

    hero: Name


class Liftable(HeroAction):
    """An action with refusals that "Allow anyway" can lift."""

    override: bool = False
