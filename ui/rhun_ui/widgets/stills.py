"""Painting a widget from a kept picture, which costs a fraction of drawing its shapes and letters."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from rhun_ui.art.theme import look_cache


@look_cache(200)
def _still(look: Hashable) -> QPixmap:
    """Empty until the first widget with this look paints it."""
    return QPixmap()


def paint_still(widget: QWidget, look: Hashable, paint: Callable[[QPaintDevice], None]) -> None:
    """`look` is all that `paint` reads, apart from the theme and the widget's size."""
    ratio = widget.devicePixelRatioF()
    picture = _still((paint.__qualname__, look, widget.width(), widget.height(), ratio))
    if picture.isNull():
        picture.swap(QPixmap(widget.size() * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        paint(picture)
    with QPainter(widget) as painter:
        painter.drawPixmap(0, 0, picture)
