"""A stage for a TV or projector: the scene's picture, the draw in the middle, and the party at the foot."""

import math

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.words import Scene
from rhun_desktop.sharing.handouts import Handout, Pointed
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.album import album_of
from rhun_desktop.storage.errors import FileError
from rhun_ui.art.canvas import blank
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.showing import SHOWN_SIDE
from rhun_ui.present.ending import just_ended
from rhun_ui.present.stage import staged_draws, states_of
from rhun_ui.table.seat import Seat
from rhun_ui.table.sharp_picture import SharpPicture
from rhun_ui.table.stage import Draws, Ending, Heading, PassageOnStage
from rhun_ui.widgets.layout import boxed, clear, column, fill_grid, grid, show_only
from rhun_ui.widgets.picture_frame import PictureFrame
from rhun_ui.widgets.pictures import NoPicture, as_image, has_picture, picture_in
from rhun_ui.widgets.text import CENTRE, Label
from rhun_ui.widgets.updating import skip_if_same

_LINES = 80  # of the journal's end, to find a tally or the last result in
_IN_A_ROW = 10  # seats
_SKIES: dict[Scene, tuple[str, str]] = {  # above and at the horizon, where a Moment has no picture
    "morning": ("#232c4a", "#6b4634"),
    "day": ("#1f3550", "#3f5c60"),
    "night": ("#0b0e1f", "#242347"),
}


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        # A plain X11 desktop names no key of its own.
        keys = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen) or [QKeySequence("F11")]
        full_screen = QShortcut(self)
        full_screen.setKeys(keys)
        full_screen.activated.connect(self._toggle_full_screen)
        key = keys[0].toString(QKeySequence.SequenceFormat.NativeText)
        self.setWindowTitle(f"Rhun: player screen ({key} or a double click for full screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # the WorldKeeper goes on typing
        self._backdrop, self._handed = SharpPicture(self, self.refresh), SharpPicture(self, self.refresh)
        self._behind = QPixmap()
        self._layout = column(margin=8)
        self.setLayout(self._layout)
        self.setMinimumSize(640, 400)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() * 0.9))
        controller.changed.connect(self.refresh)
        controller.reveal.moved_on.connect(self.refresh)
        controller.showing.changed.connect(self.refresh)
        self.setAcceptDrops(True)

    def refresh(self) -> None:
        controller, what = self._controller, self._controller.showing.what
        latest = Journal(controller.document.journal.lines[-_LINES:])
        view = players_view(controller.table, latest, what if isinstance(what, Pointed) else None)
        table, handout, album = view.table, view.handout or Handout(), album_of(controller.file.path)
        states = states_of(table, controller.reveal.landing)
        self._build((round(min(self.width() / px(1280), self.height() / px(720)) * 20) / 20, len(states)))
        self._heading.show_table(table)
        for seat, state in zip(self._seats, states, strict=True):
            seat.show_hero(table, state)
        self._backdrop.want(view.backdrop, album)
        self._handed.want(handout.picture, album)
        if any(state.seen.performance and not state.hero.real_bag for state in states):
            what, handout = None, Handout()  # it returns once the draws are declared
        picture = what if isinstance(what, QImage) else self._handed.image if what else QImage()
        if self._picture.image.cacheKey() != picture.cacheKey():
            self._picture.show_picture(picture)
        self._title.setText(handout.title)
        self._passage.show_handout(handout)
        has_handout, is_picture = what is not None, not picture.isNull()
        if ending := None if table.moment or has_handout else just_ended(view.journal):
            self._ending.show_ending(ending)
        draws = [
            each for each in staged_draws(view, states) if not (each.is_over and (ending or has_handout))
        ]
        is_on = not controller.showing.is_blank
        wanted = {
            self._heading: not is_picture,
            self._picture: is_picture,
            self._title: handout.title,
            self._passage: handout.html,
            self._ending: ending,
            self._draws: draws or not (ending or has_handout),
            self._party: not is_picture,
        }
        show_only({part: is_on and shown for part, shown in wanted.items()})
        self._layout.setStretchFactor(self._title, 0 if is_picture else 2)
        self._draws.show_draws(draws)
        self._paint_behind(
            (self.size(), self._backdrop.image.cacheKey(), table.clock.scene, is_on and not is_picture)
        )

    @skip_if_same
    def _paint_behind(self, wanted: tuple[QSize, int, Scene, bool]) -> None:
        size, _, scene, has_scene = wanted
        self._behind = blank(size, ratio := self.devicePixelRatioF())
        self._behind.fill(Qt.GlobalColor.black)
        self.update()
        if not has_scene:
            return
        shade = QLinearGradient(0, 0, 0, size.height())
        with QPainter(self._behind) as painter:
            if (image := self._backdrop.image).isNull():
                above, horizon = _SKIES[scene]
                shade.setStops([(0, QColor(above)), (0.7, QColor(horizon)), (1, QColor(DARK.window))])
            else:
                filling = Qt.AspectRatioMode.KeepAspectRatioByExpanding
                place = QRect(self.rect().topLeft(), image.size().scaled(size, filling))
                place.moveCenter(self.rect().center())
                painter.drawImage(
                    place, image.scaled(size * ratio, filling, Qt.TransformationMode.SmoothTransformation)
                )
                darkness = {0: 215, 0.2: 120, 0.35: 60, 0.7: 60, 1: 200}  # so that words can be read on it
                shade.setStops([(height, QColor(0, 0, 0, alpha)) for height, alpha in darkness.items()])
            painter.fillRect(self.rect(), shade)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._behind)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(has_picture(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        try:
            self._controller.showing.show(as_image(picture_in(event.mimeData()), SHOWN_SIDE))
        except (FileError, NoPicture) as error:
            self._controller.refused.emit(str(error))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isFullScreen():
            self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    @skip_if_same
    def _build(self, zoom_and_heroes: tuple[float, int]) -> None:
        zoom, heroes = zoom_and_heroes
        clear(self._layout)
        self._heading, self._ending, self._draws = Heading(zoom), Ending(zoom), Draws(zoom)
        self._picture, self._passage = PictureFrame(), PassageOnStage(zoom)
        self._title = Label("", 52 * zoom, DARK.text, bold=True, display=True, wrap=True)
        self._title.setAlignment(CENTRE)
        columns = math.ceil(heroes / math.ceil(heroes / _IN_A_ROW)) if heroes else 1
        self._seats = [Seat(zoom * min(1, 6.5 / columns), heroes > _IN_A_ROW) for _ in range(heroes)]
        seats = grid(gap=round(6 * zoom))
        fill_grid(seats, self._seats, columns, widen_last=False)
        beside = max(0, px(zoom * (1280 - 280 * columns) / 2))
        seats.setContentsMargins(beside, 0, beside, 0)
        self._party = boxed(seats)
        shares = {self._heading: 0, self._picture: 2, self._title: 0, self._passage: 2, self._ending: 1}
        for part, share in (shares | {self._draws: 1, self._party: 0}).items():
            self._layout.addWidget(part, share)
