"""Painting a widget from a kept picture, which costs a fraction of drawing its shapes and letters."""

from collections.abc import Callable, Hashable
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from rhun_ui.art.theme import look_cache


def blank(size: QSize, ratio: float) -> QPixmap:
    """Transparent, and as sharp as a screen of that pixel ratio."""
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@cache
def _album(kind: str) -> Callable[..., QPixmap]:
    """One for each kind of widget, so that a crowd of tokens pushes no button out."""
    return look_cache(200)(lambda *_: QPixmap())  # empty until the first widget with that look paints it


def paint_still(widget: QWidget, look: Hashable, paint: Callable[[QPaintDevice], None]) -> None:
    """`look` is all that `paint` reads, apart from the theme and the widget's size."""
    ratio = widget.devicePixelRatioF()
    picture = _album(paint.__qualname__)(look, widget.width(), widget.height(), ratio)
    if picture.isNull():
        picture.swap(blank(widget.size(), ratio))
        paint(picture)
    with QPainter(widget) as painter:
        painter.drawPixmap(0, 0, picture)
