"""Fatigue, Wear and the other counters, as tiles: − and + at the sides, a typed value in the middle."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPaintDevice, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules.actions import ChangeCounter
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.layout import clear
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.stills import paint_still
from rhun_ui.widgets.text import set_tip, write

_STEPS: dict[int, int] = {
    **dict.fromkeys((Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Up, Qt.Key.Key_Right), 1),
    **dict.fromkeys((Qt.Key.Key_Minus, Qt.Key.Key_Down, Qt.Key.Key_Left), -1),
}


class CounterTile(QAbstractButton):
    def __init__(self, controller: Controller, counter: str, name: str) -> None:
        super().__init__()
        self._controller, self._counter, self._name = controller, counter, name
        self._hero_id = ""
        self._value = -1
        self.setMinimumSize(px(44), px(42))
        self.setMaximumHeight(px(58))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        how = "Click − or +, or use the arrow keys. Click the number to type one."
        set_tip(self, how, told(say.ONLY_COUNTED), title=name)
        self.clicked.connect(self._ask)

    def show_hero(self, hero: Hero) -> None:
        self._hero_id = hero.id
        value = hero.counters.get(self._counter, 0)
        if value != self._value:
            self._value = value
            self.setAccessibleName(f"{self._name}, {value}")
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        across = event.position().x() / self.width()
        if event.button() == Qt.MouseButton.LeftButton and abs(across - 0.5) > 0.14:
            self._step(1 if across > 0.5 else -1)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def _step(self, change: int) -> None:
        if 0 <= self._value + change <= limits.COUNTER:
            self._controller.dispatch(ChangeCounter(hero=self._hero_id, counter=self._counter, by=change))

    def _ask(self) -> None:
        from rhun_ui.panels.sheet.dialogs import CounterDialog

        if hero := self._controller.table.find(self._hero_id):
            CounterDialog(self, self._controller, hero, self._counter).open()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            self._paint(self)
        else:
            paint_still(self, (self._counter, self._name, self._value), self._paint)

    def _paint(self, surface: QPaintDevice) -> None:
        c = colours()
        width = self.width()
        withered = self._counter == "wither_seedlings" and self._value > 0
        top = (self.height() - px(42)) // 2
        with QPainter(surface) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.wither_ground if withered else c.raised))
            painter.drawRoundedRect(self.rect(), px(7), px(7))
            number = QRect(0, top + px(2), width, px(24))
            side = max(px(16), width // 4)
            colour = c.wither if withered else c.text if self._value else c.muted
            write(
                painter,
                number,
                str(self._value),
                font(18 if self._value < 1000 else 11, self._value > 0),
                colour,
            )
            write(
                painter, QRect(0, number.y(), side, px(24)), "−", font(), c.muted if self._value else c.line
            )
            write(painter, QRect(width - side, number.y(), side, px(24)), "+", font(), c.muted)
            name = "Seedlings" if self._counter == "wither_seedlings" and width < px(100) else self._name
            write(
                painter,
                QRect(0, top + px(24), width, px(16)),
                name,
                font(11),
                c.wither if withered else c.muted,
            )
            paint_focus(painter, self, 7)


class Counters(QWidget):
    def __init__(self, controller: Controller, most_columns: int) -> None:
        super().__init__()
        self._controller, self._most_columns = controller, most_columns
        self._names: Mapping[str, str] = {}
        self._tiles: list[CounterTile] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(4))

    def show_hero(self, hero: Hero) -> None:
        if (names := self._controller.table.counters) is not self._names:
            clear(self._grid)
            self._names = names
            self._tiles = [CounterTile(self._controller, *counter) for counter in names.items()]
            lines = -(-len(names) // self._most_columns)
            columns = -(-len(names) // lines)
            for place, tile in enumerate(self._tiles):
                line, start = divmod(place, columns)
                self._grid.addWidget(tile, line, start, 1, columns - start if tile is self._tiles[-1] else 1)
            for start in range(self._most_columns):
                self._grid.setColumnStretch(start, start < columns)
        for tile in self._tiles:
            tile.show_hero(hero)
