"""A picture for the player screen: its preview at once, and the picture itself as soon as it is read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage

from rhun_desktop.model import limits
from rhun_desktop.sharing.handouts import ShownPicture
from rhun_ui.art.portraits import decoded
from rhun_ui.control.background import Background
from rhun_ui.control.showing import SHOWN_SIDE
from rhun_ui.panels.notebook.pictures import at_its_best


class SharpPicture(QObject):
    def __init__(self, parent: QObject, sharpened: Callable[[], object]) -> None:
        super().__init__(parent)
        self.image = QImage()
        self._wanted = self._read = ShownPicture()
        self._album, self._sharpened = Path(), sharpened
        self._loader = Background(self, self._loaded)

    def want(self, picture: ShownPicture, album: Path) -> None:
        if picture != self._wanted:
            self._wanted, self._album = picture, album
            self.image = _part_of(decoded(picture.preview), picture)
            self._load()

    def _load(self) -> None:
        if self._wanted.full_size and not self._loader.is_busy:
            self._read = self._wanted
            self._loader.start(partial(_best, self._album, self._wanted))

    def _loaded(self, outcome: QImage | Exception) -> None:
        if isinstance(outcome, Exception):
            raise outcome
        if self._read == self._wanted:
            self.image = outcome
            self._sharpened()
        else:
            self._load()


def _best(album: Path, picture: ShownPicture) -> QImage:
    side = min(limits.PICTURE_SIDE, round(SHOWN_SIDE / max(0.01, *picture.part[2:])))
    return _part_of(at_its_best(album, picture.preview, picture.full_size, side), picture)


def _part_of(image: QImage, picture: ShownPicture) -> QImage:
    left, top, width, height = picture.part
    across, down = image.width(), image.height()
    return image.copy(
        QRectF(left * across, top * down, width * across, height * down).toAlignedRect() & image.rect()
    )
