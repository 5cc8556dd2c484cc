"""A read-only window for a TV or projector: the clock, the party and the current draw."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.clock_bar import Scenes, due_text, supply_text
from rhun_ui.panels.drawn_row import DrawnRow
from rhun_ui.table.card import doing
from rhun_ui.table.well import Well
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, clear, column, row, scrolled
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import CENTRE, Elided, Label


class _Seat(Panel):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self._portrait, self._name = (
            Portrait(round(46 * zoom), clickable=False),
            Elided("", 21 * zoom, bold=True, display=True),
        )
        self._counters = Elided("", 13.5 * zoom, colours().muted)
        self._redraws, self._link = (
            Pips("Redraws", round(13 * zoom), editable=False),
            Label("Link", 14 * zoom, colours().good, bold=True),
        )
        self._well = Well(playable=False)
        self._well.setMinimumHeight(px(40))
        redraws = row(Label("Redraws", 13.5 * zoom, colours().muted), self._redraws, STRETCH, self._link)
        top = row(self._portrait, column(self._name, redraws, gap=0), gap=9)
        self.setLayout(column(top, self._well, self._counters, gap=4, margin=9, grow=self._well))

    def show_hero(self, table: Table, hero: Hero) -> None:
        self._portrait.show_hero(hero.name, hero.portrait)
        self._name.setText(hero.name)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._link.setVisible(hero.link)
        self._well.show_bag(table.ruleset, hero.bag)
        counters = (
            f"{name} {hero.counters[key]}" for key, name in table.counters.items() if hero.counters.get(key)
        )
        self._counters.setText(" · ".join(counters))
        self.set_surface("lit" if hero.performance else "panel")


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._performances: dict[str, object] = {}  # the one that changed last comes last
        self._built_for: tuple[float, int] | None = None
        self.setWindowTitle("Rhun: player screen (F11 or a double click for full screen)")
        self.setLayout(column())
        self.setMinimumSize(640, 400)
        self.resize(1280, 720)
        controller.changed.connect(self.refresh)

    def refresh(self) -> None:
        table, clock = self._controller.table, self._controller.table.clock
        zoom = max(0.6, round(min(self.width() / px(1280), self.height() / px(720)) * 10) / 10)
        if self._built_for != (zoom, len(table.heroes)):
            self._built_for = (zoom, len(table.heroes))
            self._build(*self._built_for)
        self._day.setText(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        self._major.setText(due_text(table))
        self._major.setVisible(clock.major_due > 0)
        self._supply.setText(supply_text(table))
        for seat, seated in zip(self._seats, table.heroes, strict=True):
            seat.show_hero(table, seated)
        hero = self._drawing(table)
        self._stage.setVisible(hero is not None)
        if hero and (performance := hero.performance):
            self._who.setText(hero.name)
            self._what.setText(doing(table, hero).split(" · ")[0])
            self._drawn.show_draw(table.ruleset, performance, min(performance.draws, sum(hero.bag.values())))
            self._total.setText(str(performance.versatility(table.tokens)))
            self._target.setText(
                "Versatility" if performance.target is None else f"of {performance.target} needed"
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _drawing(self, table: Table) -> Hero | None:
        now = {hero.id: hero.performance for hero in table.heroes if hero.performance}
        unchanged = {hero: was for hero, was in self._performances.items() if now.get(hero) == was}
        self._performances = {**unchanged, **now}
        return table.find(next(reversed(self._performances), None))

    def _build(self, zoom: float, heroes: int) -> None:
        c = colours()
        self._day, self._scenes = Label("", 44 * zoom, bold=True, display=True), Scenes(1.8 * zoom)
        self._minor = Pips("Minor Times passed", round(26 * zoom), editable=False)
        self._major = Label("", 24 * zoom, c.alert, bold=True)
        self._supply = Label("", 20 * zoom, c.muted)
        time = boxed(row(Label("Minor Time", 20 * zoom, c.muted), self._minor, self._major, gap=12))
        clock = Panel(
            Flow(boxed(row(self._day, self._scenes, gap=22)), time, self._supply, margin=14, spread=True)
        )

        self._who, self._what = Elided("", 30 * zoom, bold=True, display=True), Elided("", 20 * zoom, c.gold)
        self._drawn = DrawnRow(round(130 * zoom), playable=False)
        self._total, self._target = Label("", 80 * zoom, c.gold, bold=True), Label("", 19 * zoom, c.muted)
        for label in (self._total, self._target):
            label.setAlignment(CENTRE)
        stage = row(
            column(STRETCH, self._who, self._what, STRETCH),
            scrolled(self._drawn),
            column(STRETCH, self._total, self._target, STRETCH, gap=0),
            gap=14,
            margin=14,
        )
        for place, share in enumerate((3, 7, 2)):
            stage.setStretch(place, share)
        self._stage = Panel(stage, "lit")
        self._stage.setFixedHeight(px(196 * zoom))

        columns = heroes if heroes < 4 else 2 if heroes == 4 else 3 if heroes < 7 else 4
        self._seats, grid = [_Seat(zoom * (1 if heroes < 9 else 0.8)) for _ in range(heroes)], QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(8))
        for place, seat in enumerate(self._seats):
            grid.addWidget(seat, *divmod(place, columns))
            grid.setColumnStretch(place % columns, 1)
            grid.setRowStretch(place // columns, 1)
        if layout := self.layout():
            clear(layout)
            party = scrolled(grid)
            layout.addWidget(boxed(column(clock, self._stage, party, gap=8, margin=10, grow=party)))
