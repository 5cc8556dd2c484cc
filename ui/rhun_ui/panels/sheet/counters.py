"""Fatigue, Wear and the other counters, as tiles: − and + at the sides, a typed value in the middle."""

import math

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from rhun_desktop.model import limits
from rhun_desktop.rules.actions import ChangeCounter
from rhun_desktop.text import statements as say
from rhun_desktop.text.glossary import meaning
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import colours, font, px
from rhun_ui.art.tokens import paint_glyph
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.present.hero_state import HeroState
from rhun_ui.widgets.controls import Menu, MenuButton
from rhun_ui.widgets.focus import keyboard_focus_only
from rhun_ui.widgets.layout import fill_grid, grid, row, show_if
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import LEFT, set_tip, width_of, write
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_STEPS: dict[int, int] = {
    **dict.fromkeys((Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Up, Qt.Key.Key_Right), 1),
    **dict.fromkeys((Qt.Key.Key_Minus, Qt.Key.Key_Down, Qt.Key.Key_Left), -1),
}


class CounterTile(QAbstractButton):
    def __init__(self, controller: Controller, hero_id: str, counter: str, name: str) -> None:
        super().__init__()
        self._controller, self._counter, self._name = controller, counter, name
        self._hero_id = hero_id
        self._value = 0
        self.setMinimumSize(px(44), px(42))
        self.setMaximumHeight(px(58))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        keyboard_focus_only(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        how = "Click − or +, or use the arrow keys. Click the number to type one, or a change such as -20."
        set_tip(self, how, meaning(name), told(say.ONLY_COUNTED), title=name)
        self.clicked.connect(self._ask)

    @skip_if_same
    def show_value(self, value: int) -> None:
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
        c, width, value = colours(), self.width(), self._value
        withered = self._counter == "wither_seedlings" and value
        ink = c.wither if withered else c.text
        top = (self.height() - px(42)) // 2
        sign = QRect(px(2), top + px(3), min(px(26), round(width * 0.28)), px(22))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.wither_ground if withered else c.raised))
            painter.drawRoundedRect(self.rect(), px(7), px(7))
            if value:
                _paint_sign(painter, sign, "−")
            _paint_sign(painter, sign.translated(width - sign.width() - px(4), 0), "+")
            face = font(18 if value < 100 else 11, bold=value > 0)
            write(painter, QRect(0, top + px(2), width, px(24)), str(value), face, ink if value else c.muted)
            self._paint_name(painter, QRect(0, top + px(25), width, px(16)))
            paint_focus(painter, self, 7)

    def _paint_name(self, painter: QPainter, line: QRect) -> None:
        c = colours()
        tints = {
            "fatigue": c.gold,
            "wear": c.good,
            "impact": c.alert,
            "exertion": c.focus,
            "wither_seedlings": c.wither,
        }
        if self._counter not in tints:  # the table's own
            write(painter, line, self._name, font(11), c.muted)
            return
        name = self._name.split()[-1] if line.width() < px(110) else self._name
        face, size = (font(11), px(13)) if line.width() >= px(66) else (font(10), px(11))
        left = max(0, (line.width() - size - px(2) - width_of(name, face)) // 2)
        glyph = QRectF(left, line.y() + (line.height() - size) / 2, size, size)
        paint_glyph(painter, glyph, self._counter, tints[self._counter])
        write(painter, line.adjusted(left + size + px(2), 0, 0, 0), name, face, c.muted, LEFT)


def _paint_sign(painter: QPainter, place: QRect, sign: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours().panel))
    painter.drawRoundedRect(place, px(5), px(5))
    write(painter, place, sign, font(17), colours().text)


class Counters(QWidget):
    def __init__(self, controller: Controller, most_columns: int, only_in_use: bool = False) -> None:
        """With `only_in_use`, a counter other than Fatigue appears once it has been above 0."""
        super().__init__()
        self._controller, self._most_columns = controller, most_columns
        self._hero_id = ""
        self._in_use: set[str] | None = set() if only_in_use else None
        self._tiles: WidgetList[tuple[str, str, str], CounterTile] = WidgetList(
            lambda key: CounterTile(controller, *key)
        )
        self._grid = grid(gap=4)
        self._others = MenuButton("", self._fill_others, "Add 1 to another counter, such as Wear.")
        self._others.setAccessibleName("Another counter")
        self._others.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self._grid, self._others, gap=4, grow=self._grid))

    def show_state(self, state: HeroState) -> None:
        names, values = state.ruleset.counters, state.seen.counters
        if self._in_use is not None:
            kept = self._in_use if state.hero.id == self._hero_id else {"fatigue"}
            self._in_use = kept | {key for key, value in values.items() if value}
            names = {key: name for key, name in names.items() if key in self._in_use}
        self._hero_id = state.hero.id
        tiles = self._tiles.match((state.hero.id, *counter) for counter in names.items())
        self._place(tiles)
        for tile, counter in zip(tiles, names, strict=True):
            tile.show_value(values.get(counter, 0))
        show_if(self._others, len(names) < len(state.ruleset.counters))

    @skip_if_same
    def _place(self, tiles: list[CounterTile]) -> None:
        lines = math.ceil(len(tiles) / self._most_columns)
        fill_grid(self._grid, tiles, math.ceil(len(tiles) / lines), widen_last=True)

    def _fill_others(self, menu: Menu) -> None:
        for counter, name in self._controller.table.counters.items():
            if counter not in (self._in_use or ()):
                adding = ChangeCounter(hero=self._hero_id, counter=counter, by=1)
                offer_item(menu, self._controller, f"{name} +1", adding, about=meaning(name))
