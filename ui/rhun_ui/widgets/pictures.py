"""A picture that is chosen, dropped or pasted. Pillow is imported only once there is one."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMimeData, QMimeDatabase
from PySide6.QtGui import QGuiApplication, QImage

from rhun_desktop.model import limits
from rhun_desktop.storage.reading import read_bytes


class NoPicture(Exception):
    """The message says what to do instead."""


class Given(NamedTuple):
    data: bytes
    path: Path


def picture_files() -> str:
    """A filter for a file chooser."""
    from rhun_desktop.storage.pictures import ENDINGS

    return f"Pictures ({' '.join(f'*{each}' for each in ENDINGS)});;All files (*)"


def has_picture(data: QMimeData) -> bool:
    """Whether what is dropped or pasted is a picture, or the file of one."""
    return bool(_picture_file(data)) or data.hasImage()


def picture_at(path: Path) -> Given:
    """Raises FileError."""
    return Given(read_bytes(path, limits.PICTURE_BYTES), path)


def picture_in(data: QMimeData | None) -> Given:
    """Raises FileError or NoPicture."""
    if data and (path := _picture_file(data)):
        return picture_at(path)
    picture = QImage(data.imageData()) if data and data.hasImage() else QImage()
    if picture.isNull():
        raise NoPicture("There is no picture to paste. Copy one first.")
    buffer = QBuffer()
    picture.save(buffer, "PNG", 90)  # type: ignore[call-overload]
    return Given(bytes(buffer.data().data()), Path("Pasted.png"))


def pasted_picture() -> Given:
    return picture_in(QGuiApplication.clipboard().mimeData())


def as_portrait(given: Given) -> str:
    """Raises FileError."""
    from rhun_desktop.storage import pictures

    return pictures.as_portrait(pictures.opened(*given, limits.PORTRAIT_SIDE))


def as_image(given: Given, side: int = limits.PICTURE_SIDE) -> QImage:
    """At most that long. Any thread may call it. Raises FileError."""
    from rhun_desktop.storage.pictures import opened

    picture = opened(*given, side).convert("RGBA")
    pixels = picture.tobytes()
    borrowed = QImage(pixels, picture.width, picture.height, QImage.Format.Format_RGBA8888)
    return borrowed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _picture_file(data: QMimeData) -> Path | None:
    files = (url.toLocalFile() for url in data.urls() if url.isLocalFile())
    pictures = (file for file in files if QMimeDatabase().mimeTypeForFile(file).name().startswith("image/"))
    return next(map(Path, pictures), None)
