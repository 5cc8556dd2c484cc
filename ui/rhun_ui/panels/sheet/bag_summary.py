"""A hero's bag at a glance: one token of each kind, with its count."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import colours, font, px
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.text import write
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class BagSummary(QWidget):
    chosen = Signal(TokenButton)
    one_stop_for = TokenButton

    def __init__(self, playable: bool = True, text_size: float = 11.5) -> None:
        super().__init__()
        self._playable, self._text_size = playable, text_size
        self._held: dict[str, ShownToken] = {}
        self._buttons = WidgetList(self._new_button)
        self.setMinimumHeight(px(58))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_bag(self, ruleset: Ruleset, bag: dict[str, int]) -> None:
        held = [token for token in ruleset.tokens.values() if token.id in bag]
        self._show([ShownToken(each, copies=bag[each.id], facts=token_facts(ruleset, each)) for each in held])

    @skip_if_same
    def _show(self, held: list[ShownToken]) -> None:
        self._held = {each.token.id: each._replace(text_size=self._text_size) for each in held}
        self._buttons.match(self._held)
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().lining))
            painter.drawRoundedRect(self.rect(), px(8), px(8))
            if not self._held:
                write(painter, self.rect(), "The bag is empty", font(self._text_size), colours().muted)

    def _arrange(self) -> None:
        """As large as they can be, and named if there is room."""
        area = self.rect().adjusted(px(3), px(2), -px(3), -px(2))
        count = max(1, len(self._held))
        options = []
        zoom = self._text_size / 11.5
        caption = px(2 * self._text_size)
        for rows in range(1, 6):
            columns = math.ceil(count / rows)
            width, height = area.width() // columns, area.height() // rows
            named = width >= px(56 * zoom) and height >= px(60 * zoom)
            size = (
                min(px(72 * zoom), round(width * 0.74), min(height - caption, round(height / 1.33)))
                if named
                else min(px(56 * zoom), width - px(7 * zoom), height - px(5))
            )
            if self._playable:  # so that cards look alike
                size = min(size, max(px(44), area.width() // 8, area.height() // 4))
            options.append((named, size, rows, columns))
        named, size, rows, columns = max(options, key=lambda option: option[:2])
        width = min(area.width() // columns, max(px(74 * zoom), round(size * 1.4)))
        height = min(area.height() // rows, max(size + caption, round(size * 1.33)))
        left, top = area.center().x() - width * columns // 2, area.center().y() - height * rows // 2
        for place, (button, held) in enumerate(zip(self._buttons, self._held.values(), strict=True)):
            line, start = divmod(place, columns)
            button.show_token(held._replace(caption=held.token.name if named else ""), max(px(12), size))
            button.setGeometry(left + start * width, top + line * height, width, height)

    def _new_button(self, token: str) -> TokenButton:
        advice = "Click to spend or gain it." if self._playable else ""
        button = TokenButton(self, self._held[token], px(30), advice=advice)
        button.setEnabled(self._playable)
        button.clicked.connect(lambda: self.chosen.emit(button))
        return button
