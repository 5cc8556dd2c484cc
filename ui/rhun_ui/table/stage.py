"""The parts of the player screen above the party: its heading, the draws, a Moment's end and a passage."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.line import Facts
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import STAGES
from rhun_desktop.rules.moment import tally_text
from rhun_desktop.sharing.handouts import Handout
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import italic, px
from rhun_ui.panels.clock.bar import due_text, supply_text
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.notebook.typeset import Setting, Typeset
from rhun_ui.present.stage import StagedDraw
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, Label
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_FELT = QSize(800, 340)  # at most, at the usual zoom


class Heading(QWidget):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self._name = Elided("", 38 * zoom, DARK.text, bold=True, display=True)
        self._terms = Elided("", 22 * zoom, DARK.gold, bold=True)
        self._day = Label("", 27 * zoom, DARK.text, bold=True, display=True)
        self._minor = Pips("Minor Times passed", round(19 * zoom), editable=False, on_dark=True)
        self._major = Label("", 22 * zoom, DARK.alert, bold=True)
        self._counters = Label("", 18 * zoom, DARK.text, wrap=True)
        for label in (self._major, self._counters):
            label.setAlignment(RIGHT)
        moment = column(self._name, self._terms, STRETCH, gap=0)
        time = column(
            row(STRETCH, self._day, self._minor, gap=10), self._major, self._counters, STRETCH, gap=0
        )
        layout = row(moment, time, gap=20)
        layout.setContentsMargins(px(24 * zoom), px(12 * zoom), px(24 * zoom), 0)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_table(self, table: Table) -> None:
        moment, clock = table.moment, table.clock
        self._name.setText(moment.name or "A Moment" if moment else table.name)
        target = f"to reach {moment.target}" if moment and moment.target else ""
        tally = tally_text(*moment.tally().get(moment.stage, ())) if moment else ""
        self._terms.setText(" · ".join(filter(None, (moment.stage.title() if moment else "", target, tally))))
        self._day.setText(f"Day {clock.day} · {clock.scene.title()}")
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        self._major.setText(due_text(table))
        show_if(self._major, clock.major_due)
        counters = [f"{each.name}: {each.count}" for each in table.table_counters]
        self._counters.setText(" · ".join([*counters, supply_text(table)]))


class _DrawOnStage(Felt):
    def __init__(self, parent: QWidget, zoom: float) -> None:
        drawn = DrawnRow(round(170 * zoom), text_size=19 * zoom)
        title = Elided("", 28 * zoom, bold=True, display=True)
        super().__init__(drawn, TotalLabel(84 * zoom), title, Elided("", 20 * zoom, DARK.text))
        self.setParent(parent)
        self._compact = True
        self.total.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._caption = Elided("", 30 * zoom, DARK.text)
        self._caption.setFont(italic(30 * zoom))
        for label in (self._caption, self.title, self.detail):
            label.setAlignment(CENTRE)
        self._words = boxed(column(STRETCH, self.total, self.title, self.detail, STRETCH, gap=0))
        self._words.setMinimumWidth(px(170 * zoom))
        both = row(drawn, self._words, gap=0, grow=drawn)
        self.setLayout(column(self._caption, both, gap=0, margin=round(14 * zoom), grow=both))

    def show_staged(self, staged: StagedDraw) -> None:
        out = len(self.drawn.buttons)
        self._caption.setText(staged.caption)
        self.show_draw(staged.draw)
        show_if(self._words, staged.key[0] != "Major Time")
        for token in self.drawn.buttons[out:]:
            token.land()


class Draws(QWidget):
    """One lies large in the middle. Several share the room."""

    def __init__(self, zoom: float) -> None:
        super().__init__()
        self._zoom = zoom
        self._staged: list[StagedDraw] = []
        self._felts: WidgetList[tuple[object, float], _DrawOnStage] = WidgetList(
            lambda key: _DrawOnStage(self, key[1])
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_draws(self, staged: list[StagedDraw]) -> None:
        self._staged = staged
        count, gap = max(1, len(staged)), px(12 * self._zoom)

        def zoom_with(columns: int) -> float:
            across = (self.width() / columns - gap) / px(_FELT.width())
            return min(
                self._zoom, across, (self.height() / math.ceil(count / columns) - gap) / px(_FELT.height())
            )

        columns = max(range(1, count + 1), key=zoom_with)
        zoom = max(0.1, math.floor(zoom_with(columns) * 20) / 20)
        size = QSize(px(_FELT.width() * zoom), px(_FELT.height() * zoom))
        step = size + QSize(gap, gap)
        top = (self.height() + gap - step.height() * math.ceil(count / columns)) // 2
        for place, felt in enumerate(self._felts.match((each.key, zoom) for each in staged)):
            line, within = divmod(place, columns)
            left = (self.width() + gap - step.width() * min(columns, count - line * columns)) // 2
            felt.setGeometry(
                left + within * step.width(), top + line * step.height(), size.width(), size.height()
            )
            felt.show_staged(staged[place])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_draws(self._staged)


class Ending(QWidget):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self._name = Label("", 50 * zoom, DARK.text, bold=True, display=True, wrap=True)
        self._name.setAlignment(CENTRE)
        self._tallies = {stage: Label("", 28 * zoom, DARK.text, bold=True) for stage in STAGES}
        self._stages = {}
        for stage, tally in self._tallies.items():
            name = Label(stage.title(), 22 * zoom, DARK.gold)
            for label in (name, tally):
                label.setAlignment(CENTRE)
            self._stages[stage] = boxed(column(name, tally, gap=0))
        stages = row(STRETCH, *self._stages.values(), STRETCH, gap=round(60 * zoom))
        self.setLayout(column(STRETCH, self._name, stages, STRETCH, gap=round(16 * zoom)))

    def show_ending(self, facts: Facts) -> None:
        tally = facts.tally or {}
        self._name.setText(f"{facts.moment or 'The Moment'} is over")
        for stage, label in self._tallies.items():
            label.setText(tally_text(*tally.get(stage, ())))
            show_if(self._stages[stage], stage in tally)


class PassageOnStage(QWidget):
    """In the largest type that lets all of it be seen."""

    def __init__(self, zoom: float) -> None:
        super().__init__()
        self._zoom, self._html = zoom, ""
        self._typeset: Typeset | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @skip_if_same
    def show_handout(self, handout: Handout) -> None:
        self._html, self._typeset = handout.html, None
        self.setAccessibleName(handout.words)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._typeset = None

    def _fitted(self) -> Typeset:
        size = px(40 * self._zoom)
        while True:
            typeset = Typeset("", Setting(DARK, size, is_display=True), above=lambda _: self._html)
            typeset.setDocumentMargin(size * 0.8)
            typeset.setTextWidth(min(self.width() * 0.9, size * 26 + px(200 * self._zoom)))
            if (
                typeset.size().height() <= self.height() and typeset.size().width() <= self.width()
            ) or size < 8:
                typeset.setTextWidth(typeset.idealWidth())
                return typeset
            size = int(size * 0.85)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._typeset = self._typeset or self._fitted()
        size = self._typeset.size()
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(DARK.text))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - size.width()) / 2, max(0, self.height() - size.height()) / 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(DARK.window))
            painter.drawRoundedRect(QRectF(0, 0, size.width(), size.height()), px(12), px(12))
            self._typeset.documentLayout().draw(painter, context)
