"""Choosing a portrait, and moving and zooming it in its frame."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPointF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QSlider, QWidget

from rhun_desktop import FileError
from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.table import Table
from rhun_ui.art.portraits import decoded, framed
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import choose_to_open
from rhun_ui.widgets.fields import ignore_wheel
from rhun_ui.widgets.layout import STRETCH, column, row, show_if
from rhun_ui.widgets.pictures import (
    Given,
    NoPicture,
    as_portrait,
    has_picture,
    pasted_picture,
    picture_at,
    picture_files,
    picture_in,
)
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import set_tip

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-8, 0),
    Qt.Key.Key_Right: (8, 0),
    Qt.Key.Key_Up: (0, -8),
    Qt.Key.Key_Down: (0, 8),
}


class _Draggable(PortraitButton):
    dragged = Signal(QPointF)  # from where the drag began
    dropped = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()
        self.setFocus()  # for the arrow keys
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(event.position() - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.dropped.emit()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.dragged.emit(QPointF(*_ARROWS[event.key()]))
            self.dropped.emit()
        else:
            super().keyPressEvent(event)


class PortraitEditor(QWidget):
    edited = Signal(str, Frame)
    failed = Signal(str)

    def __init__(self, table: Table, hero: Hero, is_large: bool = False) -> None:
        """A large one has its buttons under it."""
        super().__init__()
        self._picture = _Draggable(150 if is_large else 104)
        self._zoom = QSlider(Qt.Orientation.Horizontal)
        self._picture.setAccessibleName("Portrait")
        self._zoom.setAccessibleName("Zoom of the portrait")
        self._zoom.setRange(100, limits.ZOOM)
        self._zoom.setSingleStep(10)
        self._zoom.setPageStep(50)
        ignore_wheel(self._zoom)
        self._choose = Button("", self._ask, small=True)
        self._remove = Button("Remove", self._clear, "quiet", small=True)
        self._remove.setAccessibleName("Remove the portrait")
        paste = Button("Paste", lambda: self._take(pasted_picture), "quiet", small=True)
        paste.setAccessibleName("Paste a portrait")
        self.setAcceptDrops(True)
        self._picture.dragged.connect(self._drag)
        self._picture.dropped.connect(self._settle)
        self._picture.clicked.connect(lambda: None if self._hero.portrait else self._ask())
        self._zoom.valueChanged.connect(self._zoom_to)
        self._zoom.sliderReleased.connect(self._settle)
        if is_large:
            self._choose.set_kind("quiet")
            buttons = row(STRETCH, self._choose, paste, self._remove, STRETCH, gap=0)
            self.setLayout(column(row(STRETCH, self._picture, STRETCH), buttons, self._zoom, gap=1))
        else:
            side = column(STRETCH, self._choose, row(paste, self._remove, gap=0), self._zoom, STRETCH, gap=5)
            self.setLayout(row(self._picture, side, gap=10, grow=side))
        self.show_hero(table, hero)

    def show_hero(self, table: Table, hero: Hero) -> None:
        self._table = table
        self._hero = hero
        self._frame = hero.portrait_frame
        self._picture.show_hero(table, hero)
        self._picture.setCursor(
            Qt.CursorShape.OpenHandCursor if hero.portrait else Qt.CursorShape.PointingHandCursor
        )
        set_tip(
            self._picture,
            "Drag the picture, or use the arrow keys, to move it."
            if hero.portrait
            else "Choose a picture, or drop one here.",
        )
        self._choose.set_text("Change…" if hero.portrait else "Add a portrait…", "Choose a portrait…")
        with QSignalBlocker(self._zoom):
            self._zoom.setValue(self._frame.zoom)
        for control in (self._remove, self._zoom):
            show_if(control, hero.portrait)

    def _ask(self) -> None:
        choose_to_open(
            self,
            "Choose a portrait",
            Path.home(),
            picture_files(),
            lambda path: self._take(lambda: picture_at(path)),
        )

    def _take(self, picture: Callable[[], Given]) -> None:
        try:
            self.edited.emit(as_portrait(picture()), Frame())
        except (FileError, NoPicture) as error:
            self.failed.emit(str(error))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(lambda: picture_in(event.mimeData()))

    def _clear(self) -> None:
        self.edited.emit("", Frame())

    def _drag(self, by: QPointF) -> None:
        size = decoded(self._hero.portrait).size()
        start = self._hero.portrait_frame
        side = framed(size, start).width()

        def moved(percent: int, pixels: float, whole: int) -> int:
            change = pixels * side / self._picture.width() / (whole - side) * 100 if whole > side else 0
            return min(100, max(0, round(percent - change)))

        self._preview(
            start.but(
                across=moved(start.across, by.x(), size.width()),
                down=moved(start.down, by.y(), size.height()),
            )
        )

    def _zoom_to(self, zoom: int) -> None:
        self._preview(self._frame.but(zoom=zoom))
        if not self._zoom.isSliderDown():
            self._settle()

    def _preview(self, frame: Frame) -> None:
        self._frame = frame
        self._picture.show_hero(self._table, self._hero.but(portrait_frame=frame))

    def _settle(self) -> None:
        if self._frame != self._hero.portrait_frame:
            self.edited.emit(self._hero.portrait, self._frame)
