"""A read-only window for a TV or projector, to be read from across the room."""

import math

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import PATHWAYS
from rhun_desktop.rules.moment import tally_text
from rhun_desktop.rules.real_bag import swap_text
from rhun_desktop.sharing.view import players_view
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.clock.bar import Scenes, due_text, supply_text
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, Total
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.present.draw import doing, shown_draw
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.plan import Plan
from rhun_ui.widgets.layout import (
    Panel,
    boxed,
    clear,
    column,
    fill_grid,
    grid,
    row,
    show_if,
    show_only,
)
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, Label
from rhun_ui.widgets.updating import skip_if_same


class _Seat(Panel):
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
        drawn = DrawnRow(round(130 * zoom), text_size=15 * zoom)
        title = Elided("", 19 * zoom, bold=True)
        self._felt = Felt(drawn, Total(38 * zoom), title, Elided("", 15 * zoom, DARK.text))
        self._felt.total.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._felt.put_words_beside(px(126 * zoom), margin=4)
        self._felt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bag.setMinimumHeight(px(30))
        names = column(
            row(self._name, self._redraws, grow=self._name),
            row(self._doing, self._link, grow=self._doing),
            gap=0,
        )
        top = row(self._portrait, names, gap=9)
        layout = column(top, self._felt, self._bag, self._counters, self._swaps, gap=5, margin=10)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_hero(self, table: Table, state: HeroState) -> None:
        self._portrait.show_hero(table, state.hero)
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero, ruleset = state.seen, state.ruleset
        now = hero.performance
        self._name.setText(hero.name)
        self._redraws.show_value(hero.redraws, hero.conviction)
        if now:
            self._doing.setText(f"{doing(state)} · {now.purpose}" if now.purpose else doing(state))
        else:
            self._doing.setText("Yet to act" if state.yet_to_act else "")
        draw = shown_draw(state, hero.name, brief=True, playable=False)
        if hero.real_bag:  # its tokens may never be recorded
            draw = draw._replace(places=0)
        told = draw.standing
        if not told.total:  # the outcome is all there is, so it takes the total's place
            draw = draw._replace(standing=told._replace(total=told.title, title=told.detail, detail=""))
        self._felt.show_draw(draw)
        # In a Moment, an earlier stage's result would pass for this one's.
        self._on_felt = bool(now or (hero.fresh_result and not state.yet_to_act))
        self._fit_bag()
        self._bag.show_bag(ruleset, hero.bag)
        counts = {name: hero.counters.get(key) for key, name in ruleset.counters.items()}
        counters = (f"{name}\N{NO-BREAK SPACE}{count}" for name, count in counts.items() if count)
        self._counters.setText(" · ".join(counters) or "No Fatigue")
        self._swaps.setText(f"In your bag, {swap_text(hero.swaps, ruleset.tokens)}" if hero.swaps else "")
        show_only({self._link: hero.link, self._felt: self._on_felt, self._swaps: hero.swaps})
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

    def show_moment(self, moment: Moment) -> None:
        self._name.setText(moment.name or "A Moment")
        stage = moment.stage.title()
        self._terms.setText(f"{stage} · Target {moment.target}" if moment.target else stage)
        tallies = [f"{stage.title()}: {tally_text(*both)}" for stage, both in moment.tally().items()]
        self._tally.setText(" · ".join(tallies[-2:]))


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller

        self.setWindowTitle("Rhun: player screen (F11 or a double click for full screen)")
        self._layout = column()
        self.setLayout(self._layout)
        self.setMinimumSize(640, 400)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() * 0.9))
        controller.changed.connect(self.refresh)
        controller.reveal.moved_on.connect(self.refresh)

    def refresh(self) -> None:
        table = players_view(self._controller.table).table
        clock = table.clock
        heroes = table.present
        zoom = round(min(self.width() / px(1280), self.height() / px(720)) * 20) / 20
        self._build((zoom, len(heroes)))
        self._day.setText(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        self._major.setText(due_text(table) if clock.major_due else "")
        self._supply.setText(supply_text(table))
        if table.moment:
            self._banner.show_moment(table.moment)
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
            plan = Plan.of(hero.performance) if hero.performance else Plan(PATHWAYS[0])
            landing = self._controller.reveal.landing(hero)
            seat.show_hero(table, HeroState(table_for(table, hero), plan, landing))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    @skip_if_same
    def _build(self, zoom_and_heroes: tuple[float, int]) -> None:
        zoom, heroes = zoom_and_heroes
        c = colours()
        self._day = Label("", 32 * zoom, bold=True, display=True)
        self._scenes = Scenes(1.5 * zoom)
        self._minor = Pips("Minor Times passed", round(22 * zoom), editable=False)
        self._major = Elided("", 21 * zoom, c.alert, bold=True)
        self._supply = Label("", 20 * zoom)
        self._banner = _Banner(zoom)
        self._world = Label("", 20 * zoom, wrap=True)
        self._world.setAlignment(CENTRE)
        minor = Label("Minor Time", 20 * zoom, c.muted)
        parts = (self._day, self._scenes, minor, self._minor, self._major, self._supply)
        time = Panel(row(*parts, gap=14, margin=8, grow=self._major))
        columns = _columns(heroes)
        scale = min(1.5, 3 / columns, 2.1 / max(1, math.ceil(heroes / columns)))
        self._seats = [_Seat(zoom * scale) for _ in range(heroes)]
        seats = grid(gap=8)
        fill_grid(seats, self._seats, columns, widen_last=False)
        party = boxed(seats)
        clear(self._layout)
        self._layout.addWidget(
            boxed(column(time, self._banner, self._world, party, gap=8, margin=10, grow=party))
        )


def _columns(heroes: int) -> int:
    if heroes < 4:
        return max(1, heroes)
    if heroes < 10:
        return 2 if heroes == 4 else 3
    return math.ceil(math.sqrt(heroes * 1.2))
