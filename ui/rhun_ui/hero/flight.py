"""A token on its way from the bag to the Performance."""

import math

from PySide6.QtCore import QEasingCurve, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rhun_ui.art.theme import duration
from rhun_ui.widgets.token_button import TokenButton, token_pixmap

_FLIGHT, _STAGGER = 420, 110


class Flight(QWidget):
    def __init__(self, stage: QWidget, start: QRect, landing: TokenButton, place_in_line: int) -> None:
        super().__init__(stage)
        self._stage, self._start, self._landing = stage, start, landing
        self._wait = _STAGGER * min(place_in_line, 6)
        shown = landing.shown
        self._pixmap = token_pixmap(shown.token, shown.face, landing.disc_size, stage.devicePixelRatioF())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        landing.in_flight = True
        time = duration(self._wait + _FLIGHT)
        animation = QVariantAnimation(self, startValue=0, endValue=time, duration=time)
        animation.valueChanged.connect(self._fly)
        animation.finished.connect(self._land)
        self.setGeometry(start)
        self.show()
        animation.start()

    def _fly(self, time: int) -> None:
        if not isValid(self._landing) or not self._landing.isVisible():
            self.hide()
            return
        share = QEasingCurve(QEasingCurve.Type.InOutCubic).valueForProgress(
            max(0, time - self._wait) / _FLIGHT
        )
        disc = self._landing.disc()
        end = self._landing.mapTo(self._stage, disc.center())
        size = (self._start.width() + (disc.width() - self._start.width()) * share) * (
            1 + 0.3 * math.sin(share * math.pi)
        )
        rect = QRect(0, 0, round(size), round(size))
        rect.moveCenter(self._start.center() + (end - self._start.center()) * share)
        self.setGeometry(rect)

    def _land(self) -> None:
        if isValid(self._landing):
            self._landing.in_flight = False
            self._landing.update()
        self.hide()
        self.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(QRectF(self.rect()), self._pixmap, QRectF(self._pixmap.rect()))
