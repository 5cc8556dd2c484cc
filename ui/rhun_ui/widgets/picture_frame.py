"""A whole picture, as large as its room allows."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from rhun_ui.art.theme import px


class PictureFrame(QLabel):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._fitted = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_picture(self, picture: QImage) -> None:
        self.image = picture
        self._fitted = QImage()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        size = (
            self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
        pixels = size * self.devicePixelRatioF()
        if self._fitted.size() != pixels:
            self._fitted = self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        place = QRectF(
            (self.width() - size.width()) // 2,
            (self.height() - size.height()) // 2,
            size.width(),
            size.height(),
        )
        outline = QPainterPath()
        outline.addRoundedRect(place, px(8), px(8))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.drawImage(place, self._fitted)
