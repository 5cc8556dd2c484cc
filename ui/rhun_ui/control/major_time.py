"""What is typed about a Major Time, until whichever button or key resolves it."""

from PySide6.QtCore import QObject, QTimer, Signal

from rhun_desktop.model.fields import one_line
from rhun_desktop.rules.actions import AddNote, ResolveMajorTime
from rhun_ui.control.controller import Controller
from rhun_ui.present.tray import awaits_draw


class MajorTimeNote(QObject):
    """The table's tray and a hero's share one."""

    changed = Signal()

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.text = ""
        self.ticked: bool | None = None  # "Private", once it has been clicked
        controller.typing.leaving.connect(self._keep)
        controller.changed.connect(self._follow_clock)

    @property
    def is_private(self) -> bool:
        """Until the tick is clicked it follows the role, or the bag that the Major Time was drawn from."""
        table = self._controller.table
        if self.ticked is None:
            return table.notes_are_private or any(bag.major_time and bag.hidden for bag in table.bags)
        return self.ticked

    def write(self, text: str) -> None:
        self.text = text
        self.changed.emit()

    def tick(self, private: bool) -> None:
        self.ticked = private
        self.changed.emit()

    def resolve(self, undrawn: bool = False) -> None:
        if not undrawn and (bag := awaits_draw(self._controller.table)):
            self._controller.refused.emit(f"Draw from {bag.name} first, or choose Skip the draw in the tray.")
            return
        action = ResolveMajorTime(note=self.text, private=self.is_private)
        typed = self.text, self.ticked
        self.text, self.ticked = "", None
        if not self._controller.dispatch(action):
            self.text, self.ticked = typed
        self.changed.emit()

    def _follow_clock(self) -> None:
        """A Rest may have resolved it, and the words must not wait for the next one."""
        if self.text and not self._controller.table.clock.major_due:
            QTimer.singleShot(0, self, self._keep)

    def _keep(self) -> None:
        """Nobody has chosen to send it, so at a WorldKeeper's table it is private whatever the tick says."""
        note = one_line(self.text)
        self.write("")
        if note:
            private = self.is_private or self._controller.table.notes_are_private
            self._controller.dispatch(AddNote(text=note, private=private))
