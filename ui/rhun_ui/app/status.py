"""The strips above and below the page: notices that must be seen, and the answer to each action."""

from collections.abc import Callable, Collection, Sequence

from PySide6 import QtGui
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.grammar import clipped, listed
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import Panel, column, discard, row, show_if, show_only
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import LEFT, Elided, Label, set_tip, width_of, write

ALLOW_KEYS = "Ctrl+Shift+A"
SHOW_ME_KEYS = "Ctrl+Shift+L"


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, tuple[str, Sequence[tuple[str, Run]], QWidget]] = {}
        self._layout = column(gap=4)
        self._layout.setContentsMargins(0, 0, 0, px(6))
        self.setLayout(self._layout)
        self.hide()

    def take_down_all(self) -> None:
        for kind in list(self._shown):
            self.post(kind, "")

    def restyle(self) -> None:
        shown = dict(self._shown)
        self.take_down_all()
        for kind, (text, buttons, _) in shown.items():
            self.post(kind, text, buttons)

    def post(self, kind: str, text: str, buttons: Sequence[tuple[str, Run]] = ()) -> None:
        """One notice of each kind. No text takes it down; without buttons it can be dismissed."""
        if text == self._shown.get(kind, ("",))[0]:
            return
        if kind in self._shown:
            discard(self._shown.pop(kind)[-1])
        if text:
            label = Label(text, colour=colours().alert, wrap=True)
            choices = buttons or [("Dismiss", lambda: self.post(kind, ""))]
            panel = Panel(
                row(label, *(Button(*each, small=True) for each in choices), margin=8, grow=label), "alert"
            )
            self._shown[kind] = (text, buttons, panel)
            self._layout.addWidget(panel)
            announce(
                self,
                f"{text} You can choose {listed((name for name, _ in buttons), 'or')}." if buttons else text,
            )
        show_if(self, self._shown)


class _Sentence(Elided):
    """The answer to an action. One that is too long for a line gets two smaller ones."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if width_of(self.text(), self.font()) <= self.width():
            super().paintEvent(event)
            return
        first = QFontMetrics(font(SMALL)).elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        if first != self.text():
            first = first.rpartition(" ")[0] or first[:-1]
        rest = self.text().removeprefix(first).strip()
        line = QRect(0, 0, self.width(), self.height() // 2 if rest else self.height())
        with QPainter(self) as painter:
            write(painter, line, first, font(SMALL), self.colour, LEFT)
            write(painter, line.translated(0, line.height()), rest, font(SMALL), self.colour, LEFT)


class StatusBar(QWidget):
    def __init__(
        self, undo: Run, allow: Run, links: Sequence[Button], fill_showing: Callable[[Menu], object]
    ) -> None:
        super().__init__()
        self._sentence = _Sentence()
        self._sentence.setFixedHeight(px(30))
        self._undo = Button("Undo", undo, "link", small=True)
        self._undo.setObjectName("undo")
        self._allow = Button(
            "Allow anyway", allow, "primary", "Lifts this refusal only, and waives no cost.", small=True
        )
        self._links = links
        self._on_show = MenuButton("On show", fill_showing, "What the player screen shows now.", small=True)
        self._unwanted: Collection[str] = ()
        self._price = _Sentence(colour=colours().gold)
        self._price.setFixedHeight(px(30))
        words = row(self._sentence, self._price, gap=0)

        self._saved = Elided("", 12, colours().muted)
        self._saved.setFixedWidth(px(62))
        self._saved.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._offer: Button | None = None
        self._row = row(
            4, words, self._allow, self._undo, 10, self._on_show, *links, 4, self._saved, gap=2, grow=words
        )
        self.setLayout(self._row)
        self.setFixedHeight(px(32))
        self._allow.hide()
        self._price.hide()
        self._on_show.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.leave_out(self._unwanted)

    def leave_out(self, links: Collection[str]) -> None:
        """The menus have them too."""
        self._unwanted = links
        for link in self._links:
            show_if(link, self.width() > px(860) and link.accessibleName() not in links)

    def show_on_show(self, what: str, is_table: bool) -> None:
        """`what` is empty while there is no player screen."""
        self._on_show.set_text(f"On show: {clipped(what, 24)}", f"On show: {clipped(what, 200)}")
        self._on_show.set_kind("" if is_table else "alert")
        show_if(self._on_show, what)

    def show_price(self, price: str) -> None:
        """In place of the last sentence, which returns when there is no price."""
        self._price.setText(price)
        show_only({self._price: price, self._sentence: not price})

    def say(self, sentence: str, refused: bool = False, can_allow: bool = False) -> None:
        self._sentence.setText(" ".join(sentence.split()))
        self._sentence.set_colour(colours().alert if refused else colours().text)
        show_if(self._allow, can_allow)
        if self._offer:
            show_if(self._offer, False)
        if can_allow:
            keys = QtGui.QKeySequence(ALLOW_KEYS).toString(QtGui.QKeySequence.SequenceFormat.NativeText)
            sentence += f" To Allow anyway, press {keys}."
        if self.isVisible():
            announce(self, sentence)

    def offer(self, text: str, run: Run) -> None:
        """A button before the sentence, until the next one. No other button takes its place when it goes."""
        self._offer = Button(text, run, "primary", small=True)
        self._row.insertWidget(1, self._offer)

    def wait(self) -> None:
        self._sentence.setText("Drawing…")
        self._sentence.set_colour(colours().muted)
        show_if(self._allow, False)

    def show_state(self, can_undo: bool, saved: str, failing: bool, file: str) -> None:

        show_if(self._undo, can_undo)
        self._saved.setText(saved)
        self._saved.set_colour(colours().alert if failing else colours().muted)
        set_tip(self._saved, file)
