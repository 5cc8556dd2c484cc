"""Painting a printout onto a picture, a printer or a PDF file."""

import os
import re
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPagedPaintDevice, QPainter, QPdfWriter

from rhun_desktop import FileError, Refusal, __version__
from rhun_desktop.storage.writing import write_atomically
from rhun_ui.art.fonts import typeface
from rhun_ui.control.trouble import StartError, apt_advice
from rhun_ui.printing.page.ink import WHITE
from rhun_ui.printing.page.paper import Page, Printout

# Yields the number of pages done. Closing it early abandons the job.
Steps = Generator[int, None, None]

IS_TABLE = "That file holds a table of heroes. Choose another name for the PDF."
_PDF_DPI = 1200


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


def paint_pages(printout: Printout, device: QPagedPaintDevice) -> Steps:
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


def write_pdf(printout: Printout, path: Path) -> Steps:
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
    write_atomically(path, bytes(buffer.data().data()))


def _is_table(path: Path) -> bool:
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return bool(re.search(rb'"format"\s*:\s*"rhun"', file.read(4096)))
    return False


def _paint(painter: QPainter, page: Page, across: float, down: float) -> None:
    """`across` and `down` are the device's dots per millimetre."""
    painter.save()
    try:
        hint = QPainter.RenderHint
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        painter.scale(across, down)
        page(painter)
    finally:
        painter.restore()
