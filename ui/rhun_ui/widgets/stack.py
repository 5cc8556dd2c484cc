"""Cards one below another, scrolling. A change to one card leaves the others alone."""

from collections.abc import Iterable
from itertools import accumulate

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.layout import Scrolled, holder, show_if
from rhun_ui.widgets.spares import warm_up

GUTTER = 10  # kept for the scroll bar, or every card would wrap its lines anew as that comes and goes
_GAP, _RADIUS = 5, 8


class Card(QWidget):
    """It lies on a panel, and paints its own corners: only what is opaque can move without a repaint."""

    def __init__(self, layout: QLayout, ground: str = "") -> None:
        super().__init__()
        self._ground = QColor(ground or colours().raised)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setLayout(layout)
        holder(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where it only grows or shrinks downwards, its foot is all that needs paint."""
        old = event.oldSize()
        top = min(old.height(), self.height()) - px(_RADIUS) if old.width() == self.width() else 0
        self.update(0, top, self.width(), self.height() - top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().panel))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._ground)
            painter.drawRoundedRect(self.rect(), px(_RADIUS), px(_RADIUS))


def _height(card: QWidget, width: int) -> int:
    if not (layout := card.layout()):
        return card.height()
    layout.activate()  # or its inner rows would answer for what they held before
    return card.heightForWidth(width) if card.hasHeightForWidth() else card.sizeHint().height()


class _Shelf(QWidget):
    """With a layout, Qt would squeeze every card into the old height before it found the new one."""

    def __init__(self) -> None:
        super().__init__()
        holder(self)
        self.cards: list[QWidget] = []

    def place(self, width: int) -> None:
        top = 0
        spots = {}
        for card in self.cards:
            spots[card] = QRect(0, top, width, _height(card, width))
            top += spots[card].height() + px(_GAP)
        self.resize(width, max(0, top - px(_GAP)))
        # Qt moves a card's picture, and need not paint it again, if no other card is in its way.
        rising = [card for card in self.cards if spots[card].top() <= card.y()]
        for card in (*rising, *(card for card in reversed(self.cards) if card not in rising)):
            card.setGeometry(spots[card])
        for card in self.cards:
            show_if(card, True)
        show_if(self, self.cards)  # the first cards come as one: at each showing Qt asks where the pointer is
        QApplication.removePostedEvents(self, QEvent.Type.LayoutRequest)  # they are answered

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.place(self.width())
        return super().event(event)


class Stack(Scrolled):
    def __init__(self) -> None:
        self.shelf = _Shelf()
        super().__init__(self.shelf)
        holder(self).setWidgetResizable(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        (bar := self.verticalScrollBar()).setEnabled(False)  # which the style sheet does not show
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))

    def show_cards(self, cards: Iterable[QWidget]) -> None:
        """They must be children of the shelf."""
        self.shelf.cards = list(cards)
        self.shelf.place(self.width() - px(GUTTER))

    def rehearse(self, card: QWidget) -> QWidget:
        """Lay out and paint a hidden one, so that showing it later is quick."""
        card.ensurePolished()
        card.resize(width := self.shelf.width(), _height(card, width))
        self.shelf.show()
        warm_up(card)
        show_if(self.shelf, self.shelf.cards)
        return card

    def height_at(self, width: int) -> int:
        """What its cards would take if it were so wide."""
        return self.shelf.height() if width == self.width() else self._height_of(self.shelf.cards, width)

    def _height_of(self, cards: Iterable[QWidget], width: int) -> int:
        heights = [_height(card, width - px(GUTTER)) for card in cards]
        return sum(heights) + px(_GAP) * len(heights[1:])

    def would_fill(self, cards: Iterable[QWidget], height: int) -> bool:
        """Whether a card below these would be out of sight, if it were so high."""
        edge = self.verticalScrollBar().value() + height
        width = self.width() - px(GUTTER)
        return any(top >= edge for top in accumulate(_height(card, width) + px(_GAP) for card in cards))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (width := self.width() - px(GUTTER)) != self.shelf.width():
            self.shelf.place(width)
        super().resizeEvent(event)
