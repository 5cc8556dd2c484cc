"""Reading a PDF back with another program's eyes. Millimetres, from the top left of the page."""

import ctypes
import math
from functools import cached_property
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from rhun_ui.printing.page.output import write_pdf

MM = 25.4 / 72


class Letter(NamedTuple):
    char: str
    box: QRectF
    points: float
    upright: bool


def squeezed(text):
    """Without white space, which a PDF does not record and a reader only guesses."""
    return "".join(text.split())


class Page:
    def __init__(self, page):
        self._page = page
        self.width, self.height = (side * MM for side in page.get_size())

    def _box(self, left, bottom, right, top):
        return QRectF(left * MM, self.height - top * MM, (right - left) * MM, (top - bottom) * MM)

    def named_box(self, name):
        """The page's "media", "bleed" or "trim" box."""
        return self._box(*getattr(self._page, f"get_{name}box")(fallback_ok=False))

    @cached_property
    def letters(self):
        """In the order of drawing. The reader's own order runs backwards through upside-down text."""
        text, matrix, letters = self._page.get_textpage(), raw.FS_MATRIX(), []
        drawn = {_address(item.raw): number for number, item in enumerate(self._objects)}
        for index in sorted(
            range(text.count_chars()),
            key=lambda index: drawn.get(_address(raw.FPDFText_GetTextObject(text, index)), -1),
        ):
            char = chr(raw.FPDFText_GetUnicode(text, index))
            if not char.isspace():
                raw.FPDFText_GetMatrix(text, index, matrix)
                points = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
                letters.append(Letter(char, self._box(*text.get_charbox(index)), points, matrix.a > 0))
        return letters

    def within(self, box):
        return [letter for letter in self.letters if box.contains(letter.box.center())]

    def text(self, box=None):
        return "".join(letter.char for letter in (self.within(box) if box else self.letters))

    @cached_property
    def _objects(self):
        return list(self._page.get_objects())

    @cached_property
    def outlines(self):
        """The extent of each simple path, without its pen."""
        boxes, x, y = [], ctypes.c_float(), ctypes.c_float()
        for item in self._objects:
            if item.type == raw.FPDF_PAGEOBJ_PATH and (count := raw.FPDFPath_CountSegments(item)) <= 14:
                matrix, points = item.get_matrix(), []
                for index in range(count):
                    raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(item, index), x, y)
                    points.append(matrix.on_point(x.value, y.value))
                xs, ys = zip(*points, strict=True)
                boxes.append(self._box(min(xs), min(ys), max(xs), max(ys)))
        return boxes

    def shapes(self, width, height, give=1.0):
        """Paths of about this size, one for each place."""
        found = []
        for box in self.outlines:
            near = abs(box.width() - width) <= give and abs(box.height() - height) <= give
            if near and not any(apart(box.center(), other.center()) < 1 for other in found):
                found.append(box)
        return found

    @property
    def cards(self):
        return self.shapes(63, 88)

    @property
    def bitmaps(self):
        return [item for item in self._objects if item.type == raw.FPDF_PAGEOBJ_IMAGE]

    @property
    def margin(self):
        """How near anything comes to the edge of the paper."""
        boxes = [self._box(*item.get_bounds()) for item in self._objects]
        return min(min(b.left(), b.top(), self.width - b.right(), self.height - b.bottom()) for b in boxes)

    def image(self, pixels_per_mm=2):
        bitmap = self._page.render(scale=pixels_per_mm * MM, prefer_bgrx=True)
        pixels = bytes(bitmap.buffer)
        return QImage(pixels, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB32).copy()

    def behind(self, point, layout):
        """Where a pin through `point` comes out, when the sheet is turned or folded."""
        long_edge_is_upright = self.height > self.width
        if layout != "fold" and (layout == "duplex-long") == long_edge_is_upright:
            return QPointF(self.width - point.x(), point.y())
        return QPointF(point.x(), self.height - point.y())


def _address(pointer):
    return ctypes.cast(pointer, ctypes.c_void_p).value


def apart(first, second):
    return math.hypot(first.x() - second.x(), first.y() - second.y())


def greys(image):
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows, step = bytes(grey.constBits()), grey.bytesPerLine()
    return b"".join(rows[y * step : y * step + grey.width()] for y in range(grey.height()))


def read_pdf(path):
    return [Page(page) for page in pypdfium2.PdfDocument(path.read_bytes())]


def print_pdf(printout, path):
    assert list(write_pdf(printout, path)) == list(range(1, len(printout.pages) + 1))
    return read_pdf(path)
