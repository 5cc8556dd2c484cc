"""The windows and dialogs beside the main one."""

from collections.abc import Iterable

from PySide6.QtCore import QByteArray, QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from rhun_desktop.model.table import Table
from rhun_desktop.storage.album import album_of
from rhun_ui.control.current import CurrentTable
from rhun_ui.control.settings import Settings
from rhun_ui.widgets.controls import Menu


class SideWindows(QObject):
    """Each is imported when it is first opened, which keeps the start quick."""

    def __init__(self, window: QWidget, current: CurrentTable, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._current, self._settings = window, current, settings
        self.journal: QWidget | None = None
        self.player_screen: QWidget | None = None
        current.closing.connect(self._close)

    def restyle(self) -> None:
        journal = self.journal
        screen = self.player_screen
        self._close()
        if journal:
            self.toggle_journal()
        if screen:
            self.toggle_player_screen()

    def toggle_journal(self) -> None:
        from rhun_ui.panels.diary.pages import JournalWindow

        if self.journal:
            self.journal.close()
        elif controller := self._current.controller:
            self.journal = journal = JournalWindow(self._window, controller)
            journal.finished.connect(self._journal_closed)
            self.put_back("journal", journal)
            journal.show()

    def show_line(self, line_id: str) -> None:
        from rhun_ui.panels.diary.pages import JournalWindow

        if not self.journal:
            self.toggle_journal()
        if isinstance(self.journal, JournalWindow):
            self.journal.activateWindow()
            self.journal.parts.show_line(line_id)

    def recap(self) -> None:
        from rhun_ui.panels.diary.recap_dialog import RecapDialog

        if controller := self._current.controller:
            RecapDialog(self._window, controller).open()

    def toggle_player_screen(self) -> None:
        from rhun_ui.app.displays import Displays
        from rhun_ui.table.player_screen import PlayerScreen

        if self.player_screen:
            self.player_screen.close()
        elif controller := self._current.controller:
            controller.note_use("Player screen")
            self.player_screen = screen = PlayerScreen(controller)
            screen.closed.connect(self._player_screen_closed)
            self.put_back("player screen", screen)
            self._displays = Displays(screen, self._window, self._settings)
            screen.closed.connect(self._displays.let_sleep)
            self._displays.place()
            screen.raise_()  # on the only display, it would lie behind the main window
            controller.showing.set_open(True)

    def show_player_screen(self) -> None:
        """It may be open already, behind the main window."""
        if self.player_screen:
            self.player_screen.setWindowState(
                self.player_screen.windowState() & ~Qt.WindowState.WindowMinimized
            )
            self.player_screen.raise_()
            self.player_screen.activateWindow()
        else:
            self.toggle_player_screen()

    def open_player_screen(self) -> None:
        if not self.player_screen:
            self.toggle_player_screen()

    def fill_showing(self, menu: Menu) -> None:
        if controller := self._current.controller:
            showing = controller.showing
            menu.item("Show the table", showing.show_table, enabled=not showing.is_table)
            menu.item(
                "Show it again" if showing.is_blank else "Blank the screen", showing.toggle_blank, "F12"
            )
            menu.item("Bring the screen to the front", self.show_player_screen)
            menu.section("On the display")
            self.fill_displays(menu)

    def fill_displays(self, menu: Menu) -> None:
        if self.player_screen:
            self._displays.fill_menu(menu)

    def in_front(self) -> QWidget | None:
        """The one that has the keyboard, unless that is the main window."""
        active = QApplication.activeWindow()
        return None if active is self._window else active

    def _close(self) -> None:
        for window in (self.journal, self.player_screen):
            if window:
                window.close()

    def remember(self, name: str, window: QWidget) -> None:
        self._settings.geometry[name] = bytes(window.saveGeometry().toBase64().data()).decode()

    def put_back(self, name: str, window: QWidget) -> bool:
        saved = self._settings.geometry.get(name, "")
        return bool(saved) and window.restoreGeometry(QByteArray.fromBase64(saved.encode()))

    def print(self, pages: str | None = None) -> None:
        """`pages` asks for the notebook: the id of one page, or nothing for all."""
        from rhun_ui.printing.window.dialog import PrintDialog

        if controller := self._current.controller:
            PrintDialog(
                self._window, self._settings, controller.table, pages, album_of(controller.file.path)
            ).open()
        else:
            PrintDialog(self._window, self._settings).open()

    def house_rules(self) -> None:
        from rhun_ui.panels.rules.editor import HouseRulesDialog

        if controller := self._current.controller:
            HouseRulesDialog(self._window, controller).open()

    def versions(self) -> None:
        from rhun_ui.app.versions import VersionsDialog

        if (controller := self._current.controller) and (saver := self._current.saver):
            saver.record_now()
            VersionsDialog(self._window, controller).open()

    def rename(self) -> None:
        from rhun_ui.table.rename import RenameDialog

        if controller := self._current.controller:
            RenameDialog(self._window, controller).open()

    def rules(self) -> None:
        from rhun_ui.app.help import RulesReference

        controller = self._current.controller
        RulesReference(self._window, controller.table if controller else Table(heroes=())).show()

    def shortcuts(self, shortcuts: Iterable[tuple[str, str, str]]) -> None:
        from rhun_ui.app.help import ShortcutSheet

        ShortcutSheet(self._window, shortcuts).show()

    def about(self) -> None:
        from rhun_ui.app.about import about

        about(self._window).open()

    def _journal_closed(self) -> None:
        if self.journal:
            self.remember("journal", self.journal)
        self.journal = None

    def _player_screen_closed(self) -> None:
        if self.player_screen:
            self.remember("player screen", self.player_screen)
            self.player_screen.deleteLater()
        if self._current.controller:
            self._current.controller.showing.set_open(False)
        self.player_screen = None
