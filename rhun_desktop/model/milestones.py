"""How a hero has grown. The rules add these as a sheet changes."""

from typing import Annotated

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Day, Name, Sentence, at_most
from rhun_desktop.model.ids import Entry, WithIds


class Milestone(Entry):
    day: Day = 1
    about: Name  # "conviction", "bag", or a field and a key, such as "training.lore" or "motivations.group"
    before: Sentence = ""
    after: Sentence = ""

    @property
    def name(self) -> str:
        return self.about


Milestones = Annotated[tuple[Milestone, ...], at_most(limits.MILESTONES), WithIds]
