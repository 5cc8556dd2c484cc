"""The main window. It joins the app's parts, and passes on to them what the system tells it."""

import os
from pathlib import Path

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from rhun_desktop import FileError
from rhun_resources import ICON
from rhun_ui.app.files import Files
from rhun_ui.app.look import Look
from rhun_ui.app.menu_bar import MenuBar
from rhun_ui.app.screens import Screens
from rhun_ui.app.side_windows import SideWindows
from rhun_ui.art import theme
from rhun_ui.control.current import CurrentTable
from rhun_ui.control.settings import Settings
from rhun_ui.widgets.focus import move_focus
from rhun_ui.widgets.layout import room_on_screen
from rhun_ui.widgets.pictures import has_picture, picture_in

_FIRST_SIZE = QSize(1440, 860)


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        """It is empty until `start`."""
        super().__init__()
        self.settings = settings
        self.look = Look(settings, self)
        self.current = CurrentTable(settings, self)
        self.files = Files(self, self.current, settings)
        self.side = SideWindows(self, self.current, settings)
        self.screens = Screens(self.current, settings, self.files, self.side)
        self._menus = MenuBar(self)
        self._may_close = self._began_with_sample = False
        self.screens.state_shown.connect(self._menus.refresh)
        self.look.changing.connect(self.screens.take_down)
        for part in (self._menus, self.screens, self.side):
            self.look.changed.connect(part.restyle)
        self.setMenuBar(self._menus)
        self.setCentralWidget(self.screens)
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 520)
        self.side.put_back("main", self)
        self._resized = QTimer(self, singleShot=True, interval=300)
        self._resized.timeout.connect(self._fit_look)

    def start(self, file: Path | None = None, sample: bool = False) -> None:
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self._take_first_size()
        self.look.fit(self.screen().availableSize() if self.isMaximized() else self.size(), is_built=False)
        self._menus.restyle()
        self._began_with_sample = sample
        trouble: Exception | None = None
        try:
            self.files.open_first(file, sample)
        except Exception as error:  # whatever is wrong with the last table, the app must start
            trouble = error
        theme.dress()
        if trouble or not self.current.controller:
            self.current.switch_to(None)
        self.show()
        if isinstance(trouble, FileError) and "\0" not in str(trouble.path):
            self.files.offer_version(trouble)
        elif trouble:
            self.screens.report_bug(trouble)
        if self.settings.journal_open:
            self.side.toggle_journal()

    def _take_first_size(self) -> None:
        self.resize(_FIRST_SIZE.boundedTo(room_on_screen(self)))
        if self.size() != _FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def close_without_asking(self) -> None:
        self.current.save_to_leave()
        self._may_close = True
        self.close()

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        self._resized.start()

    def _fit_look(self) -> None:
        """Not under an open dialog, which would go with the page that opened it."""
        if not QApplication.activeModalWidget():
            self.look.fit(self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._menus.filled:
            QTimer.singleShot(20, self, self._finish_starting)

    def _finish_starting(self) -> None:
        """What the first picture does not need waits until it is on screen."""
        from rhun_ui.app.commands import fill_menus

        if not self._menus.filled:
            fill_menus(self._menus, self.screens, self.files, self.side, self.look)
            QGuiApplication.setWindowIcon(QtGui.QIcon(str(ICON)))
            if self._began_with_sample:
                self.files.begin_the_adventure()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def changeEvent(self, event: QEvent) -> None:
        # Network drives send no word of changes, so also look whenever the user comes back.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.current.saver:
            self.current.saver.look_soon()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasImage() or any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if any(map(_is_notes, paths)):
            self._import_notes(paths)
        elif (page := self.screens.play) and has_picture(event.mimeData()):
            hero = page.hero_at(self.mapToGlobal(event.position().toPoint()))
            page.give_portrait(hero, lambda: picture_in(event.mimeData()))
        elif self.screens.play:
            self.screens.play.party.import_files(paths)
        elif paths:
            self.files.open(paths[0])

    def _import_notes(self, paths: list[Path]) -> None:
        from rhun_ui.panels.notebook.in_and_out import import_notes

        if not self.screens.play:
            self.files.new_table()
        if self.screens.play:
            import_notes(self, self.screens.play.controller, paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and not self.files.may_leave(self._close_anyway):
            event.ignore()
            return
        self.settings.journal_open = self.side.journal is not None
        self.current.put_away()
        self.side.remember("main", self)
        self.settings.save()

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)


def _is_notes(path: Path) -> bool:
    from rhun_desktop.model.links import ENDINGS

    return os.path.isdir(path) or path.suffix.lower() in (*ENDINGS, ".zip")
