"""The main window: it holds the open table and shows the right page for it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from rhun_desktop import FileError
from rhun_desktop.document import Document
from rhun_resources import FOLDER
from rhun_ui import theme
from rhun_ui.controller import Controller
from rhun_ui.files import Files
from rhun_ui.play_page import PlayPage
from rhun_ui.saver import Saver
from rhun_ui.settings import Settings
from rhun_ui.side_windows import SideWindows
from rhun_ui.status import Notices, StatusBar
from rhun_ui.trouble import log_bug
from rhun_ui.widgets.controls import Button, MenuButton
from rhun_ui.widgets.focus import move_focus
from rhun_ui.widgets.layout import boxed, column, scrolled
from rhun_ui.widgets.text import literal_title

if TYPE_CHECKING:
    from rhun_ui.menu_bar import MenuBar

_MENUS = ("&File", "&Edit", "He&ro", "Ti&me", "&Table", "&View", "&Help")


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        """It is empty until `start`."""
        super().__init__()
        self.settings = settings
        self.controller: Controller | None = None
        self.saver: Saver | None = None
        self.page: PlayPage | None = None
        self._notices: Notices | None = None
        self._status: StatusBar | None = None
        self._may_close = False
        theme.choose(settings.theme, settings.text_size, settings.reduced_motion)
        self.files, self.side = Files(self), SideWindows(self)
        self._bar = {title: self.menuBar().addMenu(title) for title in _MENUS}
        self._menus: MenuBar | None = None
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 520)
        if not self.side.put_back("main", self):
            room = self.screen().availableSize()
            self.resize(min(1440, room.width()), min(860, room.height() - 40))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_theme_changed)

    def start(self, file: Path | None = None, sample: bool = False) -> None:
        last = self.settings.last_file
        trouble: Exception | None = None
        try:
            if sample:
                self.files.open_sample()
            elif file or last:
                self.set_document(
                    Document.open(file or Path(last)), None if file else self.settings.open_hero
                )
        except Exception as error:  # whatever is wrong with the last table, the app must start
            trouble = error
        theme.dress()
        if trouble or not self.page:
            self.set_document(None)
        self.show()
        if isinstance(trouble, FileError) and "\0" not in str(trouble.path):
            self.files.offer_backup(trouble)
        elif trouble:
            self.report_bug(trouble)
        if self.settings.journal_open and self.page:
            self.side.toggle_journal()

    def set_document(self, document: Document | None, hero: str | None = None) -> None:
        """The old one must be saved, or given up, already."""
        self.side.close()
        if self.controller and self.saver:
            self.saver.stop()
            self.controller.deleteLater()
        self.controller = self.saver = self.page = None
        if not document:
            self.settings.last_file = ""
            self._build(None)
            return
        self.controller = controller = Controller(document, self)
        self.saver = Saver(controller)
        controller.said.connect(self._say)
        controller.refused.connect(self._refuse)
        self.saver.state_changed.connect(self._show_state)
        self.saver.notice.connect(self._post_file_notice)
        heroes = document.table.heroes
        self._build(heroes[0].id if len(heroes) == 1 else hero)
        self._post_file_notice(" ".join(document.notices))
        self._say(f"Every change is saved by itself, in {document.file.path.name}.")

    def change_look(self, **settings: Any) -> None:
        for name, value in settings.items():
            setattr(self.settings, name, value)
        self.settings.save()
        # Later, because the menu that asked is still handling its click.
        QTimer.singleShot(0, self, self._restyle)

    def save_now(self) -> None:
        if self.saver and self.controller and self.saver.save_now():
            self._say(f"Saved in {self.controller.document.file.path}.")

    def close_without_asking(self) -> None:
        self.side.hand_in_note()
        if self.saver:
            self.saver.save_now()
        self._may_close = True
        self.close()

    def report_bug(self, error: BaseException) -> None:
        where = log_bug(error)
        if self._notices:
            self._notices.post(
                "bug", f"Something went wrong in the app. Your table is safe, and you can play on. {where}"
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._menus:
            QTimer.singleShot(20, self, self._finish_starting)

    def _finish_starting(self) -> None:
        """What the first picture does not need waits until it is on screen."""
        from rhun_ui.menu_bar import MenuBar

        if not self._menus:
            self._menus = MenuBar(self, self._bar)
            self._menus.refresh()
            QGuiApplication.setWindowIcon(QIcon(str(FOLDER / "icons" / "app.svg")))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def changeEvent(self, event: QEvent) -> None:
        # Network drives send no word of changes, so also look whenever the user comes back.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.saver:
            self.saver.look_soon()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if self.page:
            self.page.party.import_files(paths)
        elif paths:
            self.files.open(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and not self.files.may_leave(self._close_anyway):
            event.ignore()
            return
        self.settings.journal_open = self.side.journal is not None
        self.side.close()
        self.side.remember("main", self)
        self.settings.save()
        if self.saver:
            self.saver.stop()
            self.saver = None

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _system_theme_changed(self) -> None:
        if self.settings.theme == "system":
            self._restyle()

    def _restyle(self) -> None:
        if self.controller:
            self.controller.collect_typing.emit()
        self.side.hand_in_note()
        journal, screen = self.side.journal, self.side.player_screen
        notice = self._notices.text("file") if self._notices else ""
        self.side.close()
        theme.apply(self.settings.theme, self.settings.text_size, self.settings.reduced_motion)
        self._build(self.page.hero_id if self.page else None)
        self._post_file_notice(notice)
        if journal:
            self.side.toggle_journal()
        if screen:
            self.side.toggle_player_screen()

    def _build(self, hero_id: str | None) -> None:
        if self.page:
            self.page.controller.changed.disconnect(self.page.refresh)
        self._notices = Notices()
        page: QWidget
        if controller := self.controller:
            self.page = page = PlayPage(self, controller, self.settings, hero_id)
            add = MenuButton("Add hero", page.party.fill_add_menu, small=True, arrow=False)
            add.set_kind("quiet")
            toggles = (
                ("Player screen", self.side.toggle_player_screen),
                ("Journal", self.side.toggle_journal),
            )
            links = [add, *(Button(*toggle, "quiet", small=True) for toggle in toggles)]
            self._status = StatusBar(controller.undo, controller.allow_anyway, links)
        else:
            page, self._status = self._welcome(), None
        area = scrolled(page)
        layout = column(self._notices, area, *([self._status] if self._status else []), gap=0, grow=area)
        layout.setContentsMargins(theme.px(8), theme.px(2), theme.px(8), 0)
        self.menuBar().setFont(theme.font())
        self.setCentralWidget(boxed(layout))
        page.setFocus()
        self._show_state()

    def _welcome(self) -> QWidget:
        from rhun_ui.welcome import Welcome

        files = self.files
        choices = (
            ("New hero", "Make a hero and start drawing.", files.new_hero),
            ("New table", "Run a whole party as WorldKeeper.", files.new_table),
            ("Open…", "A hero or a table that you have.", files.choose),
            ("Try the sample", "Four example heroes, ready to play.", files.open_sample),
            ("Print cards", "Reference cards and tokens to cut out.", self.side.print),
        )
        return Welcome(choices, [Path(path) for path in self.settings.recent], files.open)

    def _say(self, sentence: str) -> None:
        if self._status:
            self._status.say(sentence)

    def _refuse(self, reason: str) -> None:
        if self._status and self.controller:
            self._status.say(reason, refused=True, can_allow=self.controller.can_allow)

    def _post_file_notice(self, text: str) -> None:
        if self._notices:
            self._notices.post("file", text)

    def _show_state(self) -> None:
        if self._menus:
            self._menus.refresh()
        if not (self.controller and self.saver and self._status and self._notices):
            self.setWindowTitle("Rhun Desktop")
            return
        document, failure = self.controller.document, self.saver.failure
        self.setWindowTitle(literal_title(f"{document.table.title} – Rhun Desktop"))
        saved = "Not saved" if failure else "Saving…" if self.saver.pending else "Saved"
        self._status.show_state(bool(document.undo_steps), saved, bool(failure), str(document.file.path))
        warning = f"{failure} Your changes are kept here, and the app keeps trying." if failure else ""
        self._notices.post(
            "saving", warning, [("Try now", self.save_now), ("Save As…", self.files.choose_save_as)]
        )
        if document.file.written:
            self.settings.remember(document.file.path)
