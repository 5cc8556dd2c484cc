"""Reading a picture file, and making a portrait of it."""

import base64
from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QMimeDatabase, QSize, Qt
from PySide6.QtGui import QColor, QColorSpace, QGuiApplication, QImage, QImageReader, QPainter

from rhun_desktop import FileError
from rhun_desktop.model import limits
from rhun_desktop.storage.reading import read_bytes

MOST_PIXELS = 60_000_000
_MOST_BYTES = 500_000_000
_ATTEMPTS = ((960, 80), (800, 65), (640, 60), (480, 55), (256, 40))  # longest side, and JPEG quality
_GROUND = "#ffffff"  # behind what is clear, so that line art shows and costs no ink
_DAMAGED = "The picture is cut off or damaged."


class NoPicture(Exception):
    """The message says what to do instead."""


def picture_files() -> str:
    """A filter for a file chooser."""
    endings = {bytes(each.data()).decode() for each in QImageReader.supportedImageFormats()} | {"jfif", "jpe"}
    return f"Pictures ({' '.join(f'*.{each}' for each in sorted(endings))});;All files (*)"


def has_picture(data: QMimeData) -> bool:
    """Whether what is dropped or pasted is a picture, or the file of one."""
    return bool(_picture_file(data)) or data.hasImage()


def picture_in(data: QMimeData | None, side: int = limits.PORTRAIT_SIDE) -> QImage:
    """Raises FileError or NoPicture."""
    if data and (path := _picture_file(data)):
        return read_picture(path, side)
    picture = QImage(data.imageData()) if data and data.hasImage() else QImage()
    if picture.isNull():
        raise NoPicture("There is no picture to paste. Copy one first.")
    return _in_srgb(picture)


def portrait_in(data: QMimeData | None) -> str:
    return as_portrait(picture_in(data))


def pasted_portrait() -> str:
    return portrait_in(QGuiApplication.clipboard().mimeData())


def _picture_file(data: QMimeData) -> Path | None:
    files = (url.toLocalFile() for url in data.urls() if url.isLocalFile())
    pictures = (file for file in files if QMimeDatabase().mimeTypeForFile(file).name().startswith("image/"))
    return next(map(Path, pictures), None)


def read_picture(path: Path, side: int = limits.PORTRAIT_SIDE) -> QImage:
    """Shrunk, if need be, until its shorter side is that long. Raises FileError."""
    data = read_bytes(path, _MOST_BYTES)
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 // 2**20 + 1)  # 16 bits for each of four channels
    if not reader.format():
        kind = (
            "a kind of picture that the app cannot read"
            if data[4:8] == b"ftyp"
            else "not a picture that the app can read"
        )
        raise FileError(path, f"It is {kind}. Try a PNG or a JPEG.")
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(path, f"The picture is larger than the limit of {MOST_PIXELS // 10**6} megapixels.")
    if reader.format().data() == b"jpeg" and not _is_whole_jpeg(data):
        raise FileError(path, _DAMAGED)
    if min(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    picture = reader.read()
    if picture.isNull():
        raise FileError(path, _DAMAGED)
    return _in_srgb(picture)


def _in_srgb(picture: QImage) -> QImage:
    """Painting takes no notice of a colour profile."""
    if not picture.colorSpace().isValid():
        return picture.convertToFormat(QImage.Format.Format_ARGB32)
    srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    return picture.convertedToColorSpace(srgb, QImage.Format.Format_ARGB32)


def portrait_from(path: Path) -> str:
    return as_portrait(read_picture(path))


def as_portrait(picture: QImage) -> str:
    """The whole picture, so that its frame can be moved later, but small enough to live in the save file."""
    for side, quality in _ATTEMPTS:
        size = picture.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).boundedTo(picture.size())
        flat = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
        flat.fill(QColor(_GROUND))
        with QPainter(flat) as painter:
            painter.drawImage(
                0, 0, picture.scaled(flat.size(), mode=Qt.TransformationMode.SmoothTransformation)
            )
        buffer = QBuffer()
        flat.save(buffer, "JPEG", quality)  # type: ignore[call-overload]
        if buffer.size() <= limits.PORTRAIT_BYTES:
            break
    return base64.b64encode(buffer.data().data()).decode()


def _is_whole_jpeg(data: bytes) -> bool:
    """Qt reads one that is cut off without complaint, and fills the rest with grey."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=["JPEG"]) as picture:
            picture.draft(None, (1, 1))  # the smallest size is the quickest
            picture.load()
    except OSError:
        return False
    return True
