"""A ring that points at a control, and follows it."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from rhun_ui.art.theme import colours, duration, px

_MOVING = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)
_ROOM = 16


class Ring(QWidget):
    """It lies over all of its parent, and lets every click through."""

    lost = Signal()  # the control has been hidden

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.control: QWidget | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._following = QTimer(self, singleShot=True)
        self._following.timeout.connect(self._follow)
        self._ripple = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=800)
        self._ripple.setLoopCount(3)
        self._ripple.valueChanged.connect(lambda: self.update())
        self.hide()

    def point_at(self, control: QWidget | None) -> None:
        if control is not self.control and control:
            watched: QWidget | None = control
            while watched:  # since it moves with each widget around it
                watched.installEventFilter(self)
                watched = watched.parentWidget()
            self.ripple()
        self.control = control
        self._following.start()

    def ripple(self) -> None:
        if duration(1):
            self._ripple.stop()
            self._ripple.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVING:
            self._following.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        inner = QRectF(self.rect()).adjusted(*[px(_ROOM - 3)] * 2, *[-px(_ROOM - 3)] * 2)
        ink = QColor(colours().focus)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(ink, px(3)))
            painter.drawRoundedRect(inner, px(9), px(9))
            if self._ripple.state() == QVariantAnimation.State.Running:
                spread = px(_ROOM - 5) * self._ripple.currentValue()
                painter.setOpacity(1 - self._ripple.currentValue())
                painter.drawRoundedRect(inner.adjusted(-spread, -spread, spread, spread), px(12), px(12))

    def _follow(self) -> None:
        control, parent = self.control, self.parentWidget()
        if not control or not parent or not isValid(control) or control.visibleRegion().isEmpty():
            if self.isVisible():
                self.lost.emit()
            self.hide()
            return
        seen = control.visibleRegion().boundingRect()
        place = QRect(control.mapTo(parent, QPoint()) + seen.topLeft(), seen.size())
        self.setGeometry(place.adjusted(-px(_ROOM), -px(_ROOM), px(_ROOM), px(_ROOM)))
        self.show()
        self.raise_()
