"""The print window's setup, kept between launches: nobody wants to calibrate a printer twice."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QLocale

from rhun_desktop import FileError
from rhun_desktop.storage import places
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_atomically
from rhun_ui.printing.page.paper import MOST_OFFSET, Setup

_LETTER_LANDS = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR"}
_SETUP = TypeAdapter(Setup)


def recall() -> Setup:
    with suppress(FileError, ValidationError):
        setup = _SETUP.validate_json(read_bytes(_path()))
        if all(abs(mm) <= MOST_OFFSET for mm in setup.offset):
            return setup
    return Setup("letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_LANDS else "a4")


def remember(setup: Setup) -> None:
    with suppress(OSError, FileError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(), _SETUP.dump_json(setup, indent=2))


def _path() -> Path:
    return places.app_data() / "printing.json"
