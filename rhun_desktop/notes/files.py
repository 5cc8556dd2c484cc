"""A page as a Markdown file, and the one more file that makes a folder of them an adventure."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain
from rhun_desktop.model.fields import Name, OptionalName, Saved, at_most
from rhun_desktop.model.ids import OptionalId, id_from
from rhun_desktop.model.keeper import KeeperBags
from rhun_desktop.model.links import Directory, Named, relinked, without_ending
from rhun_desktop.model.notebook import Folder, FullSize, Page, Picture, PreparedMoments
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.table import CustomCounters, CustomPathways, CustomTokens
from rhun_desktop.storage.decoding import Unreadable, as_utf8, loads
from rhun_desktop.storage.errors import FileError
from rhun_desktop.text.front_matter import Properties, properties, split, with_properties

ADVENTURE = "Rhun adventure.json"
_NOTHING = "aliases: []\n"  # front matter that says nothing


class ListedPage(Saved):
    """What a page's own file cannot hold."""

    file: str
    id: OptionalId = ""
    title: Name
    shown_as: OptionalName = ""
    folder: Folder = ""
    portrait: Portrait = ""
    full_size: FullSize = ""
    picture_file: str = ""
    written: OptionalId = ""  # the digest of the page as it was exported
    as_typed: bool = False  # its links name titles, and not their files


class ListedPicture(Saved):
    file: str
    picture: Picture


class Adventure(Saved):
    format: Literal["rhun-adventure"] = "rhun-adventure"
    version: Literal[1] = 1
    table: OptionalId = ""  # the id of the one that wrote it
    prepared: PreparedMoments = ()
    backdrops: dict[FullSize, str] = Field(default_factory=dict)  # the files of their pictures
    bags: KeeperBags = ()
    custom_tokens: CustomTokens = ()
    custom_counters: CustomCounters = ()
    custom_pathways: CustomPathways = ()
    pages: Annotated[tuple[ListedPage, ...], at_most(limits.PAGES)] = ()
    pictures: Annotated[tuple[ListedPicture, ...], at_most(limits.PICTURES)] = ()


def adventure_in(data: bytes, path: Path) -> Adventure:
    """Raises FileError."""
    try:
        value = loads(as_utf8(data))
        return Adventure.model_validate(value)
    except Unreadable as fault:
        raise FileError(path, str(fault)) from None
    except ValidationError as error:
        raise FileError(path, explain(error, value)) from None


class Spellings:
    """A file's name cannot hold every title. In an export, links name the file, as other programs expect."""

    def __init__(self, pages: Sequence[ListedPage]) -> None:
        titles = [Named(each.file, each.folder, each.title) for each in pages]
        files = [Named(each.file, *without_ending(each.file).rpartition("/")[::2]) for each in pages]
        self._differ = titles != files
        self._titles, self._files = Directory(titles), Directory(files)

    def with_files(self, page: ListedPage, text: str) -> str:
        return self._relinked(page, text, self._titles, self._files)

    def with_titles(self, page: ListedPage, text: str) -> str:
        return self._relinked(page, text, self._files, self._titles)

    def _relinked(self, page: ListedPage, text: str, before: Directory, after: Directory) -> str:
        folders = before.by_id[page.file].folder, after.by_id[page.file].folder
        return relinked(text, before, after, *folders) if self._differ else text


def as_markdown(page: Page) -> str:
    front_matter = with_properties(page.front_matter, Properties(page.kind, page.aliases))
    if not front_matter and (split(page.text)[0] or page.text.startswith("\N{BYTE ORDER MARK}")):
        front_matter = _NOTHING  # or the start of the text would not come back as text
    return f"---\n{front_matter}---\n{page.text}" if front_matter else page.text


def page_in(data: bytes, path: Path) -> Page:
    """Its title is still to be given. Raises FileError."""
    try:
        written = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        written = "\0"
    if "\0" in written:
        raise FileError(path, "It is not UTF-8 text. Save it as UTF-8, and import it again.")
    front_matter, text = split(written)
    for what, part, most in (
        ("It", text, limits.NOTES),
        ("Its front matter", front_matter, limits.FRONT_MATTER),
    ):
        if len(part) > most:
            raise FileError(path, f"{what} has {len(part):,} characters, and a page holds {most:,}.")
    kind, aliases = properties(front_matter)
    aliases = tuple(each[: limits.NAME] for each in aliases[: limits.ALIASES])
    page = Page(title="?", kind=kind[: limits.NAME], aliases=aliases, text=text)
    says_no_more = front_matter in (_NOTHING, with_properties("", Properties(page.kind, page.aliases)))
    return page if says_no_more else page.but(front_matter=front_matter).checked()


def page_digest(page: Page) -> str:
    """Of all that an import may change."""
    return id_from(f"{page.shown_as}{page.portrait} {as_markdown(page)}")
