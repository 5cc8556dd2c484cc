"""Painting a printout onto a picture, a printer or a PDF file, and pictures into their files."""

import io
import os
import re
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPagedPaintDevice, QPainter, QPdfWriter

from rhun_desktop import FileError, Refusal, __version__
from rhun_desktop.storage.writing import write_atomically
from rhun_ui.art.fonts import typeface
from rhun_ui.control.trouble import StartError, apt_advice
from rhun_ui.printing.page.ink import WHITE
from rhun_ui.printing.page.paper import MM_PER_POINT, SHOP_BLEED, PrintedSide, Printout
from rhun_ui.printing.page.pictures import Picture

# Yields the number of pages done. Closing it early abandons the job.
Progress = Generator[int, None, None]

IS_TABLE = "That file holds a table of heroes. Choose another name for the PDF."
_PDF_DPI = 1200
_PICTURE_DPI = 300


def require_fonts() -> None:
    """Raises a StartError if there is none: Qt would write a PDF with no text, and report success."""
    # Qt lists a few generic families even when nothing stands behind them, so ask for a letter.
    if not QFontMetrics(typeface(12)).inFontUcs4(ord("a")):
        advice = apt_advice("fonts-dejavu-core") or "Install one, such as DejaVu."
        raise StartError(f"Nothing can be printed, because this computer has no fonts. {advice}")


def picture(printout: Printout, number: int, size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor(WHITE))
    paper = printout.paper.size
    with QPainter(image) as painter:
        _paint(painter, printout.pages[number], size.width() / paper.width(), size.height() / paper.height())
    return image


def paint_pages(printout: Printout, device: QPagedPaintDevice) -> Progress:
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the job. Check that it is switched on and connected.")
    try:
        for number, page in enumerate(printout.pages):
            if number and not device.newPage():
                raise Refusal(f"The printer stopped at page {number + 1}.")
            _paint(painter, page, device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
            yield number + 1
    finally:
        painter.end()


def write_pdf(printout: Printout, path: Path) -> Progress:
    """The file is touched only after the last page, since Qt does not notice a write that is cut off."""
    if _is_table(path):
        raise FileError(path, IS_TABLE, "save")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_PDF_DPI)
    writer.setPageLayout(printout.paper.page_layout)
    writer.setTitle(printout.title)
    writer.setCreator(f"Rhun Desktop {__version__}")
    yield from paint_pages(printout, writer)
    pdf = bytes(buffer.data().data())
    if printout.layout == "shop" and printout.paper.own_size:
        pdf = _with_boxes(pdf, *printout.paper.own_size)
    write_atomically(path, pdf)


def _with_boxes(pdf: bytes, width: float, height: float) -> bytes:
    """Tells a shop where to cut. Qt rounds a page to whole points, and gives all of it as the TrimBox."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import RectangleObject

    def inset(by: float) -> RectangleObject:
        return RectangleObject([edge / MM_PER_POINT for edge in (by, by, width - by, height - by)])

    reader = PdfReader(io.BytesIO(pdf))
    writer = PdfWriter(clone_from=reader)
    writer.pdf_header = reader.pdf_header
    for page in writer.pages:
        page.mediabox = page.bleedbox = inset(0)
        page.trimbox = inset(SHOP_BLEED)
    boxed = io.BytesIO()
    writer.write(boxed)
    return boxed.getvalue()


def write_pictures(pictures: Sequence[Picture], folder: Path) -> Progress:
    try:
        folder.mkdir(exist_ok=True)
    except FileExistsError:
        raise FileError(folder, "That is a file, and pictures need a folder.", "write to") from None
    except OSError as error:
        raise FileError(folder, error, "write to") from None
    for done, (name, pixels, size, paint, ground) in enumerate(pictures, 1):
        image = QImage(
            pixels, QImage.Format.Format_RGB32 if ground else QImage.Format.Format_ARGB32_Premultiplied
        )
        image.fill(QColor(ground or Qt.GlobalColor.transparent))
        with QPainter(image) as painter:
            _paint(painter, paint, pixels.width() / size.width(), pixels.height() / size.height())
        # Only now, or Qt would set the type by it.
        image.setDotsPerMeterX(round(_PICTURE_DPI / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        buffer = QBuffer()
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        write_atomically(folder / f"{name}.png", bytes(buffer.data().data()))
        yield done


def _is_table(path: Path) -> bool:
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return bool(re.search(rb'"format"\s*:\s*"rhun"', file.read(4096)))
    return False


def _paint(painter: QPainter, page: PrintedSide, across: float, down: float) -> None:
    """`across` and `down` are the device's dots per millimetre."""
    painter.save()
    try:
        hint = QPainter.RenderHint
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        painter.scale(across, down)
        page(painter)
    finally:
        painter.restore()
