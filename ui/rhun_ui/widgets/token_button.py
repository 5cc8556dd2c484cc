"""A token on screen: a real button, so that it takes focus and has a name for screen readers."""

import math
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QEasingCurve, QPoint, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_ui.art.canvas import blank
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, duration, font, look_cache, px
from rhun_ui.art.tokens import mix, paint_token
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.focus import bring_focus, keyboard_focus_only, neighbour_of
from rhun_ui.widgets.text import set_tip, width_of, write

_ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}
# A badge's ground and ink. Like the tokens, they are the same in both themes.
_GOLD = ("#e2b659", "#1d1808")
_PALE = ("#ddd8cc", "#1d1808")
_DARK = ("#38322a", "#f3e3bd")
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


@lru_cache(maxsize=400)
def token_pixmap(token: Token, face: Face, size: int, ratio: float) -> QPixmap:
    pixmap = blank(QSize(size, size), ratio)
    with QPainter(pixmap) as painter:
        paint_token(painter, QRectF(0, 0, size, size), token, face)
    return pixmap


@look_cache(300)
def _badge(text: str, look: tuple[str, str], letters: float, ratio: float) -> tuple[QPixmap, int, int]:
    """With its width and height, around which its outline takes one more pixel."""
    face, high = font(letters, True), px(letters * 1.42)
    box = QRect(1, 1, max(high, width_of(text, face) + px(7)), high)
    pixmap = blank(box.size() + QSize(2, 2), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(_SMOOTH)
        painter.setPen(QPen(QColor("#14110d"), 1.2))
        painter.setBrush(QColor(look[0]))
        painter.drawRoundedRect(box, high / 2, high / 2)
        write(painter, box, text, face, look[1])
    return pixmap, box.width(), high


def token_icon(token: Token) -> QPixmap:
    return token_pixmap(token, "front", px(20), 2.0)


def disc_in(cell: QRect, size: int, captioned: bool) -> QRect:
    """Where the token lies in a button that fills `cell`."""
    top = px(5) if captioned else (cell.height() - size) // 2
    return QRect(cell.x() + (cell.width() - size) // 2, cell.y() + top, size, size)


class TokenButton(QAbstractButton):
    def __init__(
        self, parent: QWidget | None, shown: ShownToken, size: int, on_dark: bool = False, advice: str = ""
    ) -> None:
        super().__init__(parent)
        self.shown = shown
        self.disc_size = size
        self._on_dark, self._advice = on_dark, advice
        self._before = shown
        self._turn: QVariantAnimation | None = None
        self._progress = 1.0
        keyboard_focus_only(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._describe()

    def show_token(self, shown: ShownToken, size: int | None = None) -> None:
        """Turns over if the face, or the token itself, is another."""
        before = self.shown
        size = size or self.disc_size
        if (shown, size) == (before, self.disc_size):
            return
        self.shown = shown
        self.disc_size = size
        self._describe()
        if (before.token.id, before.face) != (shown.token.id, shown.face):
            self.turn_from(before)
        self.update()

    def land(self) -> None:
        """As if it had been spun, and now falls flat."""
        self.turn_from(self.shown)
        if self._turn:
            self._turn.setCurrentTime(self._turn.duration() // 2)

    def turn_from(self, before: ShownToken) -> None:
        if not duration(1) or not self.isVisible():
            return
        if not self._turn:
            self._turn = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=duration(380))
            self._turn.setEasingCurve(QEasingCurve.Type.InOutSine)
            self._turn.valueChanged.connect(self.set_turn)
        self._before = before
        self._turn.stop()
        self._turn.start()
        self.set_turn(0.0)

    def set_turn(self, progress: float) -> None:
        self._progress = progress
        self.update()

    def disc(self) -> QRect:
        return disc_in(self.rect(), self.disc_size, bool(self.shown.caption))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := _ARROWS.get(event.key())) is None:
            super().keyPressEvent(event)
            return
        group = (self.parentWidget() or self).children()
        tokens = (each for each in group if isinstance(each, TokenButton) and each.isVisible())
        if neighbour := neighbour_of(self, tokens, way):
            bring_focus(neighbour)

    def _describe(self) -> None:
        self.setAccessibleName(self.shown.spoken())
        set_tip(self, *self.shown.facts, self._advice, title=self.shown.token.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = DARK if self._on_dark else colours()
        shown = self._before if self._progress < 0.5 else self.shown
        with QPainter(self) as painter:
            painter.setRenderHints(_SMOOTH)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setOpacity(0.4 if shown.faded else 1)
            if 0 < self._progress < 1:
                self._paint_turning(painter, shown)
            else:
                self._paint_pile(painter, shown)
            painter.setOpacity(1)
            if self._progress == 1 and (shown.selected or self.hasFocus()):
                painter.setPen(QPen(QColor(c.focus if self.hasFocus() else c.gold), px(2)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QRectF(self.disc()).adjusted(-px(2.5), -px(2.5), px(2.5), px(2.5)))
            self._paint_badges(painter, shown)
            if shown.caption:
                self._paint_caption(painter, shown, c.text)

    def _paint_pile(self, painter: QPainter, shown: ShownToken) -> None:
        disc, size = self.disc(), self.disc_size
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawEllipse(disc.translated(0, round(size * 0.045)))
        picture = token_pixmap(shown.token, shown.face, size, self.devicePixelRatioF())
        layers = 1 if shown.worth is None else min(3, shown.copies or 1)
        for layer in reversed(range(layers)):
            painter.drawPixmap(round(disc.x() - layer * size * 0.07), disc.y(), picture)

    def _paint_turning(self, painter: QPainter, shown: ShownToken) -> None:
        """A coin on its way over: it narrows, shows its edge, and lifts a little."""
        size = self.disc_size
        across = abs(math.cos(self._progress * math.pi))
        lift = math.sin(self._progress * math.pi)
        seen = QRectF(0, 0, max(1.0, size * across), size * (1 + 0.08 * lift))
        seen.moveCenter(QRectF(self.disc()).center())
        edge = size * 0.09 * lift * (1 if self._progress < 0.5 else -1)
        painter.setBrush(mix(shown.token.colour, "#000000", 0.45))
        rim = seen.adjusted(min(0, edge), 0, max(0, edge), 0)
        painter.drawRoundedRect(rim, seen.width() / 2, seen.height() / 2)
        pixmap = token_pixmap(shown.token, shown.face, size, self.devicePixelRatioF())
        painter.drawPixmap(seen, pixmap, QRectF(pixmap.rect()))

    def _paint_badges(self, painter: QPainter, shown: ShownToken) -> None:
        """The worth at the top right, the count at the bottom right, and the tag across the foot."""
        disc, size = self.disc(), self.disc_size

        def badge(text: str, look: tuple[str, str], place: Literal["top", "right", "middle"]) -> None:
            zoom = size / px(100) * (0.75 if place == "middle" else 1)
            letters = max(shown.text_size - 0.5, min(30, round(zoom * 21)))
            picture, wide, high = _badge(text, look, letters, self.devicePixelRatioF())
            if wide >= self.width():  # its colour still says that it is the best
                picture, wide, high = _badge(text.split()[-1], look, letters, self.devicePixelRatioF())
            reach = (size + 1) // 2 + wide // 2 if place == "middle" else size + max(px(4), wide - size // 2)
            foot = min(self.height() - 1, disc.bottom() + px(3))
            top = max(1, disc.y() - px(3)) if place == "top" else foot - high
            painter.drawPixmap(min(self.width() - 1, disc.x() + reach) - wide - 1, top - 1, picture)

        if shown.worth is not None:
            usual = _PALE if shown.worth else _DARK
            badge(str(shown.worth), _GOLD if shown.worth > max(shown.token.worth, 0) else usual, "top")
        if shown.copies is not None:
            badge(f"×{shown.copies}", _DARK, "right")
        if shown.tag:
            badge(shown.tag, _GOLD if shown.tag_stressed else _DARK, "middle")

    def _paint_caption(self, painter: QPainter, shown: ShownToken, ink: str) -> None:
        letters = max(shown.text_size, min(26, round(self.disc_size / px(100) * 18)))
        if width_of(shown.caption, font(letters)) > self.width():
            letters -= 1
        line = QRect(0, self.disc().bottom() + px(3), self.width(), px(letters * 1.35))
        write(painter, line, shown.caption, font(letters), ink)


def token_picture(token: Token, size: int, face: Face = "front") -> QLabel:
    picture = QLabel()
    picture.setFixedSize(px(size), px(size))
    picture.setPixmap(token_pixmap(token, face, px(size), picture.devicePixelRatioF()))
    picture.setAccessibleName(token.name)
    return picture
