"""The chance against Fatigue, as steps to choose among."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider

from rhun_desktop.rules.planner import Buy
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.present.outlook import percent
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import RIGHT, set_tip, write


class PlanChart(QAbstractSlider):
    """A slider over the steps, so that the arrow keys and a screen reader can use it."""

    def __init__(self) -> None:
        super().__init__()
        self._buys: Sequence[Buy] = ()
        self.setAccessibleName("Step of the plan")
        set_tip(self, "Click a step, or use the arrow keys.")
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(px(240), px(160))

    def show_buys(self, buys: Sequence[Buy]) -> None:
        self._buys = buys
        self.setRange(0, max(0, len(buys) - 1))
        self.update()

    def spot(self, fatigue: float, chance: float) -> QPointF:
        plot = self._plot()
        return QPointF(
            plot.left() + plot.width() * fatigue / self._widest(), plot.bottom() - plot.height() * chance
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        away = [abs(self.spot(each.fatigue, 0).x() - event.position().x()) for each in self._buys]
        if away:
            self.setValue(away.index(min(away)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_axes(painter)
            if self._buys:
                self._paint_steps(painter)
            paint_focus(painter, self, colour=colours().line)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(px(52), px(30), -px(16), -px(42))

    def _widest(self) -> float:
        return max(1, self._buys[-1].fatigue if self._buys else 0) * 1.06

    def _paint_axes(self, painter: QPainter) -> None:
        c, plot = colours(), self._plot()
        for quarter in range(5):
            left = self.spot(0, quarter / 4)
            painter.setPen(QColor(c.line))
            painter.drawLine(left, QPointF(plot.right(), left.y()))
            place = QRect(0, round(left.y()) - px(8), px(40), px(16))
            write(painter, place, f"{quarter * 25}%", font(SMALL), c.muted, RIGHT)
        every = math.ceil(self._widest() * px(30) / plot.width())
        for fatigue in range(0, int(self._widest()) + 1, every):
            place = QRect(
                round(self.spot(fatigue, 0).x()) - px(16), round(plot.bottom()) + px(6), px(32), px(16)
            )
            write(painter, place, str(fatigue), font(SMALL), c.muted)
        place = QRect(round(plot.left()), round(plot.bottom()) + px(22), round(plot.width()), px(16))
        write(painter, place, "Fatigue", font(SMALL, True), c.muted)

    def _paint_steps(self, painter: QPainter) -> None:
        c, plot = colours(), self._plot()
        spots = [self.spot(each.fatigue, float(each.chance)) for each in self._buys]
        stairs = QPainterPath(spots[0])
        for spot in (*spots, QPointF(plot.right(), spots[-1].y())):
            stairs.lineTo(spot.x(), stairs.currentPosition().y())
            stairs.lineTo(spot)
        under = QPainterPath(stairs)
        under.lineTo(plot.bottomRight())
        under.lineTo(plot.bottomLeft())
        wash = QColor(c.gold_fill)
        wash.setAlpha(45)
        painter.fillPath(under, wash)
        painter.strokePath(stairs, QPen(QColor(c.gold), px(2)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(c.gold))
        for spot in spots if len(spots) * px(10) < plot.width() else ():
            painter.drawEllipse(spot, px(4), px(4))
        chosen = spots[self.value()]
        painter.setPen(QPen(QColor(c.text), px(2)))
        painter.setBrush(QColor(c.gold_fill))
        painter.drawEllipse(chosen, px(8), px(8))
        place = QRect(round(chosen.x()) - px(26), round(chosen.y()) - px(29), px(52), px(18))
        write(painter, place, percent(self._buys[self.value()].chance), font(15, True), c.text)
