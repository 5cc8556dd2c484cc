"""A hero's bag at a glance: one token of each kind, with its count."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import colours, font, px
from rhun_ui.widgets.layout import discard
from rhun_ui.widgets.text import write
from rhun_ui.widgets.token_button import Shown, TokenButton


class BagSummary(QWidget):
    chosen = Signal(TokenButton)
    one_stop_for = TokenButton

    def __init__(
        self, playable: bool = True, text_size: float = 11.5, empty: str = "The bag is empty"
    ) -> None:
        super().__init__()
        self._playable, self._text_size, self._empty = playable, text_size, empty
        self._held: list[Shown] = []
        self._buttons: dict[str, TokenButton] = {}
        self.setMinimumHeight(px(58))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_bag(self, ruleset: Ruleset, bag: dict[str, int]) -> None:
        tokens = (token for token in ruleset.tokens.values() if token.id in bag)
        held = [
            Shown(token, copies=bag[token.id], text_size=self._text_size, facts=token_facts(ruleset, token))
            for token in tokens
        ]
        if held != self._held:
            self._held = held
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().lining))
            painter.drawRoundedRect(self.rect(), px(8), px(8))
            if not self._held:
                write(painter, self.rect(), self._empty, font(self._text_size), colours().muted)

    def _arrange(self) -> None:
        """As large as they can be, and named if there is room."""
        area = self.rect().adjusted(px(3), px(2), -px(3), -px(2))
        count = max(1, len(self._held))
        options = []
        zoom = self._text_size / 11.5
        caption = px(2 * self._text_size)
        for rows in range(1, 6):
            columns = -(-count // rows)
            width, height = area.width() // columns, area.height() // rows
            named = width >= px(56 * zoom) and height >= px(60 * zoom)
            size = (
                min(px(72 * zoom), round(width * 0.74), min(height - caption, round(height / 1.33)))
                if named
                else min(px(56 * zoom), width - px(7 * zoom), height - px(5))
            )
            if self._playable:  # so that cards look alike
                size = min(size, max(px(44), area.width() // 8, area.height() // 4))
            options.append((named, size, -rows, columns))
        named, size, rows, columns = max(options)
        width, height = (
            min(area.width() // columns, max(px(74 * zoom), round(size * 1.4))),
            area.height() // -rows,
        )
        height = min(height, max(size + caption, round(size * 1.33)))
        left, top = area.center().x() - width * columns // 2, area.center().y() - height * -rows // 2
        old = self._buttons
        self._buttons = {}
        for place, held in enumerate(self._held):
            token = held.token
            shown = held._replace(caption=held.token.name if named else "")
            button = self._buttons[token.id] = (
                old.pop(token.id) if token.id in old else self._new_button(shown)
            )
            button.show_token(shown, max(px(12), size))
            button.setGeometry(
                QRect(left + place % columns * width, top + place // columns * height, width, height)
            )
        for button in old.values():
            discard(button)

    def _new_button(self, shown: Shown) -> TokenButton:
        button = TokenButton(self, shown, px(30), advice="Click to spend or gain it." * self._playable)
        button.setEnabled(self._playable)
        button.clicked.connect(lambda: self.chosen.emit(button))
        button.show()
        return button
