"""What two copies of a table both changed. The later change stands, and the other waits here for a choice."""

from typing import Annotated

from pydantic import JsonValue

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Id, Saved, Tally, at_most


class Question(Saved):
    id: Id
    row: tuple[str, ...]
    other: JsonValue = None
    unset: bool = False  # the other side had no value there
    total: Tally | None = None  # of a number, with the changes of both sides


Questions = Annotated[tuple[Question, ...], at_most(limits.QUESTIONS)]
