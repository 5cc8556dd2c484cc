"""A token on its way from the bag to the Performance."""

import math

from PySide6.QtCore import QEasingCurve, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from rhun_ui.control.reveal import FLIGHT


class Flight(QWidget):
    def __init__(self, stage: QWidget, picture: QPixmap, start: QRect, end: QRect) -> None:
        super().__init__(stage)
        self._picture, self._start, self._end = picture, start, end
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=FLIGHT)
        animation.setEasingCurve(QEasingCurve.Type.InOutQuad)
        animation.valueChanged.connect(self._fly)
        animation.finished.connect(self.land)
        self.setGeometry(start)
        self.show()
        animation.start()

    def land(self) -> None:
        self.hide()
        self.deleteLater()

    def _fly(self, share: float) -> None:
        start = self._start
        end = self._end
        lift = math.sin(share * math.pi)
        size = round((start.width() + (end.width() - start.width()) * share) * (1 + 0.25 * lift))
        rect = QRect(0, 0, size, size)
        rect.moveCenter(start.center() + (end.center() - start.center()) * share)
        self.setGeometry(rect.translated(0, -round(lift * end.width() * 0.7)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(QRectF(self.rect()), self._picture, QRectF(self._picture.rect()))
