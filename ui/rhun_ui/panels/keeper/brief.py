"""For the WorldKeeper's eyes while a Moment runs: its prepared note, and how hard its target is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_ui.art.theme import SMALL, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.draw.chances import Chances
from rhun_ui.widgets.layout import Panel, boxed, column, scrolled, show_if, show_only
from rhun_ui.widgets.text import Label, heading


class MomentBrief(Panel):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._note = Label("", SMALL + 0.5, wrap=True)
        self._note.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._note.setContentsMargins(px(3), 0, 0, px(4))
        self._title = heading("")
        self._title.setContentsMargins(px(3), 0, 0, 0)
        self._chances = Chances(controller, is_running=True)
        self._body: QWidget = boxed(column(self._note, self._title, self._chances, gap=0))
        self._area = scrolled(self._body)
        super().__init__(column(self._area, margin=6), "raised")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.has_note = False
        self.most_height = 0

    def refresh(self, with_chances: bool) -> None:
        table = self._controller.table
        moment = table.moment
        note = table.running.note.strip() if table.running else ""
        target = moment.target if moment and with_chances else None
        self.has_note = bool(note)
        self._note.setText(note)
        self._chances.show_terms(target, moment.draws if moment else 0)
        self._title.setText(f"Best chances to reach {target}")
        has_chances = not self._chances.isHidden()
        show_only({self._note: note, self._title: has_chances})
        show_if(self, note or has_chances)
        self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """As tall as its words, up to `most_height`. Beyond that it scrolls."""
        if not self.isHidden():
            wanted = (
                self._body.heightForWidth(self.width() - px(12))
                if self.has_note
                else self._body.sizeHint().height()
            )
            self._area.setFixedHeight(max(0, min(self.most_height - px(12), wanted)))
