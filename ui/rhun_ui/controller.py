"""The one door between the widgets and the open table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from rhun_desktop import Refusal
from rhun_desktop.document import Document
from rhun_desktop.model.journal import Entry
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine
from rhun_desktop.rules.actions import Action, Liftable


class Controller(QObject):
    changed = Signal()
    said = Signal(str)
    refused = Signal(str)
    # Fields hand in what is being typed, so that steps are undone in the order they were made.
    collect_typing = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.reloads = 0
        self._liftable: tuple[Action, ...] = ()

    @property
    def table(self) -> Table:
        return self.document.table

    @property
    def can_allow(self) -> bool:
        return bool(self._liftable)

    def refusal(self, *actions: Action) -> Refusal | None:
        return engine.refusal(self.table, *actions)

    def dispatch(self, *actions: Action, typing: str | None = None, after_pause: bool = False) -> str | None:
        """Play one gesture. Returns the reason if it was refused."""
        if not typing:
            self.collect_typing.emit()
        return self._run(
            lambda: self.document.play(*actions, typing=typing, after_pause=after_pause), actions
        )

    def allow_anyway(self) -> None:
        lift = {"override": True}
        self.dispatch(
            *(each.model_copy(update=lift) if isinstance(each, Liftable) else each for each in self._liftable)
        )

    def undo(self) -> None:
        self.collect_typing.emit()
        if self.document.undo_steps:
            self._run(self.document.undo)

    def redo(self) -> None:
        self.collect_typing.emit()
        if self.document.redo_steps:
            self._run(self.document.redo)

    def restore(self, table: Table, when: str) -> str | None:
        self.collect_typing.emit()
        return self._run(lambda: self.document.restore(table, when))

    def reload(self, data: bytes) -> None:
        self.document.reload(data)
        self.reloads += 1
        self._liftable = ()
        self.changed.emit()
        self.said.emit("Reloaded: the file was changed outside this window.")

    def _run(self, step: Callable[[], Sequence[Entry]], actions: tuple[Action, ...] = ()) -> str | None:
        self._liftable = ()
        try:
            entries = step()
        except Refusal as refusal:
            self._liftable = actions if refusal.liftable else ()
            self.changed.emit()  # so that a control which ran ahead shows the table again
            self.refused.emit(refusal.reason)
            return refusal.reason
        self.changed.emit()
        if entries:
            self.said.emit(" ".join(entry.marked_text for entry in entries))
        return None
