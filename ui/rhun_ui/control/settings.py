"""What the app remembers between launches. Losing it never costs a hero, so a damaged file is ignored."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError

from rhun_desktop import FileError
from rhun_desktop.storage import places
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_atomically

HeroPage = Literal["Play", "Sheet", "Journal"]

TEXT_SIZES = (100, 125, 150, 175, 200)
_RECENT = 8


class Settings(BaseModel):
    theme: Literal["system", "dark", "light"] = "system"
    text_size: int = Field(default=100, ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])
    reduced_motion: bool = False
    show_odds: bool = True
    last_file: str = ""
    recent: list[str] = Field(default=[], max_length=_RECENT)
    open_hero: str | None = None
    hero_page: HeroPage = "Play"
    journal_open: bool = False
    geometry: dict[str, str] = Field(default_factory=dict)  # by window, in base64

    @classmethod
    def load(cls) -> Self:
        try:
            return cls.model_validate_json(read_bytes(_path()))
        except (FileError, ValidationError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, FileError, ValueError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_path(), self.model_dump_json(indent=2).encode())

    def remember(self, file: Path) -> None:
        if self.last_file != str(file):
            self.last_file = str(file)
            self.recent = [str(file), *(other for other in self.recent if other != str(file))][:_RECENT]
            self.save()


def _path() -> Path:
    return places.app_data() / "settings.json"
