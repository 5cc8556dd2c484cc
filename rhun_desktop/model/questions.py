"""What two copies of a table both changed. The later change stands, and the other waits here for a choice."""

from typing import Annotated

from pydantic import JsonValue

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Change, Id, Saved, at_most


class Question(Saved):
    id: Id
    row: tuple[str, ...]
    other: JsonValue = None
    unset: bool = False  # the other side had no value there
    change: Change | None = None  # of a number: what the other side added to it, or took away


Questions = Annotated[tuple[Question, ...], at_most(limits.QUESTIONS)]
