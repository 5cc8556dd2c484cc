"""The chance of each total, and of reaching the target."""

import math

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import font, px
from rhun_ui.present.outlook import Outlook, percent
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, set_tip, width_of, write
from rhun_ui.widgets.updating import skip_if_same


class OddsChart(QLabel):
    """A label, so that a screen reader finds the headline. It lies on the felt."""

    def __init__(self) -> None:
        super().__init__()
        self._odds: Outlook | None = None

        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(80))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(150), px(80))

    @skip_if_same
    def show_odds(self, odds: Outlook) -> None:
        self._odds = odds
        self.setAccessibleName(odds.spoken)
        exact = [
            f"{total}: {percent(chance)}"
            for total, chance in odds.forecast.totals.items()
            if float(chance) > 0.001
        ]
        set_tip(self, " · ".join(exact), odds.risk, title="The chance of each total")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (odds := self._odds):
            return
        c = DARK
        (figure, what, when) = odds.words
        top = px(33)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_focus(painter, self, colour=c.focus)
            self._paint_headline(painter, 0, figure, what, when)
            if odds.with_redraw is not None:
                self._paint_headline(
                    painter, self.width() // 2, percent(odds.with_redraw), "with a", "Redraw"
                )
            if risk := odds.risk:
                write(painter, QRect(0, px(28), self.width(), px(15)), risk, font(11.5), c.wither, LEFT)
                top += px(14)
            if len(odds.forecast.totals) < 2 or self.height() < top + px(26):
                return
            self._paint_bars(painter, QRect(0, top, self.width(), self.height() - top - px(14)), odds)

    def _paint_headline(self, painter: QPainter, left: int, figure: str, *lines: str) -> None:
        c = DARK
        write(painter, QRect(left, 0, self.width() - left, px(28)), figure, font(23, True), c.text, LEFT)
        left += width_of(figure, font(23, True)) + px(7)
        for line, text in enumerate(lines):
            place = QRect(left, line * px(14), self.width() - left, px(15))
            write(painter, place, text, font(11.5), c.muted, LEFT)

    def _paint_bars(self, painter: QPainter, area: QRect, odds: Outlook) -> None:
        totals = odds.forecast.totals
        c = DARK
        low = min(totals)
        high = max(totals)
        step = min(px(56), area.width() / (high - low + 1))
        tallest = float(max(totals.values()))
        every = math.ceil(px(19) / max(1, int(step)))
        foot = area.bottom()
        room = area.height()
        short = QColor(c.faint)
        enough = QColor(c.gold_fill)
        painter.setPen(Qt.PenStyle.NoPen)
        for total, chance in totals.items():
            height = max(1.5, room * float(chance) / tallest)
            painter.setBrush(enough if odds.target is not None and total >= odds.target else short)
            painter.drawRoundedRect(
                QRectF((total - low + 0.1) * step, foot - height, step * 0.8, height), 2, 2
            )
        for total in range(low, high + 1, every):
            label = QRect(max(0, round((total - low + 0.5) * step) - px(11)), foot + 1, px(22), px(14))
            write(painter, label, str(total), font(11), c.muted)
