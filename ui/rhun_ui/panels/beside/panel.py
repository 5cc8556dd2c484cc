"""Tabs for the running Moment's page, the notebook, the story, the foes and what is waiting."""

from typing import Literal, get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSizePolicy, QWidget

from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.beside.story import Story
from rhun_ui.panels.tray.tray import GUTTER, Tray
from rhun_ui.present.tray import shown_tray
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.layout import Panel, column, row, show_if, show_only
from rhun_ui.widgets.updating import skip_if_same

BesideTab = Literal["Moment", "Story", "Notebook", "Foes", "Waiting"]
_TABS: tuple[BesideTab, ...] = get_args(BesideTab)


class BesidePanel(Panel):
    wanted = Signal()  # something has begun to wait
    widened = Signal()

    def __init__(self, controller: Controller, major_time: MajorTimeNote, is_for_table: bool = False) -> None:
        """Little waits for one hero, so that lies under their story. The table's has a tab of its own."""
        super().__init__()
        self.setAccessibleName("Beside the game")
        self._controller = controller
        self._hero_id: str | None = None
        self._running = ""  # the id of the Moment whose page was last brought forward
        self._left: BesideTab = "Story"  # for what is waiting
        self._before_moment: BesideTab = "Story"
        self._tray_tab: BesideTab = "Waiting" if is_for_table else "Story"
        self.is_wide = False
        self.tray = Tray(controller, major_time)
        self.tray.setAccessibleName("Tray")
        self.story = Story(controller) if is_for_table else Story(controller, self.tray)
        self._pages: dict[BesideTab, QWidget] = {"Story": self.story}
        self._pages |= {"Waiting": self.tray} if is_for_table else {}
        self._tabs = Tabs("Tabs beside the game", _TABS)
        self._tabs.setExpanding(False)
        self._tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tabs.setCurrentIndex(_TABS.index("Story"))
        self._widen = Button("Widen", self._toggle_width, "quiet", "More room to write in.", small=True)
        self._layout = column(row(self._tabs, self._widen, 4, gap=0, grow=self._tabs), gap=5)
        self._layout.setContentsMargins(px(GUTTER - 1), px(4), 0, px(GUTTER - 1))
        for page in self._pages.values():
            self._layout.addWidget(page, 1)
        self.setLayout(self._layout)
        self._widen.hide()
        self._turn()
        self._tabs.currentChanged.connect(self._turn)
        self._tabs.opened.connect(self.take_focus)
        self.story.book.followed.connect(self.open_page)
        self.tray.arrived.connect(self._tell_of_waiting)
        self.tray.grown.connect(self._fit)

    @property
    def tab(self) -> BesideTab:
        return _TABS[self._tabs.currentIndex()]

    def refresh(self, hero_id: str | None = None) -> None:
        controller, self._hero_id = self._controller, hero_id
        table = controller.table
        running = table.moment.id if table.moment and table.running else ""
        if running and running != self._running:
            self._before_moment = "Notebook" if self.tab == "Notebook" else "Story"
            self.open("Moment")
        self._running = running
        self.tray.show_tray(shown_tray(table, controller.document.journal, hero_id))
        has: dict[BesideTab, object] = {
            "Moment": running,
            "Foes": table.bags or table.table_counters or controller.shows("Bags"),
            "Waiting": self._tray_tab == "Waiting" and self.tray.waiting,
        }
        if not has.get(self.tab, True):
            back = self._left if self.tab == "Waiting" else self.tab
            self.open(back if has.get(back, True) else self._before_moment if back == "Moment" else "Story")
        self._show_tabs(([bool(has.get(tab, True)) for tab in _TABS], self.tray.count))
        if self.tab == "Story":
            self.story.show_hero(hero_id)
        self._fit()

    def open(self, tab: BesideTab) -> None:
        tab = self._tray_tab if tab == "Waiting" else tab
        if tab == "Waiting" and not self.tray.waiting:
            return
        if self.tab != "Waiting":
            self._left = self.tab
        self._tabs.setTabVisible(_TABS.index(tab), True)
        self._tabs.setCurrentIndex(_TABS.index(tab))

    def open_page(self, page_id: str, heading: str = "") -> None:
        from rhun_ui.panels.beside.notebook import NotebookBeside

        self.open("Notebook")
        if isinstance(page := self._pages["Notebook"], NotebookBeside):
            page.turn_to(page_id, heading)

    def take_focus(self) -> None:
        (self.tray if self.tab == self._tray_tab and self.tray.waiting else self._pages[self.tab]).setFocus()

    def offer_widening(self, can_widen: bool) -> None:
        show_if(self._widen, can_widen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @skip_if_same
    def _show_tabs(self, wanted_and_waiting: tuple[list[bool], int]) -> None:
        wanted, waiting = wanted_and_waiting
        with QSignalBlocker(self._tabs):
            # Qt moves on to the next tab whenever one is hidden, or shown.
            current = self._tabs.currentIndex()
            for place, is_wanted in enumerate(wanted):
                self._tabs.setTabVisible(place, is_wanted)
            self._tabs.setCurrentIndex(current)
            title = f"{self._tray_tab} · {waiting}" if waiting else self._tray_tab
            self._tabs.setTabText(_TABS.index(self._tray_tab), title)

    def _tell_of_waiting(self) -> None:
        """It never takes away a text that is being written, nor the foes, which may be about to draw."""
        focused = QApplication.focusWidget()
        is_writing = (
            isinstance(focused, QPlainTextEdit) and self.isAncestorOf(focused) and focused.toPlainText()
        )
        if self.tab != "Foes" and not is_writing:
            self.open("Waiting")
        self.wanted.emit()

    def _fit(self) -> None:
        if self._tray_tab == "Story":
            show_if(self.tray, self.tray.waiting)
            if self.tray.waiting:
                wanted = self.tray.wanted_height(self.width() - px(GUTTER + 1))
                self.tray.setFixedHeight(min(wanted, self.height() * 6 // 10))

    def _toggle_width(self) -> None:
        self.is_wide = not self.is_wide
        self._widen.set_text("Narrow" if self.is_wide else "Widen")
        self.widened.emit()

    def _turn(self) -> None:
        if self.tab not in self._pages:
            self._pages[self.tab] = page = self._build(self.tab)
            page.setContentsMargins(0, 0, px(GUTTER), 0)
            self._layout.addWidget(page, 1)
        if self.tab == "Story" and self.isVisible():
            self.story.show_hero(self._hero_id)
        show_only({page: name == self.tab for name, page in self._pages.items()})

    def _build(self, tab: BesideTab) -> QWidget:
        if tab == "Foes":
            from rhun_ui.panels.keeper.things import Bags

            return Bags(self._controller)
        from rhun_ui.panels.beside.moment import MomentPage
        from rhun_ui.panels.beside.notebook import NotebookBeside

        return (
            MomentPage(self._controller, self.open_page)
            if tab == "Moment"
            else NotebookBeside(self._controller)
        )
