"""The record of draws: each against what the bag promised, the successes by Pathway, and the Redraws."""

import math
from statistics import fmean

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.record import Luck, Record
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.layout import STRETCH, boxed, clear, column, form, row, scrolled, show_only
from rhun_ui.widgets.text import RIGHT, Label, heading, hint, write
from rhun_ui.widgets.updating import skip_if_same

_MOST_DRAWS = 120  # in the plot
_WIDEST = 860


class _Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.draws: tuple[Luck, ...] = ()
        self.setFixedHeight(px(170))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.draws:
            return
        c = colours()
        numbers = [0, 1, *(each.total for each in self.draws), *(each.promised for each in self.draws)]
        low, high = math.floor(min(numbers)), math.ceil(max(numbers))
        area = QRectF(self.rect()).adjusted(px(28), px(8), -px(4), -px(8))
        step = min(px(44), area.width() / len(self.draws))
        radius = max(2.0, min(px(5), step * 0.4))

        def height_of(total: float) -> float:
            return area.bottom() - area.height() * (total - low) / (high - low)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for total in range(low, high + 1, math.ceil((high - low) / 6)):
                y = round(height_of(total))
                painter.fillRect(QRectF(area.left(), y, area.width(), 1), QColor(c.raised))
                write(painter, QRect(0, y - px(8), px(22), px(16)), str(total), font(11), c.muted, RIGHT)
            for place, draw in enumerate(self.draws):
                x = area.left() + (place + 0.5) * step
                promised, drawn = QPointF(x, height_of(draw.promised)), QPointF(x, height_of(draw.total))
                painter.setPen(QPen(QColor(c.faint), 1))
                painter.drawLine(promised, drawn)
                painter.setPen(QPen(QColor(c.gold), 2))
                painter.drawLine(promised - QPointF(radius * 1.4, 0), promised + QPointF(radius * 1.4, 0))
                painter.setPen(QPen(QColor(c.good if draw.succeeded else c.alert), 1.6))
                painter.setBrush(QColor(c.good if draw.succeeded else c.panel))
                painter.drawEllipse(drawn, radius, radius)


class RecordView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._luck = Label(wrap=True)
        self._plot = _Plot()
        self._legend = hint()
        self._pathways = column()
        self._redraws = Label(wrap=True)
        self._empty = hint("No Performance has ended yet in the time chosen. Each one will appear here.")
        self._draws = boxed(column(heading("Draws"), self._luck, self._plot, self._legend, 8))
        self._results = boxed(column(heading("Successes by Pathway"), self._pathways, 8))
        body = boxed(
            column(
                self._empty, self._draws, self._results, heading("Redraws"), self._redraws, STRETCH, margin=6
            )
        )
        body.setMaximumWidth(px(_WIDEST))
        self.setLayout(column(scrolled(body)))
        self.setAccessibleName("Record")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @skip_if_same
    def show_record(self, record_and_rules: tuple[Record, Ruleset]) -> None:
        record, ruleset = record_and_rules
        self._show_draws(record.draws)
        tallies = {
            ruleset.name_of(pathway) if pathway else "Not recorded": both
            for pathway, both in record.by_pathway.items()
        }
        most = max((tried for _, tried in tallies.values()), default=1)
        clear(self._pathways)
        self._pathways.addLayout(form(*((Label(name), _bar(*both, most)) for name, both in tallies.items())))
        self._redraws.setText(f"{record.earned} earned and {record.spent} spent.")
        show_only({self._draws: record.draws, self._results: tallies, self._empty: not tallies})
        spoken = [f"{name}: {won} of {tried}." for name, (won, tried) in tallies.items()]
        self.setAccessibleDescription(
            " ".join([self._luck.text(), *spoken, f"Redraws: {self._redraws.text()}"])
        )

    def _show_draws(self, draws: tuple[Luck, ...]) -> None:
        self._plot.draws = draws[-_MOST_DRAWS:]
        self._plot.update()
        self._luck.setText("")
        if draws:
            drawn = f"{fmean(each.total for each in draws):.1f} on average"
            promised = f"The bag promised {fmean(each.promised for each in draws):.1f}."
            self._luck.setText(f"{counted(len(draws), 'draw')} came to {drawn}. {promised}")
        latest = f" These are the latest {_MOST_DRAWS}." if len(draws) > _MOST_DRAWS else ""
        self._legend.setText(
            f"A full dot is a success, a ring a failure, and a gold dash the bag’s average.{latest}"
        )


def _bar(won: int, tried: int, most: int) -> QLayout:
    """As long as the Pathway was tried often, and filled as far as it succeeded."""
    bar = QProgressBar(maximum=tried, value=won, textVisible=False)
    bar.setProperty("record", True)
    bar.setFixedSize(max(px(12), px(240) * tried // most), px(12))
    return row(bar, Label(f"{won} of {tried}"), STRETCH, gap=8)
