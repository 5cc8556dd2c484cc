"""A hero's round portrait."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_ui.art.portraits import TINTS, decoded, framed, tint_of
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.stills import paint_still
from rhun_ui.widgets.text import write


class Portrait(QAbstractButton):
    def __init__(self, size: int, clickable: bool = True) -> None:
        super().__init__()
        self._size = size
        self._initial = ""
        self._tint = TINTS[0]
        self._ringed = True
        self._source: tuple[object, ...] = ()
        self._shown: object = None
        self._picture = QPixmap()
        self.setFixedSize(px(size), px(size))
        self.setEnabled(clickable)
        if clickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_hero(self, table: Table, hero: Hero, ringed: bool = True, tint: str = "") -> None:
        if self._shown == (
            shown := (
                hero.name,
                hero.portrait,
                hero.portrait_frame,
                ringed,
                tint := tint or tint_of(table, hero.id),
            )
        ):
            return
        self._shown = shown
        initial = next((letter for letter in hero.name if letter.isalnum()), "?").upper()
        look = (initial, tint, ringed)
        if (source := (hero.portrait, hero.portrait_frame)) != self._source:
            self._source = source
            image = decoded(hero.portrait)
            square = image.copy(framed(image.size(), hero.portrait_frame).toRect())
            smooth = Qt.TransformationMode.SmoothTransformation
            self._picture = (
                QPixmap()
                if image.isNull()
                else QPixmap.fromImage(square.scaledToWidth(2 * self.width(), smooth))
            )
            self.update()
        if look != (self._initial, self._tint, self._ringed):
            self._initial, self._tint, self._ringed = look
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = (self._picture.cacheKey(), self._initial, self._tint, self._ringed, self.hasFocus())
        paint_still(self, look, self._paint)

    def _paint(self, surface: QPaintDevice) -> None:
        c = colours()
        circle = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        disc = QPainterPath()
        disc.addEllipse(circle)
        with QPainter(surface) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self._picture.isNull():
                painter.fillPath(disc, QColor(self._tint))
                face = font(self._size * 0.48, True, True)
                write(painter, self.rect(), self._initial, face, "#f4eedd")
            else:
                painter.setClipPath(disc)
                painter.drawPixmap(circle, self._picture, QRectF(self._picture.rect()))
                painter.setClipping(False)
            ring = c.focus if self.hasFocus() else c.gold_fill if self._ringed else c.line
            painter.setPen(QPen(QColor(ring), 2 if self._ringed or self.hasFocus() else 1.2))
            painter.drawEllipse(circle)
