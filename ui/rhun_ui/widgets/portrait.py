"""A hero's round portrait, and turning a picture file into one."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from rhun_desktop import FileError
from rhun_desktop.model import limits
from rhun_ui.art.theme import colours, font, px
from rhun_ui.art.tokens import mix
from rhun_ui.widgets.text import write

_SIDE = 256
MOST_PIXELS = 60_000_000
_TINTS = ("#35596b", "#6b4535", "#3f5f3c", "#5a3d6b", "#6b3548", "#39476f", "#5f5628")


def portrait_from(path: Path) -> str:
    """The middle of a picture, small enough to live in the save file."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(path, f"The picture is larger than the limit of {MOST_PIXELS // 10**6} megapixels.")
    if min(size.width(), size.height()) > 2 * _SIDE:
        reader.setScaledSize(size.scaled(2 * _SIDE, 2 * _SIDE, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    picture = reader.read()
    if picture.isNull():
        raise FileError(path, "It is not a picture that the app can read. Try a PNG or a JPEG.")
    side = min(picture.width(), picture.height())
    middle = picture.copy((picture.width() - side) // 2, (picture.height() - side) // 2, side, side)
    square = QImage(_SIDE, _SIDE, QImage.Format.Format_RGB32)
    square.fill(QColor(_TINTS[0]))
    with QPainter(square) as painter:
        painter.drawImage(
            0, 0, middle.scaled(QSize(_SIDE, _SIDE), mode=Qt.TransformationMode.SmoothTransformation)
        )
    for quality in (88, 70, 40):
        buffer = QBuffer()
        square.save(buffer, "JPEG", quality)  # type: ignore[call-overload]
        if buffer.size() <= limits.PORTRAIT_BYTES:
            break
    return base64.b64encode(buffer.data().data()).decode()


class Portrait(QAbstractButton):
    def __init__(self, size: int, clickable: bool = True) -> None:
        super().__init__()
        self._size, self._name, self._encoded, self._picture = size, "", "", QPixmap()
        self.setFixedSize(px(size), px(size))
        self.setEnabled(clickable)
        if clickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_hero(self, name: str, portrait: str) -> None:
        if (name, portrait) == (self._name, self._encoded):
            return
        if portrait != self._encoded:
            self._picture = QPixmap()
            if portrait and self._picture.loadFromData(base64.b64decode(portrait)):
                side = min(self._picture.width(), self._picture.height())
                crop = QRect(
                    (self._picture.width() - side) // 2, (self._picture.height() - side) // 2, side, side
                )
                self._picture = self._picture.copy(crop).scaledToWidth(
                    2 * self.width(), Qt.TransformationMode.SmoothTransformation
                )
        self._name, self._encoded = name, portrait
        self.setAccessibleName(f"Portrait of {name}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        circle, disc = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), QPainterPath()
        disc.addEllipse(circle)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self._picture.isNull():
                tint = _TINTS[sum(map(ord, self._name)) % len(_TINTS)]
                painter.fillPath(disc, mix(tint, "#000000", 0.1))
                initial = next((letter for letter in self._name if letter.isalnum()), "?").upper()
                write(painter, self.rect(), initial, font(self._size * 0.48, display=True), "#f4eedd")
            else:
                painter.setClipPath(disc)
                painter.drawPixmap(circle, self._picture, QRectF(self._picture.rect()))
                painter.setClipping(False)
            painter.setPen(QPen(QColor(colours().focus if self.hasFocus() else colours().gold_fill), 2))
            painter.drawEllipse(circle)
