"""The strips above and below the page: notices that must be seen, and the answer to each action."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rhun_ui.theme import colours, px
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.focus import announce
from rhun_ui.widgets.layout import Panel, column, discard, row, show_if
from rhun_ui.widgets.text import Elided, Label, tip


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, tuple[str, QWidget]] = {}
        self._layout = column(gap=4)
        self._layout.setContentsMargins(0, 0, 0, px(6))
        self.setLayout(self._layout)
        self.hide()

    def post(self, kind: str, text: str, buttons: Sequence[tuple[str, Run]] = ()) -> None:
        """One notice of each kind. No text takes it down; without buttons it can be dismissed."""
        if text == self._shown.get(kind, ("", None))[0]:
            return
        if kind in self._shown:
            discard(self._shown.pop(kind)[1])
        if text:
            label = Label(text, colour=colours().alert, wrap=True)
            choices = buttons or [("Dismiss", lambda: self.post(kind, ""))]
            panel = Panel(
                row(label, *(Button(*each, small=True) for each in choices), margin=8, grow=label), "alert"
            )
            self._shown[kind] = (text, panel)
            self._layout.addWidget(panel)
            announce(self, text)
        show_if(self, self._shown)


class StatusBar(QWidget):
    def __init__(self, undo: Run, allow: Run, links: Sequence[tuple[str, Run]]) -> None:
        super().__init__()
        self._sentence = Elided(colour=colours().muted)
        self._undo = Button("Undo", undo, "link", small=True)
        self._allow = Button(
            "Allow anyway", allow, "primary", "Lifts this refusal only, and waives no cost.", small=True
        )
        self._links = [Button(*link, "quiet", small=True) for link in links]
        self._saved = Label("", 12, colours().muted)
        self._saved.setFixedWidth(px(62))
        self.setLayout(
            row(
                4,
                self._sentence,
                self._allow,
                self._undo,
                10,
                *self._links,
                4,
                self._saved,
                gap=2,
                grow=self._sentence,
            )
        )
        self.setFixedHeight(px(32))
        self._allow.hide()
        self._undo.set_enabled(False)

    def say(self, sentence: str, refused: bool = False, can_allow: bool = False) -> None:
        self._sentence.setText(" ".join(sentence.split()))
        self._sentence.set_colour(colours().alert if refused else colours().text)
        show_if(self._allow, can_allow)
        announce(self, sentence)

    def show_state(self, can_undo: bool, saved: str, failing: bool, file: str) -> None:
        self._undo.set_enabled(can_undo)
        self._saved.setText(saved)
        self._saved.set_colour(colours().alert if failing else colours().muted)
        self._saved.setToolTip(tip(file))
