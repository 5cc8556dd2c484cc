"""A read-only window for a TV or projector, to be read from across the room."""

import math

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import PATHWAYS
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.errors import FileError
from rhun_ui.art.theme import colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.showing import SHOWN_SIDE
from rhun_ui.panels.clock.bar import Scenes, due_text, supply_text
from rhun_ui.present.draw import ShownDraw, foe_draw
from rhun_ui.present.ending import just_ended
from rhun_ui.present.hero_state import HeroState, table_for
from rhun_ui.present.plan import Plan
from rhun_ui.table.seat import Seat
from rhun_ui.table.story_panels import Banner, Ending, KeeperDraw
from rhun_ui.widgets.layout import (
    Panel,
    boxed,
    clear,
    column,
    fill_grid,
    grid,
    row,
    show_only,
)
from rhun_ui.widgets.picture_frame import PictureFrame
from rhun_ui.widgets.pictures import NoPicture, as_image, has_picture, picture_in
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import CENTRE, Elided, Label
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_LINES = 80  # of the journal's end, to find a tally in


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
        controller.showing.changed.connect(self.refresh)
        self.setAcceptDrops(True)

    def refresh(self) -> None:
        latest = Journal(self._controller.document.journal.lines[-_LINES:])
        table, journal = players_view(self._controller.table, latest)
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
        ending = None if table.moment else just_ended(journal)
        if ending:
            self._ending.show_ending(ending)
        self._world.setText("    ·    ".join(f"{each.name}: {each.count}" for each in table.table_counters))
        draws = _keeper_draws(table)
        panels = self._draws.match(draws)
        self._place_draws(panels)
        for panel, draw in zip(panels, draws.values(), strict=True):
            panel.show_draw(draw)
        show_only(
            {
                self._banner: table.moment,
                self._ending: ending,
                self._world: table.table_counters,
                self._band: draws,
            }
        )
        self._show_in_place_of_table()
        for seat, hero in zip(self._seats, heroes, strict=True):
            plan = Plan.of(hero.performance) if hero.performance else Plan(PATHWAYS[0])
            landing = self._controller.reveal.landing(hero)
            seat.show_hero(table, HeroState(table_for(table, hero), plan, landing))

    @skip_if_same
    def _place_draws(self, panels: list[KeeperDraw]) -> None:
        fill_grid(self._band_grid, panels, max(1, min(3, len(panels))), widen_last=True)

    def _show_in_place_of_table(self) -> None:
        showing = self._controller.showing
        if self._picture.image is not showing.picture:
            self._picture.show_picture(showing.picture)
        self._title.setText(showing.title)
        show_only(
            {
                self._table: showing.is_table,
                self._handout: not showing.is_table and not showing.is_blank,
                self._title: showing.title,
                self._picture: not showing.picture.isNull(),
            }
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._controller.showing.is_blank:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        try:
            self._controller.showing.show("", as_image(picture_in(event.mimeData()), SHOWN_SIDE))
        except (FileError, NoPicture) as error:
            self._controller.refused.emit(str(error))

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
        self._banner = Banner(zoom)
        self._ending = Ending(zoom)
        self._draws: WidgetList[str, KeeperDraw] = WidgetList(lambda bag: KeeperDraw(zoom, not bag))
        self._band_grid = grid(gap=8)
        self._band = boxed(self._band_grid)
        self._picture = PictureFrame()
        self._title = Label("", 52 * zoom, bold=True, display=True, wrap=True)
        self._title.setAlignment(CENTRE)
        self._handout = boxed(column(self._picture, self._title, gap=10, margin=20, grow=self._picture))
        self._world = Label("", 20 * zoom, wrap=True)
        self._world.setAlignment(CENTRE)
        minor = Label("Minor Time", 20 * zoom, c.muted)
        parts = (self._day, self._scenes, minor, self._minor, self._major, self._supply)
        time = Panel(row(*parts, gap=14, margin=8, grow=self._major))
        columns = _columns(heroes)
        scale = min(1.5, 3 / columns, 2.1 / max(1, math.ceil(heroes / columns)))
        self._seats = [Seat(zoom * scale) for _ in range(heroes)]
        seats = grid(gap=8)
        fill_grid(seats, self._seats, columns, widen_last=False)
        party = boxed(seats)
        clear(self._layout)
        story = (self._banner, self._ending, self._band, self._world)
        self._table = boxed(column(time, *story, party, gap=8, margin=10, grow=party))
        self._layout.addWidget(self._table)
        self._layout.addWidget(self._handout)


def _keeper_draws(table: Table) -> dict[str, tuple[str, ShownDraw | None]]:
    """By bag, its name and its draw. A Major Time that is due comes first, under the empty key."""
    draws: dict[str, tuple[str, ShownDraw | None]] = (
        {"": ("A Major Time", None)} if table.clock.major_due else {}
    )
    for bag in table.bags:
        if bag.major_time and table.clock.major_due:
            draws[""] = ("A Major Time", foe_draw(bag, table.ruleset, for_major_time=True))
        elif bag.drawn and not bag.past:
            draws[bag.id] = (bag.name, foe_draw(bag, table.ruleset))
    return draws


def _columns(heroes: int) -> int:
    if heroes < 4:
        return max(1, heroes)
    if heroes < 10:
        return 2 if heroes == 4 else 3
    return math.ceil(math.sqrt(heroes * 1.2))
