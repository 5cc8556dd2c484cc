"""The chance of each total, and of reaching the target."""

from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.odds import Forecast, best_redraw, forecast, redraw_forecast
from rhun_ui.art.theme import colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, set_tip, width_of, write


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    rounded = round(100 * chance.numerator / chance.denominator)
    return "<1%" if chance and not rounded else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


class Outlook(NamedTuple):
    forecast: Forecast
    target: int | None
    when: str

    @property
    def words(self) -> tuple[str, str, str]:
        totals = self.forecast.totals
        if self.target is not None:
            return percent(self.forecast.reaching(self.target)), f"to reach {self.target}", self.when
        if len(totals) > 1:
            mean = sum(total * chance for total, chance in totals.items())
            return f"{float(mean):.1f}", "on average", self.when
        return str(*totals), "for certain", self.when

    @property
    def risk(self) -> str:
        return f"{percent(self.forecast.seedling)} risk of a Seedling" if self.forecast.seedling else ""

    @property
    def spoken(self) -> str:
        return f"Odds: {' '.join(self.words)}. {self.risk}".strip()


def outlook(controller: Controller, hero: Hero) -> Outlook | None:
    """The odds that matter now: of the tokens still to come, or else of the best Redraw."""
    if not hero.undrawn():
        return None
    table = controller.table
    plan = controller.plans.of(hero)
    now = hero.performance
    to_draw = plan.still_to_draw(hero)
    if now and not to_draw:
        chances = controller.redraw_chances(hero)
        if any(chances.values()) and (best := best_redraw(table, now, chances)) is not None:
            return Outlook(redraw_forecast(table, hero, best), plan.target, "with the best Redraw")
    draws = to_draw or 1
    when = f"with {draws} more" if now and now.drawn else f"with {counted(draws, 'token')}"
    return Outlook(forecast(table, hero, plan.pathway, draws), plan.target, when)


class OddsChart(QLabel):
    """A label, so that a screen reader finds the headline."""

    def __init__(self) -> None:
        super().__init__()
        self._odds: Outlook | None = None
        self._words = ("", "", "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(80))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(150), px(80))

    def show_odds(self, odds: Outlook) -> None:
        if odds == self._odds:
            return
        self._odds = odds
        self._words = odds.words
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
        c = colours()
        (figure, what, when) = self._words
        top = px(33)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_focus(painter, self)
            write(painter, QRect(0, 0, self.width(), px(28)), figure, font(23, True), c.text, LEFT)
            left = width_of(figure, font(23, True)) + px(7)
            for line, text in enumerate((what, when)):
                write(
                    painter,
                    QRect(left, line * px(14), self.width() - left, px(15)),
                    text,
                    font(11.5),
                    c.muted,
                    LEFT,
                )
            if risk := odds.risk:
                write(painter, QRect(0, px(28), self.width(), px(15)), risk, font(11.5), c.wither, LEFT)
                top += px(14)
            if len(odds.forecast.totals) < 2 or self.height() < top + px(26):
                return
            self._paint_bars(painter, QRect(0, top, self.width(), self.height() - top - px(14)), odds)

    def _paint_bars(self, painter: QPainter, area: QRect, odds: Outlook) -> None:
        totals = odds.forecast.totals
        c = colours()
        low = min(totals)
        high = max(totals)
        step = min(px(56), area.width() / (high - low + 1))
        tallest = float(max(totals.values()))
        every = -(-px(19) // max(1, int(step)))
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
