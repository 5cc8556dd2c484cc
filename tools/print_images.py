"""The picture of the cards in the docs, cut from a real PDF."""

import tempfile
from pathlib import Path

import pypdfium2  # type: ignore[import-untyped]
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

from rhun_ui.app.cli import main
from rhun_ui.printing.page.paper import MM_PER_POINT
from rhun_ui.printing.page.pieces import CARD

_PIXELS_PER_MM = 4.2
_GAP, _CORNER = 3, 3
_CARDS = "momentum,balance,jatu,gain"


def render(folder: Path) -> None:
    """Write cards.png into `folder`: three tokens' cards, a Thread's back and a rule card."""
    sheet = _folded_sheet()
    width, height = CARD.width(), CARD.height()
    middle = QPointF(sheet.width(), sheet.height()) / _PIXELS_PER_MM / 2
    # A folded sheet has its four fronts above the middle, and their backs upside down below.
    fronts = [QTransform.fromTranslate((2 - n) * width - middle.x(), height - middle.y()) for n in range(4)]
    back = QTransform(-1, 0, 0, -1, middle.x() + width, middle.y() + height)
    shown = [*fronts[:3], back, fronts[3]]
    pitch = width + _GAP
    image = QImage(
        round((len(shown) * pitch - _GAP) * _PIXELS_PER_MM),
        round(height * _PIXELS_PER_MM),
        QImage.Format.Format_ARGB32,
    )
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_PIXELS_PER_MM, _PIXELS_PER_MM)
        painter.setPen(Qt.PenStyle.NoPen)
        for to_corner in shown:
            card = QBrush(sheet)
            card.setTransform(QTransform.fromScale(1 / _PIXELS_PER_MM, 1 / _PIXELS_PER_MM) * to_corner)
            painter.setBrush(card)
            painter.drawRoundedRect(QRectF(0.4, 0.4, width - 0.8, height - 0.8), _CORNER, _CORNER)
            painter.translate(pitch, 0)
    folder.mkdir(parents=True, exist_ok=True)
    if not image.save(str(folder / "cards.png"), quality=0):  # for a PNG, 0 only packs it tightest
        raise OSError(f"Cannot write cards.png in {folder}")


def _folded_sheet() -> QImage:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "cards.pdf"
        if main(["cards", str(path), "--layout", "fold", "--only", _CARDS]):
            raise RuntimeError("The cards could not be printed")
        pdf = pypdfium2.PdfDocument(path.read_bytes())
    bitmap = pdf[0].render(scale=_PIXELS_PER_MM * MM_PER_POINT, prefer_bgrx=True)
    pixels = bytes(bitmap.buffer)
    return QImage(pixels, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB32).copy()
