"""Which table is open, if any, with its controller and its autosave."""

from PySide6.QtCore import QObject, Signal

from rhun_desktop.table_file import TableFile
from rhun_ui.control.controller import Controller
from rhun_ui.control.saver import Saver
from rhun_ui.control.settings import Settings


class CurrentTable(QObject):
    closing = Signal()
    switched = Signal(object)  # with the id of the hero to show, or None

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self.controller: Controller | None = None
        self.saver: Saver | None = None

    def switch_to(self, file: TableFile | None, hero: str | None = None) -> None:
        """Open `file`, or with None show the welcome page. Save the old one first."""
        self.put_away()
        if self.controller:
            self.controller.deleteLater()
        self.controller = None
        if file:
            self.controller = Controller(file, self._settings, self)
            self.saver = Saver(self.controller)
            self.saver.state_changed.connect(self._remember_file)
            self.saver.renamed.connect(self._settings.forget)
            self._remember_file()
            hero = file.document.table.own_hero.id if file.document.table.own_hero else hero
        else:
            self._settings.last_file = ""
        self.switched.emit(hero)

    def save_to_leave(self) -> bool:
        """False if that failed."""
        if self.controller:
            self.controller.typing.leave()
        return not self.saver or self.saver.save_now()

    def put_away(self) -> None:
        self.closing.emit()
        if self.controller:
            self.controller.reveal.finish()
        if self.saver:
            self.saver.stop()
            self.saver = None

    def _remember_file(self) -> None:
        # Also one that could never be saved, so that the next start finds it in the history.
        if self.controller and self.saver and (self.controller.file.written or self.saver.failure):
            self._settings.remember(self.controller.file.path)
