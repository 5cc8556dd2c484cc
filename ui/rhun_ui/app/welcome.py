"""The first page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.storage import places
from rhun_ui.art.pouch import pouch
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.art.tokens import paint_token
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, row
from rhun_ui.widgets.text import Label, heading, hint


class _Emblem(QWidget):
    """The twelve tokens in an open bag."""

    def sizeHint(self) -> QSize:
        return QSize(px(440), px(380))

    def paintEvent(self, event: QPaintEvent) -> None:
        step = min(self.width() / 5.4, self.height() / 4.7)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, pouch(self.size(), self.devicePixelRatioF()))
            for line, tokens in enumerate((RESERVE[:4], RESERVE[4:7], RESERVE[7:10], RESERVE[10:])):
                line = (1, 0, 2, 3)[line]
                for place, token in enumerate(tokens):
                    x = self.width() / 2 + (place - len(tokens) / 2 + 0.06) * step
                    y = self.height() / 2 + ((line - 1.5) * 0.88 - 0.44) * step
                    paint_token(painter, QRectF(x, y, step * 0.88, step * 0.88), token)


class Welcome(QWidget):
    def __init__(
        self,
        choices: Sequence[tuple[str, str, Run]],
        recent: Sequence[Path],
        open_file: Callable[[Path], object],
    ) -> None:
        """Each choice is a button's text, a line about it, and what it does. The first is the main one."""
        super().__init__()
        words = column(
            Label("Rhun", 46, bold=True, display=True),
            Label("Your Hero Bag, always at hand.", 15, colours().muted),
            14,
            gap=0,
        )
        for text, about, run in choices:
            button = Button(text, run, "primary" if text == choices[0][0] else "")
            button.setFixedWidth(px(128))
            button.setAccessibleDescription(about)
            note = hint(about)
            words.addLayout(column(row(button, note, gap=12, grow=note), 8, gap=0))
        if recent:
            links = (
                Button(clipped(places.stem(path), 24), partial(open_file, path), "link", str(path), True)
                for path in recent[:4]
            )
            words.addLayout(column(6, heading("Recent"), boxed(Flow(*links, gap=2)), gap=3))
        words.addLayout(
            column(
                12,
                Label(
                    "An unofficial companion. It works offline and saves by itself.",
                    SMALL,
                    colours().muted,
                    wrap=True,
                ),
            )
        )
        text_block = boxed(words)
        text_block.setFixedWidth(px(380))
        text_block.setFixedHeight(text_block.heightForWidth(px(380)))
        card = Panel(Flow(text_block, _Emblem(), gap=24, margin=32, spread=True))
        card.setMaximumWidth(px(940))
        middle = row(STRETCH, card, STRETCH)
        middle.setStretch(1, 1000)
        self.setLayout(column(STRETCH, middle, STRETCH))
