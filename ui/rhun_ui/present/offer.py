"""An action on offer. The rule that would refuse it is what disables its button and says why."""

from typing import NamedTuple

from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.engine import refusal
from rhun_desktop.rules.refusal import Refusal


class Offer(NamedTuple):
    actions: tuple[Action, ...] = ()
    about: str = ""
    primary: bool = False
    why_not: str = ""
    brief: str = ""  # why not, in a word or two
    liftable: bool = False

    @property
    def enabled(self) -> bool:
        return self.liftable or not self.why_not

    @property
    def warning(self) -> str:
        if self.liftable:
            return f"{self.why_not} Choose it, then Allow anyway, if another rule permits it."
        return self.why_not


def offer(table: Table, *actions: Action, about: str = "", primary: bool = False) -> Offer:
    """Try the actions on the table, to learn whether the rules allow them."""
    return as_tried(actions, refusal(table, *actions), about, primary)


def as_tried(
    actions: tuple[Action, ...], refused: Refusal | None, about: str, primary: bool = False
) -> Offer:
    if refused:
        return Offer(actions, about, primary, refused.reason, refused.brief, refused.liftable)
    return Offer(actions, about, primary)
