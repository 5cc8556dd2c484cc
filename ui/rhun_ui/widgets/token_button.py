"""A token on screen: a real button, so that it takes focus and has a name for screen readers."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QColor,
    QIcon,
    QKeyEvent,
    QPaintDevice,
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
from rhun_ui.widgets.focus import beside, bring_focus
from rhun_ui.widgets.stills import paint_still
from rhun_ui.widgets.text import CENTRE, explain, width_of, write

TOP = 5
_ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}
# A badge's ground and ink. Like the tokens, they are the same in both themes.
_GOLD, _PALE, _DARK = ("#e2b659", "#1d1808"), ("#ddd8cc", "#1d1808"), ("#38322a", "#f3e3bd")


@lru_cache(maxsize=400)
def token_pixmap(token: Token, face: Face, size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(math.ceil(size * ratio), math.ceil(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_token(painter, QRectF(0, 0, size, size), token, face)
    return pixmap


def token_icon(token: Token) -> QIcon:
    return QIcon(token_pixmap(token, "front", px(20), 2.0))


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
        self.shown, self.disc_size = shown, size
        self._on_dark, self._advice = on_dark, advice
        self._before = shown
        self._turn: QVariantAnimation | None = None
        self._progress = 1.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._describe()

    def show_token(self, shown: Shown, size: int | None = None) -> None:
        """Turns over if the face, or the token itself, is another."""
        before, size = self.shown, size or self.disc_size
        if (shown, size) == (before, self.disc_size):
            return
        self.shown, self.disc_size = shown, size
        self._describe()
        if (before.token.id, before.face) != (shown.token.id, shown.face):
            self.turn_from(before)
        self.update()

    def turn_from(self, before: Shown) -> None:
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
        size = self.disc_size
        top = px(TOP) if self.shown.caption else (self.height() - size) // 2
        return QRect((self.width() - size) // 2, top, size, size)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := _ARROWS.get(event.key())) is None:
            super().keyPressEvent(event)
            return
        group = (self.parentWidget() or self).children()
        tokens = (each for each in group if isinstance(each, TokenButton) and each.isVisible())
        if neighbour := beside(self, tokens, way):
            bring_focus(neighbour)

    def _describe(self) -> None:
        self.setAccessibleName(self.shown.spoken())
        explain(self, *self.shown.facts, self._advice, title=self.shown.token.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._progress < 1 or self.hasFocus():
            self._paint(self)
        else:
            paint_still(self, (self.shown, self.disc_size, self._on_dark), self._paint)

    def _paint(self, surface: QPaintDevice) -> None:
        c, disc = DARK if self._on_dark else colours(), self.disc()
        shown = self._before if self._progress < 0.5 else self.shown
        with QPainter(surface) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(0, 0, 0, 70))
            painter.setOpacity(0.4 if shown.faded else 1)
            self._paint_disc(painter, QRectF(disc), shown)
            painter.setOpacity(1)
            if self.hasFocus() or shown.selected:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(QColor(c.focus if self.hasFocus() else c.gold), px(2)))
                if self._progress == 1:
                    painter.drawEllipse(QRectF(disc).adjusted(-px(2.5), -px(2.5), px(2.5), px(2.5)))
            zoom = self.disc_size / px(100)
            if shown.worth is not None:
                bonus = shown.worth > max(shown.token.worth, 0)
                look = _GOLD if bonus else _PALE if shown.worth else _DARK
                self._badge(painter, str(shown.worth), zoom, look, Qt.AlignmentFlag.AlignTop)
            if shown.copies is not None:
                self._badge(painter, f"×{shown.copies}", zoom, _DARK, Qt.AlignmentFlag.AlignRight)
            if shown.tag:
                self._badge(painter, shown.tag, zoom * 0.75, _GOLD if shown.stressed else _DARK, CENTRE)
            if shown.caption:
                size = max(shown.text_size, min(26, round(zoom * 18)))
                if width_of(shown.caption, font(size)) > self.width():
                    size -= 1
                line = QRect(0, disc.bottom() + px(3), self.width(), px(size * 1.35))
                write(painter, line, shown.caption, font(size), c.text)

    def _paint_disc(self, painter: QPainter, disc: QRectF, shown: Shown) -> None:
        pixmap = token_pixmap(shown.token, shown.face, self.disc_size, self.devicePixelRatioF())
        if self._progress == 1:
            layers = min(2, (shown.copies or 1) - 1) if shown.worth is not None else 0
            painter.drawEllipse(disc.translated(0, disc.height() * 0.045))
            for layer in range(layers, 0, -1):
                painter.drawPixmap(disc.topLeft() + QPointF(-layer * disc.width() * 0.07, 0), pixmap)
            painter.drawPixmap(disc.topLeft(), pixmap)
            return
        # A coin on its way over: it narrows, shows its edge, and lifts a little.
        across, lift = abs(math.cos(self._progress * math.pi)), math.sin(self._progress * math.pi)
        seen = QRectF(0, 0, max(1.0, disc.width() * across), disc.height() * (1 + 0.08 * lift))
        seen.moveCenter(disc.center())
        edge = disc.width() * 0.09 * lift * (1 if self._progress < 0.5 else -1)
        painter.setBrush(mix(shown.token.colour, "#000000", 0.45))
        for share in (1, 0.66, 0.33):
            painter.drawEllipse(seen.translated(edge * share, 0))
        painter.drawPixmap(seen, pixmap, QRectF(pixmap.rect()))

    def _badge(
        self, painter: QPainter, text: str, zoom: float, look: tuple[str, str], place: Qt.AlignmentFlag
    ) -> None:
        """At the token's top right, its bottom right, or the middle of its foot."""
        size, disc = max(self.shown.text_size - 0.5, min(30, round(zoom * 21))), self.disc()
        badge = _badge(text, size, look, self.devicePixelRatioF())
        box = QRect(QPoint(), badge.deviceIndependentSize().toSize()).adjusted(0, 0, -2, -2)
        height = box.height()
        right = (
            disc.center().x() + box.width() // 2
            if place == CENTRE
            else disc.right() + max(px(4), box.width() - disc.width() // 2)
        )
        box.moveRight(min(self.width() - 2, right))
        foot = min(self.height() - 1, disc.bottom() + px(3)) - height
        box.moveTop(max(1, disc.top() - px(3)) if place == Qt.AlignmentFlag.AlignTop else foot)
        painter.drawPixmap(box.x() - 1, box.y() - 1, badge)


@look_cache(200)
def _badge(text: str, size: float, look: tuple[str, str], ratio: float) -> QPixmap:
    """With a pixel to spare on each side, for its edge."""
    face, height = font(size, True), px(size * 1.42)
    box = QRect(1, 1, max(height, width_of(text, face) + px(7)), height)
    pixmap = QPixmap((box.size() + QSize(2, 2)) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#14110d"), 1.2))
        painter.setBrush(QColor(look[0]))
        painter.drawRoundedRect(box, height / 2, height / 2)
        write(painter, box, text, face, look[1])
    return pixmap


def token_picture(token: Token, size: int, face: Face = "front") -> QLabel:
    picture = QLabel()
    picture.setFixedSize(px(size), px(size))
    picture.setPixmap(token_pixmap(token, face, px(size), picture.devicePixelRatioF()))
    picture.setAccessibleName(token.name)
    return picture
