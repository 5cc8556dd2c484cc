"""What runs beside the game: the story with what is waiting, the notebook, and the WorldKeeper's bags."""

from itertools import islice

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.text.diary import Diary, is_story
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.diary.book import Book
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.panels.keeper.brief import MomentBrief
from rhun_ui.panels.tray.tray import GUTTER, Tray
from rhun_ui.present.story import rows_of
from rhun_ui.present.tray import shown_tray
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.layout import Panel, boxed, column, row, show_if, show_only

TABS = ("Story", "Notebook", "Bags")
_LINES, _TOLD = 300, 16  # the latest. The Journal has the rest


class StoryPanel(Panel):
    def __init__(self, controller: Controller, major_time: MajorTimeNote) -> None:
        super().__init__()
        self.setAccessibleName("Story")
        self._controller = controller
        self._hero_id = ""
        self._told: object = None
        self._tabs = Tabs("Beside the game", TABS)
        self._tabs.setExpanding(False)
        self._brief = MomentBrief(controller)
        self.note = NoteBox(controller, is_slim=True)
        self._book = Book(controller, "The story", self.note)
        self.tray = Tray(controller, major_time)
        self.tray.setAccessibleName("Tray")
        parts = (row(self._brief, GUTTER, gap=0), self._book, self.tray, row(self.note, GUTTER, gap=0))
        self._pages: dict[str, QWidget] = {"Story": boxed(column(*parts, gap=5, grow=self._book))}
        self._layout = column(self._tabs, self._pages["Story"], gap=5, grow=self._pages["Story"])
        self._layout.setContentsMargins(px(GUTTER - 1), px(4), 0, px(GUTTER - 1))
        self.setLayout(self._layout)
        self._tabs.currentChanged.connect(self._turn)
        self._tabs.opened.connect(self.take_focus)
        self._book.unfolded.connect(self._tell)
        self._book.followed.connect(self._open_page)
        self.tray.arrived.connect(lambda: self.open("Story"))
        self.tray.grown.connect(self._fit)

    def show_hero(self, hero_id: str) -> None:
        controller = self._controller
        table, document = controller.table, controller.document
        if hero_id != self._hero_id:
            self._hero_id = hero_id
            self.note.hand_in()
            self.note.hero = hero_id
        tray = shown_tray(table, document.journal, hero_id)
        self.tray.show_tray(tray)
        show_if(self.tray, tray.cards)
        self._brief.refresh(with_chances=False)
        waiting = self.tray.count
        has_bags = table.bags or table.table_counters or controller.shows("Bags")
        with QSignalBlocker(self._tabs):
            if self._tabs.isTabVisible(2) != bool(has_bags or self._tabs.currentIndex() == 2):
                self._tabs.setTabVisible(2, not self._tabs.isTabVisible(2))
            if (title := f"Story · {waiting}" if waiting else "Story") != self._tabs.tabText(0):
                self._tabs.setTabText(0, title)
        if self._told != (hero_id, document.revision):
            self._told = hero_id, document.revision
            self._tell()
        self._fit()

    def open(self, tab: str) -> None:
        self._tabs.setTabVisible(TABS.index(tab), True)
        self._tabs.setCurrentIndex(TABS.index(tab))

    def take_focus(self) -> None:
        tab = TABS[self._tabs.currentIndex()]
        (self._pages[tab] if tab != "Story" else self.tray if self.tray.waiting else self.note).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._brief.most_height = self.height() // 4
        self._brief.fit()
        self._fit()

    def _fit(self) -> None:
        if self.tray.waiting:
            self.tray.setFixedHeight(
                min(self.tray.wanted_height(self.width() - px(GUTTER + 1)), self.height() * 6 // 10)
            )

    def _tell(self) -> None:
        """The latest lines are enough to tell, since whatever undoes or corrects a line comes after it."""
        table, book = self._controller.table, self._book
        latest = self._controller.document.journal.lines[-_LINES:]
        told = (n for n in reversed(range(len(latest))) if is_story(latest[n]) and self._is_own(latest[n]))
        diary = Diary(Journal(latest[next(islice(told, _TOLD, None), -1) + 1 :]))
        lines = [each for each in enumerate(diary.journal) if self._is_own(each[1])]
        rows = [
            each
            for each in rows_of(diary, lines, table, False, book.open_folds.__contains__)
            if each.style != "evening"
        ]
        is_new = [each.line for each in rows[-1:]] != [each.line for each in book.list.rows[-1:]]
        book.show_rows(diary, rows, is_new, "Your words and your results will be told here.")

    def _is_own(self, line: Line) -> bool:
        return self._hero_id in line.heroes or not line.heroes

    def _turn(self) -> None:
        if (tab := TABS[self._tabs.currentIndex()]) not in self._pages:
            from rhun_ui.panels.keeper.things import Bags
            from rhun_ui.panels.notebook.beside import NotebookBeside

            self._pages[tab] = (Bags if tab == "Bags" else NotebookBeside)(self._controller)
            self._pages[tab].setContentsMargins(0, 0, px(GUTTER), 0)
            self._layout.addWidget(self._pages[tab], 1)
        show_only({page: name == tab for name, page in self._pages.items()})

    def _open_page(self, page_id: str) -> None:
        from rhun_ui.panels.notebook.beside import NotebookBeside

        self.open("Notebook")
        if isinstance(page := self._pages["Notebook"], NotebookBeside):
            page.turn_to(page_id)
