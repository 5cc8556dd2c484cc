"""A hero's round portrait."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.table import Table
from rhun_ui.art.portraits import TINTS, decoded, framed, initials_of, tint_of
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.text import write
from rhun_ui.widgets.updating import skip_if_same


class _Likeness(NamedTuple):
    portrait: str
    frame: Frame
    initial: str
    tint: str
    ringed: bool


class PortraitButton(QAbstractButton):
    def __init__(self, size: int, clickable: bool = True) -> None:
        super().__init__()
        self._size = size
        self._likeness = _Likeness("", Frame(), "", TINTS[0], True)
        self._picture = QPixmap()
        self.setFixedSize(px(size), px(size))
        self.setEnabled(clickable)
        keyboard_focus_only(self)
        if clickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_hero(self, table: Table, hero: Hero, ringed: bool = True, tint: str = "") -> None:
        initial = initials_of(table, hero)
        tint = tint or tint_of(table, hero.id)
        self._show(_Likeness(hero.portrait, hero.portrait_frame, initial, tint, ringed))

    @skip_if_same
    def _show(self, likeness: _Likeness) -> None:
        self._likeness = likeness
        self._picture = QPixmap()
        image = decoded(likeness.portrait)
        if not image.isNull():
            square = image.copy(framed(image.size(), likeness.frame).toRect())
            smooth = Qt.TransformationMode.SmoothTransformation
            self._picture = QPixmap.fromImage(square.scaledToWidth(2 * self.width(), smooth))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, likeness = colours(), self._likeness
        circle = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        disc = QPainterPath()
        disc.addEllipse(circle)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self._picture.isNull():
                painter.fillPath(disc, QColor(likeness.tint))
                size = self._size * (0.48 if len(likeness.initial) == 1 else 0.4)
                write(painter, self.rect(), likeness.initial, font(size, True, True), "#f4eedd")
            else:
                painter.setClipPath(disc)
                painter.drawPixmap(circle, self._picture, QRectF(self._picture.rect()))
                painter.setClipping(False)
            ring = QPen(QColor(c.gold_fill), 2) if likeness.ringed else QPen(QColor(c.line), 1.2)
            painter.setPen(QPen(QColor(c.focus), 2) if self.hasFocus() else ring)
            painter.drawEllipse(circle)
