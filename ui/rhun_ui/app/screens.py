"""What fills the window: the welcome page or the open table, between the notices and the status line."""

from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.evenings import BETWEEN_EVENINGS
from rhun_desktop.rules.foresight import Price
from rhun_desktop.text.place import Place
from rhun_ui.app.arrivals import Arrivals
from rhun_ui.app.files import Files
from rhun_ui.app.side_windows import SideWindows
from rhun_ui.app.status import Notices, StatusBar
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.current import CurrentTable
from rhun_ui.control.settings import Settings, TableTool
from rhun_ui.control.trouble import log_bug
from rhun_ui.present.price import price_text
from rhun_ui.table.party import OwnFile
from rhun_ui.widgets.controls import Button, MenuButton, Run
from rhun_ui.widgets.layout import column, discard, scrolled
from rhun_ui.widgets.text import literal_title

if TYPE_CHECKING:
    from rhun_ui.app.lesson import LessonStrip

_SEND, _TAKE_BACK = "Send my hero…", "Take my hero back…"


class Screens(QWidget):
    state_shown = Signal()
    search_wanted = Signal()

    def __init__(self, current: CurrentTable, settings: Settings, files: Files, side: SideWindows) -> None:
        super().__init__()
        self._current, self._settings, self._files, self._side = current, settings, files, side
        self.play: TableScreen | None = None
        self.lesson: LessonStrip | None = None
        self.last_result = ""
        self._notices = Notices()
        self._status: StatusBar | None = None
        self._arrivals: Arrivals | None = None
        self._parts: list[QWidget] = []
        self._layout = column(self._notices, gap=0)
        self.setLayout(self._layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # see `keyboard_focus_only`
        current.switched.connect(self._show_table)

    def take_down(self) -> None:
        """Before the look changes."""
        if self.play:
            self.play.controller.typing.leave()
        self._clear()

    def restyle(self) -> None:
        self._notices.restyle()
        self._build(self._settings.open_hero)

    def report_bug(self, error: BaseException) -> None:
        text = f"Something went wrong in the app. Your table is safe, and you can play on. {log_bug(error)}"
        self._notices.post("bug", text)

    def complain(self, fault: str) -> None:
        """It stays until it is dismissed, unlike the answer to an action."""
        self._notices.post("typing", fault)

    def _show_table(self, hero_id: str | None) -> None:
        self._notices.take_down_all()
        self._arrivals = None
        self._build(hero_id)
        if (controller := self._current.controller) and (saver := self._current.saver):
            controller.said.connect(self._say)
            controller.reveal.began.connect(self._say_drawing)
            controller.refused.connect(self._refuse)
            controller.foreseen.connect(self._show_price)
            controller.replanned.connect(self._show_links)
            controller.sought.connect(self._go_to)
            controller.showing.changed.connect(self._show_state)
            controller.showing.wanted.connect(self._side.open_player_screen)
            self._arrivals = Arrivals(self.window(), controller, saver, self._notices)
            saver.arrived.connect(self._arrivals.tell)
            saver.state_changed.connect(self._show_state)
            saver.notice.connect(self._notices.post)
            self._notices.post("file", " ".join(controller.file.notices))
            self._say(f"Every change is saved by itself, in {controller.file.path.name}.")
            self._offer_last_time(controller)

    def _offer_last_time(self, controller: Controller) -> None:
        journal = controller.document.journal
        last = journal[-1].at if len(journal) else None
        if (
            last
            and self._status
            and last.astimezone().date() < date.today()
            and datetime.now(UTC) - last > BETWEEN_EVENINGS
        ):
            self._status.offer("Last time…", self._side.recap)

    def _clear(self) -> None:
        if self.play:
            self.play.stop()
        for part in self._parts:
            discard(part)
        self._parts = []
        self.play = self._status = self.lesson = None

    def _build(self, hero_id: str | None) -> None:
        self._clear()
        page: QWidget
        if controller := self._current.controller:
            own_file = OwnFile(self._files.new_hero, self._files.open_copy, self._files.trash_open_table)
            self.play = page = TableScreen(
                self.window(), controller, self._settings, hero_id, own_file, self._side.print
            )
            add = MenuButton("Add hero", page.party.fill_add_menu, small=True, arrow=False)
            add.set_kind("quiet")
            toggles: tuple[tuple[str, Run], ...] = (
                ("Player screen", self._side.show_player_screen),
                (_SEND, page.party.send_own_hero),
                (_TAKE_BACK, page.party.take_own_hero_back),
                ("Search or type a move", self.search_wanted.emit),
            )
            links = [add, *(Button(*toggle, "quiet", small=True) for toggle in toggles)]
            page.turned.connect(self._show_links)
            self._status = StatusBar(controller.undo, controller.allow_anyway, links, self._side.fill_showing)
        else:
            page = self._welcome()
        if self.play and self.play.controller.table.id == self._settings.lesson:
            from rhun_ui.app.lesson import LessonStrip

            self.lesson = LessonStrip(self, self.play, self._settings, self._files)
        middle = scrolled(page)
        self._parts = [each for each in (self.lesson, middle, self._status) if each]
        self._layout.setContentsMargins(px(8), px(2), px(8), 0)
        for part in self._parts:
            self._layout.addWidget(part, 1 if part is middle else 0)
        page.setFocus()
        self._show_state()

    def _welcome(self) -> QWidget:
        from rhun_desktop.storage.shelf import shelf
        from rhun_ui.app.shelving import Shelving
        from rhun_ui.app.welcome import Welcome

        files = self._files
        learn = (
            "Resume the lesson"
            if self._settings.lesson and not self._settings.is_lesson_over
            else "Learn to play"
        )
        choices = (
            (learn, "Ten minutes with a hero, step by step.", files.open_lesson),
            ("New hero", "Make a hero and start drawing.", files.new_hero),
            ("New table", "Run a whole party as WorldKeeper.", files.new_table),
            ("Open…", "A hero or a table that you have.", files.choose),
            ("Try the sample", "Four heroes and an evening’s adventure.", files.open_sample),
            ("Print cards", "Reference cards and tokens to cut out.", self._side.print),
        )
        keeper = Shelving(self.window(), self._settings, self._show_shelf)
        return Welcome(choices, shelf(map(Path, self._settings.recent)), files.open, keeper.fill_menu)

    def _show_shelf(self, news: str) -> None:
        self._build(None)
        self._notices.post("file", news)

    def answer(self, sentence: str) -> None:
        """To a question, which is no result."""
        if self._status:
            self._status.say(sentence)

    def _say(self, sentence: str) -> None:
        self.last_result = sentence
        self.answer(sentence)

    def _say_drawing(self) -> None:
        if self._status:
            self._status.wait()

    def _show_price(self, price: Price | None) -> None:
        if self._status and self.play:
            self._status.show_price(price_text(self.play.controller.table, price) if price else "")

    def _show_links(self) -> None:
        if self._status and self.play:
            controller = self.play.controller
            unused = {tool for tool in get_args(TableTool) if not controller.shows(tool)}
            showing = controller.showing
            if showing.is_open:
                unused.add("Player screen")
            if self.play.hero_id:
                unused |= {"Add hero"} if controller.table.own_hero else {"Add hero", "Player screen"}
            self._status.leave_out(
                unused if controller.table.role == "guest" else unused | {_SEND, _TAKE_BACK}
            )
            self._status.show_on_show(showing.words if showing.is_open else "", showing.is_table)

    def _go_to(self, place: Place, words: str) -> None:
        if place.book == "diary":
            self._side.show_line(place.key)
        elif self.play and place.book == "beside":
            self.play.read_beside(place.key)
        elif self.play:
            self.window().activateWindow()
            (self.play.show_on_sheet if place.book == "sheet" else self.play.show_notebook)(place, words)

    def _refuse(self, reason: str) -> None:
        self.last_result = reason
        if self._status and self.play:
            self._status.say(reason, refused=True, can_allow=self.play.controller.can_allow)

    def _show_state(self) -> None:
        self.state_shown.emit()
        if not (self.play and self._status and (saver := self._current.saver)):
            self.window().setWindowTitle("Rhun Desktop")
            return
        document = self.play.controller.document
        file = self.play.controller.file
        is_held_back = file.arrival and file.arrival.is_older  # which has a notice of its own
        failure = "" if is_held_back else saver.failure
        self.window().setWindowTitle(literal_title(f"{document.table.title} – Rhun Desktop"))
        saved = "Saving…" if saver.pending else "Saved"
        if failure or is_held_back:
            saved = "Not saved"
        # Beside the news of a merge, Undo would seem to take that back.
        can_undo = bool(document.steps.undo) and not self.play.controller.has_just_merged
        self._status.show_state(can_undo, saved, bool(failure), str(file.path))
        warning = f"{failure} Your changes are kept here, and the app keeps trying." if failure else ""
        buttons = [("Try now", self._files.save_now), ("Save As…", self._files.choose_save_as)]
        self._notices.post("saving", warning, buttons)
        fault = f"{file.history_fault} The file itself is saved as usual, and the history catches up later."
        self._notices.post(
            "history", fault if file.history_fault and not failure else "", [("Try now", saver.record_now)]
        )
        if self._arrivals:
            self._arrivals.follow_play()
            self._arrivals.offer_stray()
        self._show_links()
