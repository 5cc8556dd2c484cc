"""A hero's round portrait."""

import base64

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from rhun_ui.art.theme import colours, font, px
from rhun_ui.art.tokens import mix
from rhun_ui.widgets.text import write

_TINTS = ("#35596b", "#6b4535", "#3f5f3c", "#5a3d6b", "#6b3548", "#39476f", "#5f5628")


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
