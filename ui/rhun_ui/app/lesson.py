"""The strip that asks for the lesson's next step, above the real window."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.rules.actions import Action
from rhun_ui.app.files import Files
from rhun_ui.app.status import SHOW_ME_KEYS
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.settings import Settings
from rhun_ui.present.lesson import ARRANGED, STEPS, THE_END, Step, arranged, next_step
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.focus import bring_focus, scroll_to, tab_stops
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, settle_layouts, show_if, show_only
from rhun_ui.widgets.ring import Ring
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Elided, Label, heading

_WINDOW_SETTLES = 1500  # ms. A screen reader drops what is said amid a new page's changes


class LessonStrip(QWidget):
    def __init__(self, screens: QWidget, screen: TableScreen, settings: Settings, files: Files) -> None:
        super().__init__()
        self.setAccessibleName("Lesson")
        self._screens, self._screen, self._settings = screens, screen, settings
        self._controller = controller = screen.controller
        self._step: Step | None = None
        self._is_first = True
        self.ring = Ring(screens)
        self.destroyed.connect(self.ring.deleteLater)
        self._title = heading("")
        self._do = Label("", 17, bold=True, display=True, wrap=True)
        self._why = Label("", 13.5, wrap=True)
        self._arranged = Elided(ARRANGED, SMALL, colours().muted)
        self._keys = QKeySequence(SHOW_ME_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
        self._during = (
            Button("Show me", self.show_me, about=f"Takes the keyboard there ({self._keys}).", small=True),
            Button("Leave", files.close, about="The welcome page then offers to go on.", small=True),
        )
        self._after = (
            Button("Make my own hero", files.new_hero, "primary", small=True),
            Button("Try the adventure", files.open_sample, small=True),
            Button("Play on with Wren", self._finish, small=True),
        )
        top = row(self._title, 6, self._arranged, STRETCH, gap=4)
        top.setStretchFactor(self._arranged, 1000)
        words = column(top, self._do, self._why, STRETCH, gap=0)
        layout = row(words, column(STRETCH, *self._during, *self._after, STRETCH, gap=3), gap=12, grow=words)
        layout.setContentsMargins(px(12), px(6), px(8), px(2))
        self.setLayout(column(Panel(layout, "lit"), 6, gap=0))
        self.setMinimumHeight(px(92))  # so that the page seldom moves as the words change
        self._pointing = QTimer(self, singleShot=True)
        self._pointing.timeout.connect(self._point)
        self._speaking = QTimer(self, singleShot=True)
        self._speaking.timeout.connect(self._speak)
        self.ring.lost.connect(self._pointing.start)
        controller.arrange = self._arrange
        controller.looked.connect(self._note_look)
        for signal in (controller.changed, controller.reveal.ended, controller.replanned, screen.turned):
            signal.connect(self._refresh)
        self._refresh()

    def show_me(self) -> None:
        """Brings the control into view, whatever page is in front."""
        if hero := self._controller.table.own_hero:
            self._screen.show_hero(hero.id, "Play")
            self._screen.show_beside("Story")
        if control := self._control():
            self._screen.bring_forward(control)
            settle_layouts()
            bring_focus(next(tab_stops(control), control))
        self._point()
        self.ring.ripple()
        announce(self, self._do.text())

    def showEvent(self, event: QShowEvent) -> None:
        """The page appears with it, and until then no control is in view."""
        self._pointing.start()

    def _note_look(self) -> None:
        self._settings.has_looked = True
        self._refresh()

    def _refresh(self) -> None:
        controller = self._controller
        if not controller.arrange:
            return
        if controller.reveal.hero_id:  # the next step would tell how the draw ends
            self.ring.point_at(None)
            return
        step = next_step(controller.table, controller.document.journal, self._settings.has_looked)
        self._pointing.start()
        if step == self._step and not self._is_first:
            return
        self._step, task = step, step.task if step else THE_END
        self._settings.is_lesson_over = not step
        place = f"{step.number} of {STEPS} · " if step and step.number else ""
        self._title.setText(f"{place}{step.title}" if step else "The end of the lesson")
        self._do.setText(task.do)
        self._why.setText(task.why)
        show_only(
            dict.fromkeys((self._arranged, *self._during), bool(step)) | dict.fromkeys(self._after, not step)
        )
        self._speaking.start(_WINDOW_SETTLES if self._is_first else 0)
        self._is_first = False

    def _speak(self) -> None:
        """After the result of what was just done."""
        how = f" {ARRANGED} {self._keys} takes you to each control." if self._speaking.interval() else ""
        announce(self, f"{self._title.text()}. {self._do.text()} {self._why.text()}{how}")

    def _control(self) -> QWidget | None:
        name = self._step.task.control if self._step else ""
        found = self._screens.findChildren(QWidget, name) if name else []
        return max(found, key=lambda each: (each.isVisible(), not each.isHidden()), default=None)

    def _point(self) -> None:
        control = self._control()
        if control and control is not self.ring.control:
            scroll_to(control)
        is_in_view = not control or control.isVisible()
        self._during[0].set_kind("" if is_in_view else "primary")
        self.ring.point_at(control if is_in_view else self._during[0])

    def _arrange(self, actions: Sequence[Action]) -> Iterable[Action]:
        table = self._controller.table
        if not self._step or not table.own_hero:
            return actions
        return arranged(actions, table, self._controller.plans.of(table.own_hero).pathway, self._step)

    def _finish(self) -> None:
        self._settings.lesson = ""
        self._controller.arrange = None
        self._step = None
        self.ring.point_at(None)
        show_if(self, False)
