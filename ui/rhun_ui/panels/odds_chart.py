"""The chance of each total, and of reaching the target."""

from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from rhun_desktop.rules.odds import Forecast
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.text import LEFT, tip, write


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    rounded = round(chance * 100)
    return "<1%" if chance and not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


class OddsChart(QLabel):
    """A label, so that a screen reader finds the headline."""

    def __init__(self) -> None:
        super().__init__()
        self._forecast: Forecast | None = None
        self._target: int | None = None
        self._words = ("", "", "")

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(80))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(150), px(80))

    def show_odds(self, forecast: Forecast, target: int | None, when: str) -> None:
        if target is None:
            mean = sum(total * chance for total, chance in forecast.totals.items())
            words = (
                (f"{float(mean):.1f}", "on average", when)
                if len(forecast.totals) > 1
                else (str(mean), "for certain", when)
            )
        else:
            words = (percent(forecast.reaching(target)), f"to reach {target}", when)
        if (forecast, target, words) == (self._forecast, self._target, self._words):
            return
        self._forecast, self._target, self._words = forecast, target, words
        self.setAccessibleName(f"Odds: {' '.join(words)}. {self._risk()}".strip())
        exact = [f"{total}: {percent(chance)}" for total, chance in forecast.totals.items() if chance > 0.001]
        self.setToolTip(tip(" · ".join(exact), self._risk(), title="The chance of each total"))
        self.update()

    def _risk(self) -> str:
        return (
            f"{percent(self._forecast.seedling)} risk of a Seedling"
            if self._forecast and self._forecast.seedling
            else ""
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._forecast:
            return
        c, (figure, what, when), top = colours(), self._words, px(33)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(painter, QRect(0, 0, self.width(), px(28)), figure, font(23, True), c.text, LEFT)
            left = painter.fontMetrics().horizontalAdvance(figure) + px(7)
            for line, text in enumerate((what, when)):
                write(
                    painter,
                    QRect(left, line * px(14), self.width() - left, px(15)),
                    text,
                    font(11.5),
                    c.muted,
                    LEFT,
                )
            if risk := self._risk():
                write(painter, QRect(0, px(28), self.width(), px(15)), risk, font(11.5), c.wither, LEFT)
                top += px(14)
            if len(self._forecast.totals) < 2 or self.height() < top + px(26):
                return
            self._paint_bars(
                painter, QRect(0, top, self.width(), self.height() - top - px(14)), self._forecast
            )

    def _paint_bars(self, painter: QPainter, area: QRect, forecast: Forecast) -> None:
        c, low, high = colours(), min(forecast.totals), max(forecast.totals)
        step, tallest = min(px(56), area.width() / (high - low + 1)), float(max(forecast.totals.values()))
        every = -(-px(19) // max(1, int(step)))
        for total in range(low, high + 1):
            x, chance = (total - low) * step, float(forecast.totals.get(total, 0))
            height = max(1.5 if chance else 0, area.height() * chance / tallest)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(c.gold_fill if self._target is not None and total >= self._target else c.faint)
            )
            painter.drawRoundedRect(QRectF(x + step * 0.1, area.bottom() - height, step * 0.8, height), 2, 2)
            if (total - low) % every == 0:
                label = QRect(max(0, round(x + step / 2) - px(11)), area.bottom() + 1, px(22), px(14))
                write(painter, label, str(total), font(11), c.muted)
