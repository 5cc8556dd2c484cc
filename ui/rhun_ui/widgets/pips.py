"""A row of pips that is also a slider: click one, type a digit, or use the arrow keys."""

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.text import LEFT, write

_MOST_PIPS = 8


def paint_focus(painter: QPainter, widget: QWidget, radius: int = 6, colour: str = "") -> None:
    if widget.hasFocus():
        painter.setPen(QPen(QColor(colour or colours().focus), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(widget.rect()).adjusted(1, 1, -1, -1), px(radius), px(radius))


class Pips(QAbstractSlider):
    def __init__(self, name: str, size: int = 14, editable: bool = True, on_dark: bool = False) -> None:
        super().__init__()
        self._colours = DARK if on_dark else colours()
        self._step = px(size + 5)
        self._size = size
        self._pips = 0
        self.setAccessibleName(name)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setPageStep(1)
        self.setFixedHeight(self._step + px(2))
        if editable:
            keyboard_focus_only(self)
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.setEnabled(False)

    def show_value(self, value: int, most: int) -> None:
        self._pips = most
        with QSignalBlocker(self):
            self.setRange(0, most)
            self.setValue(value)

        self.setFixedWidth(self._step * (self._pips if self._pips <= _MOST_PIPS else 4) + px(4))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._pips > _MOST_PIPS:
            self.setValue(self.value() + (1 if event.position().x() > self.width() / 2 else -1))
            return
        pip = min(self._pips, max(0, int(event.position().x() - px(2))) // self._step + 1)
        self.setValue(pip - 1 if pip == self.value() else pip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.setValue(int(event.text()))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = self._colours
        many = self._pips > _MOST_PIPS
        radius = px(self._size) / 2 - 0.7
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for pip in range(1 if many else self._pips):
                filled = pip < self.value()
                painter.setPen(QPen(QColor(c.gold if filled else c.faint), 1.4))
                painter.setBrush(QColor(c.gold_fill) if filled else Qt.BrushStyle.NoBrush)
                centre = QPointF(px(2) + self._step * (pip + 0.5), self.height() / 2)
                painter.drawEllipse(centre, radius, radius)
            if many:
                rect = self.rect().adjusted(self._step + px(4), 0, 0, 0)
                write(painter, rect, f"{self.value()} / {self._pips}", font(self._size * 0.85), c.text, LEFT)
            paint_focus(painter, self)
