"""What is written before an evening: the notebook's pages, and Moments to come. All of it is private."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    FoldedKeys,
    Lines,
    Name,
    NamedOnce,
    Notes,
    OptionalName,
    Saved,
    Target,
    at_most,
    in_order,
)
from rhun_desktop.model.ids import Entry, WithIds
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.words import STAGES, Stage


class Page(Entry):
    title: Name
    kind: OptionalName = ""  # such as Person
    text: Notes = ""  # Markdown
    portrait: Portrait = ""

    @property
    def name(self) -> str:
        return self.title


class StageTerms(Saved):
    target: Target | None = None
    draws: Count = 0


MomentNote = Annotated[str, Field(max_length=limits.MOMENT_NOTE), Lines]
TermsByStage = Annotated[
    dict[Stage, StageTerms], FoldedKeys, AfterValidator(lambda terms: in_order(terms, STAGES))
]


class PreparedMoment(Entry):
    name: Name
    note: MomentNote = ""
    terms: TermsByStage = Field(default_factory=dict)
    secret: bool = False  # its targets are kept from the players

    @property
    def has_target(self) -> bool:
        return any(each.target is not None for each in self.terms.values())


# One more than can be added, since a full notebook of version 3 also had a first page.
Pages = Annotated[tuple[Page, ...], at_most(limits.PAGES + 1), NamedOnce, WithIds]
PreparedMoments = Annotated[tuple[PreparedMoment, ...], at_most(limits.PREPARED), NamedOnce, WithIds]
