"""A read-only window for a TV or projector, to be read from across the room."""

import math

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import STAGES
from rhun_desktop.rules.moment import tally_text
from rhun_desktop.rules.real_bag import swap_text
from rhun_desktop.rules.secrets import public
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.clock.bar import Scenes, due_text, supply_text
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, doing, standing
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.widgets.layout import STRETCH, LitPanel, Panel, boxed, clear, column, row, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, Label


class _Seat(LitPanel):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        c = colours()
        self._strip = px(52 * zoom)
        self._on_felt = False
        self._portrait = Portrait(round(50 * zoom), clickable=False)
        self._name = Elided("", 25 * zoom, bold=True, display=True)
        self._doing = Elided("", 16 * zoom, c.gold)
        self._swaps = Label("", 16 * zoom, c.alert, wrap=True)
        self._counters = Label("", 16 * zoom, wrap=True)
        self._redraws = Pips("Redraws", round(17 * zoom), editable=False)
        self._link = Label("Link", 16 * zoom, c.good, bold=True)
        self._bag = BagSummary(playable=False, text_size=15 * zoom)
        self._felt = Felt(stitched=False)
        self._drawn = DrawnRow(round(130 * zoom), text_size=15 * zoom)
        self._total = Elided("", 38 * zoom, bold=True)
        self._title = Elided("", 19 * zoom, bold=True)
        self._detail = Elided("", 15 * zoom, DARK.text)
        for label in (self._total, self._title, self._detail):
            label.setAlignment(CENTRE)
        words = boxed(column(STRETCH, self._total, self._title, self._detail, STRETCH, gap=0))
        words.setMinimumWidth(px(126 * zoom))
        self._felt.setLayout(row(self._drawn, words, gap=0, margin=4, grow=self._drawn))
        self._felt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bag.setMinimumHeight(px(30))
        names = column(
            row(self._name, self._redraws, grow=self._name),
            row(self._doing, self._link, grow=self._doing),
            gap=0,
        )
        layout = column(
            row(self._portrait, names, gap=9),
            self._felt,
            self._bag,
            self._counters,
            self._swaps,
            gap=5,
            margin=10,
        )
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_hero(self, table: Table, hero: Hero, planned: int) -> None:
        waits = bool(table.moment and not table.moment.has_acted(hero.id))
        if waits:  # an earlier stage's result would pass for this one's
            hero = hero.but(last_result=None)
        now = hero.performance
        result = hero.last_result
        self._portrait.show_hero(table, hero)
        self._name.setText(hero.name)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._doing.setText(
            " · ".join(filter(None, (doing(table.ruleset, hero), now.purpose)))
            if now
            else "Yet to act" * waits
        )
        stands = standing(table.ruleset, hero, None, table.target_hidden).in_brief(hero)
        self._drawn.show_draw(table.ruleset, now or hero.last_performance, planned)
        self._felt.show_outcome(stands.outcome)
        if not stands.total:  # told from a real bag, so the outcome is all there is
            stands = stands._replace(total=stands.title, title=stands.detail, detail="")
        self._total.setText(stands.total)
        self._title.setText(stands.title)
        self._detail.setText(stands.detail)
        for label in (self._total, self._title):
            label.set_colour(stands.colour)
        self._on_felt = bool(now or result)
        self._fit_bag()
        self._bag.show_bag(table.ruleset, hero.bag)
        counters = (
            f"{name}\N{NO-BREAK SPACE}{hero.counters[key]}"
            for key, name in table.counters.items()
            if hero.counters.get(key)
        )
        self._counters.setText(" · ".join(counters) or "No Fatigue")
        self._swaps.setText(f"In your bag, {swap_text(hero.swaps, table.tokens)}" if hero.swaps else "")
        shown = {
            self._link: hero.link,
            self._felt: now or result,
            self._swaps: hero.swaps,
            self._total: stands.total,
            self._drawn: planned or self._drawn.buttons,
            self._detail: self._detail.text(),
        }
        for part, visible in shown.items():
            show_if(part, visible)
        self.set_lit(bool(now))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Later: to show a part now would reset the grid in mid-layout, and leave other seats no height.
        QTimer.singleShot(0, self, self._fit_bag)

    def _fit_bag(self) -> None:
        """Beside a draw the bag is only a strip, and in a low seat it gives way."""
        self._bag.setMaximumHeight(self._strip if self._on_felt else self.maximumHeight())
        show_if(self._bag, not self._on_felt or self.height() > 5.8 * self._strip)


class _Banner(Panel):
    def __init__(self, zoom: float) -> None:
        self._name = Elided("", 28 * zoom, bold=True, display=True)
        self._terms = Label("", 24 * zoom, colours().gold, bold=True)
        self._tally = Elided("", 17 * zoom)
        self._tally.setAlignment(RIGHT)
        layout = row(self._name, self._terms, self._tally, gap=20, margin=10)
        layout.setStretch(0, 2)
        layout.setStretch(2, 3)
        super().__init__(layout, "gold")

    def show_moment(self, moment: Moment, hide_target: bool) -> None:
        self._name.setText(moment.name or "A Moment")
        self._terms.setText(
            moment.stage.title() + f" · Target {moment.target}" * bool(moment.target and not hide_target)
        )
        tallies = [f"{stage.title()}: {text}" for stage in STAGES if (text := tally_text(moment, stage))]
        self._tally.setText(" · ".join(tallies[-2:]))


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._built_for: tuple[float, int] | None = None
        self.setWindowTitle("Rhun: player screen (F11 or a double click for full screen)")
        self.setLayout(column())
        self.setMinimumSize(640, 400)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() * 0.9))
        controller.changed.connect(self.refresh)
        controller.reveal.moved_on.connect(self.refresh)

    def refresh(self) -> None:
        controller = self._controller
        table = public(self._controller.table)
        clock = table.clock
        heroes = table.present
        zoom = round(min(self.width() / px(1280), self.height() / px(720)) * 20) / 20
        if self._built_for != (zoom, len(heroes)):
            self._built_for = (zoom, len(heroes))
            self._build(*self._built_for)
        self._day.setText(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        self._major.setText(due_text(table) if clock.major_due else "")
        self._supply.setText(supply_text(table))
        if table.moment:
            self._banner.show_moment(table.moment, table.target_hidden)
        world = [f"{each.name}: {each.count}" for each in table.table_counters]
        world += [
            f"{bag.name}: {listed(table.tokens[each].name for each in bag.drawn)}"
            for bag in table.bags
            if bag.drawn
        ]
        self._world.setText("    ·    ".join(world))
        show_if(self._banner, table.moment)
        show_if(self._world, world)
        for seat, hero in zip(self._seats, heroes, strict=True):
            to_draw = 0 if hero.real_bag else controller.plans.of(hero).still_to_draw(hero)
            seat.show_hero(
                table,
                controller.reveal.landed(hero),
                len(hero.performance.drawn) + to_draw if hero.performance else 0,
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

    def _build(self, zoom: float, heroes: int) -> None:
        c = colours()
        self._day = Label("", 32 * zoom, bold=True, display=True)
        self._scenes = Scenes(1.5 * zoom)
        self._minor = Pips("Minor Times passed", round(22 * zoom), editable=False)
        self._major = Elided("", 21 * zoom, c.alert, bold=True)
        self._supply = Label("", 20 * zoom)
        self._banner = _Banner(zoom)
        self._world = Label("", 20 * zoom, wrap=True)
        self._world.setAlignment(CENTRE)
        time = row(
            self._day,
            self._scenes,
            Label("Minor Time", 20 * zoom, c.muted),
            self._minor,
            self._major,
            self._supply,
            gap=14,
            margin=8,
            grow=self._major,
        )
        columns = max(
            1,
            heroes
            if heroes < 4
            else 2
            if heroes == 4
            else 3
            if heroes < 10
            else math.ceil(math.sqrt(heroes * 1.2)),
        )
        scale = min(1.5, 3 / columns, 2.1 / max(1, -(-heroes // columns)))
        self._seats = [_Seat(zoom * scale) for _ in range(heroes)]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(8))
        for place, seat in enumerate(self._seats):
            grid.addWidget(seat, *divmod(place, columns))
            grid.setColumnStretch(place % columns, 1)
            grid.setRowStretch(place // columns, 1)
        if layout := self.layout():
            clear(layout)
            party = boxed(grid)
            layout.addWidget(
                boxed(column(Panel(time), self._banner, self._world, party, gap=8, margin=10, grow=party))
            )
