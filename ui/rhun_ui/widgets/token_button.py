"""A token on screen: a real button, so that it takes focus and has a name for screen readers."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6 import QtCore
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from rhun_desktop.model.terms import Face
from rhun_desktop.model.tokens import Token
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, duration, font, look_cache, px
from rhun_ui.art.tokens import mix, paint_token
from rhun_ui.widgets.focus import bring_focus, neighbour_of
from rhun_ui.widgets.stills import blank
from rhun_ui.widgets.text import set_tip, width_of, write

TOP = 5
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
_Piece = tuple[QPoint, QPixmap]


@lru_cache(maxsize=400)
def token_pixmap(token: Token, face: Face, size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(math.ceil(size * ratio), math.ceil(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_token(painter, QRectF(0, 0, size, size), token, face)
    return pixmap


def token_icon(token: Token) -> QPixmap:
    return token_pixmap(token, "front", px(20), 2.0)


class Shown(NamedTuple):
    token: Token
    face: Face = "front"
    worth: int | None = None
    copies: int | None = None
    caption: str = ""
    state: str = ""  # said after the name: "spent", "redrawn"
    faded: bool = False
    selected: bool = False
    tag: str = ""  # a short label across the foot of the token
    stressed: bool = False  # the tag
    text_size: float = 11.5  # the least, for the caption and the badges
    facts: tuple[str, ...] = ()  # for the tooltip

    def spoken(self) -> str:
        face = "Corruption" if self.face == "back" and self.token.corrupts else self.face
        worth = "" if self.worth is None else f"{face}, {self.worth} Versatility"
        count = "" if self.copies is None else f"{self.copies} held"
        return ", ".join(
            part for part in (self.token.name, worth, count, self.state, "chosen" * self.selected) if part
        )


class TokenButton(QAbstractButton):
    def __init__(
        self, parent: QWidget | None, shown: Shown, size: int, on_dark: bool = False, advice: str = ""
    ) -> None:
        super().__init__(parent)
        self.shown = shown
        self.disc_size = size
        self._on_dark, self._advice = on_dark, advice
        self._before = shown
        self._turn: QVariantAnimation | None = None
        self._progress = 1.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._describe()

    def show_token(self, shown: Shown, size: int | None = None) -> None:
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

    def turn_from(self, before: Shown) -> None:
        if not duration(1) or not self.isVisible():
            return
        if not self._turn:
            self._turn = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=duration(380))
            self._turn.setEasingCurve(QtCore.QEasingCurve.Type.InOutSine)
            self._turn.valueChanged.connect(self.set_turn)
        self._before = before
        self._turn.stop()
        self._turn.start()
        self.set_turn(0.0)

    def set_turn(self, progress: float) -> None:
        self._progress = progress
        self.update()

    def disc(self) -> QRect:
        size = self.disc_size
        return QRect(*_corner(self.shown, size, self.width(), self.height()), size, size)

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
        """From kept pictures, which cost a fraction of drawing the shapes and letters."""
        c = DARK if self._on_dark else colours()
        shown = self._before if self._progress < 0.5 else self.shown
        room = self.disc_size, self.width(), self.height(), self.devicePixelRatioF()
        with QPainter(self) as painter:
            if shown.faded:
                painter.setOpacity(0.4)
            if 0 < self._progress < 1:
                self._paint_turning(painter, shown)
            else:
                for piece in _pile(shown, *room):
                    painter.drawPixmap(*piece)
            if shown.faded:
                painter.setOpacity(1)
            if self._progress == 1 and (shown.selected or self.hasFocus()):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(c.focus if self.hasFocus() else c.gold), px(2)))
                painter.drawEllipse(QRectF(self.disc()).adjusted(-px(2.5), -px(2.5), px(2.5), px(2.5)))
            for piece in _labels(shown, c.text, *room):
                painter.drawPixmap(*piece)

    def _paint_turning(self, painter: QPainter, shown: Shown) -> None:
        """A coin on its way over: it narrows, shows its edge, and lifts a little."""
        size = self.disc_size
        (left, top) = _corner(shown, self.disc_size, self.width(), self.height())
        across = abs(math.cos(self._progress * math.pi))
        lift = math.sin(self._progress * math.pi)
        width, height = max(1.0, size * across), size * (1 + 0.08 * lift)
        seen = QRectF(left + (size - width) / 2, top + (size - height) / 2, width, height)
        edge = size * 0.09 * lift * (1 if self._progress < 0.5 else -1)
        painter.setRenderHints(_SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_edge_colour(shown.token.colour))
        painter.drawRoundedRect(seen.adjusted(min(0, edge), 0, max(0, edge), 0), width / 2, height / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        pixmap = token_pixmap(shown.token, shown.face, size, self.devicePixelRatioF())
        painter.drawPixmap(seen, pixmap, QRectF(pixmap.rect()))


def _corner(shown: Shown, size: int, width: int, height: int) -> tuple[int, int]:
    """Of the disc, in a button so wide and high."""
    return (width - size) // 2, px(TOP) if shown.caption else (height - size) // 2


@lru_cache(maxsize=64)
def _edge_colour(colour: str) -> QColor:
    return mix(colour, "#000000", 0.45)


@look_cache(200)
def _pile(shown: Shown, size: int, width: int, height: int, ratio: float) -> list[_Piece]:
    left, top = _corner(shown, size, width, height)
    disc = token_pixmap(shown.token, shown.face, size, ratio)
    below = min(2, (shown.copies or 1) - 1) if shown.worth is not None else 0
    discs = ((QPoint(round(left - layer * size * 0.07), top), disc) for layer in range(below, -1, -1))
    return [(QPoint(left, top + round(size * 0.045)), _shadow(size, ratio)), *discs]


@look_cache(200)
def _labels(shown: Shown, ink: str, size: int, width: int, height: int, ratio: float) -> list[_Piece]:
    """The badges at the token's top right, its bottom right and the middle of its foot, and its caption."""
    (left, top) = _corner(shown, size, width, height)
    zoom = size / px(100)
    pieces = []

    def badge(text: str, look: tuple[str, str], place: Literal["top", "right", "middle"]) -> None:
        scale = zoom * (0.75 if place == "middle" else 1)
        picture, wide, high = _badge(
            text, max(shown.text_size - 0.5, min(30, round(scale * 21))), look, ratio
        )
        reach = (size + 1) // 2 + wide // 2 if place == "middle" else size + max(px(4), wide - size // 2)
        y = max(1, top - px(3)) if place == "top" else min(height - 1, top + size - 1 + px(3)) - high
        pieces.append((QPoint(min(width - 1, left + reach) - wide - 1, y - 1), picture))

    if shown.worth is not None:
        bonus = shown.worth > max(shown.token.worth, 0)
        badge(str(shown.worth), _GOLD if bonus else _PALE if shown.worth else _DARK, "top")
    if shown.copies is not None:
        badge(f"×{shown.copies}", _DARK, "right")
    if shown.tag:
        badge(shown.tag, _GOLD if shown.stressed else _DARK, "middle")
    if shown.caption:
        letters = max(shown.text_size, min(26, round(zoom * 18)))
        letters -= width_of(shown.caption, font(letters)) > width
        wide = min(width, width_of(shown.caption, font(letters)) + 2)
        caption = _caption(shown.caption, letters, ink, wide, ratio)
        pieces.append((QPoint((width - wide) // 2, top + size - 1 + px(3)), caption))
    return pieces


@look_cache(32)
def _shadow(size: int, ratio: float) -> QPixmap:
    with QPainter(pixmap := blank(QSize(size, size), ratio)) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawEllipse(0, 0, size, size)
    return pixmap


@look_cache(200)
def _caption(text: str, size: float, ink: str, width: int, ratio: float) -> QPixmap:
    """With room below the line, for the tail of a y."""
    line = QRect(0, 0, width, px(size * 1.35))
    with QPainter(pixmap := blank(line.size() + QSize(0, px(3)), ratio)) as painter:
        write(painter, line, text, font(size), ink)
    return pixmap


@look_cache(200)
def _badge(text: str, size: float, look: tuple[str, str], ratio: float) -> tuple[QPixmap, int, int]:
    """And its width and height. The picture has a pixel to spare on each side, for its edge."""
    face = font(size, True)
    height = px(size * 1.42)
    box = QRect(1, 1, max(height, width_of(text, face) + px(7)), height)
    pixmap = blank(box.size() + QSize(2, 2), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#14110d"), 1.2))
        painter.setBrush(QColor(look[0]))
        painter.drawRoundedRect(box, height / 2, height / 2)
        write(painter, box, text, face, look[1])
    return pixmap, box.width(), height


def token_picture(token: Token, size: int, face: Face = "front") -> QLabel:
    picture = QLabel()
    picture.setFixedSize(px(size), px(size))
    picture.setPixmap(token_pixmap(token, face, px(size), picture.devicePixelRatioF()))
    picture.setAccessibleName(token.name)
    return picture
