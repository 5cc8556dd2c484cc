"""A picture at any size, such as a map to read."""

import os
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QKeySequence, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from rhun_desktop.model import limits
from rhun_desktop.sharing.handouts import Pointed, ShownPicture
from rhun_desktop.storage.album import album_of
from rhun_ui.art.portraits import decoded
from rhun_ui.control.background import Background
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.handouts import show_to_players
from rhun_ui.panels.notebook.pictures import at_its_best
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.layout import column, show_if
from rhun_ui.widgets.text import hint, set_tip

_STEP = 1.4
_CLOSEST = 4  # pixels on screen to one of the picture


class ZoomView(QGraphicsView):
    """The wheel zooms, and dragging or the arrow keys move it."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("The picture")
        self.setStyleSheet("QGraphicsView { background: transparent; border: none }")
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.halvings: list[QImage] = []  # each half as large as the last, since Qt shrinks coarsely
        self.zoom = 1.0  # times the size that fits

    def show_picture(self, picture: QImage) -> None:
        self.halvings = [picture]
        self.setSceneRect(QRectF(picture.rect()))
        self.zoom_by(1)

    def part(self) -> tuple[float, float, float, float]:
        """What is in view, as shares of the whole."""
        whole = self.sceneRect()
        seen = self.mapToScene(self.viewport().rect()).boundingRect().intersected(whole)
        width, height = whole.width(), whole.height()
        return seen.x() / width, seen.y() / height, seen.width() / width, seen.height() / height

    def zoom_by(self, factor: float) -> None:
        room, size = self.maximumViewportSize(), self.sceneRect().size()
        fitting = min((room.width() - 2) / max(1, size.width()), (room.height() - 2) / max(1, size.height()))
        self.zoom = max(1, min(self.zoom * factor, _CLOSEST / max(fitting, 0.001)))
        self.setTransform(QTransform.fromScale(fitting * self.zoom, fitting * self.zoom))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        needed = self.sceneRect().width() * self.transform().m11() * self.devicePixelRatioF()
        while self.halvings[-1].width() > 2 * max(needed, 1):
            last = self.halvings[-1]
            self.halvings.append(
                last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation)
            )
        large_enough = [each for each in self.halvings if each.width() >= needed] or self.halvings[:1]
        painter.drawImage(self.sceneRect(), large_enough[-1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.zoom_by(_STEP ** (event.angleDelta().y() / 120))
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom_by(1)


class ZoomDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: Controller, title: str, preview: str, full_size: str
    ) -> None:
        super().__init__(parent, title, 1500, 1000)
        self._controller = controller
        album = album_of(controller.file.path)
        self._best = partial(at_its_best, album, preview, full_size)
        self.view = ZoomView()
        self.view.show_picture(decoded(preview))
        missing = hint(
            f"This is only its preview. The picture itself belongs in {album.name}, beside the table’s file."
        )
        self.set_body(column(self.view, missing, grow=self.view), scrolls=False)
        show_if(missing, full_size and not os.path.isfile(album / full_size))
        for name, factor, key in (("Closer", _STEP, "+"), ("Farther", 1 / _STEP, "-"), ("All of it", 0, "0")):
            self.add_aside(name, partial(self.view.zoom_by, factor)).setShortcut(QKeySequence(key))
        self._picture = ShownPicture(preview, full_size)
        show = self.add_button("Show the players what is in view", self._show_to_players)
        set_tip(show, "Only that part, and without its name.")
        self.add_cancel("Close")
        self.view.setFocus()
        Background(self, self._loaded).start(partial(self._best, limits.PICTURE_SIDE))

    def _loaded(self, outcome: QImage | Exception) -> None:
        if isinstance(outcome, Exception):
            raise outcome
        self.view.show_picture(outcome)

    def _show_to_players(self) -> None:
        show_to_players(self._controller, Pointed(picture=self._picture._replace(part=self.view.part())))
