from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap


def blank(size: QSize, ratio: float) -> QPixmap:
    """A transparent picture to paint on, as sharp as a screen of that pixel ratio."""
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
