"""What is written before an evening: the notebook's pages, and Moments to come. All of it is private."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Count,
    Day,
    Filled,
    FoldedKeys,
    Id,
    Lines,
    Name,
    NamedOnce,
    Notes,
    OptionalName,
    Saved,
    Tally,
    Target,
    Whole,
    at_most,
    in_order,
    one_line,
    printable,
)
from rhun_desktop.model.ids import Entry, OptionalId, WithIds
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.rows import OneRow
from rhun_desktop.model.words import STAGES, Stage


def tidy_path(path: str) -> str:
    steps = (step.strip() for step in one_line(path).split("/"))
    return "/".join(step for step in steps if step not in ("", ".", ".."))


def path_in(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


Folder = Annotated[str, Field(max_length=limits.FOLDER), AfterValidator(tidy_path)]
Aliases = Annotated[tuple[Name, ...], at_most(limits.ALIASES)]
# The name of a file in the table's folder of pictures. It can be no other file's.
FullSize = Annotated[str, Field(pattern=r"^([0-9a-f]{24}\.(jpg|png|webp))?$")]
FrontMatter = Annotated[str, Field(max_length=limits.FRONT_MATTER), Lines]
_PICTURE = OneRow("portrait")


class Page(Entry):
    title: Name
    shown_as: OptionalName = ""  # its title on the player screen
    folder: Folder = ""
    kind: OptionalName = ""  # such as Person
    aliases: Aliases = ()
    text: Notes = ""  # Markdown
    portrait: Annotated[Portrait, _PICTURE] = ""  # the preview of the page's own picture
    full_size: Annotated[FullSize, _PICTURE] = ""
    front_matter: FrontMatter = ""  # as it came, in YAML
    imported: OptionalId = ""  # a digest of what the last import brought

    @property
    def name(self) -> str:
        return self.title

    @property
    def all_text(self) -> str:
        """In which to look for words and links."""
        return f"{self.text}\n\n{self.front_matter}" if self.front_matter else self.text

    @property
    def address(self) -> tuple[str, str]:
        """No two pages have the same."""
        return self.folder.casefold(), self.title.casefold()


class Picture(Entry):
    """One that texts show, by its path."""

    path: Annotated[str, Field(max_length=limits.FOLDER + limits.NAME), AfterValidator(tidy_path), Filled]
    preview: Annotated[Portrait, OneRow("preview"), Filled]
    full_size: Annotated[FullSize, OneRow("preview")] = ""
    width: Annotated[int, Field(ge=1, le=limits.PICTURE_SIDE), Whole, OneRow("preview")]
    imported: OptionalId = ""  # a digest of the file that it was made from

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class StageTerms(Saved):
    target: Target | None = None
    draws: Count = 0


Foes = Annotated[tuple[Id, ...], at_most(limits.KEEPER_BAGS)]  # ids of bags, which may be gone since
TermsByStage = Annotated[
    dict[Stage, StageTerms], FoldedKeys, AfterValidator(lambda terms: in_order(terms, STAGES))
]


class Played(Saved):
    """How a prepared Moment went when it was last run."""

    day: Day = 1
    successes: Tally = 0
    failures: Tally = 0


class PreparedMoment(Entry):
    name: Name
    note: Notes = ""  # Markdown
    terms: TermsByStage = Field(default_factory=dict)
    secret: bool = False  # its targets are kept from the players
    foes: Foes = ()
    portrait: Annotated[Portrait, _PICTURE] = ""  # the backdrop, which the players see while it runs
    full_size: Annotated[FullSize, _PICTURE] = ""
    played: Played | None = None

    @property
    def has_target(self) -> bool:
        return any(each.target is not None for each in self.terms.values())


def _titled_once(pages: tuple[Page, ...]) -> tuple[Page, ...]:
    seen = set()
    for page in pages:
        if (address := page.address) in seen:
            raise ValueError(f"has “{printable(path_in(page.folder, page.title))}” twice")
        seen.add(address)
    return pages


Pages = Annotated[tuple[Page, ...], at_most(limits.PAGES), AfterValidator(_titled_once), WithIds]
Pictures = Annotated[tuple[Picture, ...], at_most(limits.PICTURES), WithIds]
PreparedMoments = Annotated[tuple[PreparedMoment, ...], at_most(limits.PREPARED), NamedOnce, WithIds]
