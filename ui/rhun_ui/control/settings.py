"""What the app remembers between launches. Losing it never costs a hero, so a damaged file is ignored."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from rhun_desktop import FileError
from rhun_desktop.storage import places
from rhun_desktop.storage.migrations.app_data import print_setup
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_atomically

TabName = Literal["Play", "Sheet", "Journal"]
TableTool = Literal["Secret", "Player screen", "Bags", "Add hero"]  # a solo player sees each once it is used
PaperName = Literal["a4", "letter"]
Layout = Literal["duplex-long", "duplex-short", "by-hand", "fold", "fronts", "shop"]

TEXT_SIZES = (100, 125, 150, 175, 200)
MOST_OFFSET = 5.0  # mm
_RECENT = 8

_Offset = Annotated[float, Field(ge=-MOST_OFFSET, le=MOST_OFFSET)]


@dataclass(frozen=True)
class PrintSetup:
    paper: PaperName = "a4"
    layout: Layout = "duplex-long"
    offset: tuple[_Offset, _Offset] = (0.0, 0.0)  # moves the backs right and down
    ink_saving: bool = False
    printer: str = ""  # the name of the last one used


class Settings(BaseModel):
    theme: Literal["system", "dark", "light"] = "system"
    text_size: int = Field(default=100, ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])
    reduced_motion: bool = False
    show_odds: bool = True
    last_file: str = ""
    recent: list[str] = Field(default=[], max_length=_RECENT)
    open_hero: str | None = None
    purposes: dict[str, dict[str, str]] = Field(
        default_factory=dict
    )  # typed but not drawn, by table and hero
    hero_page: TabName = "Play"
    journal_open: bool = False
    lesson: str = ""  # the id of the table in which Learn to play is under way
    has_looked: bool = False  # at a token there, which leaves no line in the journal
    is_lesson_over: bool = False
    player_display: str = ""  # the name of the one that was chosen
    used: set[TableTool] = Field(default_factory=set)
    geometry: dict[str, str] = Field(default_factory=dict)  # by window, in base64
    printing: PrintSetup | None = None  # None until something is chosen in the print window

    @classmethod
    def load(cls) -> Self:
        try:
            settings = cls.model_validate_json(read_bytes(_path()))
        except (FileError, ValidationError):
            settings = cls()
        if not settings.printing and (former := print_setup(places.app_data())):
            with suppress(ValidationError):
                settings.printing = TypeAdapter(PrintSetup).validate_python(former)
        return settings

    def save(self) -> None:
        with suppress(OSError, FileError, ValueError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_path(), self.model_dump_json(indent=2).encode())

    def remember(self, file: Path) -> None:
        if self.last_file != str(file):
            self.last_file = str(file)
            self.note_recent(file)

    def note_recent(self, file: Path) -> None:
        self.recent = [str(file), *(other for other in self.recent if other != str(file))][:_RECENT]
        self.save()

    def forget(self, file: Path) -> None:
        self.recent = [other for other in self.recent if other != str(file)]
        self.save()


def _path() -> Path:
    return places.app_data() / "settings.json"
