"""The first page: ways to begin, and a shelf of the heroes and tables at hand."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.storage import places
from rhun_desktop.storage.shelf import Shelved
from rhun_ui.art.portraits import TINTS, tint_of
from rhun_ui.art.pouch import Outline, pouch
from rhun_ui.art.theme import SMALL, colours, italic, px
from rhun_ui.art.tokens import paint_token
from rhun_ui.present.story import where_it_stands
from rhun_ui.widgets.card import Card
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, grid, row
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, Label, heading, hint

_FACES = 6


class _Emblem(QWidget):
    """The twelve tokens in their pouch."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedSize(px(height * 5 / 6), px(height))

    def sizeHint(self) -> QSize:
        return self.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        window = Outline(self.size()).window
        step = min(window.width() / 4.35, window.height() / 4.1)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, pouch(self.size(), self.devicePixelRatioF()))
            for line, tokens in enumerate((RESERVE[10:], RESERVE[4:7], RESERVE[:4], RESERVE[7:10])):
                for place, token in enumerate(tokens):
                    x = window.center().x() + (place - len(tokens) / 2 + 0.05) * step
                    y = window.center().y() + ((line - 1.5) * 0.9 - 0.42) * step
                    paint_token(painter, QRectF(x, y, step * 0.9, step * 0.9), token)


class _ShelfButton(Button):
    """One hero or table on the shelf."""

    def __init__(
        self, shelved: Shelved, twin: bool, tints: list[str], open_file: Callable[[Path], object]
    ) -> None:
        """A `twin` has another's title. `tints` collects the lone heroes' colours, so that they differ."""
        super().__init__("", partial(open_file, shelved.path), about=str(shelved.path))
        table = shelved.table
        stem = places.stem(shelved.path)
        title = table.title if table else stem
        heroes = table.heroes if table else ()
        facts = f"Day {table.clock.day} · {_ago(shelved.played.date())}" if table else "Cannot be read"
        words = column(
            STRETCH, Elided(title, 16, bold=True, display=True), Elided(facts, SMALL, colours().muted), gap=1
        )
        if table and (stands := where_it_stands(table, shelved.latest)) and not twin:
            words.addWidget(Elided(stands, 11.5, colours().muted))
        if twin:
            words.addWidget(Elided(stem, 11, colours().muted))
        layout = row(words, gap=9, margin=8, grow=words)
        if table and table.own_hero:
            tints.append(min((tint_of(table, heroes[0].id), *TINTS), key=tints.count))
            portrait = PortraitButton(54, clickable=False)
            portrait.show_hero(table, heroes[0], tint=tints[-1])
            layout.insertWidget(0, portrait)
        elif table and heroes:
            words.addLayout(_faces(table))
        words.addStretch(1)
        self.setLayout(layout)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(title)
        self.setAccessibleDescription(f"{facts}. {', '.join(hero.name for hero in heroes)}")
        self.setProperty("book", True)
        self.setFixedWidth(px(252))


class _Continue(Card):
    """The table that was played last, and where its story stands."""

    def __init__(self, shelved: Shelved, table: Table) -> None:
        super().__init__()
        stands = Label(where_it_stands(table, shelved.latest), 15, wrap=True)
        stands.setFont(italic(15))
        facts = f"Day {table.clock.day} · {_ago(shelved.played.date())}"
        words = column(
            Elided(table.title, 24, bold=True, display=True),
            Elided(facts, SMALL, colours().muted),
            stands,
            gap=2,
        )
        layout = row(words, gap=14, margin=12, grow=words)
        if table.own_hero:
            portrait = PortraitButton(88, clickable=False)
            portrait.show_hero(table, table.own_hero)
            portrait.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            layout.insertWidget(0, portrait)
        elif table.heroes:
            words.addLayout(_faces(table))
        self.button = Button("Continue", self.clicked.emit, "primary")
        self.button.setAccessibleDescription(f"{table.title}. {facts}. {stands.text()}")
        self.button.setMinimumWidth(px(128))
        layout.addWidget(self.button)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def _with_menu(book: _ShelfButton, shelved: Shelved, fill: Callable[[Menu, Shelved], object]) -> QWidget:
    more = MenuButton("", lambda menu: fill(menu, shelved), "Rename, copy or throw away.", True, arrow=False)
    more.set_kind("quiet")
    more.setAccessibleName(f"More for {book.accessibleName()}")
    cell = grid(gap=0)
    cell.addWidget(book, 0, 0)
    cell.addLayout(column(STRETCH, row(STRETCH, more), margin=4), 0, 0)
    both = boxed(cell)
    both.setProperty("reading_order", [book, more])
    return both


def _faces(table: Table) -> QLayout:
    faces = row(gap=2)
    for hero in table.heroes[:_FACES]:
        portrait = PortraitButton(24, clickable=False)
        portrait.show_hero(table, hero, ringed=False)
        faces.addWidget(portrait)
    more = len(table.heroes[_FACES:])
    faces.addWidget(Label(f" +{more}" if more else "", SMALL, colours().muted), 1)
    return faces


def _ago(day: date) -> str:
    days = (date.today() - day).days
    near = {0: "played today", 1: "played yesterday"}
    return near.get(days) or (f"played {days} days ago" if 0 < days < 14 else f"played {day.day} {day:%b %Y}")


class Welcome(QWidget):
    def __init__(
        self,
        choices: Sequence[tuple[str, str, Run]],
        shelf: Sequence[Shelved],
        open_file: Callable[[Path], object],
        fill_menu: Callable[[Menu, Shelved], object],
    ) -> None:
        """Each choice is a button's text, a line about it, and what it does. The first leads a new user."""
        super().__init__()
        last = next(((each, each.table) for each in shelf if each.table), None)
        words = column(
            Label("Rhun", 32 if last else 46, bold=True, display=True),
            Label("Your Hero Bag, always at hand.", 15, colours().muted),
            8 if last else 14,
            gap=0,
        )
        for text, about, run in choices:
            button = Button(text, run, "primary" if text == choices[0][0] and not last else "")
            button.setFixedWidth(px(140))
            button.setAccessibleDescription(about)
            note = hint(about)
            words.addLayout(column(row(button, note, gap=12, grow=note), 5 if last else 8, gap=0))
        words.addLayout(column(10, hint("An unofficial companion. It works offline and saves by itself.")))
        text_block = boxed(words)
        text_block.setFixedWidth(px(404))
        text_block.setFixedHeight(text_block.heightForWidth(px(404)))
        parts = column(Flow(text_block, _Emblem(290 if last else 360), gap=24, spread=True), gap=8, margin=20)
        if last:
            going_on = _Continue(*last)
            going_on.clicked.connect(partial(open_file, last[0].path))
            parts.insertWidget(0, going_on)
            self.setFocusProxy(going_on.button)
        if shelf:
            titles = [each.table.title if each.table else "" for each in shelf]
            tints: list[str] = []
            books = (
                _with_menu(_ShelfButton(each, titles.count(title) > 1, tints, open_file), each, fill_menu)
                for each, title in zip(shelf, titles, strict=True)
            )
            parts.addWidget(heading("Your heroes and tables"))
            parts.addLayout(Flow(*books, gap=8))
        card = Panel(parts)
        card.setMaximumWidth(px(828))
        middle = row(STRETCH, card, STRETCH)
        middle.setStretch(1, 1000)
        self.setLayout(column(STRETCH, middle, STRETCH))
