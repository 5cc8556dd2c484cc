"""The journal's notes, and the notebook."""

from typing import Annotated

from pydantic import Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import (
    Filled,
    Lines,
    Name,
    Notes,
    OptionalName,
)
from rhun_desktop.model.keeper import KeeperBags
from rhun_desktop.model.line import AnyId, Time
from rhun_desktop.model.notebook import (
    Aliases,
    Foes,
    Folder,
    FrontMatter,
    FullSize,
    Page,
    Pages,
    Picture,
    Pictures,
    PreparedMoment,
    PreparedMoments,
    TermsByStage,
)
from rhun_desktop.model.portrait import Portrait
from rhun_desktop.model.table import CustomPathways, CustomTokens
from rhun_desktop.rules.actions.base import Action

NoteText = Annotated[str, Field(max_length=limits.JOURNAL_TEXT), Lines, Filled]


class AddNote(Action):
    tells = "story"

    text: NoteText
    hero: Name | None = None
    private: bool | None = None  # by the role
    after: AnyId | None = None  # the line that it follows, if not the last


class RewordNote(Action):
    note: AnyId
    text: NoteText | None = None
    private: bool | None = None


class DeleteNote(Action):
    note: AnyId


class StrikeLine(Action):
    line: AnyId


class MoveAward(Action):
    line: AnyId
    to: Name


class NameEvening(Action):
    name: OptionalName
    at: Time | None = None


class AddPage(Action):
    page: Page


class EditPage(Action):
    page: Name
    title: Name | None = None
    shown_as: OptionalName | None = None
    folder: Folder | None = None
    aliases: Aliases | None = None
    page_kind: OptionalName | None = None  # `kind` is taken: it is the action's own name
    text: Notes | None = None
    portrait: Portrait | None = None
    full_size: FullSize | None = None
    front_matter: FrontMatter | None = None


class DeletePage(Action):
    page: Name


class ImportNotes(Action):
    """Each entry takes the place of the one with its id, or is added."""

    pages: Pages = ()
    pictures: Pictures = ()
    prepared: PreparedMoments = ()
    bags: KeeperBags = ()
    custom_tokens: CustomTokens = ()
    custom_pathways: CustomPathways = ()


class AddPicture(Action):
    picture: Picture


class AddPrepared(Action):
    moment: PreparedMoment


class EditPrepared(Action):
    prepared: Name
    name: Name | None = None
    note: Notes | None = None
    terms: TermsByStage | None = None
    secret: bool | None = None
    foes: Foes | None = None
    portrait: Portrait | None = None
    full_size: FullSize | None = None

    @property
    def brings_data(self) -> bool:
        return any(each.model_extra for each in (self.terms or {}).values())


class DeletePrepared(Action):
    prepared: Name
